//! Gets an outcome from an engine, the brute force or an outside program.

use std::sync::Arc;

use super::program::{Transcript, run_program};
use crate::base::cpu::CpuMeter;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::platform::Instant;
use crate::garden::{Garden, rules};
use crate::light_up::Marks;
use crate::process::program::Program;
use crate::puzzle::Puzzle;
use crate::puzzle::Status;
use crate::solve::{Count, Outcome};
use crate::solve::{Solver, Workspace};

pub(super) enum Contender<'a> {
    Solver(Solver),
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
        let mut solver = if let Self::Solver(solver) = self {
            solver
        } else {
            settings
        }
        .clone();
        let mut outcomes = Vec::new();
        if let Self::Program(program) = self {
            let (mut outcomes, run) =
                run_program(program, puzzles, &solver, count_limit, workspace)?;
            let share = run
                .as_ref()
                .map(|run| run.cpu_time.div_f64(puzzles.len() as f64));
            outcomes
                .iter_mut()
                .for_each(|outcome| outcome.cpu_time = share);
            return Ok((outcomes, run));
        }
        for puzzle in puzzles {
            let meter = Arc::new(CpuMeter::start());
            solver.limits.cpu = Some(meter.clone());
            let mut outcome = match (self, puzzle) {
                (Self::BruteForce, Puzzle::Garden(garden)) => {
                    run_brute_force(puzzle, garden, &solver, workspace)
                }
                _ => run_solver(&solver, puzzle, count_limit, workspace)?,
            };
            outcome.cpu_time = meter.total();
            outcomes.push(outcome);
        }
        Ok((outcomes, None))
    }
}

fn run_solver(
    solver: &Solver,
    puzzle: &Puzzle,
    count_limit: Option<u64>,
    workspace: &mut Workspace,
) -> Result<Outcome, Error> {
    let start = Instant::now();
    let mut outcome = solver.attempt(puzzle, Marks::NONE, workspace)?;
    let (Puzzle::LightUp(board), Some(limit)) = (puzzle, count_limit) else {
        return Ok(outcome);
    };
    let counted = match outcome.status {
        Status::Solved => {
            let counted = solver.attempt_count(board.into(), Some(limit), start, workspace)?;
            outcome.effort = outcome
                .effort
                .zip(counted.value.effort)
                .map(|(solve, count)| solve.and_then(count));
            counted.map(|census| census.count())
        }
        Status::Unsolvable => Finding::finished(Count::Exactly(0)),
        _ => Finding::finished(Count::Unknown),
    };
    outcome.count = Some(counted.value);
    if let Some(stop) = counted.stop {
        (outcome.status, outcome.reason) = (
            Status::after(&stop),
            Some(format!("while counting, {stop}")),
        );
    }
    outcome.elapsed = start.elapsed();
    Ok(outcome)
}

fn run_brute_force(
    puzzle: &Puzzle,
    garden: &Garden,
    settings: &Solver,
    workspace: &mut Workspace,
) -> Outcome {
    let start = Instant::now();
    let claim = rules::brute_force(garden, &settings.limits.since(start)).into_claim();
    Outcome::judge(puzzle, claim, start, &mut workspace.referee)
}
