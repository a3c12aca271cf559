//! Holds the tuned [`Referee`] against the plainest reading of the rules: walk each ray from each
//! cell.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Referee, Violation};
use crate::base::random::{Rng, seeded};
use crate::light_up::families::{light_greedily, number_walls, shuffled_whites};
use crate::light_up::{Board, Tile};

/// The rows down and the columns right of one step.
type Direction = (isize, isize);

const UP: Direction = (-1, 0);
const LEFT: Direction = (0, -1);
const RIGHT: Direction = (0, 1);
const DOWN: Direction = (1, 0);

/// The cells from `cell`, which is left out, to the edge.
fn line(board: &Board, cell: usize, (down, right): Direction) -> Vec<usize> {
    let rows = board.rows() as isize;
    let columns = board.columns() as isize;
    let mut row = cell as isize / columns + down;
    let mut column = cell as isize % columns + right;
    let mut cells = Vec::new();
    while (0..rows).contains(&row) && (0..columns).contains(&column) {
        cells.push((row * columns + column) as usize);
        row += down;
        column += right;
    }
    cells
}

/// The nearest bulb that `cell` sees in one direction.
fn bulb_in_sight(board: &Board, bulbs: &[usize], cell: usize, step: Direction) -> Option<usize> {
    line(board, cell, step)
        .into_iter()
        .take_while(|&other| board.is_white(other))
        .find(|other| bulbs.contains(other))
}

fn is_lit(board: &Board, bulbs: &[usize], cell: usize) -> bool {
    let sees_bulb = |step| bulb_in_sight(board, bulbs, cell, step).is_some();
    board.is_white(cell)
        && (bulbs.contains(&cell) || [UP, LEFT, RIGHT, DOWN].into_iter().any(sees_bulb))
}

/// In the order in which a user is told. A bulb on a wall gives no light and counts for no clue.
fn violations(board: &Board, bulbs: &[usize]) -> Vec<Violation> {
    let mut broken: Vec<_> = bulbs
        .iter()
        .filter(|&&bulb| !board.is_white(bulb))
        .map(|&bulb| Violation::BulbOnWall(bulb))
        .collect();
    for step in [RIGHT, DOWN] {
        for bulb in board.whites().filter(|cell| bulbs.contains(cell)) {
            broken.extend(
                bulb_in_sight(board, bulbs, bulb, step)
                    .map(|other| Violation::BulbsInSight(bulb, other)),
            );
        }
    }
    for (clue, needs) in board.clues() {
        let sides = [UP, LEFT, RIGHT, DOWN]
            .into_iter()
            .filter_map(|step| line(board, clue, step).first().copied());
        let has = sides
            .filter(|&side| board.is_white(side) && bulbs.contains(&side))
            .count() as u8;
        if has != needs {
            broken.push(Violation::WrongCount { clue, needs, has });
        }
    }
    let dark: Vec<_> = board
        .whites()
        .filter(|&cell| !is_lit(board, bulbs, cell))
        .collect();
    if !dark.is_empty() {
        broken.push(Violation::Dark(dark));
    }
    broken
}

/// A board with bulbs in no order: a solution, a solution with a few cells changed, or any cells at
/// all.
fn attempt(rng: &mut Rng) -> (Board, Vec<usize>) {
    let [rows, columns] = [(); 2].map(|()| match rng.random_range(0..8) {
        0 | 1 => 1,
        2 => rng.random_range(10..=40),
        _ => rng.random_range(2..=9),
    });
    let walls = rng.random_range(0.0..0.6);
    let numbered = rng.random();
    let tiles = (0..rows * columns)
        .map(|_| {
            if rng.random_bool(walls) {
                Tile::Wall
            } else {
                Tile::White
            }
        })
        .collect();
    let mut board = Board::new(rows, columns, tiles).unwrap();
    let mut has_bulb = light_greedily(&board, shuffled_whites(rng, &board));
    number_walls(&mut board, &has_bulb, |_| rng.random_bool(numbered));
    if rng.random_ratio(1, 4) {
        let density = rng.random();
        has_bulb.fill_with(|| rng.random_bool(density));
    }
    for _ in 0..rng.random_range(0..3) {
        has_bulb[rng.random_range(0..rows * columns)] ^= true;
    }
    let mut bulbs: Vec<_> = (0..rows * columns).filter(|&cell| has_bulb[cell]).collect();
    bulbs.shuffle(rng);
    (board, bulbs)
}

#[test]
fn one_referee_agrees_with_the_plainest_reading_on_boards_of_every_shape() {
    let mut referee = Referee::default();
    let mut seen = BTreeMap::new();
    for seed in 0..3000 {
        let (board, bulbs) = attempt(&mut seeded(10, seed));
        let expected = violations(&board, &bulbs);
        assert_eq!(
            referee.violations(&board, &bulbs),
            expected,
            "{bulbs:?} on {board:?}"
        );
        for cell in 0..board.tiles.len() {
            assert_eq!(
                referee.is_lit(cell),
                is_lit(&board, &bulbs, cell),
                "cell {cell} with {bulbs:?} on {board:?}"
            );
        }
        let first = expected.first().map(|broken| broken.describe(board.size));
        assert_eq!(
            referee.verify(&board, &bulbs).err(),
            first,
            "{bulbs:?} on {board:?}"
        );

        let shape = (board.rows() == 1, board.columns() == 1);
        let rules: BTreeSet<_> = expected.iter().map(Violation::rule).collect();
        for outcome in rules
            .into_iter()
            .chain(expected.is_empty().then_some("solved"))
        {
            *seen.entry((shape, outcome)).or_insert(0) += 1;
        }
    }
    for shape in [(false, false), (true, false), (false, true)] {
        for outcome in ["solved", "bulb-on-wall", "bulbs-in-sight", "clue", "dark"] {
            assert!(
                seen.get(&(shape, outcome)) >= Some(&30),
                "too few cases of {outcome}: {seen:?}"
            );
        }
    }
}
