//! Judges answers, for people and for contest systems.

mod assessment;
mod request;
mod checker;
mod legality;

pub use assessment::{Assessment, BrokenRule, Judgement};
pub use request::{Check, Ruling};
pub use legality::{Legality, check_judge_limits};
