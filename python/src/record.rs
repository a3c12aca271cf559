//! A result on its way to Python.

use bulbs::Picture;
use bulbs::formats::results::Versioned;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;

/// The JSON of a result, and its picture.
pub type Drawn = (String, Drawing);

pub fn json(record: impl Serialize) -> String {
    serde_json::to_string(&record).expect("every key is a string")
}

/// The JSON of a result that is not about one puzzle.
pub fn versioned(result: impl Serialize) -> String {
    json(Versioned::new(result))
}

/// A picture that is drawn only if someone looks. `str` gives its SVG, which is empty if there is
/// nothing to show.
#[pyclass(frozen, module = "bulbs._native")]
pub struct Drawing(Box<dyn Fn() -> Option<Picture> + Send + Sync>);

impl Drawing {
    pub fn of(draw: impl Fn() -> Option<Picture> + Send + Sync + 'static) -> Self {
        Self(Box::new(draw))
    }
}

#[pymethods]
impl Drawing {
    fn __str__(&self) -> String {
        (self.0)().map(|picture| picture.svg()).unwrap_or_default()
    }

    /// It is pickled as its text.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyAny>, (String,)) {
        (py.get_type::<PyString>().into_any(), (self.__str__(),))
    }
}
