//! Other people's programs.

mod family;
mod launch;
pub(crate) mod program;
mod stderr;
