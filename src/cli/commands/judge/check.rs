//! `bulbs check`

use std::ffi::{OsStr, OsString};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::protocol::{self, Protocol};
use crate::cli::console::{CONSOLE, Output, located};
use crate::cli::exit::Exit;
use crate::cli::input::{Item, Loaded, Source, in_file};
use crate::cli::options::Common;
use crate::cli::present;
use bulbs::formats::results::Versioned;
use bulbs::formats::{Hints, require_understood};
use bulbs::text::printable;
use bulbs::{Answer, Assessment, Check, Format, Judgement, Picture, Puzzle, check_judge_limits};

/// The most broken rules that are put in words. The picture shows all.
const RULES_LISTED: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "\
An answer is the judge's output, the JSON of `solve`, or a board with its bulbs marked.

With --protocol the arguments and exit codes are that judge's:
  testlib, oj   INPUT CONTESTANT [JURY [REPORT [-appes]]]
  kattis        INPUT JURY FEEDBACK_DIR [FLAGS] < CONTESTANT
Baekjoon gives a checker INPUT JURY CONTESTANT, so a script must swap the last two.

Examples:
  bulbs generate garden --size 9x9 | bulbs check --judge-limits
  echo '0.2*./..*../#*.0#' | bulbs check
  bulbs solve 5x3:0a2gBb0B --json | bulbs check 5x3:0a2gBb0B -")]
pub(in crate::cli) struct Flags {
    /// INPUT [ANSWER] [JURY]; without an ANSWER, the bulbs marked in INPUT are judged
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,

    /// Act as the checker of a judge
    #[arg(long, conflicts_with_all = ["json", "to"])]
    protocol: Option<Protocol>,

    /// Say whether each FILE is a legal input for the judge
    #[arg(long, conflicts_with_all = ["protocol", "to"])]
    judge_limits: bool,

    /// The form of the picture: text or svg
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = crate::cli::options::picture_format)]
    to: Option<Format>,

    // testlib's own flags.
    #[arg(long, hide = true, requires = "protocol")]
    appes: bool,
    #[arg(long, hide = true, requires = "protocol")]
    testset: Option<String>,
    #[arg(long, hide = true, requires = "protocol")]
    group: Option<String>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        if let Some(protocol) = self.protocol {
            protocol::run(protocol, &self.files, self.appes, common, output);
            return Ok(());
        } else if self.judge_limits {
            return Source::all(&self.files)?
                .iter()
                .try_for_each(|source| check_limits(source, common, output));
        } else if self.files.len() > 3 {
            bail!(
                "`check` takes an input, an answer and a jury's answer, but {} files were given",
                self.files.len()
            );
        }
        let hints = Hints {
            ignores_marks: self.files.len() > 1,
            ..common.hints()
        };
        let loaded = Loaded::read(self.files.first(), hints, output)?;
        let puzzles: Vec<_> = loaded
            .entries
            .iter()
            .map(|entry| entry.puzzle.clone())
            .collect();
        let mut check = Check::new().solver(
            common
                .solver()
                .limits(common.limits().threads(common.threads())),
        );
        if let Some(path) = self.files.get(2) {
            check = check.jury(
                read_answers(path, &puzzles, output).context("the jury's answer is malformed")?,
            );
        }
        let answers = match self.files.get(1) {
            Some(path) => read_answers(path, &puzzles, output)?,
            None => {
                check.dots = loaded
                    .entries
                    .iter()
                    .map(|entry| entry.marks.dots.clone())
                    .collect();
                marked_bulbs(&loaded, output)?
            }
        };

        // A fault of the whole file is said once.
        let is_file_invalid = answers
            .iter()
            .all(|answer| matches!(answer, Answer::Invalid(_)) && *answer == answers[0]);
        CONSOLE.set_idle(false);
        for (index, assessment) in check
            .run_all(&puzzles, &answers)
            .take_while_inclusive(|_| !CONSOLE.is_stopping())
            .enumerate()
        {
            let (item, assessment) = (loaded.item(index), assessment?);
            output.raise(match assessment.verdict {
                Judgement::Correct => Exit::Success,
                Judgement::Wrong => Exit::Negative,
                Judgement::Unknown => Exit::Undecided,
            });
            if common.json {
                output.json(&item.about(assessment.record()));
                continue;
            }
            self.show(
                item,
                puzzles.len() > 1 && !is_file_invalid,
                &answers[index],
                &assessment,
                common,
                output,
            )?;
            if is_file_invalid {
                break;
            }
        }
        Ok(())
    }

    fn show(
        &self,
        item: Item,
        is_one_of_many: bool,
        answer: &Answer,
        assessment: &Assessment,
        common: &Common,
        output: &mut Output,
    ) -> Result<()> {
        let Assessment {
            verdict,
            messages,
            violations,
            violation_count,
            better,
            unfinished,
        } = assessment;
        let case = if is_one_of_many {
            format!("case {}: ", item.index)
        } else {
            String::new()
        };
        let mut lines: Vec<_> = messages
            .iter()
            .take(RULES_LISTED)
            .map(|message| format!("{case}{verdict}: {message}"))
            .collect();
        lines.extend(
            (*violation_count > RULES_LISTED)
                .then(|| format!("{case}and {} more", violation_count - RULES_LISTED)),
        );
        // A player needs no list of all that is still to do. A program's answer was meant to be
        // whole.
        let dots = if self.files.len() < 2 {
            &item.entry.marks.dots[..]
        } else {
            &[]
        };
        let in_play = item
            .entry
            .position()
            .filter(|_| *unfinished && self.files.len() < 2);
        if in_play.is_some() {
            lines = vec![format!(
                "{case}unfinished: no mistake so far, but bulbs are missing"
            )];
        }
        let picture = || {
            in_play.as_ref().map_or_else(
                || assessment.picture_with_dots(&item.entry.puzzle, answer, dots),
                |it| Picture::of_position(it).labelled(),
            )
        };
        if self.to == Some(Format::Svg) {
            present::format_for(item, self.to)?;
            output.text(&picture().caption(lines).svg());
            return Ok(());
        }
        lines.iter().for_each(|line| output.line(line));
        if !violations.is_empty() {
            output.text(&picture().text(common.screen()));
        }
        if let Some(better) = better {
            present::describe_placement(output, better);
            present::labelled_solution(output, &item.entry.puzzle, better, common.screen());
        }
        Ok(())
    }
}

fn check_limits(source: &Source, common: &Common, output: &mut Output) -> Result<()> {
    let legality = source
        .open()
        .and_then(|file| check_judge_limits(file, common.hints().puzzle));
    if CONSOLE.is_stopping() {
        return Ok(());
    }
    let legality = legality.map_err(in_file(&source.name))?;
    output.raise(if legality.is_legal() {
        Exit::Success
    } else {
        Exit::Negative
    });
    for warning in &legality.warnings {
        output.remark("warning", located(&source.name, warning));
    }
    if common.json {
        output.json(&Versioned::new(legality.record(Some(&source.name))));
    } else if legality.is_legal() {
        output.line(format_args!("legal: {}", printable(&source.name)));
    } else {
        legality.faults.iter().for_each(|fault| {
            output.line(format_args!("illegal: {}", located(&source.name, fault)))
        });
    }
    output.flush();
    Ok(())
}

fn read_answers(path: &OsStr, puzzles: &[Puzzle], output: &mut Output) -> Result<Vec<Answer>> {
    let source = Source::file(path);
    let (answers, warnings) = source
        .open()
        .and_then(|file| Answer::read(file, puzzles))
        .map_err(in_file(&source.name))?;
    for warning in &warnings {
        output.remark("warning", located(&source.name, warning));
    }
    Ok(answers
        .into_iter()
        .map(|answer| protocol::within(answer, &source))
        .collect())
}

fn marked_bulbs(loaded: &Loaded, output: &mut Output) -> Result<Vec<Answer>> {
    if loaded
        .entries
        .iter()
        .any(|entry| matches!(entry.puzzle, Puzzle::Garden(_)))
    {
        bail!(
            "a garden needs an ANSWER file, with a number or the JSON of `solve`; `-` is standard input"
        );
    } else if loaded
        .entries
        .iter()
        .all(|entry| entry.marks.bulbs.is_empty())
    {
        output.remark(
            "note",
            "the input has no bulbs marked, and no ANSWER was given",
        );
    }
    for item in (0..loaded.entries.len())
        .map(|index| loaded.item(index))
        .filter(|item| item.entry.mixes_symbols)
    {
        require_understood(item.board_for("check")?, item.entry).map_err(in_file(&loaded.name))?;
    }
    Ok(loaded
        .entries
        .iter()
        .map(|entry| Answer::Bulbs(entry.puzzle.size().cells(&entry.marks.bulbs)))
        .collect())
}
