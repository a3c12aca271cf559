//! Solving, racing the engines, and judging a program's output.

use bulbs::{Answer, Check, Comparison, Engine, Limits, Model, Objective, Puzzle, Solver};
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
        let (mut engines, mut comparison) =
            (Vec::new(), Comparison::new().limits(limits(self.seconds)));
        for name in &self.contenders {
            match [Engine::Native, Engine::Sat, Engine::Ilp]
                .into_iter()
                .find(|engine| engine.to_string() == *name)
            {
                Some(engine) => engines.push(engine),
                None => comparison = comparison.model(Model::named(name)?),
            }
        }
        let objective = [Objective::Fewest, Objective::Most]
            .into_iter()
            .find(|it| it.to_string() == self.objective);
        let puzzle = self.puzzle.puzzle()?;
        let report = comparison
            .engines(engines)
            .objective(objective.unwrap_or_default())
            .run(&puzzle)?;
        Ok(serde_json::from_str(&report.to_json(&puzzle, "page", 1))?)
    }
}

pub fn solve(puzzle: &Puzzle, limits: Limits) -> Reply {
    Ok(serde_json::from_str(
        &Solver::new().limits(limits).solve(puzzle)?.to_json(),
    )?)
}

pub fn models(puzzle: &Puzzle) -> Reply {
    let models = Model::built_in()
        .into_iter()
        .filter(|model| model.applies_to(puzzle));
    Ok(models
        .map(|model| json!({"name": model.name(), "description": model.description()}))
        .collect())
}

pub fn judge(puzzle: &Puzzle, output: &str, limits: Limits) -> Reply {
    let (answers, warnings) = Answer::read(output.as_bytes(), std::slice::from_ref(puzzle))?;
    let assessment = Check::new()
        .solver(Solver::new().limits(limits))
        .run(puzzle, &answers[0])?;
    let messages: Vec<_> = warnings
        .iter()
        .map(ToString::to_string)
        .chain(assessment.messages)
        .collect();
    Ok(json!({"verdict": assessment.verdict.to_string(), "messages": messages}))
}
