//! Learnt nogoods: sets of facts that no remaining solution has all of.
//!
//! Each watches its first two facts and is looked at only when one of them comes true (Moskewicz et
//! al., "Chaff", 2001). A nogood cannot become wholly true without that happening, so none is
//! missed, and backtracking needs no repair. The fact that a nogood has ruled out is its first.

use crate::light_up::native::propagation::trail::{Clash, Fact, Reason, Trail};

/// How long a nogood deserves to live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Retention {
    /// It excludes solutions that have been counted, so it must stay.
    Permanent,
    /// Its literal block distance (LBD): the number of levels that it spans. Fewer is better.
    Lbd(u32),
    Forgotten,
}

#[derive(Clone, Copy)]
struct Header {
    start: usize,
    len: u32,
    retention: Retention,
}

#[derive(Clone, Copy)]
struct Watch {
    id: u32,
    /// The opposite of another of its facts. While that holds, the nogood need not be read.
    blocker: Fact,
}

#[derive(Default)]
pub(crate) struct Nogoods {
    headers: Vec<Header>,
    facts: Vec<Fact>,
    free_ids: Vec<u32>,
    /// Forgotten, but perhaps still watched.
    unswept: Vec<u32>,
    /// For each fact, one more than the index of its list, or 0. Most facts never need a list.
    list_of: Vec<u32>,
    lists: Vec<Vec<Watch>>,
    /// The fact of each list in use.
    watched: Vec<Fact>,
    disposable: usize,
    capacity: usize,
}

impl Nogoods {
    const FIRST_CAPACITY: usize = 2000;
    const CAPACITY_STEP: usize = 300;
    const FEWEST_SWEPT: usize = 64;
    const ALWAYS_KEPT: Retention = Retention::Lbd(2);

    pub fn load(&mut self, variables: usize) {
        for (fact, list) in self.watched.drain(..).zip(&mut self.lists) {
            self.list_of[fact.index()] = 0;
            list.clear();
        }
        if self.list_of.len() < 2 * variables {
            self.list_of = vec![0; 2 * variables];
        }
        self.headers.clear();
        self.facts.clear();
        self.free_ids.clear();
        self.unswept.clear();
        self.disposable = 0;
        self.capacity = Self::FIRST_CAPACITY;
    }

    pub fn facts(&self, id: u32) -> &[Fact] {
        let Header { start, len, .. } = self.headers[id as usize];
        &self.facts[start..start + len as usize]
    }

    /// Stores two or more facts. The first two must be the ones that backtracking opens first.
    pub fn add(&mut self, facts: &[Fact], retention: Retention) -> u32 {
        let header = Header {
            start: self.facts.len(),
            len: facts.len() as u32,
            retention,
        };
        self.facts.extend_from_slice(facts);
        let id = self.free_ids.pop().unwrap_or(self.headers.len() as u32);
        match self.headers.get_mut(id as usize) {
            Some(slot) => *slot = header,
            None => self.headers.push(header),
        }
        self.disposable += usize::from(retention > Self::ALWAYS_KEPT);
        self.watch(
            facts[0],
            Watch {
                id,
                blocker: !facts[1],
            },
        );
        self.watch(
            facts[1],
            Watch {
                id,
                blocker: !facts[0],
            },
        );
        id
    }

    /// Drops a nogood that is not a reason. Its watches go at the next sweep, or when they are met.
    pub fn forget(&mut self, id: u32) {
        let header = &mut self.headers[id as usize];
        self.disposable -= usize::from(header.retention > Self::ALWAYS_KEPT);
        *header = Header {
            start: 0,
            len: 0,
            retention: Retention::Forgotten,
        };
        self.unswept.push(id);
    }

    fn watch(&mut self, fact: Fact, watch: Watch) {
        if self.list_of[fact.index()] == 0 {
            self.watched.push(fact);
            self.list_of[fact.index()] = self.watched.len() as u32;
            if self.lists.len() < self.watched.len() {
                self.lists.push(Vec::new());
            }
        }
        self.lists[self.list_of[fact.index()] as usize - 1].push(watch);
    }

    #[inline]
    pub fn propagate(&mut self, fact: Fact, trail: &mut Trail) -> Result<(), Clash> {
        match self.list_of[fact.index()] {
            0 => Ok(()),
            list => self.visit_list(list as usize - 1, fact, trail),
        }
    }

    fn visit_list(&mut self, index: usize, fact: Fact, trail: &mut Trail) -> Result<(), Clash> {
        let mut list = std::mem::take(&mut self.lists[index]);
        let mut outcome = Ok(());
        list.retain_mut(|watch| {
            if outcome.is_err() || trail.is_true(watch.blocker) {
                return true;
            }
            let Header {
                start,
                len,
                retention,
            } = self.headers[watch.id as usize];
            if retention == Retention::Forgotten {
                return false;
            }
            let facts = &mut self.facts[start..start + len as usize];
            if facts[0] == fact {
                facts.swap(0, 1);
            }
            watch.blocker = !facts[0];
            if trail.is_true(watch.blocker) {
                return true;
            }
            match facts[2..].iter().position(|&other| !trail.is_true(other)) {
                Some(offset) => {
                    facts.swap(1, offset + 2);
                    let replacement = facts[1];
                    self.watch(replacement, *watch);
                    false
                }
                None => {
                    outcome = trail.imply(watch.blocker, Reason::Nogood(watch.id));
                    true
                }
            }
        });
        self.lists[index] = list;
        outcome
    }

    pub fn tidy(&mut self, trail: &Trail) {
        if self.disposable >= self.capacity {
            self.forget_worse_half(trail);
        }
        if self.unswept.len() > Self::FEWEST_SWEPT + (self.headers.len() - self.free_ids.len()) / 4
        {
            self.sweep();
        }
    }

    fn forget_worse_half(&mut self, trail: &Trail) {
        let is_reason = |id: u32| {
            let first = self.facts(id)[0];
            trail.is_true(!first) && trail.reason_of(first.var()) == Reason::Nogood(id)
        };
        let mut worst: Vec<_> = (0..)
            .zip(&self.headers)
            .filter(|&(id, header)| {
                header.retention > Self::ALWAYS_KEPT
                    && header.retention < Retention::Forgotten
                    && !is_reason(id)
            })
            .map(|(id, header)| (header.retention, header.len, id))
            .collect();
        worst.sort_unstable();
        worst[worst.len() / 2..]
            .iter()
            .for_each(|&(.., id)| self.forget(id));
        self.capacity = (self.capacity + Self::CAPACITY_STEP).max(self.disposable * 3 / 2);
    }

    fn sweep(&mut self) {
        self.free_ids.append(&mut self.unswept);
        let old = std::mem::take(&mut self.facts);
        for header in &mut self.headers {
            let start = std::mem::replace(&mut header.start, self.facts.len());
            self.facts
                .extend_from_slice(&old[start..start + header.len as usize]);
            if header.retention == Retention::Forgotten {
                header.start = 0;
            }
        }
        for list in &mut self.lists[..self.watched.len()] {
            list.retain(|watch| self.headers[watch.id as usize].retention != Retention::Forgotten);
        }
    }
}
