//! The clauses that a proof refutes: the rules, and if a solution is known, "one of its bulbs is
//! missing".
//!
//! That excludes no other solution, since a further bulb would stand on a lit cell. Every helper
//! variable is defined by the bulbs, so the models are the solutions. The size is linear in the
//! board's.
//!
//! Stored proofs are checked by encoding their board again, so these clauses and their order never
//! change.

use itertools::Itertools;

use super::runs::Runs;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::{Cnf, Counter, Lit};
use crate::light_up::Board;

/// A run up to this long is written without helper variables.
const SHORT_RUN: usize = 10;

pub(crate) fn rules(board: &Board, budget: &Budget) -> Result<Cnf, Stop> {
    let runs = Runs::of(board);
    let mut cnf = Cnf::new(runs.through.len(), Counter::Adder, budget.clone());
    let bulb = cnf.decisions();
    let bulbs_on = |cells: &[usize]| cells.iter().map(|&cell| bulb[cell]).collect_vec();
    for (bulbs, sides) in &runs.clues {
        cnf.exactly(&bulbs_on(sides), *bulbs);
        cnf.check()?;
    }
    let mut sources = Vec::new();
    for run in &runs.cells {
        sources.push(at_most_one(&mut cnf, bulbs_on(run)));
        cnf.check()?;
    }
    for &[row, column] in &runs.through {
        let row = &sources[row];
        let column = &sources[column];
        let rest_of_column = column.iter().filter(|source| !row.contains(source));
        cnf.add_clause(row.iter().chain(rest_of_column).copied());
        cnf.check()?;
    }
    cnf.check()?;
    Ok(cnf)
}

/// Adds the clause against a solution, whose bulbs are in row-major order.
pub(crate) fn exclude(cnf: &mut Cnf, board: &Board, bulbs: &[usize]) {
    let decisions = board.whites().zip(cnf.decisions());
    cnf.add_clause(
        decisions
            .filter(|(cell, _)| bulbs.binary_search(cell).is_ok())
            .map(|(_, bulb)| !bulb),
    );
}

/// Returns literals of which one holds exactly if the run has a bulb.
fn at_most_one(cnf: &mut Cnf, bulbs: Vec<Lit>) -> Vec<Lit> {
    if bulbs.len() <= SHORT_RUN {
        for (place, &one) in bulbs.iter().enumerate() {
            for &other in &bulbs[place + 1..] {
                cnf.add_clause([!one, !other]);
            }
        }
        return bulbs;
    }
    // Each helper says that the run has a bulb up to its cell.
    let mut earlier = bulbs[0];
    for &bulb in &bulbs[1..] {
        let so_far = cnf.variable();
        cnf.add_clause([!earlier, !bulb]);
        cnf.add_clause([!earlier, so_far]);
        cnf.add_clause([!bulb, so_far]);
        cnf.add_clause([!so_far, earlier, bulb]);
        earlier = so_far;
    }
    vec![earlier]
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::base::grid::Size;
    use crate::base::random::seeded;
    use crate::formula::{Backend, Formula};
    use crate::light_up::{families, rules::all_solutions};

    #[test]
    fn the_models_are_the_solutions_but_for_the_excluded_one() {
        let sizes = [
            Size::new(4, 4),
            Size::new(1, 13),
            Size::new(2, 11),
            Size::new(11, 2),
        ];
        let mut long_runs = 0;
        for seed in 0..120 {
            let size = sizes[seed as usize % sizes.len()];
            let board = families::any_family(&mut seeded(seed, 0), size, true);
            long_runs += Runs::of(&board)
                .cells
                .iter()
                .filter(|run| run.len() > SHORT_RUN)
                .count();
            let mut expected = all_solutions(&board);
            for bulbs in &mut expected {
                bulbs.sort_unstable();
            }
            let mut cnf = rules(&board, &Budget::default()).unwrap();
            if let Some(known) = expected.pop() {
                exclude(&mut cnf, &board, &known);
            }
            let mut models = Vec::new();
            let keep = |decisions: &[bool]| {
                models.push(board.bulbs(decisions));
                ControlFlow::Continue(())
            };
            Backend::new(Budget::default())
                .enumerate(Formula::Cnf(cnf), keep)
                .unwrap();
            assert!(
                models.iter().sorted().eq(expected.iter().sorted()),
                "{board:?}"
            );
        }
        assert!(long_runs > 0);
    }
}
