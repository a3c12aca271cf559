//! What the reader of a formula must be told about the puzzle.

use crate::formula::Backend;

/// What a file must fit.
pub(crate) struct Expected<'a> {
    /// The names of the decisions. In DIMACS they are the first variables, unless comments say
    /// otherwise.
    pub decisions: &'a [String],
    /// Whether the file's objective counts. It is ignored if not.
    pub has_objective: bool,
    /// Whether the true optimum is known to be above 0. It is asked only of a file that says
    /// otherwise.
    pub has_positive_optimum: &'a dyn Fn() -> bool,
    /// It has the budget, and says whether names are kept.
    pub backend: &'a Backend,
}
