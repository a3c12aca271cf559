//! The inputs of the timeline: for each site in turn, whether it is green and whether it is red.

use rand::seq::SliceRandom;

use crate::base::budget::Budget;
use crate::base::random::seeded;
use crate::formula::{Backend, Circuit, Cnf, Counter, Lit, Signal};
use crate::garden::Garden;

/// Whether the site of this number is green, and whether it is red.
pub(super) fn at(circuit: &Circuit, site: usize) -> [Signal; 2] {
    [circuit.input(2 * site), circuit.input(2 * site + 1)]
}

/// A circuit without gates, which requires a legal placement.
pub(super) fn circuit(garden: &Garden, backend: &Backend) -> Circuit {
    let inputs = 2 * garden.sites.len();
    let mut circuit =
        Circuit::new(inputs, backend.budget.clone()).keeping_names(backend.keeps_names);
    let mut greens = Vec::new();
    let mut reds = Vec::new();
    for (site, cell) in garden.sites().enumerate() {
        let [green, red] = at(&circuit, site);
        circuit.require_any([!green, !red], || format!("one_dose_{cell}"));
        greens.push(green);
        reds.push(red);
    }
    circuit.require_exactly(greens, garden.greens, "greens");
    circuit.require_exactly(reds, garden.reds, "reds");
    circuit
}

/// With as many green doses as red, a swap of the colours changes nothing. So a red site may be
/// required to come after a green one.
pub(super) fn break_symmetry(garden: &Garden, circuit: &mut Circuit) {
    if garden.greens != garden.reds {
        return;
    }
    let mut earlier_greens = Vec::new();
    for (site, cell) in garden.sites().enumerate() {
        let [green, red] = at(circuit, site);
        let ways = earlier_greens.iter().copied().chain([!red]);
        circuit.require_any(ways, || format!("green_first_{cell}"));
        earlier_greens.push(green);
    }
}

/// The legal placements, as the clauses under which merges are proven.
pub(super) fn legality(garden: &Garden, budget: &Budget) -> Cnf {
    let sites = garden.sites.len();
    let mut cnf = Cnf::new(2 * sites, Counter::Adder, budget.clone());
    let decisions = cnf.decisions();
    let (doses, _) = decisions.as_chunks::<2>();
    let mut unused = Vec::new();
    for &[green, red] in doses {
        cnf.add_clause([!green, !red]);
        unused.push(cnf.and([!green, !red].into_iter()));
    }
    let (greens, reds): (Vec<Lit>, Vec<Lit>) = doses.iter().map(|&dose| dose.into()).unzip();
    cnf.exactly(&greens, garden.greens);
    cnf.exactly(&reds, garden.reds);
    // This follows, but only by counting, which takes a SAT solver exponential time.
    cnf.exactly(&unused, sites - garden.greens - garden.reds);
    cnf
}

/// Random legal placements, the same on every run.
pub(super) fn samples(garden: &Garden, count: usize) -> Vec<Vec<bool>> {
    let mut doses = vec![[false, false]; garden.sites.len()];
    doses[..garden.greens].fill([true, false]);
    doses[garden.greens..][..garden.reds].fill([false, true]);
    let mut rng = seeded(0, 0);
    let draw = || {
        doses.shuffle(&mut rng);
        doses.concat()
    };
    std::iter::repeat_with(draw).take(count).collect()
}
