//! Plays out one placement, by a breadth-first search from all its doses.

use super::field::Field;
use crate::base::bits::members;
use crate::base::pacer::Work;
use crate::garden::{Garden, Placement};

/// A placement, as the set of sites of each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placed {
    pub green: u64,
    pub red: u64,
}

impl Placed {
    /// The green doses on the first of `sites`, and the red ones on the next.
    pub fn first_of(sites: &[usize], field: &Field) -> Self {
        let set = |sites: &[usize]| sites.iter().map(|site| 1 << site).sum();
        Self {
            green: set(&sites[..field.greens]),
            red: set(&sites[field.greens..field.doses()]),
        }
    }

    pub fn used(self) -> u64 {
        self.green | self.red
    }

    /// The same placement, by the garden's cells.
    pub fn on(self, garden: &Garden) -> Placement {
        let cells = |set| members(set).map(|site| garden.sites[site]).collect();
        Placement {
            green: cells(self.green),
            red: cells(self.red),
        }
    }
}

/// A placement with the flowers that it grows.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub placed: Placed,
    pub flowers: usize,
}

// A cell's *mark* is the second at which it was reached, above a bit for each colour that came
// then. So an earlier mark is a smaller one, and a lake counts as reached before anything.
const GREEN: u32 = 1;
const RED: u32 = 2;
const BOTH: u32 = GREEN | RED;
const ONE_SECOND: u32 = 4;
const LAKE: u32 = 0;
const DRY: u32 = u32::MAX;

pub(crate) struct Player<'a> {
    field: &'a Field,
    marks: Vec<u32>,
    /// The marks before any dose.
    blank: Vec<u32>,
    queue: Vec<u32>,
}

impl<'a> Player<'a> {
    pub fn new(field: &'a Field) -> Self {
        let blank: Vec<_> = field.map(DRY, LAKE).collect();
        Self {
            field,
            marks: blank.clone(),
            blank,
            queue: vec![0; field.cells() + 1],
        }
    }

    /// What one play costs: a mark for each side of each cell.
    pub fn work(&self) -> Work {
        Work::words(4 * self.field.cells())
    }

    /// Which sides are dry is hard to predict, so each is written to the queue, and then kept or
    /// not.
    pub fn play(&mut self, placed: Placed) -> Played {
        let field = self.field;
        let marks = self.marks.as_mut_slice();
        let queue = self.queue.as_mut_slice();
        marks.copy_from_slice(&self.blank);
        let mut tail = 0;
        for site in members(placed.used()) {
            let is_red = placed.red >> site & 1 == 1;
            marks[field.sites[site]] = if is_red { RED } else { GREEN };
            queue[tail] = field.sites[site] as u32;
            tail += 1;
        }
        let mut flowers = 0;
        let mut head = 0;
        while head < tail {
            let cell = queue[head] as usize;
            head += 1;
            if marks[cell] & BOTH == BOTH {
                flowers += 1;
                continue;
            }
            let offer = marks[cell] + ONE_SECOND;
            for side in field.sides(cell) {
                let mark = marks[side];
                queue[tail] = side as u32;
                tail += usize::from(mark == DRY);
                let is_same_second = mark ^ offer <= BOTH;
                marks[side] = if is_same_second {
                    mark | offer
                } else {
                    mark.min(offer)
                };
            }
        }
        Played { placed, flowers }
    }
}
