//! Every solution of a board once, in an order that varies them.
//!
//! A search would give nearly the same solution again and again, which tests little if time runs
//! out. Instead the solutions are split into disjoint *classes* (Lawler, 1972), and the next class to
//! be solved is drawn at random.
//!
//! Any other solution lacks one of a solution's bulbs. So after the solution {a, b, c} the rest fall
//! into three classes, by the first bulb that they lack: "not a", "a, not b" and "a, b, not c".

use std::rc::Rc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::random::{Rng, seeded};
use crate::light_up::{Board, Instance, Marks};
use crate::solve::Workspace;

/// A cell, and whether it holds a bulb.
type Mark = (usize, bool);

enum Class {
    All,
    /// It has the first `kept` of the marks, and lacks the bulb that comes next. The classes that
    /// one solution leaves share the list.
    Part {
        marks: Rc<[Mark]>,
        kept: usize,
    },
}

impl Class {
    fn marks(&self) -> Vec<Mark> {
        match *self {
            Self::All => Vec::new(),
            Self::Part { ref marks, kept } => {
                let (lacked, _) = marks[kept];
                [&marks[..kept], &[(lacked, false)]].concat()
            }
        }
    }
}

pub(super) struct Solutions<'a> {
    board: &'a Board,
    /// Together they hold each solution that has not been given yet.
    classes: Vec<Class>,
    rng: Rng,
    workspace: Workspace,
}

impl<'a> Solutions<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            classes: vec![Class::All],
            rng: seeded(0, 0),
            workspace: Workspace::default(),
        }
    }

    /// The bulbs of another solution, in reading order.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
        while !self.classes.is_empty() {
            budget.check()?;
            let drawn = self.rng.random_range(0..self.classes.len());
            let given = self.classes.swap_remove(drawn).marks();
            let marks: Marks = given.iter().copied().sorted_unstable().collect();
            let instance = Instance {
                board: self.board,
                marks: &marks,
            };
            let mut first: Option<Vec<usize>> = None;
            let keep_first = |bulbs: &[usize]| {
                first.get_or_insert_with(|| bulbs.iter().copied().sorted_unstable().collect());
            };
            let count = self
                .workspace
                .count(instance, 2, budget, keep_first)
                .complete()?;
            let Some(bulbs) = first else { continue };
            if count > 1 {
                let is_new = |bulb: &usize| marks.bulbs.binary_search(bulb).is_err();
                self.split(given, bulbs.iter().copied().filter(is_new).collect());
            }
            return Ok(Some(bulbs));
        }
        Ok(None)
    }

    /// Splits the rest of the class with the `given` marks, whose first solution added these bulbs.
    fn split(&mut self, mut given: Vec<Mark>, mut added: Vec<usize>) {
        added.shuffle(&mut self.rng);
        let first_added = given.len();
        given.extend(added.into_iter().map(|bulb| (bulb, true)));
        let marks: Rc<[Mark]> = given.into();
        for kept in first_added..marks.len() {
            let marks = Rc::clone(&marks);
            self.classes.push(Class::Part { marks, kept });
        }
    }
}
