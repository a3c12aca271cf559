//! Keyword arguments. One that is `None` counts as not given.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use bulbs::Limits;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::refusal;

/// More threads than this would only cost memory.
const MAX_THREADS: usize = 1024;

#[derive(FromPyObject)]
pub struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// An error names the keyword.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let Some(value) = self.0.get_item(name)?.filter(|value| !value.is_none()) else {
            return Ok(None);
        };
        value.extract().map(Some).map_err(|error: T::Error| {
            let error: PyErr = error.into();
            let cause = format!("{name}: {}", error.value(self.py()));
            if error.is_instance_of::<PyTypeError>(self.py()) {
                PyTypeError::new_err(cause)
            } else {
                refusal(cause)
            }
        })
    }

    /// The same for a switch or a list, which is off or empty unless it is given.
    pub fn or_default<T: FromPyObjectOwned<'py> + Default>(&self, name: &str) -> PyResult<T> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let text = self.get::<String>(name)?;
        text.map(|text| parse(name, &text)).transpose()
    }

    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<T> {
        let missing = || PyTypeError::new_err(format!("{name} must be given"));
        self.parsed(name)?.ok_or_else(missing)
    }

    pub fn limits(&self) -> PyResult<Limits> {
        let mut limits = Limits::new();
        if let Some(seconds) = self.get::<f64>("time_limit")? {
            if seconds.is_nan() || seconds < 0.0 {
                return Err(refusal(
                    "time_limit: expected a number of seconds, or 0 for no limit",
                ));
            }
            let time = Duration::try_from_secs_f64(seconds).ok();
            limits = limits.time(time.filter(|_| seconds > 0.0));
        }
        if let Some(threads) = self.get::<NonZeroUsize>("threads")? {
            limits = limits.threads(threads.get().min(MAX_THREADS));
        }
        Ok(limits)
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse()
        .map_err(|error| refusal(format!("{name}: {error}")))
}

/// Applies a builder's method if its option was given.
pub trait Given: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<B> Given for B {}
