//! The audit of a Light Up formula.
//!
//! Bulbs break the rules exactly if they fit one of a few *cubes*, settings of some cells: all in a
//! cell's sight empty, two in sight of each other filled, or too many of a clue's sides filled or
//! empty. A 1 with the sides a and b has the cubes "a and b filled" and "a and b empty".
//!
//! So the formula is *loose* exactly if it has a solution within some cube. It is *tight* if it has
//! none once its decisions are fixed to a true solution. The cubes come from the board and from no
//! encoder's runs, so a fault in those cannot hide itself.

use itertools::Itertools;

use super::auditor::{Auditor, Fixing};
use super::result::Exactness;
use super::solutions::Solutions;
use crate::base::finding::Stop;
use crate::formula::{Backend, Probe};
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Tile};
use crate::puzzle::Answer;

/// Cells, each with whether it holds a bulb.
type Cube = Vec<(usize, bool)>;

pub(super) fn audit(auditor: &mut Auditor, board: &Board, probe: &mut Probe) -> Result<(), Stop> {
    let Some(bulbs) = allowed_violation(auditor, board, probe)? else {
        return try_solutions(auditor, board, probe);
    };
    let Err(broken_rule) = Referee::default().verify(board, &bulbs) else {
        let cause = "its solution ignores the decisions that were fixed";
        return Err(Stop::Failed(cause.to_owned()));
    };
    let witness = Answer::Bulbs(board.size.cells(&bulbs));
    let fault = format!("it allows bulbs that break the rules: {broken_rule}");
    auditor.convict(Exactness::Loose, witness, fault);
    Ok(())
}

/// Bulbs that the formula allows, though they fit a cube.
fn allowed_violation(
    auditor: &mut Auditor,
    board: &Board,
    probe: &mut Probe,
) -> Result<Option<Vec<usize>>, Stop> {
    // There is one decision for each white cell, in reading order.
    let whites = board.whites().collect_vec();
    let decision = |(cell, has_bulb)| (whites.partition_point(|&white| white < cell), has_bulb);
    for cube in (0..board.size.area()).flat_map(|cell| violations_at(board, cell)) {
        let fixing: Fixing = cube.into_iter().map(decision).collect();
        if let Some(allowed) = probe.best(&fixing, None, auditor.backend)?
            && auditor.confirms(probe, &allowed.decisions, None)?
        {
            return Ok(Some(board.bulbs(&allowed.decisions)));
        }
    }
    Ok(None)
}

/// Puts each true solution to the formula, until it loses one.
fn try_solutions(auditor: &mut Auditor, board: &Board, probe: &mut Probe) -> Result<(), Stop> {
    let mut solutions = Solutions::new(board);
    while let Some(bulbs) = solutions.next(&auditor.backend.budget)? {
        if !auditor.take_try() {
            return Ok(());
        }
        let images = auditor
            .symmetries
            .iter()
            .map(|symmetry| symmetry.image(&bulbs));
        let fixings = images
            .unique()
            .map(|image| fixing(board, &image))
            .collect_vec();
        if loses_all(probe, &fixings, auditor.backend)? {
            auditor.require_lost(|backend| loses_all(probe, &fixings, backend))?;
            let fault = match fixings.len() {
                1 => "it loses a solution",
                _ => "it loses a solution, with all its turns and mirrors",
            };
            let witness = Answer::Bulbs(board.size.cells(&bulbs));
            auditor.convict(Exactness::Tight, witness, fault.to_owned());
            return auditor.blame(probe.formula(), &fixings, None);
        }
    }
    auditor.acquit()
}

/// The bulbs are in reading order.
fn fixing(board: &Board, bulbs: &[usize]) -> Fixing {
    let has_bulb = |cell| bulbs.binary_search(&cell).is_ok();
    board.whites().map(has_bulb).enumerate().collect()
}

fn loses_all(probe: &mut Probe, fixings: &[Fixing], backend: &mut Backend) -> Result<bool, Stop> {
    for fixing in fixings {
        if probe.best(fixing, None, backend)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The cubes that break a rule at one cell.
fn violations_at(board: &Board, cell: usize) -> Vec<Cube> {
    match board.tiles[cell] {
        Tile::Wall => Vec::new(),
        Tile::Clue(bulbs) => miscounts(board, cell, bulbs.into()),
        Tile::White => {
            let sight = sight_with(board, cell);
            let later = sight.iter().filter(|&&seen| seen > cell);
            let mut cubes = later.map(|&seen| filled(&[cell, seen])).collect_vec();
            cubes.push(empty(&sight));
            cubes
        }
    }
}

/// One filled side too many, or one empty side too many.
fn miscounts(board: &Board, clue: usize, bulbs: usize) -> Vec<Cube> {
    let neighbours = board.size.neighbours(clue);
    let sides = neighbours
        .filter(|&side| board.is_white(side))
        .collect_vec();
    let any_of = |count| sides.iter().copied().combinations(count);
    let too_many = any_of(bulbs + 1).map(|some| filled(&some));
    let too_few = any_of((sides.len() + 1).saturating_sub(bulbs)).map(|some| empty(&some));
    too_many.chain(too_few).collect()
}

/// A white cell, and all that it sees.
fn sight_with(board: &Board, cell: usize) -> Vec<usize> {
    let size = board.size;
    let (row, column) = size.position(cell);
    let mut sight = vec![cell];
    let mut look = |ray: &mut dyn Iterator<Item = (usize, usize)>| {
        let cells = ray.map(|place| size.index_at(place));
        sight.extend(cells.take_while(|&seen| board.is_white(seen)));
    };
    look(&mut (0..column).rev().map(|column| (row, column)));
    look(&mut (column + 1..size.columns).map(|column| (row, column)));
    look(&mut (0..row).rev().map(|row| (row, column)));
    look(&mut (row + 1..size.rows).map(|row| (row, column)));
    sight
}

fn filled(cells: &[usize]) -> Cube {
    cells.iter().map(|&cell| (cell, true)).collect()
}

fn empty(cells: &[usize]) -> Cube {
    cells.iter().map(|&cell| (cell, false)).collect()
}
