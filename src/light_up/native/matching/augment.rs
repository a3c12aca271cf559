//! Bipartite matching between runs and the runs that cross them, by augmenting paths.
//!
//! When no path augments from a run, the search has visited a set of runs that reach one crossing
//! run too few, all matched inside the set. No later path can leave such a set, so it stays *stuck*
//! and is never searched again. Once every run has been tried, the matching is a maximum one.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::light_up::native::propagation::layout::{Layout, Var};

#[derive(Clone, Copy, Default)]
struct Node {
    mate: Option<Var>,
    /// For a crossing run, the run from which the search reached it.
    parent: Var,
    is_visited: bool,
}

#[derive(Default)]
pub(crate) struct Matching {
    nodes: Vec<Node>,
    /// The stuck runs on the side from which paths start, then the current search's queue.
    starts: Vec<Var>,
    crossed: Vec<Var>,
    pacer: Pacer,
}

impl Matching {
    /// Starts an empty matching on `runs`. Usable cells must not lead to any others.
    pub fn reset(&mut self, layout: &Layout, runs: &[Var]) {
        if self.nodes.len() < layout.variables() {
            self.nodes.resize(layout.variables(), Node::default());
        }
        for &run in runs {
            self.nodes[run as usize] = Node::default();
        }
        self.starts.clear();
    }

    /// Tries to match each of `runs`, and gives the number that it could. `usable` gets a cell and
    /// the run that crosses there.
    pub fn grow(
        &mut self,
        layout: &Layout,
        runs: impl Iterator<Item = Var>,
        usable: impl Fn(Var, Var) -> bool,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        runs.map(|run| self.add(layout, run, &usable, budget).map(usize::from))
            .sum()
    }

    /// Tries to match one more run. On a large board, each of the last paths is a search through
    /// most of it.
    pub fn add(
        &mut self,
        layout: &Layout,
        run: Var,
        usable: impl Fn(Var, Var) -> bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let is_matched = self.augment(layout, run, usable);
        self.pacer
            .charge_clock(Work::items(1 + self.crossed.len()), budget)?;
        Ok(is_matched)
    }

    fn augment(&mut self, layout: &Layout, start: Var, usable: impl Fn(Var, Var) -> bool) -> bool {
        let stuck = self.starts.len();
        self.starts.push(start);
        self.crossed.clear();
        let Some(end) = self.find_free(layout, stuck, usable) else {
            return false;
        };
        let mut next = Some(end);
        while let Some(across) = next {
            let run = self.nodes[across as usize].parent;
            self.nodes[across as usize].mate = Some(run);
            next = self.nodes[run as usize].mate.replace(across);
        }
        self.starts.truncate(stuck);
        for &across in &self.crossed {
            self.nodes[across as usize].is_visited = false;
        }
        true
    }

    fn find_free(
        &mut self,
        layout: &Layout,
        mut next: usize,
        usable: impl Fn(Var, Var) -> bool,
    ) -> Option<Var> {
        while let Some(&run) = self.starts.get(next) {
            next += 1;
            for (cell, across) in layout.crossings(run) {
                let node = &mut self.nodes[across as usize];
                if node.is_visited || !usable(cell, across) {
                    continue;
                }
                node.is_visited = true;
                node.parent = run;
                self.crossed.push(across);
                match node.mate {
                    Some(mate) => self.starts.push(mate),
                    None => return Some(across),
                }
            }
        }
        None
    }

    pub fn mate(&self, run: Var) -> Option<Var> {
        self.nodes[run as usize].mate
    }

    pub fn stuck_runs(&self) -> &[Var] {
        &self.starts
    }

    /// The cells that would lead out of the stuck set. None of them is usable.
    pub fn exits(&self, layout: &Layout) -> impl Iterator<Item = Var> {
        let crossings = self.starts.iter().flat_map(|&run| layout.crossings(run));
        crossings
            .filter(|&(_, across)| !self.nodes[across as usize].is_visited)
            .map(|(cell, _)| cell)
    }
}
