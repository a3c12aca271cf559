//! The tests that need the `veripb` command are ignored by default; .ci/run installs it and runs
//! them.

use std::fs;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IteratorRandom;
use tempfile::TempDir;

use super::{VeripbProver, claim};
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::light_up::rules::all_solutions;
use crate::light_up::{Board, Objective, Tile, families};
use crate::tasks::prove::result::ProofCheck;
use crate::tasks::prove::statement::Statement;
use crate::{BoardGenerator, Limits, Puzzle, Solvability, Stop};

fn prover() -> VeripbProver {
    VeripbProver::new().limits(Limits::new().time(None))
}

fn written(board: &Board, objective: Objective) -> (TempDir, Option<Statement>) {
    let folder = TempDir::new().unwrap();
    let logged = prover()
        .objective(objective)
        .write(board, folder.path())
        .unwrap()
        .complete()
        .unwrap();
    (folder, logged.statement)
}

fn check(folder: &TempDir) -> ProofCheck {
    prover().check(folder.path()).unwrap().complete().unwrap()
}

/// The text of a proof that VeriPB has accepted, unless there is nothing to prove.
fn proven(board: &Board, objective: Objective) -> Option<String> {
    let (folder, statement) = written(board, objective);
    let (statement, checked) = (statement?, check(&folder));
    assert_eq!(
        (checked.refusal, checked.statement),
        (None, Some(statement)),
        "{objective} of {board:?}"
    );
    fs::read_to_string(folder.path().join("proof.pbp")).ok()
}

fn generated(size: Size, walls: f64, solutions: Solvability, seed: u64) -> Option<Board> {
    let generator = BoardGenerator::new(size.rows, size.columns)
        .walls(walls)
        .solutions(solutions);
    let Puzzle::LightUp(board) = generator
        .series(seed, 1, &Limits::new().time(None))
        .ok()?
        .next()?
        .ok()?
    else {
        return None;
    };
    Some(board)
}

/// Clues that are joined by runs of two cells, and that want one bulb more than there are runs. No
/// matching sees that.
fn wires(clues: usize, seed: u64) -> Board {
    let size = Size::new(3 * clues - 2, 3 * clues - 2);
    let is_white = |cell: usize| {
        (cell / size.columns).is_multiple_of(3) != (cell % size.columns).is_multiple_of(3)
    };
    let mut board = families::of_tiles(size, |cell| {
        if is_white(cell) {
            Tile::White
        } else {
            Tile::Wall
        }
    });
    let has_bulb = |cell: usize| match size.position(cell) {
        (row, column) if row % 3 == 0 => column % 3 == 1 + row % 2,
        (row, column) => column % 3 == 0 && row % 3 == 1 + column % 2,
    };
    families::number_walls(
        &mut board,
        &(0..size.area()).map(has_bulb).collect_vec(),
        |_| true,
    );
    let is_junction = |cell: usize| {
        (cell / size.columns).is_multiple_of(3) && (cell % size.columns).is_multiple_of(3)
    };
    (0..size.area())
        .filter(|&cell| !is_white(cell) && !is_junction(cell))
        .for_each(|cell| board.tiles[cell] = Tile::Wall);
    let greedy = board
        .clues()
        .filter(|&(_, bulbs)| bulbs == 2)
        .choose(&mut seeded(112, seed));
    greedy
        .into_iter()
        .for_each(|(clue, _)| board.tiles[clue] = Tile::Clue(3));
    board
}

/// Pigeonholes with a few stray walls, which may make them solvable.
fn littered_pigeonholes(rng: &mut Rng) -> Board {
    let mut board = families::pigeonhole(rng.random_range(6..=26));
    for _ in 0..rng.random_range(0..3) {
        board.tiles[rng.random_range(0..board.size.area())] = Tile::Wall;
    }
    board
}

#[test]
fn a_statement_is_what_the_brute_force_finds_and_is_read_back_from_its_claim() {
    for seed in 0..400 {
        let rng = &mut seeded(110, seed);
        let size = Size::new(rng.random_range(1..=5), rng.random_range(1..=5));
        let board = families::any_family(rng, size, true);
        let (all, objective) = (
            all_solutions(&board),
            [Objective::Any, Objective::Fewest, Objective::Most][seed as usize % 3],
        );
        let (folder, statement) = written(&board, objective);
        assert_eq!(
            statement.is_none(),
            all.len() > 1 && objective == Objective::Any
        );
        let Some(statement) = statement else { continue };
        let best = if objective == Objective::Most {
            all.iter().map(Vec::len).max()
        } else {
            all.iter().map(Vec::len).min()
        };
        assert_eq!(statement.bulbs.as_ref().map(Vec::len), best);
        let text = fs::read_to_string(folder.path().join("claim.opb")).unwrap();
        assert_eq!(
            claim::statement_of(&text, board.clone()),
            Ok(statement.clone()),
            "{text}"
        );
        for dropped in text
            .lines()
            .positions(|line| line.starts_with('@') || line.contains(" = "))
        {
            let rest = text
                .lines()
                .enumerate()
                .filter(|&(place, _)| place != dropped)
                .map(|(_, line)| line)
                .join("\n");
            assert!(claim::statement_of(&rest, board.clone()).is_err(), "{rest}");
        }
    }
}

#[test]
fn stopped_work_states_nothing_and_a_full_disk_is_an_error() {
    let stopped = VeripbProver::new()
        .limits(Limits::of_polls(1))
        .log(&wires(10, 0), std::io::sink())
        .unwrap();
    assert_eq!(
        (stopped.stop(), &stopped.value().statement),
        (Some(&Stop::TimeLimit), &None)
    );
    assert!(
        prover()
            .log(&families::pigeonhole(9), std::io::Cursor::new([0; 100]))
            .is_err()
    );
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_two_thousand_proofs() {
    let board = |seed: u64| {
        let rng = &mut seeded(111, seed);
        let (size, walls) = (
            Size::new(rng.random_range(2..=30), rng.random_range(2..=30)),
            rng.random_range(0.15..0.4),
        );
        match seed % 5 {
            _ if seed % 400 == 399 => Some(wires(8, seed)),
            _ if seed.is_multiple_of(21) => Some(littered_pigeonholes(rng)),
            0 | 1 => generated(size, walls, Solvability::Unique, seed),
            2 => generated(size, walls, Solvability::None, seed),
            3 => Some(families::crowded_runs(rng, size)),
            _ => Some(families::any_family(rng, size, true)),
        }
    };
    let signs = ["@count pol", "% restart", "del id @n", " red "];
    let half = |first: u64| {
        let proofs = (first..)
            .step_by(2)
            .filter_map(|seed| proven(&board(seed)?, Objective::Any))
            .take(1000);
        proofs
            .flat_map(|proof| signs.into_iter().filter(move |sign| proof.contains(sign)))
            .collect_vec()
    };
    let seen = crate::base::system::platform::side_by_side(0..2, half)
        .concat()
        .into_iter()
        .counts();
    assert!(signs.iter().all(|sign| seen.contains_key(sign)), "{seen:?}");
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_optima_and_pigeonholes() {
    for seed in 0..300 {
        let (objective, most) = [(Objective::Fewest, 8), (Objective::Most, 20)][seed as usize % 2];
        let rng = &mut seeded(113, seed);
        let size = Size::new(rng.random_range(1..=most), rng.random_range(1..=most));
        assert!(proven(&families::any_family(rng, size, seed % 3 == 0), objective).is_some());
    }
    assert!(
        proven(&families::pigeonhole(50), Objective::Any)
            .unwrap()
            .contains("@count pol")
    );
}

#[test]
#[ignore = "needs veripb"]
fn veripb_refuses_what_proves_less() {
    let (folder, _) = written(&families::pigeonhole(12), Objective::Any);
    let path = folder.path().join("proof.pbp");
    let (proof, end) = (
        fs::read_to_string(&path).unwrap(),
        "output NONE ;\nconclusion UNSAT ;\nend pseudo-Boolean proof ;\n",
    );
    let last_sum = proof
        .lines()
        .positions(|line| line.starts_with("@count"))
        .last()
        .unwrap();
    let cut = proof
        .lines()
        .enumerate()
        .filter(|&(place, _)| place != last_sum)
        .map(|(_, line)| line)
        .join("\n");
    let of_another = fs::read_to_string(
        written(&families::pigeonhole(11), Objective::Any)
            .0
            .path()
            .join("proof.pbp"),
    )
    .unwrap();
    let start = "pseudo-Boolean proof version 3.0\n";
    for forged in [
        cut,
        of_another,
        format!("{start}a >= 1 ;\n{end}"),
        format!("{start}{}", end.replace("UNSAT", "NONE")),
        String::new(),
    ] {
        fs::write(&path, &forged).unwrap();
        let checked = check(&folder);
        assert!(!checked.holds && checked.refusal.is_some(), "{forged}");
    }
    let (folder, _) = written(&"3x3:dBd".parse().unwrap(), Objective::Most);
    let claim = fs::read_to_string(folder.path().join("claim.opb")).unwrap();
    let lesser = claim
        .lines()
        .map(|line| {
            if line.starts_with("* A solution") {
                "* A solution: r1c1 r3c3"
            } else {
                line
            }
        })
        .join("\n");
    fs::write(folder.path().join("claim.opb"), lesser).unwrap();
    assert!(
        check(&folder)
            .refusal
            .unwrap()
            .contains("and not `BOUNDS -2 <= obj <= -2`")
    );
}
