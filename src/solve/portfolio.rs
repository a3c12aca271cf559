//! The `auto` engine: the native one has a head start, and if it stalls, all three take turns.
//!
//! The engines share nothing but the time limit, and the first to finish answers. Turns are
//! measured in work and not by the clock, so the same one finishes first on every run.

use super::attempt::Allowance;
use super::outcome::Outcome;
use super::solver::Solver;
use super::workspace::Workspace;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::platform::{HAS_THREADS, side_by_side};
use crate::base::relay::Turn;
use crate::garden::native::suits_models;
use crate::light_up::Marks;
use crate::models::Engine;
use crate::puzzle::{Puzzle, Status};

/// The work of the head start, in the units of a [`Turn`]; and more for each cell, since ordinary
/// large puzzles take longer.
const HEAD_START: u64 = 60_000;
const HEAD_START_PER_CELL: u64 = 20;
/// HiGHS cannot be paused, so it takes no turns.
const RIVALS: &[(Engine, u64)] = if cfg!(feature = "highs") {
    &[(Engine::Sat, SAT_POLL)]
} else {
    &[(Engine::Sat, SAT_POLL), (Engine::Ilp, ILP_POLL)]
};

/// The work between two polls of each engine.
const NATIVE_BOARD_POLL: u64 = 3000;
const SAT_POLL: u64 = 40;
const ILP_POLL: u64 = 2;

fn native_poll(puzzle: &Puzzle) -> u64 {
    match puzzle {
        Puzzle::LightUp(_) => NATIVE_BOARD_POLL,
        Puzzle::Garden(garden) => 10 + garden.size.area() as u64 / 8,
    }
}

struct Leaver<'a>(&'a Turn);

impl Drop for Leaver<'_> {
    fn drop(&mut self) {
        self.0.leave(std::thread::panicking());
    }
}

impl Solver {
    pub(super) fn attempt_auto(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        allowance: Allowance,
        workspace: &mut Workspace,
    ) -> Result<Outcome, Error> {
        let has_rivals = match puzzle {
            Puzzle::LightUp(_) => true,
            Puzzle::Garden(garden) => suits_models(garden),
        };
        if !(HAS_THREADS && self.fallback && has_rivals) {
            return self.attempt_by(Engine::Native, puzzle, marks, allowance, workspace);
        }
        let Allowance { start, budget, .. } = allowance;
        let alone = |budget| Allowance {
            start,
            budget,
            threads: 1,
        };
        let polls =
            (HEAD_START + HEAD_START_PER_CELL * puzzle.size().area() as u64) / native_poll(puzzle);
        let first = self.attempt_by(
            Engine::Native,
            puzzle,
            marks,
            alone(budget.within(polls)),
            workspace,
        )?;
        if first.status != Status::Unknown || budget.check().is_err() {
            return Ok(first);
        }
        let (engines, polls): (Vec<_>, Vec<_>) = [(Engine::Native, native_poll(puzzle))]
            .iter()
            .chain(RIVALS)
            .copied()
            .unzip();
        let run = |(engine, turn): (Engine, Turn)| {
            let (budget, _leaves_even_in_a_panic) = (budget.taking(turn.clone()), Leaver(&turn));
            let outcome = match budget.spend(0) {
                Ok(()) => self
                    .attempt_by(engine, puzzle, marks, alone(budget), &mut Workspace::new())
                    .map(Some),
                Err(_) => Ok(None),
            };
            turn.leave(!matches!(
                outcome,
                Ok(None
                    | Some(Outcome {
                        status: Status::Unknown | Status::Failed,
                        ..
                    }))
            ));
            outcome
        };
        let outcomes = side_by_side(engines.into_iter().zip(Turn::race(&polls)), run);
        let (mut best, mut stop) = (first, None);
        for outcome in outcomes.into_iter().filter_map(Result::transpose) {
            let outcome = outcome?;
            if !matches!(outcome.status, Status::Unknown | Status::Failed) {
                return Ok(outcome);
            }
            stop = stop.or(outcome.stop.clone());
            best.absorb(outcome);
        }
        let stop = budget
            .check_clock()
            .err()
            .or(stop)
            .unwrap_or(Stop::TimeLimit);
        (best.reason, best.stop, best.elapsed) =
            (Some(stop.to_string()), Some(stop), start.elapsed());
        Ok(best)
    }
}
