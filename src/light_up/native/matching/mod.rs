pub(super) mod augment;
pub(super) mod checks;
