//! JSON.

pub(crate) mod data_set;
pub(crate) mod stream;
