//! Bound propagation: what each constraint alone says of its variables, until nothing more follows.
//!
//! A term can be no larger than its row allows when all the others are at their least, and likewise
//! the other way. That loses no solution. A clause is a row too, and for it this is unit
//! propagation.

use crate::formula::formula::Formula;

/// A row may be missed by this much, as solvers allow.
const TOLERANCE: f64 = 1e-6;
/// A continuous bound that moves by less is left alone, so that propagation ends.
const LEAST_STEP: f64 = 1e-3;
/// Bounds can drive each other up without end. Past this, whole numbers are too far apart to reason
/// with.
const LARGEST_BOUND: f64 = 1e15;
/// Wide ranges can shrink in very many steps. Stopping early is always sound.
const MOST_VISITS_PER_ROW: usize = 50;

struct Inequality {
    terms: Vec<(f64, usize)>,
    range: (f64, f64),
}

pub(in crate::formula) struct Bounds {
    rows: Vec<Inequality>,
    rows_of: Vec<Vec<usize>>,
    is_integer: Vec<bool>,
    ranges: Vec<(f64, f64)>,
    /// The earlier ranges, for [`Bounds::undo`].
    trail: Vec<(usize, (f64, f64))>,
    queue: std::collections::VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Bounds {
    /// The bounds that hold without any assumption. `None` if the formula has no solution.
    pub fn of(formula: &Formula) -> Option<Self> {
        let (rows, (is_integer, ranges)): (Vec<_>, (Vec<_>, Vec<_>)) = match formula {
            Formula::Cnf(cnf) => {
                let rows = cnf.clauses_from(0).map(|clause| {
                    let terms = clause
                        .iter()
                        .map(|lit| (if lit.is_positive() { 1.0 } else { -1.0 }, lit.variable()));
                    let negated = clause.iter().filter(|lit| !lit.is_positive()).count();
                    Inequality {
                        terms: terms.collect(),
                        range: (1.0 - negated as f64, f64::INFINITY),
                    }
                });
                (
                    rows.collect(),
                    (0..cnf.variable_count())
                        .map(|_| (true, (0.0, 1.0)))
                        .unzip(),
                )
            }
            Formula::Linear(linear) => {
                let rows = linear.rows.iter().map(|row| Inequality {
                    terms: row
                        .terms
                        .iter()
                        .map(|&(coefficient, variable)| (coefficient, variable.0))
                        .collect(),
                    range: row.range(),
                });
                (
                    rows.collect(),
                    linear
                        .columns
                        .iter()
                        .map(|it| (it.is_integer, (it.min, it.max)))
                        .unzip(),
                )
            }
        };
        let mut rows_of = vec![Vec::new(); ranges.len()];
        for (index, row) in rows.iter().enumerate() {
            row.terms
                .iter()
                .for_each(|&(_, variable)| rows_of[variable].push(index));
        }
        let (queue, is_queued) = ((0..rows.len()).collect(), vec![true; rows.len()]);
        let mut bounds = Self {
            rows,
            rows_of,
            is_integer,
            ranges,
            trail: Vec::new(),
            queue,
            is_queued,
        };
        let is_sound = (0..bounds.ranges.len())
            .all(|variable| bounds.narrow(variable, bounds.ranges[variable]));
        (is_sound && bounds.propagate()).then(|| Self {
            trail: Vec::new(),
            ..bounds
        })
    }

    /// Fixes some decisions. Returns false if they allow no solution.
    pub fn assume(&mut self, decisions: &[(usize, bool)]) -> bool {
        decisions
            .iter()
            .all(|&(decision, value)| self.narrow(decision, (value.into(), value.into())))
            && self.propagate()
    }

    /// Takes back all that was assumed.
    pub fn undo(&mut self) {
        self.trail
            .drain(..)
            .rev()
            .for_each(|(variable, range)| self.ranges[variable] = range);
        self.queue
            .drain(..)
            .for_each(|row| self.is_queued[row] = false);
    }

    pub fn range(&self, variable: usize) -> (f64, f64) {
        self.ranges[variable]
    }

    pub fn value(&self, variable: usize) -> Option<f64> {
        let (min, max) = self.ranges[variable];
        (min == max).then_some(min)
    }

    /// Whether a constraint holds for all values within the bounds.
    pub fn implies(&self, row: usize) -> bool {
        let (
            Inequality {
                range: (least, most),
                ..
            },
            (low, high),
        ) = (&self.rows[row], self.activity(row));
        low >= least - TOLERANCE && high <= most + TOLERANCE
    }

    fn term_range(&self, (coefficient, variable): (f64, usize)) -> (f64, f64) {
        let (min, max) = self.ranges[variable];
        if coefficient > 0.0 {
            (coefficient * min, coefficient * max)
        } else {
            (coefficient * max, coefficient * min)
        }
    }

    fn activity(&self, row: usize) -> (f64, f64) {
        let ranges = self.rows[row]
            .terms
            .iter()
            .map(|&term| self.term_range(term));
        ranges.fold((0.0, 0.0), |(low, high), (least, most)| {
            (low + least, high + most)
        })
    }

    fn propagate(&mut self) -> bool {
        for _ in 0..MOST_VISITS_PER_ROW * self.rows.len() {
            let Some(row) = self.queue.pop_front() else {
                break;
            };
            self.is_queued[row] = false;
            let ((least, most), (low, high)) = (self.rows[row].range, self.activity(row));
            if low > most + TOLERANCE || high < least - TOLERANCE {
                return false;
            }
            // These are infinite where a variable is unbounded, and then narrow nothing.
            let (room_above, room_below) = ((most - low).max(0.0), (high - least).max(0.0));
            for place in 0..self.rows[row].terms.len() {
                let (coefficient, variable) = self.rows[row].terms[place];
                let (up, down) = if coefficient > 0.0 {
                    (room_above, room_below)
                } else {
                    (room_below, room_above)
                };
                let (min, max) = self.ranges[variable];
                if !self.narrow(
                    variable,
                    (max - down / coefficient.abs(), min + up / coefficient.abs()),
                ) {
                    return false;
                }
            }
        }
        true
    }

    /// An end that is not a number changes nothing.
    fn narrow(&mut self, variable: usize, (mut min, mut max): (f64, f64)) -> bool {
        if self.is_integer[variable] {
            (min, max) = ((min - TOLERANCE).ceil(), (max + TOLERANCE).floor());
        }
        let old = self.ranges[variable];
        let (min, max) = (old.0.max(min), old.1.min(max));
        if min > max + TOLERANCE {
            return false;
        } else if min > LARGEST_BOUND || max < -LARGEST_BOUND {
            return true;
        } else if min > old.0 + LEAST_STEP || max < old.1 - LEAST_STEP {
            self.trail.push((variable, old));
            self.ranges[variable] = (min.min(max), max);
            let rows = self.rows_of[variable].iter().copied();
            self.queue
                .extend(rows.filter(|&row| !std::mem::replace(&mut self.is_queued[row], true)));
        }
        true
    }
}
