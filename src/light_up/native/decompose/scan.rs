//! Scans an open part from the top, in one *stage* for each row run.
//!
//! There is one table, for the row runs so far. An entry's *state* says of each column run whether
//! it has a bulb, needs one because an empty row run has crossed it, or is free; and of each clue
//! how many bulbs it lacks. A stage puts the row run's bulb on each leaf that can take it, or
//! leaves the run empty. After a link's last leaf, the states in which it lacks a bulb are dropped.
//! So each solution is exactly one sequence of moves, and each sequence that lasts is a solution.
//!
//! Two column runs are *alike* if the same row runs will cross them, at the same sort of leaf and
//! beside no clue. Swapping their states changes neither the number of ways to finish nor the
//! bulbs that these take. So states are sorted within each set of alike runs, and one entry tallies
//! the ways to all the states that sort the same. That is what makes an open part cheap.
//!
//! On the empty 3x3 board all three columns are alike. With F, N and H for free, needs and has:
//!
//! ```text
//! start          FFF 1 way
//! after row 1    FFH 3 (a bulb in any column)    NNN 1 (no bulb)
//! after row 2    FHH 6 (3 x 2)                   NNH 6 (3 from FFH, 3 from NNN)    NNN 1
//! after row 3    HHH 6                           every other state still has an N
//! ```

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::part::{Kind, Leaf, Part};
use super::tally::{Choice, Entry, MAX_BYTES, Tally};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

const FREE: u8 = 0;
const NEEDS_BULB: u8 = 1;
const HAS_BULB: u8 = 2;

/// Copying and hashing this many bytes of a state takes about as long as an entry of a tree.
const BYTES_PER_ENTRY_OF_WORK: f64 = 32.0;
/// The memory of a state beyond its bytes: its list, and its place in the index.
const STATE_OVERHEAD: usize = 64;
/// Trying all the moves from a state.
const WORK_PER_STATE: Work = Work::items(32);

/// A byte for each link of the part. Those of the row runs never change.
type State = Vec<u8>;

/// `None` if the part has no solution. It is [`Stop::TooLarge`] once it has taken more than
/// `most_work`, or if its states do not fit.
pub(super) fn run<T: Tally>(
    part: &Part,
    tally: &mut T,
    most_work: f64,
    budget: &Budget,
) -> Result<Option<T::Total>, Stop> {
    let stages = stages(part, budget)?;
    let mut values = tally.start(&[None]);
    let mut scan = Scan {
        part,
        budget,
        layers: vec![vec![first_state(part)]],
        work_left: most_work,
        bytes: 0,
        clock_pacer: Pacer::default(),
    };
    for stage in &stages {
        values = scan.advance(stage, tally, values)?;
    }
    if scan.layers[stages.len()].is_empty() {
        return Ok(None);
    }
    let bulbs = |choices: Vec<Choice>| scan.retrace(&stages, &choices);
    Ok(Some(tally.total(values, bulbs)))
}

fn first_state(part: &Part) -> State {
    let states = part.links.iter().map(|link| match link.kind {
        Kind::OptionalRun => FREE,
        Kind::RequiredRun => NEEDS_BULB,
        Kind::Clue(lacking) => lacking as u8,
    });
    states.collect()
}

struct Scan<'a> {
    part: &'a Part,
    budget: &'a Budget,
    /// The sorted states of the entries at the start, and after each stage so far.
    layers: Vec<Vec<State>>,
    work_left: f64,
    /// Of all the layers.
    bytes: usize,
    /// A long state takes long to copy, which must not use up a quota of polls.
    clock_pacer: Pacer,
}

impl Scan<'_> {
    /// Adds the layer after a stage, and gives its values. For the tally this is a join with a
    /// table of two entries: no bulb, and a bulb on a leaf that [`Scan::retrace`] finds later.
    fn advance<T: Tally>(
        &mut self,
        stage: &Stage,
        tally: &mut T,
        before: T::Values,
    ) -> Result<T::Values, Stop> {
        const SOME_LEAF: usize = 0;
        self.budget.check_clock()?;
        let row_run = tally.start(&[None, Some(SOME_LEAF)]);
        let mut after = tally.start_join(&before, &row_run);
        let mut index: FxHashMap<State, usize> = FxHashMap::default();
        let mut pacer = Pacer::default();
        for (from, state) in self.layers[self.layers.len() - 1].iter().enumerate() {
            for Move { bulb, next } in stage.moves(self.part, state) {
                self.clock_pacer
                    .charge_clock(Work::items(state.len()), self.budget)?;
                let new_place = index.len();
                let place = *index.entry(stage.sorted(next)).or_insert(new_place);
                tally.add_pair(
                    &mut after,
                    place,
                    Entry::of(&before, from),
                    Entry::of(&row_run, usize::from(bulb.is_some())),
                );
                self.work_left -= 1.0 + state.len() as f64 / BYTES_PER_ENTRY_OF_WORK;
                if place == new_place {
                    self.bytes += state.len() + STATE_OVERHEAD;
                }
            }
            if self.work_left < 0.0 || self.bytes + T::bytes(&after) > MAX_BYTES {
                return Err(Stop::TooLarge);
            }
            pacer.charge(WORK_PER_STATE, self.budget)?;
        }
        tally.finish_join(&mut after, [before, row_run]);
        let in_order = index
            .into_iter()
            .sorted_unstable_by_key(|&(_, place)| place);
        self.layers.push(in_order.map(|(state, _)| state).collect());
        Ok(after)
    }

    /// The leaves with a bulb on the best way. That way runs through sorted states, so it is
    /// replayed on unsorted ones, each time by a move whose result sorts the same.
    fn retrace(&self, stages: &[Stage], choices: &[Choice]) -> Vec<usize> {
        let mut state = first_state(self.part);
        let mut bulbs = Vec::new();
        // The first layer and the first choice are the start, which is no stage.
        for (stage, layer, choice) in itertools::izip!(stages, &self.layers[1..], &choices[1..]) {
            let follows_choice = |real: &Move| {
                real.bulb.is_some() == choice.bulb.is_some()
                    && stage.sorted(real.next.clone()) == layer[choice.joined_into]
            };
            let real = stage.moves(self.part, &state).find(follows_choice);
            let real = real.expect("states that sort the same have the same moves");
            bulbs.extend(real.bulb);
            state = real.next;
        }
        bulbs
    }
}

/// One way through a stage.
struct Move {
    /// The leaf that takes the row run's bulb.
    bulb: Option<usize>,
    next: State,
}

struct Stage {
    row_run: usize,
    /// The column runs and clues that have their last leaf here.
    closing: Vec<usize>,
    /// The sets of column runs that are alike after this stage.
    alike: Vec<Vec<usize>>,
}

impl Stage {
    fn moves(&self, part: &Part, state: &State) -> impl Iterator<Item = Move> {
        let run = &part.links[self.row_run];
        let leaves = run.leaves.iter().copied();
        let bulbs = leaves.filter(|&leaf| can_take_bulb(&part.leaves[leaf], state));
        let no_bulb = (run.kind == Kind::OptionalRun).then_some(None);
        let choices = bulbs.map(Some).chain(no_bulb);
        choices.filter_map(|bulb| self.make_move(part, state, bulb))
    }

    /// `None` if it leaves a closing link short of a bulb.
    fn make_move(&self, part: &Part, state: &State, bulb: Option<usize>) -> Option<Move> {
        let mut next = state.clone();
        if let Some(leaf) = bulb {
            next[part.leaves[leaf].column_run] = HAS_BULB;
            for &clue in &part.leaves[leaf].clues {
                next[clue] -= 1;
            }
        } else {
            for &leaf in &part.links[self.row_run].leaves {
                let column_run = part.leaves[leaf].column_run;
                if next[column_run] == FREE {
                    next[column_run] = NEEDS_BULB;
                }
            }
        }
        for &link in &self.closing {
            let lacks_bulb = match part.links[link].kind {
                Kind::Clue(_) => next[link] > 0,
                _ => next[link] == NEEDS_BULB,
            };
            if lacks_bulb {
                return None;
            }
            // A closed link must not keep states apart.
            next[link] = 0;
        }
        Some(Move { bulb, next })
    }

    /// A counting sort within each set of alike runs.
    fn sorted(&self, mut state: State) -> State {
        for alike in &self.alike {
            let mut counts = [0; 3];
            for &run in alike {
                counts[usize::from(state[run])] += 1;
            }
            let mut runs = alike.iter();
            for value in [FREE, NEEDS_BULB, HAS_BULB] {
                for &run in runs.by_ref().take(counts[usize::from(value)]) {
                    state[run] = value;
                }
            }
        }
        state
    }
}

fn can_take_bulb(leaf: &Leaf, state: &State) -> bool {
    leaf.is_candidate
        && state[leaf.column_run] != HAS_BULB
        && leaf.clues.iter().all(|&clue| state[clue] > 0)
}

/// The stages from the top. They are worked out from the bottom, since each depends on what lies
/// ahead of it.
fn stages(part: &Part, budget: &Budget) -> Result<Vec<Stage>, Stop> {
    let row_runs = part.leaves.iter().map(|leaf| leaf.row_run).unique();
    let mut ahead = Ahead::new(part);
    let mut stages = Vec::new();
    for row_run in row_runs.collect_vec().into_iter().rev() {
        budget.check_clock()?;
        let mut stage = Stage {
            row_run,
            closing: Vec::new(),
            alike: ahead.alike_runs(),
        };
        for &leaf in &part.links[row_run].leaves {
            ahead.add_leaf(leaf, &mut stage.closing);
        }
        stages.push(stage);
    }
    stages.reverse();
    Ok(stages)
}

/// All that matters about the leaves that a column run has ahead of it.
#[derive(PartialEq, Eq, Hash)]
struct Future {
    /// Of the next leaf.
    row_run: usize,
    is_candidate: bool,
    /// The next leaf itself if a clue counts its bulb, which makes the run unlike any other.
    beside_clue: Option<usize>,
    /// The number of the future after that leaf.
    rest: usize,
}

/// What the later stages hold.
struct Ahead<'a> {
    part: &'a Part,
    /// Whether each link has a leaf there.
    has_leaf: Vec<bool>,
    /// The number of each column run's future, which is 0 if it has no leaf there.
    futures: Vec<usize>,
    numbers: FxHashMap<Future, usize>,
    /// The column runs that have leaves both there and earlier. One that is yet to begin has the
    /// same state in every entry, and is left out of the sorting.
    under_way: Vec<usize>,
}

impl<'a> Ahead<'a> {
    fn new(part: &'a Part) -> Self {
        Self {
            part,
            has_leaf: vec![false; part.links.len()],
            futures: vec![0; part.links.len()],
            numbers: FxHashMap::default(),
            under_way: Vec::new(),
        }
    }

    fn alike_runs(&self) -> Vec<Vec<usize>> {
        let mut runs = self.under_way.clone();
        runs.sort_by_key(|&run| self.futures[run]);
        runs.chunk_by(|&a, &b| self.futures[a] == self.futures[b])
            .filter(|alike| alike.len() > 1)
            .map(<[_]>::to_vec)
            .collect()
    }

    /// Takes in a leaf of the stage before, and adds the links that end at it to `closing`.
    fn add_leaf(&mut self, number: usize, closing: &mut Vec<usize>) {
        let leaf = &self.part.leaves[number];
        let column_run = leaf.column_run;
        if !self.has_leaf[column_run] {
            self.under_way.push(column_run);
        }
        if self.part.links[column_run].leaves[0] == number {
            self.under_way.retain(|&run| run != column_run);
        }
        for &link in [column_run].iter().chain(&leaf.clues) {
            if !self.has_leaf[link] {
                self.has_leaf[link] = true;
                closing.push(link);
            }
        }
        let future = Future {
            row_run: leaf.row_run,
            is_candidate: leaf.is_candidate,
            beside_clue: (!leaf.clues.is_empty()).then_some(number),
            rest: self.futures[column_run],
        };
        let new_number = self.numbers.len() + 1;
        self.futures[column_run] = *self.numbers.entry(future).or_insert(new_number);
    }
}
