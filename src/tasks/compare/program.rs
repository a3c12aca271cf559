//! Gets outcomes from an outside program, which reads a judge's input file.

use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::platform::Instant;
use crate::formats::{answer, judge};
use crate::outside::process::{Abort, Finished, Program};
use crate::puzzle::{Puzzle, Status};
use crate::solve::{Outcome, Solver, Workspace};

/// A program may write this much, and this much more for each cell, before it counts as endless.
const OUTPUT_ALLOWANCE: (usize, usize) = (1 << 20, 8);

pub(super) fn run_program(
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
