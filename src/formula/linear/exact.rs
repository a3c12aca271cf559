//! Whether a solver's solution to a linear program holds without any tolerance.
//!
//! Each number counts as the shortest decimal that reads as it, which is what a file says: 0.1 +
//! 0.2 is 0.3. Integer variables are rounded and stay so. Continuous ones start at the solver's
//! values, and are moved by the simplex method of Dutertre and de Moura ("A Fast Linear-Arithmetic
//! Solver for DPLL(T)", 2006).
//!
//! The sum of each row is a variable too, whose range is what the row allows. A *basic* variable is
//! written in terms of those that are not, and at first the sums are the basic ones. If one is out
//! of its range, a *pivot* brings it to the nearer end by moving one of the others, and the two
//! change roles. Take 3y = 1, with y = 0.333 from a solver. The sum is 0.999, so y moves by
//! 0.001 / 3 to exactly a third, and the row holds.
//!
//! If none of the others has room to move, the broken variable is as near as it can get, and there
//! is no solution. Taking the lowest variable at each choice is Bland's rule, by which this ends.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Interval, Linear, Var};
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// A column, or the sum of a row.
struct Variable {
    value: BigRational,
    min: Option<BigRational>,
    max: Option<BigRational>,
}

/// By how much a basic variable moves with each variable that is not basic.
type Rates = BTreeMap<usize, BigRational>;

/// Only basic variables are ever out of their ranges.
struct Tableau {
    variables: Vec<Variable>,
    basis: BTreeMap<usize, Rates>,
}

/// Whether the program has a solution whose integer variables are these values, rounded.
pub(crate) fn holds(linear: &Linear, values: &[f64], budget: &Budget) -> Result<bool, Stop> {
    let Some(mut tableau) = Tableau::new(linear, values) else {
        return Ok(false);
    };
    while let Some((broken, change)) = tableau.first_broken() {
        budget.check()?;
        let Some(mover) = tableau.mover(broken, &change) else {
            return Ok(false);
        };
        tableau.pivot(broken, mover, &change);
    }
    Ok(true)
}

/// `None` if the number is not finite.
fn decimal(number: f64) -> Option<BigRational> {
    let text = number.to_string();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
    let denominator = BigInt::from(10).pow(fraction.len() as u32);
    Some(BigRational::new(digits, denominator))
}

impl Variable {
    fn new(value: BigRational, range: Interval) -> Self {
        Self {
            value,
            min: decimal(range.min),
            max: decimal(range.max),
        }
    }

    /// The change that brings it into its range, if it is outside.
    fn needed_change(&self) -> Option<BigRational> {
        let below = self.min.as_ref().filter(|&min| self.value < *min);
        let above = self.max.as_ref().filter(|&max| self.value > *max);
        below.or(above).map(|limit| limit - &self.value)
    }

    fn can_rise(&self) -> bool {
        self.max.as_ref() != Some(&self.value)
    }

    fn can_fall(&self) -> bool {
        self.min.as_ref() != Some(&self.value)
    }
}

impl Tableau {
    /// `None` if a value is not finite.
    fn new(linear: &Linear, values: &[f64]) -> Option<Self> {
        let mut variables = Vec::new();
        for (column, &value) in linear.columns.iter().zip(values) {
            let value = if column.is_integer {
                value.round()
            } else {
                value
            };
            let value = decimal(value.clamp(column.min, column.max))?;
            variables.push(Variable::new(value, column.range()));
        }
        let mut basis = BTreeMap::new();
        for row in &linear.rows {
            let mut value = BigRational::default();
            let mut rates = Rates::new();
            for &(coefficient, Var(index)) in &row.terms {
                let coefficient = decimal(coefficient)?;
                value += &coefficient * &variables[index].value;
                if !linear.columns[index].is_integer {
                    rates.insert(index, coefficient);
                }
            }
            basis.insert(variables.len(), rates);
            variables.push(Variable::new(value, row.range()));
        }
        Some(Self { variables, basis })
    }

    /// The first variable that is out of its range, and the change that it needs.
    fn first_broken(&self) -> Option<(usize, BigRational)> {
        self.basis
            .keys()
            .find_map(|&basic| Some((basic, self.variables[basic].needed_change()?)))
    }

    /// The first variable that has room to move `basic` in the direction of `change`.
    fn mover(&self, basic: usize, change: &BigRational) -> Option<usize> {
        let zero = BigRational::default();
        for (&index, rate) in &self.basis[&basic] {
            let variable = &self.variables[index];
            let must_rise = (*rate > zero) == (*change > zero);
            let has_room = if must_rise {
                variable.can_rise()
            } else {
                variable.can_fall()
            };
            if has_room {
                return Some(index);
            }
        }
        None
    }

    /// Changes `leaving` by moving `entering`, which takes its place in the basis.
    fn pivot(&mut self, leaving: usize, entering: usize, change: &BigRational) {
        let mut rates = self
            .basis
            .remove(&leaving)
            .expect("the leaving variable is basic");
        let pivot = rates
            .remove(&entering)
            .expect("the entering variable moves it");
        let shift = change / &pivot;
        self.variables[leaving].value += change;
        self.variables[entering].value += &shift;

        // Solve the leaving variable's equation for the entering one, and put that in the others.
        for rate in rates.values_mut() {
            *rate = -(&*rate / &pivot);
        }
        rates.insert(leaving, pivot.recip());
        for (&basic, others) in &mut self.basis {
            let Some(factor) = others.remove(&entering) else {
                continue;
            };
            self.variables[basic].value += &factor * &shift;
            for (&index, rate) in &rates {
                *others.entry(index).or_default() += &factor * rate;
            }
            others.retain(|_, rate| *rate != BigRational::default());
        }
        self.basis.insert(entering, rates);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::base::random::seeded;
    use crate::formula::solvers::ilp_library;
    use crate::formula::{IlpSolver, Relation};

    fn program() -> Linear {
        Linear::new(0, IlpSolver::default(), Budget::default())
    }

    #[test]
    fn numbers_are_decimals_and_no_tolerance_is_given() {
        for (bound, is_met) in [(0.3, true), (0.300000000001, false)] {
            let mut linear = program();
            let terms = [(0.1, linear.integer(0, 1)), (0.2, linear.integer(0, 1))];
            linear.add_real_row(terms.to_vec(), Relation::Equal, bound);
            assert_eq!(
                holds(&linear, &[1.0, 0.9999999], &Budget::default()),
                Ok(is_met)
            );
        }
    }

    /// With such small numbers, no program is feasible only within a tolerance.
    #[test]
    fn continuous_variables_are_completed_exactly_if_a_solver_can() {
        let mut feasible = 0;
        for seed in 0..300 {
            let rng = &mut seeded(71, seed);
            let mut linear = program();
            let variables = [(); 4].map(|()| linear.continuous(-2, 3));
            for relation in [
                Relation::AtMost,
                Relation::Equal,
                Relation::AtLeast,
                Relation::Equal,
                Relation::AtMost,
            ] {
                let terms = variables.map(|variable| (rng.random_range(-3..=3), variable));
                linear.add_row(terms, relation, rng.random_range(-6..=6));
            }
            let is_feasible = ilp_library::relaxation(&linear, &Budget::default())
                .unwrap()
                .is_some();
            assert_eq!(
                holds(&linear, &[0.0; 4], &Budget::default()),
                Ok(is_feasible),
                "{linear:?}"
            );
            feasible += usize::from(is_feasible);
        }
        assert!((50..250).contains(&feasible), "{feasible}");
    }
}
