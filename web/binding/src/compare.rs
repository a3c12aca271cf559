//! Solving, racing the engines, and judging a program's output.

use bulbs::formats::results::Cost;
use bulbs::formulation::Listing;
use bulbs::{Answer, Check, Comparison, Engine, Limits, Model, Outcome, Puzzle, Solver};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::puzzles::{Record, Reply};

#[derive(Deserialize)]
pub struct Race {
    puzzle: Record,
    /// Engines and built-in models, by name.
    contenders: Vec<String>,
    objective: String,
    seconds: f64,
}

/// One contender's result, before there is a verdict.
#[derive(Serialize)]
struct Finished<'a> {
    contender: &'a str,
    #[serde(flatten)]
    outcome: &'a Outcome,
    #[serde(flatten)]
    cost: Option<Cost>,
}

impl<'a> Finished<'a> {
    fn of(contender: &'a str, outcome: &'a Outcome) -> Self {
        Self {
            contender,
            outcome,
            cost: outcome.cost(),
        }
    }
}

impl Race {
    pub fn run(self, limits: fn(f64) -> Limits, report_result: fn(&str)) -> Reply {
        let mut engines = Vec::new();
        let mut comparison = Comparison::new().limits(limits(self.seconds));
        for name in &self.contenders {
            match name.parse::<Engine>() {
                Ok(engine) => engines.push(engine),
                Err(_) => comparison = comparison.model(Model::named(name)?),
            }
        }
        let puzzle = self.puzzle.puzzle()?;
        let report = comparison
            .engines(engines)
            .objective(self.objective.parse().unwrap_or_default())
            .run_showing(&puzzle, |name, outcome| {
                report_result(&json!(Finished::of(name, outcome)).to_string());
            })?;
        Ok(serde_json::from_str(&report.to_json(&puzzle, "page", 1))?)
    }
}

pub fn solve(puzzle: &Puzzle, limits: Limits) -> Reply {
    Ok(json!(Solver::new().limits(limits).solve(puzzle)?))
}

pub fn models(puzzle: &Puzzle) -> Reply {
    let mut listings = Listing::built_in();
    listings.retain(|listing| listing.puzzle == puzzle.kind());
    Ok(json!(listings))
}

pub fn judge(puzzles: &[Puzzle], output: &str, limits: Limits) -> Reply {
    let (answers, warnings) = Answer::read(output.as_bytes(), puzzles)?;
    let check = Check::new().limits(limits);
    let mut rulings = Vec::new();
    for (assessment, answer) in check.run_all(puzzles, &answers).zip(&answers) {
        let assessment = assessment?;
        let bulbs = match answer {
            Answer::Bulbs(bulbs) => bulbs.as_slice(),
            _ => &[],
        };
        let violations = assessment.violations.iter();
        let broken: Vec<_> = violations.flat_map(|rule| &rule.cells).collect();
        rulings.push(json!({
            "verdict": assessment.verdict,
            "messages": assessment.messages,
            "bulbs": bulbs,
            "broken": broken,
            "better": assessment.better,
        }));
    }
    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    Ok(json!({"rulings": rulings, "warnings": warnings}))
}
