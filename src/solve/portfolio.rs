//! The `auto` engine: the native one has a head start, and if it stalls, all three take turns.
//!
//! The engines share nothing but the time limit, and the first to finish answers. Turns are
//! measured in work and not by the clock, so the same one finishes first on every run. Work is in
//! the units of a [`Turn`], each about a microsecond.

use super::attempt::{Attempt, Problem};
use super::method::Method;
use super::outcome::Outcome;
use super::workspace::Workspace;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::system::platform::{HAS_THREADS, Instant, side_by_side};
use crate::base::system::relay::Turn;
use crate::formula::Outside;
use crate::garden::native::suits_models;
use crate::models::{Engine, Model};
use crate::puzzle::Puzzle;

/// The work of the head start, within which ordinary puzzles are solved.
const HEAD_START: u64 = 60_000;
/// Ordinary large puzzles take longer.
const HEAD_START_PER_CELL: u64 = 20;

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
    start: Instant,
    budget: &Budget,
    workspace: &mut Workspace,
) -> Result<Outcome, Error> {
    let head_start = Attempt {
        method: Method::NATIVE,
        start,
        budget: &budget.within(polls_of_head_start(problem.puzzle)),
        threads: 1,
    };
    let mut best = head_start.solve(problem, workspace)?;
    if !best.has_given_up() || budget.check().is_err() {
        return Ok(best);
    }

    let mut first_stop = None;
    for outcome in race(problem, start, budget) {
        let outcome = outcome?;
        if !outcome.has_given_up() {
            return Ok(outcome);
        }
        first_stop = first_stop.or(outcome.stop.clone());
        best.absorb(outcome);
    }
    best.stop = budget
        .check_clock()
        .err()
        .or(first_stop)
        .or(Some(Stop::TimeLimit));
    best.elapsed = start.elapsed();
    Ok(best)
}

fn polls_of_head_start(puzzle: &Puzzle) -> u64 {
    let work = HEAD_START + HEAD_START_PER_CELL * puzzle.size().area() as u64;
    work / work_per_poll(Engine::Native, puzzle)
}

/// What an engine does between two polls, as measured. The models also book work as they go.
fn work_per_poll(engine: Engine, puzzle: &Puzzle) -> u64 {
    match (engine, puzzle) {
        (Engine::Sat, _) => 40,
        (Engine::Ilp, _) => 2,
        (_, Puzzle::LightUp(_)) => 3000,
        (_, Puzzle::Garden(garden)) => 10 + garden.size.area() as u64 / 8,
    }
}

/// The outcome of each engine that had a turn before the race was over.
fn race(problem: Problem, start: Instant, budget: &Budget) -> Vec<Result<Outcome, Error>> {
    let polls: Vec<_> = ENGINES
        .iter()
        .map(|&engine| work_per_poll(engine, problem.puzzle))
        .collect();
    let run = |(&engine, turn): (&Engine, Turn)| {
        let _leaves_even_in_a_panic = Leaver(&turn);
        let budget = budget.taking(turn.clone());
        budget.spend(0).ok()?;
        let model = Model::quickest_for(engine, problem.puzzle.kind());
        let attempt = Attempt {
            method: Method {
                model: model.as_ref(),
                outside: Outside::NONE,
            },
            start,
            budget: &budget,
            threads: 1,
        };
        let outcome = attempt.solve(problem, &mut Workspace::new());
        let ends_the_race = !outcome.as_ref().is_ok_and(Outcome::has_given_up);
        turn.leave(ends_the_race);
        Some(outcome)
    };
    let runners = ENGINES.iter().zip(Turn::race(&polls));
    side_by_side(runners, run).into_iter().flatten().collect()
}

/// Takes a runner out of the race, so that the others do not wait for it.
struct Leaver<'a>(&'a Turn);

impl Drop for Leaver<'_> {
    fn drop(&mut self) {
        self.0.leave(std::thread::panicking());
    }
}
