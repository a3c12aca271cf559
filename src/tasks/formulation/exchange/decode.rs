//! Another solver's answer to an exported model.
//!
//! Decisions come first in every export and have fixed names, so a solution is read without
//! building the model again. The rules verify it; the other solver's "optimal" or "unsolvable" they
//! cannot.

use std::io::Read;

use serde::Serialize;

use super::export::Export;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::platform::Instant;
use crate::base::text::counted;
use crate::formats::read_text;
use crate::formats::results::{Solved, to_line};
use crate::formula::solution_file::{self, SolutionFile, SolverStatus};
use crate::garden::rules;
use crate::light_up::rules::Referee;
use crate::light_up::{Marks, Objective};
use crate::models::decision_names;
use crate::puzzle::{Puzzle, Solution, Status};
use crate::solve::Outcome;
use crate::solve::second_opinion::{self, Opinion};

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
    /// Whether enough flowers were asked for, and no optimum is claimed.
    is_any_placement: bool,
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
        let mut solved = Solved::from(self.outcome.clone());
        if self.is_any_placement {
            solved.objective = Some(Objective::Any.to_string());
        }
        Record {
            solved,
            verified,
            unverified: self.unverified.as_deref(),
            at_least: self.at_least,
        }
    }
}

impl Export {
    /// Reads another solver's solution file. If that claims an optimum or that there is no
    /// solution, the native engine tries to refute it, within the limits and for at most a second.
    ///
    /// # Errors
    ///
    /// If the question does not fit the puzzle, the file is malformed, its solution breaks the
    /// rules, or its claim is refuted.
    pub fn decode(
        &self,
        solution_file: impl Read + Send,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Decoded, Error> {
        self.require_fits(puzzle)?;
        let file = solution_file::read(&read_text(solution_file, MAX_SOLUTION_BYTES)?)?;
        let start = Instant::now();
        let unknown = |reason: String| {
            (
                Outcome::stopped(puzzle, Stop::Inconclusive(reason), start),
                None,
            )
        };
        let (mut outcome, unverified) = match file.status {
            SolverStatus::Undecided => unknown(Stop::GaveUp.to_string()),
            SolverStatus::Infeasible => self.infeasible(puzzle, limits, start)?,
            SolverStatus::BestSoFar => {
                self.solution(&file, puzzle, limits, start)
                    .unwrap_or_else(|error| {
                        unknown(format!(
                            "{}, and its last values are of no use: {error}",
                            Stop::GaveUp
                        ))
                    })
            }
            SolverStatus::Optimal | SolverStatus::Feasible => {
                self.solution(&file, puzzle, limits, start)?
            }
        };
        (outcome.engine, outcome.model) = (
            Some(self.model.engine()).filter(|_| !self.model.is_encoder()),
            Some(self.model.name().to_owned()),
        );
        let is_any_placement = self.at_least.is_some() && file.status != SolverStatus::Optimal;
        Ok(Decoded {
            outcome: outcome.for_objective(self.objective),
            unverified,
            at_least: self.at_least,
            is_any_placement,
        })
    }

    fn infeasible(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        start: Instant,
    ) -> Result<Reading, Error> {
        let at_least = self.at_least.unwrap_or(0) as usize;
        let claim = match (puzzle, at_least) {
            (Puzzle::Garden(_), 0) => {
                return Err(misfit(
                    "every garden has a placement; if the export had --at-least, give it here too",
                ));
            }
            (Puzzle::Garden(_), _) => format!("no placement grows {}", counted(at_least, "flower")),
            (Puzzle::LightUp(_), _) => "there is no solution".to_owned(),
        };
        require_unrefuted(second_opinion::on_infeasible(
            &claim,
            at_least,
            puzzle,
            Marks::NONE,
            limits,
        )?)?;
        Ok((
            Outcome::unsolvable(puzzle, start),
            Some(format!("that {claim} is the other solver's word")),
        ))
    }

    fn solution(
        &self,
        file: &SolutionFile,
        puzzle: &Puzzle,
        limits: &Limits,
        start: Instant,
    ) -> Result<Reading, Error> {
        let decisions = file.decisions(&decision_names(puzzle))?;
        let answer = match puzzle {
            Puzzle::LightUp(board) => Solution::Bulbs(board.bulbs(&decisions)),
            Puzzle::Garden(garden) => {
                let placement = garden.placement(&decisions);
                Solution::Flowers(
                    rules::verify(garden, &placement, None).unwrap_or(0),
                    Some(placement),
                )
            }
        };
        let at_least = self.at_least.map(|flowers| flowers as usize);
        let has_objective = self.objective != Objective::Any || matches!(puzzle, Puzzle::Garden(_));
        let is_optimal = file.status == SolverStatus::Optimal;
        let stop = (has_objective && !is_optimal && at_least.is_none()).then_some(Stop::GaveUp);
        let mut outcome = Outcome::judge(
            puzzle,
            Finding {
                value: Some(answer).into(),
                stop,
            },
            start,
            &mut Referee::default(),
        );
        if let Some(Stop::Invalid(broken_rule)) = outcome.stop() {
            return Err(misfit(broken_rule));
        } else if outcome.flowers() < at_least {
            return Err(misfit(&format!(
                "it grows only {}",
                counted(outcome.flowers().unwrap_or(0), "flower")
            )));
        }
        if outcome.status() == Status::Unknown {
            let cause = "the file does not claim that its solution is optimal";
            outcome.set_stop(Stop::Inconclusive(cause.to_owned()));
        }
        // A bound must be proven, and the other solver's optimum is not.
        outcome.bound = if let Puzzle::Garden(garden) = puzzle {
            Some(rules::most_conceivable(garden))
        } else {
            None
        };
        let unverified = match (has_objective, is_optimal, at_least) {
            (true, true, _) => {
                outcome.objective = self.objective;
                require_unrefuted(second_opinion::on_outcome(
                    &outcome,
                    puzzle,
                    Marks::NONE,
                    limits,
                )?)?;
                Some(
                    "the solution obeys the rules, but that it is optimal is the other solver's word",
                )
            }
            (true, false, Some(_)) => {
                Some("the placement grows the flowers asked for, but it may not be optimal")
            }
            _ => None,
        };
        Ok((outcome, unverified.map(String::from)))
    }
}

/// An outcome, and whatever in it rests on the other solver's word alone.
type Reading = (Outcome, Option<String>);

fn require_unrefuted(opinion: Opinion) -> Result<(), Error> {
    let Opinion::Refuted(refutation) = opinion else {
        return Ok(());
    };
    let causes = "the solver stopped early, or the file answers another question";
    Err(Error::input(format!(
        "the file says {refutation}; {causes}"
    )))
}

fn misfit(cause: &str) -> Error {
    Error::input(format!("the solution does not fit this puzzle: {cause}"))
}
