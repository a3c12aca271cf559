//! Formulations: the built-in ones, a user's model files, and encoders written in Rust.

mod credit;
mod definition;
mod engine;
mod file;
mod model;
mod program;
mod run;
mod variables;

pub use engine::Engine;
pub use model::Model;
pub(crate) use run::{decision_names, variable_notes};
pub use variables::Variables;
