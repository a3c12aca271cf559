//! The cells that hold a bulb in some solutions and not in others.
//!
//! Each cell is assumed to differ from one solution, which gives another or a refutation. Another solution costs time
//! in proportion to its part. So on a large board, most are first looked for in *blocks*, between bands of cells that
//! are kept as they are. Every cell that is left gets its turn on the whole board.

use super::engine::{Native, part_bulbs};
use super::search::{Demand, Search};
use super::trail::{Fact, Value};
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::light_up::{Board, Instance, Marks, Objective};

/// The side of a block, and the distance from one to the next. Few runs are long enough to cross a band.
const BLOCKS: [(usize, usize); 3] = [(20, 32), (44, 56), (100, 112)];
/// The solutions of a part with more bulbs than this are shown at once, and not kept.
const MOST_KEPT: usize = 256;

impl Native {
    /// `visit` sees solutions that between them show each such cell both ways.
    pub fn varying_cells(
        &mut self,
        board: &Board,
        budget: &Budget,
        mut visit: impl FnMut(&[usize]),
    ) -> Finding<Vec<usize>> {
        let varies = Finding::starting_with(vec![false; board.size.area()], |varies| {
            let blocks = BLOCKS.iter().filter(|(_, period)| board.size.area() > 2 * period * period);
            for &(side, period) in blocks {
                let Some(bulbs) = self.solve(board, Objective::Any, budget).complete()? else { return Ok(()) };
                for (down, right) in itertools::iproduct!([0, period / 2], [0, period / 2]) {
                    let is_kept = |&cell: &usize| {
                        let (row, column) = board.size.position(cell);
                        ((row + down) % period).max((column + right) % period) >= side
                    };
                    let (bulbs, dots) =
                        board.whites().filter(is_kept).partition(|cell| bulbs.binary_search(cell).is_ok());
                    self.mark_varying(varies, Instance { board, marks: &Marks { bulbs, dots } }, budget, &mut visit)?;
                }
            }
            self.mark_varying(varies, board.into(), budget, &mut visit)
        });
        varies.map(|varies| (0..varies.len()).filter(|&cell| varies[cell]).collect())
    }

    fn mark_varying(
        &mut self,
        varies: &mut [bool],
        instance: Instance,
        budget: &Budget,
        visit: &mut impl FnMut(&[usize]),
    ) -> Result<(), Stop> {
        if !self.solve_each_part(instance, Objective::Any, budget)? {
            return Ok(());
        }
        visit(&self.bulbs);
        let mut had_bulb = vec![false; varies.len()];
        self.bulbs.iter().for_each(|&bulb| had_bulb[bulb] = true);
        let Self { search, bulbs, starts, .. } = self;
        let first = |part: usize| &bulbs[starts[part]..starts[part + 1]];
        let mut others = vec![Vec::new(); search.parts().count()];
        let ended = others.iter_mut().enumerate().try_for_each(|(part, others)| {
            search.enter(part);
            vary_part(search, varies, &had_bulb, budget, |other| {
                if first(part).len() > MOST_KEPT {
                    visit(&[&bulbs[..starts[part]], &other, &bulbs[starts[part + 1]..]].concat());
                } else {
                    others.push(other);
                }
            })
        });
        // Parts are independent, so one solution of the board shows another solution of each.
        for round in 0..others.iter().map(Vec::len).max().unwrap_or(0) {
            let parts = others
                .iter()
                .enumerate()
                .flat_map(|(part, others)| others.get(round).map_or(first(part), Vec::as_slice));
            visit(&bulbs[..starts[0]].iter().chain(parts).copied().collect::<Vec<_>>());
        }
        ended
    }
}

fn vary_part(
    search: &mut Search,
    varies: &mut [bool],
    had_bulb: &[bool],
    budget: &Budget,
    mut found: impl FnMut(Vec<usize>),
) -> Result<(), Stop> {
    for index in 0..search.parts().cells().len() {
        let cell = search.parts().cells()[index];
        let on_board = search.propagator().layout().board_index(cell);
        search.restart();
        if varies[on_board] || !search.find(Demand::Assume(Fact::new(cell, !had_bulb[on_board])), budget)? {
            continue;
        }
        let (layout, trail) = (search.propagator().layout(), search.propagator().trail());
        for &cell in search.parts().cells() {
            let on_board = layout.board_index(cell);
            varies[on_board] |= had_bulb[on_board] != (trail.value(cell) == Value::True);
        }
        found(part_bulbs(search).collect());
        search.charge(search.parts().cells().len());
    }
    Ok(())
}
