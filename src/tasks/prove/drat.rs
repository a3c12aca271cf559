//! A claim in CNF, and its refutation in DRAT.

use super::statement::{Checked, PUZZLE, Statement};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::formula::drat::{self, STEPS_PER_POLL};
use crate::formula::drat_file::{self, Step};
use crate::formula::{Spool, write};
use crate::light_up::encode::claim;
use crate::light_up::{Board, Objective};
use crate::models::variable_notes;
use crate::tasks::bounded::Halt;

pub(super) const CLAIM: &str = "claim.cnf";
pub(super) const PROOF: &str = "proof.drat";

/// The claim and the proof.
pub(super) fn write(statement: &Statement, budget: &Budget) -> Result<[Vec<u8>; 2], Halt> {
    let mut cnf = claim::rules(&statement.board, budget)?;
    let mut notes = vec![format!("If this formula is unsatisfiable, {statement}")];
    if let Some(bulbs) = &statement.bulbs {
        claim::exclude(&mut cnf, &statement.board, bulbs);
        notes.push("The last clause excludes that solution.".to_owned());
    }
    notes.extend(variable_notes(&statement.board.clone().into()));
    let (proof, is_refuted) = Spool::fill_with(budget, |out| drat::refute(&cnf, out, budget))?;
    if !is_refuted {
        return Err(
            Error::fault("varisat found a solution that the native engine had ruled out").into(),
        );
    }
    Ok([
        Spool::fill(budget, |out| write::dimacs(out, &cnf, &notes))?,
        proof,
    ])
}

pub(super) fn check(
    claim: &[u8],
    proof: &[u8],
    board: Option<Board>,
    budget: &Budget,
) -> Result<Checked, Halt> {
    let claim = collect(CLAIM, drat_file::clauses(claim), budget)?;
    let proof = collect(PROOF, drat_file::steps(proof), budget)?;
    let statement = match board
        .map(|board| statement_of(&claim, board, budget))
        .transpose()?
        .transpose()
    {
        Ok(statement) => statement,
        Err(cause) => return Ok(Checked::Refused(cause)),
    };
    match drat::check(claim, &proof, budget)? {
        Some(cause) => Ok(Checked::Refused(cause)),
        None => Ok(Checked::Holds(statement.ok_or(Stop::NoPuzzle)?)),
    }
}

fn collect(
    name: &str,
    steps: impl Iterator<Item = Result<Step, Error>>,
    budget: &Budget,
) -> Result<Vec<Step>, Halt> {
    let mut all = Vec::new();
    for step in steps {
        if all.len().is_multiple_of(STEPS_PER_POLL) {
            budget.check()?;
        }
        all.push(step.map_err(|error| error.within(name))?);
    }
    Ok(all)
}

/// What the clauses say of the board, or why they are not a claim about it. No comment has a say.
fn statement_of(
    clauses: &[Step],
    board: Board,
    budget: &Budget,
) -> Result<Result<Statement, String>, Stop> {
    let rules = claim::rules(&board, budget)?;
    let rules = rules.dimacs_clauses();
    let foreign = |cause| {
        Ok(Err(format!(
            "the claim is not that of the board in {PUZZLE}: {cause}"
        )))
    };
    let misfit = |clause: &Step| foreign(format!("its clause {} does not belong", clause.place));
    let rest = clauses.get(rules.len()..);
    for (clause, rule) in clauses.iter().zip(rules) {
        if !rule.eq(clause.lits.iter().copied()) {
            return misfit(clause);
        }
    }
    let bulbs = match rest {
        None => return foreign("clauses are missing".to_owned()),
        Some([]) => None,
        Some([last]) => match excluded_bulbs(last, &board) {
            None => return misfit(last),
            bulbs => bulbs,
        },
        Some([_, extra, ..]) => return misfit(extra),
    };
    let statement = Statement {
        board,
        bulbs,
        objective: Objective::Any,
    };
    Ok(statement.verify_solution().map(|()| statement))
}

/// The bulbs of a clause that says "one of these is missing", if it is one.
fn excluded_bulbs(clause: &Step, board: &Board) -> Option<Vec<usize>> {
    let whites: Vec<_> = board.whites().collect();
    let cell = |lit: &i64| {
        whites
            .get(usize::try_from(lit.checked_neg()? - 1).ok()?)
            .copied()
    };
    let bulbs: Vec<_> = clause.lits.iter().map(cell).collect::<Option<_>>()?;
    bulbs.is_sorted_by(|a, b| a < b).then_some(bulbs)
}
