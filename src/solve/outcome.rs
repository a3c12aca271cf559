//! What came of solving a puzzle, after the rules have replayed the answer.

use std::time::Duration;

use serde::Serialize;

use super::count::Count;
use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::grid::{Cell, Size};
use crate::base::system::platform::Instant;
use crate::formats::results::{Cost, Placed, Solved, Spot, to_line};
use crate::formula::Effort;
use crate::garden::{self, Garden, Placement};
use crate::light_up::Objective;
use crate::light_up::rules::Referee;
use crate::models::Engine;
use crate::puzzle::{Claim, Puzzle, PuzzleKind, Solution, Status};

/// One solver's result on one puzzle. Any solution in it has passed the rules.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "Solved")]
pub struct Outcome {
    pub(crate) status: Status,
    pub(crate) stop: Option<Stop>,
    pub(crate) answer: Option<Solution>,
    pub(crate) bound: Option<usize>,
    pub(crate) count: Option<Box<Count>>,
    pub(crate) unverified: Option<String>,
    pub(crate) objective: Objective,

    pub(crate) engine: Option<Engine>,
    pub(crate) model: Option<String>,
    pub(crate) formulation: Option<String>,
    pub(crate) solver: Option<String>,
    pub(crate) has_outside_solver: bool,
    fallback: Option<Fallback>,

    pub(crate) elapsed: Duration,
    pub(crate) cpu_time: Option<Duration>,
    pub(crate) effort: Option<Effort>,

    puzzle: PuzzleKind,
    size: Size,
}

#[derive(Clone, Debug)]
struct Fallback {
    from: Engine,
    because: Stop,
}

impl Outcome {
    /// How far the solver got.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The engine that answered. `None` for a contender that is not an engine.
    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    /// The name of the model that answered, if one did.
    pub fn model(&self) -> Option<&str> {
        self.model.as_deref()
    }

    /// Why the status is unknown, invalid or failed.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// The engine that gave up first, if the native engine had to take over.
    pub fn fell_back_from(&self) -> Option<Engine> {
        self.fallback.as_ref().map(|fallback| fallback.from)
    }

    /// Why that engine gave up.
    pub fn fell_back_because(&self) -> Option<&Stop> {
        self.fallback.as_ref().map(|fallback| &fallback.because)
    }

    /// What the rules cannot confirm, and rests on the word of another solver or of a formulation
    /// that is not ours: "unsolvable", an optimum or a bound.
    pub fn unverified(&self) -> Option<&str> {
        self.unverified.as_deref()
    }

    /// The time taken, with encoding, the replay and any fallback.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// In a comparison, the CPU time of the contender, with that of the programs that it ran.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.cpu_time
    }

    /// The bulbs of a Light Up solution, row by row.
    pub fn bulbs(&self) -> Option<Vec<Cell>> {
        self.bulb_indexes().map(|bulbs| self.size.cells(bulbs))
    }

    /// The number of flowers in a garden. It is the most only if the status is [`Status::Solved`].
    pub fn flowers(&self) -> Option<usize> {
        match self.answer {
            Some(Solution::Flowers(flowers, _)) => Some(flowers),
            _ => None,
        }
    }

    /// The sites that get a green dose.
    pub fn green(&self) -> Option<Vec<Cell>> {
        self.placement()
            .map(|placement| self.size.cells(&placement.green))
    }

    /// The sites that get a red dose.
    pub fn red(&self) -> Option<Vec<Cell>> {
        self.placement()
            .map(|placement| self.size.cells(&placement.red))
    }

    /// A proven upper bound on the flowers of a garden.
    pub fn bound(&self) -> Option<usize> {
        self.bound
    }

    /// The number of solutions, in a comparison that counts them.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_deref()
    }

    /// The size of a model's formulas and the work of its solver, if a model answered.
    pub fn cost(&self) -> Option<Cost> {
        self.effort.map(|effort| Cost {
            variables: effort.variables,
            constraints: effort.constraints,
            solver_calls: effort.solver_calls,
            encode_seconds: effort.encoding.as_secs_f64(),
            solve_seconds: effort.solving.as_secs_f64(),
            conflicts: effort.conflicts,
            nodes: effort.nodes,
        })
    }

    /// The fields of `solve --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(self)
    }

    /// An outcome that says that there is no solution.
    pub(crate) fn unsolvable(puzzle: &Puzzle, start: Instant) -> Self {
        Self {
            status: Status::Unsolvable,
            stop: None,
            answer: None,
            bound: None,
            count: None,
            unverified: None,
            objective: Objective::Any,
            engine: None,
            model: None,
            formulation: None,
            solver: None,
            has_outside_solver: false,
            fallback: None,
            elapsed: start.elapsed(),
            cpu_time: None,
            effort: None,
            puzzle: puzzle.kind(),
            size: puzzle.size(),
        }
    }

    /// An outcome of work that ended with nothing.
    pub(crate) fn stopped(puzzle: &Puzzle, stop: Stop, start: Instant) -> Self {
        let mut outcome = Self::unsolvable(puzzle, start);
        outcome.set_stop(stop);
        outcome
    }

    /// Has the rules replay a claim. This is the only way that a solution gets into an outcome.
    pub(crate) fn judge(
        puzzle: &Puzzle,
        claim: Claim,
        start: Instant,
        referee: &mut Referee,
    ) -> Self {
        let Finding {
            value: Incumbent { mut best, bound },
            stop,
        } = claim;
        if let (Puzzle::Garden(garden), Some(solution), Some(_)) = (puzzle, &mut best, &stop) {
            credit_all_flowers(garden, solution);
        }
        let verified = match (&best, puzzle) {
            (Some(answer), _) => puzzle.verify(answer, referee),
            (None, Puzzle::Garden(_)) if stop.is_none() => {
                Err("it says that there is no placement".to_owned())
            }
            (None, _) => Ok(()),
        };
        if let Err(broken_rule) = verified {
            return Self::stopped(puzzle, Stop::Invalid(broken_rule), start);
        }

        let mut outcome = Self::unsolvable(puzzle, start);
        outcome.answer = best;
        match stop {
            Some(stop) => outcome.set_stop(stop),
            None if outcome.answer.is_some() => outcome.status = Status::Solved,
            None => {}
        }
        if let Puzzle::Garden(garden) = puzzle {
            outcome.bound = outcome.flowers();
            if outcome.status != Status::Solved {
                let conceivable = garden::rules::most_conceivable(garden);
                let of_the_rest = bound.unwrap_or(conceivable).min(conceivable);
                outcome.bound = outcome.bound.max(Some(of_the_rest));
            }
        }
        outcome
    }

    pub(crate) fn set_stop(&mut self, stop: Stop) {
        self.status = Status::after(&stop);
        self.stop = Some(stop);
    }

    /// Whether it ended without a verdict, so that another engine may try.
    pub(super) fn has_given_up(&self) -> bool {
        matches!(self.status, Status::Unknown | Status::Failed)
    }

    /// How good its solution is. Higher is better.
    pub(crate) fn merit(&self) -> Option<i64> {
        Some(self.answer.as_ref()?.merit(self.objective))
    }

    /// The outcome of a fallback, given that of the engine which gave up.
    pub(super) fn taking_over_from(mut self, earlier: Self) -> Self {
        if let (Some(from), Some(because)) = (earlier.engine, earlier.stop.clone()) {
            self.fallback = Some(Fallback { from, because });
        }
        self.absorb(earlier);
        self
    }

    /// Takes over the better solution and the tighter bound of an earlier engine, if this one
    /// stopped too.
    pub(super) fn absorb(&mut self, earlier: Self) {
        self.elapsed += earlier.elapsed;
        if self.status != Status::Unknown {
            return;
        }
        if earlier.unverified.is_none() {
            self.bound = self.bound.min(earlier.bound);
        }
        if earlier.merit() > self.merit() {
            self.answer = earlier.answer;
        }
    }

    pub(crate) fn for_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    pub(crate) fn require_about(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if self.puzzle != puzzle.kind() || self.size != puzzle.size() {
            return Err(Error::usage("the outcome belongs to another puzzle"));
        }
        Ok(())
    }

    pub(crate) fn bulb_indexes(&self) -> Option<&[usize]> {
        self.answer.as_ref()?.bulbs()
    }

    pub(crate) fn placement(&self) -> Option<&Placement> {
        match &self.answer {
            Some(Solution::Flowers(_, placement)) => placement.as_ref(),
            _ => None,
        }
    }

    /// Every stop that it has met, in words.
    pub(crate) fn reason(&self) -> Option<String> {
        match (self.fell_back_because(), self.stop()) {
            (Some(first), Some(second)) => {
                Some(format!("{first}; then, in the native engine, {second}"))
            }
            (first, second) => first.or(second).map(Stop::to_string),
        }
    }
}

/// A solver that was stopped may not have counted all the flowers of its incumbent.
fn credit_all_flowers(garden: &Garden, solution: &mut Solution) {
    if let Solution::Flowers(claimed, Some(placement)) = solution
        && let Ok(grown) = garden::rules::verify(garden, placement, None)
    {
        *claimed = grown.max(*claimed);
    }
}

impl From<Outcome> for Solved {
    fn from(outcome: Outcome) -> Self {
        let spots = |cells: Vec<Cell>| -> Vec<Spot> {
            cells
                .iter()
                .map(|cell| [cell.row(), cell.column()])
                .collect()
        };
        let objective = match outcome.puzzle {
            PuzzleKind::Garden => Objective::Most,
            PuzzleKind::LightUp => outcome.objective,
        };
        Self {
            status: outcome.status,
            engine: outcome.engine.map(|engine| engine.to_string()),
            fell_back_from: outcome.fell_back_from().map(|engine| engine.to_string()),
            reason: outcome.reason(),
            objective: Some(objective.to_string()),
            seconds: outcome.elapsed.as_secs_f64(),
            cpu_seconds: outcome.cpu_time.map(|time| time.as_secs_f64()),
            placed: Placed {
                bulbs: outcome.bulbs().map(spots),
                flowers: outcome.flowers(),
                green: outcome.green().map(spots),
                red: outcome.red().map(spots),
            },
            bound: outcome.bound,
            counted: outcome.count().map(Count::counted),
            model: outcome.model,
            solver: outcome.solver,
            unverified: outcome.unverified,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_stopped_engines_give_the_better_placement_and_the_tighter_bound() {
        let puzzle: Puzzle = "1 8 1 1\n2 2 1 1 2 1 1 1".parse().unwrap();
        let stopped = |red: usize, flowers, bound| {
            let best = Some(Solution::Flowers(
                flowers,
                Some(Placement {
                    green: vec![0],
                    red: vec![red],
                }),
            ));
            let claim = Finding {
                value: Incumbent {
                    best,
                    bound: Some(bound),
                },
                stop: Some(Stop::TimeLimit),
            };
            Outcome::judge(&puzzle, claim, Instant::now(), &mut Referee::default())
        };
        for (mut later, earlier) in [
            (stopped(1, 0, 2), stopped(4, 1, 3)),
            (stopped(4, 1, 3), stopped(1, 0, 2)),
        ] {
            later.absorb(earlier);
            assert_eq!(
                (later.flowers(), later.red(), later.bound()),
                (Some(1), Some(vec![Cell::new(1, 5)]), Some(2))
            );
        }
    }
}
