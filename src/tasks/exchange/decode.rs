//! Another solver's answer to an exported model.
//!
//! Decisions come first in every export and have fixed names, so a solution is read without building
//! the model again. The rules verify it; the other solver's "optimal" or "unsolvable" they cannot.

use std::io::Read;

use serde::Serialize;

use super::export::Export;
use crate::backend::solution_file::{self, SolverStatus};
use crate::base::error::{Error, counted};
use crate::base::finding::{Finding, Stop};
use crate::base::platform::Instant;
use crate::formats::read_text;
use crate::garden::rules;
use crate::light_up::Objective;
use crate::light_up::rules::Referee;
use crate::models::decision_names;
use crate::puzzle::{Puzzle, Solution, Status};
use crate::records::{Solved, to_line};
use crate::solve::Outcome;

const MAX_SOLUTION_BYTES: usize = 1 << 30;

/// What another solver's file says, as far as the rules can follow it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The answer. Any solution in it has passed the rules.
    pub outcome: Outcome,
    /// Whatever in it rests on the other solver's word alone.
    pub unverified: Option<String>,
    at_least: Option<u32>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    solved: Solved,
    /// Whether the rules have confirmed all that the status says.
    verified: bool,
    unverified: Option<&'a str>,
    at_least: Option<u32>,
}

impl Decoded {
    /// The fields of `decode --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(&self.record())
    }

    pub(crate) fn record(&self) -> impl Serialize {
        let verified = self.unverified.is_none() && self.outcome.status() != Status::Unknown;
        Record {
            solved: self.outcome.record(),
            verified,
            unverified: self.unverified.as_deref(),
            at_least: self.at_least,
        }
    }
}

impl Export {
    /// Reads another solver's solution file.
    ///
    /// # Errors
    ///
    /// If the question does not fit the puzzle, the file is malformed, or its solution breaks the rules.
    pub fn decode(&self, solution_file: impl Read + Send, puzzle: &Puzzle) -> Result<Decoded, Error> {
        self.require_fits(puzzle)?;
        let (mut outcome, unverified) = self.read_outcome(puzzle, &read_text(solution_file, MAX_SOLUTION_BYTES)?)?;
        (outcome.engine, outcome.model) = (Some(self.model.engine()), Some(self.model.name().to_owned()));
        Ok(Decoded { outcome: outcome.for_objective(self.objective), unverified, at_least: self.at_least })
    }

    /// The outcome, and whatever in it rests on the other solver's word alone.
    fn read_outcome(&self, puzzle: &Puzzle, text: &str) -> Result<(Outcome, Option<String>), Error> {
        let start = Instant::now();
        let solution = solution_file::read(text)?;
        let at_least = self.at_least.map(|flowers| flowers as usize);
        let misfit = |cause: &str| Err(Error::input(format!("the solution does not fit this puzzle: {cause}")));
        match (solution.status, puzzle, at_least) {
            (SolverStatus::Undecided, ..) => {
                return Ok((Outcome::bare(puzzle, Status::Unknown, Some(Stop::GaveUp.to_string()), start), None));
            }
            (SolverStatus::Infeasible, Puzzle::Garden(_), None | Some(0)) => {
                return misfit("every garden has a placement; if the export had --at-least, give it here too");
            }
            (SolverStatus::Infeasible, ..) => {
                let what = at_least.map_or("there is no solution".to_owned(), |flowers| {
                    format!("no placement grows {}", counted(flowers, "flower"))
                });
                return Ok((
                    Outcome::bare(puzzle, Status::Unsolvable, None, start),
                    Some(format!("that {what} is the other solver's word")),
                ));
            }
            _ => {}
        }
        let decisions = solution.decisions(&decision_names(puzzle))?;
        let answer = match puzzle {
            Puzzle::LightUp(board) => Solution::Bulbs(board.bulbs(&decisions)),
            Puzzle::Garden(garden) => {
                let placement = garden.placement(&decisions);
                Solution::Flowers(rules::verify(garden, &placement, None).unwrap_or(0), Some(placement))
            }
        };
        let has_objective = self.objective != Objective::Any || matches!(puzzle, Puzzle::Garden(_));
        let is_optimal = solution.status == SolverStatus::Optimal;
        let stop = (has_objective && !is_optimal && at_least.is_none()).then_some(Stop::GaveUp);
        let mut outcome =
            Outcome::judge(puzzle, Finding { value: Some(answer).into(), stop }, start, &mut Referee::default());
        if outcome.status() == Status::Invalid {
            return misfit(outcome.reason().unwrap_or_default());
        } else if outcome.flowers() < at_least {
            return misfit(&format!("it grows only {}", counted(outcome.flowers().unwrap_or(0), "flower")));
        }
        if outcome.status() == Status::Unknown {
            outcome.reason = Some("the file does not claim that its solution is optimal".to_owned());
        }
        // A bound must be proven, and the other solver's optimum is not.
        outcome.bound = if let Puzzle::Garden(garden) = puzzle { Some(rules::most_conceivable(garden)) } else { None };
        let unverified = match (has_objective, is_optimal, at_least) {
            (true, true, _) => Some("the solution obeys the rules, but that it is optimal is the other solver's word"),
            (true, false, Some(_)) => Some("the placement grows the flowers asked for, but it may not be optimal"),
            _ => None,
        };
        Ok((outcome, unverified.map(String::from)))
    }
}
