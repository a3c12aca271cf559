//! Runs the library's work without the GIL, while the calling thread keeps watch.
//!
//! Python raises `KeyboardInterrupt` only on the main thread, and only when it runs. So the work
//! goes to a thread of its own, and the caller looks for signals as it waits. It also runs every
//! Python function that the work calls. Such a function thus sees the caller's state, can be
//! interrupted, and raises straight to the caller.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use bulbs::{Error, Function, Handle, Limits, Puzzle};
use pyo3::prelude::*;

use crate::error::{fault, refusal};

const SIGNAL_POLL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 16 << 20;
/// Most puzzles take less time than starting a thread. They get this long without one,
const HEAD_START: Duration = Duration::from_millis(1);
/// unless they have more cells than this.
const HEAD_START_CELLS: usize = 2500;

/// What the work wants of the calling thread.
enum Errand {
    Call {
        function: usize,
        input: String,
        output: Sender<String>,
    },
    Raise(PyErr),
    End,
}

pub struct Watch {
    handle: Handle,
    functions: Vec<Py<PyAny>>,
    errands: Sender<Errand>,
    inbox: Receiver<Errand>,
}

impl Watch {
    pub fn new() -> Self {
        Self::over(Handle::new())
    }

    /// For work that has its handle already.
    pub fn over(handle: Handle) -> Self {
        let (errands, inbox) = mpsc::channel();
        Self {
            handle,
            functions: Vec::new(),
            errands,
            inbox,
        }
    }

    /// Work must have these limits, for the watch to stop it.
    pub fn limits(&self, limits: Limits) -> Limits {
        limits.handle(self.handle.clone())
    }

    /// Lets the work call a Python function from text to text.
    pub fn lend(&mut self, function: Py<PyAny>) -> impl Function + use<> {
        self.functions.push(function);
        Relay {
            function: self.functions.len() - 1,
            errands: self.errands.clone(),
        }
    }

    pub fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let Self {
            handle,
            functions,
            errands,
            inbox,
        } = self;
        let functions = &functions;
        let work = move || {
            let result = catch_unwind(AssertUnwindSafe(work));
            let _ = errands.send(Errand::End);
            result
        };
        py.detach(move || {
            thread::scope(|scope| {
                let thread = thread::Builder::new().stack_size(STACK_BYTES);
                let worker = thread.spawn_scoped(scope, work)?;
                serve(&inbox, functions).inspect_err(|_| {
                    handle.cancel();
                    // Calls that are still waiting now fail, so the work can wind down.
                    drop(inbox);
                })?;
                worker.join().flatten().map_err(fault)?.map_err(refusal)
            })
        })
    }
}

/// For work that can be done again: it must call no function or program of the user's.
pub fn with_head_start<T: Send>(
    py: Python,
    puzzle: &Puzzle,
    limits: Limits,
    work: impl Fn(Limits) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    let has_time = limits.time_allowed().is_none_or(|time| time > HEAD_START);
    if has_time && puzzle.size().area() <= HEAD_START_CELLS {
        let short = limits.clone().time(Some(HEAD_START));
        let (result, elapsed) = py.detach(|| {
            let start = Instant::now();
            let result = catch_unwind(AssertUnwindSafe(|| work(short)));
            (result, start.elapsed())
        });
        if elapsed < HEAD_START {
            return result.map_err(fault)?.map_err(refusal);
        }
    }
    let watch = Watch::new();
    let limits = watch.limits(limits);
    watch.run(py, || work(limits))
}

/// Runs errands until the work ends, or Python raises.
fn serve(inbox: &Receiver<Errand>, functions: &[Py<PyAny>]) -> PyResult<()> {
    loop {
        match inbox.recv_timeout(SIGNAL_POLL) {
            Ok(Errand::Call {
                function,
                input,
                output,
            }) => {
                let text =
                    Python::attach(|py| functions[function].call1(py, (input,))?.extract(py))?;
                let _ = output.send(text);
            }
            Ok(Errand::Raise(error)) => return Err(error),
            Ok(Errand::End) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
        }
    }
}

/// A Python function, as the work sees it.
struct Relay {
    function: usize,
    errands: Sender<Errand>,
}

impl Function for Relay {
    fn call(&self, input: &str) -> Option<String> {
        let (output, answer) = mpsc::channel();
        let errand = Errand::Call {
            function: self.function,
            input: input.to_owned(),
            output,
        };
        self.errands.send(errand).ok()?;
        answer.recv().ok()
    }

    fn hear_refusal(&self, cause: &str) {
        let _ = self.errands.send(Errand::Raise(refusal(cause)));
    }
}
