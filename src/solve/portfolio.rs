//! The `auto` engine: the native one runs, and if it takes long, the models get turns beside it.
//!
//! The engines share nothing but the time limit, and the first to finish answers. Turns are
//! measured in work and not by the clock, so the same one finishes first on every run. Work is in
//! the units of a [`Turn`], each about a microsecond.
//!
//! The native engine gets most of the turns, so `auto` takes less than twice its time. The models
//! leave before half of the time limit has passed. So however their work was misjudged, `auto`
//! solves all that the native engine solves in half of that limit.

use itertools::Itertools;

use super::attempt::{Attempt, Problem};
use super::method::Method;
use super::outcome::Outcome;
use super::workspace::Workspace;
use crate::base::error::Error;
use crate::base::system::platform::{HAS_THREADS, side_by_side};
use crate::base::system::relay::{Entry, Turn};
use crate::formula::Outside;
use crate::garden::native::{suits_models, work_per_poll};
use crate::light_up::Objective;
use crate::models::{Engine, Model};
use crate::puzzle::Puzzle;

/// The work that the native engine does before a model gets a turn.
const HEAD_START: u64 = 60_000;
/// Ordinary large puzzles take longer.
const HEAD_START_PER_CELL: u64 = 4;
/// The share of the time limit after which the models leave.
const SHARE_WITH_MODELS: f64 = 0.45;
/// Starting the race takes longer than solving most small puzzles. So they first get a try with
/// this much work,
const FIRST_TRY: u64 = 5000;
/// if they have no more cells than this.
const SMALL: usize = 10_000;

/// HiGHS cannot be paused, so it takes no turns.
const ENGINES: &[Engine] = if cfg!(feature = "highs") {
    &[Engine::Native, Engine::Sat]
} else {
    &[Engine::Native, Engine::Sat, Engine::Ilp]
};

/// Whether the engines can take turns here, and a model could be of use.
pub(super) fn applies_to(puzzle: &Puzzle) -> bool {
    HAS_THREADS
        && match puzzle {
            Puzzle::LightUp(_) => true,
            Puzzle::Garden(garden) => suits_models(garden),
        }
}

pub(super) fn solve(
    problem: Problem,
    native: Attempt,
    workspace: &mut Workspace,
) -> Result<Outcome, Error> {
    let budget = native.budget;
    let mut stopped = Vec::new();
    if problem.puzzle.size().area() <= SMALL {
        let polls = FIRST_TRY / entry(Engine::Native, problem).poll;
        let first_try = Attempt {
            budget: &budget.within(polls),
            threads: 1,
            ..native
        };
        let outcome = first_try.solve(problem, workspace)?;
        if !outcome.has_given_up() || budget.check().is_err() {
            return Ok(outcome);
        }
        stopped.push(outcome);
    }

    // On several threads, the native engine's work would differ from run to run. So it gets those
    // only when the race is over, and starts again.
    let restarts = native.threads > 1 && matches!(problem.puzzle, Puzzle::Garden(_));
    for outcome in race(problem, &native, restarts) {
        let outcome = outcome?;
        if !outcome.has_given_up() {
            return Ok(outcome);
        }
        stopped.push(outcome);
    }
    if restarts && budget.check().is_ok() {
        let outcome = native.solve(problem, workspace)?;
        if !outcome.has_given_up() {
            return Ok(outcome);
        }
        stopped.push(outcome);
    }

    let mut stopped = stopped.into_iter();
    let mut best = stopped.next().expect("the native engine runs first");
    for outcome in stopped {
        best.absorb(outcome);
    }
    best.stop = budget.check_clock().err().or(best.stop);
    best.elapsed = native.start.elapsed();
    Ok(best)
}

/// The work of a poll is as measured, and the models also book work as they go. Their prices give
/// each about a third of the native engine's time, or less where it seldom wins.
fn entry(engine: Engine, problem: Problem) -> Entry {
    let is_optimised = problem.objective != Objective::Any;
    let (poll, price) = match (engine, problem.puzzle) {
        (Engine::Sat, Puzzle::LightUp(_)) if is_optimised => (40, 16),
        (Engine::Sat, Puzzle::LightUp(_)) => (40, 4),
        (Engine::Sat, Puzzle::Garden(_)) => (10, 3),
        (Engine::Ilp, Puzzle::LightUp(_)) if is_optimised => (2, 8),
        (Engine::Ilp, Puzzle::LightUp(_)) => (2, 3),
        (Engine::Ilp, Puzzle::Garden(_)) => (2, 10),
        (_, Puzzle::LightUp(_)) if is_optimised => (1200, 1),
        (_, Puzzle::LightUp(_)) => (2200, 1),
        (_, Puzzle::Garden(garden)) => (work_per_poll(garden), 1),
    };
    let handicap = match engine {
        Engine::Native => 0,
        _ => HEAD_START + HEAD_START_PER_CELL * problem.puzzle.size().area() as u64,
    };
    Entry {
        poll,
        price,
        handicap,
    }
}

/// The outcome of each engine that had a turn before the race was over.
fn race(problem: Problem, native: &Attempt, all_leave: bool) -> Vec<Result<Outcome, Error>> {
    let with_models = native.budget.for_a_share(SHARE_WITH_MODELS);
    let run = |(&engine, turn): (&Engine, Turn)| {
        let _leaves_even_in_a_panic = Leaver(&turn);
        let stays = engine == Engine::Native && !all_leave;
        let budget = if stays { native.budget } else { &with_models };
        let budget = budget.taking(turn.clone());
        if engine != Engine::Native {
            budget.spend(0).ok()?;
        }
        let model = Model::quickest_for(engine, problem.puzzle.kind());
        let attempt = Attempt {
            method: Method {
                model: model.as_ref(),
                outside: Outside::NONE,
            },
            start: native.start,
            budget: &budget,
            threads: 1,
        };
        let outcome = attempt.solve(problem, &mut Workspace::new());
        let ends_the_race = !outcome.as_ref().is_ok_and(Outcome::has_given_up);
        turn.leave(ends_the_race);
        Some(outcome)
    };
    let entries = ENGINES.iter().map(|&engine| entry(engine, problem));
    let runners = ENGINES.iter().zip(Turn::race(&entries.collect_vec()));
    side_by_side(runners, run).into_iter().flatten().collect()
}

/// Takes a runner out of the race, so that the others do not wait for it.
struct Leaver<'a>(&'a Turn);

impl Drop for Leaver<'_> {
    fn drop(&mut self) {
        self.0.leave(std::thread::panicking());
    }
}
