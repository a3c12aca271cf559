//! `bulbs check --protocol`: the arguments, messages and exit codes of contest judges' checkers.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::base::error::printable;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::input::{Loaded, Source};
use crate::cli::options::Common;
use crate::{Answer, Check, Error, Puzzle, Ruling};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Protocol {
    /// testlib, as on Codeforces and Baekjoon
    Testlib,
    /// `oj test --judge-command`, which calls a checker as testlib does
    Oj,
    /// A Kattis output validator
    Kattis,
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

pub(super) fn run(protocol: Protocol, files: &[OsString], appes: bool, common: &Common, output: &mut Output) {
    let (judged, report) = match (protocol, files) {
        (Protocol::Kattis, [input, jury, folder, ..]) => {
            (judge(input, "-".as_ref(), Some(jury), common), Some(Path::new(folder).join("judgemessage.txt")))
        }
        (Protocol::Testlib | Protocol::Oj, [input, contestant, rest @ ..]) if rest.len() <= 2 => {
            (judge(input, contestant, rest.first(), common), rest.get(1).map(Into::into))
        }
        _ => (Err("wrong arguments; see `bulbs check --help`".to_owned()), None),
    };
    let (mut ruling, message) = judged.unwrap_or_else(|failure| (Ruling::JuryFailure, failure));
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

fn judge(
    input: &OsString,
    contestant: &OsStr,
    jury: Option<&OsString>,
    common: &Common,
) -> Result<(Ruling, String), String> {
    let loaded =
        Loaded::read(Some(input), common.hints(), &mut Output::default()).map_err(|error| error.to_string())?;
    let puzzles: Vec<_> = loaded.entries.into_iter().map(|entry| entry.puzzle).collect();
    let mut check = Check::new().solver(common.solver().threads(common.threads()));
    if let Some(path) = jury {
        check = check.jury(read_answers(path, &puzzles).map_err(|cause| format!("in the jury's answer, {cause}"))?);
    }
    Ok(check.rule(&puzzles, read_answers(contestant, &puzzles).as_deref()))
}

fn read_answers(path: &OsStr, puzzles: &[Puzzle]) -> Result<Vec<Answer>, Error> {
    let source = Source::file(path);
    source.open().and_then(|file| Answer::read_strictly(file, puzzles)).map_err(|error| error.within(&source.name))
}
