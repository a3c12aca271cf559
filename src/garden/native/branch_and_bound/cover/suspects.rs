//! The *suspects* of a cell in a play: sites so chosen that, if none of them gets a dose, doses on
//! any other further sites leave the cell's fate as it is.
//!
//! A change spreads by at most one cell a second. So if every colouring has reached the cell by
//! second t, only the sites within distance t of it can matter.
//!
//! A cell is *on time* if every colouring reaches it at the distance of its nearest used site. Its
//! suspects are then just the sites that are no farther away.
//!
//! Any other cell is *late*: flowers were in the way, and the colours came by a detour or never.
//! The distance then rules out little, but there is a second argument. Take the cell's *region*,
//! the late cells that are connected to it. All land round the region is on time. If that border
//! fares as before, and no site inside gets a dose, the whole region fares as before.
//!
//! The two arguments combine. First add the doses that the region's argument clears: the cell is
//! still settled by second t. The other doses are farther than t, so they change nothing either. So
//! a suspect is both near enough, and either in the region or a suspect of its border.

use itertools::Itertools;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::native::play::{Distances, Fate, Field, UNREACHED};

/// A site as a cell sees it.
#[derive(Clone, Copy)]
pub(super) struct Near {
    /// As a set of one.
    pub site: u64,
    pub distance: u16,
    /// All sites that are no farther away.
    no_farther: u64,
}

/// For each cell, the sites that can reach it, from the nearest.
pub(super) struct Surroundings(Vec<Vec<Near>>);

impl Surroundings {
    pub fn new(field: &Field, budget: &Budget) -> Result<Self, Stop> {
        let distances = Distances::new(field, budget)?;
        let cells = (0..field.cells()).map(|cell| by_distance(distances.to(cell)));
        Ok(Self(cells.collect()))
    }

    pub fn of(&self, cell: usize) -> &[Near] {
        &self.0[cell]
    }

    /// The suspects of a cell that is on time. `None` if it is late.
    fn suspects_if_on_time(&self, cell: usize, used: u64, fate: Fate) -> Option<u64> {
        let nearest_used = self.of(cell).iter().find(|near| near.site & used != 0)?;
        let is_on_time = fate.dry == 0 && fate.latest == nearest_used.distance;
        is_on_time.then_some(nearest_used.no_farther)
    }

    /// The sites that can get to a cell before its fate is settled in every colouring.
    fn near_enough(&self, cell: usize, fate: Fate) -> u64 {
        let in_time = |near: &&Near| fate.dry != 0 || near.distance <= fate.latest;
        let farthest = self.of(cell).iter().take_while(in_time).last();
        farthest.map_or(0, |near| near.no_farther)
    }

    /// The site on a cell, as a set of one or none.
    fn site_on(&self, cell: usize) -> u64 {
        match self.of(cell).first() {
            Some(near) if near.distance == 0 => near.site,
            _ => 0,
        }
    }
}

fn by_distance(distances: impl Iterator<Item = u16>) -> Vec<Near> {
    let mut nearest = distances
        .enumerate()
        .filter(|&(_, distance)| distance != UNREACHED)
        .map(|(site, distance)| Near {
            site: 1 << site,
            distance,
            no_farther: 0,
        })
        .collect_vec();
    nearest.sort_by_key(|near| near.distance);
    let mut no_farther = 0;
    for equally_far in nearest.chunk_by_mut(|a, b| a.distance == b.distance) {
        no_farther |= equally_far.iter().map(|near| near.site).sum::<u64>();
        for near in equally_far {
            near.no_farther = no_farther;
        }
    }
    nearest
}

/// What is known of the region of a late cell.
#[derive(Clone, Copy, Default)]
struct Region {
    /// The used sites of the play that it belongs to. In any other play it is out of date.
    used: u64,
    suspects: u64,
}

/// Finds suspects, and explores each region only once for a play.
pub(super) struct Suspects<'a> {
    field: &'a Field,
    surroundings: &'a Surroundings,
    /// For each cell.
    regions: Vec<Region>,
}

impl<'a> Suspects<'a> {
    pub fn new(field: &'a Field, surroundings: &'a Surroundings) -> Self {
        Self {
            field,
            surroundings,
            regions: vec![Region::default(); field.cells()],
        }
    }

    /// The suspects of `cell` in the play of `used` that gave `fates`. Used sites may be among
    /// them.
    pub fn of(&mut self, cell: usize, used: u64, fates: &[Fate]) -> u64 {
        let surroundings = self.surroundings;
        if let Some(suspects) = surroundings.suspects_if_on_time(cell, used, fates[cell]) {
            return suspects;
        }
        if self.regions[cell].used != used {
            self.explore_region(cell, used, fates);
        }
        self.regions[cell].suspects & surroundings.near_enough(cell, fates[cell])
    }

    fn explore_region(&mut self, start: usize, used: u64, fates: &[Fate]) {
        let surroundings = self.surroundings;
        let mut suspects = 0;
        let mut cells = vec![start];
        self.regions[start].used = used;
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            next += 1;
            suspects |= surroundings.site_on(cell);
            for side in self.field.sides(cell) {
                if !self.field.is_land[side] || self.regions[side].used == used {
                    continue;
                }
                if let Some(of_border) = surroundings.suspects_if_on_time(side, used, fates[side]) {
                    suspects |= of_border;
                } else {
                    self.regions[side].used = used;
                    cells.push(side);
                }
            }
        }
        for cell in cells {
            self.regions[cell].suspects = suspects;
        }
    }
}
