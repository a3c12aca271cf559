//! The record of a puzzle. It spares other programs the geometry.

use serde::{Deserialize, Serialize};

use super::envelope::VERSION;
use crate::base::grid::Cell;
use crate::light_up::encode::runs::Runs;
use crate::light_up::{Board, Marks};
use crate::puzzle::{Puzzle, PuzzleKind};

/// The grid and the doses are the puzzle. The rest follows from them, and is not read.
#[derive(Serialize, Deserialize)]
pub(crate) struct PuzzleRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    pub puzzle: PuzzleKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<usize>,
    pub grid: Vec<GridRow>,
    #[serde(skip_deserializing)]
    decisions: Vec<Decision>,
    #[serde(skip_deserializing)]
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<Vec<Vec<usize>>>,
    #[serde(skip_deserializing)]
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<Vec<Clue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub green: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub red: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a row of the grid is a string, or a list of digits"
)]
pub(crate) enum GridRow {
    Text(String),
    Digits(Vec<u8>),
}

#[derive(Serialize)]
pub(crate) struct Decision {
    pub name: String,
    pub cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<&'static str>,
}

#[derive(Serialize)]
struct Clue {
    cell: Cell,
    bulbs: usize,
    sides: Vec<usize>,
}

/// The decisions of a puzzle's formulas, in their order.
pub(crate) fn decisions(puzzle: &Puzzle) -> Vec<Decision> {
    let decision = |cell, colour: Option<_>| Decision {
        name: format!("{}_{cell}", colour.unwrap_or("bulb")),
        cell,
        colour,
    };
    match puzzle {
        Puzzle::LightUp(board) => board
            .white_cells()
            .map(|cell| decision(cell, None))
            .collect(),
        Puzzle::Garden(garden) => garden
            .sites()
            .flat_map(|site| ["green", "red"].map(|colour| decision(site, Some(colour))))
            .collect(),
    }
}

impl PuzzleRecord {
    pub fn of(puzzle: &Puzzle, marks: &Marks) -> Self {
        let size = puzzle.size();
        let mut record = Self {
            version: Some(VERSION),
            puzzle: puzzle.kind(),
            id: Some(puzzle.id()),
            rows: Some(size.rows),
            columns: Some(size.columns),
            grid: Vec::new(),
            decisions: decisions(puzzle),
            runs: None,
            clues: None,
            green: None,
            red: None,
        };
        match puzzle {
            Puzzle::LightUp(board) => record.describe_board(board, marks),
            Puzzle::Garden(garden) => {
                let digits = |row: &[crate::garden::Ground]| {
                    GridRow::Digits(row.iter().map(|ground| ground.digit() - b'0').collect())
                };
                record.grid = garden.ground.chunks(size.columns).map(digits).collect();
                (record.green, record.red) = (Some(garden.greens), Some(garden.reds));
            }
        }
        record
    }

    fn describe_board(&mut self, board: &Board, marks: &Marks) {
        let mut symbols: Vec<_> = board
            .tiles
            .iter()
            .map(|tile| char::from(tile.symbol()))
            .collect();
        marks
            .iter()
            .for_each(|(cell, is_bulb)| symbols[cell] = if is_bulb { '*' } else { '+' });
        self.grid = symbols
            .chunks(board.size.columns)
            .map(|row| GridRow::Text(row.iter().collect()))
            .collect();
        let Runs { cells, clues, .. } = Runs::of(board);
        let numbers = |whites: Vec<usize>| whites.into_iter().map(|white| white + 1).collect();
        self.runs = Some(cells.into_iter().map(numbers).collect());
        let clue = |((cell, _), (bulbs, sides))| Clue {
            cell: board.size.cell(cell),
            bulbs,
            sides: numbers(sides),
        };
        self.clues = Some(board.clues().zip(clues).map(clue).collect());
    }
}
