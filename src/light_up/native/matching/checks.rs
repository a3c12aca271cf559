//! Three ways in which counting refutes an assignment: too many runs need a bulb, it cannot have
//! more bulbs than some number, or it cannot have fewer.

use rustc_hash::FxHashSet;

use super::augment::Matching;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::native::opening::{COLUMN, ROW};
use crate::light_up::native::propagation::{Layout, Propagator, Value, Var};

/// The runs of one part, under an assignment that is fully propagated.
#[derive(Clone, Copy)]
pub(crate) struct RunGraph<'a> {
    propagator: &'a Propagator,
    runs: &'a [Var],
}

impl<'a> RunGraph<'a> {
    pub fn new(propagator: &'a Propagator, runs: &'a [Var]) -> Self {
        Self { propagator, runs }
    }

    fn layout(self) -> &'a Layout {
        self.propagator.layout()
    }

    fn value(self, var: Var) -> Value {
        self.propagator.trail().value(var)
    }

    fn along(self, axis: usize) -> impl Iterator<Item = Var> {
        let runs = self.runs.iter().copied();
        runs.filter(move |&run| self.layout().run(run).axis() == axis)
    }

    fn with_value(self, axis: usize, value: Value) -> impl Iterator<Item = Var> {
        self.along(axis)
            .filter(move |&run| self.value(run) == value)
    }
}

/// The rules whose sum a refuted assignment breaks.
#[derive(Default)]
pub(crate) struct Argument {
    /// Runs that have a bulb if they are true.
    pub filled: Vec<Var>,
    /// Runs that have at most one.
    pub covering: Vec<Var>,
    /// Cells that must be lit.
    pub lit: Vec<Var>,
    /// How often the demand on the number of bulbs is added.
    pub suppositions: usize,
}

/// Why an assignment was refuted.
#[derive(Clone, Copy, Default)]
enum Ground {
    /// Some runs that need a bulb cross too few others.
    #[default]
    Hall,
    /// Too few runs cover every candidate.
    Cover,
    /// Too many runs of one axis are true.
    OneAxis,
    /// Too many runs are true or must become so, on both axes together.
    BothAxes,
}

/// A check that refutes an assignment returns the conflict: the variables whose values cannot all
/// stay.
#[derive(Default)]
pub(crate) struct MatchingChecks {
    matching: Matching,
    conflict: Vec<Var>,
    ground: Ground,
}

impl MatchingChecks {
    /// Runs that need a bulb must find distinct crossing runs (Hall's theorem). If some cannot, the
    /// conflict is those runs, and then their cells to any other crossing run, which are empty.
    pub fn hall_violator(
        &mut self,
        graph: RunGraph,
        budget: &Budget,
    ) -> Result<Option<&[Var]>, Stop> {
        let layout = graph.layout();
        let is_usable = |cell, _| graph.value(cell) == Value::Open;
        for axis in [ROW, COLUMN] {
            self.matching.reset(layout, graph.runs);
            for run in graph.along(axis) {
                if graph.propagator.lacks_bulb(run)
                    && !self.matching.add(layout, run, is_usable, budget)?
                {
                    self.conflict.clear();
                    self.conflict.extend(self.matching.stuck_runs());
                    self.conflict.extend(self.matching.exits(layout));
                    return Ok(self.refuted(Ground::Hall));
                }
            }
        }
        Ok(None)
    }

    /// Finds a maximum matching on the cells that may hold a bulb, and returns its size.
    pub fn match_candidates(&mut self, graph: RunGraph, budget: &Budget) -> Result<usize, Stop> {
        let is_usable = |cell, _| graph.value(cell) != Value::False;
        self.matching.reset(graph.layout(), graph.runs);
        self.matching
            .add_all(graph.layout(), graph.along(ROW), is_usable, budget)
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
        graph: RunGraph,
        budget: &Budget,
    ) -> Result<Option<&[Var]>, Stop> {
        if self.match_candidates(graph, budget)? > bulbs {
            return Ok(None);
        }
        self.conflict.clear();
        self.conflict.extend(self.matching.exits(graph.layout()));
        Ok(self.refuted(Ground::Cover))
    }

    /// Each bulb makes one row run and one column run true. Beyond the true runs, each pair of a
    /// matching among the open ones needs one more, to light the cell where they cross. The
    /// conflict is the true runs.
    pub fn refute_fewer_than(
        &mut self,
        bulbs: usize,
        graph: RunGraph,
        budget: &Budget,
    ) -> Result<Option<&[Var]>, Stop> {
        for axis in [ROW, COLUMN] {
            self.conflict.clear();
            self.conflict.extend(graph.with_value(axis, Value::True));
            if self.conflict.len() >= bulbs {
                return Ok(self.refuted(Ground::OneAxis));
            }
        }
        // The loop has left the true columns.
        self.conflict.extend(graph.with_value(ROW, Value::True));

        let layout = graph.layout();
        let open_rows = graph.with_value(ROW, Value::Open);
        let is_usable = |_, across| graph.value(across) == Value::Open;
        self.matching.reset(layout, graph.runs);
        let pairs = self
            .matching
            .add_all(layout, open_rows, is_usable, budget)?;
        let fewest_true_runs = self.conflict.len() + pairs;
        if fewest_true_runs.div_ceil(2) < bulbs {
            return Ok(None);
        }
        Ok(self.refuted(Ground::BothAxes))
    }

    /// Why the latest check, which was on this graph, refuted it.
    pub fn argument(&self, graph: RunGraph) -> Argument {
        let mut argument = Argument::default();
        match self.ground {
            Ground::Hall => {
                argument.filled = self.matching.stuck_runs().to_vec();
                argument.covering = self.matching.mates_of_stuck_runs().collect();
            }
            Ground::Cover => {
                let stuck: FxHashSet<_> = self.matching.stuck_runs().iter().collect();
                let rows = graph.along(ROW).filter(|run| !stuck.contains(run));
                let columns = self.matching.mates_of_stuck_runs();
                argument.covering = rows.chain(columns).collect();
                argument.suppositions = 1;
            }
            Ground::OneAxis => {
                argument.filled = self.conflict.clone();
                argument.suppositions = 1;
            }
            Ground::BothAxes => {
                let layout = graph.layout();
                for cell in graph.along(ROW).flat_map(|run| layout.cells_of(run)) {
                    if self.is_matched(layout, cell) {
                        argument.lit.push(cell);
                        argument.filled.extend(layout.runs_through(cell));
                    }
                }
                argument.filled.extend(&self.conflict);
                // Each bulb is counted once on each axis.
                argument.suppositions = 2;
            }
        }
        argument
    }

    fn refuted(&mut self, ground: Ground) -> Option<&[Var]> {
        self.ground = ground;
        Some(&self.conflict)
    }
}
