//! The link between running work and whoever waits for it.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::system::platform::lock;

type Observer = Box<dyn FnMut(f64) + Send>;

/// Cancels work from any thread, and shows its progress. Its clones are the same handle.
///
/// Give it to a task through [`Limits::handle`](crate::Limits::handle).
#[derive(Clone, Default)]
pub struct Handle(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_cancelled: Arc<AtomicBool>,
    permille: AtomicU32,
    stage: Mutex<Option<&'static str>>,
    observer: Option<Mutex<Observer>>,
}

impl Handle {
    /// A handle that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that also calls `observer`, on the working thread, whenever the progress changes.
    pub fn observed_by(observer: impl FnMut(f64) + Send + 'static) -> Self {
        Self(Arc::new(Shared {
            observer: Some(Mutex::new(Box::new(observer))),
            ..Shared::default()
        }))
    }

    /// Makes all work with this handle, now or later, stop soon and return what it has found.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Whether the handle has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    /// How far the latest work that can tell has come, from 0 to 1. A Light Up search cannot tell.
    pub fn progress(&self) -> f64 {
        f64::from(self.0.permille.load(Relaxed)) / 1000.0
    }

    pub(crate) fn report(&self, fraction: f64) {
        let permille = (fraction.clamp(0.0, 1.0) * 1000.0) as u32;
        if self.0.permille.swap(permille, Relaxed) != permille
            && let Some(observer) = &self.0.observer
        {
            lock(observer)(self.progress());
        }
    }

    /// Begins a named stage of the work, with no progress yet.
    pub(crate) fn begin(&self, stage: &'static str) {
        *lock(&self.0.stage) = Some(stage);
        self.report(0.0);
    }

    /// What the latest work is doing, such as "proving", if it has stages.
    pub fn stage(&self) -> Option<&'static str> {
        *lock(&self.0.stage)
    }

    /// A handle that is cancelled with this one, and keeps its progress to itself.
    pub(crate) fn muted(&self) -> Self {
        Self(Arc::new(Shared {
            is_cancelled: self.0.is_cancelled.clone(),
            ..Shared::default()
        }))
    }

    /// The flag behind [`Handle::cancel`], for a signal handler, which can only set a flag.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.is_cancelled.clone()
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle")
            .field("is_cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}
