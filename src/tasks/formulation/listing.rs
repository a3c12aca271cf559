//! The catalogue of built-in models.

use serde::Serialize;

use crate::models::{Engine, Model};
use crate::puzzle::PuzzleKind;

/// What `bulbs models` says of one built-in model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Listing {
    /// The name that [`Model::named`] takes.
    pub name: String,
    /// The puzzle that it is for.
    pub puzzle: PuzzleKind,
    /// The engine that solves it.
    pub engine: Engine,
    /// Whether that engine uses it unless given another.
    #[serde(rename = "default")]
    pub is_default: bool,
    /// What its file says of it.
    pub description: String,
}

impl Listing {
    /// One for each built-in model.
    pub fn built_in() -> Vec<Self> {
        Model::built_in().iter().filter_map(Self::of).collect()
    }

    fn of(model: &Model) -> Option<Self> {
        Some(Self {
            name: model.name().to_owned(),
            puzzle: model.puzzle()?,
            engine: model.engine(),
            is_default: model.is_default(),
            description: model.description().to_owned(),
        })
    }
}
