//! `bulbs check --protocol`: the arguments, messages and exit codes of contest judges' checkers.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use bulbs::judge::validate_judge_input;
use bulbs::text::printable;
use bulbs::{Answer, Check, Entry, Error, Puzzle, Ruling};

use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::input::{self, Loaded, Source};
use crate::cli::output::console::{Output, located, shown};
use crate::cli::output::files::{protect, require_no_input};

/// As long as any answer may be.
const MAX_JURY_BYTES: usize = 64 << 20;
/// The arguments start with this many files, or for Kattis two and a folder. A report may follow.
const LEADING_FILES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Protocol {
    /// testlib, as on Codeforces
    Testlib,
    /// `oj test --judge-command`, which calls a checker as testlib does
    Oj,
    /// A Kattis output validator
    Kattis,
}

impl Protocol {
    fn exit(self, ruling: Ruling) -> Exit {
        Exit::Protocol(match (ruling, self) {
            (Ruling::Accepted, Self::Kattis) => 42,
            (Ruling::WrongAnswer | Ruling::WrongFormat, Self::Kattis) => 43,
            (Ruling::Accepted, _) => 0,
            (Ruling::WrongAnswer, _) => 1,
            (Ruling::WrongFormat, _) => 2,
            _ => 3,
        })
    }
}

/// testlib's words for a ruling, at the start of a message.
fn label(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::Accepted => "ok",
        Ruling::WrongAnswer => "wrong answer",
        Ruling::WrongFormat => "wrong output format",
        _ => "FAIL",
    }
}

/// The report that testlib writes with `-appes`.
fn xml_report(ruling: Ruling, message: &str) -> String {
    let outcome = match ruling {
        Ruling::Accepted => "accepted",
        Ruling::WrongAnswer => "wrong-answer",
        Ruling::WrongFormat => "presentation-error",
        _ => "fail",
    };
    let message = quick_xml::escape::partial_escape(printable(message));
    format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\
         <result outcome = \"{outcome}\">{message}</result>\n"
    )
}

/// The exit for a command line that cannot be parsed. To testlib, 2 would blame the contestant.
pub(in crate::cli) fn usage_exit() -> Exit {
    let is_checker =
        std::env::args_os().any(|argument| argument.as_encoded_bytes().starts_with(b"--protocol"));
    if is_checker {
        Protocol::Testlib.exit(Ruling::JuryFailure)
    } else {
        Exit::BadInput
    }
}

/// The command line, with what a contest system puts on it made fit for `command`.
pub(in crate::cli) fn arguments(command: fn() -> clap::Command) -> Vec<OsString> {
    let mut all: Vec<_> = std::env::args_os().collect();
    // testlib's one flag has a single dash.
    for argument in &mut all {
        if argument == "-appes" || argument == "-APPES" {
            *argument = "--appes".into();
        }
    }
    // Kattis appends a problem's own flags, which may be anything. Those up to the first that is
    // not ours are kept.
    let is_kattis = all
        .windows(2)
        .any(|pair| pair == ["--protocol", "kattis"] || pair[1] == "--protocol=kattis");
    if is_kattis
        && let Some(len) = (0..=all.len()).rfind(|&len| is_whole_call(command(), &all[..len]))
    {
        all.truncate(len);
    }
    all
}

fn is_whole_call(command: clap::Command, arguments: &[OsString]) -> bool {
    let Ok(matches) = command.try_get_matches_from(arguments) else {
        return false;
    };
    let check = matches.subcommand_matches("check");
    let files = check.and_then(|check| check.get_raw("files"));
    files.is_some_and(|files| files.len() >= LEADING_FILES)
}

/// One call of the checker by a contest system.
pub(super) struct Call<'a> {
    pub protocol: Protocol,
    pub files: &'a [OsString],
    pub reports_in_xml: bool,
}

/// What each file of a call is for.
struct Roles<'a> {
    input: &'a OsString,
    contestant: &'a OsStr,
    jury: Option<&'a OsString>,
    report: Option<PathBuf>,
}

impl Call<'_> {
    /// Whatever goes wrong is told in the protocol's own terms, so there is no error to return.
    pub fn run(&self, common: &Common, output: &mut Output) {
        self.protect_inputs();
        let roles = self.roles();
        let mut warnings = Vec::new();
        let judged = match &roles {
            Some(roles) => self.judge(roles, common, &mut warnings),
            None => Err(anyhow!("wrong arguments; see `bulbs check --help`")),
        };
        let (mut ruling, message) =
            judged.unwrap_or_else(|failure| (Ruling::JuryFailure, failure.to_string()));
        output.plain_remark(format_args!("{} {message}", label(ruling)));
        // They come second, as a contest system shows the start of the message.
        for warning in warnings {
            output.remark("warning", warning);
        }
        if let Some(path) = roles.and_then(|roles| roles.report)
            && let Err(error) = self.write_report(&path, ruling, &message)
        {
            ruling = Ruling::JuryFailure;
            let path = shown(&path);
            output.plain_remark(format_args!("FAIL {path} cannot be written: {error}"));
        }
        output.raise(self.protocol.exit(ruling));
    }

    /// As an input validator, which reads standard input.
    pub fn validate_input(&self, common: &Common, output: &mut Output) {
        let source = Source::file(self.files.first().map_or("-".as_ref(), OsString::as_os_str));
        let legality = source
            .open()
            .and_then(|input| validate_judge_input(input, common.hints().puzzle));
        let fault = legality.map_or_else(Some, |legality| legality.faults.into_iter().next());
        if let Some(fault) = &fault {
            output.plain_remark(format_args!("FAIL {}", located(&source.name, fault)));
        }
        output.raise(self.protocol.exit(match (fault, self.protocol) {
            (None, _) => Ruling::Accepted,
            (Some(_), Protocol::Kattis) => Ruling::WrongFormat,
            (Some(_), _) => Ruling::JuryFailure,
        }));
    }

    /// The report is written even if the judging fails before it has opened all of them.
    fn protect_inputs(&self) {
        for file in self.files.iter().take(LEADING_FILES) {
            protect(file);
        }
        if self.protocol == Protocol::Kattis {
            protect("-".as_ref());
        }
    }

    fn roles(&self) -> Option<Roles<'_>> {
        match (self.protocol, self.files) {
            (Protocol::Kattis, [input, jury, folder, ..]) => Some(Roles {
                input,
                contestant: "-".as_ref(),
                jury: Some(jury),
                report: Some(Path::new(folder).join("judgemessage.txt")),
            }),
            (Protocol::Kattis, _) => None,
            (_, [input, contestant, rest @ ..]) if rest.len() <= 2 => Some(Roles {
                input,
                contestant,
                jury: rest.first(),
                report: rest.get(1).map(PathBuf::from),
            }),
            _ => None,
        }
    }

    fn judge(
        &self,
        roles: &Roles,
        common: &Common,
        warnings: &mut Vec<String>,
    ) -> Result<(Ruling, String)> {
        let loaded = Loaded::read(Some(roles.input), common.hints(), &mut Output::default())?;
        for warning in loaded.entries.iter().flat_map(Entry::warnings) {
            warnings.push(located(&loaded.name, warning));
        }
        let puzzles: Vec<_> = loaded.entries.into_iter().map(Entry::into_puzzle).collect();
        let mut check = Check::new().limits(common.limits().threads(common.threads()));
        if let Some(path) = roles.jury {
            let jury = self
                .read_jury(path, &puzzles)
                .map_err(|error| anyhow!("in the jury's answer, {error}"))?;
            if let Some(jury) = jury {
                check = check.jury(jury);
            }
        }
        let source = Source::file(roles.contestant);
        let answers = source
            .open()
            .map_err(|error| error.within(&source.name))
            .and_then(|file| read_answers(file, &source, &puzzles));
        Ok(check.rule(&puzzles, answers.as_deref()))
    }

    fn read_jury(&self, path: &OsStr, puzzles: &[Puzzle]) -> Result<Option<Vec<Answer>>> {
        let text = input::read_text(path, MAX_JURY_BYTES)?;
        // Kattis and oj always pass a jury's file, which is empty if the problem has none.
        if self.protocol != Protocol::Testlib && text.trim().is_empty() {
            return Ok(None);
        }
        let answers = read_answers(text.as_bytes(), &Source::file(path), puzzles)?;
        Ok(Some(answers))
    }

    fn write_report(&self, path: &Path, ruling: Ruling, message: &str) -> Result<()> {
        let text = if self.reports_in_xml {
            xml_report(ruling, message)
        } else if self.protocol == Protocol::Kattis {
            format!("{} {message}\n", label(ruling))
        } else {
            format!("{message}\n")
        };
        require_no_input(path)?;
        Ok(std::fs::write(path, text)?)
    }
}

fn read_answers(
    text: impl Read + Send,
    source: &Source,
    puzzles: &[Puzzle],
) -> Result<Vec<Answer>, Error> {
    match Answer::read_strictly(text, puzzles) {
        Ok(answers) => Ok(naming_their_file(answers, source)),
        Err(error) => Err(error.within(&source.name)),
    }
}

/// Names the file in each reason why an answer is invalid.
pub(super) fn naming_their_file(answers: Vec<Answer>, source: &Source) -> Vec<Answer> {
    let named = |answer| match answer {
        Answer::Invalid(reason) => Answer::Invalid(reason.within(&source.name)),
        answer => answer,
    };
    answers.into_iter().map(named).collect()
}
