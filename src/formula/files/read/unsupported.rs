//! The parts of LP and MPS that are more than rows, bounds and whole variables.

use crate::base::error::Error;

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub(super) enum Unsupported {
    #[strum(to_string = "semi-continuous variables")]
    SemiContinuous,
    #[strum(to_string = "SOS constraints")]
    Sos,
    #[strum(to_string = "indicator constraints")]
    Indicator,
    #[strum(to_string = "quadratic terms")]
    Quadratic,
    #[strum(to_string = "general constraints and piecewise-linear objectives")]
    General,
}

impl Unsupported {
    pub fn at(self, line: usize) -> Error {
        let cause = format!("{self} are not supported; use linear rows and integer variables");
        Error::at(line, cause)
    }
}
