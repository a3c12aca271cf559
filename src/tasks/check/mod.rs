//! Judges answers, for people and for contest systems.

mod assessment;
mod cases;
mod checker;

pub use assessment::{Assessment, BrokenRule, Judgement};
pub use cases::{Check, Ruling};
