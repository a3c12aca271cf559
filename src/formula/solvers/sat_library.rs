//! varisat, the built-in SAT solver, with a time limit.
//!
//! It has no interrupt, but it does stop when its proof cannot be written. So it always writes one,
//! to a writer that polls the budget, and fails when that has run out.

use std::io::{self, Write};

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::formula::{Cnf, Lit};

/// The length of its proof is the measure of a search, where engines take turns.
const PROOF_BYTES_PER_WORK: u64 = 16;

/// After an error it must not be used again.
pub(crate) struct Varisat<'a> {
    solver: varisat::Solver<'a>,
    clauses_loaded: usize,
    /// Room for a clause on its way in.
    lits: Vec<varisat::Lit>,
    budget: Budget,
    pacer: Pacer,
}

impl<'a> Varisat<'a> {
    /// A solver whose formula may grow between calls.
    pub fn new(budget: &Budget) -> Self {
        // The DRAT formats panic when a clause is added after a solve.
        Self::writing(io::sink(), ProofFormat::Varisat, budget)
    }

    /// A solver for one call, which writes a proof in DRAT.
    pub fn proving(proof: impl Write + 'a, budget: &Budget) -> Self {
        Self::writing(proof, ProofFormat::Drat, budget)
    }

    fn writing(proof: impl Write + 'a, format: ProofFormat, budget: &Budget) -> Self {
        let writer = PollingWriter {
            proof,
            budget: budget.clone(),
        };
        let mut solver = varisat::Solver::new();
        solver.write_proof(writer, format);
        Self {
            solver,
            clauses_loaded: 0,
            lits: Vec::new(),
            budget: budget.clone(),
            pacer: Pacer::default(),
        }
    }

    /// The value of each variable in some solution, if there is one. `cnf` is the formula of the
    /// last call, perhaps with more clauses.
    pub fn solve(&mut self, cnf: &Cnf) -> Result<Option<Vec<bool>>, Stop> {
        self.load_new_clauses(cnf)?;
        self.search(cnf.variable_count())
    }

    /// As [`Varisat::solve`], among the solutions in which the assumptions hold. They last until
    /// others are given.
    pub fn solve_assuming(
        &mut self,
        cnf: &Cnf,
        assumptions: &[Lit],
    ) -> Result<Option<Vec<bool>>, Stop> {
        self.load_new_clauses(cnf)?;
        let assumptions: Vec<_> = assumptions.iter().map(to_varisat).collect();
        self.solver.assume(&assumptions);
        self.search(cnf.variable_count())
    }

    /// The value of each of so many variables in some solution of the clauses that it has.
    pub fn search(&mut self, variables: usize) -> Result<Option<Vec<bool>>, Stop> {
        let is_satisfiable = self.solver.solve().map_err(|error| self.explain(&error))?;
        if !is_satisfiable {
            return Ok(None);
        }
        // Variables that are in no clause may be missing from the model.
        let mut values = vec![false; variables];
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

    fn load_new_clauses(&mut self, cnf: &Cnf) -> Result<(), Stop> {
        let mut clauses = cnf.clauses_from(self.clauses_loaded);
        clauses.try_for_each(|clause| self.add_clause(clause))
    }

    pub fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stop> {
        self.lits.clear();
        self.lits.extend(clause.iter().map(to_varisat));
        self.solver.add_clause(&self.lits);
        self.clauses_loaded += 1;
        self.pacer.charge(Work::items(1), &self.budget)
    }

    /// If the budget has run out, the error came from our own writer.
    fn explain(&self, error: &SolverError) -> Stop {
        match self.budget.check() {
            Err(stop) => stop,
            Ok(()) => Stop::Failed(error.to_string()),
        }
    }
}

fn to_varisat(lit: &Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.variable(), lit.is_positive())
}

struct PollingWriter<W> {
    proof: W,
    budget: Budget,
}

impl<W: Write> Write for PollingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The error is not of the kind `Interrupted`, which would be retried for ever.
        self.budget.check().map_err(io::Error::other)?;
        let work = bytes.len() as u64 / PROOF_BYTES_PER_WORK;
        self.budget.spend(work).map_err(io::Error::other)?;
        self.proof.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.proof.flush()
    }
}
