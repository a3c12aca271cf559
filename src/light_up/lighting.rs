//! What a player sees of a position without any reasoning: the light, and the rules that are met or
//! broken.

use itertools::Itertools;

use super::Position;
use super::rules::{Referee, Violation};
use crate::base::grid::Cell;

/// The light of a position's bulbs, and how its clues stand. All lists are in reading order.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Lighting {
    /// The white cells that are lit, with those that hold a bulb.
    pub lit: Vec<Cell>,
    /// The clues that have exactly their bulbs.
    pub satisfied: Vec<Cell>,
    /// The bulbs that see another, and the clues with too many bulbs or too few sides that are
    /// neither lit nor dotted.
    pub broken: Vec<Cell>,
    /// Whether the bulbs are a solution.
    #[serde(rename = "solved")]
    pub is_solved: bool,
}

impl Position {
    /// Replays the bulbs by the rules. It searches nothing, and so gives nothing away.
    pub fn lighting(&self) -> Lighting {
        let (Self { board, marks }, mut referee) = (self, Referee::default());
        let violations = referee.violations(board, &marks.bulbs);
        let is_free = |&side: &usize| {
            board.is_white(side)
                && !referee.is_lit(side)
                && marks.dots.binary_search(&side).is_err()
        };
        let (mut broken, mut unsatisfied) = (Vec::new(), Vec::new());
        for violation in &violations {
            match *violation {
                Violation::WrongCount { clue, needs, has } => {
                    let may_have =
                        usize::from(has) + board.size.neighbours(clue).filter(is_free).count();
                    broken.extend((has > needs || may_have < needs.into()).then_some(clue));
                    unsatisfied.push(clue);
                }
                Violation::Dark(_) => {}
                _ => broken.extend(violation.cells()),
            }
        }
        let (cell, clues) = (
            |index| board.size.cell(index),
            board.clues().map(|(clue, _)| clue),
        );
        Lighting {
            lit: board
                .whites()
                .filter(|&white| referee.is_lit(white))
                .map(cell)
                .collect(),
            satisfied: clues
                .filter(|clue| unsatisfied.binary_search(clue).is_err())
                .map(cell)
                .collect(),
            broken: broken.into_iter().sorted().dedup().map(cell).collect(),
            is_solved: violations.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clue_is_broken_only_once_it_cannot_be_met() {
        let names = |cells: &[Cell]| cells.iter().join(" ");
        for (grid, lit, satisfied, broken, is_solved) in [
            ("0.2../...../#..0#", 0, "r1c1 r3c4", "", false),
            ("0+2+./...../#..0#", 0, "r1c1 r3c4", "r1c3", false),
            ("0.2../*...*/#..0#", 6, "r3c4", "r1c1 r2c1 r2c5", false),
            ("0.2*./..*../#*.0#", 10, "r1c1 r1c3 r3c4", "", true),
        ] {
            let found = grid.parse::<Position>().unwrap().lighting();
            let found = (
                found.lit.len(),
                names(&found.satisfied),
                names(&found.broken),
                found.is_solved,
            );
            assert_eq!(
                found,
                (lit, satisfied.to_owned(), broken.to_owned(), is_solved),
                "{grid}"
            );
        }
    }
}
