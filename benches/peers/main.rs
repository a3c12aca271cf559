//! Times the engines beside simple peers in one process, on one thread, and prints the ratios.
//!
//! `cargo bench -- WORD` runs only the sets whose name has that word. The contenders take turns in
//! each round, so that a slow spell of the machine hits all alike, and their answers must be equal.

mod growth;
mod plain_search;
mod textbook_cnf;

use std::process::Command;
use std::time::Instant;

use bulbs::{Engine, Puzzle, Solver, VeripbProver};

const ROUNDS: usize = 5;
const ENGINES: [Engine; 3] = [Engine::Native, Engine::Sat, Engine::Ilp];

/// A name, the arguments of `bulbs generate`, and how many of `ENGINES` are quick enough to take
/// part.
const SETS: [(&str, &str, usize); 10] = [
    ("unique 7x7", "light-up --size 7x7 --count 2000", 3),
    ("unique 14x14", "light-up --size 14x14 --count 200", 3),
    ("unique 25x25", "light-up --size 25x25 --count 100", 2),
    ("unique 100x100", "light-up --size 100x100 --count 4", 2),
    (
        "ambiguous 14x14",
        "light-up --size 14x14 --count 200 --ambiguous",
        3,
    ),
    (
        "unsolvable 14x14",
        "light-up --size 14x14 --count 200 --unsolvable",
        3,
    ),
    (
        "garden 15x15",
        "garden --size 15x15 --green 3 --red 4 --count 8",
        3,
    ),
    (
        "garden 50x50, open",
        "garden --size 50x50 --green 3 --red 4 --lakes 0 --count 4",
        3,
    ),
    (
        "garden 50x50, 20% lakes",
        "garden --size 50x50 --green 3 --red 4 --count 4",
        3,
    ),
    (
        "garden 12x12, 19 sites",
        "garden --size 12x12 --green 4 --red 4 --sites 19",
        1,
    ),
];

/// Boards without clues, which have thousands of solutions.
const LOOSE: [&str; 3] = ["6x6:eBdBgBeBk", "7x6:cBgBBfBeBkBd", "7x7:bBfBBeBcBgBBfBdBg"];

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    println!("Speed as a multiple of the peer's; the median of {ROUNDS} rounds.");
    println!(
        "{:24} {:>15} {:>9} {:>9} {:>9}",
        "set", "peer, a puzzle", ENGINES[0], ENGINES[1], ENGINES[2]
    );
    for (name, arguments, engines) in SETS {
        if words.iter().all(|word| name.contains(word)) {
            race(name, &generate(arguments), &ENGINES[..engines], 2);
        }
    }
    if words.iter().all(|word| "exact counts".contains(word)) {
        race(
            "exact counts",
            &LOOSE.map(|id| id.parse().unwrap()),
            &ENGINES[..1],
            usize::MAX,
        );
    }
    growth::run(|name| words.iter().all(|word| name.contains(word)));
    if words.iter().all(|word| "proofs".contains(word)) {
        let provable = SETS.into_iter().filter(|(name, ..)| name.starts_with("un"));
        provable.for_each(|(name, arguments, _)| time_proofs(name, &generate(arguments)));
    }
}

/// What keeping a proof costs, with the proof thrown away so that no disk is timed.
fn time_proofs(name: &str, puzzles: &[Puzzle]) {
    let (solver, prover) = (Solver::new().engine(Engine::Native), VeripbProver::new());
    let log = |puzzle: &Puzzle| {
        let Puzzle::LightUp(board) = puzzle else {
            return None;
        };
        Some(
            prover
                .log(board, std::io::sink())
                .unwrap()
                .into_value()
                .solutions
                .len(),
        )
    };
    let ratio = |_| {
        let ((plain, without), (logged, with)) = (
            timed(puzzles, |puzzle| ask(&solver, puzzle, 2)),
            timed(puzzles, log),
        );
        assert_eq!(plain, logged);
        with / without
    };
    println!(
        "{name:24} {:8.2}x as long with a proof",
        median((0..ROUNDS).map(ratio).collect())
    );
}

fn generate(arguments: &str) -> Vec<Puzzle> {
    let output = Command::new(env!("CARGO_BIN_EXE_bulbs"))
        .arg("generate")
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout).unwrap();
    let separator = if arguments.starts_with("garden") {
        "\n\n"
    } else {
        "\n"
    };
    text.trim()
        .split(separator)
        .map(|puzzle| puzzle.parse().unwrap())
        .collect()
}

fn race(name: &str, puzzles: &[Puzzle], engines: &[Engine], limit: usize) {
    let mut peer_seconds = Vec::new();
    let mut ratios = vec![Vec::new(); engines.len()];
    for _ in 0..ROUNDS {
        let (expected, theirs) = timed(puzzles, |puzzle| ask_peer(puzzle, limit));
        peer_seconds.push(theirs);
        for (&engine, ratios) in engines.iter().zip(&mut ratios) {
            let solver = Solver::new().engine(engine).fallback(false);
            let (answers, ours) = timed(puzzles, |puzzle| ask(&solver, puzzle, limit));
            assert_eq!(answers, expected, "{engine} and the peer differ on {name}");
            ratios.push(theirs / ours);
        }
    }
    print!(
        "{name:24} {:12.3} ms",
        1000.0 * median(peer_seconds) / puzzles.len() as f64
    );
    ratios
        .into_iter()
        .for_each(|ratios| print!(" {:8.2}x", median(ratios)));
    println!();
}

/// A board's solutions up to `limit`, or a garden's most flowers.
fn ask(solver: &Solver, puzzle: &Puzzle, limit: usize) -> Option<usize> {
    match puzzle {
        Puzzle::LightUp(board) => {
            let counted = solver.count(board, Some(limit as u64)).unwrap();
            Some(counted.complete().ok()?.to_u64()? as usize)
        }
        _ => solver.solve(puzzle).unwrap().flowers(),
    }
}

fn ask_peer(puzzle: &Puzzle, limit: usize) -> Option<usize> {
    match puzzle {
        Puzzle::LightUp(board) => Some(textbook_cnf::count(board, limit)),
        Puzzle::Garden(garden) => Some(plain_search::most_flowers(garden)),
        _ => None,
    }
}

fn timed(puzzles: &[Puzzle], ask: impl Fn(&Puzzle) -> Option<usize>) -> (Vec<Option<usize>>, f64) {
    let start = Instant::now();
    (
        puzzles.iter().map(ask).collect(),
        start.elapsed().as_secs_f64(),
    )
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
