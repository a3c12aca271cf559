//! Flags that several commands share. Each command keeps its own beside its code.

pub(super) mod common;
pub(super) mod contenders;
pub(super) mod values;
