//! Cuts a failed supposition down to the inferences that its broken rule rests on.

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
    Refuted(Box<Refutation>),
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

    /// What makes one of two refutations easier to follow.
    pub(super) fn effort(&self) -> (usize, bool) {
        (self.length(), !self.has_bulb)
    }

    /// Records the shortest way to a breach of the latest reading. The supposition is at `start` on
    /// the trail, and `inner` has those that failed inside it.
    pub(super) fn shortest(play: &Play, start: usize, inner: &[Self]) -> Option<Self> {
        let breaches = play.breaches.iter().sorted().dedup();
        breaches
            .map(|&breach| Self::of(play, start, inner, breach))
            .min_by_key(Self::effort)
    }

    fn of(play: &Play, start: usize, inner: &[Self], breach: Breach) -> Self {
        let place = |cell: usize| play.origins[cell].0 as usize;
        let earliest = |clue: usize, mark: Mark, count: usize| {
            let sides = play.beside(clue).filter(|&side| play.marks[side] == mark);
            sides
                .sorted_by_key(|&side| place(side))
                .take(count)
                .collect_vec()
        };
        let spare = |clue: usize| play.beside(clue).count() - play.number(clue);
        let premises = |cell: usize| match play.origins[cell].1 {
            Why::Given => Vec::new(),
            Why::LitBy(bulb) => vec![bulb as usize],
            Why::Full(clue) => earliest(clue as usize, Mark::Bulb, play.number(clue as usize)),
            Why::Tight(clue) => earliest(clue as usize, Mark::Empty, spare(clue as usize)),
            Why::OnlyLight(dark) => play
                .sight(dark as usize)
                .filter(|&seen| seen != cell)
                .collect(),
            Why::Refuted(index) => inner[index as usize].rests_on.clone(),
        };
        let broken_by = match breach {
            Breach::Starved(clue) => earliest(clue, Mark::Empty, spare(clue) + 1),
            Breach::Overfull(clue) => earliest(clue, Mark::Bulb, play.number(clue) + 1),
            Breach::Dark(cell) => play.sight(cell).collect(),
        };
        let (mut used, mut pending) = (BTreeSet::new(), broken_by.clone());
        while let Some(cell) = pending.pop() {
            if used.insert((place(cell), cell)) && place(cell) >= start {
                pending.extend(premises(cell));
            }
        }
        let lit = |cells: Vec<usize>| {
            let is_lit = |&cell: &usize| {
                place(cell) >= start && matches!(play.origins[cell].1, Why::LitBy(_))
            };
            cells.into_iter().filter(is_lit).sorted().collect()
        };
        let inferred = used.range((start, 0)..).map(|&(_, cell)| cell);
        let by_rule = inferred.filter(|&cell| !matches!(play.origins[cell].1, Why::LitBy(_)));
        let by_rule = by_rule.collect_vec();
        let inferences = by_rule
            .chunk_by(|&a, &b| play.origins[a].1 == play.origins[b].1)
            .filter_map(|cells| {
                let ground = match play.origins[cells[0]].1 {
                    Why::Refuted(index) => Ground::Refuted(Box::new(inner[index as usize].clone())),
                    why => Ground::basic(why)?,
                };
                let (has_bulb, lit) = (play.marks[cells[0]] == Mark::Bulb, lit(premises(cells[0])));
                Some(Inference {
                    ground,
                    cells: cells.iter().copied().sorted().collect(),
                    has_bulb,
                    lit,
                })
            });
        let cell = play.trail[start] as usize;
        Self {
            cell,
            has_bulb: play.marks[cell] == Mark::Bulb,
            inferences: inferences.collect(),
            breach,
            lit: lit(broken_by),
            rests_on: used.range(..(start, 0)).map(|&(_, cell)| cell).collect(),
        }
    }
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
