//! Tests against other people's programs. They are ignored by default; .ci/run installs those and
//! runs them.

mod clients;
mod examples;
mod solvers;
mod veripb;
