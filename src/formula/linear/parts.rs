//! The columns and rows of a linear program.

/// A variable of a [`Linear`](super::Linear) program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(in crate::formula) usize);

/// A coefficient times a variable.
pub(crate) type Term = (f64, Var);

/// How the sum of a row relates to its right-hand side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// The sum is at most the right-hand side.
    AtMost,
    /// The two are equal.
    Equal,
    /// The sum is at least the right-hand side.
    AtLeast,
}

impl Relation {
    /// The relation with its sides swapped.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::AtMost => Self::AtLeast,
            Self::Equal => Self::Equal,
            Self::AtLeast => Self::AtMost,
        }
    }
}

/// The numbers from `min` to `max`. Either end may be infinite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub min: f64,
    pub max: f64,
}

impl Interval {
    pub fn new(min: f64, max: f64) -> Self {
        Self { min, max }
    }

    pub fn point(value: f64) -> Self {
        Self::new(value, value)
    }

    /// The values that its numbers take when they are multiplied by `factor`.
    pub fn times(self, factor: f64) -> Self {
        if factor > 0.0 {
            Self::new(factor * self.min, factor * self.max)
        } else {
            Self::new(factor * self.max, factor * self.min)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub is_integer: bool,
    pub min: f64,
    pub max: f64,
    /// Its coefficient in the objective.
    pub reward: f64,
}

impl Column {
    pub fn continuous(min: f64, max: f64) -> Self {
        Self {
            is_integer: false,
            min,
            max,
            reward: 0.0,
        }
    }

    pub fn integer(min: f64, max: f64) -> Self {
        Self {
            is_integer: true,
            ..Self::continuous(min, max)
        }
    }

    pub fn range(self) -> Interval {
        Interval::new(self.min, self.max)
    }

    pub fn with_range(self, Interval { min, max }: Interval) -> Self {
        Self { min, max, ..self }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Sorted by variable, with no variable twice and no coefficient of 0.
    pub terms: Vec<Term>,
    pub relation: Relation,
    /// The right-hand side.
    pub bound: f64,
}

impl Row {
    /// Terms of one variable are added up.
    pub fn new(mut terms: Vec<Term>, relation: Relation, bound: f64) -> Self {
        terms.sort_unstable_by_key(|&(_, variable)| variable);
        terms.dedup_by(|(coefficient, variable), (sum, kept)| {
            let is_repeat = variable == kept;
            if is_repeat {
                *sum += *coefficient;
            }
            is_repeat
        });
        terms.retain(|&(coefficient, _)| coefficient != 0.0);
        Self {
            terms,
            relation,
            bound,
        }
    }

    /// The values that the sum may take.
    pub fn range(&self) -> Interval {
        match self.relation {
            Relation::AtMost => Interval::new(f64::NEG_INFINITY, self.bound),
            Relation::Equal => Interval::point(self.bound),
            Relation::AtLeast => Interval::new(self.bound, f64::INFINITY),
        }
    }

    /// Whether it has no variable and holds, as 0 ≤ 1 does.
    pub(super) fn is_trivial(&self) -> bool {
        let Interval { min, max } = self.range();
        self.terms.is_empty() && (min..=max).contains(&0.0)
    }
}
