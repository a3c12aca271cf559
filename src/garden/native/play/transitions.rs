//! What one second does to one cell, in all lanes at once: a *transition*.
//!
//! A transition depends only on the lanes in which the cell is dry, and on what its neighbours
//! offer. Whole regions of a garden share those, so each distinct transition is worked out once,
//! and a few hundred serve thousands of cells.
//!
//! What a cell passes on is a *front*: its green lanes and its red lanes. An *offer* is the fronts
//! of up to four neighbours, joined. Masks, fronts and offers are all known by number, so a cell
//! whose transition is known touches no lanes at all.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::counters::Counters;
use super::masks::{Mask, Masks, any};

/// The number of a front, or of several that are joined in an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Front(u32);

impl Front {
    pub const NOTHING: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    /// The lanes in which it is green, and those in which it is red.
    Colours(Mask, Mask),
    /// An offer, and one more front that a neighbour passes on.
    Joined(Front, Front),
}

/// A front, with memos that save most look-ups.
struct Known {
    shape: Shape,
    /// The transition that it last led to. The next cell is likely to take the same.
    last_transition: u32,
    /// See [`Transitions::misses`].
    misses: [Mask; 2],
    /// The front that last joined it. [`Front::NOTHING`] never joins, so it stands for none yet.
    last_joiner: Front,
    /// What that gave.
    last_joined: Front,
}

#[derive(Clone, Copy)]
struct Transition {
    was_dry: Mask,
    is_dry: Mask,
    passes_on: Front,
    flowers: Mask,
    /// The cells that have taken this transition.
    cells: u32,
}

impl Transition {
    /// Nothing reaches the cell in any lane in which it is dry.
    fn idle(dry: Mask) -> Self {
        Self {
            was_dry: dry,
            is_dry: dry,
            passes_on: Front::NOTHING,
            flowers: Mask::EMPTY,
            cells: 0,
        }
    }
}

pub(super) struct Transitions<S: Simd> {
    simd: S,
    pub masks: Masks<S>,
    fronts: Vec<Known>,
    front_numbers: FxHashMap<Shape, Front>,
    transitions: Vec<Transition>,
    transition_numbers: FxHashMap<(Mask, Front), u32>,
    /// Green, red, flowering and dry lanes.
    scratch: [Vec<S::u64s>; 4],
}

impl<S: Simd> Transitions<S> {
    /// Room for the transitions and fronts of an ordinary garden.
    const EXPECTED: usize = 1792;
    /// Roughly what a transition or a front takes, with its entry in a hash table.
    const BYTES_PER_ENTRY: usize = 64;

    pub fn new(simd: S) -> Self {
        Self {
            simd,
            masks: Masks::new(simd),
            fronts: Vec::new(),
            front_numbers: FxHashMap::default(),
            transitions: Vec::new(),
            transition_numbers: FxHashMap::default(),
            scratch: Default::default(),
        }
    }

    /// Forgets everything, and takes masks of `vectors` vectors.
    pub fn reset(&mut self, vectors: usize) {
        self.masks.reset(vectors);
        self.fronts.clear();
        self.front_numbers.clear();
        self.transitions.clear();
        self.transition_numbers.clear();
        self.front_numbers.reserve(Self::EXPECTED);
        self.transition_numbers.reserve(Self::EXPECTED);
        self.fronts.reserve(Self::EXPECTED);
        self.transitions.reserve(Self::EXPECTED);
        // The first front is `Front::NOTHING`.
        self.colours(Mask::EMPTY, Mask::EMPTY);
        // A cell without a dry lane gets no offer, so transition 0 can stand for none yet.
        self.transitions.push(Transition::idle(Mask::EMPTY));
        for lanes in &mut self.scratch {
            lanes.resize(vectors, S::u64s::splat(self.simd, 0));
        }
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.masks.bytes() + Self::BYTES_PER_ENTRY * (self.transitions.len() + self.fronts.len())
    }

    pub fn colours(&mut self, green: Mask, red: Mask) -> Front {
        self.number(Shape::Colours(green, red))
    }

    /// An offer with one more front in it.
    #[inline(always)]
    pub fn join(&mut self, offer: Front, more: Front) -> Front {
        let known = &self.fronts[offer.0 as usize];
        if known.last_joiner == more {
            return known.last_joined;
        }
        let joined = self.look_up_join(offer, more);
        let known = &mut self.fronts[offer.0 as usize];
        known.last_joiner = more;
        known.last_joined = joined;
        joined
    }

    #[inline(never)]
    fn look_up_join(&mut self, offer: Front, more: Front) -> Front {
        match self.fronts[offer.0 as usize].shape {
            Shape::Joined(rest, last) if rest == more || last == more => offer,
            Shape::Colours(..) if offer.0 > more.0 => self.number(Shape::Joined(more, offer)),
            _ => self.number(Shape::Joined(offer, more)),
        }
    }

    fn number(&mut self, shape: Shape) -> Front {
        *self.front_numbers.entry(shape).or_insert_with(|| {
            self.fronts.push(Known {
                shape,
                last_transition: 0,
                misses: [Mask::EMPTY; 2],
                last_joiner: Front::NOTHING,
                last_joined: Front::NOTHING,
            });
            Front(self.fronts.len() as u32 - 1)
        })
    }

    /// Dry masks that are known to have no lane of this front, mostly those of the cells behind it.
    #[inline(always)]
    pub fn misses(&self, front: Front) -> [Mask; 2] {
        self.fronts[front.0 as usize].misses
    }

    /// Lets a cell take an offer. Returns the lanes in which it stays dry, and what it passes on.
    #[inline(always)]
    pub fn take(&mut self, dry: Mask, offer: Front) -> (Mask, Front) {
        let mut number = self.fronts[offer.0 as usize].last_transition;
        if self.transitions[number as usize].was_dry != dry {
            number = self.look_up(dry, offer);
        }
        let transition = &mut self.transitions[number as usize];
        transition.cells += 1;
        (transition.is_dry, transition.passes_on)
    }

    #[inline(never)]
    fn look_up(&mut self, dry: Mask, offer: Front) -> u32 {
        let new = self.transitions.len() as u32;
        let number = *self.transition_numbers.entry((dry, offer)).or_insert(new);
        if number == new {
            let transition = self.simd.vectorize(
                #[inline(always)]
                || self.work_out(dry, offer),
            );
            self.transitions.push(transition);
        }
        let known = &mut self.fronts[offer.0 as usize];
        if self.transitions[number as usize].is_dry == dry {
            known.misses = [dry, known.misses[0]];
        } else {
            known.last_transition = number;
        }
        number
    }

    /// The rules, in each lane: a dry cell takes what reaches it, and both colours make a flower.
    #[inline(always)]
    fn work_out(&mut self, was_dry: Mask, offer: Front) -> Transition {
        let none = S::u64s::splat(self.simd, 0);
        let parts = self.parts(offer);
        let len = self.scratch[0].len();
        // All are cut to one length in plain sight, so that the loop needs no bounds checks.
        let [green, red, flowers, dry] = &mut self.scratch;
        let (green, red) = (&mut green[..len], &mut red[..len]);
        let (flowers, dry) = (&mut flowers[..len], &mut dry[..len]);
        let lanes = |mask| &self.masks.get(mask)[..len];
        let was = lanes(was_dry);
        let [a, b, c, d] = parts;
        let greens = [lanes(a[0]), lanes(b[0]), lanes(c[0]), lanes(d[0])];
        let reds = [lanes(a[1]), lanes(b[1]), lanes(c[1]), lanes(d[1])];
        let mut any_taken = none;
        let mut any_refused = none;
        let mut any_flowers = none;
        for at in 0..len {
            let has_green = greens[0][at] | greens[1][at] | greens[2][at] | greens[3][at];
            let has_red = reds[0][at] | reds[1][at] | reds[2][at] | reds[3][at];
            let has_either = has_green | has_red;
            let was_dry = was[at];
            let flowering = was_dry & has_green & has_red;
            green[at] = was_dry & has_green & !has_red;
            red[at] = was_dry & has_red & !has_green;
            flowers[at] = flowering;
            dry[at] = was_dry & !has_either;
            any_taken |= was_dry & has_either;
            any_refused |= !was_dry & has_either;
            any_flowers |= flowering;
        }
        // The common cases need no search among the known masks.
        let mut transition = Transition::idle(was_dry);
        if !any::<S>(any_taken) {
            return transition;
        }
        transition.is_dry = self.masks.insert(dry);
        if any::<S>(any_flowers) {
            transition.flowers = self.masks.insert(flowers);
        }
        let is_one_front = parts[1] == [Mask::EMPTY; 2];
        transition.passes_on = if is_one_front && !any::<S>(any_refused) {
            offer
        } else {
            let green = self.masks.insert(green);
            let red = self.masks.insert(red);
            self.colours(green, red)
        };
        transition
    }

    /// The green and the red lanes of each front in an offer. A cell has four sides, so there are
    /// at most four; the rest are empty.
    #[inline(always)]
    pub fn parts(&self, mut offer: Front) -> [[Mask; 2]; 4] {
        let mut parts = [[Mask::EMPTY; 2]; 4];
        for part in &mut parts {
            let last = match self.fronts[offer.0 as usize].shape {
                Shape::Joined(rest, last) => {
                    offer = rest;
                    last
                }
                Shape::Colours(..) => std::mem::replace(&mut offer, Front::NOTHING),
            };
            if let Shape::Colours(green, red) = self.fronts[last.0 as usize].shape {
                *part = [green, red];
            }
        }
        parts
    }

    /// Adds the flowers of all the transitions taken.
    pub fn add_flowers(&self, counters: &mut Counters<S>) {
        let cells_by_mask = cells_by_flowers(&self.transitions);
        self.simd.vectorize(
            #[inline(always)]
            || {
                for (&flowers, &cells) in &cells_by_mask {
                    counters.add(self.masks.get(flowers), cells);
                }
            },
        );
    }
}

/// How many cells have flowered in each set of lanes.
fn cells_by_flowers(transitions: &[Transition]) -> FxHashMap<Mask, u32> {
    let mut cells = FxHashMap::default();
    for transition in transitions {
        if transition.flowers != Mask::EMPTY {
            *cells.entry(transition.flowers).or_insert(0) += transition.cells;
        }
    }
    cells
}
