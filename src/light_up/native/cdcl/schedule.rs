//! When the search of a part restarts, and when it makes a Hall check.
//!
//! A *restart* takes back every decision, but keeps what was learnt. A *Hall check* is the look of
//! `matching` for runs that need a bulb and cross too few others.
//!
//! Time is told in conflicts and in work (facts propagated), so it is the same on every run.

/// Conflicts in the shortest stretch between restarts.
const RESTART_UNIT: u64 = 64;
/// A restart waits for this much work for each fact that it would undo.
const WORK_PER_RESTARTED_FACT: u64 = 32;
/// Conflicts in a part before its first Hall check.
const CONFLICTS_BEFORE_HALL: u64 = 24;
/// A large part has conflicts all over it, so it gets one more for each so many cells.
const CELLS_PER_CONFLICT: usize = 32;
/// The longest pause between Hall checks, in facts propagated for each two cells of the part.
const LONGEST_HALL_PAUSE: u64 = 32;

#[derive(Default)]
pub(super) struct Schedule {
    conflicts: u64,
    restarts: u64,
    last_restart_conflicts: u64,
    last_restart_work: u64,
    /// In facts propagated for each two cells of the part.
    hall_pause: u64,
    next_hall_work: u64,
}

impl Schedule {
    /// For a part that is entered after so much work.
    pub fn starting_at(work: u64) -> Self {
        Self {
            last_restart_work: work,
            ..Self::default()
        }
    }

    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Whether to restart now, which would undo `facts`. If so, that counts as done.
    pub fn take_restart(&mut self, work: u64, facts: usize) -> bool {
        let stretch = RESTART_UNIT * luby(self.restarts + 1);
        let has_waited = self.conflicts - self.last_restart_conflicts >= stretch;
        // A restart must cost little beside the work since the last one, or a large board never
        // ends.
        let is_cheap = work - self.last_restart_work >= WORK_PER_RESTARTED_FACT * facts as u64;
        let is_due = has_waited && is_cheap;
        if is_due {
            self.restarts += 1;
            self.last_restart_conflicts = self.conflicts;
            self.last_restart_work = work;
        }
        is_due
    }

    pub fn is_hall_check_due(&self, work: u64, cells: usize) -> bool {
        let usual_conflicts = CONFLICTS_BEFORE_HALL + (cells / CELLS_PER_CONFLICT) as u64;
        self.conflicts >= usual_conflicts && work >= self.next_hall_work
    }

    /// After a check that found a conflict, the next comes at once.
    pub fn hasten_hall_check(&mut self, work: u64) {
        self.hall_pause = 0;
        self.next_hall_work = work;
    }

    /// Checks that find none come ever more rarely.
    pub fn put_off_hall_check(&mut self, work: u64, cells: usize) {
        self.hall_pause = (2 * self.hall_pause + 1).min(LONGEST_HALL_PAUSE);
        self.next_hall_work = work + cells as u64 * (self.hall_pause / 2);
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ... for `index` from 1 (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
