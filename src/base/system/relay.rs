//! Lets several threads take turns, measured in work. Only one runs at a time, so their order is
//! the same on every run.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::platform::lock;
use crate::base::finding::Stop;

/// How far a runner gets ahead before it hands over. A unit of work is about a microsecond.
const LEAD: u64 = 10_000;
/// How often a waiting runner looks at its clock.
const WAIT: Duration = Duration::from_millis(20);

#[derive(Debug)]
struct Standing {
    /// The work of each runner that is still in the race.
    work: Vec<Option<u64>>,
    /// `None` once the race is over.
    current: Option<usize>,
}

impl Standing {
    /// The runner that is furthest behind, with its work.
    fn last(&self) -> Option<(u64, usize)> {
        self.work
            .iter()
            .enumerate()
            .filter_map(|(runner, &work)| Some((work?, runner)))
            .min()
    }
}

/// The terms on which a runner enters a race.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The work that one of its polls stands for.
    pub poll: u64,
    /// Its work counts this many times, so it gets a smaller share of the turns.
    pub price: u64,
    /// The work that it is taken to have done at the start.
    pub handicap: u64,
}

/// One runner's place in a race.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    shared: Arc<(Mutex<Standing>, Condvar)>,
    runner: usize,
    entry: Entry,
}

impl Turn {
    /// A turn for each runner. The first starts.
    pub fn race(entries: &[Entry]) -> Vec<Self> {
        let standing = Standing {
            work: entries.iter().map(|entry| Some(entry.handicap)).collect(),
            current: Some(0),
        };
        let shared = Arc::new((Mutex::new(standing), Condvar::new()));
        let turn = |(runner, &entry)| Self {
            shared: shared.clone(),
            runner,
            entry,
        };
        entries.iter().enumerate().map(turn).collect()
    }

    pub fn work_per_poll(&self) -> u64 {
        self.entry.poll
    }

    /// Books work that is about to be done, and waits until it is this runner's turn to do it.
    pub fn spend(&self, work: u64, check_clock: impl Fn() -> Result<(), Stop>) -> Result<(), Stop> {
        let (standing, changed) = &*self.shared;
        let mut standing = lock(standing);
        let own = standing.work[self.runner]
            .ok_or(Stop::Interrupted)?
            .saturating_add(work.saturating_mul(self.entry.price));
        standing.work[self.runner] = Some(own);
        if let Some((least, last)) = standing.last()
            && standing.current == Some(self.runner)
            && own - least > LEAD
        {
            standing.current = Some(last);
            changed.notify_all();
        }
        while standing.current.ok_or(Stop::Interrupted)? != self.runner {
            check_clock()?;
            standing = changed
                .wait_timeout(standing, WAIT)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
        Ok(())
    }

    /// Leaves the race. A winner ends it for all.
    pub fn leave(&self, has_won: bool) {
        let (standing, changed) = &*self.shared;
        let mut standing = lock(standing);
        standing.work[self.runner] = None;
        if has_won || standing.current == Some(self.runner) {
            standing.current = standing.last().filter(|_| !has_won).map(|(_, last)| last);
        }
        changed.notify_all();
    }
}
