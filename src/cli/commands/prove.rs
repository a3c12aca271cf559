//! `bulbs prove`
//!
//! The claim is the `sat-cells` formula, with one more clause against the known solution if there is
//! one. Its refutation shows that no other solution exists. The files are checked as they lie on disk.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use tempfile::NamedTempFile;

use crate::backend::{Backend, Formula, drat, write};
use crate::base::budget::Budget;
use crate::base::error::printable;
use crate::base::finding::Stop;
use crate::cli::console::{CONSOLE, Output};
use crate::cli::exit::Exit;
use crate::cli::input::{Loaded, Source, in_file};
use crate::cli::json;
use crate::cli::options::Common;
use crate::draw::terminal;
use crate::models::variable_notes;
use crate::solve::Workspace;

use crate::{Board, Cell, Engine, Error, Model, Objective};

/// Starts the first comment of a claim.
const CLAIMS: &str = "If this formula is unsatisfiable,";
const CLAIM: &str = "claim.cnf";
const PROOF: &str = "proof.drat";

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

#[derive(Default, Serialize)]
struct Json {
    verdict: &'static str,
    checked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    solutions: Vec<Vec<Cell>>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let Some(folder) = &self.out else {
            return recheck(self.check.as_deref().context("give --out or --check")?, common, output);
        };
        let loaded = Loaded::read(self.input.as_ref(), common.hints(), output)?;
        let item = loaded.only()?;
        let board = super::board_for("prove", &item.entry.puzzle)?;
        let taken =
            [CLAIM, PROOF].map(|name| folder.join(name)).into_iter().find(|path| path.symlink_metadata().is_ok());
        if let Some(taken) = taken.as_ref().filter(|_| !self.force) {
            bail!("{} exists; choose another folder, or replace it with --force", printable(&taken.to_string_lossy()));
        }
        CONSOLE.set_idle(false);
        let budget = common.solver().limits.start();
        let (solutions, stop) =
            match Workspace::default().two_solutions(board, &budget).or_fault(Engine::Native)?.complete() {
                Ok(solutions) if solutions.len() > 1 => (solutions, None),
                Ok(solutions) => {
                    let stop = self.prove(board, solutions.first().map(Vec::as_slice), folder, &budget)?.err();
                    (solutions, stop)
                }
                Err(stop) => (Vec::new(), Some(stop)),
            };
        let files = printable(&format!("{} refutes {}", folder.join(PROOF).display(), folder.join(CLAIM).display()));
        let (verdict, exit, message) = match (&stop, solutions.len()) {
            (Some(stop), _) => ("unknown", Exit::Undecided, format!("no proof: {stop}")),
            (None, 0) => ("unsolvable", Exit::Success, format!("proven and checked; {files}")),
            (None, 1) => ("unique", Exit::Success, format!("proven and checked; {files}")),
            (None, _) => (
                "multiple",
                Exit::Negative,
                "there are several solutions, so there is nothing to prove. Two of them:".to_owned(),
            ),
        };
        output.raise(exit);
        if taken.is_some() && exit != Exit::Success {
            output.remark(
                "note",
                format_args!("the files in {} are still those of an earlier run", printable(&folder.to_string_lossy())),
            );
        }
        if common.json {
            let solutions = solutions.iter().map(|bulbs| board.size.cells(bulbs)).collect();
            let reason = stop.map(|stop| stop.to_string());
            output.json(&json::about(item, Json { verdict, checked: exit == Exit::Success, reason, solutions }));
            return Ok(());
        }
        output.line(format_args!("{verdict}: {message}"));
        for bulbs in &solutions {
            output.line("");
            terminal::solution(&mut output.stdout, board, bulbs, common.screen());
        }
        Ok(())
    }

    /// The files get their names only once the proof has been checked.
    fn prove(
        &self,
        board: &Board,
        solution: Option<&[usize]>,
        folder: &Path,
        budget: &Budget,
    ) -> Result<Result<(), Stop>> {
        let puzzle = board.clone().into();
        let mut cnf =
            match Model::named("sat-cells")?.encode(&puzzle, Objective::Any, &mut Backend::new(budget.clone(), None)) {
                Ok(Formula::Cnf(cnf)) => cnf,
                Ok(Formula::Linear(_)) => unreachable!("sat-cells is a SAT model"),
                Err(stop) => return Ok(Err(stop)),
            };
        let mut notes = vec![format!(
            "{CLAIMS} the {} board with id {} has {}",
            board.size,
            puzzle.id(),
            if solution.is_some() { "one solution" } else { "no solution" }
        )];
        if let Some(bulbs) = solution {
            cnf.exclude(&board.whites().map(|cell| bulbs.binary_search(&cell).is_ok()).collect::<Vec<_>>());
            notes.push("The last clause excludes that solution.".to_owned());
        }
        notes.extend(variable_notes(&puzzle));
        let cannot_write = || format!("the folder {} cannot be written", printable(&folder.to_string_lossy()));
        fs::create_dir_all(folder).with_context(cannot_write)?;
        let draft =
            || tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).with_context(cannot_write);
        let (claim, proof): (NamedTempFile, NamedTempFile) = (draft()?, draft()?);
        let mut out = BufWriter::new(claim.as_file());
        write::dimacs(&mut out, &cnf, &notes).and_then(|()| out.flush()).with_context(cannot_write)?;
        drop(out);
        match drat::refute(&cnf, &mut BufWriter::new(proof.as_file()), budget) {
            Ok(true) => {}
            Ok(false) => bail!(Error::fault("varisat found a solution that the native engine had ruled out")),
            Err(stop) => return Ok(Err(stop)),
        }
        match check_files(claim.path(), proof.path(), budget)? {
            Ok(Ok(())) => {}
            Ok(Err(cause)) => bail!(Error::fault(format!("the checker refused varisat's proof: {cause}"))),
            Err(stop) => return Ok(Err(stop)),
        }
        for (file, path) in [(claim, folder.join(CLAIM)), (proof, folder.join(PROOF))] {
            if self.force { file.persist(path) } else { file.persist_noclobber(path) }.with_context(cannot_write)?;
        }
        Ok(Ok(()))
    }
}

fn check_files(claim: &Path, proof: &Path, budget: &Budget) -> Result<Result<Result<(), String>, Stop>> {
    let mut checker = drat::Checker::default();
    let mut read = |path: &Path| {
        let source = Source::file(path.as_os_str());
        source.open().and_then(|file| checker.read(BufReader::new(file))).map_err(in_file(&source.name))
    };
    let (claim, proof) = (read(claim)?, read(proof)?);
    Ok(checker.check(claim, &proof, budget))
}

fn recheck(folder: &Path, common: &Common, output: &mut Output) -> Result<()> {
    let (verdict, exit, reason) =
        match check_files(&folder.join(CLAIM), &folder.join(PROOF), &common.solver().limits.start())? {
            Ok(Ok(())) => ("checked", Exit::Success, None),
            Ok(Err(cause)) => ("refused", Exit::Negative, Some(cause)),
            Err(stop) => ("unknown", Exit::Undecided, Some(stop.to_string())),
        };
    output.raise(exit);
    if common.json {
        output.json(&json::versioned(Json { verdict, checked: reason.is_none(), reason, ..Json::default() }));
    } else {
        output
            .line(format_args!("{verdict}: {}", reason.as_deref().unwrap_or("the proof refutes the claim's formula")));
        let first_line = File::open(folder.join(CLAIM)).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
        if let Some((_, claim)) = first_line.as_deref().and_then(|line| line.split_once(CLAIMS)) {
            output.line(format_args!("Its comment says that{}.", printable(claim)));
        }
    }
    Ok(())
}
