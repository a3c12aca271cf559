//! What the entries of a table hold: how many ways lead to each, or the best way.
//!
//! A *way* is a choice of bulbs on the leaves that the table covers. The two tables of a join cover
//! different leaves, so any way of the one goes with any way of the other: counts multiply, and
//! numbers of bulbs add. Pairs of entries that lead to the same entry stand for different ways, so
//! their counts add, and the best of their optima stays.

use num_bigint::BigUint;

use crate::light_up::{Board, Objective};

/// What the tables may take at one time, with their keys and indexes.
pub(super) const MAX_BYTES: usize = 1 << 30;

pub(super) trait Tally {
    /// A value for each entry of a table.
    type Values;
    /// What is known of a whole part.
    type Total;

    /// A starting table. Each entry has one way, which puts a bulb on the given leaf or on none.
    fn start(&mut self, bulbs: &[Option<usize>]) -> Self::Values;

    /// A table without entries, for the pairs of these two.
    fn start_join(&mut self, a: &Self::Values, b: &Self::Values) -> Self::Values;

    /// Adds the ways of a pair to the entry at `place`, which may be the next new one.
    fn add_pair(
        &mut self,
        joined: &mut Self::Values,
        place: usize,
        a: Entry<Self::Values>,
        b: Entry<Self::Values>,
    );

    /// Takes the two tables that a finished one was joined from.
    fn finish_join(&mut self, _joined: &mut Self::Values, _from: [Self::Values; 2]) {}

    /// The memory that the values keep in use.
    fn bytes(values: &Self::Values) -> usize;

    /// The value of the last table's only entry. For an optimum, `bulbs` turns the best way's
    /// choices, one for each starting table from left to right, into the leaves with a bulb.
    fn total(
        &mut self,
        values: Self::Values,
        bulbs: impl FnOnce(Vec<Choice>) -> Vec<usize>,
    ) -> Self::Total;
}

/// One entry of a table.
pub(super) struct Entry<'a, V> {
    values: &'a V,
    place: usize,
}

impl<'a, V> Entry<'a, V> {
    pub fn of(values: &'a V, place: usize) -> Self {
        Self { values, place }
    }
}

/// The entry that the best way takes in a starting table.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub bulb: Option<usize>,
    /// The place of the entry that it leads to, in the next table up.
    pub joined_into: usize,
}

/// Tallies the number of ways.
pub(super) struct Counts;

/// Numbers of `width` words each, from the lowest word. One list for them all saves an allocation
/// for each entry.
pub(super) struct Numbers {
    words: Vec<u64>,
    width: usize,
}

impl Numbers {
    fn get(&self, place: usize) -> &[u64] {
        &self.words[place * self.width..][..self.width]
    }

    /// Enough bits for the sum of all the numbers.
    fn bits_of_sum(&self) -> usize {
        let numbers = self.words.chunks(self.width);
        let carry_bits = numbers.len().next_power_of_two().ilog2() as usize;
        numbers.map(bits).max().unwrap_or(0) + carry_bits
    }
}

fn bits(number: &[u64]) -> usize {
    match number.iter().rposition(|&word| word > 0) {
        Some(top) => u64::BITS as usize * top + number[top].ilog2() as usize + 1,
        None => 0,
    }
}

/// Adds `a` times `b` to `sum`, which must be wide enough, by long multiplication.
#[inline]
fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (shift, &a_word) in a.iter().enumerate() {
        if a_word == 0 {
            continue;
        }
        let mut b_words = b.iter();
        let mut carry = 0;
        for word in &mut sum[shift..] {
            let b_word = *b_words.next().unwrap_or(&0);
            (*word, carry) = a_word.carrying_mul_add(b_word, *word, carry);
        }
    }
}

impl Tally for Counts {
    type Values = Numbers;
    type Total = BigUint;

    fn start(&mut self, bulbs: &[Option<usize>]) -> Numbers {
        Numbers {
            words: vec![1; bulbs.len()],
            width: 1,
        }
    }

    /// Nothing overflows: the width would do even if every pair led to the same entry.
    fn start_join(&mut self, a: &Numbers, b: &Numbers) -> Numbers {
        /// A tree adds a pair once, but a scan up to once for each cell of a run.
        const REPEAT_BITS: usize = Board::MAX_SIDE.next_power_of_two().ilog2() as usize;
        let bits = a.bits_of_sum() + b.bits_of_sum() + REPEAT_BITS;
        Numbers {
            words: Vec::new(),
            width: bits.div_ceil(u64::BITS as usize),
        }
    }

    #[inline]
    fn add_pair(
        &mut self,
        joined: &mut Numbers,
        place: usize,
        a: Entry<Numbers>,
        b: Entry<Numbers>,
    ) {
        let start = place * joined.width;
        if joined.words.len() == start {
            joined.words.resize(start + joined.width, 0);
        }
        let sum = &mut joined.words[start..][..joined.width];
        add_product(sum, a.values.get(a.place), b.values.get(b.place));
    }

    fn bytes(numbers: &Numbers) -> usize {
        size_of_val(numbers.words.as_slice())
    }

    fn total(&mut self, numbers: Numbers, _: impl FnOnce(Vec<Choice>) -> Vec<usize>) -> BigUint {
        let bytes = numbers.get(0).iter().flat_map(|word| word.to_le_bytes());
        BigUint::from_bytes_le(&bytes.collect::<Vec<_>>())
    }
}

/// Tallies the best way. Each entry keeps the pair that its best way came from, so the bulbs are
/// found by a walk back down from the last table.
pub(super) struct Optima {
    /// 1 for the most bulbs and -1 for the fewest, so that the highest score is the best.
    score_per_bulb: i32,
    /// Of the tables that have been joined into others.
    archive: Vec<Origins>,
}

/// The places of two entries, in the two tables of a join.
type Pair = [u32; 2];

/// Where the best way to each entry of a table came from.
enum Origins {
    /// The bulb of each entry.
    Start(Vec<Option<usize>>),
    Join {
        /// The places of the two tables in the archive.
        tables: [usize; 2],
        pairs: Vec<Pair>,
    },
}

pub(super) struct Scores {
    scores: Vec<i32>,
    origins: Origins,
    /// The entries of all the archived tables below this one.
    archived: usize,
}

impl Optima {
    pub fn new(objective: Objective) -> Self {
        Self {
            score_per_bulb: match objective {
                Objective::Fewest => -1,
                _ => 1,
            },
            archive: Vec::new(),
        }
    }

    /// The choices on the best way to the first entry of a table.
    fn walk_down(&self, top: &Origins) -> Vec<Choice> {
        struct Visit<'a> {
            origins: &'a Origins,
            place: usize,
            joined_into: usize,
        }
        let mut choices = Vec::new();
        let mut pending = vec![Visit {
            origins: top,
            place: 0,
            joined_into: 0,
        }];
        while let Some(visit) = pending.pop() {
            match visit.origins {
                Origins::Start(bulbs) => choices.push(Choice {
                    bulb: bulbs[visit.place],
                    joined_into: visit.joined_into,
                }),
                // The left one goes on top, to be visited first.
                Origins::Join { tables, pairs } => pending.extend([1, 0].map(|side| Visit {
                    origins: &self.archive[tables[side]],
                    place: pairs[visit.place][side] as usize,
                    joined_into: visit.place,
                })),
            }
        }
        choices
    }
}

impl Tally for Optima {
    type Values = Scores;
    /// The leaves with a bulb.
    type Total = Vec<usize>;

    fn start(&mut self, bulbs: &[Option<usize>]) -> Scores {
        let score = |bulb: &Option<usize>| i32::from(bulb.is_some()) * self.score_per_bulb;
        Scores {
            scores: bulbs.iter().map(score).collect(),
            origins: Origins::Start(bulbs.to_vec()),
            archived: 0,
        }
    }

    fn start_join(&mut self, a: &Scores, b: &Scores) -> Scores {
        Scores {
            scores: Vec::new(),
            origins: Origins::Join {
                // They are archived when the join is finished.
                tables: [0; 2],
                pairs: Vec::new(),
            },
            archived: a.archived + a.scores.len() + b.archived + b.scores.len(),
        }
    }

    #[inline]
    fn add_pair(&mut self, joined: &mut Scores, place: usize, a: Entry<Scores>, b: Entry<Scores>) {
        let Origins::Join { pairs, .. } = &mut joined.origins else {
            unreachable!("pairs are added only to a join");
        };
        let score = a.values.scores[a.place] + b.values.scores[b.place];
        let pair = [a.place as u32, b.place as u32];
        if place == pairs.len() {
            joined.scores.push(score);
            pairs.push(pair);
        } else if score > joined.scores[place] {
            joined.scores[place] = score;
            pairs[place] = pair;
        }
    }

    fn finish_join(&mut self, joined: &mut Scores, from: [Scores; 2]) {
        if let Origins::Join { tables, .. } = &mut joined.origins {
            *tables = [self.archive.len(), self.archive.len() + 1];
        }
        self.archive.extend(from.map(|table| table.origins));
    }

    fn bytes(table: &Scores) -> usize {
        let entries = table.scores.len();
        size_of::<i32>() * entries + size_of::<Pair>() * (entries + table.archived)
    }

    fn total(
        &mut self,
        table: Scores,
        bulbs: impl FnOnce(Vec<Choice>) -> Vec<usize>,
    ) -> Vec<usize> {
        bulbs(self.walk_down(&table.origins))
    }
}
