//! What a proof is about, whatever its format.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::base::text::counted;
use crate::formats::{Format, read_text};
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Marks, Objective};
use crate::puzzle::Puzzle;

/// The file that holds the board.
pub(super) const PUZZLE: &str = "puzzle.txt";

/// What is proven about a board, or why nothing is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ProofVerdict {
    /// It has no solution.
    Unsolvable,
    /// It has exactly one.
    Unique,
    /// A solution has the fewest or the most bulbs.
    Optimal,
    /// It has several solutions, so there is nothing to prove.
    Multiple,
    /// The work stopped before there was a proof.
    #[default]
    Unknown,
}

impl ProofVerdict {
    /// Whether there is a proof.
    pub fn has_proof(self) -> bool {
        !matches!(self, Self::Multiple | Self::Unknown)
    }
}

/// That a board has no solution, only a certain one, or none better than that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Statement {
    #[serde(rename = "proves")]
    verdict: ProofVerdict,
    #[serde(skip_serializing_if = "is_any")]
    pub(super) objective: Objective,
    #[serde(rename = "id", serialize_with = "as_id")]
    pub(super) board: Board,
    /// In row-major order.
    #[serde(skip)]
    pub(super) bulbs: Option<Vec<usize>>,
}

impl Statement {
    pub(super) fn new(board: Board, bulbs: Option<Vec<usize>>, objective: Objective) -> Self {
        let verdict = match (&bulbs, objective) {
            (None, _) => ProofVerdict::Unsolvable,
            (Some(_), Objective::Any) => ProofVerdict::Unique,
            (Some(_), _) => ProofVerdict::Optimal,
        };
        Self {
            verdict,
            objective,
            board,
            bulbs,
        }
    }

    /// `Unsolvable`, `Unique` or `Optimal`.
    pub fn verdict(&self) -> ProofVerdict {
        self.verdict
    }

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
        Some(self.board.size.cells(self.bulbs.as_ref()?))
    }

    /// Excluding a non-solution would make an unsolvable board pass as unique.
    pub(super) fn verify_solution(&self) -> Result<(), String> {
        let Some(bulbs) = &self.bulbs else {
            return Ok(());
        };
        Referee::default()
            .verify(&self.board, bulbs)
            .map_err(|broken_rule| format!("what the claim names is not a solution: {broken_rule}"))
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        write!(f, "the {} board with id {} has ", board.size, id(board))?;
        match (&self.bulbs, self.objective) {
            (None, _) => f.write_str("no solution"),
            (Some(_), Objective::Any) => f.write_str("one solution"),
            (Some(bulbs), objective) => {
                let bulbs = counted(bulbs.len(), "bulb");
                write!(f, "a solution with {bulbs}, which is the {objective}")
            }
        }
    }
}

fn id(board: &Board) -> String {
    Puzzle::from(board.clone()).id()
}

fn as_id<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&id(board))
}

fn is_any(objective: &Objective) -> bool {
    *objective == Objective::Any
}

/// The refusal of a claim that differs from the one that its board gives.
pub(super) fn foreign_claim(difference: &str) -> String {
    format!("the claim is not that of the board in {PUZZLE}: {difference}")
}

/// pzprv3 holds a board of any shape, and no other format can be taken for it.
pub(super) fn write_puzzle(board: &Board) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    Format::Pzprv3.write_whole(&mut file, &board.clone().into(), &Marks::default())?;
    Ok(file)
}

pub(super) fn read_puzzle(file: &[u8]) -> Result<Board, Error> {
    // The file is in memory already, so its length needs no limit.
    const NO_LIMIT: usize = isize::MAX as usize;
    read_text(file, NO_LIMIT)
        .and_then(|text| text.parse())
        .map_err(|error| error.within(PUZZLE))
}
