//! Makes the gates of the timeline, merged or not, and names them.

use std::fmt;

use crate::base::finding::Stop;
use crate::base::grid::Cell;
use crate::formula::{Circuit, Merger, Signal};

/// What a gate stands for, as in `turns_green_r2c5_t3`. A merged gate keeps its first meaning.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub fact: &'static str,
    pub cell: Cell,
    pub second: usize,
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_t{}", self.fact, self.cell, self.second)
    }
}

pub(super) struct Gates {
    pub circuit: Circuit,
    merger: Option<Merger>,
}

impl Gates {
    pub fn new(circuit: Circuit, merger: Option<Merger>) -> Self {
        Self { circuit, merger }
    }

    pub fn merges(&self) -> bool {
        self.merger.is_some()
    }

    pub fn all<const N: usize>(
        &mut self,
        inputs: [Signal; N],
        meaning: Meaning,
    ) -> Result<Signal, Stop> {
        self.gate(inputs, std::convert::identity, meaning)
    }

    pub fn any(
        &mut self,
        inputs: impl IntoIterator<Item = Signal>,
        meaning: Meaning,
    ) -> Result<Signal, Stop> {
        self.gate(inputs, std::ops::Not::not, meaning)
    }

    /// An "and", or with `sign` on all its wires an "or". A merger takes the inputs two at a time.
    fn gate(
        &mut self,
        inputs: impl IntoIterator<Item = Signal>,
        sign: impl Fn(Signal) -> Signal,
        meaning: Meaning,
    ) -> Result<Signal, Stop> {
        let inputs = inputs.into_iter().map(&sign);
        let Some(merger) = &mut self.merger else {
            let gate = sign(self.circuit.and(inputs));
            self.circuit.name(gate, || meaning.to_string());
            return self.circuit.check().map(|()| gate);
        };
        let mut inputs = inputs.enumerate().peekable();
        let mut so_far = Signal::TRUE;
        while let Some((place, input)) = inputs.next() {
            so_far = merger.both(&mut self.circuit, so_far, input)?;
            self.circuit.name(sign(so_far), || match inputs.peek() {
                None => meaning.to_string(),
                Some(_) => format!("{meaning}_part{place}"),
            });
        }
        Ok(sign(so_far))
    }
}
