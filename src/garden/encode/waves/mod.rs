//! The garden model that scales: one small circuit for each set of used sites.
//!
//! The garden is played out once for all colourings of a set (`unroll`). In place of a colour, a
//! cell passes on a *wave*: an expression for its colour in terms of the sites' (`algebra`). That
//! gives the exact condition under which each cell flowers. The conditions become a circuit, a
//! *sub-model*, in which a solver picks the colouring with the most flowers (`sub_model`).
//!
//! In the row `A x B y C`, the cell x is offered the waves A and B, and y is offered B and C. So
//! the circuit has three inputs, and rewards "A and B differ" and "B and C differ" with 1 each.
//!
//! If the waves grow too many, one site is *pinned* green and then red, which gives two smaller
//! sub-models. Every set is either solved in this way or bounded (`search`): no colouring of it
//! grows more flowers than it has ties (`ties`).

mod algebra;
mod search;
mod sub_model;
mod ties;
mod unroll;

pub(crate) use search::{Options, credit, solve};
