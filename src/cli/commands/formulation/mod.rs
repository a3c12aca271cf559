//! The commands that work with formulations.

pub(super) mod audit;
pub(super) mod decode;
pub(super) mod export;
pub(super) mod models;
pub(super) mod report;
