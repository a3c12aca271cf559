//! `bulbs analyze`

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::base::platform::Instant;
use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::options::{Common, Inputs, picture_format};
use crate::cli::{json, present};
use crate::draw::terminal::{self, Screen};
use crate::draw::{Highlight, Scene, svg};
use crate::formats::Format;
use crate::light_up::Marks;
use crate::tasks::analyze::{Analysis, Solvability, analyze};
use crate::{Board, Cell, Engine};

/// The most cells of a list that are named. The picture and the JSON show all.
const CELLS_LISTED: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "\
In the picture, ? is an ambiguous cell, (2) a redundant clue, and [2] a clashing clue or a mistake.

Examples:
  bulbs analyze 5x3:0a2gBb0B
  bulbs analyze 2x2:Bc --to svg > report.svg")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// The form of the report: text or svg
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = picture_format)]
    to: Option<Format>,
}

#[derive(Serialize)]
struct Json {
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    ambiguous: Vec<Cell>,
    clashing: Vec<Cell>,
    redundant: Vec<Cell>,
    mistakes: Vec<Cell>,
    solutions: Vec<Vec<Cell>>,
    seconds: f64,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let (solver, screen) = (common.solver(), common.screen());
        output.raise(Batch::new(&self.inputs.inputs, common)?.run(|item, workspace, output| {
            let (board, marks) = (super::board_for("analyze", &item.entry.puzzle)?, &item.entry.marks);
            let is_svg = present::format_for(item, self.to)? == Format::Svg;
            let start = Instant::now();
            let (analysis, reason) = match analyze(board, marks, &solver.limits.since(start), workspace) {
                Ok(analysis) => (analysis, None),
                Err(stop) => (
                    Analysis::default(),
                    crate::Finding::<()>::stopped(stop).or_fault(Engine::Native)?.stop.map(|stop| stop.to_string()),
                ),
            };
            output.raise(if reason.is_some() { Exit::Undecided } else { Exit::Success });
            if common.json {
                let Analysis { verdict, solutions, ambiguous, clashing, redundant, mistakes } = &analysis;
                let [ambiguous, clashing, redundant, mistakes] =
                    [ambiguous, clashing, redundant, mistakes].map(|cells| board.size.cells(cells));
                let solutions = solutions.iter().map(|bulbs| board.size.cells(bulbs)).collect();
                let seconds = start.elapsed().as_secs_f64();
                output.json(&json::about(
                    item,
                    Json {
                        verdict: verdict.into(),
                        reason,
                        ambiguous,
                        clashing,
                        redundant,
                        mistakes,
                        solutions,
                        seconds,
                    },
                ));
                return Ok(());
            } else if item.ordinal > 0 {
                output.line("");
            }
            let lines = describe(board, marks, &analysis, reason.as_deref());
            draw(board, marks, &analysis, &lines, (!is_svg).then_some(screen), output);
            Ok(())
        }));
        Ok(())
    }
}

fn describe(board: &Board, marks: &Marks, analysis: &Analysis, reason: Option<&str>) -> Vec<String> {
    let list = |name: &str, cells: &[usize]| {
        let named = cells.iter().take(CELLS_LISTED).map(|&cell| board.size.cell(cell)).join(", ");
        match cells.len() {
            0 => format!("{name}: none"),
            1..=CELLS_LISTED => format!("{name}: {named}"),
            all => format!("{name}: {named} and {} more", all - CELLS_LISTED),
        }
    };
    let (verdict, cells) = match analysis.verdict {
        Solvability::None => ("none: no solution", list("clashing clues", &analysis.clashing)),
        Solvability::Unique => ("unique: one solution", list("redundant clues, each alone", &analysis.redundant)),
        Solvability::Multiple => ("multiple: several solutions", list("ambiguous cells", &analysis.ambiguous)),
        Solvability::Unknown => return vec![format!("unknown: {}", reason.unwrap_or_default())],
    };
    [verdict.to_owned(), cells]
        .into_iter()
        .chain((!marks.is_empty()).then(|| list("mistakes", &analysis.mistakes)))
        .collect()
}

/// Draws on a screen, or as SVG without one.
fn draw(
    board: &Board,
    marks: &Marks,
    analysis: &Analysis,
    lines: &[String],
    screen: Option<Screen>,
    output: &mut Output,
) {
    let highlights = vec![
        (analysis.ambiguous.as_slice(), Highlight::Ambiguous),
        (&analysis.redundant, Highlight::Redundant),
        (&analysis.clashing, Highlight::Wrong),
        (&analysis.mistakes, Highlight::Wrong),
    ];
    let report = Scene { highlights, ..Scene::new(board, marks) };
    let Some(screen) = screen else {
        let solutions: Vec<_> =
            analysis.solutions.iter().map(|bulbs| Marks { bulbs: bulbs.clone(), dots: Vec::new() }).collect();
        let scenes: Vec<_> =
            [report].into_iter().chain(solutions.iter().map(|marks| Scene::new(board, marks))).collect();
        return output.stdout.extend(svg::boards(&scenes, lines).bytes());
    };
    lines.iter().for_each(|line| output.line(line));
    terminal::board(&mut output.stdout, &report, screen);
    let titles: &[_] = if analysis.solutions.len() == 1 { &["the solution:"] } else { &["one solution:", "another:"] };
    for (title, bulbs) in titles.iter().zip(&analysis.solutions) {
        output.line(title);
        terminal::solution(&mut output.stdout, board, bulbs, screen);
    }
}
