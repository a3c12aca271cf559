//! The plain model of the garden: one circuit that plays every second of every placement.
//!
//! Each gate restates a rule, for a cell at a second at which something could arrive there. The
//! horizon is never guessed, since a front can arrive long after any distance in the garden. It
//! grows until the solver proves that no placement colours a cell at the cut; then nothing happens
//! later.

use itertools::Itertools;

use crate::base::finding::Stop;
use crate::formula::{Backend, Circuit, Formula, Signal, Target};
use crate::garden::Garden;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// When G = R, whether to require the first used site to be green.
    pub symmetry_breaking: bool,
}

/// Questions about the horizon are put as `prover` formulas.
pub(crate) fn encode(
    garden: &Garden,
    options: Options,
    prover: Target,
    target: Target,
    backend: &mut Backend,
) -> Result<Formula, Stop> {
    let circuit = Circuit::new(2 * garden.sites.len(), backend.budget.clone())
        .keeping_names(backend.keeps_names);
    let mut timeline = Timeline::new(garden, options, circuit);
    while timeline.advance()? {}
    // Each second with a coloured cell uses up land, so that many seconds are always enough.
    let last_possible = garden.land() - garden.greens - garden.reds;
    while timeline.second < last_possible {
        let coloured = timeline
            .front
            .iter()
            .flat_map(|&cell| timeline.turned[cell])
            .collect_vec();
        let question = timeline.circuit.lower_question(prover, &coloured)?;
        if backend.maximise(question, None).complete()?.is_none() {
            break;
        }
        for _ in 0..(timeline.second / 4).max(2) {
            timeline.advance()?;
        }
    }
    for (cell, blooms) in timeline.blooms.into_iter().enumerate() {
        let flower = timeline.circuit.or(blooms);
        timeline
            .circuit
            .name(flower, || format!("flower_{}", garden.size.cell(cell)));
        timeline.circuit.reward(flower, 1);
    }
    timeline.circuit.lower(target)
}

const NEITHER: [Signal; 2] = [Signal::FALSE; 2];

struct Timeline<'a> {
    garden: &'a Garden,
    circuit: Circuit,
    second: usize,
    /// Whether anything has reached each cell so far.
    reached: Vec<Signal>,
    /// Whether each cell turned green, and red, in this second.
    turned: Vec<[Signal; 2]>,
    /// The cells for which that is possible.
    front: Vec<usize>,
    /// For each cell, whether it flowered at each second at which it could.
    blooms: Vec<Vec<Signal>>,
}

impl<'a> Timeline<'a> {
    fn new(garden: &'a Garden, options: Options, mut circuit: Circuit) -> Self {
        let area = garden.size.area();
        let (mut reached, mut turned) = (vec![Signal::FALSE; area], vec![NEITHER; area]);
        let mut earlier_greens = Vec::new();
        for (index, &site) in garden.sites.iter().enumerate() {
            let [green, red] = [circuit.input(2 * index), circuit.input(2 * index + 1)];
            circuit.require_any([!green, !red], || {
                format!("one_dose_{}", garden.size.cell(site))
            });
            if options.symmetry_breaking && garden.greens == garden.reds {
                circuit.require_any(earlier_greens.iter().copied().chain([!red]), || {
                    format!("green_first_{}", garden.size.cell(site))
                });
                earlier_greens.push(green);
            }
            turned[site] = [green, red];
            reached[site] = circuit.or([green, red]);
            circuit.name(reached[site], || {
                format!("reached_{}_t0", garden.size.cell(site))
            });
        }
        for (colour, doses) in [garden.greens, garden.reds].into_iter().enumerate() {
            circuit.require_exactly(
                garden
                    .sites
                    .iter()
                    .map(|&site| turned[site][colour])
                    .collect(),
                doses,
                ["greens", "reds"][colour],
            );
        }
        Self {
            garden,
            circuit,
            second: 0,
            reached,
            turned,
            front: garden.sites.clone(),
            blooms: vec![Vec::new(); area],
        }
    }

    /// Adds one second. Returns whether it touches a cell that no earlier one could.
    fn advance(&mut self) -> Result<bool, Stop> {
        let Self {
            garden,
            circuit,
            reached,
            turned,
            front,
            blooms,
            second,
        } = self;
        let mut is_new_ground = false;
        let mut next = Vec::new();
        for cell in front
            .iter()
            .flat_map(|&cell| garden.land_beside(cell))
            .sorted_unstable()
            .dedup()
        {
            let [green, red] = [0, 1].map(|colour| {
                circuit.or(garden.land_beside(cell).map(|side| turned[side][colour]))
            });
            let dry = !reached[cell];
            is_new_ground |= dry == Signal::TRUE;
            let flowers = circuit.and([dry, green, red]);
            reached[cell] = circuit.or([reached[cell], green, red]);
            let turns = [
                circuit.and([dry, green, !red]),
                circuit.and([dry, red, !green]),
            ];
            let meanings = [
                "offered_green",
                "offered_red",
                "flowers",
                "reached",
                "turns_green",
                "turns_red",
            ];
            for (signal, meaning) in [green, red, flowers, reached[cell], turns[0], turns[1]]
                .into_iter()
                .zip(meanings)
            {
                circuit.name(signal, || {
                    format!("{meaning}_{}_t{}", garden.size.cell(cell), *second + 1)
                });
            }
            blooms[cell].push(flowers);
            next.push((cell, turns));
            circuit.check()?;
        }
        front.drain(..).for_each(|cell| turned[cell] = NEITHER);
        for (cell, colours) in next.into_iter().filter(|&(_, colours)| colours != NEITHER) {
            turned[cell] = colours;
            front.push(cell);
        }
        self.second += 1;
        Ok(is_new_ground)
    }
}
