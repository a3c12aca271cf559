//! What the command prints and saves.

pub(super) mod console;
pub(super) mod files;
pub(super) mod present;
pub(super) mod table;
