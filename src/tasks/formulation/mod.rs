//! Works with formulations: audits them, exchanges them with other solvers, and reports on races.

pub(crate) mod audit;
pub(crate) mod exchange;
pub(crate) mod report;
