//! Gets outcomes from an outside program, which reads a judge's input file.

use std::time::Duration;

use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::platform::Instant;
use crate::formats::{answer, judge};
use crate::outside::process::{Abort, Finished, Program};
use crate::puzzle::{Puzzle, Status};
use crate::solve::{Outcome, Solver, Workspace};

/// A program may write this much, and this much more for each cell, before it counts as endless.
const OUTPUT_ALLOWANCE: (usize, usize) = (1 << 20, 8);

/// A program's run on one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub cpu_time: Duration,
    /// Whether it was killed at the time limit.
    pub is_late: bool,
}

/// An outcome for each puzzle. Nothing tells how long one board took, or which one caused a crash, so
/// they share the time equally, and all of them get the same failure.
pub(crate) fn run_program(
    program: &Program,
    puzzles: &[Puzzle],
    settings: &Solver,
    workspace: &mut Workspace,
) -> Result<(Vec<Outcome>, Option<Transcript>), Error> {
    let input = judge::input_file(puzzles);
    let max_output = OUTPUT_ALLOWANCE.0 + OUTPUT_ALLOWANCE.1 * input.len();
    let start = Instant::now();
    let (finished, abort) = program.watch(None, input, max_output, &settings.limits.since(start));
    let elapsed = start.elapsed();
    let all = |status, reason: String| -> Vec<_> {
        puzzles.iter().map(|puzzle| Outcome::bare(puzzle, status, Some(reason.clone()), start)).collect()
    };
    let failed = |cause: String| match puzzles.len() {
        1 => all(Status::Failed, cause),
        boards => all(Status::Failed, format!("on the file of {boards} boards as a whole, {cause}")),
    };
    let is_late = matches!(abort, Some(Abort::Stopped(Stop::TimeLimit)));
    let mut outcomes = match abort {
        Some(Abort::Stopped(Stop::Interrupted)) => all(Status::Unknown, Stop::Interrupted.to_string()),
        Some(Abort::Stopped(_)) => failed(format!(
            "it was still running after {:.2} s, and had used {:.2} s of CPU time",
            settings.limits.time.unwrap_or(elapsed).as_secs_f64(),
            finished.cpu_time.as_secs_f64()
        )),
        Some(abort @ Abort::Start(_)) => return program.require_started().and(Err(Error::usage(abort.to_string()))),
        Some(abort) => failed(abort.to_string()),
        None => match answers(&finished, puzzles) {
            Err(cause) => failed(cause),
            Ok(answers) => {
                let judge = |(puzzle, best)| {
                    Outcome::judge(puzzle, Finding::finished(Incumbent::from(best)), start, &mut workspace.referee)
                };
                puzzles.iter().zip(answers).map(judge).collect()
            }
        },
    };
    outcomes.iter_mut().for_each(|outcome| outcome.elapsed = elapsed.div_f64(puzzles.len() as f64));
    let Finished { output, errors, cpu_time, .. } = finished;
    Ok((outcomes, Some(Transcript { output, errors, cpu_time, is_late })))
}

fn answers(finished: &Finished, puzzles: &[Puzzle]) -> Result<answer::Answers, String> {
    match answer::read_judge(&String::from_utf8_lossy(&finished.output), puzzles, true) {
        Ok(answers) if finished.status.success() || is_no_solution(finished, &answers) => {
            if finished.left_input {
                Err("it answered without reading all its input".to_owned())
            } else {
                Ok(answers)
            }
        }
        Err(error) if finished.status.success() => Err(format!("its output is not an answer: {error}")),
        _ => Err(format!("it ended with {}", finished.describe())),
    }
}

/// `bulbs solve` itself exits with 1 when it says `no solution`, and may be a contender too.
fn is_no_solution(finished: &Finished, answers: &answer::Answers) -> bool {
    finished.status.code() == Some(1) && answers.iter().any(Option::is_none)
}
