//! The depth-first walk over the tree of picks, shared out among threads.
//!
//! At each node the walk updates the live words, and asks `bound` for the children. At a leaf it
//! plays out the colourings that are left. The best placement so far sets the floor for all later
//! bounds.
//!
//! # The same answer on any number of threads
//!
//! Each node with two picks is a *job*, and jobs are numbered in the order of the walk. The threads
//! share their best placement. Of two equally good ones the earlier job's wins, so a job also looks
//! for placements that only equal a later job's. The winning job is therefore always the same.
//! Which of its best placements is met first still depends on when the floor rose, so that job is
//! walked again, alone.

use std::sync::Mutex;

use fearless_simd::Level;
use itertools::Itertools;

use super::bound::Bounder;
use super::node::{Child, Children, Goal, Node, Picks};
use super::words::{Live, Words};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::base::system::platform::lock;
use crate::base::system::queue::Queue;
use crate::garden::Garden;
use crate::garden::native::play::{Field, Placed, Played, Player};

/// What a node costs for each live word and each colouring, in operations on a machine word.
const WORK_PER_LIVE_WORD: usize = 4;
const WORK_PER_COLOURING: usize = 128;

/// What all walks of one garden have in common.
pub(super) struct Tree<'a, P> {
    pub level: Level,
    pub field: &'a Field,
    pub words: Words<P>,
    pub budget: &'a Budget,
    pub threads: usize,
}

/// The first two picks of some placements.
struct Job<'a, P> {
    first: Child<'a, P>,
    second: Child<'a, P>,
}

/// The best placement that any thread knows.
#[derive(Clone, Copy)]
struct Leader {
    played: Played,
    /// The job that found it. `None` if it is older than the walk, and then it wins every draw.
    job: Option<usize>,
}

impl Leader {
    fn before_any_job(played: Played) -> Mutex<Self> {
        Mutex::new(Self { played, job: None })
    }

    /// The flowers that a placement of `job` must exceed to take the lead.
    fn floor_for(self, job: usize) -> usize {
        let wins_a_draw = self.job.is_some_and(|leading| job < leading);
        self.played.flowers - usize::from(wins_a_draw)
    }
}

impl<P: Picks> Tree<'_, P> {
    /// Improves `best` to the best placement of the goal, if there is a better one.
    pub fn search(&self, mut goal: Goal, best: &mut Played) -> Result<(), Stop> {
        goal.floor = goal.floor.max(best.flowers);
        let leader = Leader::before_any_job(*best);
        let mut firsts = Children::default();
        let seconds = Walker::new(self, goal, &leader).top_of_tree(&mut firsts)?;
        let mut jobs = Vec::new();
        for (first, seconds) in firsts.iter().zip(&seconds) {
            jobs.extend(seconds.iter().map(|second| Job { first, second }));
        }

        let queue = Queue::new(jobs.len() as u64);
        let outcomes = queue.share_out(self.threads, self.budget, || {
            let numbers = queue.jobs().map(|number| number as usize);
            Walker::new(self, goal, &leader).work(&jobs, numbers)
        });
        let winner = *lock(&leader);
        *best = winner.played;
        outcomes.into_iter().collect::<Result<(), Stop>>()?;

        if let Some(job) = winner.job {
            let just_below = Leader::before_any_job(Played {
                flowers: best.flowers - 1,
                ..*best
            });
            Walker::new(self, goal, &just_below).work(&jobs, [job])?;
            *best = lock(&just_below).played;
        }
        Ok(())
    }
}

/// The memory of one level of the tree.
#[derive(Default)]
struct Frame<P> {
    live: Vec<Live<P>>,
    children: Children<P>,
}

/// One thread's walk.
struct Walker<'a, P> {
    tree: &'a Tree<'a, P>,
    goal: Goal,
    leader: &'a Mutex<Leader>,
    job: usize,
    /// The flowers that a placement must beat, as of the last look at the leader.
    floor: usize,
    /// The site of each pick on the way to the current node.
    picks: [usize; Garden::MAX_SITES],
    bounder: Box<Bounder<P>>,
    player: Player<'a>,
    spare_frames: Vec<Frame<P>>,
    pacer: Pacer,
}

impl<'a, P: Picks> Walker<'a, P> {
    fn new(tree: &'a Tree<'a, P>, goal: Goal, leader: &'a Mutex<Leader>) -> Self {
        Self {
            tree,
            goal,
            leader,
            job: 0,
            floor: goal.floor,
            picks: [0; Garden::MAX_SITES],
            bounder: Box::new(Bounder::new(tree.level)),
            player: Player::new(tree.field),
            spare_frames: Vec::new(),
            pacer: Pacer::default(),
        }
    }

    /// Finds the children of the root, and returns the children of each of those.
    fn top_of_tree(&mut self, firsts: &mut Children<P>) -> Result<Vec<Children<P>>, Stop> {
        let at_root = &self.tree.words.at_root;
        let root = Node {
            depth: 0,
            candidates: self.tree.field.all_sites(),
            colourings: &[P::default()],
        };
        self.branch(root, at_root, firsts);
        let mut buffer = Vec::new();
        let mut seconds = Vec::new();
        for first in firsts.iter() {
            self.tree.budget.check()?;
            let live = self.pick(first, at_root, &mut buffer);
            let mut children = Children::default();
            self.branch(first.node, live, &mut children);
            seconds.push(children);
        }
        Ok(seconds)
    }

    /// Does the jobs with these numbers. Neighbours with the same first pick share its live words.
    fn work(
        &mut self,
        jobs: &[Job<P>],
        numbers: impl IntoIterator<Item = usize>,
    ) -> Result<(), Stop> {
        let tree = self.tree;
        let mut numbers = numbers.into_iter().peekable();
        let mut buffer = Vec::new();
        while let Some(&number) = numbers.peek() {
            let first = jobs[number].first;
            let live = self.pick(first, &tree.words.at_root, &mut buffer);
            for number in numbers.peeking_take_while(|&next| jobs[next].first.site == first.site) {
                tree.budget
                    .report_progress(number as f64 / jobs.len() as f64);
                self.job = number;
                self.look_at_leader();
                self.visit(jobs[number].second, live)?;
            }
        }
        Ok(())
    }

    /// Walks all that lies below `child`, given the words that are live at its parent.
    fn visit(&mut self, child: Child<P>, at_parent: &[Live<P>]) -> Result<(), Stop> {
        let node = child.node;
        if self.goal.picks_left(node.depth) == 0 {
            self.picks[node.depth - 1] = child.site;
            for colouring in node.colourings {
                self.play(colouring.bits())?;
            }
            return Ok(());
        }
        self.charge(Work::words(
            WORK_PER_LIVE_WORD * at_parent.len() + WORK_PER_COLOURING * node.colourings.len(),
        ))?;
        let mut frame = self.spare_frames.pop().unwrap_or_default();
        let live = self.pick(child, at_parent, &mut frame.live);
        self.branch(node, live, &mut frame.children);
        for grandchild in frame.children.iter() {
            self.visit(grandchild, live)?;
        }
        self.spare_frames.push(frame);
        Ok(())
    }

    /// Steps down to `child`, and returns the words that are live there.
    fn pick<'b>(
        &mut self,
        child: Child<P>,
        at_parent: &[Live<P>],
        buffer: &'b mut Vec<Live<P>>,
    ) -> &'b [Live<P>] {
        self.picks[child.node.depth - 1] = child.site;
        let picks_left = self.goal.picks_left(child.node.depth);
        let Tree { level, words, .. } = self.tree;
        words.live_at(*level, child, picks_left, at_parent, buffer)
    }

    fn branch(&mut self, node: Node<P>, live: &[Live<P>], children: &mut Children<P>) {
        let goal = Goal {
            floor: self.floor,
            ..self.goal
        };
        self.bounder
            .branch(&self.tree.words, live, node, goal, children);
    }

    /// Plays out the current picks, of which `green_picks` are green.
    fn play(&mut self, green_picks: u64) -> Result<(), Stop> {
        let mut placed = Placed::default();
        for (pick, site) in self.picks[..self.tree.field.doses()].iter().enumerate() {
            if green_picks >> pick & 1 == 1 {
                placed.green |= 1 << site;
            } else {
                placed.red |= 1 << site;
            }
        }
        let played = self.player.play(placed);
        self.offer(played);
        self.look_at_leader();
        self.charge(self.player.work())
    }

    fn offer(&self, played: Played) {
        let mut leader = lock(self.leader);
        if played.flowers > leader.floor_for(self.job).max(self.goal.floor) {
            *leader = Leader {
                played,
                job: Some(self.job),
            };
        }
    }

    fn look_at_leader(&mut self) {
        self.floor = lock(self.leader).floor_for(self.job).max(self.goal.floor);
    }

    /// With each poll of the budget, the walk also learns what the other threads have found.
    fn charge(&mut self, work: Work) -> Result<(), Stop> {
        if self.pacer.is_due_after(work) {
            self.look_at_leader();
            self.tree.budget.check()?;
        }
        Ok(())
    }
}
