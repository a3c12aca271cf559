//! Makes a failing input smaller, one step at a time, for as long as it keeps failing.
//!
//! Every step removes puzzles or cells, or makes a cell or a dose simpler, so shrinking ends. Every
//! candidate keeps a board square and a garden within the judge's guarantees, if it was so before.

use std::ops::Range;

use itertools::iproduct;

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::garden::{Garden, Ground};
use crate::light_up::families as boards;
use crate::light_up::{Board, Tile};
use crate::puzzle::Puzzle;

type Candidates<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// The smallest file that `fails` accepted before no step was left, or the budget ran out.
pub(super) fn shrink(
    mut file: Vec<Puzzle>,
    budget: &Budget,
    mut fails: impl FnMut(&[Puzzle]) -> Result<bool, Error>,
) -> Result<Vec<Puzzle>, Error> {
    // After a success the candidates that have just been refused are likely to be refused again, so
    // the search goes on from the same place, and ends after a whole pass without success.
    let mut place = 0;
    loop {
        let mut smaller = None;
        for (index, candidate) in smaller_files(&file).enumerate() {
            if budget.check().is_err() {
                place = 0;
                break;
            } else if index >= place && fails(&candidate)? {
                smaller = Some((index, candidate));
                break;
            }
        }
        match smaller {
            Some(next) => (place, file) = next,
            None if place == 0 => return Ok(file),
            None => place = 0,
        }
    }
}

/// Stretches of `0..len` to take out, from the longest to single ones, and never all of it.
fn stretches(len: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let lengths = std::iter::successors(Some((len / 2).next_power_of_two()), |&length| {
        (length > 1).then_some(length / 2)
    });
    let starts = move |length: usize| {
        (0..=len - length)
            .step_by((length / 2).max(1))
            .map(move |start| start..start + length)
    };
    lengths.filter(move |&length| length < len).flat_map(starts)
}

fn smaller_files(file: &[Puzzle]) -> impl Iterator<Item = Vec<Puzzle>> {
    let alone = file
        .iter()
        .filter(|_| file.len() > 2)
        .map(|puzzle| vec![puzzle.clone()]);
    let fewer = stretches(file.len()).map(|gone| [&file[..gone.start], &file[gone.end..]].concat());
    let simpler = file.iter().enumerate().flat_map(move |(index, puzzle)| {
        let smaller: Candidates<Puzzle> = match puzzle {
            Puzzle::LightUp(board) => Box::new(smaller_boards(board).map(Puzzle::from)),
            Puzzle::Garden(garden) => Box::new(smaller_gardens(garden).map(Puzzle::from)),
        };
        smaller.map(move |puzzle| [&file[..index], &[puzzle], &file[index + 1..]].concat())
    });
    alone.chain(fewer).chain(simpler)
}

fn without<T: Copy>(
    cells: &[T],
    size: Size,
    rows: &Range<usize>,
    columns: &Range<usize>,
) -> (Size, Vec<T>) {
    let is_kept = |&cell: &usize| {
        !rows.contains(&(cell / size.columns)) && !columns.contains(&(cell % size.columns))
    };
    (
        Size::new(size.rows - rows.len(), size.columns - columns.len()),
        (0..size.area())
            .filter(is_kept)
            .map(|cell| cells[cell])
            .collect(),
    )
}

fn smaller_boards(board: &Board) -> impl Iterator<Item = Board> {
    const RENUMBERINGS: u64 = 2;
    let cuts = iproduct!(stretches(board.size.rows), stretches(board.size.columns));
    let cut = cuts
        .filter(|(rows, columns)| rows.len() == columns.len())
        .flat_map(|(rows, columns)| {
            let (size, tiles) = without(&board.tiles, board.size, &rows, &columns);
            let cut = Board { size, tiles };
            // A cut often leaves the old numbers unsolvable, so new ones are tried too.
            let renumbered: Vec<_> = (0..RENUMBERINGS)
                .map(|seed| boards::plant(&mut seeded(seed, 0), cut.clone(), 1.0))
                .collect();
            std::iter::once(cut).chain(renumbered)
        });
    let simpler = board
        .tiles
        .iter()
        .enumerate()
        .flat_map(move |(cell, &tile)| {
            let simpler: &[_] = match tile {
                Tile::White => &[],
                Tile::Wall => &[Tile::White],
                Tile::Clue(_) => &[Tile::White, Tile::Wall],
            };
            simpler.iter().map(move |&tile| {
                let mut board = board.clone();
                board.tiles[cell] = tile;
                board
            })
        });
    cut.chain(simpler)
}

fn smaller_gardens(garden: &Garden) -> impl Iterator<Item = Garden> {
    let Garden {
        size, greens, reds, ..
    } = *garden;
    let rebuilt = move |(size, ground): (Size, Vec<Ground>), greens, reds| {
        Garden::new(size.rows, size.columns, ground, greens, reds)
            .ok()
            .filter(|_| size.rows.min(size.columns) >= 2)
    };
    let replaced = move |cells: Range<usize>, from: Ground, to: Ground| {
        garden.ground[cells.clone()].contains(&from).then(|| {
            let mut ground = garden.ground.clone();
            ground[cells]
                .iter_mut()
                .filter(|cell| **cell == from)
                .for_each(|cell| *cell = to);
            (size, ground)
        })
    };
    let fewer_doses = [(1, 1), (greens - 1, reds), (greens, reds - 1)]
        .into_iter()
        .filter(move |&doses| doses != (greens, reds));
    let fewer_doses = fewer_doses
        .filter_map(move |(greens, reds)| rebuilt((size, garden.ground.clone()), greens, reds));
    let lines = stretches(size.rows)
        .map(|rows| (rows, 0..0))
        .chain(stretches(size.columns).map(|columns| (0..0, columns)));
    let cut = lines.map(move |(rows, columns)| without(&garden.ground, size, &rows, &columns));
    // Late flowers need two ways of equal length, which only a cut on both sides keeps.
    let mirrored_rows = (0..size.rows / 2).map(move |row| {
        (
            row..row + 1,
            size.rows - 2 - row..size.rows - 1 - row,
            0..0,
            0..0,
        )
    });
    let mirrored_columns = (0..size.columns / 2).map(move |column| {
        (
            0..0,
            0..0,
            column..column + 1,
            size.columns - 2 - column..size.columns - 1 - column,
        )
    });
    let mirrored = mirrored_rows.chain(mirrored_columns).map(
        move |(rows, more_rows, columns, more_columns)| {
            let (size, ground) = without(&garden.ground, size, &rows, &columns);
            without(&ground, size, &more_rows, &more_columns)
        },
    );
    let fewer_sites = garden
        .sites
        .iter()
        .filter_map(move |&site| replaced(site..site + 1, Ground::Site, Ground::Land));
    let flooded =
        stretches(size.area()).filter_map(move |cells| replaced(cells, Ground::Land, Ground::Lake));
    let plots = cut.chain(mirrored).chain(fewer_sites).chain(flooded);
    fewer_doses.chain(plots.filter_map(move |plot| rebuilt(plot, greens, reds)))
}
