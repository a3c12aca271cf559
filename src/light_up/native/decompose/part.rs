//! What is left of a board once the forced values are settled, in parts that share no link.
//!
//! Two sorts of cell are left, and both are called *leaves*, after their place in a tree. A
//! *candidate* may still hold a bulb. The other sort cannot, but neither of its runs is yet sure to
//! have one, so it is there to demand light. Every other cell is settled and sure to be lit.

use std::cmp::Reverse;

use super::geometry::Geometry;
use super::reduce::Forced;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::base::system::platform::discard;
use crate::light_up::Instance;

pub(super) struct Leaf {
    /// Its index on the board.
    pub cell: usize,
    pub is_candidate: bool,
    pub row_run: usize,
    pub column_run: usize,
    /// The clues that would count its bulb.
    pub clues: Vec<usize>,
}

impl Leaf {
    pub fn links(&self) -> impl Iterator<Item = usize> {
        let runs = [self.row_run, self.column_run];
        runs.into_iter().chain(self.clues.iter().copied())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A run with one bulb or none.
    OptionalRun,
    /// A run with exactly one bulb.
    RequiredRun,
    /// A clue that still lacks this many bulbs: 1 to 3, since any other number settles its sides.
    Clue(u32),
}

/// A run or a clue.
pub(super) struct Link {
    pub kind: Kind,
    /// In rising order.
    pub leaves: Vec<usize>,
    /// How many of its leaves are candidates.
    pub candidates: u32,
}

/// Leaves and links name each other by their places in these lists.
#[derive(Default)]
pub(super) struct Part {
    /// In row-major order.
    pub leaves: Vec<Leaf>,
    pub links: Vec<Link>,
}

impl Part {
    pub fn runs(&self) -> usize {
        let is_run = |link: &&Link| !matches!(link.kind, Kind::Clue(_));
        self.links.iter().filter(is_run).count()
    }

    fn add_link(&mut self, kind: Kind) -> usize {
        self.links.push(Link {
            kind,
            leaves: Vec::new(),
            candidates: 0,
        });
        self.links.len() - 1
    }

    fn add_leaf(&mut self, leaf: Leaf) {
        for link in leaf.links() {
            self.links[link].leaves.push(self.leaves.len());
            self.links[link].candidates += u32::from(leaf.is_candidate);
        }
        self.leaves.push(leaf);
    }
}

/// Freeing millions of small lists must not delay a run that has been stopped.
impl Drop for Part {
    fn drop(&mut self) {
        discard(std::mem::take(&mut self.leaves));
        discard(std::mem::take(&mut self.links));
    }
}

/// The solutions of a board are these bulbs with any one solution of each part.
pub(super) struct Decomposition {
    pub bulbs: Vec<usize>,
    /// The largest comes first, since it is the likeliest to be out of reach.
    pub parts: Vec<Part>,
}

impl Decomposition {
    /// `None` if the board is found to have no solution.
    pub fn of(instance: Instance, budget: &Budget) -> Result<Option<Self>, Stop> {
        let geometry = Geometry::of(instance.board, budget)?;
        let Some(forced) = Forced::find(&geometry, instance.marks, budget)? else {
            return Ok(None);
        };
        let mut splitter = Splitter::new(&forced, budget);
        let mut bulbs = Vec::new();
        let mut parts = Vec::new();
        for (white, &cell) in geometry.cells.iter().enumerate() {
            if forced.white(white) == Some(true) {
                bulbs.push(cell);
            } else if splitter.is_unclaimed[white] {
                parts.push(splitter.part_around(white)?);
            }
        }
        parts.sort_by_key(|part| Reverse(part.leaves.len()));
        Ok(Some(Self { bulbs, parts }))
    }
}

/// Finds each part by a breadth-first search along the links.
struct Splitter<'a> {
    forced: &'a Forced<'a>,
    budget: &'a Budget,
    pacer: Pacer,
    /// Whether each white is a leaf that no part has yet.
    is_unclaimed: Vec<bool>,
    /// The whites of the current part, in the order in which they were found.
    claimed: Vec<usize>,
    /// The place of each run, and of each clue, among the links of its part.
    link_of_run: Vec<Option<usize>>,
    link_of_clue: Vec<Option<usize>>,
}

impl<'a> Splitter<'a> {
    fn new(forced: &'a Forced<'a>, budget: &'a Budget) -> Self {
        let geometry = forced.geometry;
        let is_leaf = |white: usize| {
            let runs = &geometry.runs_through[white];
            forced.white(white).is_none() || runs.iter().all(|&run| forced.run(run).is_none())
        };
        Self {
            forced,
            budget,
            pacer: Pacer::default(),
            is_unclaimed: (0..geometry.cells.len()).map(is_leaf).collect(),
            claimed: Vec::new(),
            link_of_run: vec![None; geometry.runs.len()],
            link_of_clue: vec![None; geometry.clues.len()],
        }
    }

    fn part_around(&mut self, first: usize) -> Result<Part, Stop> {
        self.budget.check_clock()?;
        let mut part = Part::default();
        let mut leaves = Vec::new();
        self.claimed.clear();
        self.claim(first);
        while let Some(&white) = self.claimed.get(leaves.len()) {
            self.pacer.charge_clock(Work::items(1), self.budget)?;
            leaves.push(self.leaf(white, &mut part));
        }
        leaves.sort_unstable_by_key(|leaf| leaf.cell);
        part.leaves.reserve_exact(leaves.len());
        for leaf in leaves {
            self.pacer.charge_clock(Work::items(1), self.budget)?;
            part.add_leaf(leaf);
        }
        Ok(part)
    }

    fn claim(&mut self, white: usize) {
        if self.is_unclaimed[white] {
            self.is_unclaimed[white] = false;
            self.claimed.push(white);
        }
    }

    /// Adds the leaf's links to the part, and claims their other leaves.
    fn leaf(&mut self, white: usize, part: &mut Part) -> Leaf {
        let geometry = self.forced.geometry;
        let [row_run, column_run] = geometry.runs_through[white];
        let mut leaf = Leaf {
            cell: geometry.cells[white],
            is_candidate: self.forced.white(white).is_none(),
            row_run: self.run_link(row_run, part),
            column_run: self.run_link(column_run, part),
            clues: Vec::new(),
        };
        if leaf.is_candidate {
            for &clue in &geometry.clues_beside[white] {
                leaf.clues.push(self.clue_link(clue, part));
            }
        }
        leaf
    }

    fn run_link(&mut self, run: usize, part: &mut Part) -> usize {
        if let Some(link) = self.link_of_run[run] {
            return link;
        }
        for &white in &self.forced.geometry.runs[run] {
            self.claim(white);
        }
        // A run that is settled as empty has no leaves.
        let kind = match self.forced.run(run) {
            Some(_) => Kind::RequiredRun,
            None => Kind::OptionalRun,
        };
        *self.link_of_run[run].insert(part.add_link(kind))
    }

    fn clue_link(&mut self, clue: usize, part: &mut Part) -> usize {
        if let Some(link) = self.link_of_clue[clue] {
            return link;
        }
        let geometry = self.forced.geometry;
        for &side in &geometry.clues[clue].sides {
            if self.forced.white(side).is_none() {
                self.claim(side);
            }
        }
        let lacking = geometry.clues[clue].number - self.forced.sides_with(clue, Some(true));
        *self.link_of_clue[clue].insert(part.add_link(Kind::Clue(lacking as u32)))
    }
}
