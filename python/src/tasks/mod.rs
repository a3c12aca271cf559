//! One function for each task, grouped as the library groups them.

pub mod formulation;
pub mod judging;
pub mod proving;
pub mod setting;
pub mod solving;
