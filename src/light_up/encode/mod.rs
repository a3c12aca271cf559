//! Light Up as formulas: clauses, an integer program, and the claim of a proof.

pub(crate) mod claim;
pub(crate) mod ilp;
pub(crate) mod runs;
pub(crate) mod sat;
