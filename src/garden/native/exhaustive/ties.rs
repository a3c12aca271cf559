//! Bounds the flowers of a set of used sites, whatever their colours.
//!
//! A cell with just one nearest used site takes that site's colour, at its plain distance: by
//! induction, so does each neighbour one step nearer. So only a *tie*, a cell whose two nearest
//! used sites are equally far, can flower.

use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::native::play::field::Field;

const UNREACHED: u16 = u16::MAX;
/// Longer distances are cut to this. That can only add ties, so the bound stays true.
const FARTHEST: u16 = u16::MAX - 1;

/// For each site, the distance over land to each cell.
pub(crate) struct Distances(Vec<Vec<u16>>);

impl Distances {
    /// From each site.
    pub fn to(&self, cell: usize) -> impl Iterator<Item = u16> {
        self.0.iter().map(move |distances| distances[cell])
    }

    pub fn new(field: &Field, budget: &Budget) -> Result<Self, Stop> {
        let mut queue = vec![0; field.is_land.len() + 1];
        let from = |&site: &usize| {
            budget.check()?;
            // Lakes pass as visited during the search.
            let mut distances: Vec<u16> = field
                .is_land
                .iter()
                .map(|&land| if land { UNREACHED } else { 0 })
                .collect();
            distances[site] = 0;
            queue[0] = site as u32;
            let (mut head, mut tail) = (0, 1);
            while head < tail {
                let cell = queue[head] as usize;
                head += 1;
                let next = (distances[cell] + 1).min(FARTHEST);
                for side in field.sides(cell) {
                    queue[tail] = side as u32;
                    tail += usize::from(distances[side] == UNREACHED);
                    distances[side] = distances[side].min(next);
                }
            }
            for (distance, &land) in distances.iter_mut().zip(&field.is_land) {
                *distance = if land { *distance } else { UNREACHED };
            }
            Ok(distances)
        };
        field
            .sites
            .iter()
            .map(from)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

/// For each cell, the distances to the nearest and the second nearest of some sites.
#[derive(Clone)]
struct Nearest {
    first: Vec<u16>,
    second: Vec<u16>,
}

/// Counts ties for one set after another, reusing the work for the highest sites that they share.
pub(crate) struct TieCounter<'a> {
    distances: &'a Distances,
    /// Entry `n` covers the first `n` of `chosen`.
    stack: Vec<Nearest>,
    chosen: Vec<usize>,
}

impl<'a> TieCounter<'a> {
    pub fn new(distances: &'a Distances, set_size: usize) -> Self {
        let nowhere = vec![UNREACHED; distances.0[0].len()];
        Self {
            distances,
            stack: vec![
                Nearest {
                    first: nowhere.clone(),
                    second: nowhere
                };
                set_size
            ],
            chosen: Vec::new(),
        }
    }

    /// Inlined so that its loops get the caller's vector instructions.
    #[inline(always)]
    pub fn count(&mut self, set: u64) -> usize {
        let lowest = set.trailing_zeros() as usize;
        for (depth, site) in members((set & (set - 1)).reverse_bits())
            .map(|bit| 63 - bit)
            .enumerate()
        {
            if self.chosen.get(depth) == Some(&site) {
                continue;
            }
            self.chosen.truncate(depth);
            self.chosen.push(site);
            let (done, rest) = self.stack.split_at_mut(depth + 1);
            let (old, new) = (&done[depth], &mut rest[0]);
            let cells = itertools::izip!(
                &self.distances.0[site],
                &old.first,
                &old.second,
                &mut new.first,
                &mut new.second
            );
            for (&distance, &first, &second, new_first, new_second) in cells {
                *new_first = first.min(distance);
                *new_second = second.min(first.max(distance));
            }
        }
        let old = &self.stack[self.chosen.len()];
        let mut ties = 0_u32;
        for (&distance, &first, &second) in
            itertools::izip!(&self.distances.0[lowest], &old.first, &old.second)
        {
            let (first, second) = (first.min(distance), second.min(first.max(distance)));
            ties += u32::from((first == second) & (first != UNREACHED));
        }
        ties as usize
    }
}
