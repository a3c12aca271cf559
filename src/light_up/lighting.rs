//! What a player sees of a position without any reasoning: the light, and the rules that are met or
//! broken.

use itertools::Itertools;

use super::Board;
use super::rules::{Referee, Violation};
use crate::base::grid::Cell;

/// The light of a position's bulbs, and how its clues stand. All lists are in reading order.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lighting {
    /// The white cells that are lit, with those that hold a bulb.
    pub lit: Vec<Cell>,
    /// The clues that have exactly their bulbs.
    pub satisfied: Vec<Cell>,
    /// The bulbs that see another, and the clues with too many bulbs or too few sides that are
    /// neither lit nor dotted.
    pub broken: Vec<Cell>,
    /// Whether the bulbs are a solution.
    #[serde(rename = "solved")]
    pub is_solved: bool,
}

impl Lighting {
    /// The bulbs and the dots are in row-major order.
    pub(super) fn of(board: &Board, bulbs: &[usize], dots: &[usize]) -> Self {
        let mut referee = Referee::default();
        let violations = referee.violations(board, bulbs);
        let is_free = |&side: &usize| {
            board.is_white(side) && !referee.is_lit(side) && dots.binary_search(&side).is_err()
        };
        let mut broken = Vec::new();
        let mut unsatisfied = Vec::new();
        for violation in &violations {
            match *violation {
                Violation::WrongCount { clue, needs, has } => {
                    unsatisfied.push(clue);
                    let free = board.size.neighbours(clue).filter(is_free).count();
                    if has > needs || usize::from(has) + free < needs.into() {
                        broken.push(clue);
                    }
                }
                Violation::Dark(_) => {}
                _ => broken.extend(violation.cells()),
            }
        }
        let lit = board.whites().filter(|&white| referee.is_lit(white));
        let clues = board.clues().map(|(clue, _)| clue);
        let satisfied = clues.filter(|clue| unsatisfied.binary_search(clue).is_err());
        let cell = |index| board.size.cell(index);
        Self {
            lit: lit.map(cell).collect(),
            satisfied: satisfied.map(cell).collect(),
            broken: broken.into_iter().sorted().dedup().map(cell).collect(),
            is_solved: violations.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::light_up::Position;

    #[test]
    fn a_clue_is_broken_only_once_it_cannot_be_met() {
        let names = |cells: &[Cell]| cells.iter().join(" ");
        for (grid, lit, satisfied, broken, is_solved) in [
            ("0.2../...../#..0#", 0, "r1c1 r3c4", "", false),
            ("0+2+./...../#..0#", 0, "r1c1 r3c4", "r1c3", false),
            ("0.2../*...*/#..0#", 6, "r3c4", "r1c1 r2c1 r2c5", false),
            ("0.2*./..*../#*.0#", 10, "r1c1 r1c3 r3c4", "", true),
        ] {
            let found = grid.parse::<Position>().unwrap().lighting();
            assert_eq!(found.lit.len(), lit, "{grid}");
            assert_eq!(names(&found.satisfied), satisfied, "{grid}");
            assert_eq!(names(&found.broken), broken, "{grid}");
            assert_eq!(found.is_solved, is_solved, "{grid}");
        }
    }
}
