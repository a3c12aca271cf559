//! Solving, racing the engines, and judging a program's output.

use bulbs::formulation::Listing;
use bulbs::{Answer, Check, Comparison, Engine, Limits, Model, Puzzle, Solver};
use serde::Deserialize;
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

impl Race {
    pub fn run(self, limits: fn(f64) -> Limits) -> Reply {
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
            .run(&puzzle)?;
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

pub fn judge(puzzle: &Puzzle, output: &str, limits: Limits) -> Reply {
    let (answers, warnings) = Answer::read(output.as_bytes(), std::slice::from_ref(puzzle))?;
    let assessment = Check::new().limits(limits).run(puzzle, &answers[0])?;
    let messages: Vec<_> = warnings
        .iter()
        .map(ToString::to_string)
        .chain(assessment.messages)
        .collect();
    Ok(json!({"verdict": assessment.verdict, "messages": messages}))
}
