//! Formulas and their solutions as files.

mod opb;
pub(crate) mod read;
pub(crate) mod solution_file;
mod spool;
pub(crate) mod write;

pub(crate) use opb::Opb;
pub(crate) use spool::Spool;
