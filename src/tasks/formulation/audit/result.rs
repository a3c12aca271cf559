//! What an audit finds.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use crate::base::core::minimal_core;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture};
use crate::formats::results::{Named, to_line};
use crate::formula::{Backend, Formula, Probe};
use crate::garden::Placement;
use crate::light_up::Marks;
use crate::light_up::rules::Referee;
use crate::puzzle::{Answer, Puzzle};

/// The most guilty constraints that a summary names.
const CONSTRAINTS_LISTED: usize = 12;

/// How a formulation relates to the rules, on one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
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

/// A constraint of a formula. It displays as its name, or else its number.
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
        f.write_str(&self.name.clone().unwrap_or_else(|| self.number.to_string()))
    }
}

/// What an [`Audit`](crate::Audit) finds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AuditResult {
    /// The model's name.
    pub contender: String,
    /// Whether it is exact.
    pub verdict: Exactness,
    /// What is wrong, in words.
    pub fault: Option<String>,
    /// The bulbs or the placement that show it.
    pub witness: Option<Answer>,
    /// For a tight model, a minimal set of its constraints that excludes the witness.
    pub guilty: Vec<Constraint>,
    /// The solutions or placements that were tried.
    pub tried: u64,
    /// The formula's variables. A model that is many formulas has none of these figures.
    pub variables: Option<usize>,
    /// Its constraints.
    pub constraints: Option<usize>,
    /// How many decisions propagation alone settles.
    pub fixed: Option<usize>,
    /// For an integer program with an objective, the bound of its linear relaxation, in bulbs or
    /// flowers.
    pub relaxation: Option<f64>,
    /// The time taken.
    pub elapsed: Duration,
    /// Whether a solver gave a witness that exact arithmetic did not confirm.
    pub(super) is_in_doubt: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Witness<'a> {
    Bulbs(&'a [Cell]),
    Placement { green: &'a [Cell], red: &'a [Cell] },
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    contender: &'a str,
    verdict: Named<Exactness>,
    reason: Option<String>,
    witness: Option<Witness<'a>>,
    guilty: Option<Vec<serde_json::Value>>,
    tried: u64,
    variables: Option<usize>,
    constraints: Option<usize>,
    fixed: Option<usize>,
    relaxation: Option<f64>,
    seconds: f64,
}

/// How far an audit goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Depth {
    pub most_tries: u64,
    /// Whether it also finds the guilty constraints and the relaxation.
    pub explains: bool,
}

impl AuditResult {
    pub(super) fn convict(&mut self, verdict: Exactness, witness: Answer, fault: String) {
        (self.verdict, self.witness, self.fault) = (verdict, Some(witness), Some(fault));
    }

    /// Ends an audit that has tried everything, and found no fault.
    pub(super) fn acquit(&mut self) -> Result<(), Stop> {
        if self.is_in_doubt {
            return Err(Stop::Inexact);
        }
        self.verdict = Exactness::Exact;
        Ok(())
    }

    /// Finds a minimal set of constraints under which none of `settings` reaches `at_least`.
    pub(super) fn blame(
        &mut self,
        formula: &Formula,
        settings: &[Vec<(usize, bool)>],
        at_least: Option<i64>,
        backend: &mut Backend,
    ) -> Result<(), Stop> {
        let all = (0..formula.size().1).collect_vec();
        let core = minimal_core(&all, |kept| {
            let mut probe = Probe::new(formula.keeping(kept));
            let mut best = settings
                .iter()
                .map(|fixed| probe.best(fixed, at_least, backend));
            best.fold_ok(true, |is_excluded, best| is_excluded && best.is_none())
        });
        let named = |index| Constraint {
            number: index + 1,
            name: formula.constraint_name(index),
        };
        self.guilty = core.complete()?.into_iter().map(named).collect();
        Ok(())
    }

    /// The fault and the guilty constraints in one sentence, if there is a fault.
    pub fn describe(&self) -> Option<String> {
        let mut text = format!(
            "{} is {}: {}",
            self.contender,
            self.verdict,
            self.fault.as_ref()?
        );
        if !self.guilty.is_empty() {
            text += &format!(
                "; guilty: {}",
                self.guilty.iter().take(CONSTRAINTS_LISTED).join(", ")
            );
        }
        text.extend(
            (self.guilty.len() > CONSTRAINTS_LISTED)
                .then(|| format!(" and {} more", self.guilty.len() - CONSTRAINTS_LISTED)),
        );
        Some(text)
    }

    /// The witness on `puzzle`, with any cells that break a rule.
    pub fn picture(&self, puzzle: &Puzzle) -> Option<Picture> {
        let size = puzzle.size();
        let picture = match (puzzle, self.witness.as_ref()?) {
            (Puzzle::LightUp(board), Answer::Bulbs(bulbs)) => {
                let bulbs = size.indexes(bulbs);
                let broken = Referee::default().violations(board, &bulbs);
                let wrong = broken.iter().flat_map(|broken| size.cells(&broken.cells()));
                Picture::of_marks(board, Marks::of_bulbs(&bulbs)).highlight(wrong, Highlight::Wrong)
            }
            (Puzzle::Garden(garden), Answer::Placement { green, red, .. }) => Picture::of_garden(
                garden,
                Some(&Placement {
                    green: size.indexes(green),
                    red: size.indexes(red),
                }),
            ),
            _ => return None,
        };
        Some(picture.labelled().caption(self.describe()))
    }

    pub(crate) fn record(&self, stop: Option<&Stop>) -> impl Serialize + use<'_> {
        let shown = |it: &Constraint| {
            it.name
                .clone()
                .map_or(it.number.into(), serde_json::Value::from)
        };
        Record {
            contender: &self.contender,
            verdict: Named(self.verdict),
            reason: self.fault.clone().or(stop.map(Stop::to_string)),
            witness: match &self.witness {
                Some(Answer::Bulbs(bulbs)) => Some(Witness::Bulbs(bulbs)),
                Some(Answer::Placement { green, red, .. }) => {
                    Some(Witness::Placement { green, red })
                }
                _ => None,
            },
            guilty: (self.verdict == Exactness::Tight)
                .then(|| self.guilty.iter().map(shown).collect()),
            tried: self.tried,
            variables: self.variables,
            constraints: self.constraints,
            fixed: self.fixed,
            relaxation: self.relaxation,
            seconds: self.elapsed.as_secs_f64(),
        }
    }
}

impl Finding<AuditResult> {
    /// One of the `results` of `audit --json`.
    pub fn to_json(&self) -> String {
        to_line(&self.value.record(self.stop()))
    }
}
