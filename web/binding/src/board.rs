//! Playing and setting Light Up.

use bulbs::{
    Board, BoardGenerator, Completer, Difficulty, Format, Hinter, Limits, Position, Solver, Status,
    Written, analyze,
};
use serde::Deserialize;
use serde_json::json;

use crate::puzzles::{Record, Reply, cell, first_of};

#[derive(Deserialize)]
pub struct Wish {
    rows: usize,
    columns: usize,
    difficulty: Option<String>,
    seed: u64,
}

fn grade(name: Option<String>) -> Option<Difficulty> {
    name?.parse().ok()
}

impl Wish {
    pub fn grant(self, limits: &Limits) -> Reply {
        let mut generator = BoardGenerator::new(self.rows, self.columns);
        if let Some(difficulty) = grade(self.difficulty) {
            generator = generator.difficulty(difficulty);
        }
        first_of(generator.series(self.seed, 1, limits)?)
    }
}

/// A board of the same size, and of the same grade if that has one. Extreme ones are not made.
pub fn another(board: &Board, seed: u64, limits: &Limits) -> Reply {
    let mut generator = BoardGenerator::new(board.rows(), board.columns());
    if let Some(difficulty) = bulbs::grade(board, limits)?.into_value() {
        generator = generator.difficulty(difficulty.min(Difficulty::Expert));
    }
    first_of(generator.series(seed, 1, limits)?)
}

pub fn light(position: &Position) -> Reply {
    Ok(json!(position.lighting()))
}

pub fn hint(position: &Position, near: Option<[usize; 2]>, limits: Limits) -> Reply {
    let mut hinter = Hinter::new().limits(limits);
    if let Some(near) = near {
        hinter = hinter.near(cell(near));
    }
    let advice = hinter.run(position)?;
    let mut reply = json!(advice);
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
    let analysis = analyze(&board.clone().into(), limits)?;
    Ok(json!(analysis.without_solutions()))
}

pub fn complete(board: &Board, difficulty: Option<String>, seed: u64, limits: Limits) -> Reply {
    let mut completer = Completer::new().seed(seed).limits(limits);
    if let Some(difficulty) = grade(difficulty) {
        completer = completer.difficulty(difficulty);
    }
    let finding = completer.run(board)?;
    if let Some(shortfall) = finding.shortfall() {
        return Ok(json!(shortfall));
    }
    let completed = Written::puzzle(Format::Json, &finding.into_value().board.into())?;
    Ok(json!({"record": Record::of(&completed)?}))
}
