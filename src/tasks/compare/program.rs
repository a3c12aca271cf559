//! Gets outcomes from an outside program, which reads a judge's input file.

use std::time::Duration;

use super::json_program::Question;
use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::platform::Instant;
use crate::formats::{answer, judge};
use crate::process::program::{Abort, Finished, Program};
use crate::puzzle::{Puzzle, Status};
use crate::solve::{Outcome, Solver, Workspace};

/// A program may write this much, and this much more for each cell, before it counts as endless.
const OUTPUT_ALLOWANCE: (usize, usize) = (1 << 20, 8);
const MAX_JSON_BYTES: usize = 256 << 20;

/// A program's run on one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub cpu_time: Duration,
    /// Whether it was killed at the time limit.
    pub is_late: bool,
}

/// An outcome for each puzzle. Nothing tells how long one board took, or which one caused a crash,
/// so they share the time equally, and all of them get the same failure.
pub(crate) fn run_program(
    program: &Program,
    puzzles: &[Puzzle],
    settings: &Solver,
    count_limit: Option<u64>,
    workspace: &mut Workspace,
) -> Result<(Vec<Outcome>, Option<Transcript>), Error> {
    if program.speaks_json && puzzles.len() > 1 {
        let (mut outcomes, mut whole) = (Vec::new(), Transcript::default());
        for puzzle in puzzles.chunks(1) {
            let (outcome, run) = run_program(program, puzzle, settings, count_limit, workspace)?;
            let Transcript {
                output,
                errors,
                cpu_time,
                is_late,
            } = run.unwrap_or_default();
            outcomes.extend(outcome);
            whole.output.extend(output);
            whole.errors.extend(errors);
            (whole.cpu_time, whole.is_late) = (whole.cpu_time + cpu_time, whole.is_late || is_late);
        }
        return Ok((outcomes, Some(whole)));
    }
    let question = program
        .speaks_json
        .then(|| Question::new(&puzzles[0], settings.objective, count_limit));
    let input = question.map_or_else(
        || judge::input_file(puzzles),
        |question| question.input(&puzzles[0]),
    );
    let max_output = if program.speaks_json {
        MAX_JSON_BYTES
    } else {
        OUTPUT_ALLOWANCE.0 + OUTPUT_ALLOWANCE.1 * input.len()
    };
    let start = Instant::now();
    let (finished, abort) = program.watch(None, input, max_output, &settings.limits.since(start));
    let elapsed = start.elapsed();
    let all = |status, reason: String| -> Vec<_> {
        puzzles
            .iter()
            .map(|puzzle| Outcome::bare(puzzle, status, Some(reason.clone()), start))
            .collect()
    };
    let failed = |cause: String| match puzzles.len() {
        1 => all(Status::Failed, cause),
        boards => all(
            Status::Failed,
            format!("on the file of {boards} boards as a whole, {cause}"),
        ),
    };
    let is_late = matches!(abort, Some(Abort::Stopped(Stop::TimeLimit)));
    let mut outcomes = match abort {
        Some(Abort::Stopped(Stop::Interrupted)) => {
            all(Status::Unknown, Stop::Interrupted.to_string())
        }
        Some(Abort::Stopped(_)) => failed(format!(
            "it was still running after {:.2} s, and had used {:.2} s of CPU time",
            settings.limits.time.unwrap_or(elapsed).as_secs_f64(),
            finished.cpu_time.as_secs_f64()
        )),
        Some(abort @ Abort::Start(_)) => {
            return program
                .require_started()
                .and(Err(Error::usage(abort.to_string())));
        }
        Some(abort) => failed(abort.to_string()),
        None if let Some(question) = question => {
            match question.judge(&finished.output, &puzzles[0], start, &mut workspace.referee) {
                _ if !finished.status.success() => {
                    failed(format!("it ended with {}", finished.describe()))
                }
                Ok(outcome) => vec![outcome],
                Err(cause) => failed(format!("its output is not a list of solutions: {cause}")),
            }
        }
        None => match answers(&finished, puzzles) {
            Err(cause) => failed(cause),
            Ok(answers) => {
                let judge = |(puzzle, best)| {
                    Outcome::judge(
                        puzzle,
                        Finding::finished(Incumbent::from(best)),
                        start,
                        &mut workspace.referee,
                    )
                };
                puzzles.iter().zip(answers).map(judge).collect()
            }
        },
    };
    outcomes
        .iter_mut()
        .for_each(|outcome| outcome.elapsed = elapsed.div_f64(puzzles.len() as f64));
    let Finished {
        output,
        errors,
        cpu_time,
        ..
    } = finished;
    Ok((
        outcomes,
        Some(Transcript {
            output,
            errors,
            cpu_time,
            is_late,
        }),
    ))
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
        Err(error) if finished.status.success() => {
            Err(format!("its output is not an answer: {error}"))
        }
        _ => Err(format!("it ended with {}", finished.describe())),
    }
}

/// `bulbs solve` itself exits with 1 when it says `no solution`, and may be a contender too.
fn is_no_solution(finished: &Finished, answers: &answer::Answers) -> bool {
    finished.status.code() == Some(1) && answers.iter().any(Option::is_none)
}
