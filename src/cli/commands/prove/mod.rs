//! `bulbs prove`

mod kind;
mod recheck;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bulbs::prove::ProofVerdict;
use bulbs::{Board, Limits, Objective, Proof, Prover, Stop, VeripbProver};
use serde::Serialize;

use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::input::Loaded;
use crate::cli::output::console::{CONSOLE, Output, shown};
use crate::cli::output::{files, present};
use kind::Kind;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs prove 5x3:0a2gBb0B --out unique
  bulbs prove --check unique")]
pub(in crate::cli) struct Flags {
    /// A file, game ID or link with one Light Up board; `-` or nothing is standard input
    input: Option<OsString>,

    /// The folder for the claim, the proof and the puzzle
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    out: Option<PathBuf>,

    /// The kind of proof [default: drat; with --check, what the folder holds]
    #[arg(long)]
    format: Option<Kind>,

    /// Prove the fewest or the most bulbs; needs --format veripb
    #[arg(long, default_value = "any", conflicts_with = "check", value_parser = crate::cli::flags::values::objective())]
    objective: Objective,

    /// Replace the proof that the folder holds, of either kind
    #[arg(long)]
    force: bool,

    /// Only check the proof in this folder against the claim and the puzzle there
    #[arg(long, value_name = "DIR", conflicts_with_all = ["input", "out", "force"])]
    check: Option<PathBuf>,
}

/// A proof, and why the work on it stopped, with any advice on our flags.
#[derive(Serialize)]
struct Attempt {
    #[serde(flatten)]
    proof: Proof,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Flags {
    pub fn runs_programs(&self) -> bool {
        self.format == Some(Kind::Veripb) || self.check.is_some()
    }

    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        match (&self.out, &self.check) {
            (Some(folder), _) => self.prove(folder, common, output),
            (None, Some(folder)) => recheck::run(folder, self.format, common, output),
            (None, None) => bail!("give --out or --check"),
        }
    }

    fn kind(&self) -> Kind {
        self.format.unwrap_or(Kind::Drat)
    }

    fn prove(&self, folder: &Path, common: &Common, output: &mut Output) -> Result<()> {
        if self.kind() == Kind::Drat && self.objective != Objective::Any {
            bail!("a DRAT proof has no objective; add --format veripb");
        }
        let loaded = Loaded::read(self.input.as_ref(), common.hints(), output)?;
        let item = loaded.only()?;
        let board = item.board_for("prove")?;
        let foreign = existing(folder, &self.kind().other().own_files());
        self.require_room(folder, &foreign)?;
        let is_taken = !foreign.is_empty() || !existing(folder, self.kind().files()).is_empty();

        CONSOLE.set_idle(false);
        let attempt = match self.kind() {
            Kind::Drat => self.by_drat(board, folder, common.limits()),
            Kind::Veripb => self.by_veripb(board, folder, common.limits()),
        }?;
        let proof = &attempt.proof;
        if attempt.reason.is_some() {
            output.raise(Exit::Undecided);
        } else if proof.verdict == ProofVerdict::Multiple {
            output.raise(Exit::Negative);
        }
        if proof.verdict.has_proof() {
            // What is left of an earlier proof would be checked as a part of this one.
            for path in &foreign {
                fs::remove_file(path)
                    .with_context(|| format!("{} cannot be removed", shown(path)))?;
            }
        } else if is_taken {
            let folder = shown(folder);
            let note = format!("the files in {folder} are still those of an earlier run");
            output.remark("note", note);
        }

        if common.json {
            output.json(&item.about(&attempt));
            return Ok(());
        }
        let message = self.message(&attempt, folder);
        output.line(format_args!("{}: {message}", proof.verdict));
        for bulbs in &proof.solutions {
            output.line("");
            present::solution(output, board, bulbs, common.screen());
        }
        Ok(())
    }

    /// Fails before the work, and not after it. `foreign` are the files of the other kind of proof.
    fn require_room(&self, folder: &Path, foreign: &[PathBuf]) -> Result<()> {
        let own = self.kind().files().iter().map(|name| folder.join(name));
        for path in own.chain(foreign.iter().cloned()) {
            if self.force {
                files::require_no_input(&path)?;
            } else {
                files::require_free(&path)?;
            }
        }
        Ok(())
    }

    /// Nothing reaches the disk until the proof has been checked.
    fn by_drat(&self, board: &Board, folder: &Path, limits: Limits) -> Result<Attempt> {
        let finding = Prover::new().limits(limits).prove(board)?;
        let reason = finding.stop().map(|stop| match stop {
            Stop::TimeLimit | Stop::TooLarge => format!(
                "{stop}; `--format veripb` has the native engine prove it, often far sooner"
            ),
            _ => stop.to_string(),
        });
        let proof = finding.into_value();
        let mut contents = Vec::new();
        for (name, bytes) in &proof.files {
            contents.push((folder.join(name), bytes.as_slice()));
        }
        files::write_all(&contents, self.force)?;
        Ok(Attempt { proof, reason })
    }

    /// A whole proof is kept even if it could not be checked, since that can be done later or
    /// elsewhere.
    fn by_veripb(&self, board: &Board, folder: &Path, limits: Limits) -> Result<Attempt> {
        let prover = VeripbProver::new().objective(self.objective).limits(limits);
        let draft = files::draft_folder(folder)?;
        let finding = prover.prove(board, draft.path())?;
        let reason = finding.stop().map(Stop::to_string);
        let proof = finding.into_value();
        if proof.verdict.has_proof() {
            let mut drafts = Vec::new();
            for name in VeripbProver::FILES {
                drafts.push(File::open(draft.path().join(name))?);
            }
            let places = VeripbProver::FILES.iter().map(|name| folder.join(name));
            let contents: Vec<_> = places.zip(&drafts).collect();
            files::write_all(&contents, self.force)?;
        }
        Ok(Attempt { proof, reason })
    }

    fn message(&self, attempt: &Attempt, folder: &Path) -> String {
        let claim = shown(&folder.join(self.kind().claim_file()));
        let steps = shown(&folder.join(self.kind().steps_file()));
        match (attempt.proof.verdict, &attempt.reason) {
            (ProofVerdict::Unknown, Some(stop)) => format!("no proof: {stop}"),
            (_, Some(stop)) => format!("{steps} is written, but not checked: {stop}"),
            (ProofVerdict::Multiple, None) => {
                "there are several solutions, so there is nothing to prove. Two of them:".to_owned()
            }
            (ProofVerdict::Optimal, None) => format!(
                "proven and checked; the {} bulbs are {}, by {steps} for {claim}",
                self.objective,
                attempt.proof.solutions[0].len()
            ),
            (_, None) => format!("proven and checked; {steps} refutes {claim}"),
        }
    }
}

fn existing(folder: &Path, names: &[&str]) -> Vec<PathBuf> {
    names
        .iter()
        .map(|name| folder.join(name))
        .filter(|path| path.symlink_metadata().is_ok())
        .collect()
}
