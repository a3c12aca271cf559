//! `bulbs prove --check`

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};
use serde::Serialize;

use crate::cli::console::{CONSOLE, Output, shown};
use crate::cli::exit::Exit;
use crate::cli::options::Common;
use bulbs::formats::results::Versioned;
use bulbs::{Cell, Error, Objective, Prover, Statement, VeripbProver};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Kind {
    /// From the SAT engine, with a built-in checker
    Drat,
    /// From the native engine, checked by the `veripb` command
    Veripb,
}

impl Kind {
    pub fn files(self) -> &'static [&'static str] {
        if self == Self::Drat {
            Prover::FILES
        } else {
            VeripbProver::FILES
        }
    }

    /// The files of the other kind of proof that this one does not have too.
    pub fn foreign_files(self) -> impl Iterator<Item = &'static str> {
        let all = Prover::FILES.iter().chain(VeripbProver::FILES).copied();
        all.filter(move |name| !self.files().contains(name))
    }
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Json {
    verdict: &'static str,
    checked: bool,
    reason: Option<String>,
    solutions: Vec<Vec<Cell>>,
    proves: Option<&'static str>,
    objective: Option<String>,
    id: Option<String>,
}

pub(super) fn verdict(statement: &Statement) -> &'static str {
    match (statement.solution(), statement.objective()) {
        (None, _) => "unsolvable",
        (_, Objective::Any) => "unique",
        _ => "optimal",
    }
}

/// Of a folder with both kinds of proof, both must hold.
pub(super) fn run(
    folder: &Path,
    kind: Option<Kind>,
    common: &Common,
    output: &mut Output,
) -> Result<()> {
    let has = |it: Kind| {
        kind.map_or_else(
            || {
                it.files()[..2]
                    .iter()
                    .any(|name| folder.join(name).exists())
            },
            |kind| kind == it,
        )
    };
    let in_folder = |error: Error| anyhow!("{}{error}", shown(&folder.join("")));
    let by_drat = || {
        Prover::new()
            .limits(common.limits())
            .check(|name| File::open(folder.join(name)))
            .map_err(in_folder)
    };
    let finding = match (has(Kind::Drat) || !has(Kind::Veripb))
        .then(by_drat)
        .transpose()?
    {
        Some(finding) if !finding.value().holds || !has(Kind::Veripb) => finding,
        _ => {
            CONSOLE.set_idle(false);
            VeripbProver::new()
                .limits(common.limits())
                .check(folder)
                .map_err(in_folder)?
        }
    };
    let (outcome, exit, reason) = match (finding.stop(), &finding.value().refusal) {
        (Some(stop), _) => ("unknown", Exit::Undecided, Some(stop.to_string())),
        (None, Some(cause)) => ("refused", Exit::Negative, Some(cause.clone())),
        (None, None) => ("checked", Exit::Success, None),
    };
    output.raise(exit);
    let statement = finding.value().statement.as_ref();
    let objective = statement
        .map(Statement::objective)
        .filter(|&objective| objective != Objective::Any);
    if common.json {
        output.json(&Versioned::new(Json {
            verdict: outcome,
            checked: reason.is_none(),
            reason,
            solutions: Vec::from_iter(statement.and_then(Statement::solution)),
            proves: statement.map(verdict),
            objective: objective.map(|objective| objective.to_string()),
            id: statement.map(Statement::id),
        }));
        return Ok(());
    }
    let success = if objective.is_some() {
        "the proof bounds the claim's objective"
    } else {
        "the proof refutes the claim's formula"
    };
    output.line(format_args!(
        "{outcome}: {}",
        reason.as_deref().unwrap_or(success)
    ));
    if let Some(statement) = statement {
        output.line(format_args!("So {statement}."));
    }
    Ok(())
}
