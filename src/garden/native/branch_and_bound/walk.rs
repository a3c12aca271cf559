//! The depth-first walk over placements, shared out among threads.
//!
//! Each node with two picks is a *job*. Threads share their best, and of equally good placements
//! the earlier job's wins, so the winning job does not depend on the threads. Which of its
//! placements is met first does, so it is walked again.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Simd;
use itertools::Itertools;

use super::bound::Bounder;
use super::node::{Children, Goal, Node};
use super::words::{Live, Picks, Words};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::platform::{lock, on_threads};
use crate::garden::native::play::field::Field;
use crate::garden::native::play::single::{Doses, Player};

/// The work between two polls, in live words.
const WORDS_PER_POLL: usize = 1 << 15;

/// A placement with its flowers.
pub(super) type Best = (usize, Doses);

#[derive(Clone, Copy)]
pub(super) struct Tree<'a, P> {
    pub field: &'a Field,
    pub words: &'a Words<P>,
    pub budget: &'a Budget,
    pub threads: usize,
}

struct Job<'a, P> {
    first: (usize, Node<'a, P>),
    second: (usize, Node<'a, P>),
}

/// The best placement, and the job that found it, if one did.
type Leader = Mutex<(Best, Option<usize>)>;

impl<P: Picks> Tree<'_, P> {
    /// Improves `best` to the best placement of the goal on `all` sites, if that is better.
    pub fn search<S: Simd>(
        self,
        simd: S,
        all: u64,
        goal: Goal,
        best: &mut Best,
    ) -> Result<(), Stop> {
        let (leader, goal) = (
            &Mutex::new((*best, None)),
            Goal {
                floor: goal.floor.max(best.0),
                ..goal
            },
        );
        let (mut top, mut firsts, mut buffer) = (
            Walker::new(simd, self, goal, leader),
            Children::default(),
            Vec::new(),
        );
        top.branch(
            Node {
                depth: 0,
                candidates: all,
                colourings: &[P::default()],
            },
            &self.words.all,
            &mut firsts,
        );
        let mut seconds = Vec::new();
        for first in firsts.iter() {
            self.budget.check()?;
            let (live, mut below) = (
                top.pick(first, &self.words.all, &mut buffer),
                Children::default(),
            );
            top.branch(first.1, live, &mut below);
            seconds.push((first, below));
        }
        let jobs = seconds
            .iter()
            .flat_map(|&(first, ref below)| below.iter().map(move |second| Job { first, second }));
        let (jobs, next) = (jobs.collect_vec(), AtomicUsize::new(0));
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&job| job < jobs.len());
            Walker::new(simd, self, goal, leader).work(&jobs, numbers)
        };
        let ended = on_threads(self.threads.min(jobs.len()), || self.budget.metered(work));
        let winner;
        (*best, winner) = *lock(leader);
        ended.into_iter().try_collect::<(), (), Stop>()?;
        if let Some(job) = winner {
            let again = Mutex::new(((best.0 - 1, best.1), None));
            Walker::new(simd, self, goal, &again).work(&jobs, [job])?;
            *best = lock(&again).0;
        }
        Ok(())
    }
}

struct Walker<'a, S: Simd, P> {
    simd: S,
    tree: Tree<'a, P>,
    goal: Goal,
    leader: &'a Leader,
    job: usize,
    /// The flowers that a placement must beat, as of the last look at the leader.
    floor: usize,
    picks: [usize; 64],
    bounder: Box<Bounder<S, P>>,
    player: Player<'a>,
    spare: Vec<(Vec<Live<P>>, Children<P>)>,
    /// Since the last poll.
    work: usize,
}

impl<'a, S: Simd, P: Picks> Walker<'a, S, P> {
    fn new(simd: S, tree: Tree<'a, P>, goal: Goal, leader: &'a Leader) -> Self {
        let (bounder, player, floor) = (
            Box::new(Bounder::new(simd)),
            Player::new(tree.field),
            goal.floor,
        );
        Self {
            simd,
            tree,
            goal,
            leader,
            job: 0,
            floor,
            picks: [0; 64],
            bounder,
            player,
            spare: Vec::new(),
            work: 0,
        }
    }

    fn work(
        &mut self,
        jobs: &[Job<P>],
        numbers: impl IntoIterator<Item = usize>,
    ) -> Result<(), Stop> {
        let mut buffer = Vec::new();
        for (_, numbers) in &numbers.into_iter().chunk_by(|&number| jobs[number].first.0) {
            let mut numbers = numbers.peekable();
            let Some(&number) = numbers.peek() else {
                continue;
            };
            let live = self.pick(jobs[number].first, &self.tree.words.all, &mut buffer);
            for number in numbers {
                self.tree
                    .budget
                    .report_progress(number as f64 / jobs.len() as f64);
                self.job = number;
                self.look_at_leader();
                self.visit(jobs[number].second, live)?;
            }
        }
        Ok(())
    }

    fn look_at_leader(&mut self) {
        let ((flowers, _), job) = *lock(self.leader);
        self.floor = self
            .goal
            .floor
            .max(flowers - usize::from(job > Some(self.job)));
    }

    fn left(&self, node: Node<P>) -> usize {
        self.goal.doses[0] + self.goal.doses[1] - node.depth
    }

    fn pick<'b>(
        &mut self,
        (site, node): (usize, Node<P>),
        before: &[Live<P>],
        after: &'b mut Vec<Live<P>>,
    ) -> &'b [Live<P>] {
        self.picks[node.depth - 1] = site;
        let rest = (self.left(node), node.candidates);
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.tree
                    .words
                    .pick(before, (site, node.depth - 1), rest, after)
            },
        )
    }

    fn branch(&mut self, node: Node<P>, live: &[Live<P>], below: &mut Children<P>) {
        let goal = Goal {
            floor: self.floor,
            ..self.goal
        };
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.bounder
                    .branch(self.tree.words, live, node, goal, below)
            },
        );
    }

    fn charge(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work > WORDS_PER_POLL {
            self.work = 0;
            self.look_at_leader();
            self.tree.budget.check()?;
        }
        Ok(())
    }

    fn visit(&mut self, (site, node): (usize, Node<P>), above: &[Live<P>]) -> Result<(), Stop> {
        if self.left(node) == 0 {
            self.picks[node.depth - 1] = site;
            return node
                .colourings
                .iter()
                .try_for_each(|&colouring| self.play(node.depth, colouring.into()));
        }
        self.charge(above.len() + 32 * node.colourings.len())?;
        let (mut buffer, mut below) = self.spare.pop().unwrap_or_default();
        let live = self.pick((site, node), above, &mut buffer);
        self.branch(node, live, &mut below);
        below.iter().try_for_each(|child| self.visit(child, live))?;
        self.spare.push((buffer, below));
        Ok(())
    }

    fn play(&mut self, picks: usize, greens: u64) -> Result<(), Stop> {
        let sites = |set: u64| {
            self.picks[..picks]
                .iter()
                .enumerate()
                .map(|(pick, site)| (set >> pick & 1) << site)
                .sum()
        };
        let doses = Doses {
            green: sites(greens),
            red: sites(!greens),
        };
        let (flowers, mut leader) = (self.player.flowers(doses), lock(self.leader));
        if (flowers, Reverse(Some(self.job))) > (leader.0.0, Reverse(leader.1))
            && flowers > self.goal.floor
        {
            *leader = ((flowers, doses), Some(self.job));
        }
        drop(leader);
        self.look_at_leader();
        self.charge(self.tree.field.is_land.len())
    }
}
