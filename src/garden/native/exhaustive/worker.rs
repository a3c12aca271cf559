//! One thread's share of the search: take a job, bound its sets, play out those that could win.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::Simd;

use super::batch::{Batch, Patterns};
use super::plan::{Job, LANES, Plan, Rank};
use super::subsets::from_rank;
use super::ties::{Distances, TieCounter};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::native::play::field::Field;
use crate::garden::native::play::lanes::Lanes;

/// On more cells than this, the ties of a single set are worth a poll.
const LARGE_FIELD: usize = 1 << 14;

/// Flowers and the placement that grows them. The greater score is the better one.
pub(crate) type Score = (usize, Reverse<Rank>);

#[derive(Default)]
pub(crate) struct Progress {
    /// Where the next job starts.
    pub next: Rank,
    pub best: Option<Score>,
    /// Why the search stopped, and the first set that it left unfinished.
    pub stopped: Option<(Stop, u64)>,
}

/// What the threads have in common.
pub(crate) struct Shared<'a> {
    pub field: &'a Field,
    pub plan: &'a Plan,
    /// Absent where the bound by ties would cost more than it could save.
    pub distances: Option<&'a Distances>,
    pub budget: &'a Budget,
    pub progress: Mutex<Progress>,
}

impl Shared<'_> {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Candidate {
    set: u64,
    rank: u64,
    bound: usize,
}

pub(crate) struct Worker<'a, S: Simd> {
    shared: &'a Shared<'a>,
    lanes: Lanes<'a, S>,
    ties: Option<TieCounter<'a>>,
    batch: Batch,
    patterns: Patterns,
    /// The best score that this thread has heard of.
    best: Option<Score>,
}

impl<'a, S: Simd> Worker<'a, S> {
    #[inline(always)]
    pub fn run(simd: S, shared: &'a Shared<'a>) {
        let mut worker = Self {
            shared,
            lanes: Lanes::new(simd, shared.field),
            ties: shared
                .distances
                .map(|distances| TieCounter::new(distances, shared.plan.doses)),
            batch: Batch::new(shared.field.sites.len()),
            patterns: Patterns::default(),
            best: None,
        };
        let mut first_open = u64::MAX;
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(job) = worker.take_job()
        {
            outcome = worker
                .work_on(simd, &job)
                .inspect_err(|_| first_open = job.sets.start);
        }
        // A batch is carried from job to job, so it can hold the end of one that counts as
        // finished.
        if let Err(stop) = outcome.and_then(|()| worker.play_batch(simd)) {
            let stopped = &mut shared.progress().stopped;
            let earlier = stopped
                .iter()
                .map(|&(_, set)| set)
                .chain(worker.batch.first_set());
            *stopped = Some((stop, earlier.fold(first_open, u64::min)));
        }
    }

    fn take_job(&mut self) -> Option<Job> {
        let mut progress = self.shared.progress();
        self.best = progress.best;
        self.shared
            .budget
            .report_progress(self.shared.plan.share_before(progress.next));
        self.shared.plan.take_job(&mut progress.next)
    }

    #[inline(always)]
    fn work_on(&mut self, simd: S, job: &Job) -> Result<(), Stop> {
        self.shared.budget.check()?;
        if self.patterns.ranks != job.colourings {
            self.patterns = Patterns::new(self.shared.plan, job.colourings.clone());
        }
        for Candidate { set, rank, bound } in self.candidates(job)? {
            let mut next = Rank {
                set: rank,
                colouring: job.colourings.start,
            };
            while next.colouring < job.colourings.end && Some((bound, Reverse(next))) > self.best {
                self.batch.pack(set, &mut next, &self.patterns);
                if self.batch.is_full() {
                    self.play_batch(simd)?;
                    self.shared.budget.check()?;
                }
            }
        }
        Ok(())
    }

    /// The sets of a job. The first batch of a search takes those with the highest bounds, to find
    /// a good score early. The rest keep their order, in which neighbours share most of their
    /// fronts.
    #[inline(always)]
    fn candidates(&mut self, job: &Job) -> Result<Vec<Candidate>, Stop> {
        let mut candidates = Vec::with_capacity((job.sets.end - job.sets.start) as usize);
        for (rank, set) in job
            .sets
            .clone()
            .zip(from_rank(self.shared.plan.doses, job.sets.start))
        {
            let bound = match &mut self.ties {
                Some(ties) => {
                    if self.shared.field.is_land.len() > LARGE_FIELD {
                        self.shared.budget.check()?;
                    }
                    ties.count(set)
                }
                None => usize::MAX,
            };
            candidates.push(Candidate { set, rank, bound });
        }
        let in_first_batch = (LANES as u64 / self.shared.plan.colourings) as usize;
        if self.best.is_none() && self.ties.is_some() && in_first_batch < candidates.len() {
            candidates.sort_by_key(|candidate| Reverse(candidate.bound));
            candidates[in_first_batch.max(1)..].sort_by_key(|candidate| candidate.rank);
        }
        Ok(candidates)
    }

    fn play_batch(&mut self, simd: S) -> Result<(), Stop> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let (flowers, leaders) = simd.vectorize(
            #[inline(always)]
            || self.lanes.play(&self.batch, self.shared.budget),
        )?;
        let score = self
            .batch
            .first_of(&leaders)
            .map(|rank| (flowers, Reverse(rank)));
        self.batch.clear();
        let mut progress = self.shared.progress();
        progress.best = progress.best.max(score);
        self.best = progress.best;
        Ok(())
    }
}
