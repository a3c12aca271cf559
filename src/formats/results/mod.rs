//! The JSON records, each defined once for writing and for reading. docs/json.md describes them.
//!
//! Fields and values may be added, but none may change or go. Readers pass over what they do not
//! know.

mod compare;
mod envelope;
mod puzzle;
mod solve;

pub(crate) use compare::{Compared, Contended, Cost};
pub(crate) use envelope::{
    About, Envelope, Named, Shard, Source, VERSION, Versioned, by_name, to_line,
};
pub(crate) use puzzle::{GridRow, PuzzleRecord, decisions};
pub(crate) use solve::{Counted, Offered, Placed, Solved, Spot};
