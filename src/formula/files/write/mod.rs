//! Writes formulas for other solvers.
//!
//! - `clauses` writes a CNF as DIMACS or WCNF.
//! - `programs` writes a linear program as LP or MPS, once `portable` has put it in a shape that
//!   every reader takes.
//! - `opb` writes either kind for a pseudo-Boolean solver.

mod clauses;
mod opb;
mod portable;
mod programs;

pub(crate) use clauses::{dimacs, projected_dimacs, wcnf};
pub(crate) use opb::Opb;
pub(crate) use portable::Labels;
pub(crate) use programs::{lp, mps};
