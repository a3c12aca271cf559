//! Terms with the same sites and colours, 64 to a word, and what is left of them as sites are
//! picked.

use itertools::Itertools;

use super::cover::Term;

/// A set of picks: bit n is the nth. A narrow one makes the usual search quicker.
pub(super) trait Picks: Copy + Default + Into<u64> + Send + Sync {
    const MOST: usize;

    /// Drops the bits that it has no room for.
    fn of(bits: u64) -> Self;
}

impl Picks for u16 {
    const MOST: usize = 16;

    #[inline(always)]
    fn of(bits: u64) -> Self {
        bits as Self
    }
}

impl Picks for u64 {
    const MOST: usize = 64;

    #[inline(always)]
    fn of(bits: u64) -> Self {
        bits
    }
}

/// A word's terms that the picks so far allow.
#[derive(Clone, Copy, Default)]
pub(super) struct Live<P> {
    pub terms: u64,
    /// Its sites that are not picked yet.
    pub missing: u64,
    pub word: u32,
    /// The picks whose colour it asks for, and the green ones of those.
    pub asked: P,
    pub green: P,
}

pub(super) struct Words<P> {
    pub all: Vec<Live<P>>,
    /// Each word's green sites.
    pub green: Vec<u64>,
    /// For each site and word, the terms that the site kills.
    kills: Vec<Vec<u64>>,
    /// The same, for each word and site.
    pub killers: Vec<[u64; 64]>,
}

impl<P: Picks> Words<P> {
    pub fn new(terms: Vec<Vec<Term>>, sites: usize) -> Self {
        let terms = terms
            .into_iter()
            .flatten()
            .sorted_by_key(|term| (term.green, term.sites))
            .collect_vec();
        let alike = terms.chunk_by(|a, b| (a.green, a.sites) == (b.green, b.sites));
        let words = alike.flat_map(|alike| alike.chunks(64)).collect_vec();
        let live = |(word, terms): (u32, &&[Term])| Live {
            terms: !0 >> (64 - terms.len()),
            missing: terms[0].sites,
            word,
            ..Live::default()
        };
        let killed = |terms: &[Term], site: usize| {
            terms
                .iter()
                .enumerate()
                .map(|(bit, term)| (term.kill >> site & 1) << bit)
                .sum()
        };
        Self {
            all: (0..).zip(&words).map(live).collect(),
            green: words.iter().map(|terms| terms[0].green).collect(),
            killers: words
                .iter()
                .map(|terms| std::array::from_fn(|site| killed(terms, site)))
                .collect(),
            kills: (0..sites)
                .map(|site| words.iter().map(|terms| killed(terms, site)).collect())
                .collect(),
        }
    }

    /// What is left once `site` is the pick at `depth`, with `left` more to come from `candidates`.
    #[inline(always)]
    pub fn pick<'a>(
        &self,
        before: &[Live<P>],
        (site, depth): (usize, usize),
        (left, candidates): (usize, u64),
        buffer: &'a mut Vec<Live<P>>,
    ) -> &'a [Live<P>] {
        buffer.resize(before.len().max(buffer.len()), Live::default());
        let (after, greens, mut count) = (buffer.as_mut_slice(), self.green.as_slice(), 0);
        let kills = &self.kills[site][..greens.len()];
        for live in before {
            let green = greens[live.word as usize];
            let asks = live.missing >> site & u64::from(green != 0);
            let (terms, missing) = (
                live.terms & !kills[live.word as usize],
                live.missing & !(1 << site),
            );
            after[count] = Live {
                terms,
                missing,
                word: live.word,
                asked: P::of(live.asked.into() | asks << depth),
                green: P::of(live.green.into() | (asks & green >> site) << depth),
            };
            count += usize::from(
                (terms != 0)
                    & (missing & !candidates == 0)
                    & (missing.count_ones() as usize <= left),
            );
        }
        &after[..count]
    }
}
