//! Tells the formats apart by their first line.

use super::draft::Expected;
use super::{dimacs, lp, mps};
use crate::backend::Formula;
use crate::base::error::Error;

/// The formula in a file. Past its time or memory it is cut short, which its own check then says.
pub(crate) fn read_formula(text: &str, expected: &Expected) -> Result<Formula, Error> {
    let text = text.trim_start_matches('\u{feff}');
    let first = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    if first.is_empty() && !expected.decisions.is_empty() {
        Err(Error::at(1, "there is no formula"))
    } else if first.starts_with('\\') || lp::is_sense(&first) {
        lp::read(text, expected).map(Formula::Linear)
    } else if first.starts_with('*') || ["name", "rows", "objsense"].contains(&first.as_str()) {
        mps::read(text, expected).map(Formula::Linear)
    } else {
        dimacs::read(text, expected).map(Formula::Cnf)
    }
}
