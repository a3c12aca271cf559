//! `analyze`, `hint`, `complete` and `generate`.

use std::sync::{Mutex, PoisonError};

use bulbs::{
    BoardGenerator, Completer, GardenGenerator, Handle, Hinter, Limits, PuzzleKind, Series,
    Solvability,
};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::{Given, Options};
use crate::puzzle::Sheet;
use crate::record::{Drawing, Drawn};
use crate::watch::Watch;

#[pyfunction]
pub fn analyze(sheet: &Sheet, options: Options) -> PyResult<Drawn> {
    let position = sheet.position_for("analyze")?;
    let watch = Watch::new();
    let limits = watch.limits(options.limits()?);
    let analysis = watch.run(options.py(), || bulbs::analyze(&position, &limits))?;
    let record = sheet.about(&analysis);
    let drawing = Drawing::of(move || Some(analysis.picture(&position)));
    Ok((record, drawing))
}

#[pyfunction]
pub fn hint(sheet: &Sheet, options: Options) -> PyResult<Drawn> {
    let position = sheet.position_for("hint")?;
    let watch = Watch::new();
    let hinter = Hinter::new()
        .all(options.or_default("all")?)
        .limits(watch.limits(options.limits()?));
    let advice = watch.run(options.py(), || hinter.run(&position))?;
    let record = sheet.about(&advice);
    let drawing = Drawing::of(move || {
        let (text, picture) = advice.pictures(&position).next()?;
        Some(picture.caption([text]))
    });
    Ok((record, drawing))
}

#[pyfunction]
pub fn complete(sheet: &Sheet, options: Options) -> PyResult<Sheet> {
    let board = sheet.board_for("complete")?;
    let watch = Watch::new();
    let completer = Completer::new()
        .given(options.get("seed")?, Completer::seed)
        .given(options.parsed("difficulty")?, Completer::difficulty)
        .limits(watch.limits(options.limits()?));
    let finding = watch.run(options.py(), || completer.run(board))?;
    if let Some(shortfall) = finding.shortfall() {
        return Err(refusal(shortfall.reason));
    }
    Ok(Sheet::generated(finding.into_value().board.into(), 1))
}

/// An iterator, which makes each puzzle when it is asked for.
#[pyclass(module = "bulbs._native")]
pub struct Generated {
    series: Mutex<Series>,
    handle: Handle,
    made: u64,
}

#[pymethods]
impl Generated {
    #[new]
    fn new(options: Options) -> PyResult<Self> {
        let handle = Handle::new();
        let limits = options.limits()?.handle(handle.clone());
        let series = match options.required("kind")? {
            PuzzleKind::LightUp => boards(&options, &limits)?,
            _ => gardens(&options, &limits)?,
        };
        Ok(Self {
            series: Mutex::new(series),
            handle,
            made: 0,
        })
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Sheet>> {
        let series = self
            .series
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let puzzle = Watch::over(self.handle.clone()).run(py, || series.next().transpose())?;
        self.made += 1;
        if let Some(stop) = series.stop().filter(|_| puzzle.is_none()) {
            let cause = format!("puzzle {} was not finished: {stop}", self.made);
            return Err(refusal(cause));
        }
        Ok(puzzle.map(|puzzle| Sheet::generated(puzzle, self.made)))
    }
}

fn boards(options: &Options, limits: &Limits) -> PyResult<Series> {
    let is_unsolvable = options.or_default("unsolvable")?;
    let solutions = match (is_unsolvable, options.or_default("ambiguous")?) {
        (true, true) => return Err(refusal("no board is both unsolvable and ambiguous")),
        (true, false) => Solvability::None,
        (false, true) => Solvability::Multiple,
        (false, false) => Solvability::Unique,
    };
    let [rows, columns] = options.or_default("size")?;
    let generator = BoardGenerator::new(rows, columns)
        .solutions(solutions)
        .keep_clues(options.or_default("keep_clues")?)
        .given(share(options, "walls")?, BoardGenerator::walls)
        .given(options.parsed("symmetry")?, BoardGenerator::symmetry)
        .given(options.parsed("difficulty")?, BoardGenerator::difficulty);
    let (seed, count) = (options.or_default("seed")?, options.or_default("count")?);
    generator.series(seed, count, limits).map_err(refusal)
}

fn gardens(options: &Options, limits: &Limits) -> PyResult<Series> {
    let [rows, columns] = options.or_default("size")?;
    let generator = GardenGenerator::new(rows, columns)
        .given(share(options, "lakes")?, GardenGenerator::lakes)
        .given(options.get("green")?, GardenGenerator::greens)
        .given(options.get("red")?, GardenGenerator::reds)
        .given(options.get("sites")?, GardenGenerator::sites);
    let (seed, count) = (options.or_default("seed")?, options.or_default("count")?);
    generator.series(seed, count, limits).map_err(refusal)
}

/// As for the command, a number from 1 up is a percentage.
fn share(options: &Options, name: &str) -> PyResult<Option<f64>> {
    match options.get::<f64>(name)? {
        None => Ok(None),
        Some(fraction @ 0.0..1.0) => Ok(Some(fraction)),
        Some(percent @ 1.0..=100.0) => Ok(Some(percent / 100.0)),
        Some(_) => Err(refusal(format!(
            "{name}: expected a percentage from 0 to 100, or a fraction below 1"
        ))),
    }
}
