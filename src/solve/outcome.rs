//! What came of solving a puzzle, after the rules have replayed the answer.

use std::time::Duration;

use super::count::Count;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::finding::Incumbent;
use crate::base::finding::Stop;
use crate::base::grid::{Cell, Size};
use crate::base::platform::Instant;
use crate::formats::results::{Cost, Placed, Solved, Spot};
use crate::formula::Effort;
use crate::garden::{self, Placement};
use crate::light_up::Objective;
use crate::light_up::rules::Referee;
use crate::models::Engine;
use crate::puzzle::{Claim, Puzzle, PuzzleKind, Solution, Status};

/// One solver's result on one puzzle. Any solution in it has passed the rules.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) status: Status,
    pub(crate) engine: Option<Engine>,
    pub(crate) model: Option<String>,
    pub(crate) formulation: Option<String>,
    pub(crate) fell_back_from: Option<Engine>,
    pub(crate) solver: Option<String>,
    pub(crate) unverified: Option<String>,
    pub(crate) reason: Option<String>,
    pub(crate) stop: Option<Stop>,
    pub(crate) cpu_time: Option<Duration>,
    pub(crate) elapsed: Duration,
    pub(crate) answer: Option<Solution>,
    pub(crate) bound: Option<usize>,
    pub(crate) effort: Option<Effort>,
    pub(crate) count: Option<Count>,
    pub(crate) objective: Objective,
    puzzle: PuzzleKind,
    size: Size,
}

impl Outcome {
    /// An outcome without a solution.
    pub(crate) fn bare(
        puzzle: &Puzzle,
        status: Status,
        reason: Option<String>,
        start: Instant,
    ) -> Self {
        let (engine, model, fell_back_from, answer, bound, effort, count) = Default::default();
        let (elapsed, puzzle, size) = (start.elapsed(), puzzle.kind(), puzzle.size());
        let (objective, solver, unverified, stop, cpu_time) = Default::default();
        Self {
            status,
            engine,
            model,
            formulation: None,
            fell_back_from,
            solver,
            unverified,
            reason,
            stop,
            cpu_time,
            elapsed,
            answer,
            bound,
            effort,
            count,
            objective,
            puzzle,
            size,
        }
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
        if let (
            Puzzle::Garden(garden),
            Some(Solution::Flowers(claimed, Some(placement))),
            Some(_),
        ) = (puzzle, &mut best, &stop)
        {
            // A solver that was stopped may not have counted all the flowers of its incumbent.
            *claimed = garden::rules::verify(garden, placement, None)
                .unwrap_or(0)
                .max(*claimed);
        }
        let verified = match (&best, puzzle) {
            (Some(answer), _) => puzzle.verify(answer, referee),
            (None, Puzzle::Garden(_)) if stop.is_none() => {
                Err("it says that there is no placement".to_owned())
            }
            (None, _) => Ok(()),
        };
        if let Err(broken_rule) = verified {
            return Self::bare(puzzle, Status::Invalid, Some(broken_rule), start);
        }
        let status = match (&stop, &best) {
            (None, Some(_)) => Status::Solved,
            (None, None) => Status::Unsolvable,
            (Some(stop), _) => Status::after(stop),
        };
        let reason = stop.as_ref().map(Stop::to_string);
        let mut outcome = Self {
            answer: best,
            stop,
            ..Self::bare(puzzle, status, reason, start)
        };
        if let Puzzle::Garden(garden) = puzzle {
            let rest = || {
                bound
                    .unwrap_or(usize::MAX)
                    .min(garden::rules::most_conceivable(garden))
            };
            outcome.bound = outcome.flowers().max((status != Status::Solved).then(rest));
        }
        outcome
    }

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

    /// The engine that gave up first, if the native engine had to take over.
    pub fn fell_back_from(&self) -> Option<Engine> {
        self.fell_back_from
    }

    /// Why there was a fallback, or why the status is unknown, invalid or failed.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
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
    pub fn count(&self) -> Option<Count> {
        self.count
    }

    /// The fields of `solve --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        crate::formats::results::to_line(&self.record())
    }

    /// Takes over the better solution and the tighter bound of an earlier engine, if this one
    /// stopped too.
    pub(super) fn absorb(&mut self, earlier: Self) {
        self.elapsed += earlier.elapsed;
        if self.status != Status::Unknown {
            return;
        }
        let merit = |outcome: &Self| {
            outcome
                .answer
                .as_ref()
                .map(|solution| solution.merit(outcome.objective))
        };
        if earlier.unverified.is_none() {
            self.bound = self.bound.min(earlier.bound);
        }
        if merit(&earlier) > merit(self) {
            self.answer = earlier.answer;
        }
    }

    pub(crate) fn for_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    pub(crate) fn record(&self) -> Solved {
        let spots = |cells: Option<Vec<Cell>>| -> Option<Vec<Spot>> {
            Some(
                cells?
                    .iter()
                    .map(|cell| [cell.row(), cell.column()])
                    .collect(),
            )
        };
        let objective = if self.puzzle == PuzzleKind::Garden {
            Objective::Most
        } else {
            self.objective
        };
        Solved {
            status: self.status,
            engine: self.engine.map(|engine| engine.to_string()),
            model: self.model.clone(),
            fell_back_from: self.fell_back_from.map(|engine| engine.to_string()),
            solver: self.solver.clone(),
            unverified: self.unverified.clone(),
            reason: self.reason.clone(),
            objective: Some(objective.to_string()),
            seconds: self.elapsed.as_secs_f64(),
            cpu_seconds: self.cpu_time.map(|time| time.as_secs_f64()),
            placed: Placed {
                bulbs: spots(self.bulbs()),
                flowers: self.flowers(),
                green: spots(self.green()),
                red: spots(self.red()),
            },
            bound: self.bound,
            counted: self.count.map(Count::record),
        }
    }

    pub(crate) fn cost(&self) -> Option<Cost> {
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

    pub(crate) fn require_about(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let fits = (self.puzzle, self.size) == (puzzle.kind(), puzzle.size());
        if fits {
            Ok(())
        } else {
            Err(Error::usage("the outcome belongs to another puzzle"))
        }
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
