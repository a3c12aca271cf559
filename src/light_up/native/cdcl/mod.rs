pub(super) mod activity;
#[cfg(test)]
pub(super) mod audit;
pub(super) mod branch;
pub(super) mod exclusions;
pub(super) mod learn;
pub(super) mod parts;
pub(super) mod schedule;
pub(super) mod search;
