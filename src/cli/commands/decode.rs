//! `bulbs decode`
//!
//! Decisions come first in every export and have fixed names, so a solution is read without building
//! the model again. The rules verify it; the other solver's "optimal" or "unsolvable" they cannot.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::ValueEnum;
use serde::Serialize;

use super::export::{FileFormat, Question};
use crate::backend::solution_file::{self, Verdict};
use crate::base::error::{counted, printable};
use crate::base::finding::{Finding, Stop};
use crate::base::platform::Instant;
use crate::cli::console::Output;
use crate::cli::input::{self, Loaded, Source, in_file};
use crate::cli::options::Common;
use crate::cli::{json, present};
use crate::formats::Format;
use crate::garden::rules;
use crate::light_up::rules::Referee;
use crate::models::decision_names;
use crate::puzzle::{Puzzle, Solution};
use crate::{Objective, Outcome, Status};

const MAX_SOLUTION_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
#[command(after_help = "\
Reads the solution files of CaDiCaL, MiniSat, MaxSAT solvers, CBC, HiGHS and GLPK.
Give the same --model, --objective and --at-least as to `export`.

Example:
  printf 's SATISFIABLE\\nv 1 -2 -3 4 0\\n' | bulbs decode 2x2:d - --model sat-cells")]
pub(in crate::cli) struct Flags {
    /// A file, game ID or link with the puzzle
    input: OsString,

    /// The other solver's solution file; `-` is standard input
    solution: OsString,

    #[command(flatten)]
    question: Question,

    /// The format of the answer, as for `solve`; the format of the export is accepted and ignored
    #[arg(long, value_name = "FORMAT", value_parser = answer_format)]
    to: Option<AnswerFormat>,
}

#[derive(Clone, Copy)]
struct AnswerFormat(Option<Format>);

fn answer_format(text: &str) -> Result<AnswerFormat, String> {
    match FileFormat::from_str(text, false) {
        Ok(_) => Ok(AnswerFormat(None)),
        Err(_) => crate::cli::format_flag::format_named(text).map(|format| AnswerFormat(Some(format))),
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    solved: json::Solved<'a>,
    /// Whether the rules have confirmed all that the status says.
    verified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unverified: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u32>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let loaded = Loaded::read(Some(&self.input), common.hints(), output)?;
        let item = loaded.only()?;
        let puzzle = &item.entry.puzzle;
        let model = self.question.model_for(puzzle)?;
        let format = present::format_for(item, self.to.and_then(|to| to.0))?;
        let (mut outcome, unverified) = self.read_outcome(puzzle)?;
        (outcome.engine, outcome.model) = (Some(model.engine()), Some(model.name().to_owned()));
        if let Some(claim) = &unverified {
            output.remark("note", format_args!("unverified: {claim}"));
        }
        present::remark_on(item, &outcome, output);
        output.raise(present::exit_for(&outcome));
        if common.json {
            let solved = json::Solved::new(puzzle, &outcome, self.question.goal.objective);
            let verified = unverified.is_none() && outcome.status() != Status::Unknown;
            output.json(&json::about(
                item,
                Json { solved, verified, unverified: unverified.as_deref(), at_least: self.question.at_least },
            ));
            return Ok(());
        }
        Ok(present::answer(item, &outcome, format, common.screen(), output)?)
    }

    /// The outcome, and whatever in it rests on the other solver's word alone.
    fn read_outcome(&self, puzzle: &Puzzle) -> Result<(Outcome, Option<String>)> {
        let start = Instant::now();
        let name = Source::file(&self.solution).name;
        let solution =
            solution_file::read(&input::read_text(&self.solution, MAX_SOLUTION_BYTES)?).map_err(in_file(&name))?;
        let at_least = self.question.at_least.map(|flowers| flowers as usize);
        let misfit = |cause: &str| format!("{}: the solution does not fit this puzzle: {cause}", printable(&name));
        match (solution.verdict, puzzle, at_least) {
            (Verdict::Undecided, ..) => {
                return Ok((Outcome::bare(puzzle, Status::Unknown, Some(Stop::GaveUp.to_string()), start), None));
            }
            (Verdict::Infeasible, Puzzle::Garden(_), None | Some(0)) => {
                bail!(misfit("every garden has a placement; if the export had --at-least, give it here too"))
            }
            (Verdict::Infeasible, ..) => {
                let what = at_least.map_or("there is no solution".to_owned(), |flowers| {
                    format!("no placement grows {}", counted(flowers, "flower"))
                });
                return Ok((
                    Outcome::bare(puzzle, Status::Unsolvable, None, start),
                    Some(format!("that {what} is the other solver's word")),
                ));
            }
            _ => {}
        }
        let decisions = solution.decisions(&decision_names(puzzle)).map_err(in_file(&name))?;
        let answer = match puzzle {
            Puzzle::LightUp(board) => Solution::Bulbs(board.bulbs(&decisions)),
            Puzzle::Garden(garden) => {
                let placement = garden.placement(&decisions);
                Solution::Flowers(rules::verify(garden, &placement, None).unwrap_or(0), Some(placement))
            }
        };
        let has_objective = self.question.goal.objective != Objective::Any || matches!(puzzle, Puzzle::Garden(_));
        let is_optimal = solution.verdict == Verdict::Optimal;
        let stop = (has_objective && !is_optimal && at_least.is_none()).then_some(Stop::GaveUp);
        let mut outcome =
            Outcome::judge(puzzle, Finding { value: Some(answer).into(), stop }, start, &mut Referee::default());
        if outcome.status() == Status::Invalid {
            bail!(misfit(outcome.reason().unwrap_or_default()));
        } else if outcome.flowers() < at_least {
            bail!(misfit(&format!("it grows only {}", counted(outcome.flowers().unwrap_or(0), "flower"))));
        }
        if outcome.status() == Status::Unknown {
            outcome.reason = Some("the file does not claim that its solution is optimal".to_owned());
        }
        // A bound must be proven, and the other solver's optimum is not.
        outcome.bound = if let Puzzle::Garden(garden) = puzzle { Some(rules::most_conceivable(garden)) } else { None };
        let unverified = match (has_objective, is_optimal, at_least) {
            (true, true, _) => Some("the solution obeys the rules, but that it is optimal is the other solver's word"),
            (true, false, Some(_)) => Some("the placement grows the flowers asked for, but it may not be optimal"),
            _ => None,
        };
        Ok((outcome, unverified.map(String::from)))
    }
}
