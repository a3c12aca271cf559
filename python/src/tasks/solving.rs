//! `solve` and `count`.

use bulbs::{Error, Position, Solver};
use pyo3::prelude::*;

use crate::contenders::Contenders;
use crate::error::warn;
use crate::options::{Given, Options};
use crate::puzzle::Sheet;
use crate::watch::{Watch, with_head_start};

#[pyfunction]
pub fn solve(sheet: &Sheet, options: Options) -> PyResult<String> {
    let position = position_to_keep(sheet, &options)?;
    with_solver(sheet, &options, |solver| {
        let outcome = match &position {
            Some(position) => solver.solve_position(position)?,
            None => solver.solve(sheet.puzzle())?,
        };
        Ok(sheet.about(outcome))
    })
}

#[pyfunction]
pub fn count(sheet: &Sheet, options: Options) -> PyResult<String> {
    let board = sheet.board_for("count")?;
    let limit = options.get::<u64>("limit")?.filter(|&limit| limit > 0);
    let position = position_to_keep(sheet, &options)?;
    with_solver(sheet, &options, |solver| {
        let counted = match &position {
            Some(position) => solver.count_position(position, limit)?,
            None => solver.count(board, limit)?,
        };
        Ok(sheet.about(counted))
    })
}

fn position_to_keep(sheet: &Sheet, options: &Options) -> PyResult<Option<Position>> {
    if !sheet.entry.has_marks() {
        return Ok(None);
    }
    if options.or_default("keep_marks")? {
        return Ok(sheet.entry.position());
    }
    let advice = "ignored the bulbs and dots; keep_marks=True honours them";
    warn(options.py(), advice)?;
    Ok(None)
}

fn with_solver(
    sheet: &Sheet,
    options: &Options,
    work: impl Fn(Solver) -> Result<String, Error> + Sync,
) -> PyResult<String> {
    let mut watch = Watch::new();
    let contenders = Contenders::of(options, &mut watch)?;
    let is_native = !contenders.go_beyond_native();
    let solver = contenders
        .solver()?
        .given(options.parsed("objective")?, Solver::objective)
        .fallback(!options.or_default::<bool>("no_fallback")?);
    let within = |limits| work(solver.clone().limits(limits));
    if is_native {
        return with_head_start(options.py(), sheet.puzzle(), options.limits()?, within);
    }
    let limits = watch.limits(options.limits()?);
    watch.run(options.py(), || within(limits))
}
