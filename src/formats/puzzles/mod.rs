//! One module a format.

pub(crate) mod janko;
pub(crate) mod json;
pub(crate) mod judge;
pub(crate) mod legup;
pub(crate) mod link;
pub(crate) mod one_line;
pub(crate) mod pencilbox;
pub(crate) mod penpa;
pub(crate) mod pzprv3;
pub(crate) mod tatham;
pub(crate) mod text;
pub(crate) mod wall_list;
