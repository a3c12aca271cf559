//! Light Up as CNF. Each rule is stated directly, so the models are the solutions; see models/README.md.

use super::Board;
use super::runs::Runs;
use crate::backend::{AtMostOne, Cnf, Lit};
use crate::base::finding::Stop;

/// How "every cell is lit" is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Lighting {
    /// One clause a cell, over all the cells in its sight.
    Cells,
    /// A variable for each run that says it holds a bulb, and two literals a cell.
    Runs,
}

pub(crate) fn encode(board: &Board, lighting: Lighting, at_most_one: AtMostOne, cnf: &mut Cnf) -> Result<(), Stop> {
    let runs = Runs::of(board);
    let bulb = cnf.decisions();
    let bulbs_on = |cells: &[usize]| -> Vec<Lit> { cells.iter().map(|&cell| bulb[cell]).collect() };
    for (bulbs, sides) in &runs.clues {
        cnf.exactly(&bulbs_on(sides), *bulbs);
    }
    let mut occupied = Vec::new();
    for run in &runs.cells {
        let bulbs = bulbs_on(run);
        cnf.at_most_one(&bulbs, at_most_one);
        if lighting == Lighting::Runs {
            occupied.push(!cnf.and(bulbs.iter().map(|&bulb| !bulb)));
        }
        cnf.check()?;
    }
    for (cell, through) in runs.through.iter().enumerate() {
        match lighting {
            Lighting::Cells => cnf.add_clause(runs.in_sight(cell).map(|source| bulb[source])),
            Lighting::Runs => cnf.add_clause(through.map(|run| occupied[run])),
        }
        cnf.check()?;
    }
    Ok(())
}
