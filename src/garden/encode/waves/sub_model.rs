//! The circuit for the colourings of one set of used sites.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::algebra::{Algebra, Colour, Pair, Shape};
use crate::base::budget::Budget;
use crate::formula::{Circuit, Signal};

/// A used site.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub cell: usize,
    /// `None` if its colour is open.
    pub pin: Option<Colour>,
}

/// The conditions under which the cells flower, for all colourings that keep the seeds' pins.
pub(super) struct SubModel {
    pub algebra: Algebra,
    /// How many cells flower under each condition: all blockers dead, and both colours among the
    /// parents.
    pub flowers: BTreeMap<Pair, u32>,
}

/// Whether a wave is green, and whether it is red.
#[derive(Clone, Copy)]
struct WaveSignals {
    green: Signal,
    red: Signal,
}

/// What arrives at a cell with a pair's blockers and parents.
struct Arrivals {
    /// All blockers are dead.
    unblocked: Signal,
    some_green: Signal,
    some_red: Signal,
}

impl SubModel {
    /// The flowers if every condition held at once.
    pub fn most_flowers(&self) -> i64 {
        self.flowers.values().copied().map(i64::from).sum()
    }

    /// Input `n` says that seed `n` is green, and `greens` of them must be.
    pub fn circuit(&self, seeds: &[Seed], greens: usize, budget: &Budget) -> Circuit {
        let mut circuit = Circuit::new(seeds.len(), budget.clone());
        let inputs = (0..seeds.len())
            .map(|position| circuit.input(position))
            .collect_vec();
        for (seed, &is_green) in seeds.iter().zip(&inputs) {
            let keeps_pin = match seed.pin {
                Some(Colour::Green) => is_green,
                Some(Colour::Red) => !is_green,
                None => continue,
            };
            circuit.require_any([keeps_pin], || "pin".to_owned());
        }
        circuit.require_exactly(inputs.clone(), greens, "greens");
        let waves = self.add_waves(&mut circuit, &inputs);
        for (&condition, &cells) in &self.flowers {
            let arrivals = self.arrivals(&mut circuit, &waves, condition);
            let flower = circuit.and([arrivals.unblocked, arrivals.some_green, arrivals.some_red]);
            circuit.reward(flower, cells);
        }
        circuit
    }

    /// The signals of each wave, by its number.
    fn add_waves(&self, circuit: &mut Circuit, inputs: &[Signal]) -> Vec<WaveSignals> {
        let never_dead = |green: Signal| WaveSignals { green, red: !green };
        let mut waves = Vec::new();
        for &shape in self.algebra.shapes() {
            let signals = match shape {
                Shape::Site(position) => never_dead(inputs[position]),
                Shape::Pinned(Colour::Green) => never_dead(Signal::TRUE),
                Shape::Pinned(Colour::Red) => never_dead(Signal::FALSE),
                Shape::Pair(pair) => {
                    let Arrivals {
                        unblocked,
                        some_green,
                        some_red,
                    } = self.arrivals(circuit, &waves, pair);
                    WaveSignals {
                        green: circuit.and([unblocked, some_green, !some_red]),
                        red: circuit.and([unblocked, some_red, !some_green]),
                    }
                }
            };
            waves.push(signals);
        }
        waves
    }

    fn arrivals(&self, circuit: &mut Circuit, waves: &[WaveSignals], pair: Pair) -> Arrivals {
        let blockers = self.algebra.members(pair.blockers);
        let blockers = blockers.iter().map(|wave| waves[wave.index()]);
        let parents = self.algebra.members(pair.parents);
        let parents = parents.iter().map(|wave| waves[wave.index()]);
        Arrivals {
            unblocked: !circuit.or(blockers.flat_map(|wave| [wave.green, wave.red])),
            some_green: circuit.or(parents.clone().map(|wave| wave.green)),
            some_red: circuit.or(parents.map(|wave| wave.red)),
        }
    }
}
