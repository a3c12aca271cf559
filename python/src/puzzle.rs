//! A puzzle, with its marks and the place that it came from.

use std::sync::Arc;

use bulbs::formats::results::{About, Source};
use bulbs::{Board, Cell, Entry, Format, Picture, Position, Puzzle, Reader, Written};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::{refusal, warn};
use crate::options::parse;
use crate::record::json;

#[pyclass(frozen, module = "bulbs._native")]
pub struct Sheet {
    pub entry: Arc<Entry>,
    source: Source,
}

#[derive(Serialize, Deserialize)]
struct Essence {
    puzzle: String,
    grid: serde_json::Value,
    green: Option<usize>,
    red: Option<usize>,
}

impl Sheet {
    pub fn new(entry: Entry, name: &str, index: u64) -> Self {
        let source = Source {
            name: name.to_owned(),
            index,
            line: Some(entry.line() as u64),
        };
        Self {
            entry: Arc::new(entry),
            source,
        }
    }

    /// A puzzle that bulbs has made.
    pub fn generated(puzzle: Puzzle, index: u64) -> Self {
        let entry = Entry::new(puzzle, Format::Json, index as usize);
        Self::new(entry, "<generated>", index)
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.entry.puzzle()
    }

    pub fn board_for(&self, task: &str) -> PyResult<&Board> {
        match self.puzzle() {
            Puzzle::LightUp(board) => Ok(board),
            _ => Err(only_boards(task)),
        }
    }

    pub fn position_for(&self, task: &str) -> PyResult<Position> {
        self.entry.position().ok_or_else(|| only_boards(task))
    }

    /// The JSON of a result about this puzzle.
    pub fn about(&self, result: impl Serialize) -> String {
        json(About::new(self.puzzle(), self.source.clone(), result))
    }

    fn written(&self, format: Format) -> PyResult<Written> {
        let written = match self.entry.position() {
            Some(position) => Written::position(format, &position),
            None => Written::puzzle(format, self.puzzle()),
        };
        written.map_err(refusal)
    }
}

fn only_boards(task: &str) -> PyErr {
    refusal(format!("{task} is for Light Up, and this is a garden"))
}

#[pymethods]
impl Sheet {
    /// Reads back the JSON that bulbs has written of a puzzle.
    #[new]
    fn restore(record: &str, source: (String, u64, Option<u64>)) -> PyResult<Self> {
        let mut reader = Reader::new(record.as_bytes()).format(Format::Json);
        let entry = reader.next().ok_or_else(|| refusal("there is no puzzle"))?;
        let (name, index, line) = source;
        Ok(Self {
            entry: Arc::new(entry.map_err(refusal)?),
            source: Source { name, index, line },
        })
    }

    fn id(&self) -> String {
        self.puzzle().id()
    }

    fn source(&self) -> (String, u64, Option<u64>) {
        let Source { name, index, line } = self.source.clone();
        (name, index, line)
    }

    /// A board as a grid with its marks, and a garden as the judge's input.
    fn plain_text(&self) -> PyResult<String> {
        let format = match self.puzzle() {
            Puzzle::LightUp(_) => Format::Text,
            _ => Format::Judge,
        };
        Ok(self.written(format)?.text)
    }

    /// Its JSON, without what follows from the grid.
    fn essence(&self) -> PyResult<String> {
        let record = self.written(Format::Json)?.text;
        let essence: Essence = serde_json::from_str(&record).map_err(refusal)?;
        Ok(json(essence))
    }

    /// It warns of what the format cannot hold.
    fn write(&self, py: Python, format: &str) -> PyResult<String> {
        let written = self.written(parse("format", format)?)?;
        for warning in written.warnings {
            warn(py, warning)?;
        }
        Ok(written.text)
    }

    fn draw_bulbs(&self, bulbs: Vec<(usize, usize)>) -> PyResult<String> {
        Ok(Picture::of_bulbs(self.board_for("a bulb")?, &cells(bulbs)).svg())
    }

    fn draw_placement(
        &self,
        green: Vec<(usize, usize)>,
        red: Vec<(usize, usize)>,
    ) -> PyResult<String> {
        let Puzzle::Garden(garden) = self.puzzle() else {
            return Err(refusal("a placement is for a garden"));
        };
        let picture = Picture::of_placement(garden, &cells(green), &cells(red));
        Ok(picture.map_err(refusal)?.svg())
    }
}

fn cells(pairs: Vec<(usize, usize)>) -> Vec<Cell> {
    let cell = |(row, column)| Cell::new(row, column);
    pairs.into_iter().map(cell).collect()
}
