//! The rules of the garden, as gates for each cell and second.

use std::collections::BTreeMap;

use super::doses;
use super::gates::{Gates, Meaning};
use crate::base::finding::Stop;
use crate::formula::{Circuit, Formula, Signal, Target};
use crate::garden::Garden;

/// Whether a cell turns green, and whether it turns red.
type Colours = [Signal; 2];

const NEITHER: Colours = [Signal::FALSE; 2];

pub(super) struct Play<'a> {
    garden: &'a Garden,
    gates: Gates,
    second: usize,
    /// Whether anything has reached each cell so far.
    reached: Vec<Signal>,
    /// What each cell turned in this second.
    turned: Vec<Colours>,
    /// The cells for which that may be a colour.
    front: Vec<usize>,
    /// For each cell, whether it flowered, at each second at which it could.
    blooms: Vec<Vec<Signal>>,
}

pub(super) struct Second {
    /// Whether something was offered to a cell that no earlier second could reach.
    pub touched_new_ground: bool,
}

impl<'a> Play<'a> {
    /// Second 0, in which the sites take their doses.
    pub fn start(garden: &'a Garden, gates: Gates) -> Result<Self, Stop> {
        let area = garden.size.area();
        let mut play = Self {
            garden,
            gates,
            second: 0,
            reached: vec![Signal::FALSE; area],
            turned: vec![NEITHER; area],
            front: garden.sites.clone(),
            blooms: vec![Vec::new(); area],
        };
        for (site, &cell) in garden.sites.iter().enumerate() {
            let colours = doses::at(&play.gates.circuit, site);
            let meaning = play.meanings(cell)("reached");
            play.turned[cell] = colours;
            play.reached[cell] = play.gates.any(colours, meaning)?;
        }
        Ok(play)
    }

    pub fn second(&self) -> usize {
        self.second
    }

    pub fn is_over(&self) -> bool {
        self.front.is_empty()
    }

    pub fn advance(&mut self) -> Result<Second, Stop> {
        self.second += 1;
        let offered = self.cells_beside_the_front();
        let touched_new_ground = offered
            .iter()
            .any(|&cell| self.reached[cell] == Signal::FALSE);
        let mut turns = Vec::new();
        for cell in offered {
            turns.push((cell, self.offer(cell)?));
        }
        self.gates.circuit.check()?;

        for cell in self.front.drain(..) {
            self.turned[cell] = NEITHER;
        }
        for (cell, colours) in turns {
            if colours != NEITHER {
                self.turned[cell] = colours;
                self.front.push(cell);
            }
        }
        Ok(Second { touched_new_ground })
    }

    /// Those that every placement has reached already are left out.
    fn cells_beside_the_front(&self) -> Vec<usize> {
        let mut cells: Vec<_> = self
            .front
            .iter()
            .flat_map(|&cell| self.garden.land_beside(cell))
            .filter(|&cell| self.reached[cell] != Signal::TRUE)
            .collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Offers a cell the colours that its neighbours turned a second ago, and gives what it turns.
    fn offer(&mut self, cell: usize) -> Result<Colours, Stop> {
        let means = self.meanings(cell);
        let gates = &mut self.gates;
        let beside = || self.garden.land_beside(cell).map(|side| self.turned[side]);
        let offered_green = gates.any(beside().map(|[green, _]| green), means("offered_green"))?;
        let offered_red = gates.any(beside().map(|[_, red]| red), means("offered_red"))?;

        let was_reached = self.reached[cell];
        let green = gates.all([offered_green, !was_reached], means("gets_green"))?;
        let red = gates.all([offered_red, !was_reached], means("gets_red"))?;
        self.reached[cell] = gates.any([was_reached, green, red], means("reached"))?;

        let flowers = gates.all([green, red], means("flowers"))?;
        if flowers != Signal::FALSE {
            self.blooms[cell].push(flowers);
        }
        Ok([
            gates.all([green, !red], means("turns_green"))?,
            gates.all([red, !green], means("turns_red"))?,
        ])
    }

    fn meanings(&self, cell: usize) -> impl Fn(&'static str) -> Meaning + use<> {
        let cell = self.garden.size.cell(cell);
        let second = self.second;
        move |fact| Meaning { fact, cell, second }
    }

    /// A formula that has a solution exactly if some placement colours a cell in this second.
    pub fn question_whether_it_goes_on(&self, target: Target) -> Result<Formula, Stop> {
        let colours: Vec<_> = self
            .front
            .iter()
            .flat_map(|&cell| self.turned[cell])
            .collect();
        self.gates.circuit.lower_question(target, &colours)
    }

    /// The circuit, with the flowers so far as its objective.
    pub fn into_circuit(mut self) -> Result<Circuit, Stop> {
        let mut weights = BTreeMap::<Signal, u32>::new();
        for (cell, mut blooms) in std::mem::take(&mut self.blooms).into_iter().enumerate() {
            // A cell flowers at most once, so its seconds may be added up. Merged, they are shared
            // with other cells. Unmerged, one term a cell keeps the objective small.
            if !self.gates.merges() {
                let meaning = self.meanings(cell)("has_flowered");
                blooms = vec![self.gates.any(blooms, meaning)?];
            }
            for bloom in blooms {
                *weights.entry(bloom).or_default() += 1;
            }
        }
        let mut circuit = self.gates.circuit;
        for (signal, weight) in weights {
            circuit.reward(signal, weight);
        }
        Ok(circuit)
    }
}
