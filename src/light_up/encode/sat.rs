//! Light Up as CNF. Each rule is stated directly, so the models are the solutions; see
//! models/README.md.

use super::runs::{Places, Runs};
use crate::base::finding::Stop;
use crate::formula::{AtMostOne, Cnf, Lit};
use crate::light_up::Board;

/// How "every cell is lit" is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Lighting {
    /// One clause a cell, over all the cells in its sight.
    Cells,
    /// A variable for each run that says it holds a bulb, and two literals a cell.
    Runs,
}

pub(crate) fn encode(
    board: &Board,
    lighting: Lighting,
    at_most_one: AtMostOne,
    cnf: &mut Cnf,
) -> Result<(), Stop> {
    let runs = Runs::of(board);
    let places = Places::of(board, &runs);
    let bulb = cnf.decisions();
    let bulbs_on = |cells: &[usize]| -> Vec<Lit> { cells.iter().map(|&cell| bulb[cell]).collect() };
    for (clue, (bulbs, sides)) in runs.clues.iter().enumerate() {
        cnf.name_constraints(|| places.clue(clue));
        cnf.exactly(&bulbs_on(sides), *bulbs);
    }
    let mut occupied = Vec::new();
    for (number, run) in runs.cells.iter().enumerate() {
        cnf.name_constraints(|| places.run("single", number));
        let bulbs = bulbs_on(run);
        cnf.at_most_one(&bulbs, at_most_one);
        if lighting == Lighting::Runs {
            cnf.name_constraints(|| places.run("def_empty", number));
            let empty = cnf.and(bulbs.iter().map(|&bulb| !bulb));
            cnf.name_variable(empty, || places.run("empty", number));
            occupied.push(!empty);
        }
        cnf.check()?;
    }
    for (cell, through) in runs.through.iter().enumerate() {
        cnf.name_constraints(|| places.lit(cell));
        match lighting {
            Lighting::Cells => cnf.add_clause(runs.in_sight(cell).map(|source| bulb[source])),
            Lighting::Runs => cnf.add_clause(through.map(|run| occupied[run])),
        }
        cnf.check()?;
    }
    Ok(())
}
