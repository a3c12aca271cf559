//! What someone offers as the answer to a puzzle.

use super::either::Puzzle;
use super::solution::Solution;
use crate::base::error::Error;
use crate::base::grid::{Cell, Size};
use crate::garden::{Placement, rules};

/// An answer that is yet to be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The claim that there is no solution.
    NoSolution,
    /// The bulbs of a Light Up solution, in any order.
    Bulbs(Vec<Cell>),
    /// The most flowers that a garden can grow.
    Flowers(usize),
    /// A placement that grows the most flowers.
    Placement {
        /// The sites with a green dose.
        green: Vec<Cell>,
        /// The sites with a red dose.
        red: Vec<Cell>,
        /// How many flowers it is said to grow.
        flowers: Option<usize>,
    },
    /// Output that cannot be right, as it is too short, too long, out of range, or for another
    /// puzzle.
    Invalid(Error),
}

impl Answer {
    /// `None` stands for [`Answer::NoSolution`].
    pub(crate) fn of(solution: Option<&Solution>, size: Size) -> Self {
        match solution {
            None => Self::NoSolution,
            Some(Solution::Bulbs(bulbs)) => Self::Bulbs(size.cells(bulbs)),
            Some(Solution::Flowers(flowers, None)) => Self::Flowers(*flowers),
            Some(Solution::Flowers(flowers, Some(Placement { green, red }))) => Self::Placement {
                green: size.cells(green),
                red: size.cells(red),
                flowers: Some(*flowers),
            },
        }
    }

    /// The inverse of [`Answer::of`]. It fails if the answer cannot be meant for this puzzle.
    pub(crate) fn solution(&self, puzzle: &Puzzle) -> Result<Option<Solution>, Error> {
        let size = puzzle.size();
        let index = |&cell: &Cell| {
            size.index(cell)
                .ok_or_else(|| Error::input(format!("{cell} is outside the {size} grid")))
        };
        let indexes = |cells: &[Cell]| cells.iter().map(index).collect::<Result<Vec<_>, _>>();
        Ok(Some(match (self, puzzle) {
            (Self::NoSolution, _) => return Ok(None),
            (Self::Invalid(reason), _) => return Err(reason.clone()),
            (Self::Bulbs(bulbs), Puzzle::LightUp(_)) => {
                let mut bulbs = indexes(bulbs)?;
                bulbs.sort_unstable();
                bulbs.dedup();
                Solution::Bulbs(bulbs)
            }
            (Self::Flowers(flowers), Puzzle::Garden(_)) => Solution::Flowers(*flowers, None),
            (
                Self::Placement {
                    green,
                    red,
                    flowers,
                },
                Puzzle::Garden(garden),
            ) => {
                let placement = Placement {
                    green: indexes(green)?,
                    red: indexes(red)?,
                };
                let grown = || rules::verify(garden, &placement, None).unwrap_or(0);
                Solution::Flowers(flowers.unwrap_or_else(grown), Some(placement))
            }
            _ => return Err(Error::usage("the answer belongs to the other puzzle")),
        }))
    }
}
