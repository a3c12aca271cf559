//! Tells the formats apart by their first word.

use super::expected::Expected;
use super::{dimacs, lp, mps};
use crate::base::error::Error;
use crate::formula::Formula;

/// The formula in a file. Past its time or memory it is cut short, which its own check then says.
pub(crate) fn read_formula(text: &str, expected: &Expected) -> Result<Formula, Error> {
    let start = text.trim_start();
    if start.starts_with("* #variable=") {
        Err(Error::at(1, "this is OPB; expected CNF, WCNF, LP or MPS"))
    } else if mps::resembles(start) {
        mps::read(text, expected).map(Formula::Linear)
    } else if lp::resembles(start) {
        lp::read(text, expected).map(Formula::Linear)
    } else {
        dimacs::read(text, expected).map(Formula::Cnf)
    }
}
