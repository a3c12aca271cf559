//! Gets an outcome from an engine, the brute force or an outside program.

use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::platform::Instant;
use crate::formats::{answer, judge};
use crate::garden::rules;
use crate::outside::process::{Abort, Finished, Program};
use crate::puzzle::Puzzle;
use crate::puzzle::Status;
use crate::solve::{Count, Outcome};
use crate::solve::{Solver, Workspace};

/// A program may write this much, and this much more for each cell, before it counts as endless.
const OUTPUT_ALLOWANCE: (usize, usize) = (1 << 20, 8);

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
    ) -> Result<(Vec<Outcome>, Option<Vec<u8>>), Error> {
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
    let mut outcome = solver.attempt(puzzle, workspace)?;
    let (Puzzle::LightUp(board), Some(limit)) = (puzzle, count_limit) else { return Ok(outcome) };
    let counted = match outcome.status {
        Status::Solved => solver.attempt_count(board, limit, solver.limits.since(start), workspace),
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

fn run_program(
    program: &Program,
    puzzles: &[Puzzle],
    settings: &Solver,
    workspace: &mut Workspace,
) -> Result<(Vec<Outcome>, Option<Vec<u8>>), Error> {
    let input = judge::input_file(puzzles);
    let max_output = OUTPUT_ALLOWANCE.0 + OUTPUT_ALLOWANCE.1 * input.len();
    let start = Instant::now();
    let all = |status, reason: String| {
        puzzles.iter().map(|puzzle| Outcome::bare(puzzle, status, Some(reason.clone()), start)).collect()
    };
    let finished = match program.run(None, input, max_output, &settings.limits.since(start)) {
        Ok(finished) => finished,
        Err(Abort::Stopped(Stop::Interrupted)) => {
            return Ok((all(Status::Unknown, Stop::Interrupted.to_string()), None));
        }
        Err(Abort::Stopped(_)) => {
            return Ok((all(Status::Failed, "it was still running at the time limit".to_owned()), Some(Vec::new())));
        }
        Err(abort) => return Ok((all(Status::Failed, abort.to_string()), Some(Vec::new()))),
    };
    let outcomes = match answer::read_judge(&String::from_utf8_lossy(&finished.output), puzzles, true) {
        _ if !finished.status.success() && !is_no_solution(&finished) => {
            all(Status::Failed, format!("it ended with {}", finished.describe()))
        }
        Err(error) => all(Status::Failed, format!("its output is not an answer: {error}")),
        Ok(_) if finished.left_input => all(Status::Failed, "it answered without reading all its input".to_owned()),
        Ok(answers) => {
            let judge = |(puzzle, best)| {
                Outcome::judge(puzzle, Finding::finished(Incumbent::from(best)), start, &mut workspace.referee)
            };
            puzzles.iter().zip(answers).map(judge).collect()
        }
    };
    Ok((outcomes, Some(finished.output)))
}

/// `bulbs solve` itself exits with 1 when it says `no solution`, and may be a contender too.
fn is_no_solution(finished: &Finished) -> bool {
    finished.status.code() == Some(1) && String::from_utf8_lossy(&finished.output).contains(answer::NO_SOLUTION)
}
