//! Light Up as an integer program. Each rule is one family of rows; see models/README.md.

use itertools::Itertools;

use super::runs::{Places, Runs};
use crate::base::finding::Stop;
use crate::formula::{Linear, Relation};
use crate::light_up::Board;

/// How the two rules about light are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Rows {
    /// A packing row for each run, and a covering row over each cell's sight.
    Cells,
    /// A variable for each run's number of bulbs, which leaves three terms in a covering row.
    Runs,
    /// As `Cells`, with a row for each pair of a run. Its relaxation is much weaker.
    Pairwise,
}

pub(crate) fn encode(board: &Board, rows: Rows, linear: &mut Linear) -> Result<(), Stop> {
    let runs = Runs::of(board);
    let places = Places::of(board, &runs);
    let bulb = linear.decisions();
    let one = |cell: &usize| (1, bulb[*cell]);
    for (clue, (bulbs, sides)) in runs.clues.iter().enumerate() {
        linear.name_constraints(|| places.clue(clue));
        linear.add_row(sides.iter().map(one), Relation::Equal, *bulbs as i64);
    }
    let mut occupied = Vec::new();
    for (number, run) in runs.cells.iter().enumerate() {
        linear.name_constraints(|| places.run("single", number));
        match rows {
            Rows::Cells if run.len() > 1 => {
                linear.add_row(run.iter().map(one), Relation::AtMost, 1)
            }
            Rows::Cells => {}
            Rows::Pairwise => {
                for pair in run.iter().combinations(2) {
                    linear.add_row(pair.into_iter().map(one), Relation::AtMost, 1);
                }
            }
            Rows::Runs => {
                let total = linear.continuous(0, 1);
                linear.name_variable(total, || places.run("occupied", number));
                linear.add_row(run.iter().map(one).chain([(-1, total)]), Relation::Equal, 0);
                occupied.push(total);
            }
        }
        linear.check()?;
    }
    for (cell, &[row, column]) in runs.through.iter().enumerate() {
        linear.name_constraints(|| places.lit(cell));
        if rows == Rows::Runs {
            // Both runs count a bulb on the cell itself, so taking it off once tightens the row.
            let terms = [(1, occupied[row]), (1, occupied[column]), (-1, bulb[cell])];
            linear.add_row(terms, Relation::AtLeast, 1);
        } else {
            let terms = runs.in_sight(cell).map(|source| one(&source));
            linear.add_row(terms, Relation::AtLeast, 1);
        }
        linear.check()?;
    }
    Ok(())
}
