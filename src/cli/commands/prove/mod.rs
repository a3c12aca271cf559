//! `bulbs prove`

mod recheck;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::cli::console::{CONSOLE, Output, shown};
use crate::cli::exit::Exit;
use crate::cli::input::Loaded;
use crate::cli::options::Common;
use crate::cli::{files, present};
use bulbs::{Board, Cell, Limits, Objective, Proof, Prover, Solvability, Stop, VeripbProver};
use recheck::Kind;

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
    #[arg(long, default_value = "any", conflicts_with = "check")]
    objective: Objective,

    /// Replace the proof that the folder holds, of either kind
    #[arg(long)]
    force: bool,

    /// Only check the proof in this folder against the claim and the puzzle there
    #[arg(long, value_name = "DIR", conflicts_with_all = ["input", "out", "force"])]
    check: Option<PathBuf>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Json {
    verdict: &'static str,
    checked: bool,
    reason: Option<String>,
    solutions: Vec<Vec<Cell>>,
}

impl Flags {
    pub fn runs_programs(&self) -> bool {
        self.format == Some(Kind::Veripb) || self.check.is_some()
    }

    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let Some(folder) = &self.out else {
            return recheck::run(
                self.check.as_deref().context("give --out or --check")?,
                self.format,
                common,
                output,
            );
        };
        let kind = self.format.unwrap_or(Kind::Drat);
        if kind == Kind::Drat && self.objective != Objective::Any {
            bail!("a DRAT proof has no objective; add --format veripb");
        }
        let loaded = Loaded::read(self.input.as_ref(), common.hints(), output)?;
        let item = loaded.only()?;
        let board = item.board_for("prove")?;
        let places: Vec<_> = kind.files().iter().map(|name| folder.join(name)).collect();
        let mut foreign: Vec<_> = kind.foreign_files().map(|name| folder.join(name)).collect();
        foreign.retain(|path| path.symlink_metadata().is_ok());
        let require_writable = if self.force {
            files::require_no_input
        } else {
            files::require_free
        };
        places
            .iter()
            .chain(&foreign)
            .try_for_each(|path| require_writable(path))?;
        let is_taken = places
            .iter()
            .chain(&foreign)
            .any(|path| path.symlink_metadata().is_ok());

        CONSOLE.set_idle(false);
        let prove = if kind == Kind::Drat {
            Self::by_drat
        } else {
            Self::by_veripb
        };
        let json = prove(self, board, folder, common.limits())?;
        let (claim, proof) = (shown(&places[0]), shown(&places[1]));
        let (exit, message) = match (json.verdict, &json.reason) {
            ("unknown", Some(stop)) => (Exit::Undecided, format!("no proof: {stop}")),
            (_, Some(stop)) => (
                Exit::Undecided,
                format!("{proof} is written, but not checked: {stop}"),
            ),
            ("multiple", _) => (
                Exit::Negative,
                "there are several solutions, so there is nothing to prove. Two of them:"
                    .to_owned(),
            ),
            ("optimal", _) => {
                let bulbs = format!(
                    "the {} bulbs are {}",
                    self.objective,
                    json.solutions[0].len()
                );
                (
                    Exit::Success,
                    format!("proven and checked; {bulbs}, by {proof} for {claim}"),
                )
            }
            _ => (
                Exit::Success,
                format!("proven and checked; {proof} refutes {claim}"),
            ),
        };
        output.raise(exit);
        if !matches!(json.verdict, "unknown" | "multiple") {
            // What is left of an earlier proof would be checked as a part of this one.
            for path in &foreign {
                fs::remove_file(path)
                    .with_context(|| format!("{} cannot be removed", shown(path)))?;
            }
        } else if is_taken {
            output.remark(
                "note",
                format_args!(
                    "the files in {} are still those of an earlier run",
                    shown(folder)
                ),
            );
        }
        if common.json {
            output.json(&item.about(json));
            return Ok(());
        }
        output.line(format_args!("{}: {message}", json.verdict));
        for bulbs in &json.solutions {
            output.line("");
            present::solution(output, board, bulbs, common.screen());
        }
        Ok(())
    }

    /// Nothing reaches the disk until the proof has been checked.
    fn by_drat(&self, board: &Board, folder: &Path, limits: Limits) -> Result<Json> {
        let finding = Prover::new().limits(limits).prove(board)?;
        let reason = finding.stop().map(|stop| match stop {
            Stop::TimeLimit | Stop::TooLarge => {
                format!(
                    "{stop}; `--format veripb` has the native engine prove it, often far sooner"
                )
            }
            _ => stop.to_string(),
        });
        let Proof {
            verdict,
            solutions,
            files,
        } = finding.into_value();
        files::write_all(
            &files
                .iter()
                .map(|(name, file)| (folder.join(name), file.as_slice()))
                .collect::<Vec<_>>(),
            self.force,
        )?;
        let verdict = match verdict {
            Solvability::None => "unsolvable",
            Solvability::Unique => "unique",
            Solvability::Multiple => "multiple",
            Solvability::Unknown => "unknown",
        };
        Ok(Json {
            verdict,
            checked: !files.is_empty(),
            reason,
            solutions,
        })
    }

    /// A whole proof is kept even if it could not be checked, since that can be done later or
    /// elsewhere.
    fn by_veripb(&self, board: &Board, folder: &Path, limits: Limits) -> Result<Json> {
        let prover = VeripbProver::new().objective(self.objective).limits(limits);
        let draft = files::draft_folder(folder)?;
        let finding = prover.write(board, draft.path())?;
        let (reason, solutions) = (
            finding.stop().map(Stop::to_string),
            finding.value().solutions.clone(),
        );
        let Some(statement) = &finding.value().statement else {
            return Ok(Json {
                verdict: if reason.is_some() {
                    "unknown"
                } else {
                    "multiple"
                },
                checked: false,
                reason,
                solutions,
            });
        };
        let check = prover.check(draft.path())?;
        if let Some(cause) = &check.value().refusal {
            bail!("{cause}; it must be version 3, and if it is, this is a fault in bulbs");
        }
        let open = |name: &&str| Ok((folder.join(name), File::open(draft.path().join(name))?));
        let drafts = VeripbProver::FILES
            .iter()
            .map(open)
            .collect::<Result<Vec<_>>>()?;
        files::write_all(
            &drafts
                .iter()
                .map(|(path, file)| (path.clone(), file))
                .collect::<Vec<_>>(),
            self.force,
        )?;
        let reason = check.stop().map(Stop::to_string);
        Ok(Json {
            verdict: recheck::verdict(statement),
            checked: check.value().holds,
            reason,
            solutions,
        })
    }
}
