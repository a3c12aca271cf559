//! The whole garden as one circuit, which plays every second of every placement.
//!
//! The inputs say which sites are green and which red. For each cell and second there are gates
//! that say what reaches the cell then, and what becomes of it. The objective counts the flowers.
//!
//! Nearly all of those gates are equal to one another on every legal placement. Along a path that
//! leaves a site, say, "this cell turns green now" is the same for each cell in its turn. Merging
//! such gates makes the half million of a 50x50 garden into about a thousand.
//!
//! **Why it is exact.** Each gate restates a rule, and each merge is proven by a SAT solver. The
//! last second is never guessed, since a colour can arrive long after any distance in the garden.
//! Play goes on until it is proven that no placement colours a cell; then nothing happens later.
//! Nothing here knows of ties or distances, on which the other garden engines rest.
//!
//! - `doses` has the inputs, and what makes them a legal placement.
//! - `gates` makes the gates, merged or not.
//! - `play` has the rules of one second.

mod doses;
mod gates;
mod play;
#[cfg(test)]
mod tests;

use crate::base::finding::Stop;
use crate::formula::{Backend, Circuit, Formula, Merger, Target};
use crate::garden::Garden;
use gates::Gates;
use play::Play;

/// Enough that few guesses of the merger are wrong, and few enough to compare quickly.
const SAMPLES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// When G = R, whether to require the first used site to be green.
    pub symmetry_breaking: bool,
    pub merge_equal_signals: bool,
}

/// Without merging, the questions about the last second are put as `prover` formulas.
pub(crate) fn encode(
    garden: &Garden,
    options: Options,
    prover: Target,
    target: Target,
    backend: &mut Backend,
) -> Result<Formula, Stop> {
    let mut circuit = if options.merge_equal_signals {
        merged(garden, merger(garden, SAMPLES, backend), backend)?
    } else {
        unmerged(garden, prover, backend)?
    };
    // This comes last, so that no merge relies on it.
    if options.symmetry_breaking {
        doses::break_symmetry(garden, &mut circuit);
    }
    circuit.lower(target)
}

fn merger(garden: &Garden, samples: usize, backend: &Backend) -> Merger {
    let legal = doses::legality(garden, &backend.budget);
    Merger::new(legal, &doses::samples(garden, samples), &backend.budget)
}

/// A signal that no placement makes true merges with "false", so the play ends by itself.
fn merged(garden: &Garden, merger: Merger, backend: &Backend) -> Result<Circuit, Stop> {
    let gates = Gates::new(doses::circuit(garden, backend), Some(merger));
    let mut play = Play::start(garden, gates)?;
    while !play.is_over() {
        play.advance()?;
    }
    play.into_circuit()
}

fn unmerged(garden: &Garden, prover: Target, backend: &mut Backend) -> Result<Circuit, Stop> {
    let gates = Gates::new(doses::circuit(garden, backend), None);
    let mut play = Play::start(garden, gates)?;
    while play.advance()?.touched_new_ground {}
    // Each second with a coloured cell uses up land, so that many seconds are always enough.
    let last_possible = garden.land() - garden.greens - garden.reds;
    while play.second() < last_possible {
        let goes_on = play.question_whether_it_goes_on(prover)?;
        if backend.maximise(goes_on, None).complete()?.is_none() {
            break;
        }
        // Growing by a quarter keeps the questions few, and the seconds to spare too.
        for _ in 0..(play.second() / 4).max(2) {
            play.advance()?;
        }
    }
    play.into_circuit()
}
