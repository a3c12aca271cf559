//! `bulbs check`

use std::ffi::{OsStr, OsString};

use anyhow::{Context, Result, bail};
use bulbs::formats::results::Versioned;
use bulbs::formats::{Hints, Origin};
use bulbs::judge::position_to_judge;
use bulbs::text::printable;
use bulbs::{Answer, Assessment, Check, Format, Judgement, Legality, Picture, Position};
use bulbs::{Puzzle, PuzzleKind, check_judge_limits};
use serde::Serialize;

use super::protocol::{self, Protocol};
use super::replies;
use crate::cli::exit::Exit;
use crate::cli::flags::common::{Common, picture_format};
use crate::cli::input::{Item, Loaded, Source, in_file};
use crate::cli::output::console::{CONSOLE, Output, located};
use crate::cli::output::present;

/// The most broken rules that are put in words. The picture shows all.
const RULES_LISTED: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "\
An answer is the judge's output, the JSON of `solve`, a board with its bulbs marked, or a
list of cells. Of several answers in prose, the last is judged.

With --protocol the arguments and exit codes are that judge's:
  testlib, oj   INPUT CONTESTANT [JURY [REPORT [-appes]]]
  kattis        INPUT JURY FEEDBACK_DIR [FLAGS] < CONTESTANT
Baekjoon gives a checker INPUT JURY CONTESTANT, so a script must swap the last two.

Examples:
  bulbs generate garden --size 9x9 | bulbs check --judge-limits
  echo '0.2*./..*../#*.0#' | bulbs check
  bulbs solve 5x3:0a2gBb0B --json | bulbs check 5x3:0a2gBb0B -
  bulbs generate light-up --size 7x7 --count 3 --json | bulbs check --answer-field solution")]
pub(in crate::cli) struct Flags {
    /// INPUT [ANSWER] [JURY]; without an ANSWER, the bulbs marked in INPUT are judged
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,

    /// Act as the checker of a judge
    #[arg(long, conflicts_with_all = ["json", "to"])]
    protocol: Option<Protocol>,

    /// Say whether each FILE is a legal input for the judge; with --protocol, act as its input validator
    #[arg(long, conflicts_with = "to")]
    judge_limits: bool,

    /// Each FILE has a JSON record a line, with a puzzle, and a reply in this field
    #[arg(long, value_name = "NAME", conflicts_with_all = ["protocol", "judge_limits", "to"])]
    answer_field: Option<String>,

    /// Read pairs of row and column, which count from this number
    #[arg(long, conflicts_with_all = ["protocol", "judge_limits"])]
    origin: Option<OriginFlag>,

    /// The form of the picture: text or svg
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = picture_format)]
    to: Option<Format>,

    // testlib's own flags.
    #[arg(long, hide = true, requires = "protocol")]
    appes: bool,
    #[arg(long, hide = true, requires = "protocol")]
    testset: Option<String>,
    #[arg(long, hide = true, requires = "protocol")]
    group: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OriginFlag {
    #[value(name = "0")]
    Zero,
    #[value(name = "1")]
    One,
}

impl Flags {
    fn origin(&self) -> Option<Origin> {
        self.origin.map(|origin| match origin {
            OriginFlag::Zero => Origin::Zero,
            OriginFlag::One => Origin::One,
        })
    }

    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        if let Some(field) = &self.answer_field {
            let origin = self.origin();
            return replies::Run {
                field,
                origin,
                common,
            }
            .over(&self.files, output);
        }
        if let Some(protocol) = self.protocol {
            let call = protocol::Call {
                protocol,
                files: &self.files,
                reports_in_xml: self.appes,
            };
            if self.judge_limits {
                call.validate_input(common, output);
            } else {
                call.run(common, output);
            }
            return Ok(());
        }
        if self.judge_limits {
            for source in Source::all(&self.files)? {
                check_limits(&source, common, output)?;
            }
            return Ok(());
        }
        match self.files.as_slice() {
            [] | [_] => self.check_marks(common, output),
            [_, answer] => self.check_answers(answer, None, common, output),
            [_, answer, jury] => self.check_answers(answer, Some(jury), common, output),
            files => bail!(
                "`check` takes an input, an answer and a jury's answer, but {} files were given",
                files.len()
            ),
        }
    }

    /// Judges the bulbs that are marked in the input.
    fn check_marks(&self, common: &Common, output: &mut Output) -> Result<()> {
        let hints = Hints {
            ignores_marks: false,
            ..common.hints()
        };
        let loaded = Loaded::read(self.files.first(), hints, output)?;
        let positions = marked_positions(&loaded, output)?;
        let check = Check::new().limits(common.limits().threads(common.threads()));
        CONSOLE.set_idle(false);
        for (index, assessment) in check.run_positions(&positions).enumerate() {
            let assessment = assessment?;
            let item = loaded.item(index);
            let case = case_label(item, positions.len());
            // A player needs no list of all that is still to do.
            let lines = if assessment.unfinished {
                let verdict = "unfinished: no mistake so far, but bulbs are missing";
                vec![format!("{case}{verdict}")]
            } else {
                reasons(&assessment, &case)
            };
            let picture = || assessment.picture_of_position(&positions[index]);
            self.show(item, &assessment, lines, &picture, common, output)?;
            if CONSOLE.is_stopping() {
                break;
            }
        }
        Ok(())
    }

    fn check_answers(
        &self,
        answer_file: &OsStr,
        jury_file: Option<&OsString>,
        common: &Common,
        output: &mut Output,
    ) -> Result<()> {
        let loaded = Loaded::read(self.files.first(), common.hints(), output)?;
        let entries = loaded.entries.iter();
        let puzzles: Vec<_> = entries.map(|entry| entry.puzzle().clone()).collect();
        let mut check = Check::new().limits(common.limits().threads(common.threads()));
        if let Some(path) = jury_file {
            let jury = read_answers(path, &puzzles, self.origin(), output);
            check = check.jury(jury.context("the jury's answer is malformed")?);
        }
        let answers = read_answers(answer_file, &puzzles, self.origin(), output)?;

        // A fault of the whole file is put in words only once.
        let is_file_invalid = answers
            .iter()
            .all(|answer| matches!(answer, Answer::Invalid(_)) && *answer == answers[0]);
        let cases = if is_file_invalid && !common.json {
            1
        } else {
            puzzles.len()
        };
        CONSOLE.set_idle(false);
        for (index, assessment) in check.run_all(&puzzles, &answers).take(cases).enumerate() {
            let assessment = assessment?;
            let item = loaded.item(index);
            let lines = reasons(&assessment, &case_label(item, cases));
            let picture = || assessment.picture(&puzzles[index], &answers[index]);
            self.show(item, &assessment, lines, &picture, common, output)?;
            if CONSOLE.is_stopping() {
                break;
            }
        }
        Ok(())
    }

    fn show(
        &self,
        item: Item,
        assessment: &Assessment,
        lines: Vec<String>,
        picture: &dyn Fn() -> Picture,
        common: &Common,
        output: &mut Output,
    ) -> Result<()> {
        output.raise(match assessment.verdict {
            Judgement::Correct => Exit::Success,
            Judgement::Wrong => Exit::Negative,
            _ => Exit::Undecided,
        });
        if common.json {
            output.json(&item.about(assessment));
            return Ok(());
        }
        if self.to == Some(Format::Svg) {
            // This refuses a second picture, since an SVG file holds one.
            present::format_for(item, self.to)?;
            output.text(&picture().caption(lines).svg());
            return Ok(());
        }
        for line in lines {
            output.line(line);
        }
        if !assessment.violations.is_empty() {
            output.text(&picture().text(common.screen()));
        }
        if let Some(better) = &assessment.better {
            present::describe_placement(output, better);
            present::labelled_solution(output, item.entry.puzzle(), better, common.screen());
        }
        Ok(())
    }
}

/// Starts each line about one of several cases.
fn case_label(item: Item, cases: usize) -> String {
    if cases > 1 {
        format!("case {}: ", item.index)
    } else {
        String::new()
    }
}

fn reasons(assessment: &Assessment, case: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for message in assessment.messages.iter().take(RULES_LISTED) {
        lines.push(format!("{case}{}: {message}", assessment.verdict));
    }
    if assessment.violation_count > RULES_LISTED {
        let unlisted = assessment.violation_count - RULES_LISTED;
        lines.push(format!("{case}and {unlisted} more"));
    }
    lines
}

fn read_answers(
    path: &OsStr,
    puzzles: &[Puzzle],
    origin: Option<Origin>,
    output: &mut Output,
) -> Result<Vec<Answer>> {
    let source = Source::file(path);
    let (answers, warnings) = source
        .open()
        .and_then(|file| Answer::read_counting_from(file, puzzles, origin))
        .map_err(in_file(&source.name))?;
    for warning in &warnings {
        output.remark("warning", located(&source.name, warning));
    }
    Ok(protocol::naming_their_file(answers, &source))
}

fn marked_positions(loaded: &Loaded, output: &mut Output) -> Result<Vec<Position>> {
    let entries = || loaded.entries.iter();
    if entries().any(|entry| entry.puzzle().kind() == PuzzleKind::Garden) {
        bail!(
            "a garden needs an ANSWER file, with a number or the JSON of `solve`; \
             `-` is standard input"
        );
    }
    let mut marked = entries().filter_map(|entry| entry.position());
    if marked.all(|position| position.bulbs().is_empty()) {
        let note = "the input has no bulbs marked, and no ANSWER was given";
        output.remark("note", note);
    }
    let positions: Result<Vec<_>, _> = entries().map(position_to_judge).collect();
    positions.map_err(in_file(&loaded.name))
}

/// The record of `--judge-limits`.
#[derive(Serialize)]
struct OfFile<'a> {
    file: &'a str,
    #[serde(flatten)]
    legality: &'a Legality,
}

fn check_limits(source: &Source, common: &Common, output: &mut Output) -> Result<()> {
    let file = &source.name;
    let legality = source
        .open()
        .and_then(|input| check_judge_limits(input, common.hints().puzzle));
    // A file that Ctrl-C has cut short is not judged.
    if CONSOLE.is_stopping() {
        return Ok(());
    }
    let legality = &legality.map_err(in_file(file))?;
    if !legality.is_legal() {
        output.raise(Exit::Negative);
    }
    for warning in &legality.warnings {
        output.remark("warning", located(file, warning));
    }
    if common.json {
        output.json(&Versioned::new(OfFile { file, legality }));
    } else if legality.is_legal() {
        output.line(format_args!("legal: {}", printable(file)));
    } else {
        for fault in &legality.faults {
            output.line(format_args!("illegal: {}", located(file, fault)));
        }
    }
    output.flush();
    Ok(())
}
