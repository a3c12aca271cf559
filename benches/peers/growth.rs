//! bulbs against itself: the default engine beside the native one, and large work beside small.

use std::time::Instant;

use bulbs::{BoardGenerator, Difficulty, Engine, Limits, Objective, Puzzle, Solver, Status, Tile};

use crate::{generate, median};

const ROUNDS: usize = 3;

pub fn run(is_wanted: impl Fn(&str) -> bool) {
    let show = |name: &str, of_what: &str, measure: &dyn Fn() -> f64| {
        if is_wanted(name) {
            println!("{name:24} {:8.2}x as long as {of_what}", measure());
        }
    };
    show("auto, fewest 32x32", "native", &|| {
        let board = without_clues(&generate("light-up --size 32x32")[0]);
        auto_against_native(&board, Objective::Fewest)
    });
    show("auto, garden, 25 sites", "native", &|| {
        let garden = &generate("garden --size 30x30 --sites 25 --green 9 --red 9")[0];
        auto_against_native(garden, Objective::Any)
    });
    show("growth, solve 316x316", "ten of 100x100", &|| {
        let large = generate("light-up --size 316x316");
        let small = generate("light-up --size 100x100 --count 10");
        let solve_all = |boards: &[Puzzle]| {
            for board in boards {
                solve(Solver::new(), board);
            }
        };
        ratio(|| solve_all(&large), || solve_all(&small))
    });
    show("growth, hard 100x100", "50x50", &|| {
        ratio(|| generate_hard(100), || generate_hard(50))
    });
}

fn without_clues(puzzle: &Puzzle) -> Puzzle {
    let Puzzle::LightUp(board) = puzzle else {
        panic!("a garden has no clues");
    };
    let mut text = String::new();
    for row in 1..=board.rows() {
        for column in 1..=board.columns() {
            let is_white = board.tile(bulbs::Cell::new(row, column)) == Some(Tile::White);
            text.push(if is_white { '.' } else { '#' });
        }
        text.push('\n');
    }
    text.parse().unwrap()
}

fn auto_against_native(puzzle: &Puzzle, objective: Objective) -> f64 {
    let by = |engine| Solver::new().engine(engine).objective(objective);
    ratio(
        || solve(by(Engine::Auto), puzzle),
        || solve(by(Engine::Native), puzzle),
    )
}

fn solve(solver: Solver, puzzle: &Puzzle) {
    assert_eq!(solver.solve(puzzle).unwrap().status(), Status::Solved);
}

fn generate_hard(side: usize) {
    let generator = BoardGenerator::new(side, side).difficulty(Difficulty::Hard);
    let series = generator.series(1, 4, &Limits::new()).unwrap();
    assert_eq!(series.flatten().count(), 4);
}

fn ratio(work: impl Fn(), other: impl Fn()) -> f64 {
    let seconds = |work: &dyn Fn()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let rounds = (0..ROUNDS).map(|_| seconds(&work) / seconds(&other));
    median(rounds.collect())
}
