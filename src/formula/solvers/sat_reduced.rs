//! Hands varisat only what unit propagation leaves of a formula.
//!
//! Loading a clause costs varisat more than most searches spend on it, and on a usual board nine
//! clauses in ten are satisfied by what the formula's unit clauses imply. So those values are
//! *fixed* first. A satisfied clause is then left out, and so is a false literal of any other.
//!
//! **Why it is exact.** A fixed value holds in every solution, and a formula only gains clauses. So
//! its solutions are just those of the rest, each with the fixed values.
//!
//! varisat first tries a variable as false. For a decision that is a bad guess: it leaves a row of
//! an open board empty, and the rest is a pigeonhole. So it gets each decision negated.

use super::sat_library::Varisat;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::formula::{Cnf, Lit};

/// After an error it must not be used again.
pub(super) struct Reduced {
    /// For each literal, whether it is fixed as true.
    is_fixed: Vec<bool>,
    /// For each variable that varisat has, the literal that stands for it there.
    aliases: Vec<Option<Lit>>,
    alias_count: usize,
    /// It is made for the first clause that is left.
    varisat: Option<Varisat<'static>>,
    is_refuted: bool,
    clauses_loaded: usize,
    budget: Budget,
}

impl Reduced {
    pub fn new(budget: &Budget) -> Self {
        Self {
            is_fixed: Vec::new(),
            aliases: Vec::new(),
            alias_count: 0,
            varisat: None,
            is_refuted: false,
            clauses_loaded: 0,
            budget: budget.clone(),
        }
    }

    /// The value of each variable in some solution, if there is one. `cnf` is the formula of the
    /// last call, perhaps with more clauses.
    pub fn solve(&mut self, cnf: &Cnf) -> Result<Option<Vec<bool>>, Stop> {
        self.is_fixed.resize(2 * cnf.variable_count(), false);
        self.aliases.resize(cnf.variable_count(), None);
        if self.clauses_loaded == 0 {
            fix_units(cnf, &mut self.is_fixed, &self.budget)?;
        }
        self.load_new_clauses(cnf)?;
        if self.is_refuted {
            return Ok(None);
        }
        let rest = match &mut self.varisat {
            Some(varisat) => varisat.search(self.alias_count)?,
            None => Some(Vec::new()),
        };
        let value = |variable, rest: &[bool]| match self.aliases[variable] {
            Some(alias) => Lit::holds_in(alias, rest),
            None => self.is_fixed[Lit::new(variable, true).index()],
        };
        let variables = 0..cnf.variable_count();
        Ok(rest.map(|rest| variables.map(|variable| value(variable, &rest)).collect()))
    }

    fn load_new_clauses(&mut self, cnf: &Cnf) -> Result<(), Stop> {
        let mut pacer = Pacer::default();
        let mut left = Vec::new();
        for clause in cnf.clauses_from(self.clauses_loaded) {
            pacer.charge(Work::words(clause.len()), &self.budget)?;
            if clause.iter().any(|lit| self.is_fixed[lit.index()]) {
                continue;
            }
            left.clear();
            for &lit in clause {
                if !self.is_fixed[(!lit).index()] {
                    left.push(self.alias(lit, cnf));
                }
            }
            if left.is_empty() {
                self.is_refuted = true;
                break;
            }
            let varisat = (self.varisat).get_or_insert_with(|| Varisat::new(&self.budget));
            varisat.add_clause(&left)?;
        }
        self.clauses_loaded = cnf.clause_count();
        Ok(())
    }

    fn alias(&mut self, lit: Lit, cnf: &Cnf) -> Lit {
        let alias = *self.aliases[lit.variable()].get_or_insert_with(|| {
            let is_helper = lit.variable() >= cnf.decision_count();
            self.alias_count += 1;
            Lit::new(self.alias_count - 1, is_helper)
        });
        if lit.is_positive() { alias } else { !alias }
    }
}

/// Fixes all that unit propagation gives. A clause that it falsifies is found when it is loaded.
fn fix_units(cnf: &Cnf, is_fixed: &mut [bool], budget: &Budget) -> Result<(), Stop> {
    let mut units: Vec<_> = (0..cnf.clause_count() as u32).collect();
    units.retain(|&clause| cnf.clause(clause as usize).len() == 1);
    if units.is_empty() {
        return Ok(());
    }
    let occurrences = Occurrences::of(cnf, budget)?;
    let mut not_false: Vec<_> = cnf.clauses().map(|clause| clause.len() as u32).collect();
    let mut pacer = Pacer::default();
    while let Some(unit) = units.pop() {
        let mut lits = cnf.clause(unit as usize).iter();
        let Some(&lit) = lits.find(|&&lit| !is_fixed[(!lit).index()]) else {
            return Ok(());
        };
        if std::mem::replace(&mut is_fixed[lit.index()], true) {
            continue;
        }
        let shortened = occurrences.clauses_with(!lit);
        pacer.charge(Work::items(1 + shortened.len()), budget)?;
        for &clause in shortened {
            not_false[clause as usize] -= 1;
            if not_false[clause as usize] == 1 {
                units.push(clause);
            }
        }
    }
    Ok(())
}

/// The clauses of each literal, one list after another.
struct Occurrences {
    starts: Vec<u32>,
    clauses: Vec<u32>,
}

impl Occurrences {
    /// By a counting sort, which fills each list from its end.
    fn of(cnf: &Cnf, budget: &Budget) -> Result<Self, Stop> {
        let mut starts = vec![0; 2 * cnf.variable_count() + 1];
        for lit in cnf.literals() {
            starts[lit.index()] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut clauses = vec![0; total as usize];
        let mut pacer = Pacer::default();
        for (number, clause) in (0..).zip(cnf.clauses()) {
            pacer.charge(Work::words(clause.len()), budget)?;
            for lit in clause {
                starts[lit.index()] -= 1;
                clauses[starts[lit.index()] as usize] = number;
            }
        }
        Ok(Self { starts, clauses })
    }

    fn clauses_with(&self, lit: Lit) -> &[u32] {
        let start = self.starts[lit.index()] as usize;
        let end = self.starts[lit.index() + 1] as usize;
        &self.clauses[start..end]
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::base::random::seeded;
    use crate::formula::Counter;

    #[test]
    fn a_growing_formula_has_a_solution_just_when_some_assignment_is_one() {
        const VARIABLES: usize = 6;
        let mut verdicts = [0, 0];
        for seed in 0..500 {
            let rng = &mut seeded(95, seed);
            let mut cnf = Cnf::new(VARIABLES / 2, Counter::Adder, Budget::default());
            while cnf.variable_count() < VARIABLES {
                cnf.variable();
            }
            let mut solver = Reduced::new(&Budget::default());
            for _ in 0..3 {
                for _ in 0..4 {
                    let length = rng.random_range(1..=4);
                    let lit = |_| Lit::new(rng.random_range(0..VARIABLES), rng.random());
                    cnf.add_clause((0..length).map(lit));
                }
                let values = |bits: usize| -> Vec<_> {
                    (0..VARIABLES).map(|bit| bits >> bit & 1 == 1).collect()
                };
                let has_solution = (0..1 << VARIABLES).any(|bits| cnf.holds_in(&values(bits)));
                let found = solver.solve(&cnf).unwrap();
                assert_eq!(found.is_some(), has_solution, "{seed}");
                assert!(found.is_none_or(|values| cnf.holds_in(&values)), "{seed}");
                verdicts[usize::from(has_solution)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
    }
}
