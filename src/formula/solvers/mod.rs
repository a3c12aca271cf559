//! The solvers that formulas are handed to.
//!
//! - `backend` is the way in. It picks the solver for a formula's kind.
//! - `effort` keeps the account of what the solvers cost.
//! - `sat` optimises and enumerates, by asking for one solution at a time. It asks varisat
//!   (`sat_library`) about what `sat_reduced` leaves, or another program (`sat_program`).
//! - `ilp` does the same for linear programs, and guards against a solver's tolerance. It asks
//!   microlp or HiGHS (`ilp_library`), or another program (`ilp_program`).
//! - `outside` holds those other programs.

mod backend;
mod effort;
mod ilp;
pub(super) mod ilp_library;
mod ilp_program;
mod outside;
mod sat;
mod sat_library;
mod sat_program;
mod sat_reduced;

pub(crate) use backend::Backend;
pub(crate) use effort::Effort;
pub use ilp_program::require_ilp_solver;
pub(crate) use outside::Outside;
pub(super) use sat_library::Varisat;
