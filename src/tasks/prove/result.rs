//! What comes of making a proof, and of checking one.

use serde::Serialize;

use super::statement::{ProofVerdict, Statement};
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::grid::Cell;
use crate::tasks::bounded::Halt;

/// The name and the contents of a file.
pub(super) type NamedFile = (&'static str, Vec<u8>);

/// What a prover finds.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// What is proven.
    pub verdict: ProofVerdict,
    /// Whether a checker has followed the proof to its end.
    pub checked: bool,
    /// The bulbs of no solution, of the only or the best one, or of two.
    pub solutions: Vec<Vec<Cell>>,
    /// Each file's name and contents. There are none unless the proof has been checked, and none
    /// from a [`VeripbProver`](super::VeripbProver), which writes to a folder instead.
    #[serde(skip)]
    pub files: Vec<NamedFile>,
}

/// Whether a proof has passed its check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum CheckVerdict {
    /// It holds.
    Checked,
    /// It does not hold, or is not about its board.
    Refused,
    /// The check was stopped.
    #[default]
    Unknown,
}

/// What the check of a proof finds.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ProofCheck {
    /// Whether the proof holds, is refused, or was not followed to its end.
    pub verdict: CheckVerdict,
    /// Whether the proof was followed to its end, and holds.
    #[serde(rename = "checked")]
    pub holds: bool,
    /// Why it is refused, if it is.
    #[serde(rename = "reason", skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// The bulbs of the statement's solution, if it has one.
    pub solutions: Vec<Vec<Cell>>,
    /// What it proves, if it holds.
    #[serde(flatten)]
    pub statement: Option<Statement>,
}

impl ProofCheck {
    pub(super) fn holding(statement: Statement) -> Self {
        Self {
            verdict: CheckVerdict::Checked,
            holds: true,
            refusal: None,
            solutions: Vec::from_iter(statement.solution()),
            statement: Some(statement),
        }
    }

    pub(super) fn refused(cause: String) -> Self {
        Self {
            verdict: CheckVerdict::Refused,
            refusal: Some(cause),
            ..Self::default()
        }
    }

    /// A check that was stopped neither holds nor refuses.
    pub(super) fn finding(check: Result<Self, Halt>) -> Result<Finding<Self>, Error> {
        match check {
            Ok(check) => Ok(Finding::finished(check)),
            Err(halt) => Ok(Finding::stopped(halt.into_stop()?)),
        }
    }
}
