//! Gets outcomes from an outside program, which reads a judge's input file or a puzzle as JSON.

use std::time::Duration;

use super::json_program::Question;
use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::system::platform::Instant;
use crate::formats::{answer, judge};
use crate::light_up::rules::Referee;
use crate::process::program::{Abort, Finished, Program};
use crate::puzzle::Puzzle;
use crate::solve::{Outcome, Solver, Workspace};

/// A program may write this much before its output counts as endless,
const OUTPUT_BYTES: usize = 1 << 20;
/// and this much more for each byte of its input.
const OUTPUT_BYTES_PER_INPUT_BYTE: usize = 8;
const MAX_JSON_BYTES: usize = 256 << 20;
/// A tool that is told its time limit gets this much more, to start and to hand in what it has.
const GRACE: Duration = Duration::from_secs(1);

/// A program's run on one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub cpu_time: Duration,
    /// Whether it was killed at the time limit.
    pub is_late: bool,
}

impl Transcript {
    fn append(&mut self, later: Self) {
        self.output.extend(later.output);
        self.errors.extend(later.errors);
        self.cpu_time += later.cpu_time;
        self.is_late |= later.is_late;
    }
}

/// An outcome for each puzzle. Nothing tells how long one board of a file took, or which one caused
/// a crash, so they share the time equally, and all of them get the same failure.
pub(crate) fn run_program(
    program: &Program,
    puzzles: &[Puzzle],
    settings: &Solver,
    count_limit: Option<u64>,
    workspace: &mut Workspace,
) -> Result<(Vec<Outcome>, Option<Transcript>), Error> {
    let puzzles_per_run = if program.speaks_json() {
        1
    } else {
        puzzles.len()
    };
    let mut outcomes = Vec::new();
    let mut whole = Transcript::default();
    for puzzles in puzzles.chunks(puzzles_per_run) {
        let question = Question::new(&puzzles[0], settings.objective, count_limit);
        let run = Run {
            puzzles,
            question: program.speaks_json().then_some(question),
            start: Instant::now(),
        };
        let (more, transcript) = run.perform(program, settings, &mut workspace.referee)?;
        outcomes.extend(more);
        whole.append(transcript);
    }
    let cpu_share = whole.cpu_time.div_f64(puzzles.len() as f64);
    for outcome in &mut outcomes {
        outcome.cpu_time = Some(cpu_share);
    }
    Ok((outcomes, Some(whole)))
}

/// One start of a program.
struct Run<'a> {
    puzzles: &'a [Puzzle],
    /// For a program that speaks JSON, which gets one puzzle.
    question: Option<Question>,
    start: Instant,
}

impl Run<'_> {
    fn perform(
        &self,
        program: &Program,
        settings: &Solver,
        referee: &mut Referee,
    ) -> Result<(Vec<Outcome>, Transcript), Error> {
        let time_limit = settings.limits.time;
        let (input, max_output) = self.input(time_limit);
        let is_tool = self.question.is_some();
        let grace = if is_tool { GRACE } else { Duration::ZERO };
        let allowed = time_limit.map(|limit| limit.saturating_add(grace));
        let budget = settings.limits.clone().time(allowed).since(self.start);
        let (finished, abort) = program.watch(input, max_output, &budget);
        let elapsed = self.start.elapsed();
        let is_late = !is_tool && matches!(abort, Some(Abort::Stopped(Stop::TimeLimit)));

        let mut outcomes = match abort {
            None => self
                .judge(&finished, referee)
                .unwrap_or_else(|cause| self.all_failed(cause)),
            Some(Abort::Stopped(Stop::Interrupted)) => self.all_stopped(&Stop::Interrupted),
            Some(Abort::Stopped(stop)) if is_tool => self.all_stopped(&stop),
            Some(Abort::Stopped(_)) => {
                let limit = settings.limits.time.unwrap_or(elapsed).as_secs_f64();
                let cpu = finished.cpu_time.as_secs_f64();
                self.all_failed(format!(
                    "it was still running after {limit:.2} s, and had used {cpu:.2} s of CPU time"
                ))
            }
            Some(abort @ Abort::Start(_)) => {
                program.require_started()?;
                return Err(Error::usage(abort.to_string()));
            }
            Some(abort) => self.all_failed(abort.to_string()),
        };
        for outcome in &mut outcomes {
            outcome.elapsed = elapsed.div_f64(self.puzzles.len() as f64);
        }
        let transcript = Transcript {
            output: finished.output,
            errors: finished.errors,
            cpu_time: finished.cpu_time,
            is_late,
        };
        Ok((outcomes, transcript))
    }

    /// What the program reads, and the most that it may write.
    fn input(&self, time_limit: Option<Duration>) -> (Vec<u8>, usize) {
        if let Some(question) = self.question {
            return (question.input(&self.puzzles[0], time_limit), MAX_JSON_BYTES);
        }
        let input = judge::input_file(self.puzzles);
        let max_output = OUTPUT_BYTES + OUTPUT_BYTES_PER_INPUT_BYTE * input.len();
        (input, max_output)
    }

    /// Has the rules replay the answers of a program that has ended. The error says why it has none.
    fn judge(&self, finished: &Finished, referee: &mut Referee) -> Result<Vec<Outcome>, String> {
        if let Some(question) = self.question {
            if !finished.status.success() {
                return Err(crash(finished));
            }
            return match question.judge(&finished.output, &self.puzzles[0], self.start, referee) {
                Ok(outcome) => Ok(vec![outcome]),
                Err(cause) => Err(format!("its output is not a list of solutions: {cause}")),
            };
        }
        let answers = read_answers(finished, self.puzzles)?;
        let judge = |(puzzle, answer)| {
            let claim = Finding::finished(Incumbent::from(answer));
            Outcome::judge(puzzle, claim, self.start, referee)
        };
        Ok(self.puzzles.iter().zip(answers).map(judge).collect())
    }

    fn all_failed(&self, cause: String) -> Vec<Outcome> {
        let cause = match self.puzzles.len() {
            1 => cause,
            boards => format!("on the file of {boards} boards as a whole, {cause}"),
        };
        self.all_stopped(&Stop::Malformed(cause))
    }

    fn all_stopped(&self, stop: &Stop) -> Vec<Outcome> {
        let stopped = |puzzle| Outcome::stopped(puzzle, stop.clone(), self.start);
        self.puzzles.iter().map(stopped).collect()
    }
}

fn read_answers(finished: &Finished, puzzles: &[Puzzle]) -> Result<answer::Answers, String> {
    let has_succeeded = finished.status.success();
    match answer::read_judge(&String::from_utf8_lossy(&finished.output), puzzles, true) {
        Err(error) if has_succeeded => Err(format!("its output is not an answer: {error}")),
        Ok(answers) if has_succeeded || says_no_solution(finished, &answers) => {
            if finished.left_input {
                return Err("it answered without reading all its input".to_owned());
            }
            Ok(answers)
        }
        _ => Err(crash(finished)),
    }
}

/// `bulbs solve` itself exits with 1 when it says `no solution`, and may be a contender too.
fn says_no_solution(finished: &Finished, answers: &answer::Answers) -> bool {
    finished.status.code() == Some(1) && answers.iter().any(Option::is_none)
}

fn crash(finished: &Finished) -> String {
    format!("it ended with {}", finished.describe())
}
