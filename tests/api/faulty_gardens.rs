//! Formulations of the garden that each break one rule, as a person might. `stress` must find a
//! small garden that shows it.

use std::collections::BTreeMap;

use bulbs::{
    Cell, Cnf, Comparison, Engine, Garden, Ground, Limits, Linear, Lit, Model, PuzzleKind,
    Relation, Stress, StressResult, Var, Verdict,
};
use itertools::iproduct;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    FlowersPassColoursOn,
    GreenGoesOnThroughAFlower,
    AFlowerIsStillDry,
    PlayEndsAfterTheLongerSide,
    UnusedSitesNeverFlower,
    ColoursCrossLakes,
    RowsWrapRound,
    ASiteTakesBothColours,
    DosesMayBeLeftOver,
    TheFirstSiteIsNeverRed,
}

/// What the formulation needs of either kind of formula.
trait Logic {
    type Bit: Copy;

    fn inputs(&self) -> Vec<Self::Bit>;
    /// A bit that holds exactly if each of these has its value.
    fn all(&mut self, bits: &[(Self::Bit, bool)]) -> Self::Bit;
    fn count(&mut self, bits: &[Self::Bit], exactly: usize);
    fn score(&mut self, bit: Self::Bit);

    fn any(&mut self, bits: &[Self::Bit]) -> Self::Bit {
        let unset: Vec<_> = bits.iter().map(|&bit| (bit, false)).collect();
        let none = self.all(&unset);
        self.all(&[(none, false)])
    }
}

impl Logic for Cnf {
    type Bit = Lit;

    fn inputs(&self) -> Vec<Lit> {
        self.decisions()
    }

    fn all(&mut self, bits: &[(Lit, bool)]) -> Lit {
        let gate = self.variable();
        let lits = bits
            .iter()
            .map(|&(lit, value)| if value { lit } else { !lit });
        for lit in lits.clone() {
            self.add_clause([!gate, lit]);
        }
        self.add_clause(lits.map(|lit| !lit).chain([gate]));
        gate
    }

    fn count(&mut self, bits: &[Lit], exactly: usize) {
        self.exactly(bits, exactly);
    }

    fn score(&mut self, bit: Lit) {
        self.reward(bit, 1);
    }
}

impl Logic for Linear {
    type Bit = Var;

    fn inputs(&self) -> Vec<Var> {
        self.decisions()
    }

    fn all(&mut self, bits: &[(Var, bool)]) -> Var {
        let gate = self.integer(0, 1);
        let mut sum = vec![(1, gate)];
        for &(bit, value) in bits {
            let term = (if value { -1 } else { 1 }, bit);
            self.add_row([(1, gate), term], Relation::AtMost, i64::from(!value));
            sum.push(term);
        }
        let set = bits.iter().filter(|&&(_, value)| value).count();
        self.add_row(sum, Relation::AtLeast, 1 - set as i64);
        gate
    }

    fn count(&mut self, bits: &[Var], exactly: usize) {
        let terms = bits.iter().map(|&bit| (1, bit));
        self.add_row(terms, Relation::Equal, exactly as i64);
    }

    fn score(&mut self, bit: Var) {
        self.reward(bit, 1);
    }
}

fn touch(a: Cell, b: Cell, garden: &Garden, fault: Fault) -> bool {
    let index = |cell: Cell| cell.row() * garden.columns() + cell.column();
    let steps = a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    steps == 1 || fault == Fault::RowsWrapRound && index(a).abs_diff(index(b)) == 1
}

fn place_doses<L: Logic>(
    garden: &Garden,
    logic: &mut L,
    fault: Fault,
) -> BTreeMap<Cell, [L::Bit; 2]> {
    let inputs = logic.inputs();
    let (doses, _) = inputs.as_chunks::<2>();
    for (colour, count) in [garden.greens(), garden.reds()].into_iter().enumerate() {
        let mut bits: Vec<_> = doses.iter().map(|dose| dose[colour]).collect();
        if fault == Fault::DosesMayBeLeftOver {
            let is_missing: Vec<_> = bits.iter().map(|&bit| (bit, false)).collect();
            bits.push(logic.all(&is_missing));
        }
        logic.count(&bits, count);
    }
    for &[green, red] in doses {
        let both = logic.all(&[(green, true), (red, true)]);
        if fault != Fault::ASiteTakesBothColours {
            logic.count(&[both], 0);
        }
    }
    if fault == Fault::TheFirstSiteIsNeverRed {
        logic.count(&[doses[0][1]], 0);
    }
    garden.sites().zip(doses.iter().copied()).collect()
}

fn encode<L: Logic>(garden: &Garden, logic: &mut L, fault: Fault) {
    let cells = iproduct!(1..=garden.rows(), 1..=garden.columns())
        .map(|(row, column)| Cell::new(row, column));
    let is_lake = |cell| garden.ground(cell) == Some(Ground::Lake);
    let land: Vec<_> = cells
        .filter(|&cell| !is_lake(cell) || fault == Fault::ColoursCrossLakes)
        .collect();
    let seconds = match fault {
        Fault::PlayEndsAfterTheLongerSide => garden.rows().max(garden.columns()),
        _ => land.len(),
    };
    let mut turned = place_doses(garden, logic, fault);
    let mut reached = BTreeMap::new();
    for &cell in &land {
        let doses = turned.get(&cell).map_or(&[][..], |doses| doses);
        reached.insert(cell, logic.any(doses));
    }
    for _ in 0..seconds {
        let mut next = BTreeMap::new();
        for &cell in &land {
            let beside = turned
                .iter()
                .filter(|&(&side, _)| touch(cell, side, garden, fault));
            let (greens, reds): (Vec<_>, Vec<_>) =
                beside.map(|(_, &[green, red])| (green, red)).unzip();
            if greens.is_empty() {
                continue;
            }
            let [green, red] = [greens, reds].map(|offers| {
                let offered = logic.any(&offers);
                logic.all(&[(offered, true), (reached[&cell], false)])
            });
            let flower = logic.all(&[(green, true), (red, true)]);
            let is_site = garden.ground(cell) == Some(Ground::Site);
            if !is_lake(cell) && (!is_site || fault != Fault::UnusedSitesNeverFlower) {
                logic.score(flower);
            }
            let [only_green, only_red] =
                [green, red].map(|colour| logic.all(&[(colour, true), (flower, false)]));
            let passed_on = match fault {
                Fault::FlowersPassColoursOn => [green, red],
                Fault::GreenGoesOnThroughAFlower => [green, only_red],
                _ => [only_green, only_red],
            };
            let [wet_green, wet_red] = if fault == Fault::AFlowerIsStillDry {
                passed_on
            } else {
                [green, red]
            };
            reached.insert(cell, logic.any(&[reached[&cell], wet_green, wet_red]));
            next.insert(cell, passed_on);
        }
        turned = next;
    }
}

fn stress(engine: Engine, fault: Fault) -> Stress {
    let model = match engine {
        Engine::Sat => Model::garden_sat("mine", move |garden, cnf| encode(garden, cnf, fault)),
        _ => Model::garden_ilp("mine", move |garden, linear| encode(garden, linear, fault)),
    };
    Stress::new(PuzzleKind::Garden)
        .comparison(Comparison::new().engines([Engine::Native]).model(model))
}

fn run(stress: Stress) -> StressResult {
    stress.run().unwrap().into_value()
}

#[test]
fn each_fault_is_caught_on_a_small_garden_with_every_seed() {
    let faults = [
        (Engine::Sat, Fault::FlowersPassColoursOn),
        (Engine::Ilp, Fault::GreenGoesOnThroughAFlower),
        (Engine::Sat, Fault::AFlowerIsStillDry),
        (Engine::Sat, Fault::PlayEndsAfterTheLongerSide),
        (Engine::Ilp, Fault::UnusedSitesNeverFlower),
        (Engine::Ilp, Fault::ColoursCrossLakes),
        (Engine::Sat, Fault::RowsWrapRound),
        (Engine::Sat, Fault::ASiteTakesBothColours),
        (Engine::Ilp, Fault::DosesMayBeLeftOver),
        (Engine::Ilp, Fault::TheFirstSiteIsNeverRed),
    ];
    for ((engine, fault), seed) in iproduct!(faults, 1..=5) {
        let result = run(stress(engine, fault).seed(seed));
        let failure = result
            .failures
            .first()
            .unwrap_or_else(|| panic!("{fault:?}, seed {seed}"));
        let size = failure.puzzles[0].size();
        assert!(
            size.rows * size.columns <= 16,
            "{fault:?}, seed {seed}: {size}"
        );
        assert!(failure.audit.is_some(), "{fault:?}, seed {seed}");
    }
}

#[test]
fn the_sound_formulation_passes_on_every_placement() {
    let result = run(stress(Engine::Sat, Fault::None).cases(60));
    assert_eq!((result.verdict, result.decided), (Verdict::Agree, 60));
    assert!(result.placements > Some(300), "{:?}", result.placements);
}

#[test]
fn a_run_in_which_most_cases_are_not_decided_is_no_pass() {
    let no_time = Limits::new().time(Some(std::time::Duration::from_nanos(1)));
    let result = run(stress(Engine::Sat, Fault::None).cases(10).limits(no_time));
    assert_eq!(
        (result.verdict, result.decided, result.placements),
        (Verdict::Undecided, 0, Some(0))
    );
}
