//! Prints the output of a batch's jobs in their order, whichever ends first.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::cli::exit::Exit;
use crate::cli::lock;
use crate::cli::output::console::{CONSOLE, Output};

/// Past this, threads wait for the slow job that holds the others back. That bounds the memory.
const MOST_BYTES_HELD_BACK: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Sink {
    state: Mutex<State>,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    /// The number of the job whose output comes next.
    next: u64,
    /// The output of later jobs, by number.
    held_back: BTreeMap<u64, Output>,
    held_bytes: usize,
    /// What stands between the output of two jobs.
    seam: Output,
    jobs_started: u64,
    jobs_in_hand: usize,
    exit: Exit,
}

impl Sink {
    /// Notes that the next job starts. Returns false if the command is stopping, and it must not.
    pub fn start_job(&self) -> bool {
        let mut state = lock(&self.state);
        if CONSOLE.is_stopping() {
            return false;
        }
        state.jobs_started += 1;
        state.jobs_in_hand += 1;
        CONSOLE.set_idle(false);
        true
    }

    /// Whether no job was started after this one.
    pub fn is_last(&self, job: u64) -> bool {
        lock(&self.state).jobs_started == job + 1
    }

    /// Takes a job's output, and leaves `output` empty for the next.
    pub fn hand_in(&self, job: u64, output: &mut Output) {
        let mut state = lock(&self.state);
        if job == state.next {
            state.print(output);
            state.print_held_back();
            self.has_room.notify_all();
        } else {
            state.held_bytes += output.len();
            state.held_back.insert(job, std::mem::take(output));
        }
        state.jobs_in_hand -= 1;
        if state.jobs_in_hand == 0 {
            CONSOLE.set_idle(true);
        }
        while state.held_bytes > MOST_BYTES_HELD_BACK {
            let woken = self.has_room.wait(state);
            state = woken.unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// The worst exit of the jobs printed.
    pub fn exit(&self) -> Exit {
        lock(&self.state).exit
    }
}

impl State {
    fn print(&mut self, output: &mut Output) {
        if let Some(size) = output.first_grid.take() {
            self.seam.start_grid(size);
            self.seam.flush();
            self.seam.last_grid = output.last_grid.take();
        }
        self.exit = self.exit.max(output.flush());
        self.next += 1;
    }

    fn print_held_back(&mut self) {
        while let Some(mut output) = self.held_back.remove(&self.next) {
            self.held_bytes -= output.len();
            self.print(&mut output);
        }
    }
}
