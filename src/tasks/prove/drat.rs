//! A claim in CNF, and its refutation in DRAT.
//!
//! The claim is the `sat-cells` formula, with one more clause against the known solution if there is
//! one. Its refutation shows that no other solution exists.

use std::io::{self, BufWriter, Write};

use crate::backend::{Backend, Cnf, Formula, write};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::{Board, Objective};
use crate::models::{Model, variable_notes};
use crate::puzzle::Puzzle;

pub(super) const CLAIM: &str = "claim.cnf";
pub(super) const PROOF: &str = "proof.drat";
/// Starts the first comment of a claim.
pub(super) const CLAIMS: &str = "If this formula is unsatisfiable,";

pub(super) fn encode(board: &Board, solution: Option<&[usize]>, budget: &Budget) -> Result<Cnf, Stop> {
    let model = Model::named("sat-cells").expect("it is built in");
    let formula = model.encode(&board.clone().into(), Objective::Any, &mut Backend::new(budget.clone(), None))?;
    let Formula::Cnf(mut cnf) = formula else { unreachable!("sat-cells is a SAT model") };
    if let Some(bulbs) = solution {
        cnf.exclude(&board.whites().map(|cell| bulbs.binary_search(&cell).is_ok()).collect::<Vec<_>>());
    }
    Ok(cnf)
}

pub(super) fn write_claim(out: impl Write, cnf: &Cnf, board: &Board, is_solvable: bool) -> io::Result<()> {
    let puzzle = Puzzle::from(board.clone());
    let has = if is_solvable { "one solution" } else { "no solution" };
    let mut notes = vec![format!("{CLAIMS} the {} board with id {} has {has}", board.size, puzzle.id())];
    notes.extend(is_solvable.then(|| "The last clause excludes that solution.".to_owned()));
    notes.extend(variable_notes(&puzzle));
    let mut out = BufWriter::new(out);
    write::dimacs(&mut out, cnf, &notes)?;
    out.flush()
}
