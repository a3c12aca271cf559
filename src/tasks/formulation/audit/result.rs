//! What an audit finds.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::base::finding::Finding;
use crate::base::text::abridged;
use crate::draw::{Highlight, Picture};
use crate::formats::results::{as_seconds, to_line};
use crate::garden::Placement;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Marks};
use crate::puzzle::{Answer, Puzzle};

/// How a formulation relates to the rules, on one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Exactness {
    /// It allows all that the rules allow, and nothing else.
    Exact,
    /// It allows a non-solution or an illegal placement, or credits too many flowers.
    Loose,
    /// It loses a solution, or credits too few flowers.
    Tight,
    /// No fault was found, but not everything was tried.
    #[default]
    Unknown,
}

/// A constraint of a formula. It displays and serialises as its name, or else its number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraint {
    /// Its place among the constraints, from 1.
    pub number: usize,
    /// Its name, if it has one.
    pub name: Option<String>,
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.write_str(name),
            None => write!(f, "{}", self.number),
        }
    }
}

impl Serialize for Constraint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.name {
            Some(name) => name.serialize(serializer),
            None => self.number.serialize(serializer),
        }
    }
}

/// What an [`Audit`](crate::Audit) finds.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct AuditResult {
    /// The model's name.
    pub contender: String,
    /// Whether it is exact.
    pub verdict: Exactness,
    /// What is wrong, in words.
    #[serde(rename = "reason", skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// The bulbs or the placement that show it.
    #[serde(serialize_with = "as_cells", skip_serializing_if = "Option::is_none")]
    pub witness: Option<Answer>,
    /// For a tight model, a minimal set of its constraints that excludes the witness. It is empty
    /// if none was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guilty: Option<Vec<Constraint>>,
    /// What rests on the word of an outside solver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unverified: Option<String>,
    /// The solutions or placements that were tried.
    pub tried: u64,
    /// The formula's variables. A model that is many formulas has none of these figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<usize>,
    /// Its constraints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constraints: Option<usize>,
    /// How many decisions propagation alone settles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<usize>,
    /// For an integer program with an objective, the bound of its linear relaxation, in bulbs or
    /// flowers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relaxation: Option<f64>,
    /// The time taken.
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub elapsed: Duration,
}

/// A witness is a list of bulbs, or the lists `green` and `red`.
fn as_cells<S: Serializer>(witness: &Option<Answer>, serializer: S) -> Result<S::Ok, S::Error> {
    match witness {
        Some(Answer::Bulbs(bulbs)) => bulbs.serialize(serializer),
        Some(Answer::Placement { green, red, .. }) => {
            serializer.collect_map([("green", green), ("red", red)])
        }
        _ => serializer.serialize_none(),
    }
}

impl AuditResult {
    /// The fault and the guilty constraints in one sentence, if there is a fault.
    pub fn describe(&self) -> Option<String> {
        let fault = self.fault.as_ref()?;
        let mut text = format!("{} is {}: {fault}", self.contender, self.verdict);
        if let Some(guilty) = &self.guilty
            && !guilty.is_empty()
        {
            text += &format!("; guilty: {}", abridged(guilty));
        }
        Some(text)
    }

    /// The witness on `puzzle`, with any cells that break a rule.
    pub fn picture(&self, puzzle: &Puzzle) -> Option<Picture> {
        let size = puzzle.size();
        let picture = match (puzzle, self.witness.as_ref()?) {
            (Puzzle::LightUp(board), Answer::Bulbs(bulbs)) => {
                with_broken_rules(board, &size.indexes(bulbs))
            }
            (Puzzle::Garden(garden), Answer::Placement { green, red, .. }) => {
                let placement = Placement {
                    green: size.indexes(green),
                    red: size.indexes(red),
                };
                Picture::of_garden(garden, Some(&placement))
            }
            _ => return None,
        };
        Some(picture.labelled().caption(self.describe()))
    }
}

fn with_broken_rules(board: &Board, bulbs: &[usize]) -> Picture {
    let violations = Referee::default().violations(board, bulbs);
    let wrong = violations
        .iter()
        .flat_map(|violation| board.size.cells(&violation.cells()));
    Picture::of_marks(board, Marks::of_bulbs(bulbs)).highlight(wrong, Highlight::Wrong)
}

impl Finding<AuditResult> {
    /// One of the `results` of `audit --json`.
    pub fn to_json(&self) -> String {
        to_line(&self.with_one_reason())
    }

    /// A fault stands even if the work was then stopped, so it is the one `reason` of the record.
    pub(super) fn with_one_reason(&self) -> Finding<&AuditResult> {
        Finding {
            value: &self.value,
            stop: self.stop.clone().filter(|_| self.value.fault.is_none()),
        }
    }
}
