//! The Light Up files of a suite. Every board is numbered after a solution, or has had one found.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rand::RngExt;

use super::plain::{Habit, Search};
use super::recipe::{Draw, Recipe};
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::random::Rng;
use crate::light_up::families::{any_family, crowded_runs, of_tiles, plant, planted};
use crate::light_up::{Board, Tile};
use crate::puzzle::PuzzleKind;
use crate::puzzle::judge::{self, BOARDS_PER_FILE};

const SIDE: usize = *judge::sides(PuzzleKind::LightUp).end();
const LARGEST: Size = Size {
    rows: SIDE,
    columns: SIDE,
};

type File = Result<Vec<Board>, Stop>;

pub(super) const RECIPES: &[Recipe<Vec<Board>>] = &[
    ("one white cell", |_| Ok(vec![uniform(1, Tile::White)])),
    ("one wall", |_| Ok(vec![uniform(1, Tile::Wall)])),
    ("every 1x1 board after every other", |_| {
        Ok(every_board(1)
            .into_iter()
            .permutations(2)
            .flatten()
            .collect())
    }),
    ("every 2x2 board, but for turning", |_| Ok(every_board(2))),
    ("3x3 boards", |draw| file(draw, |rng, _| any(rng, 3..=3))),
    ("4x4 boards", |draw| file(draw, |rng, _| any(rng, 4..=4))),
    ("5x5 and 6x6 boards", |draw| {
        file(draw, |rng, _| any(rng, 5..=6))
    }),
    ("all white, all walls and all zeros", |_| {
        let tiles = [Tile::White, Tile::Wall, Tile::Clue(0)];
        Ok(iproduct!(1..=SIDE, tiles)
            .map(|(side, tile)| uniform(side, tile))
            .collect())
    }),
    ("sizes going up and down", |draw| {
        file(draw, |rng, place| {
            let side = 1 + (place % (2 * SIDE - 2)).abs_diff(SIDE - 1);
            any(rng, side..=side)
        })
    }),
    ("largest and small boards in turn", |draw| {
        file(draw, |rng, place| {
            any(rng, if place % 2 == 0 { SIDE..=SIDE } else { 1..=3 })
        })
    }),
    ("the same walls with other clues", |draw| {
        let walls = planted(&mut draw.rng, LARGEST, 0.25, 0.0);
        file(draw, |rng, _| plant(rng, walls.clone(), 0.7))
    }),
    ("no clues", |draw| {
        file(draw, |rng, place| {
            planted(rng, LARGEST, place as f64 / 50.0, 0.0)
        })
    }),
    ("every wall a clue", |draw| {
        file(draw, |rng, place| {
            planted(rng, LARGEST, 0.1 + place as f64 / 60.0, 1.0)
        })
    }),
    ("zeros only", |draw| {
        file(draw, |rng, _| {
            only_clues(planted(rng, LARGEST, 0.3, 1.0), 0..=0)
        })
    }),
    ("no zeros", |draw| {
        file(draw, |rng, _| {
            only_clues(planted(rng, LARGEST, 0.25, 1.0), 1..=4)
        })
    }),
    ("threes and fours, and the most runs", |draw| {
        file(draw, |rng, place| {
            let share = if place < 4 { 1.0 } else { 0.6 };
            let board =
                walled(|row, column| (row + column + place) % 2 == 0 && rng.random_bool(share));
            plant(rng, board, 1.0)
        })
    }),
    ("corridors", |draw| {
        file(draw, |rng, place| {
            let gaps: Vec<_> = (0..SIDE).map(|_| rng.random_range(0..SIDE)).collect();
            let board = walled(|row, column| row % 2 == 1 && column != gaps[row]);
            turned(&plant(rng, board, 0.5), place)
        })
    }),
    ("walls round the edge", |draw| {
        file(draw, |rng, _| {
            let board = walled(|row, column| {
                (row % (SIDE - 1) == 0 || column % (SIDE - 1) == 0) && rng.random()
            });
            plant(rng, board, 0.8)
        })
    }),
    ("many rows that compete for few columns", |draw| {
        file(draw, |rng, place| {
            let board = crowded_runs(rng, LARGEST);
            let is_solvable = Search::run(&board, Habit::CluesFirst, 1).solutions > 0;
            turned(
                &if is_solvable {
                    board
                } else {
                    plant(rng, board, 1.0)
                },
                place,
            )
        })
    }),
    ("nearly all walls", |draw| {
        file(draw, |rng, _| planted(rng, LARGEST, 0.8, 0.7))
    }),
    ("one solution, small boards", |draw| unique(draw, 3..=5)),
    ("one solution, large boards", |draw| {
        unique(draw, SIDE - 1..=SIDE)
    }),
    ("a greedy start fails", |draw| {
        (0..BOARDS_PER_FILE)
            .map(|_| slow(draw, Habit::CluesFirst, 40))
            .collect()
    }),
    ("slow when a bulb is tried first", |draw| {
        slowest(draw, Habit::BulbFirst)
    }),
    ("slow when a bulb is tried last", |draw| {
        slowest(draw, Habit::BulbLast)
    }),
    ("slow when the clues are met first", |draw| {
        slowest(draw, Habit::CluesFirst)
    }),
    ("slow from any corner", |draw| {
        let boards: Vec<_> = (0..BOARDS_PER_FILE.div_ceil(8))
            .map(|_| slow(draw, Habit::BulbFirst, 400))
            .try_collect()?;
        file(draw, |_, place| turned(&boards[place / 8], place))
    }),
    ("largest boards of every kind", |draw| {
        file(draw, |rng, _| any(rng, SIDE..=SIDE))
    }),
    ("boards of every kind and size", |draw| {
        file(draw, |rng, _| any(rng, 1..=SIDE))
    }),
];

/// As many boards as a file may hold. `board` gets the place of each.
fn file(draw: &mut Draw, mut board: impl FnMut(&mut Rng, usize) -> Board) -> File {
    (0..BOARDS_PER_FILE)
        .map(|place| draw.budget.check().map(|()| board(&mut draw.rng, place)))
        .collect()
}

fn any(rng: &mut Rng, sides: RangeInclusive<usize>) -> Board {
    let side = rng.random_range(sides);
    any_family(rng, Size::new(side, side), false)
}

fn uniform(side: usize, tile: Tile) -> Board {
    of_tiles(Size::new(side, side), |_| tile)
}

fn walled(mut is_wall: impl FnMut(usize, usize) -> bool) -> Board {
    of_tiles(LARGEST, |cell| {
        if is_wall(cell / SIDE, cell % SIDE) {
            Tile::Wall
        } else {
            Tile::White
        }
    })
}

fn only_clues(board: Board, kept: RangeInclusive<u8>) -> Board {
    of_tiles(board.size, |cell| match board.tiles[cell] {
        Tile::Clue(bulbs) if !kept.contains(&bulbs) => Tile::Wall,
        tile => tile,
    })
}

/// One of the eight ways to turn or mirror a square, by the low three bits of `way`.
fn turned(board: &Board, way: usize) -> Board {
    let side = board.size.rows;
    let flip = |line: usize, bit: usize| {
        if way & bit == 0 {
            line
        } else {
            side - 1 - line
        }
    };
    of_tiles(board.size, |cell| {
        let (row, column) = (flip(cell / side, 1), flip(cell % side, 2));
        board.tiles[if way & 4 == 0 {
            row * side + column
        } else {
            column * side + row
        }]
    })
}

/// One of each solvable board of side 1 or 2 and its turnings. No clue there has three sides.
fn every_board(side: usize) -> Vec<Board> {
    let tiles = [
        Tile::White,
        Tile::Wall,
        Tile::Clue(0),
        Tile::Clue(1),
        Tile::Clue(2),
    ];
    let all = std::iter::repeat_n(tiles, side * side).multi_cartesian_product();
    let symbols = |board: Board| board.tiles.iter().map(|tile| tile.symbol()).collect_vec();
    all.map(|tiles| of_tiles(Size::new(side, side), |cell| tiles[cell]))
        .filter(|board| Search::run(board, Habit::BulbFirst, 1).solutions > 0)
        .unique_by(|board| (0..8).map(|way| symbols(turned(board, way))).min())
        .collect()
}

/// Boards that leave no room for luck, with no more clues than that takes.
fn unique(draw: &mut Draw, sides: RangeInclusive<usize>) -> File {
    let is_unique = |board: &Board| {
        let search = Search::run(board, Habit::CluesFirst, 2);
        search.solutions == 1 && search.steps < Search::MOST_STEPS
    };
    let mut boards = Vec::new();
    while boards.len() < BOARDS_PER_FILE {
        draw.budget.check()?;
        let side = draw.rng.random_range(sides.clone());
        let mut board = planted(&mut draw.rng, Size::new(side, side), 0.25, 1.0);
        if is_unique(&board) {
            for (cell, bulbs) in board.clues().collect_vec() {
                board.tiles[cell] = Tile::Wall;
                if !is_unique(&board) {
                    board.tiles[cell] = Tile::Clue(bulbs);
                }
            }
            boards.push(board);
        }
    }
    Ok(boards)
}

/// A few slow boards over and over, since it is the sum that meets a time limit.
fn slowest(draw: &mut Draw, habit: Habit) -> File {
    let boards: Vec<_> = (0..5).map(|_| slow(draw, habit, 600)).try_collect()?;
    file(draw, |_, place| boards[place % boards.len()].clone())
}

/// Changes one tile at a time, and keeps each change after which the search takes no fewer steps to
/// a solution.
fn slow(draw: &mut Draw, habit: Habit, changes: usize) -> Result<Board, Stop> {
    let steps = |board: &Board| {
        let search = Search::run(board, habit, 1);
        (search.solutions > 0).then_some(search.steps)
    };
    let mut board = draw.best_of(
        changes / 10,
        |rng| planted(rng, LARGEST, 0.2, 0.5),
        |board, _| Ok(steps(board)),
    )?;
    let mut most = steps(&board);
    for _ in 0..changes {
        draw.budget.check()?;
        if most > Some(Search::MOST_STEPS / 2) {
            break;
        }
        let mut changed = board.clone();
        let tiles = [
            Tile::White,
            Tile::Wall,
            Tile::Clue(draw.rng.random_range(0..=3)),
        ];
        changed.tiles[draw.rng.random_range(0..LARGEST.area())] =
            tiles[draw.rng.random_range(0..tiles.len())];
        let Some(taken) = (changed != board).then(|| steps(&changed)).flatten() else {
            continue;
        };
        if Some(taken) >= most {
            (board, most) = (changed, Some(taken));
        }
    }
    Ok(board)
}
