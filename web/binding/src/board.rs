//! Playing and setting Light Up.

use bulbs::{
    Board, BoardGenerator, Completer, Difficulty, Format, Hinter, Limits, Position, Solver, Status,
    Written, analyze,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::puzzles::{Record, Reply, cell, first_of};

#[derive(Deserialize)]
pub struct Wish {
    rows: usize,
    columns: usize,
    difficulty: Option<String>,
    seed: u64,
}

fn grade(name: Option<String>) -> Option<Difficulty> {
    let grades = [
        Difficulty::Easy,
        Difficulty::Medium,
        Difficulty::Hard,
        Difficulty::Expert,
    ];
    grades
        .into_iter()
        .find(|grade| Some(grade.to_string()) == name)
}

impl Wish {
    pub fn grant(self, limits: &Limits) -> Reply {
        let generator = BoardGenerator::new(self.rows, self.columns);
        first_of(
            grade(self.difficulty)
                .into_iter()
                .fold(generator, BoardGenerator::difficulty)
                .series(self.seed, 1, limits)?,
        )
    }
}

pub fn light(position: &Position) -> Reply {
    let lighting = position.lighting();
    Ok(
        json!({"lit": lighting.lit, "satisfied": lighting.satisfied, "broken": lighting.broken, "solved": lighting.is_solved}),
    )
}

pub fn hint(position: &Position, near: Option<[usize; 2]>, limits: Limits) -> Reply {
    let advice = near
        .map(cell)
        .into_iter()
        .fold(Hinter::new().limits(limits), Hinter::near)
        .run(position)?;
    let mut reply: Value = serde_json::from_str(&advice.to_json())?;
    reply["summary"] = json!(advice.summary());
    Ok(reply)
}

/// Says whether there is a mistake, and not where.
pub fn check(position: &Position, limits: Limits) -> Reply {
    let solver = Solver::new().limits(limits);
    Ok(json!(match solver.solve_position(position)?.status() {
        _ if position.lighting().is_solved => "solved",
        Status::Solved => "unfinished",
        Status::Unsolvable
            if solver
                .solve(&position.board().clone().into())?
                .bulbs()
                .is_some() =>
            "mistake",
        Status::Unsolvable => "unsolvable",
        _ => "unknown",
    }))
}

pub fn report(board: &Board, limits: &Limits) -> Reply {
    Ok(serde_json::from_str(
        &analyze(&board.clone().into(), limits)?
            .without_solutions()
            .to_json(),
    )?)
}

pub fn complete(board: &Board, difficulty: Option<String>, seed: u64, limits: Limits) -> Reply {
    let completer = grade(difficulty).into_iter().fold(
        Completer::new().seed(seed).limits(limits),
        Completer::difficulty,
    );
    let completion = completer.run(board)?.into_value();
    let record = Record::of(&Written::puzzle(Format::Json, &completion.board.into())?)?;
    Ok(
        json!({"record": completion.is_found.then_some(record), "loose": completion.loose, "hopeless": completion.is_hopeless}),
    )
}
