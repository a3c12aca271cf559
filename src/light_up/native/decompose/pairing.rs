//! The keys of a tree's tables: which two entries may join, and what key they then get.
//!
//! A *key* is the state of a node's border, with two bits for each link, from the lowest up. The
//! state of a clue is the number of its bulbs inside the node. A run is [`EMPTY`], or has its bulb
//! [`INSIDE`] or [`OUTSIDE`]. `OUTSIDE` is a promise: cells inside may rely on that light, and a
//! later join must supply the bulb.
//!
//! A link that only one of the two sides has keeps its state. For a run that both have:
//!
//! ```text
//! one side   the other   joined
//! EMPTY      EMPTY       EMPTY
//! INSIDE     OUTSIDE     INSIDE
//! OUTSIDE    OUTSIDE     OUTSIDE, if the run has a candidate outside both sides
//! ```
//!
//! No other pair joins: the sides would disagree on whether the run has a bulb, or give it two. For
//! a clue that both have, the states add. The sum must not pass the clue's number, and the
//! candidates outside must be able to make up the rest. A link that leaves the border has no
//! candidate outside, so by then every promise is kept and every clue is exact.
//!
//! To test all links at once, each key is first turned into a [`View`] of two words.

use std::ops::RangeInclusive;

use itertools::EitherOrBoth;

use super::order::{Share, pair_up};
use super::part::{Kind, Part};

pub(super) const BITS_PER_LINK: usize = 2;
/// The links that fit in a key.
pub(super) const MAX_BORDER: usize = u64::BITS as usize / BITS_PER_LINK;
const STATES: usize = 1 << BITS_PER_LINK;
const STATE_MASK: u64 = STATES as u64 - 1;

/// The bit of a run's state that says it has a bulb.
const HAS_BULB: u64 = 0b01;
/// The bit that says the bulb is inside the node.
const IS_HERE: u64 = 0b10;
pub(super) const EMPTY: u64 = 0;
pub(super) const OUTSIDE: u64 = HAS_BULB;
pub(super) const INSIDE: u64 = HAS_BULB | IS_HERE;

/// A table with more entries than this repays a lookup table for several links at a time.
const LONG_TABLE: usize = 256;
/// Those that fill a byte.
const LINKS_PER_LONG_LOOKUP: usize = 4;

/// A key, or some links of one, as a join sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    /// Equal in any two entries that may join.
    pub signature: u64,
    /// The joined key is the sum of the two sides' summands.
    summand: u64,
}

impl View {
    fn new(signature: u64, summand: u64) -> Self {
        Self { signature, summand }
    }

    /// The view of the links of both, which must be different links.
    fn with(self, other: Self) -> Self {
        Self::new(
            self.signature | other.signature,
            self.summand | other.summand,
        )
    }
}

/// What a join does with one link.
#[derive(Clone, Copy)]
enum Rule {
    /// Only one side has it.
    Keep,
    /// A shared clue that stays on the border.
    AddBulbs,
    /// A shared clue that leaves the border, and must have this many bulbs.
    CompleteClue(u64),
    /// A shared run with a candidate outside both sides.
    AtMostOneSide,
    /// A shared run with none. If it has a bulb, that is on one of the sides.
    ExactlyOneSide,
}

impl Rule {
    /// The views of a state on the first side and on the second.
    fn views(self, state: u64) -> [View; 2] {
        match self {
            Self::Keep | Self::AddBulbs => [View::new(0, state); 2],
            Self::CompleteClue(needed) => [
                View::new(needed.saturating_sub(state), 0),
                View::new(state, 0),
            ],
            Self::AtMostOneSide => [
                View::new(state & HAS_BULB, state),
                View::new(state & HAS_BULB, state & IS_HERE),
            ],
            Self::ExactlyOneSide => {
                let first = match state {
                    INSIDE => View::new(OUTSIDE, INSIDE),
                    OUTSIDE => View::new(INSIDE, INSIDE),
                    _ => View::new(EMPTY, EMPTY),
                };
                [first, View::new(state, 0)]
            }
        }
    }
}

/// Turns the keys of one side into views.
#[derive(Default)]
pub(super) struct Viewer {
    /// For each link on the side's border, the view of each state.
    links: Vec<[View; STATES]>,
}

impl Viewer {
    /// The view of each key, with its place in the list.
    pub fn view_all(&self, keys: &[u64]) -> Vec<(View, u32)> {
        if keys.len() > LONG_TABLE {
            let lookups = self.links.chunks(LINKS_PER_LONG_LOOKUP).map(byte_lookup);
            view_by_lookups(&lookups.collect::<Vec<_>>(), keys)
        } else {
            view_by_lookups(&self.links, keys)
        }
    }
}

/// The view of each byte that these links can make.
fn byte_lookup(links: &[[View; STATES]]) -> [View; 256] {
    std::array::from_fn(|byte| view_of(links, byte as u64))
}

fn view_by_lookups<const N: usize>(lookups: &[[View; N]], keys: &[u64]) -> Vec<(View, u32)> {
    let views = keys.iter().map(|&key| view_of(lookups, key));
    views.zip(0..).collect()
}

/// Reads a key as a number in base `N`, with one lookup for each digit.
fn view_of<const N: usize>(lookups: &[[View; N]], mut key: u64) -> View {
    let mut view = View::default();
    for lookup in lookups {
        view = view.with(lookup[key as usize % N]);
        key /= N as u64;
    }
    view
}

/// A shared clue that stays on the border. One of its four sides is still outside, so the sum of
/// its states fits in two bits.
struct OpenClue {
    /// Of its state in the joined key.
    shift: usize,
    /// The bulbs that it may have inside.
    allowed: RangeInclusive<u64>,
}

/// How the keys of two nodes join.
#[derive(Default)]
pub(super) struct Pairing {
    pub first: Viewer,
    pub second: Viewer,
    /// The bits of the joined key that only one side may set: [`IS_HERE`] of the shared runs.
    exclusive_bits: u64,
    /// The bits of the joined key that come from the first side alone.
    first_only_bits: u64,
    open_clues: Vec<OpenClue>,
}

impl Pairing {
    /// For two nodes with these borders.
    pub fn new(part: &Part, first: &[Share], second: &[Share]) -> Self {
        let mut pairing = Self::default();
        // Where the next link goes in the joined key, and the next shared one in a signature.
        let mut key_shift = 0;
        let mut signature_shift = 0;
        for shares in pair_up(first, second) {
            let inside = shares.reduce(Share::plus);
            let link = &part.links[inside.link as usize];
            let stays = usize::from(inside.leaves) < link.leaves.len();
            let candidates_outside = link.candidates - u32::from(inside.candidates);

            let rule = match (&shares, link.kind) {
                (EitherOrBoth::Left(_), _) => {
                    pairing.first_only_bits |= STATE_MASK << key_shift;
                    Rule::Keep
                }
                (EitherOrBoth::Right(_), _) => Rule::Keep,
                (_, Kind::Clue(needed)) if stays => {
                    let fewest = needed.saturating_sub(candidates_outside);
                    pairing.open_clues.push(OpenClue {
                        shift: key_shift,
                        allowed: fewest.into()..=needed.into(),
                    });
                    Rule::AddBulbs
                }
                (_, Kind::Clue(needed)) => Rule::CompleteClue(needed.into()),
                _ if candidates_outside == 0 => Rule::ExactlyOneSide,
                _ => {
                    pairing.exclusive_bits |= IS_HERE << key_shift;
                    Rule::AtMostOneSide
                }
            };

            let views_of_side = |side: usize| {
                std::array::from_fn(|state| {
                    let view = rule.views(state as u64)[side];
                    let summand = if stays { view.summand << key_shift } else { 0 };
                    View::new(view.signature << signature_shift, summand)
                })
            };
            if shares.has_left() {
                pairing.first.links.push(views_of_side(0));
            }
            if shares.has_right() {
                pairing.second.links.push(views_of_side(1));
            }
            key_shift += BITS_PER_LINK * usize::from(stays);
            signature_shift += BITS_PER_LINK * usize::from(shares.is_both());
        }
        pairing
    }

    /// What an entry of the first side puts into the joined key, whatever its partner is.
    pub fn first_only(&self, first: View) -> u64 {
        first.summand & self.first_only_bits
    }

    /// The joined key of two entries with the same signature, unless they give a run two bulbs or
    /// put a clue out of range.
    #[inline]
    pub fn key(&self, first: View, second: View) -> Option<u64> {
        if first.summand & second.summand & self.exclusive_bits != 0 {
            return None;
        }
        let key = first.summand + second.summand;
        let is_in_range = |clue: &OpenClue| {
            let bulbs = (key >> clue.shift) & STATE_MASK;
            clue.allowed.contains(&bulbs)
        };
        self.open_clues.iter().all(is_in_range).then_some(key)
    }
}
