//! The engine's reasoning in the terms of the board, for someone else to check.
//!
//! Most entries are *nogoods*: values that no solution has all of. A checker that assumes those
//! values, and propagates the rules and all earlier entries, finds a conflict. Where the engine
//! counts, or lets a cell light itself, the sum of the rules that it used comes first. A part's
//! search for a second or a better solution rests on a *supposition* that there is one, which its
//! final conflict refutes.

/// A run, by any of its cells.
#[derive(Clone, Copy)]
pub(crate) struct RunAt {
    pub is_row: bool,
    pub cell: usize,
}

/// That a cell or a run holds a bulb.
#[derive(Clone, Copy)]
pub(crate) enum Atom {
    Bulb(usize),
    Run(RunAt),
}

/// A rule as an inequality, to be added to others.
#[derive(Clone, Copy)]
pub(crate) enum Premise {
    /// The run is true only if it has a bulb.
    HasBulb(RunAt),
    /// It has no bulb unless it is true, and then at most one.
    AtMostOne(RunAt),
    /// One of the runs through the cell is true.
    Lit(usize),
    /// The latest [`Journal::suppose_fewer`].
    Supposition,
}

/// Takes the entries, in the order in which a checker needs them.
pub(crate) trait Journal: Send {
    /// No solution has all of these values, or none that the supposition allows. A nogood that the
    /// engine keeps has a `slot`, and any earlier one in that slot is forgotten.
    fn nogood(&mut self, values: &[(Atom, bool)], slot: Option<u32>);

    /// The sum of some premises. Unless it `is_kept`, only the next nogood needs it.
    fn sum(&mut self, premises: &[Premise], is_kept: bool);

    /// Supposes that fewer than `count` of the cells have this value.
    fn suppose_fewer(&mut self, count: usize, cells: &[usize], has_bulb: bool);

    /// The supposition is refuted, or the board if there is none.
    fn refute(&mut self);

    /// The search has taken back every decision.
    fn restart(&mut self);
}
