//! What one second does to one cell, in all lanes at once, worked out once for each distinct case.
//!
//! The result depends only on the lanes in which the cell is dry and on what its neighbours offer.
//! Whole regions of a garden share those, so a few hundred cases serve thousands of cells.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::counters::Counters;
use super::masks::{Mask, Masks, any};

/// The number of something that cells pass on or are offered.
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

struct Known {
    shape: Shape,
    /// The step that it last led to. The next cell is likely to take the same.
    last_step: u32,
    misses: [Mask; 2],
    /// The front that last joined it, and the result. [`Front::NOTHING`] never joins, so it stands
    /// for none yet.
    last_join: (Front, Front),
}

#[derive(Clone, Copy)]
struct Step {
    was_dry: Mask,
    is_dry: Mask,
    passes_on: Front,
    flowers: Mask,
    /// The cells that have taken this step.
    cells: u32,
}

pub(super) struct Steps<S: Simd> {
    simd: S,
    pub masks: Masks<S>,
    fronts: Vec<Known>,
    front_numbers: FxHashMap<Shape, Front>,
    steps: Vec<Step>,
    step_numbers: FxHashMap<(Mask, Front), u32>,
    /// Green, red, flowering and dry lanes.
    scratch: [Vec<S::u64s>; 4],
}

impl<S: Simd> Steps<S> {
    /// Room for the cases of an ordinary garden.
    const EXPECTED: usize = 1792;

    pub fn new(simd: S) -> Self {
        let (fronts, front_numbers, steps, step_numbers, scratch) = Default::default();
        Self {
            simd,
            masks: Masks::new(simd),
            fronts,
            front_numbers,
            steps,
            step_numbers,
            scratch,
        }
    }

    /// Forgets everything, and takes masks of `vectors` vectors.
    #[inline(always)]
    pub fn reset(&mut self, vectors: usize) {
        self.masks.reset(vectors);
        self.fronts.clear();
        self.front_numbers.clear();
        self.steps.clear();
        self.step_numbers.clear();
        self.front_numbers.reserve(Self::EXPECTED);
        self.step_numbers.reserve(Self::EXPECTED);
        self.fronts.reserve(Self::EXPECTED);
        self.steps.reserve(Self::EXPECTED);
        // Step 0 is for a cell without a dry lane, which takes no step, so it matches no lookup.
        let nothing = self.colours(Mask::EMPTY, Mask::EMPTY);
        self.steps.push(Step {
            was_dry: Mask::EMPTY,
            is_dry: Mask::EMPTY,
            passes_on: nothing,
            flowers: Mask::EMPTY,
            cells: 0,
        });
        for lanes in &mut self.scratch {
            lanes.resize(vectors, S::u64s::splat(self.simd, 0));
        }
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.masks.bytes() + 64 * (self.steps.len() + self.fronts.len())
    }

    pub fn colours(&mut self, green: Mask, red: Mask) -> Front {
        self.number(Shape::Colours(green, red))
    }

    /// An offer with one more front in it.
    #[inline(always)]
    pub fn join(&mut self, offer: Front, more: Front) -> Front {
        let (last, mut joined) = self.fronts[offer.0 as usize].last_join;
        if last != more {
            joined = self.look_up_join(offer, more);
            self.fronts[offer.0 as usize].last_join = (more, joined);
        }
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
                last_step: 0,
                misses: [Mask::EMPTY; 2],
                last_join: (Front::NOTHING, Front::NOTHING),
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
        let mut number = self.fronts[offer.0 as usize].last_step;
        if self.steps[number as usize].was_dry != dry {
            number = self.look_up(dry, offer);
        }
        let step = &mut self.steps[number as usize];
        step.cells += 1;
        (step.is_dry, step.passes_on)
    }

    #[inline(never)]
    fn look_up(&mut self, dry: Mask, offer: Front) -> u32 {
        let new = self.steps.len() as u32;
        let number = *self.step_numbers.entry((dry, offer)).or_insert(new);
        if number == new {
            let step = self.simd.vectorize(
                #[inline(always)]
                || self.work_out(dry, offer),
            );
            self.steps.push(step);
        }
        let known = &mut self.fronts[offer.0 as usize];
        if self.steps[number as usize].is_dry == dry {
            known.misses = [dry, known.misses[0]];
        } else {
            known.last_step = number;
        }
        number
    }

    /// The rules, in each lane: a dry cell takes what reaches it, and both colours make a flower.
    #[inline(always)]
    fn work_out(&mut self, was_dry: Mask, offer: Front) -> Step {
        let none = S::u64s::splat(self.simd, 0);
        let parts = self.parts(offer);
        let len = self.scratch[0].len();
        let [green, red, flowers, dry] = self.scratch.each_mut().map(|lanes| &mut lanes[..len]);
        let was = &self.masks.get(was_dry)[..len];
        let greens = parts.map(|[green, _]| &self.masks.get(green)[..len]);
        let reds = parts.map(|[_, red]| &self.masks.get(red)[..len]);
        let (mut any_taken, mut any_lost, mut any_flowers) = (none, none, none);
        for at in 0..len {
            let has_green = greens[0][at] | greens[1][at] | greens[2][at] | greens[3][at];
            let has_red = reds[0][at] | reds[1][at] | reds[2][at] | reds[3][at];
            (green[at], red[at]) = (
                was[at] & has_green & !has_red,
                was[at] & has_red & !has_green,
            );
            (flowers[at], dry[at]) = (
                was[at] & has_green & has_red,
                was[at] & !(has_green | has_red),
            );
            any_taken |= was[at] & (has_green | has_red);
            any_lost |= !was[at] & (has_green | has_red);
            any_flowers |= flowers[at];
        }
        // The common cases need no search among the known masks.
        let mut step = Step {
            was_dry,
            is_dry: was_dry,
            passes_on: Front::NOTHING,
            flowers: Mask::EMPTY,
            cells: 0,
        };
        if !any::<S>(any_taken) {
            return step;
        }
        step.is_dry = self.masks.insert(dry);
        if any::<S>(any_flowers) {
            step.flowers = self.masks.insert(flowers);
        }
        step.passes_on = if parts[1] == [Mask::EMPTY; 2] && !any::<S>(any_lost) {
            offer
        } else {
            let (green, red) = (self.masks.insert(green), self.masks.insert(red));
            self.colours(green, red)
        };
        step
    }

    /// The green and the red lanes of each front in an offer. A cell has four sides, so there are
    /// at most four; the rest are empty.
    #[inline(always)]
    pub fn parts(&self, mut offer: Front) -> [[Mask; 2]; 4] {
        let mut parts = [[Mask::EMPTY; 2]; 4];
        for part in &mut parts {
            let last;
            (offer, last) = match self.fronts[offer.0 as usize].shape {
                Shape::Joined(rest, last) => (rest, last),
                Shape::Colours(..) => (Front::NOTHING, offer),
            };
            if let Shape::Colours(green, red) = self.fronts[last.0 as usize].shape {
                *part = [green, red];
            }
        }
        parts
    }

    /// Adds the flowers of all the steps taken.
    #[inline(always)]
    pub fn add_flowers(&self, counters: &mut Counters<S>) {
        let mut cells_by_mask = FxHashMap::default();
        for step in self.steps.iter().filter(|step| step.flowers != Mask::EMPTY) {
            *cells_by_mask.entry(step.flowers).or_insert(0) += step.cells;
        }
        for (flowers, cells) in cells_by_mask {
            counters.add(self.masks.get(flowers), cells);
        }
    }
}
