//! Penpa+.

pub(crate) mod link;
pub(crate) mod view;
