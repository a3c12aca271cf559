//! Optimises and enumerates a CNF, with a solver that only finds one solution.
//!
//! After each solution the formula gets clauses that rule it out: for an optimum, with every one
//! that is no better, and for a list, with every one that has the same decisions. Nothing else is
//! ruled out, so when the solver finds no more, the last was the best, or the list is complete.

use std::ops::ControlFlow;

use super::effort::Account;
use super::sat_program;
use super::sat_reduced::Reduced;
use crate::base::finding::Stop;
use crate::formula::{Assignment, Cnf};

/// A formula that grows between calls to a solver.
pub(super) struct Search<'a> {
    cnf: Cnf,
    /// It keeps what it has learnt, and is made at the first call. An outside solver starts afresh.
    varisat: Option<Reduced>,
    account: Account<'a>,
    booked_variables: usize,
    booked_clauses: usize,
}

impl<'a> Search<'a> {
    pub fn new(cnf: Cnf, account: Account<'a>) -> Self {
        Self {
            cnf,
            varisat: None,
            account,
            booked_variables: 0,
            booked_clauses: 0,
        }
    }

    /// Asks for a better solution than the last until there is none. `best` is kept up to date, so
    /// that a stop loses nothing.
    pub fn maximise(
        mut self,
        at_least: Option<i64>,
        best: &mut Option<Assignment>,
    ) -> Result<(), Stop> {
        let ceiling = self.cnf.ceiling();
        let mut shortfall = self.cnf.shortfall();
        let mut floor = at_least;
        loop {
            if let Some(floor) = floor {
                let Ok(slack) = usize::try_from(ceiling - floor) else {
                    return self.cnf.check();
                };
                self.cnf.limit(&mut shortfall, slack);
            }
            let Some(mut values) = self.solve()? else {
                return Ok(());
            };
            let value = self.cnf.objective_at(&values);
            values.truncate(self.cnf.decision_count());
            *best = Some(Assignment {
                decisions: values,
                value,
            });
            floor = Some(value + 1);
        }
    }

    pub fn enumerate(
        mut self,
        visit: &mut dyn FnMut(&[bool]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        while let Some(values) = self.solve()? {
            let decisions = &values[..self.cnf.decision_count()];
            if visit(decisions).is_break() {
                break;
            }
            self.cnf.exclude(decisions);
        }
        Ok(())
    }

    /// The value of each variable in some solution, if there is one.
    fn solve(&mut self) -> Result<Option<Vec<bool>>, Stop> {
        self.cnf.check()?;
        self.book_growth();
        let mut conflicts = None;
        let outside = self.account.outside;
        let result = self.account.call_solver(|budget| match &outside.sat {
            Some(program) => sat_program::solve(program, &self.cnf, budget, &mut conflicts),
            None => {
                let varisat = self.varisat.get_or_insert_with(|| Reduced::new(budget));
                varisat.solve(&self.cnf)
            }
        });
        self.account.effort.add_conflicts(conflicts);
        result
    }

    fn book_growth(&mut self) {
        let effort = &mut *self.account.effort;
        effort.variables += self.cnf.variable_count() - self.booked_variables;
        effort.constraints += self.cnf.clause_count() - self.booked_clauses;
        self.booked_variables = self.cnf.variable_count();
        self.booked_clauses = self.cnf.clause_count();
    }
}
