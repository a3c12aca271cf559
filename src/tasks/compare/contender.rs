//! Gets an outcome from an engine, the brute force or an outside program.

use super::program::{Transcript, run_program};
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::platform::Instant;
use crate::garden::rules;
use crate::light_up::Marks;
use crate::outside::process::Program;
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
        let outcomes = match self {
            Self::Program(program) => return run_program(program, puzzles, settings, workspace),
            Self::Solver(solver) => {
                puzzles.iter().map(|puzzle| run_solver(solver, puzzle, count_limit, workspace)).collect()
            }
            Self::BruteForce => {
                Ok(puzzles.iter().filter_map(|puzzle| run_brute_force(puzzle, settings, workspace)).collect())
            }
        };
        outcomes.map(|outcomes| (outcomes, None))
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
    let (Puzzle::LightUp(board), Some(limit)) = (puzzle, count_limit) else { return Ok(outcome) };
    let counted = match outcome.status {
        Status::Solved => {
            solver.attempt_count(board.into(), Some(limit), start, workspace)?.map(|census| census.count())
        }
        Status::Unsolvable => Finding::finished(Count::Exactly(0)),
        _ => Finding::finished(Count::Unknown),
    };
    outcome.count = Some(counted.value);
    if let Some(stop) = counted.stop {
        (outcome.status, outcome.reason) = (Status::after(&stop), Some(format!("while counting, {stop}")));
    }
    outcome.elapsed = start.elapsed();
    Ok(outcome)
}

fn run_brute_force(puzzle: &Puzzle, settings: &Solver, workspace: &mut Workspace) -> Option<Outcome> {
    let Puzzle::Garden(garden) = puzzle else { return None };
    let start = Instant::now();
    let claim = rules::brute_force(garden, &settings.limits.since(start)).into_claim();
    Some(Outcome::judge(puzzle, claim, start, &mut workspace.referee))
}
