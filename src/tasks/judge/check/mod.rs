//! Judges answers, for people and for contest systems.
//!
//! `request` goes through the cases of an input, `checker` judges the answer to one, and
//! `assessment` is what it says. `legality` judges an input file instead.

mod assessment;
mod checker;
mod legality;
mod request;

pub use assessment::{Assessment, BrokenRule, Judgement};
pub use legality::{Legality, check_judge_limits, validate_judge_input};
pub use request::{Check, Ruling, position_to_judge};
