//! Cuts a failed supposition down to the inferences that its broken rule rests on.
//!
//! The *premises* of a mark are the earlier marks that its rule needed. They are followed back from
//! the broken rule as far as the supposition. Whatever else the rounds marked is left out.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::play::{Breach, Mark, Play, Why};

/// The rule behind an inference.
#[derive(Clone, Debug)]
pub(crate) enum Ground {
    /// A clue that has its bulbs.
    Full(usize),
    /// A clue that needs all its open sides.
    Tight(usize),
    /// A dark cell with one open cell in its sight.
    OnlyLight(usize),
    /// The opposite was supposed, and failed.
    Refuted(Box<Refutation>),
}

impl Ground {
    pub(super) fn basic(why: Why) -> Option<Self> {
        match why {
            Why::Full(clue) => Some(Self::Full(clue as usize)),
            Why::Tight(clue) => Some(Self::Tight(clue as usize)),
            Why::OnlyLight(cell) => Some(Self::OnlyLight(cell as usize)),
            Why::Given | Why::LitBy(_) | Why::Refuted(_) => None,
        }
    }
}

/// One use of a rule.
#[derive(Clone, Debug)]
pub(crate) struct Inference {
    pub ground: Ground,
    pub cells: Vec<usize>,
    pub has_bulb: bool,
    /// The cells that it needs empty, and that a supposed bulb has lit.
    pub lit: Vec<usize>,
}

/// How a supposition leads to a broken rule.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    pub cell: usize,
    /// What was supposed.
    pub has_bulb: bool,
    pub inferences: Vec<Inference>,
    pub breach: Breach,
    /// The cells that the breach needs empty, and that a supposed bulb has lit.
    pub lit: Vec<usize>,
    /// The marks from before the supposition that it uses.
    rests_on: Vec<usize>,
}

impl Refutation {
    /// Its inferences, with those of any supposition inside it.
    pub fn length(&self) -> usize {
        let length = |inference: &Inference| match &inference.ground {
            Ground::Refuted(inner) => 1 + inner.length(),
            _ => 1,
        };
        self.inferences.iter().map(length).sum()
    }

    /// The lesser is easier to follow: it is shorter, or else supposes a bulb.
    pub(super) fn effort(&self) -> (usize, bool) {
        (self.length(), !self.has_bulb)
    }

    /// Records the shortest way to a breach of the latest reading. The supposition is at `start` on
    /// the trail, and `inner` has those that failed inside it.
    pub(super) fn shortest(play: &Play, start: usize, inner: &[Self]) -> Option<Self> {
        let trace = Trace { play, start, inner };
        let breaches = play.breaches.iter().sorted().dedup();
        breaches
            .map(|&breach| trace.refutation(breach))
            .min_by_key(Self::effort)
    }
}

/// A play in which a supposition has just failed.
struct Trace<'a> {
    play: &'a Play<'a>,
    /// The supposition's place on the trail.
    start: usize,
    inner: &'a [Refutation],
}

impl Trace<'_> {
    fn refutation(&self, breach: Breach) -> Refutation {
        let broken_by = self.premises_of_breach(breach);
        let mut used = self.marks_behind(&broken_by);
        let inferred = used.split_off(used.partition_point(|&cell| !self.is_supposed(cell)));
        let cell = self.play.trail[self.start] as usize;
        Refutation {
            cell,
            has_bulb: self.has_bulb(cell),
            inferences: self.inferences(inferred),
            breach,
            lit: self.newly_lit(broken_by),
            rests_on: used,
        }
    }

    fn place(&self, cell: usize) -> usize {
        self.play.origins[cell].place as usize
    }

    fn why(&self, cell: usize) -> Why {
        self.play.origins[cell].why
    }

    fn has_bulb(&self, cell: usize) -> bool {
        self.play.marks[cell] == Mark::Bulb
    }

    /// Whether a mark is the supposition, or came after it.
    fn is_supposed(&self, cell: usize) -> bool {
        self.place(cell) >= self.start
    }

    fn is_lit(&self, cell: usize) -> bool {
        matches!(self.why(cell), Why::LitBy(_))
    }

    /// The first `count` sides of a clue that got this mark.
    fn earliest(&self, clue: usize, mark: Mark, count: usize) -> Vec<usize> {
        let sides = self.play.beside(clue);
        let marked = sides.filter(|&side| self.play.marks[side] == mark);
        marked
            .sorted_by_key(|&side| self.place(side))
            .take(count)
            .collect()
    }

    /// How many sides of a clue stay empty.
    fn spare(&self, clue: usize) -> usize {
        self.play.beside(clue).count() - self.play.number(clue)
    }

    fn premises(&self, cell: usize) -> Vec<usize> {
        match self.why(cell) {
            Why::Given => Vec::new(),
            Why::LitBy(bulb) => vec![bulb as usize],
            Why::Full(clue) => {
                self.earliest(clue as usize, Mark::Bulb, self.play.number(clue as usize))
            }
            Why::Tight(clue) => {
                self.earliest(clue as usize, Mark::Empty, self.spare(clue as usize))
            }
            Why::OnlyLight(dark) => {
                let sight = self.play.sight(dark as usize);
                sight.filter(|&seen| seen != cell).collect()
            }
            Why::Refuted(index) => self.inner[index as usize].rests_on.clone(),
        }
    }

    fn premises_of_breach(&self, breach: Breach) -> Vec<usize> {
        match breach {
            Breach::Starved(clue) => self.earliest(clue, Mark::Empty, self.spare(clue) + 1),
            Breach::Overfull(clue) => self.earliest(clue, Mark::Bulb, self.play.number(clue) + 1),
            Breach::Dark(cell) => self.play.sight(cell).collect(),
        }
    }

    /// These marks, their premises and so on, in the order of the trail. A mark from before the
    /// supposition needs no premises.
    fn marks_behind(&self, cells: &[usize]) -> Vec<usize> {
        let mut places = BTreeSet::new();
        let mut pending = cells.to_vec();
        while let Some(cell) = pending.pop() {
            let is_new = places.insert(self.place(cell));
            if is_new && self.is_supposed(cell) {
                pending.extend(self.premises(cell));
            }
        }
        let cell_at = |place: usize| self.play.trail[place] as usize;
        places.into_iter().map(cell_at).collect()
    }

    /// One for each use of a rule. That a bulb lights its sight goes without saying.
    fn inferences(&self, mut cells: Vec<usize>) -> Vec<Inference> {
        cells.retain(|&cell| !self.is_lit(cell));
        let uses = cells.chunk_by(|&a, &b| self.why(a) == self.why(b));
        uses.filter_map(|cells| self.inference(cells)).collect()
    }

    /// For cells that were marked for the same reason. The supposition itself is no inference.
    fn inference(&self, cells: &[usize]) -> Option<Inference> {
        let first = cells[0];
        let ground = match self.why(first) {
            Why::Refuted(index) => Ground::Refuted(Box::new(self.inner[index as usize].clone())),
            why => Ground::basic(why)?,
        };
        Some(Inference {
            ground,
            cells: cells.iter().copied().sorted().collect(),
            has_bulb: self.has_bulb(first),
            lit: self.newly_lit(self.premises(first)),
        })
    }

    /// Those of the cells that a supposed bulb has lit, in row-major order.
    fn newly_lit(&self, mut cells: Vec<usize>) -> Vec<usize> {
        cells.retain(|&cell| self.is_supposed(cell) && self.is_lit(cell));
        cells.sort_unstable();
        cells
    }
}
