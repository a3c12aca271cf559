//! The garden model that scales: one small circuit for each set of used sites.
//!
//! `unroll` turns the spread into conditions on the sites' colours, exactly, and the solver picks
//! the colouring with the most flowers. Every set is solved or bounded: a cell with only one
//! nearest used site takes that site's colour, so no set grows more flowers than it has cells with
//! several.

mod algebra;
mod unroll;

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use crate::base::finding::Incumbent;
use crate::base::finding::{Finding, Stop};
use crate::formula::{Backend, Circuit, Probe, Signal, Target};
use crate::garden::{Garden, Placement, Planting};
use algebra::{Algebra, Pair, Shape};
use unroll::{Seed, Unrolled, unroll};

/// Sets are bounded and sorted in chunks of about this many cells in all.
const CELLS_PER_CHUNK: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// When G = R, whether to pin the first used site green.
    pub symmetry_breaking: bool,
    /// The number of waves past which a sub-model is split in two.
    pub cap: usize,
}

type Best = Option<(usize, Placement)>;

pub(crate) fn solve(
    garden: &Garden,
    options: Options,
    target: Target,
    backend: &mut Backend,
) -> Planting {
    let mut sets = garden
        .sites
        .iter()
        .copied()
        .combinations(garden.greens + garden.reds)
        .peekable();

    let mut search = Search {
        garden,
        options,
        target,
        backend,
    };
    Finding::of(
        |Incumbent { best, bound }: &mut Incumbent<(usize, Placement)>| {
            while sets.peek().is_some() {
                let mut chunk = Vec::new();
                for set in sets
                    .by_ref()
                    .take((CELLS_PER_CHUNK / garden.size.area()).min(1 << 14))
                {
                    search.backend.budget.check()?;
                    chunk.push((count_ties(garden, &set), set));
                }
                chunk.sort_by_key(|&(ties, _)| Reverse(ties));
                for (ties, set) in chunk {
                    if best.as_ref().is_some_and(|&(most, _)| ties <= most) {
                        break;
                    }
                    *bound = sets.peek().is_none().then_some(ties);
                    search.colour(&mut first_seeds(garden, options, &set), best)?;
                }
            }
            Ok(())
        },
    )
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
    let set = placement
        .green
        .iter()
        .chain(&placement.red)
        .copied()
        .sorted_unstable()
        .collect_vec();
    let colours = set
        .iter()
        .map(|site| placement.green.contains(site))
        .enumerate()
        .collect_vec();
    let mut seeds = first_seeds(garden, options, &set);
    loop {
        match unroll(garden, &seeds, options.cap, &backend.budget)? {
            Unrolled::TooMany { pin } => seeds[pin].pin = Some(colours[pin].1),
            Unrolled::Flowers(algebra, flowers) => {
                let formula = Search {
                    garden,
                    options,
                    target,
                    backend,
                }
                .circuit(&seeds, &algebra, &flowers)
                .lower(target)?;
                let best = Probe::new(formula).best(&colours, None, backend)?;
                return Ok(best.map(|best| best.value.min(count_ties(garden, &set) as i64)));
            }
        }
    }
}

fn first_seeds(garden: &Garden, options: Options, set: &[usize]) -> Vec<Seed> {
    let mut seeds = set
        .iter()
        .map(|&cell| Seed { cell, pin: None })
        .collect_vec();
    seeds[0].pin = (options.symmetry_breaking && garden.greens == garden.reds).then_some(true);
    seeds
}

/// The cells with several nearest sites among `used`, by one search from all of them.
fn count_ties(garden: &Garden, used: &[usize]) -> usize {
    // For each cell, its distance and its one nearest site, or `None` if it has several.
    let mut nearest = vec![None::<(u32, Option<u8>)>; garden.size.area()];
    (0..)
        .zip(used)
        .for_each(|(index, &site)| nearest[site] = Some((0, Some(index))));
    let mut queue: VecDeque<_> = used.iter().copied().collect();
    let mut ties = 0;
    while let Some(cell) = queue.pop_front() {
        let Some((distance, site)) = nearest[cell] else {
            continue;
        };
        ties += usize::from(site.is_none());
        garden
            .land_beside(cell)
            .for_each(|side| match &mut nearest[side] {
                Some((known, other)) if *known == distance + 1 && *other != site => *other = None,
                Some(_) => {}
                unreached @ None => {
                    *unreached = Some((distance + 1, site));
                    queue.push_back(side);
                }
            });
    }
    ties
}

struct Search<'a> {
    garden: &'a Garden,
    options: Options,
    target: Target,
    backend: &'a mut Backend,
}

impl Search<'_> {
    /// Looks for a colouring of the seeds that keeps their pins and beats `best`.
    fn colour(&mut self, seeds: &mut [Seed], best: &mut Best) -> Result<(), Stop> {
        let pinned = |green| seeds.iter().filter(|seed| seed.pin == Some(green)).count();
        if pinned(true) > self.garden.greens || pinned(false) > self.garden.reds {
            return Ok(());
        }
        match unroll(self.garden, seeds, self.options.cap, &self.backend.budget)? {
            Unrolled::Flowers(algebra, flowers) => {
                self.solve_circuit(seeds, &algebra, &flowers, best)
            }
            Unrolled::TooMany { pin } => {
                for green in [true, false] {
                    seeds[pin].pin = Some(green);
                    self.colour(seeds, best)?;
                }
                seeds[pin].pin = None;
                Ok(())
            }
        }
    }

    fn solve_circuit(
        &mut self,
        seeds: &[Seed],
        algebra: &Algebra,
        flowers: &BTreeMap<Pair, u32>,
        best: &mut Best,
    ) -> Result<(), Stop> {
        let to_beat = best.as_ref().map(|&(most, _)| most as i64);
        if to_beat.is_some_and(|most| {
            flowers.values().map(|&cells| i64::from(cells)).sum::<i64>() <= most
        }) {
            return Ok(());
        }
        let formula = self.circuit(seeds, algebra, flowers).lower(self.target)?;
        let finding = self.backend.maximise(formula, to_beat.map(|most| most + 1));
        if let Some(found) = finding.value {
            let sites = |green| {
                seeds
                    .iter()
                    .zip(&found.decisions)
                    .filter(|&(_, &is)| is == green)
                    .map(|(seed, _)| seed.cell)
                    .collect()
            };
            *best = Some((
                found.value as usize,
                Placement {
                    green: sites(true),
                    red: sites(false),
                },
            ));
        }
        finding.stop.map_or(Ok(()), Err)
    }

    /// Input `n` says that seed `n` is green.
    fn circuit(&self, seeds: &[Seed], algebra: &Algebra, flowers: &BTreeMap<Pair, u32>) -> Circuit {
        let mut circuit = Circuit::new(seeds.len(), self.backend.budget.clone());
        let inputs = (0..seeds.len())
            .map(|position| circuit.input(position))
            .collect_vec();
        for (seed, &input) in seeds.iter().zip(&inputs) {
            if let Some(green) = seed.pin {
                circuit.require_any([if green { input } else { !input }], || "pin".to_owned());
            }
        }
        circuit.require_exactly(inputs.clone(), self.garden.greens, "greens");
        // Whether each wave is green, and whether it is red.
        let mut colours = Vec::<[Signal; 2]>::new();
        let arrivals = |circuit: &mut Circuit, colours: &[[Signal; 2]], pair: Pair| {
            let free = !circuit.or(algebra
                .members(pair.blockers)
                .iter()
                .flat_map(|wave| colours[wave.0 as usize]));
            let parents = algebra.members(pair.parents);
            let [green, red] = [0, 1].map(|colour| {
                circuit.or(parents.iter().map(|wave| colours[wave.0 as usize][colour]))
            });
            [free, green, red]
        };
        for &shape in algebra.shapes() {
            colours.push(match shape {
                Shape::Site(position) => [inputs[position], !inputs[position]],
                Shape::Pinned(true) => [Signal::TRUE, Signal::FALSE],
                Shape::Pinned(false) => [Signal::FALSE, Signal::TRUE],
                Shape::Pair(pair) => {
                    let [free, green, red] = arrivals(&mut circuit, &colours, pair);
                    [
                        circuit.and([free, green, !red]),
                        circuit.and([free, red, !green]),
                    ]
                }
            });
        }
        for (&condition, &cells) in flowers {
            let conditions = arrivals(&mut circuit, &colours, condition);
            let flower = circuit.and(conditions);
            circuit.reward(flower, cells);
        }
        circuit
    }
}
