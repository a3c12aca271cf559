//! Subsets of one size as bit masks, in increasing order.
//!
//! That order is a depth-first one that chooses the highest member first, so neighbours in it share
//! most of their members. A subset's *rank* is its place in the order.

/// The number of ways to choose `k` of `n`, for `n` up to 64.
pub(super) fn binomial(n: usize, k: usize) -> u64 {
    if k > n {
        return 0;
    }
    (0..k).fold(1, |ways: u128, i| ways * (n - i) as u128 / (i + 1) as u128) as u64
}

/// The subset of `size` members with the given rank (the combinatorial number system).
pub(super) fn unrank(size: usize, mut rank: u64) -> u64 {
    let mut subset = 0;
    for remaining in (1..=size).rev() {
        let mut highest = remaining - 1;
        while binomial(highest + 1, remaining) <= rank {
            highest += 1;
        }
        rank -= binomial(highest, remaining);
        subset |= 1 << highest;
    }
    subset
}

/// The subsets from a rank on (Gosper's step). The caller must take no more than there are.
pub(super) fn from_rank(size: usize, rank: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(unrank(size, rank)), |&subset| {
        // The top member of the lowest block of members moves up one, and the rest of that block
        // drops to the bottom: 0b01110 is followed by 0b10011.
        let lowest = subset & subset.wrapping_neg();
        let carried = subset.checked_add(lowest)?;
        let dropped = ((subset ^ carried) >> 2).unbounded_shr(subset.trailing_zeros());
        Some(carried | dropped)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_the_order_of_the_masks() {
        for size in 0..=7 {
            let expected: Vec<u64> = (0..1 << 7)
                .filter(|mask: &u64| mask.count_ones() as usize == size)
                .collect();
            assert_eq!(binomial(7, size), expected.len() as u64);
            assert_eq!(
                from_rank(size, 0).take(expected.len()).collect::<Vec<_>>(),
                expected
            );
            assert!(
                (0..)
                    .zip(&expected)
                    .all(|(rank, &mask)| unrank(size, rank) == mask)
            );
        }
    }

    #[test]
    fn the_last_of_64_members_is_reached() {
        assert_eq!(unrank(32, binomial(64, 32) - 1), u64::MAX << 32);
        assert_eq!(from_rank(64, 0).collect::<Vec<_>>(), [u64::MAX]);
        assert_eq!(from_rank(2, 0).last(), Some(3 << 62));
    }
}
