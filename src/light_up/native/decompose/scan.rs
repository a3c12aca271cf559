//! Sweeps an open part, one row run at a time.
//!
//! A state says of each column run whether it has a bulb, or needs one because an empty row run
//! crossed it, and of each clue how many bulbs it lacks. Column runs that have the same crossings
//! ahead, and no clue there, have the same futures. So their states are sorted, and an empty square
//! has about as many states as rows.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::reduce::{Kind, Part};
use super::tally::{Tally, Way};
use super::tree::MAX_BYTES;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

const FREE: u8 = 0;
const NEEDS_BULB: u8 = 1;
const HAS_BULB: u8 = 2;
/// About as many bytes of a state take as long as a row of a tree.
const BYTES_PER_ROW: f64 = 32.0;

/// A byte for each link.
type State = Vec<u8>;

/// It is [`Stop::TooLarge`] once it has taken more than `most_work` rows.
pub(super) fn run<T: Tally>(
    part: &Part,
    tally: &mut T,
    most_work: f64,
    budget: &Budget,
) -> Result<Option<T::Total>, Stop> {
    let steps = steps(part, budget)?;
    let start = part.links.iter().map(|link| match link.kind {
        Kind::Run => FREE,
        Kind::Required => NEEDS_BULB,
        Kind::Clue(needed) => needed as u8,
    });
    let (mut layers, mut column) = (vec![vec![start.collect::<State>()]], tally.start(&[None]));
    let (mut work, mut bytes) = (0.0, 0);
    let mut pacer = Pacer::default();
    for step in &steps {
        budget.check_clock()?;
        let choices = tally.start(&[None, Some(0)]);
        let (mut joined, mut index) = (tally.joined(&column, &choices), FxHashMap::default());
        for (from, state) in layers[layers.len() - 1].iter().enumerate() {
            for (bulb, next) in step.moves(part, state) {
                pacer.charge_clock(Work::items(state.len()), budget)?;
                let new = index.len();
                let row = *index.entry(step.sorted(next)).or_insert(new);
                tally.meet(
                    &mut joined,
                    row,
                    (&column, from),
                    (&choices, bulb.is_some().into()),
                );
                work += 1.0 + state.len() as f64 / BYTES_PER_ROW;
                bytes += usize::from(row == new) * (state.len() + 64);
            }
            if work > most_work || bytes + tally.bytes(&joined) > MAX_BYTES {
                return Err(Stop::TooLarge);
            } else if from % 512 == 511 {
                budget.check()?;
            }
        }
        tally.retire(&mut joined, [column, choices]);
        column = joined;
        layers.push(
            index
                .into_iter()
                .sorted_unstable_by_key(|&(_, row)| row)
                .map(|(state, _)| state)
                .collect(),
        );
    }
    // The best way is one of sorted states. The real columns follow it by any move that sorts the
    // same.
    let unsort = |ways: Vec<Way>| {
        let mut state = layers[0][0].clone();
        let follow = |((step, layer), way): ((&Step, &Vec<State>), &Way)| {
            let fits = |(bulb, next): &(Option<usize>, State)| {
                bulb.is_some() == way.bulb.is_some() && step.sorted(next.clone()) == layer[way.row]
            };
            let (bulb, next) = step.moves(part, &state).find(fits)?;
            state = next;
            bulb
        };
        steps
            .iter()
            .zip(&layers[1..])
            .zip(&ways[1..])
            .filter_map(follow)
            .collect()
    };
    Ok((!layers[steps.len()].is_empty()).then(|| tally.total(column, unsort)))
}

#[derive(Default)]
struct Step {
    run: usize,
    /// The column runs and clues that have no leaf in a later step.
    closing: Vec<usize>,
    /// The sets of column runs that are alike after this step.
    alike: Vec<Vec<usize>>,
}

fn steps(part: &Part, budget: &Budget) -> Result<Vec<Step>, Stop> {
    let runs = part
        .leaves
        .iter()
        .map(|leaf| leaf.links[0])
        .unique()
        .collect_vec();
    // Going backwards, each link gets a number that stands for all that lies ahead of it.
    let (mut futures, mut numbers) = (vec![0; part.links.len()], FxHashMap::default());
    let (mut steps, mut open) = (Vec::new(), Vec::<usize>::new());
    for &run in runs.iter().rev() {
        budget.check_clock()?;
        let by_future = open
            .iter()
            .copied()
            .sorted_by_key(|&link| futures[link])
            .collect_vec();
        let alike = by_future
            .chunk_by(|&a, &b| futures[a] == futures[b])
            .filter(|alike| alike.len() > 1);
        let mut step = Step {
            run,
            alike: alike.map(<[_]>::to_vec).collect(),
            ..Step::default()
        };
        for &leaf in &part.links[run].leaves {
            let (links, is_candidate) = (&part.leaves[leaf].links, part.leaves[leaf].is_candidate);
            for &link in links[1..]
                .iter()
                .filter(|&&link| futures[link] == 0)
                .collect_vec()
            {
                step.closing.push(link);
                open.extend((link == links[1]).then_some(link));
                futures[link] = usize::MAX;
            }
            let (future, new) = (
                (
                    futures[links[1]],
                    run,
                    is_candidate,
                    (links.len() > 2).then_some(leaf),
                ),
                numbers.len() + 1,
            );
            futures[links[1]] = *numbers.entry(future).or_insert(new);
            // A run that is yet to begin has its first state in every row, which sorting must leave
            // in place.
            open.retain(|&link| link != links[1] || part.links[link].leaves[0] != leaf);
        }
        steps.push(step);
    }
    steps.reverse();
    Ok(steps)
}

impl Step {
    /// Each leaf of the run that can take its bulb, or none, with the state that follows.
    fn moves(&self, part: &Part, state: &State) -> impl Iterator<Item = (Option<usize>, State)> {
        let run = &part.links[self.run];
        let fits = move |&&leaf: &&usize| {
            let (links, is_candidate) = (&part.leaves[leaf].links, part.leaves[leaf].is_candidate);
            is_candidate
                && state[links[1]] != HAS_BULB
                && links[2..].iter().all(|&clue| state[clue] > 0)
        };
        let bulbs = run.leaves.iter().filter(fits).copied().map(Some);
        bulbs
            .chain((run.kind == Kind::Run).then_some(None))
            .filter_map(move |bulb| {
                let mut next = state.clone();
                if let Some(leaf) = bulb {
                    let links = &part.leaves[leaf].links;
                    next[links[1]] = HAS_BULB;
                    links[2..].iter().for_each(|&clue| next[clue] -= 1);
                } else {
                    let columns = run.leaves.iter().map(|&leaf| part.leaves[leaf].links[1]);
                    columns.for_each(|column| next[column] = next[column].max(NEEDS_BULB));
                }
                let is_content = |&link: &usize| match (
                    std::mem::take(&mut next[link]),
                    part.links[link].kind,
                ) {
                    (lacking, Kind::Clue(_)) => lacking == 0,
                    (state, _) => state != NEEDS_BULB,
                };
                self.closing.iter().all(is_content).then_some((bulb, next))
            })
    }

    fn sorted(&self, mut state: State) -> State {
        for alike in &self.alike {
            let mut counts = [0; 3];
            alike
                .iter()
                .for_each(|&link| counts[usize::from(state[link])] += 1);
            let sorted = (0..)
                .zip(counts)
                .flat_map(|(value, count)| std::iter::repeat_n(value, count));
            alike
                .iter()
                .zip(sorted)
                .for_each(|(&link, value)| state[link] = value);
        }
        state
    }
}
