//! The numbers in an LP or MPS file.

use crate::base::error::Error;
use crate::base::text::quoted;

/// HiGHS takes a bound from this on as none.
const INFINITY: f64 = 1e20;
/// Larger coefficients drown a tolerance, and HiGHS refuses them too.
const LARGEST_COEFFICIENT: f64 = 1e15;

/// A bound, which may be infinite.
pub(super) fn bound(word: &str, line: usize) -> Result<f64, Error> {
    // Fortran writes its exponent with a `D`.
    let parsed = word
        .parse::<f64>()
        .or_else(|_| word.replace(['D', 'd'], "e").parse());
    match parsed {
        Ok(number) if number.abs() < INFINITY => Ok(number),
        Ok(number) if !number.is_nan() => Ok(f64::INFINITY.copysign(number)),
        _ => Err(Error::at(line, format!("{} is not a number", quoted(word)))),
    }
}

pub(super) fn coefficient(word: &str, line: usize) -> Result<f64, Error> {
    let number = bound(word, line)?;
    if number.abs() > LARGEST_COEFFICIENT {
        let cause = format!("{} is past the limit of 1e15", quoted(word));
        return Err(Error::at(line, cause));
    }
    Ok(number)
}
