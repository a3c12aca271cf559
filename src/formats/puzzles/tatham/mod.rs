//! Simon Tatham's Light Up.

pub(crate) mod game_id;
pub(crate) mod save;
