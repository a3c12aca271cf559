//! Conflicts that come from counting runs, which learning alone finds only in exponential time.
//!
//! A bulb pairs a row run with a column run, and no run has two, so a solution is a matching. The
//! converse is false: beside a satisfied clue a matching can leave a cell dark. So matchings only
//! ever refute here. Each check runs on a fully propagated state, and records a conflict if it fails.

use super::axis::{COLUMN, ROW};
use super::layout::{Layout, Run, Var};
use super::search::Search;
use super::trail::Value;

fn along(layout: &Layout, runs: &[Var], axis: usize) -> impl Iterator<Item = Var> {
    runs.iter().copied().filter(move |&run| layout.run(run).axis() == axis)
}

impl Search {
    /// Runs that need a bulb must find distinct crossing runs (Hall's theorem). If some cannot, the
    /// premises are that they need one, and that the cells to any other crossing run are empty.
    pub(super) fn needy_runs_lack_partners(&mut self) -> bool {
        let Self { layout, trail, matching, conflict, .. } = self;
        let runs = &self.parts.runs[self.part.runs.clone()];
        [ROW, COLUMN].into_iter().any(|axis| {
            matching.reset(layout, runs);

            let is_needy = |&run: &Var| trail.value(run) == Value::True && layout.run(run).candidates < Run::HAS_BULB;
            let mut needy = along(layout, runs, axis).filter(is_needy);
            let is_stuck = needy.any(|run| !matching.augment(layout, run, |cell, _| trail.is_open(cell)));
            conflict.clear();
            conflict.extend(matching.stuck_runs().iter().copied().chain(matching.exits(layout)));
            is_stuck
        })
    }

    /// The size of a maximum matching on the cells that may hold a bulb.
    pub(super) fn match_candidates(&mut self) -> usize {
        let Self { layout, trail, matching, .. } = self;
        let runs = &self.parts.runs[self.part.runs.clone()];
        matching.reset(layout, runs);
        let usable = |cell, _| trail.value(cell) != Value::False;
        along(layout, runs, ROW).filter(|&run| matching.augment(layout, run, usable)).count()
    }

    /// The rows that are not stuck and the columns that are cover every candidate, and there are as
    /// many as the matching has pairs (König's theorem). The premises are the cells that they miss.
    pub(super) fn cannot_have_more_than(&mut self, bulbs: usize) -> bool {
        let is_capped = self.match_candidates() <= bulbs;
        self.conflict.clear();
        self.conflict.extend(self.matching.exits(&self.layout));
        is_capped
    }

    /// Each bulb makes one row run and one column run true. Beyond the true runs, each pair of a
    /// matching among the undecided ones needs one more, to light the cell where they cross.
    pub(super) fn cannot_have_fewer_than(&mut self, bulbs: usize) -> bool {
        let Self { layout, trail, matching, conflict, .. } = self;
        let runs = &self.parts.runs[self.part.runs.clone()];
        let is_true = |&run: &Var| trail.value(run) == Value::True;
        for axis in [ROW, COLUMN] {
            conflict.clear();
            conflict.extend(along(layout, runs, axis).filter(is_true));
            if conflict.len() >= bulbs {
                return true;
            }
        }
        conflict.extend(along(layout, runs, ROW).filter(is_true));
        matching.reset(layout, runs);
        let undecided = along(layout, runs, ROW).filter(|&run| trail.is_open(run));
        let pairs = undecided.filter(|&run| matching.augment(layout, run, |_, across| trail.is_open(across))).count();
        (conflict.len() + pairs).div_ceil(2) >= bulbs
    }
}
