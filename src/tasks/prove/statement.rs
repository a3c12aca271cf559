//! What a proof is about, whatever its format.

use std::fmt;

use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::base::text::counted;
use crate::formats::{Format, read_text};
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Marks, Objective};
use crate::puzzle::Puzzle;

/// The file that holds the board.
pub(super) const PUZZLE: &str = "puzzle.txt";

/// That a board has no solution, only a certain one, or none better than that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub(super) board: Board,
    /// In row-major order.
    pub(super) bulbs: Option<Vec<usize>>,
    pub(super) objective: Objective,
}

impl Statement {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the solution is best for. With [`Objective::Any`] it is the only one, as in every proof
    /// of a [`Prover`](crate::Prover).
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The bulbs of its only or best solution, or `None` if it has none.
    pub fn solution(&self) -> Option<Vec<Cell>> {
        self.bulbs
            .as_ref()
            .map(|bulbs| self.board.size.cells(bulbs))
    }

    pub(crate) fn id(&self) -> String {
        Puzzle::from(self.board.clone()).id()
    }

    /// Excluding a non-solution would make an unsolvable board pass as unique.
    pub(super) fn verify_solution(&self) -> Result<(), String> {
        let verified = self
            .bulbs
            .iter()
            .try_for_each(|bulbs| Referee::default().verify(&self.board, bulbs));
        verified
            .map_err(|broken_rule| format!("what the claim names is not a solution: {broken_rule}"))
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solutions = match (&self.bulbs, self.objective) {
            (None, _) => "no solution".to_owned(),
            (_, Objective::Any) => "one solution".to_owned(),
            (Some(bulbs), objective) => {
                format!(
                    "a solution with {}, which is the {objective}",
                    counted(bulbs.len(), "bulb")
                )
            }
        };
        write!(
            f,
            "the {} board with id {} has {solutions}",
            self.board.size,
            self.id()
        )
    }
}

/// pzprv3 holds a board of any shape, and no other format can be taken for it.
pub(super) fn write_puzzle(board: &Board) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    Format::Pzprv3.write_whole(&mut file, &board.clone().into(), &Marks::default())?;
    Ok(file)
}

pub(super) fn read_puzzle(file: &[u8]) -> Result<Board, Error> {
    read_text(file, file.len().saturating_mul(2))
        .and_then(|text| text.parse())
        .map_err(|error| error.within(PUZZLE))
}

/// What came of following a proof to its end.
pub(super) enum Checked {
    Holds(Statement),
    Refused(String),
}
