//! `bulbs check`

use std::ffi::{OsStr, OsString};

use anyhow::{Result, anyhow, bail};
use serde::Serialize;

use super::protocol::{self, Protocol};
use crate::cli::console::{CONSOLE, Output, located};
use crate::cli::exit::Exit;
use crate::cli::input::{Item, Loaded, Source, in_file};
use crate::cli::options::Common;
use crate::cli::{json, present};
use crate::draw::{Highlight, Scene, svg, terminal};
use crate::formats::answer::{self, Answers};
use crate::formats::{Format, MAX_BYTES};
use crate::light_up::Marks;
use crate::puzzle::{Puzzle, Solution};
use crate::solve::Workspace;
use crate::tasks::check::checker::{Assessment, Checker, Grade};
use crate::{Cell, Objective};

/// The most broken rules that are put in words. The picture and the JSON show all.
const RULES_LISTED: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "\
An answer is the judge's output, the JSON of `solve`, or a board with its bulbs marked.

With --protocol the arguments and exit codes are that judge's:
  testlib, oj   INPUT CONTESTANT [JURY [REPORT [-appes]]]
  kattis        INPUT JURY FEEDBACK_DIR [FLAGS] < CONTESTANT

Examples:
  echo '0.2*./..*../#*.0#' | bulbs check
  bulbs solve 5x3:0a2gBb0B --json | bulbs check 5x3:0a2gBb0B -")]
pub(in crate::cli) struct Flags {
    /// INPUT [ANSWER] [JURY]; without an ANSWER, the bulbs marked in INPUT are judged
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,

    /// Act as the checker of a judge
    #[arg(long, conflicts_with_all = ["json", "to"])]
    protocol: Option<Protocol>,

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

#[derive(Serialize)]
struct Json<'a> {
    verdict: &'static str,
    messages: &'a [String],
    violations: Vec<Broken>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<json::Solved<'a>>,
}

#[derive(Serialize)]
struct Broken {
    rule: &'static str,
    cells: Vec<Cell>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        if let Some(protocol) = self.protocol {
            protocol::run(protocol, &self.files, self.appes, common, output);
            return Ok(());
        } else if self.files.len() > 3 {
            bail!("`check` takes an input, an answer and a jury's answer, but {} files were given", self.files.len());
        }
        let loaded = Loaded::read(self.files.first(), common.hints(), output)?;
        let puzzles: Vec<_> = loaded.entries.iter().map(|entry| entry.puzzle.clone()).collect();
        let jury = match self.files.get(2) {
            Some(path) => Some(
                read_answers(path, &puzzles, output)?
                    .map_err(|cause| anyhow!("the jury's answer is malformed: {cause}"))?,
            ),
            None => None,
        };
        let answers = match self.files.get(1) {
            Some(path) => read_answers(path, &puzzles, output)?,
            None => Ok(marked_bulbs(&loaded, output)?),
        };
        let solver = common.solver().threads(common.threads());
        let workspace = &mut Workspace::default();
        CONSOLE.set_idle(false);
        for (index, puzzle) in puzzles.iter().enumerate() {
            let item = loaded.item(index);
            let mut checker = Checker::new(puzzle, &solver, workspace);
            if let Some(jury) = &jury {
                let Assessment { grade, messages, .. } = checker.assess(jury[index].as_ref())?;
                if grade == Grade::Wrong {
                    bail!("the jury's answer to case {} is wrong: {}", index + 1, messages[0]);
                }
            }
            let answer = answers.as_ref().ok().and_then(|answers| answers[index].as_ref());
            let assessment = match &answers {
                Ok(_) => checker.assess(answer)?,
                Err(malformed) => Assessment::new(Grade::Wrong, malformed.clone()),
            };
            output.raise(match assessment.grade {
                Grade::Correct => Exit::Success,
                Grade::Wrong => Exit::Negative,
                Grade::Unknown => Exit::Undecided,
            });
            self.show(item, puzzles.len() > 1 && answers.is_ok(), answer, &assessment, common, output)?;
            if answers.is_err() && !common.json {
                break;
            }
        }
        Ok(())
    }

    fn show(
        &self,
        item: Item,
        is_one_of_many: bool,
        answer: Option<&Solution>,
        assessment: &Assessment,
        common: &Common,
        output: &mut Output,
    ) -> Result<()> {
        let Assessment { grade, messages, violations, better } = assessment;
        let (puzzle, verdict): (_, &str) = (&item.entry.puzzle, grade.into());
        if common.json {
            let broken = violations
                .iter()
                .map(|broken| Broken { rule: broken.rule(), cells: puzzle.size().cells(&broken.cells()) });
            let better = better.as_ref().map(|better| json::Solved::new(puzzle, better, Objective::Any));
            output.json(&json::about(item, Json { verdict, messages, violations: broken.collect(), better }));
            return Ok(());
        }
        let case = if is_one_of_many { format!("case {}: ", item.index) } else { String::new() };
        let mut lines: Vec<_> =
            messages.iter().take(RULES_LISTED).map(|message| format!("{case}{verdict}: {message}")).collect();
        lines.extend(
            (messages.len() > RULES_LISTED).then(|| format!("{case}and {} more", messages.len() - RULES_LISTED)),
        );
        let wrong: Vec<_> = violations.iter().flat_map(|broken| broken.cells()).collect();
        let marks = Marks { bulbs: answer.and_then(Solution::bulbs).unwrap_or_default().to_vec(), dots: Vec::new() };
        let scene = |board| Scene { highlights: vec![(&wrong, Highlight::Wrong)], ..Scene::new(board, &marks) };
        if self.to == Some(Format::Svg) {
            present::require_first_picture(item.ordinal)?;
            let picture = match puzzle {
                Puzzle::LightUp(board) => svg::boards(&[scene(board)], &lines),
                Puzzle::Garden(garden) => {
                    svg::garden(garden, better.as_ref().and_then(|better| better.placement()), &lines)
                }
            };
            output.stdout.extend(picture.bytes());
            return Ok(());
        }
        lines.iter().for_each(|line| output.line(line));
        if let (Puzzle::LightUp(board), false) = (puzzle, wrong.is_empty()) {
            terminal::board(&mut output.stdout, &scene(board), common.screen());
        }
        if let Some(better) = better {
            present::describe_placement(output, better);
            present::picture(output, puzzle, better, common.screen());
        }
        Ok(())
    }
}

/// The outer error is a file that cannot be read. The inner one is an answer that makes no sense.
fn read_answers(path: &OsStr, puzzles: &[Puzzle], output: &mut Output) -> Result<Result<Answers, String>> {
    let source = Source::file(path);
    let file = source.open().map_err(in_file(&source.name))?;
    let answers = crate::formats::read_text(file, MAX_BYTES).and_then(|text| answer::read_any(&text, puzzles));
    for warning in answers.iter().flat_map(|(_, warnings)| warnings) {
        output.remark("warning", located(&source.name, warning));
    }
    Ok(answers.map(|(answers, _)| answers).map_err(|error| located(&source.name, &error)))
}

fn marked_bulbs(loaded: &Loaded, output: &mut Output) -> Result<Answers> {
    if loaded.entries.iter().any(|entry| matches!(entry.puzzle, Puzzle::Garden(_))) {
        bail!("a garden needs an ANSWER file, with a number or the JSON of `solve`; `-` is standard input");
    } else if loaded.entries.iter().all(|entry| entry.marks.bulbs.is_empty()) {
        output.remark("note", "the input has no bulbs marked, and no ANSWER was given");
    }
    Ok(loaded.entries.iter().map(|entry| Some(Solution::Bulbs(entry.marks.bulbs.clone()))).collect())
}
