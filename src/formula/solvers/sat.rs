//! Solves, optimises and enumerates a CNF, with varisat or an outside solver.

use std::io::{self, Write};
use std::ops::ControlFlow;

use varisat::{ExtendFormula, ProofFormat};

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::solvers::sat_program;
use crate::formula::{Assignment, Backend, Cnf};

const CLAUSES_PER_POLL: usize = 1 << 14;
/// The length of its proof is the measure of a search.
const PROOF_BYTES_PER_WORK: u64 = 16;

/// Asks for a better solution than the last until there is none.
pub(in crate::formula) fn maximise(
    backend: &mut Backend,
    cnf: Cnf,
    at_least: Option<i64>,
    best: &mut Option<Assignment>,
) -> Result<(), Stop> {
    let (ceiling, mut shortfall) = (cnf.ceiling(), cnf.shortfall());
    let mut search = Incremental::new(backend, cnf);
    let mut floor = at_least;
    loop {
        if let Some(floor) = floor {
            let Ok(slack) = usize::try_from(ceiling - floor) else {
                return search.cnf.check();
            };
            shortfall.limit(&mut search.cnf, slack);
        }
        let Some(mut values) = search.solve()? else {
            return Ok(());
        };
        let earned = search
            .cnf
            .rewards
            .iter()
            .filter(|(lit, _)| lit.holds_in(&values));
        let value = search.cnf.offset + earned.map(|&(_, weight)| weight as i64).sum::<i64>();
        values.truncate(search.cnf.decision_count());
        *best = Some(Assignment {
            decisions: values,
            value,
        });
        floor = Some(value + 1);
    }
}

pub(in crate::formula) fn enumerate(
    backend: &mut Backend,
    cnf: Cnf,
    mut visit: impl FnMut(&[bool]) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut search = Incremental::new(backend, cnf);
    while let Some(values) = search.solve()? {
        let decisions = &values[..search.cnf.decision_count()];
        if visit(decisions).is_break() {
            break;
        }
        search.cnf.exclude(decisions);
    }
    Ok(())
}

/// A formula that grows between calls to a solver.
struct Incremental<'a> {
    backend: &'a mut Backend,
    cnf: Cnf,
    varisat: Option<Varisat<'static>>,
    /// The formula's size when the effort was last brought up to date.
    counted: (usize, usize),
}

impl<'a> Incremental<'a> {
    fn new(backend: &'a mut Backend, cnf: Cnf) -> Self {
        Self {
            backend,
            cnf,
            varisat: None,
            counted: (0, 0),
        }
    }

    fn solve(&mut self) -> Result<Option<Vec<bool>>, Stop> {
        self.cnf.check()?;
        let size = (self.cnf.variable_count(), self.cnf.clause_count());
        let (variables, clauses) = std::mem::replace(&mut self.counted, size);
        self.backend.effort.variables += size.0 - variables;
        self.backend.effort.constraints += size.1 - clauses;
        let mut conflicts = None;
        let result = self
            .backend
            .call_solver(|backend| match &backend.sat_solver {
                Some(program) => {
                    sat_program::solve(program, &self.cnf, &backend.budget, &mut conflicts)
                }
                None => {
                    // The DRAT formats panic when a clause is added after a solve.
                    let new =
                        || Varisat::new(io::sink(), ProofFormat::Varisat, backend.budget.clone());
                    self.varisat.get_or_insert_with(new).solve(&self.cnf)
                }
            });
        super::backend::add(&mut self.backend.effort.conflicts, conflicts);
        result
    }
}

/// varisat with a time limit. It has no interrupt, but it does stop when its proof cannot be
/// written. After an error it must not be used again.
pub(in crate::formula) struct Varisat<'a> {
    solver: varisat::Solver<'a>,
    clauses_given: usize,
    budget: Budget,
}

impl<'a> Varisat<'a> {
    pub fn new(proof: impl Write + 'a, format: ProofFormat, budget: Budget) -> Self {
        let mut solver = varisat::Solver::new();
        solver.write_proof(
            PollingWriter {
                proof,
                budget: budget.clone(),
            },
            format,
        );
        Self {
            solver,
            clauses_given: 0,
            budget,
        }
    }

    pub fn solve(&mut self, cnf: &Cnf) -> Result<Option<Vec<bool>>, Stop> {
        let mut lits = Vec::new();
        for clause in cnf.clauses_from(self.clauses_given) {
            lits.clear();
            lits.extend(
                clause
                    .iter()
                    .map(|lit| varisat::Lit::from_index(lit.variable(), lit.is_positive())),
            );
            self.solver.add_clause(&lits);
            self.clauses_given += 1;
            if self.clauses_given.is_multiple_of(CLAUSES_PER_POLL) {
                self.budget.check()?;
            }
        }
        if !self.solver.solve().map_err(|error| self.explain(&error))? {
            return Ok(None);
        }
        // Variables that are in no clause may be missing from the model.
        let mut values = vec![false; cnf.variable_count()];
        for lit in self.solver.model().unwrap_or_default() {
            values[lit.index()] = lit.is_positive();
        }
        Ok(Some(values))
    }

    pub fn finish_proof(mut self) -> Result<(), Stop> {
        self.solver
            .close_proof()
            .map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &varisat::solver::SolverError) -> Stop {
        self.budget
            .check()
            .err()
            .unwrap_or_else(|| Stop::Failed(error.to_string()))
    }
}

struct PollingWriter<W> {
    proof: W,
    budget: Budget,
}

impl<W: Write> Write for PollingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Not `ErrorKind::Interrupted`, which would be retried for ever.
        self.budget
            .check()
            .and_then(|()| self.budget.spend(bytes.len() as u64 / PROOF_BYTES_PER_WORK))
            .map_err(io::Error::other)?;
        self.proof.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.proof.flush()
    }
}
