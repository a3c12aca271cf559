//! The store of nogoods: sets of facts that no remaining solution has all of.
//!
//! Each *watches* its first two facts, and is looked at only when one of them comes true (Moskewicz
//! et al., "Chaff", 2001). A nogood cannot become wholly true without that happening, so none is
//! missed, and backtracking needs no repair.
//!
//! Say that `{a, b, c}` watches `a` and `b`. When `a` comes true, it watches `c` instead. When `c`
//! comes true too, there is nothing else to watch, so it rules out `b`. The fact that a nogood has
//! ruled out is always its first.

use std::ops::Range;

use super::trail::{Clash, Fact, Reason, Trail};

/// The disposable nogoods that may gather before the worse half is first forgotten.
const FIRST_CAPACITY: usize = 2000;
/// The capacity grows each time, so that a hard board can keep what it needs.
const CAPACITY_STEP: usize = 300;
/// A sweep reads the whole store. It waits for this many forgotten nogoods, and for one more in
/// every [`STORED_PER_SWEPT`].
const FEWEST_SWEPT: usize = 64;
const STORED_PER_SWEPT: usize = 4;
/// A nogood that ties only two levels together is always worth keeping.
const GLUE: u32 = 2;

/// How long a nogood deserves to live. The lesser lives longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Retention {
    /// It excludes solutions that have been counted, so it must stay.
    Permanent,
    /// Its literal block distance: the number of levels that it spans (Audemard and Simon, 2009).
    Lbd(u32),
    Forgotten,
}

impl Retention {
    fn is_disposable(self) -> bool {
        matches!(self, Self::Lbd(levels) if levels > GLUE)
    }
}

/// Where a nogood's facts are.
#[derive(Clone, Copy)]
struct Header {
    start: usize,
    len: u32,
    retention: Retention,
}

impl Header {
    const FORGOTTEN: Self = Self {
        start: 0,
        len: 0,
        retention: Retention::Forgotten,
    };

    fn range(self) -> Range<usize> {
        self.start..self.start + self.len as usize
    }

    fn is_forgotten(self) -> bool {
        self.retention == Retention::Forgotten
    }
}

#[derive(Clone, Copy)]
struct Watch {
    id: u32,
    /// The opposite of another of its facts. While that holds, the nogood need not be read.
    blocker: Fact,
}

/// The watches on each fact. Most facts never have any, so a list is given out only when needed.
#[derive(Default)]
struct WatchLists {
    /// For each fact, one more than the index of its list, or 0.
    numbers: Vec<u32>,
    lists: Vec<Vec<Watch>>,
    /// The fact of each list in use.
    watched: Vec<Fact>,
}

impl WatchLists {
    fn reset(&mut self, variables: usize) {
        for (fact, list) in self.watched.drain(..).zip(&mut self.lists) {
            self.numbers[fact.index()] = 0;
            list.clear();
        }
        if self.numbers.len() < 2 * variables {
            self.numbers = vec![0; 2 * variables];
        }
    }

    #[inline]
    fn index_of(&self, fact: Fact) -> Option<usize> {
        (self.numbers[fact.index()] as usize).checked_sub(1)
    }

    fn add(&mut self, fact: Fact, watch: Watch) {
        let index = self.index_of(fact).unwrap_or_else(|| self.give_list(fact));
        self.lists[index].push(watch);
    }

    fn give_list(&mut self, fact: Fact) -> usize {
        let index = self.watched.len();
        self.watched.push(fact);
        self.numbers[fact.index()] = index as u32 + 1;
        if index == self.lists.len() {
            self.lists.push(Vec::new());
        }
        index
    }

    fn in_use(&mut self) -> &mut [Vec<Watch>] {
        &mut self.lists[..self.watched.len()]
    }
}

/// A nogood is known by its `id`, which is given out again once it is forgotten and swept.
#[derive(Default)]
pub(super) struct Nogoods {
    headers: Vec<Header>,
    facts: Vec<Fact>,
    watches: WatchLists,
    free_ids: Vec<u32>,
    /// Forgotten, but perhaps still watched.
    unswept: Vec<u32>,
    /// How many are disposable, and how many may be.
    disposable: usize,
    capacity: usize,
}

impl Nogoods {
    /// Starts a board, with no nogood.
    pub fn load(&mut self, variables: usize) {
        self.watches.reset(variables);
        self.headers.clear();
        self.facts.clear();
        self.free_ids.clear();
        self.unswept.clear();
        self.disposable = 0;
        self.capacity = FIRST_CAPACITY;
    }

    pub fn facts(&self, id: u32) -> &[Fact] {
        &self.facts[self.headers[id as usize].range()]
    }

    /// Stores two or more facts. The first two must be the ones that backtracking opens first.
    pub fn add(&mut self, facts: &[Fact], retention: Retention) -> u32 {
        let id = self.take_free_id();
        self.headers[id as usize] = Header {
            start: self.facts.len(),
            len: facts.len() as u32,
            retention,
        };
        self.facts.extend_from_slice(facts);
        self.disposable += usize::from(retention.is_disposable());
        for (watched, other) in [(facts[0], facts[1]), (facts[1], facts[0])] {
            let blocker = !other;
            self.watches.add(watched, Watch { id, blocker });
        }
        id
    }

    /// Drops a nogood that is not a reason. Its watches go at the next sweep, or when they are met.
    pub fn forget(&mut self, id: u32) {
        let header = &mut self.headers[id as usize];
        self.disposable -= usize::from(header.retention.is_disposable());
        *header = Header::FORGOTTEN;
        self.unswept.push(id);
    }

    /// Sets what the nogoods rule out, now that `fact` has come true.
    #[inline]
    pub fn propagate(&mut self, fact: Fact, trail: &mut Trail) -> Result<(), Clash> {
        match self.watches.index_of(fact) {
            Some(list) => self.visit_watches(list, fact, trail),
            None => Ok(()),
        }
    }

    /// Keeps the store small.
    pub fn tidy(&mut self, trail: &Trail) {
        if self.disposable >= self.capacity {
            self.forget_worse_half(trail);
        }
        let stored = self.headers.len() - self.free_ids.len();
        if self.unswept.len() > FEWEST_SWEPT + stored / STORED_PER_SWEPT {
            self.sweep();
        }
    }

    fn take_free_id(&mut self) -> u32 {
        if let Some(id) = self.free_ids.pop() {
            return id;
        }
        self.headers.push(Header::FORGOTTEN);
        self.headers.len() as u32 - 1
    }

    fn visit_watches(&mut self, list: usize, fact: Fact, trail: &mut Trail) -> Result<(), Clash> {
        let mut watches = std::mem::take(&mut self.watches.lists[list]);
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if outcome.is_err() || trail.is_true(watch.blocker) {
                return true;
            }
            let header = self.headers[watch.id as usize];
            if header.is_forgotten() {
                return false;
            }
            // The fact that came true goes second, and the other watched one first.
            let facts = &mut self.facts[header.range()];
            if facts[0] == fact {
                facts.swap(0, 1);
            }
            watch.blocker = !facts[0];
            if trail.is_true(watch.blocker) {
                return true;
            }
            let (watched, rest) = facts.split_at_mut(2);
            if let Some(untrue) = rest.iter_mut().find(|other| !trail.is_true(**other)) {
                std::mem::swap(&mut watched[1], untrue);
                self.watches.add(watched[1], *watch);
                return false;
            }
            outcome = trail.imply(watch.blocker, Reason::Nogood(watch.id));
            true
        });
        self.watches.lists[list] = watches;
        outcome
    }

    fn is_reason(&self, id: u32, trail: &Trail) -> bool {
        let first = self.facts(id)[0];
        trail.is_true(!first) && trail.reason_of(first.var()) == Reason::Nogood(id)
    }

    /// A nogood is worse if it spans more levels, or else if it is longer.
    fn forget_worse_half(&mut self, trail: &Trail) {
        let mut ranking = Vec::new();
        for (id, header) in (0..).zip(&self.headers) {
            if header.retention.is_disposable() && !self.is_reason(id, trail) {
                ranking.push((header.retention, header.len, id));
            }
        }
        ranking.sort_unstable();
        for &(.., id) in &ranking[ranking.len() / 2..] {
            self.forget(id);
        }
        // Reasons cannot go, so there must be room for half as many again as are left.
        self.capacity = (self.capacity + CAPACITY_STEP).max(self.disposable * 3 / 2);
    }

    /// Frees the facts, the watches and the ids of the forgotten nogoods.
    fn sweep(&mut self) {
        self.free_ids.append(&mut self.unswept);
        let old_facts = std::mem::take(&mut self.facts);
        for header in &mut self.headers {
            if !header.is_forgotten() {
                let facts = &old_facts[header.range()];
                header.start = self.facts.len();
                self.facts.extend_from_slice(facts);
            }
        }
        for watches in self.watches.in_use() {
            watches.retain(|watch| !self.headers[watch.id as usize].is_forgotten());
        }
    }
}
