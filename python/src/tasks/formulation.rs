//! `compare`, `audit`, `export`, `decode`, `report` and `models`.

use std::num::{NonZeroU16, NonZeroU64};

use bulbs::formulation::{Listing, ModelFormat, TableFormat};
use bulbs::{Audit, Comparison, Export, Model, Sweep};
use pyo3::prelude::*;

use crate::contenders::Contenders;
use crate::error::{refusal, warn};
use crate::options::{Given, Options, parse};
use crate::puzzle::Sheet;
use crate::record::{Drawing, Drawn, versioned};
use crate::watch::Watch;

#[pyfunction]
pub fn compare(sheet: &Sheet, options: Options) -> PyResult<String> {
    let mut watch = Watch::new();
    let contenders = Contenders::of(&options, &mut watch)?;
    let limits = watch.limits(options.limits()?);
    let objective = options.parsed("objective")?;
    let limit = options.get("limit")?.map(NonZeroU64::get);
    let repeat = options.get("repeat")?.map(|n: NonZeroU16| n.get().into());
    watch.run(options.py(), || {
        let comparison = contenders
            .comparison(&limits)?
            .given(objective, Comparison::objective)
            .given(limit, Comparison::count_up_to)
            .given(repeat, Comparison::repeat);
        Ok(sheet.about(comparison.run(sheet.puzzle())?))
    })
}

#[pyfunction]
pub fn audit(sheet: &Sheet, options: Options) -> PyResult<Drawn> {
    let mut watch = Watch::new();
    let mut contenders = Contenders::of(&options, &mut watch)?;
    contenders.require_solvers_fit(&[]).map_err(refusal)?;
    let audit = Audit::new(only_model(contenders.models)?)
        .given(options.parsed("objective")?, Audit::objective)
        .given(contenders.sat_solvers.pop(), Audit::sat_solver)
        .given(contenders.ilp_solvers.pop(), Audit::ilp_solver)
        .up_to_symmetry(options.or_default("up_to_symmetry")?)
        .limits(watch.limits(options.limits()?));
    let finding = watch.run(options.py(), || audit.run(sheet.puzzle()))?;
    let record = sheet.about(&finding);
    let entry = sheet.entry.clone();
    let drawing = Drawing::of(move || finding.value().picture(entry.puzzle()));
    Ok((record, drawing))
}

fn only_model(models: Vec<Model>) -> PyResult<Model> {
    let [model] =
        <[Model; 1]>::try_from(models).map_err(|_| refusal("give either a model or an encoder"))?;
    Ok(model)
}

/// `export` and `decode` must ask the same.
fn question(options: &Options, watch: &mut Watch) -> PyResult<Export> {
    let models = Contenders::of(options, watch)?.models;
    Ok(Export::new(only_model(models)?)
        .given(options.parsed("objective")?, Export::objective)
        .given(options.get("at_least")?, Export::at_least)
        .limits(watch.limits(options.limits()?)))
}

#[pyfunction]
pub fn export(sheet: &Sheet, options: Options) -> PyResult<String> {
    let mut watch = Watch::new();
    let export = question(&options, &mut watch)?;
    let format: ModelFormat = options.required("to")?;
    let mut text = Vec::new();
    let written = watch.run(options.py(), || {
        export.write(&mut text, format, sheet.puzzle())
    })?;
    if let Some(stop) = written.stop() {
        return Err(refusal(format!("the model was not finished: {stop}")));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

#[pyfunction]
pub fn decode(sheet: &Sheet, solution: &[u8], options: Options) -> PyResult<String> {
    let mut watch = Watch::new();
    let export = question(&options, &mut watch)?;
    watch.run(options.py(), || {
        Ok(sheet.about(export.decode(solution, sheet.puzzle())?))
    })
}

/// The JSON of the summary, its plot, and its table in each of the formats.
#[pyfunction]
pub fn report(
    files: Vec<(String, Vec<u8>)>,
    options: Options,
) -> PyResult<(String, String, Vec<String>)> {
    let mut sweep = Sweep::new();
    for (name, file) in files {
        let mut warnings = Vec::new();
        let read = sweep.read(file.as_slice(), |warning| warnings.push(warning));
        read.map_err(|error| refusal(error.within(&name)))?;
        for warning in warnings {
            warn(options.py(), warning.within(&name))?;
        }
    }
    let summary = sweep.summary();
    if summary.verdicts.is_empty() {
        return Err(refusal("there are no results"));
    }
    let is_by_size = match options.get::<String>("by")?.as_deref() {
        None => false,
        Some("size") => true,
        Some(_) => return Err(refusal("by: expected `size`")),
    };
    let mut tables = Vec::new();
    for name in options.or_default::<Vec<String>>("formats")? {
        let format: TableFormat = parse("format", &name)?;
        tables.push(match is_by_size {
            true => summary.table_by_size(format),
            false => summary.table(format),
        });
    }
    let plot = match is_by_size {
        true => summary.plot_by_size(),
        false => summary.plot(),
    };
    Ok((summary.to_json(), plot, tables))
}

#[pyfunction]
pub fn models() -> Vec<String> {
    Listing::built_in().into_iter().map(versioned).collect()
}
