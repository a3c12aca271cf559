//! What the product does besides solving. Each task takes a request and returns data; none prints.

pub(crate) mod analyze;
pub(crate) mod audit;
pub(crate) mod booklet;
mod bounded;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod exchange;
pub(crate) mod generate;
pub(crate) mod hint;
pub(crate) mod prove;
pub(crate) mod report;
pub(crate) mod stress;
pub(crate) mod suite;
pub(crate) mod write;
