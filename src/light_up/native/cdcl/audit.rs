//! Holds each conflict of a search against the solutions that brute force found.

use crate::light_up::native::propagation::{Propagator, Value, Var};

/// With an audit, the search makes a Hall check before every decision and shows each conflict here.
pub(crate) struct Audit {
    pub solutions: Vec<Vec<usize>>,
    pub conflicts: usize,
}

impl Audit {
    pub fn check(&mut self, propagator: &Propagator, conflict: &[Var]) {
        let layout = propagator.layout();
        let trail = propagator.trail();
        for bulbs in &self.solutions {
            let has_bulb = |cell: Var| bulbs.contains(&layout.board_index(cell));
            let holds = |var| {
                if layout.is_cell(var) {
                    has_bulb(var)
                } else {
                    layout.cells_of(var).any(has_bulb)
                }
            };
            let agrees = |&var: &Var| holds(var) == (trail.value(var) == Value::True);
            assert!(
                !conflict.iter().all(agrees),
                "a conflict excludes the solution {bulbs:?}"
            );
        }
        self.conflicts += 1;
    }
}
