//! Waves, and the rewriting that keeps them few.
//!
//! Under a colouring of the sites, a wave is green, red or dead. A site is never dead. Any other
//! wave is a pair of sets of earlier waves: it is green if all its *blockers* are dead, some of its
//! *parents* are green and none is red; and red likewise. Every rewrite here keeps that value.
//!
//! For example, a cell between the sites A and B emits the wave W with those parents and no
//! blockers. W is dead if A and B differ, since the cell then flowers. A cell that is offered both
//! W and A emits plain A, because W is either dead or of A's colour.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// Waves are numbered as they are built, so a wave's members have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Wave(u32);

impl Wave {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A sorted set of waves. Equal sets have one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pair {
    pub blockers: Set,
    pub parents: Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Colour {
    Green,
    Red,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// The used site with this position, whose colour is open.
    Site(usize),
    /// All the sites that are pinned to this colour.
    Pinned(Colour),
    Pair(Pair),
}

/// Numbers values in the order in which they are first seen.
struct Table<T> {
    values: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Table<T> {
    fn new() -> Self {
        Self {
            values: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }

    fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

/// In this interface `None` is the wave that is always dead.
pub(super) struct Algebra {
    waves: Table<Shape>,
    sets: Table<Rc<[Wave]>>,
    /// The results of `restrict` and of `agrees` so far.
    restricted: FxHashMap<(Wave, Set), Option<Wave>>,
    agreement: FxHashMap<(Wave, Wave), bool>,
}

impl Algebra {
    pub fn new() -> Self {
        let mut sets = Table::new();
        // The first set is `Set::EMPTY`.
        sets.number(Rc::default());
        Self {
            waves: Table::new(),
            sets,
            restricted: FxHashMap::default(),
            agreement: FxHashMap::default(),
        }
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.waves.values
    }

    pub fn shape(&self, wave: Wave) -> Shape {
        self.waves.values[wave.index()]
    }

    pub fn wave(&mut self, shape: Shape) -> Wave {
        Wave(self.waves.number(shape))
    }

    pub fn members(&self, set: Set) -> Rc<[Wave]> {
        self.sets.values[set.0 as usize].clone()
    }

    pub fn set(&mut self, mut waves: Vec<Wave>) -> Set {
        waves.sort_unstable();
        waves.dedup();
        Set(self.sets.number(waves.into()))
    }

    /// If so, the set is never all dead.
    pub fn holds_a_site(&self, set: Set) -> bool {
        self.members(set)
            .iter()
            .any(|&wave| !matches!(self.shape(wave), Shape::Pair(_)))
    }

    /// The simplest wave with the value of a pair.
    pub fn build(&mut self, Pair { blockers, parents }: Pair) -> Option<Wave> {
        if self.holds_a_site(blockers) {
            return None;
        }
        let blocking = self.members(blockers);
        // A parent that is also a blocker is dead whenever it could matter.
        let parents: Vec<_> = self
            .members(parents)
            .iter()
            .copied()
            .filter(|wave| !blocking.contains(wave))
            .collect();
        let pinned_colours = parents
            .iter()
            .filter(|&&wave| matches!(self.shape(wave), Shape::Pinned(_)))
            .count();
        if parents.is_empty() || pinned_colours == 2 {
            return None;
        }
        if let [only] = parents[..] {
            if blocking.is_empty() {
                return Some(only);
            }
            // An only parent merges with its child: both their blockers must be dead.
            if let Shape::Pair(inner) = self.shape(only) {
                let blockers = self.set([blocking, self.members(inner.blockers)].concat());
                return self.build(Pair {
                    blockers,
                    parents: inner.parents,
                });
            }
        }
        let parents = self.set(parents);
        Some(self.wave(Shape::Pair(Pair { blockers, parents })))
    }

    /// A wave that equals `wave` wherever all of `dead` are dead.
    fn restrict(&mut self, wave: Wave, dead: Set) -> Option<Wave> {
        if self.members(dead).contains(&wave) {
            return None;
        }
        let Shape::Pair(Pair { blockers, parents }) = self.shape(wave) else {
            return Some(wave);
        };
        if let Some(&known) = self.restricted.get(&(wave, dead)) {
            return known;
        }
        let pair = Pair {
            blockers: self.restrict_all(blockers, dead),
            parents: self.restrict_all(parents, dead),
        };
        let restricted = self.build(pair);
        self.restricted.insert((wave, dead), restricted);
        restricted
    }

    /// Restricts each member, and drops those that are then always dead.
    pub fn restrict_all(&mut self, set: Set, dead: Set) -> Set {
        if dead == Set::EMPTY {
            return set;
        }
        let live = self
            .members(set)
            .iter()
            .filter_map(|&wave| self.restrict(wave, dead))
            .collect();
        self.set(live)
    }

    /// Whether `wave` is sure to have the colour of `other` when both are live.
    fn agrees(&mut self, wave: Wave, other: Wave) -> bool {
        if wave == other {
            return true;
        }
        let Shape::Pair(Pair { blockers, parents }) = self.shape(wave) else {
            return false;
        };
        if let Some(&known) = self.agreement.get(&(wave, other)) {
            return known;
        }
        let parents = self.members(parents);
        let agrees = self.members(blockers).contains(&other)
            || parents.contains(&other)
            || parents.iter().all(|&parent| self.agrees(parent, other));
        self.agreement.insert((wave, other), agrees);
        agrees
    }

    /// A set with the same colours in it. A wave that agrees with another matters only where that
    /// one is dead, which often leaves nothing of it.
    pub fn absorb(&mut self, offer: Set) -> Set {
        self.rewrite_each(offer, |algebra, mut wave, others| {
            for &other in others {
                if wave != other && algebra.agrees(wave, other) {
                    let blockers = algebra.set(vec![other]);
                    let rest = algebra.restrict(wave, blockers)?;
                    let parents = algebra.set(vec![rest]);
                    wave = algebra.build(Pair { blockers, parents })?;
                }
            }
            Some(wave)
        })
    }

    /// A set that is all dead exactly when both of these are.
    pub fn join_blockers(&mut self, first: Set, second: Set) -> Set {
        let union = self.set([self.members(first), self.members(second)].concat());
        self.rewrite_each(union, |algebra, wave, others| {
            let others = algebra.set(others.to_vec());
            algebra.restrict(wave, others)
        })
    }

    /// Rewrites the members in turn. Each sees the others as they are by then: two rewrites that
    /// each relied on the other's old form could lose both.
    fn rewrite_each(
        &mut self,
        set: Set,
        rewrite: impl Fn(&mut Self, Wave, &[Wave]) -> Option<Wave>,
    ) -> Set {
        let mut waves = self.members(set).to_vec();
        if waves.len() < 2 {
            return set;
        }
        for _ in 0..waves.len() {
            let wave = waves.remove(0);
            let rewritten = rewrite(self, wave, &waves);
            waves.extend(rewritten);
        }
        self.set(waves)
    }
}
