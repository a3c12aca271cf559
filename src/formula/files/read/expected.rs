//! What the reader of a formula must be told about the puzzle.

use crate::formula::Backend;

/// What a file must fit.
pub(crate) struct Expected<'a> {
    /// The names of the decisions.
    pub decisions: &'a [String],
    pub numbering: Numbering,
    /// Whether the file's objective counts. It is ignored if not.
    pub has_objective: bool,
    /// Whether the true optimum is known to be above 0. It is asked only of a file that says
    /// otherwise.
    pub has_positive_optimum: &'a dyn Fn() -> bool,
    /// It has the budget, and says whether names are kept.
    pub backend: &'a Backend,
}

/// Which variables of a DIMACS file the decisions are.
pub(crate) enum Numbering {
    /// The first ones, unless comments say otherwise.
    InOrder,
    /// Those that comments name.
    ByName,
    /// These. A linear program has no numbers, and so cannot fit.
    Given(Vec<u64>),
}
