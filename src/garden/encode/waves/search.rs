//! Goes through the sets of used sites, and solves the sub-models of those that could win.

use std::cmp::Reverse;

use itertools::Itertools;

use super::algebra::Colour;
use super::sub_model::{Seed, SubModel};
use super::ties::count_ties;
use super::unroll::{Unrolled, unroll};
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::formula::{Backend, Probe, Target};
use crate::garden::{Garden, Placement, Planting};

/// There can be too many sets to hold, so they are bounded and sorted in chunks. A chunk has about
/// this many cells in all, and no more than this many sets.
const CELLS_PER_CHUNK: usize = 4_000_000;
const SETS_PER_CHUNK: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// With as many green doses as red, whether to pin the first used site green.
    pub symmetry_breaking: bool,
    /// The number of waves past which a sub-model is split in two.
    pub cap: usize,
}

pub(crate) fn solve(
    garden: &Garden,
    options: Options,
    target: Target,
    backend: &mut Backend,
) -> Planting {
    let mut search = Search {
        garden,
        options,
        target,
        backend,
        incumbent: Incumbent::default(),
    };
    let stop = search.run().err();
    Finding {
        value: search.incumbent,
        stop,
    }
}

/// The flowers with which the search would credit a placement: the value of its colouring in the
/// sub-model that holds it, within the bound by ties. `None` if no sub-model allows it.
pub(crate) fn credit(
    garden: &Garden,
    options: Options,
    target: Target,
    placement: &Placement,
    backend: &mut Backend,
) -> Result<Option<i64>, Stop> {
    let mut set = [placement.green.as_slice(), &placement.red].concat();
    set.sort_unstable();
    let is_green = |position: usize| placement.green.contains(&set[position]);
    let mut seeds = first_seeds(garden, options, &set);
    let sub_model = loop {
        match unroll(garden, &seeds, options.cap, &backend.budget)? {
            Unrolled::Whole(sub_model) => break sub_model,
            Unrolled::TooMany { pin } if is_green(pin) => seeds[pin].pin = Some(Colour::Green),
            Unrolled::TooMany { pin } => seeds[pin].pin = Some(Colour::Red),
        }
    };
    let circuit = sub_model.circuit(&seeds, garden.greens, &backend.budget);
    let inputs = (0..set.len()).map(is_green).enumerate().collect_vec();
    let best = Probe::new(circuit.lower(target)?).best(&inputs, None, backend)?;
    Ok(best.map(|best| best.value.min(count_ties(garden, &set) as i64)))
}

fn first_seeds(garden: &Garden, options: Options, set: &[usize]) -> Vec<Seed> {
    let mut seeds = set
        .iter()
        .map(|&cell| Seed { cell, pin: None })
        .collect_vec();
    if options.symmetry_breaking && garden.greens == garden.reds {
        seeds[0].pin = Some(Colour::Green);
    }
    seeds
}

struct Search<'a> {
    garden: &'a Garden,
    options: Options,
    target: Target,
    backend: &'a mut Backend,
    incumbent: Incumbent<(usize, Placement)>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        let garden = self.garden;
        let sites = garden.sites.iter().copied();
        let mut sets = sites.combinations(garden.greens + garden.reds).peekable();
        let chunk_len = (CELLS_PER_CHUNK / garden.size.area()).min(SETS_PER_CHUNK);
        while sets.peek().is_some() {
            let mut chunk = Vec::new();
            for set in sets.by_ref().take(chunk_len) {
                self.backend.budget.check()?;
                chunk.push((count_ties(garden, &set), set));
            }
            chunk.sort_by_key(|&(ties, _)| Reverse(ties));
            let is_last_chunk = sets.peek().is_none();
            for (ties, set) in chunk {
                if self.most_so_far().is_some_and(|most| ties as i64 <= most) {
                    break;
                }
                if is_last_chunk {
                    self.incumbent.bound = Some(ties);
                }
                self.colour(&mut first_seeds(garden, self.options, &set))?;
            }
        }
        Ok(())
    }

    fn most_so_far(&self) -> Option<i64> {
        let (flowers, _) = self.incumbent.best.as_ref()?;
        Some(*flowers as i64)
    }

    /// Looks for a colouring of the seeds that keeps their pins and beats the best.
    fn colour(&mut self, seeds: &mut [Seed]) -> Result<(), Stop> {
        let pinned = |colour| seeds.iter().filter(|seed| seed.pin == Some(colour)).count();
        if pinned(Colour::Green) > self.garden.greens || pinned(Colour::Red) > self.garden.reds {
            return Ok(());
        }
        match unroll(self.garden, seeds, self.options.cap, &self.backend.budget)? {
            Unrolled::Whole(sub_model) => self.solve_sub_model(seeds, &sub_model),
            Unrolled::TooMany { pin } => {
                for colour in [Colour::Green, Colour::Red] {
                    seeds[pin].pin = Some(colour);
                    self.colour(seeds)?;
                }
                seeds[pin].pin = None;
                Ok(())
            }
        }
    }

    fn solve_sub_model(&mut self, seeds: &[Seed], sub_model: &SubModel) -> Result<(), Stop> {
        let at_least = self.most_so_far().map(|most| most + 1);
        if at_least.is_some_and(|needed| sub_model.most_flowers() < needed) {
            return Ok(());
        }
        let circuit = sub_model.circuit(seeds, self.garden.greens, &self.backend.budget);
        let finding = self.backend.maximise(circuit.lower(self.target)?, at_least);
        if let Some(found) = finding.value {
            let mut placement = Placement::default();
            for (seed, &is_green) in seeds.iter().zip(&found.decisions) {
                if is_green {
                    placement.green.push(seed.cell);
                } else {
                    placement.red.push(seed.cell);
                }
            }
            self.incumbent.best = Some((found.value as usize, placement));
        }
        finding.stop.map_or(Ok(()), Err)
    }
}
