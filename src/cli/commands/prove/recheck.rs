//! `bulbs prove --check`

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};
use bulbs::formats::results::Versioned;
use bulbs::prove::{CheckVerdict, ProofVerdict};
use bulbs::{Finding, ProofCheck, Prover, VeripbProver};

use super::kind::Kind;
use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::output::console::{CONSOLE, Output, shown};

pub(super) fn run(
    folder: &Path,
    kind: Option<Kind>,
    common: &Common,
    output: &mut Output,
) -> Result<()> {
    let finding = match kind {
        Some(kind) => check(folder, kind, common),
        None => check_what_it_holds(folder, common),
    }?;
    output.raise(match finding.value().verdict {
        CheckVerdict::Checked => Exit::Success,
        CheckVerdict::Refused => Exit::Negative,
        _ => Exit::Undecided,
    });
    if common.json {
        output.json(&Versioned::new(&finding));
    } else {
        print(&finding, output);
    }
    Ok(())
}

/// Of a folder with both kinds of proof, both must hold. One with neither lacks a DRAT proof.
fn check_what_it_holds(folder: &Path, common: &Common) -> Result<Finding<ProofCheck>> {
    let has = |kind: Kind| kind.own_files().iter().any(|it| folder.join(it).exists());
    if !has(Kind::Veripb) {
        return check(folder, Kind::Drat, common);
    }
    if has(Kind::Drat) {
        let finding = check(folder, Kind::Drat, common)?;
        if !finding.value().holds {
            return Ok(finding);
        }
    }
    check(folder, Kind::Veripb, common)
}

fn check(folder: &Path, kind: Kind, common: &Common) -> Result<Finding<ProofCheck>> {
    let finding = match kind {
        Kind::Drat => {
            let prover = Prover::new().limits(common.limits());
            prover.check(|name| File::open(folder.join(name)))
        }
        Kind::Veripb => {
            CONSOLE.set_idle(false);
            VeripbProver::new().limits(common.limits()).check(folder)
        }
    };
    // The error starts with the name of a file, which this makes a path.
    finding.map_err(|error| anyhow!("{}{error}", shown(&folder.join(""))))
}

fn print(finding: &Finding<ProofCheck>, output: &mut Output) {
    let check = finding.value();
    let verdict = check.verdict;
    if let Some(stop) = finding.stop() {
        output.line(format_args!("{verdict}: {stop}"));
    } else if let Some(cause) = &check.refusal {
        output.line(format_args!("{verdict}: {cause}"));
    } else if let Some(statement) = &check.statement {
        let success = match statement.verdict() {
            ProofVerdict::Optimal => "the proof bounds the claim's objective",
            _ => "the proof refutes the claim's formula",
        };
        output.line(format_args!("{verdict}: {success}"));
        output.line(format_args!("So {statement}."));
    }
}
