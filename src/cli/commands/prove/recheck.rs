//! `bulbs prove --check`

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};
use bulbs::formats::results::Versioned;
use bulbs::prove::{CheckVerdict, ProofVerdict, check_folder};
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
    let finding = check(folder, kind, common)?;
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

fn check(folder: &Path, kind: Option<Kind>, common: &Common) -> Result<Finding<ProofCheck>> {
    let limits = common.limits();
    if kind != Some(Kind::Drat) && folder.join(Kind::Veripb.steps_file()).exists() {
        CONSOLE.set_idle(false);
    }
    let finding = match kind {
        None => check_folder(folder, &limits),
        Some(Kind::Drat) => Prover::new()
            .limits(limits)
            .check(|name| File::open(folder.join(name))),
        Some(Kind::Veripb) => VeripbProver::new().limits(limits).check(folder),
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
