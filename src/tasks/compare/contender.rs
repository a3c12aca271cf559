//! Gets an outcome from an engine, the brute force or an outside program.

use std::sync::Arc;

use super::program::{Transcript, run_program};
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::system::cpu::CpuMeter;
use crate::base::system::platform::Instant;
use crate::garden::{Garden, rules};
use crate::light_up::{Board, Marks};
use crate::process::program::Program;
use crate::puzzle::{Puzzle, Status};
use crate::solve::{Count, Outcome, Solver, Workspace};

/// A contender with the name that results give it.
pub(super) struct Entrant<'a> {
    pub name: String,
    pub contender: Contender<'a>,
}

impl<'a> Entrant<'a> {
    pub fn new(name: impl Into<String>, contender: Contender<'a>) -> Self {
        Self {
            name: name.into(),
            contender,
        }
    }
}

pub(super) enum Contender<'a> {
    Solver(Box<Solver>),
    BruteForce,
    Program(&'a Program),
}

impl Contender<'_> {
    /// An outcome for each puzzle, and a program's raw output.
    pub fn run(
        &self,
        puzzles: &[Puzzle],
        settings: &Solver,
        count_limit: Option<u64>,
        workspace: &mut Workspace,
    ) -> Result<(Vec<Outcome>, Option<Transcript>), Error> {
        let mut solver = match self {
            Self::Solver(solver) => Solver::clone(solver),
            Self::BruteForce => settings.clone(),
            Self::Program(program) => {
                return run_program(program, puzzles, settings, count_limit, workspace);
            }
        };
        let mut outcomes = Vec::new();
        for puzzle in puzzles {
            let meter = Arc::new(CpuMeter::start());
            solver.limits.cpu = Some(meter.clone());
            let mut outcome = match (self, puzzle, count_limit) {
                (Self::BruteForce, Puzzle::Garden(garden), _) => {
                    brute_force(puzzle, garden, &solver, workspace)
                }
                (_, Puzzle::LightUp(board), Some(limit)) => {
                    solve_and_count(&solver, puzzle, board, limit, workspace)?
                }
                _ => solver.attempt(puzzle, Marks::NONE, workspace)?,
            };
            outcome.cpu_time = meter.total();
            outcomes.push(outcome);
        }
        Ok((outcomes, None))
    }
}

/// Both share one time limit.
fn solve_and_count(
    solver: &Solver,
    puzzle: &Puzzle,
    board: &Board,
    limit: u64,
    workspace: &mut Workspace,
) -> Result<Outcome, Error> {
    let start = Instant::now();
    let mut outcome = solver.attempt(puzzle, Marks::NONE, workspace)?;
    let count = match outcome.status {
        Status::Unsolvable => Count::up_to(limit, 0),
        Status::Solved => {
            let counted = solver.attempt_count(board.into(), Some(limit), start, workspace)?;
            let efforts = outcome.effort.zip(counted.value.effort);
            outcome.effort = efforts.map(|(solving, counting)| solving.and_then(counting));
            match counted.stop {
                None => counted.value,
                Some(stop) => {
                    outcome.set_stop(while_counting(stop));
                    Count::unknown()
                }
            }
        }
        _ => Count::unknown(),
    };
    outcome.count = Some(Box::new(count));
    outcome.elapsed = start.elapsed();
    Ok(outcome)
}

/// The solution that the outcome shows is then not the one at fault.
fn while_counting(stop: Stop) -> Stop {
    match stop {
        Stop::Invalid(rule) => Stop::Invalid(format!("while counting, {rule}")),
        other => other,
    }
}

fn brute_force(
    puzzle: &Puzzle,
    garden: &Garden,
    settings: &Solver,
    workspace: &mut Workspace,
) -> Outcome {
    let start = Instant::now();
    let claim = rules::brute_force(garden, &settings.limits.since(start)).into_claim();
    Outcome::judge(puzzle, claim, start, &mut workspace.referee)
}
