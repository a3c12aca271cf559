//! Another solver's answer to an exported model.
//!
//! Decisions come first in every export and have fixed names, so a solution is read without
//! building the model again. The rules verify it; the other solver's "optimal" or "unsolvable" they
//! cannot.

use std::io::Read;

use serde::{Serialize, Serializer};

use super::question::Question;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::system::platform::Instant;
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

#[derive(Serialize)]
struct Record {
    #[serde(flatten)]
    solved: Solved,
    /// Whether the rules have confirmed all that the status says.
    verified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u32>,
}

impl Serialize for Decoded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut solved = Solved::from(self.outcome.clone());
        solved.unverified.clone_from(&self.unverified);
        if self.is_any_placement {
            solved.objective = Some(Objective::Any.to_string());
        }
        let record = Record {
            solved,
            verified: self.unverified.is_none() && self.outcome.status() != Status::Unknown,
            at_least: self.at_least,
        };
        record.serialize(serializer)
    }
}

impl Decoded {
    /// The fields of `decode --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(self)
    }
}

pub(super) fn decode(
    solution_file: impl Read + Send,
    question: &Question,
    puzzle: &Puzzle,
    limits: &Limits,
) -> Result<Decoded, Error> {
    let file = solution_file::read(&read_text(solution_file, MAX_SOLUTION_BYTES)?)?;
    let decoder = Decoder {
        question,
        puzzle,
        limits,
        file,
        start: Instant::now(),
    };
    decoder.decode()
}

/// An outcome, and whatever in it rests on the other solver's word alone.
struct Reading {
    outcome: Outcome,
    unverified: Option<String>,
}

struct Decoder<'a> {
    question: &'a Question,
    puzzle: &'a Puzzle,
    limits: &'a Limits,
    file: SolutionFile,
    start: Instant,
}

impl Decoder<'_> {
    fn decode(&self) -> Result<Decoded, Error> {
        let Reading {
            mut outcome,
            unverified,
        } = match self.file.status {
            SolverStatus::Undecided => self.unknown(Stop::GaveUp.to_string()),
            SolverStatus::Infeasible => self.infeasible()?,
            SolverStatus::Optimal | SolverStatus::Feasible => self.solution()?,
            // A solver that was stopped may leave values that were never meant as a solution.
            SolverStatus::BestSoFar => self.solution().unwrap_or_else(|error| {
                let gave_up = Stop::GaveUp;
                self.unknown(format!(
                    "{gave_up}, and its last values are of no use: {error}"
                ))
            }),
        };
        let Question {
            model,
            objective,
            at_least,
        } = self.question;
        outcome.engine = (!model.is_encoder()).then(|| model.engine());
        outcome.model = Some(model.name().to_owned());
        Ok(Decoded {
            outcome: outcome.for_objective(*objective),
            unverified,
            at_least: *at_least,
            is_any_placement: at_least.is_some() && !self.claims_optimum(),
        })
    }

    fn claims_optimum(&self) -> bool {
        self.file.status == SolverStatus::Optimal
    }

    fn unknown(&self, reason: String) -> Reading {
        Reading {
            outcome: Outcome::stopped(self.puzzle, Stop::Inconclusive(reason), self.start),
            unverified: None,
        }
    }

    fn infeasible(&self) -> Result<Reading, Error> {
        let at_least = self.question.at_least.unwrap_or(0) as usize;
        let claim = match self.puzzle {
            Puzzle::LightUp(_) => "there is no solution".to_owned(),
            Puzzle::Garden(_) if at_least == 0 => {
                return Err(misfit(
                    "every garden has a placement; if the export had --at-least, give it here too",
                ));
            }
            Puzzle::Garden(_) => format!("no placement grows {}", counted(at_least, "flower")),
        };
        let opinion =
            second_opinion::on_infeasible(&claim, at_least, self.puzzle, Marks::NONE, self.limits)?;
        require_unrefuted(opinion)?;
        Ok(Reading {
            outcome: Outcome::unsolvable(self.puzzle, self.start),
            unverified: Some(format!("that {claim} is the other solver's word")),
        })
    }

    fn solution(&self) -> Result<Reading, Error> {
        let mut outcome = self.verified_solution()?;
        // A bound must be proven, and the other solver's optimum is not.
        outcome.bound = match self.puzzle {
            Puzzle::LightUp(_) => None,
            Puzzle::Garden(garden) => Some(rules::most_conceivable(garden)),
        };
        let unverified = if self.question.has_objective(self.puzzle) && self.claims_optimum() {
            outcome.objective = self.question.objective;
            let opinion =
                second_opinion::on_outcome(&outcome, self.puzzle, Marks::NONE, self.limits)?;
            require_unrefuted(opinion)?;
            Some("the solution obeys the rules, but that it is optimal is the other solver's word")
        } else if self.question.at_least.is_some() {
            Some("the placement grows the flowers asked for, but it may not be optimal")
        } else {
            None
        };
        Ok(Reading {
            outcome,
            unverified: unverified.map(String::from),
        })
    }

    /// The file's solution, if it passes the rules and grows the flowers asked for.
    fn verified_solution(&self) -> Result<Outcome, Error> {
        let at_least = self.question.at_least.map(|flowers| flowers as usize);
        let needs_optimum = self.question.has_objective(self.puzzle) && at_least.is_none();
        let found = Finding {
            value: Some(self.offered_solution()?).into(),
            stop: (needs_optimum && !self.claims_optimum()).then_some(Stop::GaveUp),
        };
        let mut outcome = Outcome::judge(self.puzzle, found, self.start, &mut Referee::default());
        if let Some(Stop::Invalid(broken_rule)) = outcome.stop() {
            return Err(misfit(broken_rule));
        }
        if outcome.flowers() < at_least {
            let grown = counted(outcome.flowers().unwrap_or(0), "flower");
            return Err(misfit(&format!("it grows only {grown}")));
        }
        if outcome.status() == Status::Unknown {
            let cause = "the file does not claim that its solution is optimal";
            outcome.set_stop(Stop::Inconclusive(cause.to_owned()));
        }
        Ok(outcome)
    }

    fn offered_solution(&self) -> Result<Solution, Error> {
        let decisions = self.file.decisions(&decision_names(self.puzzle))?;
        Ok(match self.puzzle {
            Puzzle::LightUp(board) => Solution::Bulbs(board.bulbs(&decisions)),
            Puzzle::Garden(garden) => {
                let placement = garden.placement(&decisions);
                // The flowers are the rules' own count. An illegal placement is refused later.
                let flowers = rules::verify(garden, &placement, None).unwrap_or(0);
                Solution::Flowers(flowers, Some(placement))
            }
        })
    }
}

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
