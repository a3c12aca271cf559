//! What the rows of a table hold: how many ways lead to each, or the best way.

use num_bigint::BigUint;

use crate::light_up::Objective;

pub(super) trait Tally {
    /// A value for each row of a table.
    type Column;
    /// What is known of a whole part.
    type Total;

    /// One way for each row, which puts a bulb on the given leaf or on none.
    fn start(&mut self, bulbs: &[Option<usize>]) -> Self::Column;

    /// No rows yet, for the pairs of these two.
    fn joined(&mut self, a: &Self::Column, b: &Self::Column) -> Self::Column;

    /// Adds the ways of two rows together to `row`, which may be the next new one.
    fn meet(
        &mut self,
        into: &mut Self::Column,
        row: usize,
        a: (&Self::Column, usize),
        b: (&Self::Column, usize),
    );

    /// Takes the two that a column was joined from.
    fn retire(&mut self, _joined: &mut Self::Column, _from: [Self::Column; 2]) {}

    /// The memory that a column stands for.
    fn bytes(&self, column: &Self::Column) -> usize;

    /// The value of the first row. `choose` may turn its bulbs, in the order of joining, into those
    /// that they stand for.
    fn total(
        &mut self,
        column: Self::Column,
        choose: impl FnOnce(Vec<Way>) -> Vec<usize>,
    ) -> Self::Total;
}

/// One of the starting rows of the best way, and the row of the table that it was joined into.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub bulb: Option<usize>,
    pub row: usize,
}

pub(super) struct Counts;

/// Numbers of equally many words each, from the lowest word.
pub(super) struct Numbers {
    words: Vec<u64>,
    width: usize,
}

impl Numbers {
    fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks(self.width)
    }

    /// The bits of the largest number.
    fn bits(&self) -> usize {
        let bits = |row: &[u64]| {
            row.iter()
                .rposition(|&word| word > 0)
                .map(|top| 64 * top + row[top].ilog2() as usize + 1)
        };
        self.rows().filter_map(bits).max().unwrap_or(0)
    }
}

impl Tally for Counts {
    type Column = Numbers;
    type Total = BigUint;

    fn start(&mut self, bulbs: &[Option<usize>]) -> Numbers {
        Numbers {
            words: vec![1; bulbs.len()],
            width: 1,
        }
    }

    fn joined(&mut self, a: &Numbers, b: &Numbers) -> Numbers {
        // A sweep meets a pair once for each cell of a run, and a tree only once.
        const REPEAT_BITS: usize = 11;
        let sum_bits = |numbers: &Numbers| {
            numbers.bits() + numbers.rows().count().next_power_of_two().ilog2() as usize
        };
        Numbers {
            words: Vec::new(),
            width: (sum_bits(a) + sum_bits(b) + REPEAT_BITS).div_ceil(64),
        }
    }

    #[inline]
    fn meet(
        &mut self,
        into: &mut Numbers,
        row: usize,
        (a, i): (&Numbers, usize),
        (b, j): (&Numbers, usize),
    ) {
        if into.words.len() == row * into.width {
            into.words.resize((row + 1) * into.width, 0);
        }
        let sum = &mut into.words[row * into.width..][..into.width];
        for (shift, &x) in a.row(i).iter().enumerate().filter(|(_, x)| **x > 0) {
            let (mut carry, mut ys) = (0, b.row(j).iter());
            for word in &mut sum[shift..] {
                (*word, carry) = x.carrying_mul_add(*ys.next().unwrap_or(&0), *word, carry);
            }
        }
    }

    fn bytes(&self, column: &Numbers) -> usize {
        8 * column.words.len()
    }

    fn total(&mut self, column: Numbers, _: impl FnOnce(Vec<Way>) -> Vec<usize>) -> BigUint {
        BigUint::from_bytes_le(
            &column
                .row(0)
                .iter()
                .flat_map(|word| word.to_le_bytes())
                .collect::<Vec<_>>(),
        )
    }
}

/// Keeps where each row's best way came from, for the walk back down.
pub(super) struct Optima {
    /// What a bulb is worth.
    gain: i32,
    retired: Vec<Origins>,
}

enum Origins {
    Start(Vec<Option<usize>>),
    Join {
        from: [usize; 2],
        rows: Vec<[u32; 2]>,
    },
}

pub(super) struct Merits {
    merits: Vec<i32>,
    origins: Origins,
    /// The rows of the retired columns below it.
    kept: usize,
}

impl Optima {
    pub fn new(objective: Objective) -> Self {
        Self {
            gain: if objective == Objective::Fewest {
                -1
            } else {
                1
            },
            retired: Vec::new(),
        }
    }
}

impl Tally for Optima {
    type Column = Merits;
    /// The leaves with a bulb.
    type Total = Vec<usize>;

    fn start(&mut self, bulbs: &[Option<usize>]) -> Merits {
        let merits = bulbs
            .iter()
            .map(|bulb| bulb.map_or(0, |_| self.gain))
            .collect();
        Merits {
            merits,
            origins: Origins::Start(bulbs.to_vec()),
            kept: 0,
        }
    }

    fn joined(&mut self, a: &Merits, b: &Merits) -> Merits {
        let kept = a.kept + a.merits.len() + b.kept + b.merits.len();
        Merits {
            merits: Vec::new(),
            origins: Origins::Join {
                from: [0; 2],
                rows: Vec::new(),
            },
            kept,
        }
    }

    #[inline]
    fn meet(
        &mut self,
        into: &mut Merits,
        row: usize,
        (a, i): (&Merits, usize),
        (b, j): (&Merits, usize),
    ) {
        let Origins::Join { rows, .. } = &mut into.origins else {
            return;
        };
        let (merit, origin) = (a.merits[i] + b.merits[j], [i as u32, j as u32]);
        if row == rows.len() {
            into.merits.push(merit);
            rows.push(origin);
        } else if merit > into.merits[row] {
            (into.merits[row], rows[row]) = (merit, origin);
        }
    }

    fn retire(&mut self, joined: &mut Merits, columns: [Merits; 2]) {
        if let Origins::Join { from, .. } = &mut joined.origins {
            *from = [self.retired.len(), self.retired.len() + 1];
        }
        self.retired.extend(columns.map(|column| column.origins));
    }

    fn bytes(&self, column: &Merits) -> usize {
        12 * column.merits.len() + 8 * column.kept
    }

    fn total(&mut self, column: Merits, choose: impl FnOnce(Vec<Way>) -> Vec<usize>) -> Vec<usize> {
        let (mut ways, mut open) = (Vec::new(), vec![(&column.origins, 0, 0)]);
        while let Some((origins, row, above)) = open.pop() {
            match origins {
                Origins::Start(bulbs) => ways.push(Way {
                    bulb: bulbs[row],
                    row: above,
                }),
                Origins::Join { from, rows } => {
                    open.extend(
                        [1, 0]
                            .map(|side| (&self.retired[from[side]], rows[row][side] as usize, row)),
                    );
                }
            }
        }
        choose(ways)
    }
}
