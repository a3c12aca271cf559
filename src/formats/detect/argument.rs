//! A word that a user gives where a file's name may stand too, as on a command line.

use super::diagnosis::task_string;
use crate::base::error::Error;
use crate::formats::grid::legend::TEXT;
use crate::formats::puzzles::link;

/// The error for an argument that names no file, and [holds no puzzle](crate::formats::holds_puzzle)
/// either. It says what may have been meant: a link, the cells of a game ID, or a typed grid.
pub fn no_such_file(argument: &str) -> Error {
    const CAUSE: &str = "there is no such file";
    if is_a_link(argument) {
        link::unknown_link(argument)
    } else if let Some(advice) = task_string(argument) {
        Error::input(format!("{CAUSE}; {advice}"))
    } else if could_be_a_grid(argument) {
        Error::input(format!(
            "{CAUSE}; to give a typed grid, pipe it to standard input"
        ))
    } else {
        Error::input(CAUSE)
    }
}

fn is_a_link(text: &str) -> bool {
    let has_query = text
        .split_once('?')
        .is_some_and(|(page, query)| page.contains('/') && query.contains('='));
    text.contains("://") || text.starts_with("www.") || has_query
}

fn could_be_a_grid(text: &str) -> bool {
    text.split(['/', '\n']).all(|row| TEXT.covers_text(row))
}
