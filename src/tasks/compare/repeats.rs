//! Sums up several runs of one contender on one puzzle.

use std::time::Duration;

use crate::puzzle::Status;
use crate::solve::Outcome;

#[derive(Clone, Default)]
pub(super) struct Runs(Vec<Outcome>);

impl Runs {
    pub fn push(&mut self, outcome: Outcome) {
        self.0.push(outcome);
    }

    /// The first run with the median times, and then any run that says something else. That one
    /// counts as a contender of its own, so that a fault which comes and goes is not missed.
    pub fn summarise(mut self) -> (Outcome, Option<Outcome>) {
        let elapsed = self.median(|run| Some(run.elapsed));
        let encoding = self.median(|run| Some(run.effort?.encoding));
        let solving = self.median(|run| Some(run.effort?.solving));
        let cpu_time = self.median(|run| run.cpu_time);

        let mut first = self.0.remove(0);
        first.elapsed = elapsed.unwrap_or_default();
        first.cpu_time = cpu_time;
        if let Some(effort) = &mut first.effort {
            effort.encoding = encoding.unwrap_or_default();
            effort.solving = solving.unwrap_or_default();
        }
        let deviants = self.0.into_iter().filter(|run| !says_the_same(run, &first));
        // A run that has decided otherwise tells more than one that ran out of time.
        let deviant = deviants.min_by_key(|run| run.status == Status::Unknown);
        (first, deviant)
    }

    fn median(&self, time_of: impl Fn(&Outcome) -> Option<Duration>) -> Option<Duration> {
        let mut times: Vec<_> = self.0.iter().filter_map(time_of).collect();
        times.sort_unstable();
        times.get(times.len() / 2).copied()
    }
}

fn says_the_same(one: &Outcome, other: &Outcome) -> bool {
    one.status == other.status && one.merit() == other.merit() && one.count == other.count
}
