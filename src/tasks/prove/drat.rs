//! A claim in CNF, and its refutation in DRAT.
//!
//! The claim is the rules of the board as clauses. If nothing satisfies them, the board is
//! unsolvable. For "unique", a last clause says that a bulb of the known solution is missing. No
//! solution contains another, so if nothing satisfies that claim, there is no second one.

use super::result::ProofCheck;
use super::statement::{Statement, foreign_claim};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::pacer::Pacer;
use crate::formula::drat::{self, Clause};
use crate::formula::{Cnf, Spool, write};
use crate::light_up::encode::claim;
use crate::light_up::{Board, Objective};
use crate::models::variable_notes;
use crate::tasks::bounded::Halt;

pub(super) const CLAIM: &str = "claim.cnf";
pub(super) const PROOF: &str = "proof.drat";

/// The contents of [`CLAIM`] and [`PROOF`].
pub(super) struct Files {
    pub claim: Vec<u8>,
    pub proof: Vec<u8>,
}

pub(super) fn write(statement: &Statement, budget: &Budget) -> Result<Files, Halt> {
    let mut cnf = claim::rules(&statement.board, budget)?;
    let mut notes = vec![format!("If this formula is unsatisfiable, {statement}")];
    if let Some(bulbs) = &statement.bulbs {
        claim::exclude(&mut cnf, &statement.board, bulbs);
        notes.push("The last clause excludes that solution.".to_owned());
    }
    notes.extend(variable_notes(&statement.board.clone().into()));
    let (proof, is_refuted) = Spool::fill_with(budget, |out| drat::refute(&cnf, out, budget))?;
    if !is_refuted {
        let cause = "varisat found a solution that the native engine had ruled out";
        return Err(Error::fault(cause).into());
    }
    let claim = Spool::fill(budget, |out| write::dimacs(out, &cnf, &notes))?;
    Ok(Files { claim, proof })
}

/// Without a board the proof is still followed, since it may be refused.
pub(super) fn check(
    files: &Files,
    board: Option<Board>,
    budget: &Budget,
) -> Result<ProofCheck, Halt> {
    let clauses = read_all(CLAIM, drat::read_claim(&files.claim), budget)?;
    let proof = read_all(PROOF, drat::read_proof(&files.proof), budget)?;
    let mut statement = None;
    if let Some(board) = board {
        let rules = claim::rules(&board, budget)?;
        match statement_of(&clauses, &rules, board) {
            Ok(claimed) => statement = Some(claimed),
            Err(cause) => return Ok(ProofCheck::refused(cause)),
        }
    }
    if let Some(cause) = drat::check(clauses, &proof, budget)? {
        return Ok(ProofCheck::refused(cause));
    }
    Ok(ProofCheck::holding(statement.ok_or(Stop::NoPuzzle)?))
}

fn read_all(
    name: &str,
    clauses: impl Iterator<Item = Result<Clause, Error>>,
    budget: &Budget,
) -> Result<Vec<Clause>, Halt> {
    budget.check()?;
    let mut pacer = Pacer::default();
    let mut all = Vec::new();
    for clause in clauses {
        pacer.charge(Clause::WORK, budget)?;
        all.push(clause.map_err(|error| error.within(name))?);
    }
    Ok(all)
}

/// What the clauses say of the board, or why they are not a claim about it. No comment has a say.
fn statement_of(clauses: &[Clause], rules: &Cnf, board: Board) -> Result<Statement, String> {
    let misfit =
        |clause: &Clause| foreign_claim(&format!("its clause {} does not belong", clause.place));
    let mut clauses = clauses.iter();
    for rule in rules.dimacs_clauses() {
        let Some(clause) = clauses.next() else {
            return Err(foreign_claim("clauses are missing"));
        };
        if !rule.eq(clause.lits.iter().copied()) {
            return Err(misfit(clause));
        }
    }
    let bulbs = match clauses.as_slice() {
        [] => None,
        [last] => Some(excluded_bulbs(last, &board).ok_or_else(|| misfit(last))?),
        [_, extra, ..] => return Err(misfit(extra)),
    };
    let statement = Statement::new(board, bulbs, Objective::Any);
    statement.verify_solution()?;
    Ok(statement)
}

/// The bulbs of a clause that says "one of these is missing", if it is one. Variable 1 is the first
/// white cell, and so on.
fn excluded_bulbs(clause: &Clause, board: &Board) -> Option<Vec<usize>> {
    let whites: Vec<_> = board.whites().collect();
    let mut bulbs = Vec::new();
    for lit in &clause.lits {
        let variable = usize::try_from(lit.checked_neg()?).ok()?;
        bulbs.push(*whites.get(variable.checked_sub(1)?)?);
    }
    bulbs.is_sorted_by(|a, b| a < b).then_some(bulbs)
}
