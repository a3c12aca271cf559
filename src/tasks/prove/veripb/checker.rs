//! Has the program VeriPB check a proof's folder.
//!
//! VeriPB says only what the steps conclude about the claim. That the claim is the board's, and
//! that the conclusion is the one that the statement needs, is checked here.

use std::fs::File;
use std::io;
use std::path::Path;

use itertools::Itertools;
use tempfile::NamedTempFile;

use super::{CLAIM, PROOF, claim};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::text::printable;
use crate::formats::read_text;
use crate::process::program::{Abort, Finished, Program};
use crate::tasks::bounded::{Halt, within};
use crate::tasks::prove::result::ProofCheck;
use crate::tasks::prove::statement::{PUZZLE, Statement, read_puzzle};

const COMMAND: &str = "veripb --opb --force-checked-deletion";
const MAX_FILE_BYTES: usize = 2 << 30;
const MAX_OUTPUT_BYTES: usize = 16 << 20;
/// VeriPB's complaint may quote a whole constraint, so only its start is shown.
const WORDS_SHOWN: usize = 40;
const CHARACTERS_SHOWN: usize = 300;

pub(super) fn check(folder: &Path, budget: &Budget) -> Result<ProofCheck, Halt> {
    let claim = read(folder, CLAIM)?;
    let puzzle = read(folder, PUZZLE)?;
    // A missing file is an error, and no refusal by VeriPB.
    open(folder, PROOF)?;
    let claimed = within(budget, move |_| {
        let board = read_puzzle(puzzle.as_bytes())?;
        Ok(claim::statement_of(&claim, board))
    })?;
    let statement = match claimed {
        Ok(statement) => statement,
        Err(cause) => return Ok(ProofCheck::refused(cause)),
    };
    let copy = copy_of_claim(&statement).map_err(|error| {
        Stop::Failed(format!(
            "a temporary copy of the claim could not be written: {error}"
        ))
    })?;
    let proof = std::path::absolute(folder.join(PROOF)).map_err(Error::io)?;
    let run = run_veripb(copy.path(), &proof, budget)?;
    Ok(match refusal(&run, &conclusion_for(&statement)) {
        Some(cause) => ProofCheck::refused(cause),
        None => ProofCheck::holding(statement),
    })
}

fn open(folder: &Path, name: &str) -> Result<File, Error> {
    File::open(folder.join(name)).map_err(|error| Error::io(error).within(name))
}

fn read(folder: &Path, name: &str) -> Result<String, Error> {
    read_text(open(folder, name)?, MAX_FILE_BYTES).map_err(|error| error.within(name))
}

/// VeriPB gets our own copy, so that it cannot read a comment or a line's end otherwise than we did.
fn copy_of_claim(statement: &Statement) -> io::Result<NamedTempFile> {
    let copy = NamedTempFile::new()?;
    claim::write_file(copy.as_file(), statement)?;
    Ok(copy)
}

/// What VeriPB prints for a proof of the statement.
fn conclusion_for(statement: &Statement) -> String {
    match claim::optimum(statement) {
        Some(optimum) => format!("BOUNDS {optimum} <= obj <= {optimum}"),
        None => "UNSATISFIABLE".to_owned(),
    }
}

/// Runs VeriPB until it ends by itself. A crash says nothing about the proof, so it is a stop.
fn run_veripb(claim: &Path, proof: &Path, budget: &Budget) -> Result<Finished, Halt> {
    let program = Program::parse(COMMAND)?.with_arguments([claim, proof]);
    program.require_found().map_err(|_| Stop::NoChecker)?;
    let failure = match program.run(Vec::new(), MAX_OUTPUT_BYTES, budget) {
        Ok(run) if run.status.code().is_some() => return Ok(run),
        Ok(run) => Stop::Failed(format!("veripb ended with {}", run.describe())),
        Err(Abort::Stopped(stop)) => stop,
        Err(abort) => Stop::Failed(format!("veripb: {abort}")),
    };
    Err(failure.into())
}

/// Why the proof does not reach the conclusion, if it does not.
fn refusal(run: &Finished, conclusion: &str) -> Option<String> {
    let errors = String::from_utf8_lossy(&run.errors);
    let said = format!("{}\n{errors}", String::from_utf8_lossy(&run.output));
    let verified = said
        .lines()
        .find_map(|line| line.strip_prefix("s VERIFIED "))
        .filter(|_| run.status.success());
    let Some(verified) = verified else {
        return Some(format!("veripb refuses the proof: {}", gist(&errors)));
    };
    // VeriPB only warns of a step that is taken on trust.
    if said.to_lowercase().contains("assumption") {
        return Some("the proof takes a step on trust".to_owned());
    }
    if verified.trim() != conclusion {
        let other = printable(verified);
        return Some(format!(
            "the proof concludes `{other}`, and not `{conclusion}`"
        ));
    }
    None
}

/// The start of VeriPB's complaint, on one line.
fn gist(errors: &str) -> String {
    let complaint = errors.split("Stack backtrace").next().unwrap_or_default();
    let line = complaint.split_whitespace().take(WORDS_SHOWN).join(" ");
    printable(&line.chars().take(CHARACTERS_SHOWN).collect::<String>())
}
