//! A Boolean circuit with an objective, which can be *lowered* to either kind of formula.
//!
//! Every gate is an "and", and equal gates are one gate. In a CNF a gate is tied to its inputs both
//! ways. In a linear program it is continuous, and bounded only on the sides from which the
//! objective or a requirement pushes.
//!
//! Take g = a and b. If g is rewarded, it needs only g ≤ a and g ≤ b. If "not g" is, it needs only
//! g ≥ a + b - 1. With whole inputs it can then reach its true value but not profit by passing it,
//! so the optimum is the circuit's.
//!
//! - `signal` has the wires.
//! - `gates` has the [`Circuit`], which builds the gates and finds those that matter.
//! - `lowering` writes those as a formula.
//! - `merger` leaves out the gates that equal an earlier signal, which `signatures` helps to find.

mod gates;
mod lowering;
mod merger;
mod signal;
mod signatures;

pub(crate) use gates::Circuit;
pub(crate) use merger::Merger;
pub(crate) use signal::Signal;
