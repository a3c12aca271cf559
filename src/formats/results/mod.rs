//! The JSON records, each defined once for writing and for reading. docs/json.md describes them.
//!
//! Fields and values may be added, but none may change or go. Readers pass over what they do not
//! know.

mod compare;
mod envelope;
mod puzzle;
mod solve;

pub use compare::Cost;
pub(crate) use compare::{Compared, Contended};
pub use envelope::{About, Envelope, Shard, Source, Versioned};
pub(crate) use envelope::{VERSION, as_seconds, to_line};
pub(crate) use puzzle::{Decision, GridRow, PuzzleRecord, decisions};
pub(crate) use solve::{CountRecord, Counted, Offered, Placed, Solved, Spot};
