//! The check of whichever proof a folder holds.

use std::fs::File;
use std::path::Path;

use super::{ProofCheck, Prover, VeripbProver};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;

/// Checks the DRAT or the VeriPB proof in a folder. If it has both, both must hold.
///
/// # Errors
///
/// If a file is missing or malformed. The message starts with its name.
pub fn check_folder(folder: &Path, limits: &Limits) -> Result<Finding<ProofCheck>, Error> {
    // The puzzle's file has the same name in both kinds.
    let has = |files: &[&str]| files[..2].iter().any(|name| folder.join(name).exists());
    let has_veripb = has(VeripbProver::FILES);
    if has(Prover::FILES) || !has_veripb {
        let prover = Prover::new().limits(limits.clone());
        let finding = prover.check(|name| File::open(folder.join(name)))?;
        if !has_veripb || !finding.value().holds {
            return Ok(finding);
        }
    }
    VeripbProver::new().limits(limits.clone()).check(folder)
}
