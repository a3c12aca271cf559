//! `bulbs prove`

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;

use crate::cli::console::{CONSOLE, Output, shown};
use crate::cli::exit::Exit;
use crate::cli::input::Loaded;
use crate::cli::options::Common;
use crate::cli::{files, present};
use crate::records::Versioned;
use crate::{Cell, Error, Proof, Prover, Solvability, Statement, Stop};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs prove 5x3:0a2gBb0B --out unique
  bulbs prove --check unique")]
pub(in crate::cli) struct Flags {
    /// A file, game ID or link with one Light Up board; `-` or nothing is standard input
    input: Option<OsString>,

    /// The folder for claim.cnf, proof.drat and puzzle.txt
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    out: Option<PathBuf>,

    /// Replace those files if they exist
    #[arg(long)]
    force: bool,

    /// Only check the proof in this folder against the claim and the puzzle there
    #[arg(long, value_name = "DIR", conflicts_with_all = ["input", "out", "force"])]
    check: Option<PathBuf>,
}

#[derive(Serialize)]
struct Json {
    verdict: String,
    checked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    solutions: Vec<Vec<Cell>>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct CheckJson {
    #[serde(flatten)]
    common: Json,
    proves: Option<&'static str>,
    id: Option<String>,
    warning: Option<&'static str>,
}

const UNTIED: &str = "the folder has no puzzle.txt, so the claim is tied to no board";

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let prover = Prover::new().limits(common.limits());
        let Some(folder) = &self.out else {
            return recheck(&prover, self.check.as_deref().context("give --out or --check")?, common, output);
        };
        let loaded = Loaded::read(self.input.as_ref(), common.hints(), output)?;
        let item = loaded.only()?;
        let board = item.board_for("prove")?;
        let places: Vec<_> = Prover::FILES.iter().map(|name| folder.join(name)).collect();
        if !self.force {
            places.iter().try_for_each(|path| files::require_free(path))?;
        }
        let is_taken = places.iter().any(|path| path.symlink_metadata().is_ok());

        CONSOLE.set_idle(false);
        // Nothing reaches the disk until the proof has been checked.
        let finding = prover.prove(board)?;
        let reason = finding.stop().map(Stop::to_string);
        let Proof { verdict, solutions, files } = finding.into_value();
        let verdict = if verdict == Solvability::None { "unsolvable".to_owned() } else { verdict.to_string() };
        let files: Vec<_> = files.iter().map(|(name, file)| (folder.join(name), file.as_slice())).collect();
        files::write_all(&files, self.force)?;

        let (exit, message) = match (&reason, files.as_slice()) {
            (Some(stop), _) => (Exit::Undecided, format!("no proof: {stop}")),
            (None, [(claim, _), (proof, _), ..]) => {
                (Exit::Success, format!("proven and checked; {} refutes {}", shown(proof), shown(claim)))
            }
            (None, _) => {
                (Exit::Negative, "there are several solutions, so there is nothing to prove. Two of them:".to_owned())
            }
        };
        output.raise(exit);
        if is_taken && exit != Exit::Success {
            output.remark("note", format_args!("the files in {} are still those of an earlier run", shown(folder)));
        }
        if common.json {
            output.json(&item.about(Json { verdict, checked: exit == Exit::Success, reason, solutions }));
            return Ok(());
        }
        output.line(format_args!("{verdict}: {message}"));
        for bulbs in &solutions {
            output.line("");
            present::solution(output, board, bulbs, common.screen());
        }
        Ok(())
    }
}

fn recheck(prover: &Prover, folder: &Path, common: &Common, output: &mut Output) -> Result<()> {
    let in_folder = |error: Error| anyhow!("{}{error}", shown(&folder.join("")));
    let finding = prover.check(|name| File::open(folder.join(name))).map_err(in_folder)?;
    let (verdict, exit, reason) = match (finding.stop(), &finding.value().refusal) {
        (Some(stop), _) => ("unknown", Exit::Undecided, Some(stop.to_string())),
        (None, Some(cause)) => ("refused", Exit::Negative, Some(cause.clone())),
        (None, None) => ("checked", Exit::Success, None),
    };
    output.raise(exit);
    let statement = finding.value().statement.as_ref();
    let warning = (finding.value().holds && statement.is_none()).then_some(UNTIED);
    warning.inspect(|warning| output.remark("warning", warning));
    if common.json {
        let solutions = Vec::from_iter(statement.and_then(Statement::solution));
        output.json(&Versioned::new(CheckJson {
            proves: statement.map(|_| if solutions.is_empty() { "unsolvable" } else { "unique" }),
            id: statement.map(Statement::id),
            warning,
            common: Json { verdict: verdict.to_owned(), checked: reason.is_none(), reason, solutions },
        }));
        return Ok(());
    }
    output.line(format_args!("{verdict}: {}", reason.as_deref().unwrap_or("the proof refutes the claim's formula")));
    if let Some(statement) = statement {
        output.line(format_args!("So {statement}."));
    }
    Ok(())
}
