//! Plays placements out, for both searches.
//!
//! `field` is the garden in the form that all of this works on, and `distances` says how far each
//! site is from each cell. A cell is *dry* until a colour reaches it. There are three players:
//!
//! | Player | Plays at once | Tells |
//! |---|---|---|
//! | `single` | one placement | its flowers |
//! | `colourings` | every colouring of up to 7 sites | what became of each cell |
//! | `lanes` | up to 8192 placements | which grow the most flowers |
//!
//! The last two give each placement a *lane*: the same bit in many words. All their operations are
//! bitwise, so each lane is an ordinary breadth-first search of its own. `transitions`, `masks` and
//! `counters` are parts of `lanes`.

mod colourings;
mod counters;
mod distances;
mod field;
mod lanes;
mod masks;
mod single;
mod transitions;

pub(super) use colourings::{Colourings, Fate};
pub(super) use counters::Highest;
pub(super) use distances::{Distances, UNREACHED};
pub(super) use field::Field;
pub(super) use lanes::{LANES, LANES_PER_WORD, LanePlayer, SiteLanes, lane_player};
pub(super) use single::{Placed, Played, Player};
