//! Conflicts that come from counting runs, which learning alone finds only in exponential time.
//!
//! A bulb pairs a row run with a column run, and no run has two, so a solution is a matching. The
//! converse is false: beside a satisfied clue a matching can leave a cell dark. So matchings only
//! ever refute here.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::native::matching::augment::Matching;
use crate::light_up::native::opening::axis::{COLUMN, ROW};
use crate::light_up::native::propagation::layout::{Layout, Run, Var};
use crate::light_up::native::propagation::propagator::Propagator;
use crate::light_up::native::propagation::trail::Value;

fn along(layout: &Layout, runs: &[Var], axis: usize) -> impl Iterator<Item = Var> {
    runs.iter()
        .copied()
        .filter(move |&run| layout.run(run).axis() == axis)
}

/// The rules whose sum a refuted assignment breaks.
#[derive(Default)]
pub(crate) struct Argument {
    /// Runs that have a bulb if they are true.
    pub filled: Vec<Var>,
    /// Runs that have at most one.
    pub covering: Vec<Var>,
    pub lit: Vec<Var>,
    /// How often the demand on the number of bulbs is added.
    pub suppositions: usize,
}

#[derive(Clone, Copy, Default)]
enum Check {
    #[default]
    Hall,
    Cover,
    OneAxis,
    BothAxes,
}

/// Each check takes a fully propagated assignment and the runs of one part. If it refutes them, it
/// returns the conflict: the variables whose values cannot all stay.
#[derive(Default)]
pub(crate) struct MatchingChecks {
    matching: Matching,
    conflict: Vec<Var>,
    latest: Check,
}

impl MatchingChecks {
    /// Runs that need a bulb must find distinct crossing runs (Hall's theorem). If some cannot, the
    /// conflict is those runs, and then their cells to any other crossing run, which are empty.
    pub fn hall_violator(
        &mut self,
        propagator: &Propagator,
        runs: &[Var],
        budget: &Budget,
    ) -> Result<Option<&[Var]>, Stop> {
        let Self {
            matching,
            conflict,
            latest,
        } = self;
        let (layout, trail) = (propagator.layout(), propagator.trail());
        let is_needy = |&run: &Var| {
            trail.value(run) == Value::True && layout.run(run).candidates < Run::HAS_BULB
        };
        for axis in [ROW, COLUMN] {
            matching.reset(layout, runs);
            for run in along(layout, runs, axis).filter(is_needy) {
                if !matching.add(layout, run, |cell, _| trail.is_open(cell), budget)? {
                    *latest = Check::Hall;
                    conflict.clear();
                    conflict.extend(
                        matching
                            .stuck_runs()
                            .iter()
                            .copied()
                            .chain(matching.exits(layout)),
                    );
                    return Ok(Some(conflict));
                }
            }
        }
        Ok(None)
    }

    /// Finds a maximum matching on the cells that may hold a bulb, and returns its size.
    pub fn match_candidates(
        &mut self,
        propagator: &Propagator,
        runs: &[Var],
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let (layout, trail) = (propagator.layout(), propagator.trail());
        self.matching.reset(layout, runs);
        let usable = |cell, _| trail.value(cell) != Value::False;
        self.matching
            .grow(layout, along(layout, runs, ROW), usable, budget)
    }

    /// Whether the latest matching pairs the two runs through `cell`.
    pub fn is_matched(&self, layout: &Layout, cell: Var) -> bool {
        let [row, column] = layout.runs_through(cell);
        self.matching.mate(row) == Some(column)
    }

    /// The rows that are not stuck and the columns that are cover every candidate, and there are as
    /// many as the matching has pairs (König's theorem). The conflict is the cells that they miss.
    pub fn refute_more_than(
        &mut self,
        bulbs: usize,
        propagator: &Propagator,
        runs: &[Var],
        budget: &Budget,
    ) -> Result<Option<&[Var]>, Stop> {
        if self.match_candidates(propagator, runs, budget)? > bulbs {
            return Ok(None);
        }
        self.latest = Check::Cover;
        self.conflict.clear();
        self.conflict
            .extend(self.matching.exits(propagator.layout()));
        Ok(Some(&self.conflict))
    }

    /// Each bulb makes one row run and one column run true. Beyond the true runs, each pair of a
    /// matching among the undecided ones needs one more, to light the cell where they cross.
    pub fn refute_fewer_than(
        &mut self,
        bulbs: usize,
        propagator: &Propagator,
        runs: &[Var],
        budget: &Budget,
    ) -> Result<Option<&[Var]>, Stop> {
        let Self {
            matching,
            conflict,
            latest,
        } = self;
        let (layout, trail) = (propagator.layout(), propagator.trail());
        let is_true = |&run: &Var| trail.value(run) == Value::True;
        *latest = Check::OneAxis;
        for axis in [ROW, COLUMN] {
            conflict.clear();
            conflict.extend(along(layout, runs, axis).filter(is_true));
            if conflict.len() >= bulbs {
                return Ok(Some(conflict));
            }
        }
        *latest = Check::BothAxes;
        conflict.extend(along(layout, runs, ROW).filter(is_true));
        matching.reset(layout, runs);
        let undecided = along(layout, runs, ROW).filter(|&run| trail.is_open(run));
        let pairs = matching.grow(layout, undecided, |_, across| trail.is_open(across), budget)?;
        Ok(((conflict.len() + pairs).div_ceil(2) >= bulbs).then_some(conflict))
    }

    /// Why the latest check, which was on these runs, refuted them.
    pub fn argument(&self, layout: &Layout, runs: &[Var]) -> Argument {
        let (stuck, mate) = (self.matching.stuck_runs(), |run: Var| {
            self.matching.mate(run)
        });
        let crossed = || stuck.iter().filter_map(|&run| mate(run));
        match self.latest {
            Check::Hall => Argument {
                filled: stuck.to_vec(),
                covering: crossed().collect(),
                ..Argument::default()
            },
            Check::Cover => {
                let stuck: rustc_hash::FxHashSet<_> = stuck.iter().collect();
                let covering = along(layout, runs, ROW)
                    .filter(|run| !stuck.contains(run))
                    .chain(crossed())
                    .collect();
                Argument {
                    covering,
                    suppositions: 1,
                    ..Argument::default()
                }
            }
            Check::OneAxis => Argument {
                filled: self.conflict.clone(),
                suppositions: 1,
                ..Argument::default()
            },
            Check::BothAxes => {
                let cells = along(layout, runs, ROW).flat_map(|run| layout.cells_of(run));
                let lit: Vec<_> = cells
                    .filter(|&cell| self.is_matched(layout, cell))
                    .collect();
                let filled = lit
                    .iter()
                    .flat_map(|&cell| layout.runs_through(cell))
                    .chain(self.conflict.iter().copied());
                Argument {
                    filled: filled.collect(),
                    lit,
                    suppositions: 2,
                    ..Argument::default()
                }
            }
        }
    }
}
