//! Gets outcomes from an outside program, which reads a judge's input file or a puzzle as JSON.

use std::time::Duration;

use super::json_program::Question;
use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::system::platform::Instant;
use crate::base::text::quoted;
use crate::formats::{answer, judge};
use crate::light_up::rules::Referee;
use crate::process::program::{Abort, Finished, Program};
use crate::process::usage::{Allowance, Excess};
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
    /// Its highest resident size, in bytes.
    pub peak_memory: u64,
    /// How it ended, if that alone fails it.
    pub mishap: Option<Mishap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mishap {
    Late,
    OutOfMemory,
    Crashed,
}

impl Transcript {
    pub fn is_late(&self) -> bool {
        self.mishap == Some(Mishap::Late)
    }

    fn append(&mut self, later: Self) {
        self.output.extend(later.output);
        self.errors.extend(later.errors);
        self.cpu_time += later.cpu_time;
        self.peak_memory = self.peak_memory.max(later.peak_memory);
        self.mishap = self.mishap.or(later.mishap);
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
        let (allowance, on_the_clock) = match self.question {
            Some(_) => (
                Allowance::default(),
                time_limit.map(|limit| limit.saturating_add(GRACE)),
            ),
            None => {
                let memory = program
                    .memory_mb
                    .map(|megabytes| megabytes.saturating_mul(1 << 20));
                (
                    Allowance {
                        cpu_time: time_limit,
                        memory,
                    },
                    None,
                )
            }
        };
        let budget = settings.limits.clone().time(on_the_clock).since(self.start);
        let (mut finished, abort) = program.watch(input, max_output, allowance, &budget);
        let elapsed = self.start.elapsed();
        // A contest's judge does not ask whether a program has read all its input.
        finished.left_input &= program.memory_mb.is_none();
        let mishap = mishap(&finished, abort.as_ref());

        let mut outcomes = match abort {
            None => self.judge(&finished, referee).unwrap_or_else(|cause| {
                program.tell_refusal(&format!("{}: {cause}", quoted(program.name())));
                self.all_failed(cause)
            }),
            Some(Abort::Stopped(stop)) => self.all_stopped(&stop),
            Some(Abort::Exceeded(excess)) => {
                self.all_failed(describe(excess, &finished, allowance, elapsed))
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
            peak_memory: finished.peak_memory,
            mishap,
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

fn mishap(finished: &Finished, abort: Option<&Abort>) -> Option<Mishap> {
    /// What languages say when they are refused memory, which they may be before they have used it.
    const NO_MEMORY: [&str; 4] = [
        "MemoryError",
        "std::bad_alloc",
        "heap out of memory",
        "memory allocation of",
    ];
    match abort {
        Some(Abort::Exceeded(Excess::Memory)) => Some(Mishap::OutOfMemory),
        Some(Abort::Exceeded(_)) => Some(Mishap::Late),
        None if !finished.status.success() => {
            let errors = String::from_utf8_lossy(&finished.errors);
            let lacks_memory = NO_MEMORY.iter().any(|words| errors.contains(words));
            Some(if lacks_memory {
                Mishap::OutOfMemory
            } else {
                Mishap::Crashed
            })
        }
        _ => None,
    }
}

fn describe(
    excess: Excess,
    finished: &Finished,
    allowance: Allowance,
    elapsed: Duration,
) -> String {
    let cpu = finished.cpu_time.as_secs_f64();
    match excess {
        Excess::CpuTime => {
            let limit = allowance.cpu_time.unwrap_or_default().as_secs_f64();
            format!("it used {cpu:.2} s of CPU time, and the limit is {limit:.2} s")
        }
        Excess::Clock => {
            let elapsed = elapsed.as_secs_f64();
            format!(
                "it was still running after {elapsed:.2} s, and had used {cpu:.2} s of CPU time"
            )
        }
        Excess::Memory => {
            let limit = allowance.memory.unwrap_or_default() >> 20;
            format!(
                "it used {} MB of memory, and the limit is {limit} MB",
                finished.peak_memory.div_ceil(1 << 20)
            )
        }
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
