//! `bulbs prove`

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;

use crate::cli::console::{CONSOLE, Output, shown};
use crate::cli::exit::Exit;
use crate::cli::input::Loaded;
use crate::cli::options::Common;
use crate::cli::present;
use crate::records::Versioned;
use crate::{Cell, Error, ErrorKind, Proof, Prover, Solvability, Stop};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs prove 5x3:0a2gBb0B --out unique
  bulbs prove --check unique")]
pub(in crate::cli) struct Flags {
    /// A file, game ID or link with one Light Up board; `-` or nothing is standard input
    input: Option<OsString>,

    /// The folder for claim.cnf and proof.drat
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    out: Option<PathBuf>,

    /// Replace those files if they exist
    #[arg(long)]
    force: bool,

    /// Only check the proof in this folder against the claim there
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

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let prover = Prover::new().limits(common.limits());
        let Some(folder) = &self.out else {
            return recheck(&prover, self.check.as_deref().context("give --out or --check")?, common, output);
        };
        let loaded = Loaded::read(self.input.as_ref(), common.hints(), output)?;
        let item = loaded.only()?;
        let board = item.board_for("prove")?;
        let taken = Prover::FILES.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok());
        if let Some(taken) = taken.as_ref().filter(|_| !self.force) {
            bail!("{} exists; choose another folder, or replace it with --force", shown(taken));
        }

        CONSOLE.set_idle(false);
        let cannot_write = || format!("the folder {} cannot be written", shown(folder));
        let draft = |_: &str| {
            fs::create_dir_all(folder)?;
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
        };
        let finding = match prover.prove(board, draft) {
            Err(error) if error.kind() == ErrorKind::Io => return Err(error).with_context(cannot_write),
            finding => finding?,
        };
        let reason = finding.stop().map(Stop::to_string);
        let Proof { verdict, solutions, files } = finding.into_value();
        let verdict = if verdict == Solvability::None { "unsolvable".to_owned() } else { verdict.to_string() };
        let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
        // The files get their names only once the proof has been checked.
        for ((_, file), path) in files.into_iter().zip(&paths) {
            if self.force { file.persist(path) } else { file.persist_noclobber(path) }.with_context(cannot_write)?;
        }

        let (exit, message) = match (&reason, paths.as_slice()) {
            (Some(stop), _) => (Exit::Undecided, format!("no proof: {stop}")),
            (None, [claim, proof, ..]) => {
                (Exit::Success, format!("proven and checked; {} refutes {}", shown(proof), shown(claim)))
            }
            (None, _) => {
                (Exit::Negative, "there are several solutions, so there is nothing to prove. Two of them:".to_owned())
            }
        };
        output.raise(exit);
        if taken.is_some() && exit != Exit::Success {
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
    if common.json {
        output.json(&Versioned::new(Json {
            verdict: verdict.to_owned(),
            checked: reason.is_none(),
            reason,
            solutions: Vec::new(),
        }));
        return Ok(());
    }
    output.line(format_args!("{verdict}: {}", reason.as_deref().unwrap_or("the proof refutes the claim's formula")));
    if let Some(claim) = &finding.value().comment {
        output.line(format_args!("Its comment says that {claim}."));
    }
    Ok(())
}
