//! Works out the table of each node of a tree, from the leaves to the root.
//!
//! The invariant: an entry tallies the ways to put bulbs on the node's leaves that agree with its
//! key, light all those leaves if the key's promises are kept, and obey every link that lies wholly
//! inside. `pairing` says what a key is, and why a join keeps this true.
//!
//! A leaf starts with up to four entries, for the states of its row run and its column run:
//!
//! ```text
//! OUTSIDE  OUTSIDE    it is lit along both
//! OUTSIDE  EMPTY      it is lit along its row
//! EMPTY    OUTSIDE    it is lit along its column
//! INSIDE   INSIDE     it holds a bulb
//! ```
//!
//! The cases exclude each other, so no solution is counted twice. `EMPTY EMPTY` is missing, and
//! that alone is the rule that every cell is lit.

use rustc_hash::FxHashMap;

use super::order::{Order, Share};
use super::pairing::{BITS_PER_LINK, EMPTY, INSIDE, MAX_BORDER, OUTSIDE, Pairing, View};
use super::part::{Kind, Leaf, Part};
use super::tally::{Choice, Entry, MAX_BYTES, Tally};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

/// The states of a leaf's row run and column run.
const LEAF_CASES: [[u64; 2]; 4] = [
    [OUTSIDE, OUTSIDE],
    [OUTSIDE, EMPTY],
    [EMPTY, OUTSIDE],
    [INSIDE, INSIDE],
];

/// A key, with its view and its place in an index.
const BYTES_PER_KEY: usize = 40;
/// The most keys that an index keeps once they are done with. It then still fits the cache.
const CACHED_KEYS: usize = 1 << 10;

/// Entry `i` has the `i`th key and the `i`th value.
struct Table<'a, T: Tally> {
    border: &'a [Share],
    keys: Vec<u64>,
    values: T::Values,
}

impl<T: Tally> Table<'_, T> {
    fn bytes(&self) -> usize {
        BYTES_PER_KEY * self.keys.len() + T::bytes(&self.values)
    }
}

/// `None` if the part has no solution. It is [`Stop::TooLarge`] if the tables do not fit.
pub(super) fn run<T: Tally>(
    order: &Order,
    tally: &mut T,
    budget: &Budget,
) -> Result<Option<T::Total>, Stop> {
    let mut borders = order.nodes.iter().map(|node| &node.border);
    if borders.any(|border| border.len() > MAX_BORDER) {
        return Err(Stop::TooLarge);
    }
    let mut joiner = Joiner {
        part: order.part,
        tally,
        budget,
        pacer: Pacer::default(),
        waiting_bytes: 0,
    };
    let mut waiting: Vec<Table<T>> = Vec::new();
    for node in children_first(order) {
        let border = &order.nodes[node].border;
        let table = if order.nodes[node].children.is_none() {
            joiner.leaf_table(node, border)
        } else {
            let right = waiting.pop().expect("a child comes before its parent");
            let left = waiting.pop().expect("a child comes before its parent");
            if left.keys.len() >= right.keys.len() {
                joiner.join(left, right, border)?
            } else {
                joiner.join(right, left, border)?
            }
        };
        joiner.waiting_bytes += table.bytes();
        waiting.push(table);
    }
    let Some(root) = waiting.pop().filter(|root| !root.keys.is_empty()) else {
        return Ok(None);
    };
    let bulbs = |choices: Vec<Choice>| choices.iter().filter_map(|choice| choice.bulb).collect();
    Ok(Some(joiner.tally.total(root.values, bulbs)))
}

/// The nodes in post-order. A tree can be too deep for recursion.
fn children_first(order: &Order) -> Vec<usize> {
    let mut nodes = Vec::with_capacity(order.nodes.len());
    let mut pending = vec![order.nodes.len() - 1];
    while let Some(node) = pending.pop() {
        nodes.push(node);
        if let Some(children) = order.nodes[node].children {
            pending.extend(children);
        }
    }
    nodes.reverse();
    nodes
}

/// The key of one of the [`LEAF_CASES`], unless a link of the leaf rules that case out.
fn leaf_key(part: &Part, leaf: &Leaf, border: &[Share], case: [u64; 2]) -> Option<u64> {
    let [row_state, column_state] = case;
    let has_bulb = row_state == INSIDE;
    if has_bulb && !leaf.is_candidate {
        return None;
    }
    let state_of = |link: usize| match link {
        _ if link == leaf.row_run => row_state,
        _ if link == leaf.column_run => column_state,
        _ => u64::from(has_bulb),
    };
    for link in leaf.links() {
        let state = state_of(link);
        let link = &part.links[link];
        let candidates_outside = u64::from(link.candidates) - u64::from(leaf.is_candidate);
        let is_possible = match link.kind {
            Kind::Clue(needed) => (state..=state + candidates_outside).contains(&needed.into()),
            Kind::RequiredRun if state == EMPTY => false,
            _ => state != OUTSIDE || candidates_outside > 0,
        };
        if !is_possible {
            return None;
        }
    }
    let mut key = 0;
    for (place, share) in border.iter().enumerate() {
        key |= state_of(share.link as usize) << (BITS_PER_LINK * place);
    }
    Some(key)
}

struct Joiner<'a, T> {
    part: &'a Part,
    tally: &'a mut T,
    budget: &'a Budget,
    pacer: Pacer,
    /// Of the tables that are finished, and not yet joined into another.
    waiting_bytes: usize,
}

impl<'a, T: Tally> Joiner<'a, T> {
    fn leaf_table(&mut self, leaf: usize, border: &'a [Share]) -> Table<'a, T> {
        let mut keys = Vec::new();
        let mut bulbs = Vec::new();
        for case in LEAF_CASES {
            if let Some(key) = leaf_key(self.part, &self.part.leaves[leaf], border, case) {
                keys.push(key);
                bulbs.push((case == [INSIDE, INSIDE]).then_some(leaf));
            }
        }
        Table {
            border,
            keys,
            values: self.tally.start(&bulbs),
        }
    }

    /// A hash join: each entry of the large table looks up those of the small one that have its
    /// signature.
    fn join(
        &mut self,
        large: Table<T>,
        small: Table<T>,
        border: &'a [Share],
    ) -> Result<Table<'a, T>, Stop> {
        let pairing = Pairing::new(self.part, large.border, small.border);
        let mut seconds = pairing.second.view_all(&small.keys);
        let partners = by_signature(&mut seconds);

        // Entries that differ in the links that only the large table has never lead to the same
        // key. So they are taken in groups, and the index may forget a group that is done.
        let group_of = |&(view, _): &(View, u32)| pairing.first_only(view);
        let mut firsts = pairing.first.view_all(&large.keys);
        firsts.sort_unstable_by_key(group_of);
        let mut index: FxHashMap<u64, u32> = FxHashMap::default();

        let mut joined = Table {
            border,
            keys: Vec::new(),
            values: self.tally.start_join(&large.values, &small.values),
        };
        for group in firsts.chunk_by(|a, b| group_of(a) == group_of(b)) {
            if index.len() > CACHED_KEYS {
                index.clear();
            }
            for &(first, in_large) in group {
                let seconds = partners.get(&first.signature).copied().unwrap_or_default();
                for &(second, in_small) in seconds {
                    let Some(key) = pairing.key(first, second) else {
                        continue;
                    };
                    let place = *index.entry(key).or_insert_with(|| {
                        joined.keys.push(key);
                        joined.keys.len() as u32 - 1
                    });
                    self.tally.add_pair(
                        &mut joined.values,
                        place as usize,
                        Entry::of(&large.values, in_large as usize),
                        Entry::of(&small.values, in_small as usize),
                    );
                }
                self.pacer
                    .charge(Work::words(1 + seconds.len()), self.budget)?;
                if self.waiting_bytes + joined.bytes() > MAX_BYTES {
                    return Err(Stop::TooLarge);
                }
            }
        }
        self.waiting_bytes -= large.bytes() + small.bytes();
        self.tally
            .finish_join(&mut joined.values, [large.values, small.values]);
        Ok(joined)
    }
}

fn by_signature(views: &mut [(View, u32)]) -> FxHashMap<u64, &[(View, u32)]> {
    let signature = |&(view, _): &(View, u32)| view.signature;
    views.sort_unstable_by_key(signature);
    let groups = views.chunk_by(|a, b| signature(a) == signature(b));
    groups.map(|group| (signature(&group[0]), group)).collect()
}
