//! The wires of a circuit.

use std::ops::Not;

/// A node or its negation. Node 0 is the constant true, the inputs follow, and then the gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Signal(u32);

impl Signal {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub(super) fn of(node: usize) -> Self {
        Self((node as u32) << 1)
    }

    /// Twice the node, plus 1 if it is negated.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn node(self) -> usize {
        self.index() >> 1
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn is_constant(self) -> bool {
        self.node() == 0
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
