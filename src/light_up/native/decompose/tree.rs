//! Joins the tables of a part's leaves, up a tree.
//!
//! A row's key has two bits for each link on the node's border. A clue has the number of its bulbs
//! inside. A run is empty, or has its bulb inside, or outside. Two rows join if they agree on which
//! shared runs are empty and do not both claim a run's bulb. A row is dropped once the candidates
//! outside cannot make up what it lacks.

use std::ops::RangeInclusive;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashMap;

use super::order::{MAX_BORDER, Order, Share, pair_up};
use super::reduce::{Kind, Part};
use super::tally::Tally;
use crate::base::budget::Budget;
use crate::base::finding::Stop;

const EMPTY: u64 = 0b00;
const OUTSIDE: u64 = 0b01;
const INSIDE: u64 = 0b11;

/// What the tables may take at one time, with their indexes.
pub(super) const MAX_BYTES: usize = 1 << 30;
const BYTES_PER_KEY: usize = 40;
const PAIRS_PER_POLL: usize = 1 << 17;
/// The most keys that an index keeps once they are done with. It then still fits the cache.
const CACHED_KEYS: usize = 1 << 10;

struct Table<C> {
    keys: Vec<u64>,
    column: C,
}

pub(super) fn run<T: Tally>(
    order: &Order,
    tally: &mut T,
    budget: &Budget,
) -> Result<Option<T::Total>, Stop> {
    if order
        .nodes
        .iter()
        .any(|node| node.border.len() > MAX_BORDER)
    {
        return Err(Stop::TooLarge);
    }
    let (mut open, mut tables) = (vec![(order.nodes.len() - 1, false)], Vec::new());
    let mut joiner = Joiner {
        tally,
        budget,
        pairs: 0,
        bytes: 0,
    };
    while let Some((node, is_ready)) = open.pop() {
        let table = match order.nodes[node].children {
            None => leaf_table(order, node, joiner.tally),
            Some([a, b]) if !is_ready => {
                open.extend([(node, true), (b, false), (a, false)]);
                continue;
            }
            Some([a, b]) => {
                let mut sides =
                    [b, a].map(|child| (order.nodes[child].border.as_slice(), tables.pop()));
                sides.sort_by_key(|(_, table)| {
                    table.as_ref().map(|table: &Table<_>| table.keys.len())
                });
                let [(small_border, Some(small)), (large_border, Some(large))] = sides else {
                    break;
                };
                joiner.join(
                    &Plan::new(order.part, [large_border, small_border]),
                    large,
                    small,
                )?
            }
        };
        joiner.bytes += joiner.bytes_of(&table);
        tables.push(table);
    }
    let root = tables.pop().filter(|root| !root.keys.is_empty());
    Ok(root.map(|root| {
        tally.total(root.column, |ways| {
            ways.iter().filter_map(|way| way.bulb).collect()
        })
    }))
}

fn leaf_table<T: Tally>(order: &Order, leaf: usize, tally: &mut T) -> Table<T::Column> {
    let (part, is_candidate) = (order.part, order.part.leaves[leaf].is_candidate);
    let key = |runs: [u64; 2]| {
        let mut key = 0;
        for (place, &link) in part.leaves[leaf].links.iter().enumerate() {
            let (bulbs, outside) = (
                u32::from(runs[0] == INSIDE),
                part.links[link].candidates - u32::from(is_candidate),
            );
            let state = match part.links[link].kind {
                Kind::Clue(needed) => {
                    Some(bulbs.into()).filter(|_| (bulbs..=bulbs + outside).contains(&needed))?
                }
                Kind::Required if runs[place] == EMPTY => return None,
                _ if runs[place] == OUTSIDE && outside == 0 => return None,
                _ => runs[place],
            };
            let slot = order.nodes[leaf]
                .border
                .iter()
                .position(|share| share.link as usize == link);
            key |= slot.map_or(0, |slot| state << (2 * slot));
        }
        Some((key, (runs[0] == INSIDE).then_some(leaf)))
    };
    let choices = [
        [OUTSIDE, OUTSIDE],
        [OUTSIDE, EMPTY],
        [EMPTY, OUTSIDE],
        [INSIDE, INSIDE],
    ];
    let (keys, bulbs): (_, Vec<_>) = choices
        .into_iter()
        .take(3 + usize::from(is_candidate))
        .filter_map(key)
        .unzip();
    Table {
        keys,
        column: tally.start(&bulbs),
    }
}

/// A row as a join sees it.
#[derive(Clone, Copy, Default)]
struct View {
    /// Equal in rows that may join.
    matched: u64,
    /// What it adds to the joined key.
    adds: u64,
}

impl View {
    fn sum(views: impl Iterator<Item = Self>) -> Self {
        views.fold(Self::default(), |all, view| Self {
            matched: all.matched | view.matched,
            adds: all.adds | view.adds,
        })
    }
}

/// For each side and each link on its border, the view of each state.
struct Plan {
    views: [Vec<[View; 4]>; 2],
    /// The bits of the joined key that both sides may not set.
    exclusive: u64,
    /// The bits of the joined key that come from the first side alone.
    own: u64,
    /// The shared clues that stay on the border: their shift, and the bulbs that they may have
    /// inside.
    clues: Vec<(usize, RangeInclusive<u64>)>,
}

impl Plan {
    fn new(part: &Part, [a, b]: [&[Share]; 2]) -> Self {
        let mut plan = Self {
            views: [Vec::new(), Vec::new()],
            exclusive: 0,
            own: 0,
            clues: Vec::new(),
        };
        let (mut shift, mut shared) = (0, 0);
        for shares in pair_up(a, b) {
            let share = shares.reduce(Share::plus);
            let link = &part.links[share.link as usize];
            let (stays, outside) = (
                usize::from(share.leaves) < link.leaves.len(),
                link.candidates - u32::from(share.candidates),
            );
            let mut view = |side: usize, view: &dyn Fn(u64) -> (u64, u64)| {
                plan.views[side].push([0, 1, 2, 3].map(view).map(|(matched, adds)| View {
                    matched: matched.unbounded_shl(shared),
                    adds: if stays { adds << shift } else { 0 },
                }));
            };
            match (&shares, link.kind) {
                (EitherOrBoth::Left(_), _) => {
                    view(0, &|state| (0, state));
                    plan.own |= 3 << shift;
                }
                (EitherOrBoth::Right(_), _) => view(1, &|state| (0, state)),
                (_, Kind::Clue(needed)) if stays => {
                    (0..2).for_each(|side| view(side, &|state| (0, state)));
                    plan.clues
                        .push((shift, needed.saturating_sub(outside).into()..=needed.into()));
                }
                (_, Kind::Clue(needed)) => {
                    view(0, &|state| (u64::from(needed).saturating_sub(state), 0));
                    view(1, &|state| (state, 0));
                }
                // The bulb of a run without candidates outside is on just one of the sides.
                _ if outside == 0 => {
                    view(0, &|state| (state ^ (state & 1) << 1, (state & 1) * INSIDE));
                    view(1, &|state| (state, 0));
                }
                _ => {
                    view(0, &|state| (state & 1, state));
                    view(1, &|state| (state & 1, state & 2));
                    plan.exclusive |= 2 << shift;
                }
            }
            shift += 2 * usize::from(stays);
            shared += 2 * u32::from(shares.is_both());
        }
        plan
    }

    /// The views of a side's rows, each with its number. A long table is read four links at a time.
    fn rows(&self, side: usize, keys: &[u64]) -> Vec<(View, u32)> {
        let links = if keys.len() > 1 << 8 { 4 } else { 1 };
        let of_digit = |views: &[[View; 4]], digit: usize| {
            View::sum(
                views
                    .iter()
                    .enumerate()
                    .map(|(slot, views)| views[digit >> (2 * slot) & 3]),
            )
        };
        let digits = 1 << (2 * links);
        let views = self.views[side]
            .chunks(links)
            .flat_map(|views| (0..digits).map(move |digit| of_digit(views, digit)))
            .collect_vec();
        let view =
            |&key: &u64| {
                View::sum(views.chunks(digits).enumerate().map(|(place, views)| {
                    views[(key >> (2 * links * place)) as usize & (digits - 1)]
                }))
            };
        keys.iter().map(view).zip(0..).collect()
    }

    #[inline]
    fn key(&self, a: View, b: View) -> Option<u64> {
        let key = (a.adds & b.adds & self.exclusive == 0).then(|| a.adds + b.adds)?;
        self.clues
            .iter()
            .all(|(shift, allowed)| allowed.contains(&(key >> shift & 3)))
            .then_some(key)
    }
}

struct Joiner<'a, T> {
    tally: &'a mut T,
    budget: &'a Budget,
    /// Since the last poll.
    pairs: usize,
    /// Of the tables that wait to be joined.
    bytes: usize,
}

impl<T: Tally> Joiner<'_, T> {
    fn bytes_of(&self, table: &Table<T::Column>) -> usize {
        BYTES_PER_KEY * table.keys.len() + self.tally.bytes(&table.column)
    }

    fn join(
        &mut self,
        plan: &Plan,
        a: Table<T::Column>,
        b: Table<T::Column>,
    ) -> Result<Table<T::Column>, Stop> {
        let mut joined = Table {
            keys: Vec::new(),
            column: self.tally.joined(&a.column, &b.column),
        };
        let (mut firsts, mut seconds) = (plan.rows(0, &a.keys), plan.rows(1, &b.keys));
        seconds.sort_unstable_by_key(|(view, _)| view.matched);
        let alike = seconds.chunk_by(|a, b| a.0.matched == b.0.matched);
        let partners: FxHashMap<_, _> = alike.map(|rows| (rows[0].0.matched, rows)).collect();
        // Rows that differ in their own links never lead to the same key, so the index can forget
        // them.
        firsts.sort_unstable_by_key(|(view, _)| view.adds & plan.own);
        let mut index = FxHashMap::default();
        for firsts in firsts.chunk_by(|a, b| (a.0.adds ^ b.0.adds) & plan.own == 0) {
            if index.len() > CACHED_KEYS {
                index.clear();
            }
            for &(first, i) in firsts {
                let seconds = partners.get(&first.matched).copied().unwrap_or_default();
                for &(second, j) in seconds {
                    let Some(key) = plan.key(first, second) else {
                        continue;
                    };
                    let row = *index.entry(key).or_insert_with(|| {
                        joined.keys.push(key);
                        joined.keys.len() as u32 - 1
                    });
                    self.tally.meet(
                        &mut joined.column,
                        row as usize,
                        (&a.column, i as usize),
                        (&b.column, j as usize),
                    );
                }
                self.pairs += 1 + seconds.len();
                if self.pairs > PAIRS_PER_POLL {
                    self.pairs = 0;
                    self.budget.check()?;
                    if self.bytes + self.bytes_of(&joined) > MAX_BYTES {
                        return Err(Stop::TooLarge);
                    }
                }
            }
        }
        self.bytes -= self.bytes_of(&a) + self.bytes_of(&b);
        self.tally.retire(&mut joined.column, [a.column, b.column]);
        Ok(joined)
    }
}
