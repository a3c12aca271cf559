//! Literals.

use std::ops::Not;

/// A variable of a [`Cnf`](super::Cnf) or its negation, which `!` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(
    /// Twice the variable, plus 1 if it is negated.
    u32,
);

impl Lit {
    /// The literal that holds where `variable` has this value.
    pub(crate) fn new(variable: usize, value: bool) -> Self {
        Self((variable as u32) << 1 | u32::from(!value))
    }

    /// Counted from 0.
    pub(crate) fn variable(self) -> usize {
        self.0 as usize >> 1
    }

    /// Below twice the number of variables.
    pub(in crate::formula) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub(crate) fn holds_in(self, values: &[bool]) -> bool {
        values[self.variable()] == self.is_positive()
    }

    /// As DIMACS files write it: counted from 1, and negative if it is negated.
    pub(crate) fn dimacs(self) -> i64 {
        let number = self.variable() as i64 + 1;
        if self.is_positive() { number } else { -number }
    }

    pub(super) fn to_rustsat(self) -> rustsat::types::Lit {
        rustsat::types::Lit::new(self.variable() as u32, !self.is_positive())
    }

    pub(super) fn from_rustsat(lit: rustsat::types::Lit) -> Self {
        Self::new(lit.vidx(), lit.is_pos())
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
