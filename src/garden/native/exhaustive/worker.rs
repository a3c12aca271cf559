//! One thread's share of the search: take a job, bound its sets, play out those that could win.

use std::cmp::Reverse;
use std::sync::Mutex;

use fearless_simd::Level;

use super::batch::{Batch, Patterns};
use super::plan::{Job, Plan, Rank};
use super::subsets::from_rank;
use super::ties::TieCounter;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::base::system::platform::lock;
use crate::base::system::queue::Queue;
use crate::garden::native::play::{Distances, Field, LANES, LanePlayer, lane_player};

/// Ties are counted with vectors, which take this many cells in an operation.
const CELLS_PER_OPERATION: usize = 8;

/// How good a placement is. The greater score has more flowers, or as many and an earlier rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    pub flowers: usize,
    pub rank: Reverse<Rank>,
}

/// What the threads have in common.
pub(super) struct Shared<'a> {
    pub level: Level,
    pub field: &'a Field,
    pub plan: &'a Plan,
    /// Absent where the bound by ties would cost more than it could save.
    pub distances: Option<&'a Distances>,
    pub budget: &'a Budget,
    pub queue: Queue,
    pub best: Mutex<Option<Score>>,
}

/// Where a worker was stopped.
pub(super) struct Unfinished {
    pub stop: Stop,
    /// It has finished all that it took of the sets before this one.
    pub first_set: u64,
}

/// A set of used sites.
struct Candidate {
    set: u64,
    rank: u64,
    /// No colouring of it grows more flowers.
    bound: usize,
}

pub(super) struct Worker<'a> {
    shared: &'a Shared<'a>,
    player: Box<dyn LanePlayer + 'a>,
    ties: Option<TieCounter<'a>>,
    /// It is played when it is full, so it can hold the ends of earlier jobs.
    batch: Batch,
    patterns: Patterns,
    /// The best score that this thread has heard of.
    best: Option<Score>,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Self {
        let tie_counter = |distances| TieCounter::new(shared.level, distances, shared.plan.doses);
        Self {
            shared,
            player: lane_player(shared.level, shared.field),
            ties: shared.distances.map(tie_counter),
            batch: Batch::new(shared.field.sites.len()),
            patterns: Patterns::default(),
            best: None,
        }
    }

    /// Does jobs until there are no more.
    pub fn run(mut self) -> Result<(), Unfinished> {
        let shared = self.shared;
        for number in shared.queue.jobs() {
            let job = shared.plan.job(number);
            self.work_on(&job)
                .map_err(|stop| self.unfinished(stop, job.sets.start))?;
        }
        self.play_batch()
            .map_err(|stop| self.unfinished(stop, shared.plan.sets))
    }

    fn unfinished(&self, stop: Stop, first_unpacked: u64) -> Unfinished {
        let first_packed = self.batch.first_set().unwrap_or(first_unpacked);
        Unfinished {
            stop,
            first_set: first_packed.min(first_unpacked),
        }
    }

    fn work_on(&mut self, job: &Job) -> Result<(), Stop> {
        let Shared { plan, budget, .. } = *self.shared;
        budget.report_progress(plan.share_before(job));
        budget.check()?;
        self.best = *lock(&self.shared.best);
        if self.patterns.ranks != job.colourings {
            self.patterns = Patterns::new(plan, job.colourings.clone());
        }
        let mut candidates = self.candidates(job)?;
        if self.best.is_none() && self.ties.is_some() {
            self.bring_best_forward(&mut candidates);
        }
        for Candidate { set, rank, bound } in candidates {
            let mut next = Rank {
                set: rank,
                colouring: job.colourings.start,
            };
            while next.colouring < job.colourings.end && self.could_win(bound, next) {
                self.batch.pack(set, &mut next, &self.patterns);
                if self.batch.is_full() {
                    self.play_batch()?;
                    budget.check()?;
                }
            }
        }
        Ok(())
    }

    fn could_win(&self, flowers: usize, rank: Rank) -> bool {
        let rank = Reverse(rank);
        Some(Score { flowers, rank }) > self.best
    }

    /// The sets of a job, in order.
    fn candidates(&mut self, job: &Job) -> Result<Vec<Candidate>, Stop> {
        let shared = self.shared;
        let work_per_set = Work::words(shared.field.cells() / CELLS_PER_OPERATION);
        let mut pacer = Pacer::default();
        let sets = from_rank(shared.plan.doses, job.sets.start);
        let mut candidates = Vec::with_capacity((job.sets.end - job.sets.start) as usize);
        for (rank, set) in job.sets.clone().zip(sets) {
            let bound = match &mut self.ties {
                Some(ties) => {
                    pacer.charge(work_per_set, shared.budget)?;
                    ties.count(set)
                }
                None => usize::MAX,
            };
            candidates.push(Candidate { set, rank, bound });
        }
        Ok(candidates)
    }

    /// Lets the first batch take the sets with the highest bounds, to find a good score early. The
    /// rest keep their order, in which neighbours share most of their fronts.
    fn bring_best_forward(&self, candidates: &mut [Candidate]) {
        let in_first_batch = (LANES as u64 / self.shared.plan.colourings) as usize;
        if in_first_batch < candidates.len() {
            candidates.sort_by_key(|candidate| Reverse(candidate.bound));
            candidates[in_first_batch.max(1)..].sort_by_key(|candidate| candidate.rank);
        }
    }

    fn play_batch(&mut self) -> Result<(), Stop> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let highest = self.batch.play(&mut *self.player, self.shared.budget)?;
        let score = self.batch.first_of(&highest.lanes).map(|rank| Score {
            flowers: highest.count,
            rank: Reverse(rank),
        });
        self.batch.clear();
        let mut best = lock(&self.shared.best);
        *best = score.max(*best);
        self.best = *best;
        Ok(())
    }
}
