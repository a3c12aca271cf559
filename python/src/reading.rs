//! Puzzles from a Python file.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use bulbs::Reader;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::{refusal, warn};
use crate::options::{Given, Options};
use crate::puzzle::Sheet;

type Raised = Arc<Mutex<Option<PyErr>>>;

/// A function that gives the next bytes of a file, and none at its end.
struct Chunks {
    next: Py<PyAny>,
    chunk: io::Cursor<Vec<u8>>,
    /// The library would keep only the words of an exception.
    raised: Raised,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let fetched: PyResult<PyBackedBytes> =
                Python::attach(|py| Ok(self.next.call0(py)?.extract(py)?));
            let bytes = fetched.map_err(|error| {
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                io::Error::other("the file raised an exception")
            })?;
            self.chunk = io::Cursor::new(bytes.to_vec());
        }
        self.chunk.read(buffer)
    }
}

/// An iterator. After a bad line of a one-a-line file has raised, it goes on with the next.
#[pyclass(module = "bulbs._native")]
pub struct Entries {
    reader: Mutex<Reader<'static>>,
    raised: Raised,
    name: String,
    index: u64,
}

#[pymethods]
impl Entries {
    #[new]
    fn new(next_chunk: Py<PyAny>, name: String, options: Options) -> PyResult<Self> {
        let raised = Raised::default();
        let chunks = Chunks {
            next: next_chunk,
            chunk: io::Cursor::default(),
            raised: raised.clone(),
        };
        let reader = Reader::new(chunks)
            .given(options.parsed("format")?, Reader::format)
            .given(options.parsed("puzzle")?, Reader::puzzle);
        Ok(Self {
            reader: Mutex::new(reader),
            raised,
            name,
            index: 0,
        })
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Sheet>> {
        let reader = self
            .reader
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let entry = reader.next();
        let mut raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(error) = raised.take() {
            return Err(error);
        }
        let Some(entry) = entry else {
            if let Some(skipped) = reader.skipped() {
                warn(py, format_args!("{}: {skipped}", self.name))?;
            }
            return Ok(None);
        };
        self.index += 1;
        let entry = entry.map_err(|error| refusal(error.within(&self.name)))?;
        for warning in entry.warnings() {
            warn(py, warning.clone().within(&self.name))?;
        }
        Ok(Some(Sheet::new(entry, &self.name, self.index)))
    }
}
