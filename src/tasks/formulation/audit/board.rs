//! The audit of a Light Up formula.
//!
//! Bulbs break the rules exactly if they fit one of a few *cubes*, settings of some cells: all in a
//! cell's sight empty, two in sight of each other filled, or too many of a clue's sides filled or
//! empty. So the formula is solved together with the negation of the rules, one cube at a time.
//! Then its decisions are fixed to each true solution. The cubes come from the board, and from no
//! encoder's runs.

use std::rc::Rc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::result::{AuditResult, Depth, Exactness};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::random::{Rng, seeded};
use crate::formula::{Backend, Probe};
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Instance, Tile};
use crate::puzzle::Answer;
use crate::solve::Workspace;

/// Cells, each with whether it holds a bulb.
type Cube = Vec<(usize, bool)>;

pub(super) fn audit(
    result: &mut AuditResult,
    board: &Board,
    probe: &mut Probe,
    depth: Depth,
    backend: &mut Backend,
) -> Result<(), Stop> {
    let whites = board.whites().collect_vec();
    let decision = |(cell, has_bulb)| (whites.partition_point(|&white| white < cell), has_bulb);
    for cube in (0..board.size.area()).flat_map(|cell| violations_at(board, cell)) {
        if let Some(allowed) =
            probe.best(&cube.into_iter().map(decision).collect_vec(), None, backend)?
        {
            if !probe.confirms(&allowed.decisions, None, backend)? {
                result.is_in_doubt = true;
                continue;
            }
            let bulbs = board.bulbs(&allowed.decisions);
            let Err(broken_rule) = Referee::default().verify(board, &bulbs) else {
                return Err(Stop::Failed(
                    "its solution ignores the decisions that were fixed".to_owned(),
                ));
            };
            let fault = format!("it allows bulbs that break the rules: {broken_rule}");
            result.convict(
                Exactness::Loose,
                Answer::Bulbs(board.size.cells(&bulbs)),
                fault,
            );
            return Ok(());
        }
    }

    let mut solutions = Solutions::new(board);
    while let Some(bulbs) = solutions.next(&backend.budget)? {
        if result.tried == depth.most_tries {
            return Ok(());
        }
        result.tried += 1;
        let fixed = whites
            .iter()
            .map(|cell| bulbs.binary_search(cell).is_ok())
            .enumerate()
            .collect_vec();
        if probe.best(&fixed, None, backend)?.is_none() {
            result.convict(
                Exactness::Tight,
                Answer::Bulbs(board.size.cells(&bulbs)),
                "it loses a solution".to_owned(),
            );
            return if depth.explains {
                result.blame(probe.formula(), &[fixed], None, backend)
            } else {
                Ok(())
            };
        }
    }
    result.acquit()
}

/// The cubes that break a rule at one cell.
fn violations_at(board: &Board, cell: usize) -> Vec<Cube> {
    let all = |cells: &[usize], has_bulb| cells.iter().map(|&cell| (cell, has_bulb)).collect_vec();
    match board.tiles[cell] {
        Tile::Wall => Vec::new(),
        Tile::Clue(bulbs) => {
            let (sides, bulbs) = (
                board
                    .size
                    .neighbours(cell)
                    .filter(|&side| board.is_white(side))
                    .collect_vec(),
                usize::from(bulbs),
            );
            let any = |count, has_bulb| {
                sides
                    .iter()
                    .copied()
                    .combinations(count)
                    .map(move |some| all(&some, has_bulb))
            };
            any(bulbs + 1, true)
                .chain(any((sides.len() + 1).saturating_sub(bulbs), false))
                .collect()
        }
        Tile::White => {
            let ((row, column), size) = (board.size.position(cell), board.size);
            let mut sight = vec![cell];
            let mut look = |ray: &mut dyn Iterator<Item = (usize, usize)>| {
                sight.extend(
                    ray.map(|place| size.index_at(place))
                        .take_while(|&seen| board.is_white(seen)),
                );
            };
            look(&mut (0..column).rev().map(|column| (row, column)));
            look(&mut (column + 1..size.columns).map(|column| (row, column)));
            look(&mut (0..row).rev().map(|row| (row, column)));
            look(&mut (row + 1..size.rows).map(|row| (row, column)));
            let pairs = sight
                .iter()
                .filter(|&&seen| seen > cell)
                .map(|&seen| all(&[cell, seen], true));
            pairs.chain([all(&sight, false)]).collect()
        }
    }
}

/// Every solution once, in an order that varies them.
///
/// Any other solution lacks one of a solution's bulbs, and the first that it lacks splits the rest
/// into disjoint classes (Lawler, 1972). The next class to be solved is drawn at random.
struct Solutions<'a> {
    board: &'a Board,
    /// A class keeps so many marks of a list, and has the opposite of the next.
    classes: Vec<Option<(Rc<Cube>, usize)>>,
    rng: Rng,
    workspace: Workspace,
}

impl<'a> Solutions<'a> {
    fn new(board: &'a Board) -> Self {
        Self {
            board,
            classes: vec![None],
            rng: seeded(0, 0),
            workspace: Workspace::default(),
        }
    }

    fn next(&mut self, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
        while !self.classes.is_empty() {
            budget.check()?;
            let class = self
                .classes
                .swap_remove(self.rng.random_range(0..self.classes.len()));
            let mut cube = class.map_or_else(Vec::new, |(marks, kept)| {
                [&marks[..kept], &[(marks[kept].0, false)]].concat()
            });
            let (marks, mut bulbs) = (&cube.iter().copied().sorted_unstable().collect(), None);
            let keep = |found: &[usize]| {
                _ = bulbs
                    .get_or_insert_with(|| found.iter().copied().sorted_unstable().collect_vec())
            };
            let count = self
                .workspace
                .count(
                    Instance {
                        board: self.board,
                        marks,
                    },
                    2,
                    budget,
                    keep,
                )
                .complete()?;
            let Some(bulbs) = bulbs else { continue };
            if count > 1 {
                let given = cube.len();
                cube.extend(
                    bulbs
                        .iter()
                        .filter(|bulb| marks.bulbs.binary_search(bulb).is_err())
                        .map(|&bulb| (bulb, true)),
                );
                cube[given..].shuffle(&mut self.rng);
                let cube = Rc::new(cube);
                self.classes
                    .extend((given..cube.len()).map(|kept| Some((cube.clone(), kept))));
            }
            return Ok(Some(bulbs));
        }
        Ok(None)
    }
}
