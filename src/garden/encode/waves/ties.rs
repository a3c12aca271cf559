//! Bounds the flowers of a set of used sites.
//!
//! A cell with only one nearest used site takes that site's colour. So only a *tie*, a cell with
//! several, can flower. The native engine counts ties too, but no code is shared with it, so that
//! their agreement means something.

use std::collections::VecDeque;

use crate::garden::Garden;

#[derive(Clone, Copy)]
struct Nearest {
    distance: u32,
    /// The position of the one nearest site, or `None` if there are several.
    site: Option<u8>,
}

/// Counts the ties by one breadth-first search from all `used` sites.
pub(super) fn count_ties(garden: &Garden, used: &[usize]) -> usize {
    let mut nearest = vec![None; garden.size.area()];
    for (position, &cell) in (0..).zip(used) {
        nearest[cell] = Some(Nearest {
            distance: 0,
            site: Some(position),
        });
    }
    let mut queue: VecDeque<_> = used.iter().copied().collect();
    let mut ties = 0;
    while let Some(cell) = queue.pop_front() {
        let Some(Nearest { distance, site }) = nearest[cell] else {
            continue;
        };
        ties += usize::from(site.is_none());
        let distance = distance + 1;
        let reach = |side: usize| match &mut nearest[side] {
            Some(known) if known.distance == distance && known.site != site => known.site = None,
            Some(_) => {}
            unreached @ None => {
                *unreached = Some(Nearest { distance, site });
                queue.push_back(side);
            }
        };
        garden.land_beside(cell).for_each(reach);
    }
    ties
}
