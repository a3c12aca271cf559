//! The library's errors and warnings, as Python's.

use std::any::Any;
use std::fmt::Display;

use pyo3::prelude::*;

pyo3::import_exception!(bulbs._errors, Error);

pub fn refusal(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// No panic crosses over, since `except Exception` would not catch it.
pub fn fault(panic: Box<dyn Any + Send>) -> PyErr {
    let literal = panic.downcast_ref::<&str>().copied();
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = literal.or(formatted).unwrap_or("it panicked");
    refusal(format!("a fault in bulbs: {cause}"))
}

pub fn warn(py: Python, caveat: impl Display) -> PyResult<()> {
    let errors = py.import("bulbs._errors")?;
    errors.call_method1("warn", (caveat.to_string(),))?;
    Ok(())
}
