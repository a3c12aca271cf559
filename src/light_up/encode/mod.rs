//! Light Up as formulas: clauses (`sat`), an integer program (`ilp`), and the clauses that a proof
//! refutes (`claim`). All three see the board through `runs`.

pub(crate) mod claim;
pub(crate) mod ilp;
pub(crate) mod runs;
pub(crate) mod sat;
