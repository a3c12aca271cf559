//! Formulas from other people's files: DIMACS CNF, WCNF, LP and MPS.

mod detect;
mod dimacs;
mod draft;
mod lp;
mod lp_tokens;
mod mps;
mod numbering;
#[cfg(test)]
mod tests;

pub(crate) use detect::read_formula;
pub(crate) use draft::Expected;
