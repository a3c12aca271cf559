//! `prove`, and the check of a proof's folder.

use std::fs;
use std::path::PathBuf;

use bulbs::prove::check_folder;
use bulbs::{Board, Error, Finding, Objective, Proof, Prover, VeripbProver};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::Options;
use crate::puzzle::Sheet;
use crate::record::versioned;
use crate::watch::Watch;

type Files = Vec<(&'static str, Vec<u8>)>;

/// It gives the proof's files, and writes none.
#[pyfunction]
pub fn prove(sheet: &Sheet, options: Options) -> PyResult<(String, Files)> {
    let board = sheet.board_for("prove")?;
    let objective = options.parsed("objective")?.unwrap_or_default();
    let watch = Watch::new();
    let limits = watch.limits(options.limits()?);
    let (finding, files) = match options.or_default::<String>("format")?.as_str() {
        "drat" if objective == Objective::Any => {
            let finding = watch.run(options.py(), || Prover::new().limits(limits).prove(board))?;
            let files = finding.value().files.clone();
            (finding, files)
        }
        "drat" => return Err(refusal("a DRAT proof has no objective; use veripb")),
        "veripb" => {
            let prover = VeripbProver::new().objective(objective).limits(limits);
            watch.run(options.py(), || by_veripb(&prover, board))?
        }
        _ => return Err(refusal("format: expected `drat` or `veripb`")),
    };
    Ok((sheet.about(finding), files))
}

fn by_veripb(prover: &VeripbProver, board: &Board) -> Result<(Finding<Proof>, Files), Error> {
    let draft = tempfile::tempdir().map_err(Error::io)?;
    let finding = prover.prove(board, draft.path())?;
    let mut files = Vec::new();
    if finding.value().verdict.has_proof() {
        for &name in VeripbProver::FILES {
            let bytes = fs::read(draft.path().join(name)).map_err(Error::io)?;
            files.push((name, bytes));
        }
    }
    Ok((finding, files))
}

/// The names of the files of either kind of proof.
#[pyfunction]
pub fn proof_files() -> Vec<&'static str> {
    [Prover::FILES, VeripbProver::FILES].concat()
}

#[pyfunction]
pub fn check_proof(folder: PathBuf, options: Options) -> PyResult<String> {
    let watch = Watch::new();
    let limits = watch.limits(options.limits()?);
    let finding = watch.run(options.py(), || check_folder(&folder, &limits))?;
    Ok(versioned(finding))
}
