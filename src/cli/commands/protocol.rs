//! `bulbs check --protocol`: the arguments, messages and exit codes of contest judges' checkers.
//!
//! The input and the jury's answer are examined first, so that a fault in them is never put down to
//! the contestant.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::base::error::printable;
use crate::cli::console::{Output, located};
use crate::cli::exit::Exit;
use crate::cli::input::{Loaded, Source};
use crate::cli::options::Common;
use crate::formats::answer::{self, Answers};
use crate::formats::{MAX_BYTES, read_text};
use crate::puzzle::Puzzle;
use crate::solve::Workspace;
use crate::tasks::check::checker::{Checker, Grade};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Protocol {
    /// testlib, as on Codeforces and Baekjoon
    Testlib,
    /// `oj test --judge-command`, which calls a checker as testlib does
    Oj,
    /// A Kattis output validator
    Kattis,
}

#[derive(Clone, Copy)]
enum Ruling {
    Accepted,
    WrongAnswer,
    WrongFormat,
    /// The input, the jury's answer or the call is at fault.
    JuryFailure,
}

impl Ruling {
    /// testlib's name for it in a message, and in an `-appes` report.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("ok", "accepted"),
            Self::WrongAnswer => ("wrong answer", "wrong-answer"),
            Self::WrongFormat => ("wrong output format", "presentation-error"),
            Self::JuryFailure => ("FAIL", "fail"),
        }
    }

    fn exit(self, protocol: Protocol) -> Exit {
        Exit::Protocol(match (self, protocol) {
            (Self::Accepted, Protocol::Kattis) => 42,
            (Self::WrongAnswer | Self::WrongFormat, Protocol::Kattis) => 43,
            (Self::Accepted, _) => 0,
            (Self::WrongAnswer, _) => 1,
            (Self::WrongFormat, _) => 2,
            (Self::JuryFailure, _) => 3,
        })
    }
}

/// The exit for a command line that cannot be parsed. To testlib, 2 would blame the contestant.
pub(in crate::cli) fn usage_exit() -> Exit {
    let is_checker = std::env::args_os().any(|argument| argument.as_encoded_bytes().starts_with(b"--protocol"));
    if is_checker { Ruling::JuryFailure.exit(Protocol::Testlib) } else { Exit::BadInput }
}

type Rejection = (Ruling, String);

pub(super) fn run(protocol: Protocol, files: &[OsString], appes: bool, common: &Common, output: &mut Output) {
    let (judged, report) = match (protocol, files) {
        (Protocol::Kattis, [input, jury, folder, ..]) => {
            (judge(input, "-".as_ref(), Some(jury), common), Some(Path::new(folder).join("judgemessage.txt")))
        }
        (Protocol::Testlib | Protocol::Oj, [input, contestant, rest @ ..]) if rest.len() <= 2 => {
            (judge(input, contestant, rest.first(), common), rest.get(1).map(Into::into))
        }
        _ => (Err((Ruling::JuryFailure, "wrong arguments; see `bulbs check --help`".to_owned())), None),
    };
    let (mut ruling, message) = judged
        .map_or_else(|rejection| rejection, |cases| (Ruling::Accepted, crate::base::error::counted(cases, "case")));
    let (label, outcome) = ruling.names();
    output.plain_remark(format_args!("{label} {message}"));
    if let Some(path) = report {
        let text = match appes {
            true => {
                let message = crate::draw::svg::escape(&message);
                format!(
                    "<?xml version=\"1.0\" encoding=\"utf-8\"?><result outcome = \"{outcome}\">{message}</result>\n"
                )
            }
            false if protocol == Protocol::Kattis => format!("{label} {message}\n"),
            false => format!("{message}\n"),
        };
        if let Err(error) = std::fs::write(&path, text) {
            ruling = Ruling::JuryFailure;
            output.plain_remark(format_args!("FAIL {} cannot be written: {error}", printable(&path.to_string_lossy())));
        }
    }
    output.raise(ruling.exit(protocol));
}

/// The number of cases, if all are accepted.
fn judge(input: &OsString, contestant: &OsStr, jury: Option<&OsString>, common: &Common) -> Result<usize, Rejection> {
    let failure = |cause: String| (Ruling::JuryFailure, cause);
    let loaded = Loaded::read(Some(input), common.hints(), &mut Output::default())
        .map_err(|error| failure(error.to_string()))?;
    let puzzles: Vec<_> = loaded.entries.into_iter().map(|entry| entry.puzzle).collect();
    let jury = jury
        .map(|path| read_answers(path, &puzzles))
        .transpose()
        .map_err(|cause| failure(format!("in the jury's answer, {cause}")))?;
    let answers = read_answers(contestant, &puzzles);
    let (solver, workspace) = (common.solver().threads(common.threads()), &mut Workspace::default());
    let mut first_fault = None;
    for (index, puzzle) in puzzles.iter().enumerate() {
        let mut checker = Checker::new(puzzle, &solver, workspace);
        let mut assess = |answers: &Answers| {
            let assessment = checker.assess(answers[index].as_ref()).map_err(|error| failure(error.to_string()))?;
            Ok((assessment.grade, format!("case {}: {}", index + 1, assessment.messages[0])))
        };
        if let Some((Grade::Wrong, message)) = jury.as_ref().map(&mut assess).transpose()? {
            return Err(failure(format!("the jury's answer is wrong in {message}")));
        }
        let Ok(answers) = &answers else { continue };
        match assess(answers)? {
            (Grade::Wrong, message) => _ = first_fault.get_or_insert(message),
            // Where the engine cannot settle it, the jury's word stands.
            (Grade::Unknown, message) if jury.as_ref().is_none_or(|jury| jury[index] != answers[index]) => {
                return Err(failure(message));
            }
            _ => {}
        }
    }
    answers.map_err(|cause| (Ruling::WrongFormat, cause))?;
    first_fault.map_or(Ok(puzzles.len()), |message| Err((Ruling::WrongAnswer, message)))
}

fn read_answers(path: &OsStr, puzzles: &[Puzzle]) -> Result<Answers, String> {
    let source = Source::file(path);
    let text = source.open().and_then(|file| read_text(file, MAX_BYTES));
    text.and_then(|text| answer::read_judge(&text, puzzles, false)).map_err(|error| located(&source.name, &error))
}
