//! Why a player's mark is wrong.

use itertools::Itertools;
use serde::Serialize;

use super::step::Reasoning;
use super::words;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Cell;
use crate::light_up::deduce::{Play, against_mark};
use crate::light_up::{Instance, Marks};

/// Of more wrong marks, only the first are looked into.
const MOST_MARKS: usize = 8;
/// A longer chain of inferences explains nothing.
const LONGEST_CHAIN: usize = 16;

/// How one wrong mark, with the marks that are not wrong, breaks a rule.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Objection {
    /// The wrong mark.
    pub cell: Cell,
    /// The clues and cells that it rests on.
    pub because: Vec<Cell>,
    /// The cells that would hold a bulb if the mark were right.
    pub supposed_bulbs: Vec<Cell>,
    /// The cells that would then be ruled out, light aside.
    pub supposed_dots: Vec<Cell>,
    /// The objection in words.
    pub text: String,
}

impl Objection {
    /// The shortest that is found. The marks must have a solution without the `mistakes`, which are
    /// sorted.
    pub(super) fn find(
        Instance { board, marks }: Instance,
        mistakes: &[usize],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let is_wrong = |&(cell, _): &(usize, bool)| mistakes.binary_search(&cell).is_ok();
        let right: Marks = marks.iter().filter(|mark| !is_wrong(mark)).collect();
        let mut play = Play::new(board, &right);
        let mut refutations = Vec::new();
        for (cell, has_bulb) in marks.iter().filter(is_wrong).take(MOST_MARKS) {
            let seen = play.sight(cell).find(|seen| right.bulbs.contains(seen));
            if let Some(seen) = seen.filter(|_| has_bulb) {
                let [cell, seen] = [cell, seen].map(|cell| board.size.cell(cell));
                return Ok(Some(Self::in_sight(cell, seen)));
            }
            if play.is_open(cell) {
                refutations.extend(against_mark(&mut play, cell, has_bulb, budget)?);
            }
        }
        refutations.retain(|refutation| refutation.length() <= LONGEST_CHAIN);
        let shortest = refutations.iter().min_by_key(|it| it.length());
        Ok(shortest.map(|refutation| {
            let reasoning = Reasoning::of(refutation);
            let cells = |cells: Vec<usize>| {
                let cells = cells.into_iter().sorted().dedup();
                cells.map(|cell| board.size.cell(cell)).collect()
            };
            Self {
                cell: board.size.cell(refutation.cell),
                because: cells(reasoning.because),
                supposed_bulbs: cells(reasoning.supposed.bulbs),
                supposed_dots: cells(reasoning.supposed.dots),
                text: words::object(board, refutation),
            }
        }))
    }

    fn in_sight(cell: Cell, seen: Cell) -> Self {
        Self {
            cell,
            because: vec![seen],
            supposed_bulbs: Vec::new(),
            supposed_dots: Vec::new(),
            text: format!("The bulb at {cell} sees the one at {seen}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;

    use crate::base::grid::Size;
    use crate::base::random::seeded;
    use crate::light_up::families;
    use crate::{Hinter, Position};

    fn why(position: &str) -> String {
        let advice = Hinter::new().run(&position.parse().unwrap()).unwrap();
        advice.into_value().why.unwrap().text
    }

    #[test]
    fn a_wrong_mark_is_told_its_broken_rule() {
        assert_eq!(
            why("0*2../...../#..0#"),
            "A bulb at r1c2 would be one too many for the 0 at r1c1."
        );
        assert_eq!(
            why("0.2**/...../#..0#"),
            "The bulb at r1c5 sees the one at r1c4."
        );
        let dot = why("0.2+./...../#..0#");
        assert!(dot.starts_with("Suppose that r1c4 is empty."), "{dot}");
    }

    #[test]
    fn only_a_mistake_is_objected_to() {
        let mut explained = 0;
        for seed in 0..300 {
            let rng = &mut seeded(98, seed);
            let board = families::planted(rng, Size::new(7, 7), 0.25, 0.8);
            let mut cells = board.whites().sample(rng, 3);
            cells.sort_unstable();
            let marks = cells.into_iter().zip([true, false, true]).collect();
            let advice = Hinter::new().run(&Position { board, marks }).unwrap();
            if let Some(why) = &advice.value().why {
                assert!(advice.value().mistakes.contains(&why.cell), "{seed}");
                explained += 1;
            }
        }
        assert!(explained > 200, "{explained}");
    }
}
