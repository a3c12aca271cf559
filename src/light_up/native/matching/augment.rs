//! Bipartite matching between runs and the runs that cross them, by augmenting paths.
//!
//! To match a run, a breadth-first search goes to a crossing run, from there to its mate, and so on
//! until a crossing run has no mate. Each run on that path then takes the next as its new mate.
//!
//! When there is no such path, the search has visited a set of runs that reach one crossing run too
//! few, all matched inside the set. No later path can leave such a set, so it stays *stuck* and is
//! never searched again. Once every run has been tried, the matching is a maximum one.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::light_up::native::propagation::{Layout, Var};

#[derive(Clone, Copy, Default)]
struct Node {
    mate: Option<Var>,
    /// For a crossing run, the run from which the search reached it.
    parent: Var,
    /// For a crossing run, whether this search or one that got stuck has reached it.
    is_visited: bool,
}

#[derive(Default)]
pub(super) struct Matching {
    nodes: Vec<Node>,
    /// On the side from which paths start: the stuck runs, then the current search's queue.
    reached: Vec<Var>,
    /// The crossing runs that the current search has visited.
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
        self.reached.clear();
    }

    /// Tries to match each of `runs`, and gives the number that it could.
    pub fn add_all(
        &mut self,
        layout: &Layout,
        runs: impl Iterator<Item = Var>,
        is_usable: impl Fn(Var, Var) -> bool,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let mut pairs = 0;
        for run in runs {
            pairs += usize::from(self.add(layout, run, &is_usable, budget)?);
        }
        Ok(pairs)
    }

    /// Tries to match one more run. `is_usable` gets a cell and the run that crosses there.
    pub fn add(
        &mut self,
        layout: &Layout,
        run: Var,
        is_usable: impl Fn(Var, Var) -> bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let stuck = self.reached.len();
        let end = self.find_path(layout, run, is_usable);
        if let Some(end) = end {
            self.augment(end);
            self.reached.truncate(stuck);
            for &across in &self.crossed {
                self.nodes[across as usize].is_visited = false;
            }
        }
        // On a large board, each of the last paths is a search through most of it.
        let work = Work::items(1 + self.crossed.len());
        self.pacer.charge_clock(work, budget)?;
        Ok(end.is_some())
    }

    pub fn mate(&self, run: Var) -> Option<Var> {
        self.nodes[run as usize].mate
    }

    pub fn stuck_runs(&self) -> &[Var] {
        &self.reached
    }

    /// The crossing runs that the stuck ones can reach.
    pub fn mates_of_stuck_runs(&self) -> impl Iterator<Item = Var> {
        self.reached.iter().filter_map(|&run| self.mate(run))
    }

    /// The cells that would lead out of the stuck set. None of them is usable.
    pub fn exits(&self, layout: &Layout) -> impl Iterator<Item = Var> {
        let crossings = self.reached.iter().flat_map(|&run| layout.crossings(run));
        crossings
            .filter(|&(_, across)| !self.nodes[across as usize].is_visited)
            .map(|(cell, _)| cell)
    }

    /// Returns the end of the path: a crossing run without a mate.
    fn find_path(
        &mut self,
        layout: &Layout,
        start: Var,
        is_usable: impl Fn(Var, Var) -> bool,
    ) -> Option<Var> {
        let mut next = self.reached.len();
        self.reached.push(start);
        self.crossed.clear();
        while let Some(&run) = self.reached.get(next) {
            next += 1;
            for (cell, across) in layout.crossings(run) {
                let node = &mut self.nodes[across as usize];
                if node.is_visited || !is_usable(cell, across) {
                    continue;
                }
                node.is_visited = true;
                node.parent = run;
                self.crossed.push(across);
                match node.mate {
                    Some(mate) => self.reached.push(mate),
                    None => return Some(across),
                }
            }
        }
        None
    }

    /// Pairs the runs of a path anew, from its end back to its start.
    fn augment(&mut self, end: Var) {
        let mut next = Some(end);
        while let Some(across) = next {
            let run = self.nodes[across as usize].parent;
            next = self.mate(run);
            self.nodes[run as usize].mate = Some(across);
            self.nodes[across as usize].mate = Some(run);
        }
    }
}
