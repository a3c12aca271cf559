//! When the search looks at its budget, restarts, and makes a Hall check.
//!
//! Time is told in conflicts and in work (facts propagated), so it is the same on every run.

/// Work between two looks at the budget.
const WORK_PER_POLL: u64 = 1 << 14;
/// Conflicts in the shortest stretch between restarts.
const RESTART_UNIT: u64 = 64;
/// A restart waits for this much work for each fact that it would undo.
const WORK_PER_RESTARTED_FACT: u64 = 32;
/// Conflicts in a part before its first Hall check.
const CONFLICTS_BEFORE_HALL: u64 = 24;
/// The longest pause between Hall checks, in facts propagated for each cell of the part.
const LONGEST_HALL_PAUSE: u64 = 32;

#[derive(Default)]
pub(crate) struct Schedule {
    /// This alone carries over from one part to the next.
    next_poll_work: u64,
    conflicts: u64,
    restarts: u64,
    last_restart_conflicts: u64,
    last_restart_work: u64,
    hall_pause: u64,
    next_hall_work: u64,
}

impl Schedule {
    pub fn start_board(&mut self) {
        self.next_poll_work = WORK_PER_POLL;
    }

    pub fn start_part(&mut self, work: u64) {
        *self = Self {
            next_poll_work: self.next_poll_work,
            last_restart_work: work,
            ..Self::default()
        };
    }

    /// Whether to look at the budget now. If so, that counts as done.
    pub fn take_poll(&mut self, work: u64) -> bool {
        let is_due = work >= self.next_poll_work;
        if is_due {
            self.next_poll_work = work + WORK_PER_POLL;
        }
        is_due
    }

    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Whether to restart now, which would undo `facts`. If so, that counts as done.
    pub fn take_restart(&mut self, work: u64, facts: usize) -> bool {
        // A restart must cost little beside the work since the last one, or a large board never
        // ends.
        let is_due = self.conflicts - self.last_restart_conflicts
            >= RESTART_UNIT * luby(self.restarts + 1)
            && work - self.last_restart_work >= WORK_PER_RESTARTED_FACT * facts as u64;
        if is_due {
            self.restarts += 1;
            self.last_restart_conflicts = self.conflicts;
            self.last_restart_work = work;
        }
        is_due
    }

    pub fn is_hall_check_due(&self, work: u64) -> bool {
        self.conflicts >= CONFLICTS_BEFORE_HALL && work >= self.next_hall_work
    }

    /// Checks come at every node while they find violators, and ever more rarely while they do not.
    pub fn count_hall_check(&mut self, work: u64, cells: usize, found_violator: bool) {
        self.hall_pause = if found_violator {
            0
        } else {
            (2 * self.hall_pause + 1).min(LONGEST_HALL_PAUSE)
        };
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
