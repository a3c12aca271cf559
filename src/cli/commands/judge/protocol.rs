//! `bulbs check --protocol`: the arguments, messages and exit codes of contest judges' checkers.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::Path;

use crate::cli::console::{Output, located};
use crate::cli::exit::Exit;
use crate::cli::files::{protect, require_no_input};
use crate::cli::input::{Loaded, Source};
use crate::cli::options::Common;
use bulbs::formats::{MAX_BYTES, read_text};
use bulbs::text::printable;
use bulbs::{Answer, Check, Error, Puzzle, Ruling};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Protocol {
    /// testlib, as on Codeforces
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
    let is_checker =
        std::env::args_os().any(|argument| argument.as_encoded_bytes().starts_with(b"--protocol"));
    if is_checker {
        Ruling::JuryFailure.exit(Protocol::Testlib)
    } else {
        Exit::BadInput
    }
}

/// The command line, with what a contest system puts on it made fit for `command`.
pub(in crate::cli) fn arguments(command: fn() -> clap::Command) -> Vec<OsString> {
    // testlib's one flag has a single dash.
    let respell = |argument: OsString| {
        if argument == "-appes" || argument == "-APPES" {
            "--appes".into()
        } else {
            argument
        }
    };
    let mut all: Vec<_> = std::env::args_os().map(respell).collect();
    // Kattis appends a problem's own flags, which may be anything. Those up to the first that is
    // not ours are kept.
    if all
        .windows(2)
        .any(|pair| pair == ["--protocol", "kattis"] || pair[1] == "--protocol=kattis")
    {
        let is_whole = |&len: &usize| {
            let matches = command().try_get_matches_from(&all[..len]).ok();
            let files = matches
                .as_ref()
                .and_then(|matches| matches.subcommand_matches("check")?.get_raw("files"));
            files.is_some_and(|files| files.len() >= 3)
        };
        all.truncate((0..=all.len()).rfind(is_whole).unwrap_or(all.len()));
    }
    all
}

pub(super) fn run(
    protocol: Protocol,
    files: &[OsString],
    appes: bool,
    common: &Common,
    output: &mut Output,
) {
    // The report is written even if the judging fails before it has come to all of them.
    files.iter().take(3).for_each(|file| protect(file));
    if protocol == Protocol::Kattis {
        protect("-".as_ref());
    }
    let mut warnings = Vec::new();
    let mut judge =
        |input, contestant, jury| judge(protocol, input, contestant, jury, common, &mut warnings);
    let (judged, report) = match (protocol, files) {
        (Protocol::Kattis, [input, jury, folder, ..]) => (
            judge(input, "-".as_ref(), Some(jury)),
            Some(Path::new(folder).join("judgemessage.txt")),
        ),
        (Protocol::Testlib | Protocol::Oj, [input, contestant, rest @ ..]) if rest.len() <= 2 => (
            judge(input, contestant, rest.first()),
            rest.get(1).map(Into::into),
        ),
        _ => (
            Err("wrong arguments; see `bulbs check --help`".to_owned()),
            None,
        ),
    };
    let (mut ruling, message) = judged.unwrap_or_else(|failure| (Ruling::JuryFailure, failure));
    let (label, outcome) = ruling.names();
    output.plain_remark(format_args!("{label} {message}"));
    // They come second, as a contest system shows the start of the message.
    warnings
        .iter()
        .for_each(|warning| output.remark("warning", warning));
    if let Some(path) = report {
        let text = match appes {
            true => {
                let message = bulbs::draw::svg::escape(&message);
                format!(
                    "<?xml version=\"1.0\" encoding=\"utf-8\"?><result outcome = \"{outcome}\">{message}</result>\n"
                )
            }
            false if protocol == Protocol::Kattis => format!("{label} {message}\n"),
            false => format!("{message}\n"),
        };
        if let Err(error) = require_no_input(&path).and_then(|()| Ok(std::fs::write(&path, text)?))
        {
            ruling = Ruling::JuryFailure;
            output.plain_remark(format_args!(
                "FAIL {} cannot be written: {error}",
                printable(&path.to_string_lossy())
            ));
        }
    }
    output.raise(ruling.exit(protocol));
}

fn judge(
    protocol: Protocol,
    input: &OsString,
    contestant: &OsStr,
    jury: Option<&OsString>,
    common: &Common,
    warnings: &mut Vec<String>,
) -> Result<(Ruling, String), String> {
    let loaded = Loaded::read(Some(input), common.hints(), &mut Output::default())
        .map_err(|error| error.to_string())?;
    warnings.extend(
        loaded
            .entries
            .iter()
            .flat_map(|entry| &entry.warnings)
            .map(|warning| located(&loaded.name, warning)),
    );
    let puzzles: Vec<_> = loaded
        .entries
        .into_iter()
        .map(|entry| entry.puzzle)
        .collect();
    let mut check = Check::new().solver(
        common
            .solver()
            .limits(common.limits().threads(common.threads())),
    );
    if let Some(source) = jury.map(|path| Source::file(path)) {
        let blame = |error: Error| format!("in the jury's answer, {error}");
        let text = source
            .open()
            .and_then(|file| read_text(file, MAX_BYTES))
            .map_err(|error| blame(error.within(&source.name)))?;
        // Kattis and oj always pass a jury's file, which is empty if the problem has none.
        if protocol == Protocol::Testlib || !text.trim().is_empty() {
            check =
                check.jury(read_answers(Ok(text.as_bytes()), &source, &puzzles).map_err(blame)?);
        }
    }
    let source = Source::file(contestant);
    Ok(check.rule(
        &puzzles,
        read_answers(source.open(), &source, &puzzles).as_deref(),
    ))
}

fn read_answers(
    text: Result<impl Read + Send, Error>,
    source: &Source,
    puzzles: &[Puzzle],
) -> Result<Vec<Answer>, Error> {
    let answers = text
        .and_then(|text| Answer::read_strictly(text, puzzles))
        .map_err(|error| error.within(&source.name))?;
    Ok(answers
        .into_iter()
        .map(|answer| within(answer, source))
        .collect())
}

/// Names the file in the reason why an answer is invalid.
pub(super) fn within(answer: Answer, source: &Source) -> Answer {
    if let Answer::Invalid(reason) = answer {
        Answer::Invalid(reason.within(&source.name))
    } else {
        answer
    }
}
