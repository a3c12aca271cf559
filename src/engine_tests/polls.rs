//! Each task, stopped after more and more polls of its budget. Whatever it then says must be true.

use rand::RngExt;

use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::formula::Cnf;
use crate::garden::families as gardens;
use crate::garden::rules::brute_force;
use crate::light_up::native::Native;
use crate::light_up::rules::all_solutions;
use crate::light_up::{Marks, families as boards, native::decompose};
use crate::{
    Board, BoardGenerator, Comparison, Count, Engine, ErrorKind, Handle, Hinter, Limits, Model,
    Objective, Picture, Position, Puzzle, Solvability, Solver, Status, Stop, Tile, Verdict,
    Workspace, analyze,
};

const ENGINES: [Engine; 3] = [Engine::Native, Engine::Sat, Engine::Ilp];

/// Gives `run` ever more polls until it says that it finished. Returns how often it was stopped.
fn until_finished(mut run: impl FnMut(Limits) -> bool) -> usize {
    let polls = std::iter::successors(Some(0), |&polls| Some(polls + 1 + polls / 4));
    polls
        .take_while(|&polls| !run(Limits::of_polls(polls)))
        .count()
}

fn small_board(seed: u64) -> Board {
    boards::any_family(&mut seeded(50, seed), Size::new(4, 5), true)
}

#[test]
fn gardens_keep_a_placement_and_a_true_bound_through_a_fallback() {
    for (seed, engine) in itertools::iproduct!(0..3, ENGINES) {
        let doses = gardens::Doses {
            sites: 8,
            greens: 2,
            reds: 3,
        };
        let garden = gardens::scattered(&mut seeded(51, seed), Size::new(20, 20), 0.15, doses);
        let most = brute_force(&garden, &Default::default())
            .value
            .best
            .map(|(most, _)| most);
        let puzzle = Puzzle::from(garden);
        let stops = until_finished(|limits| {
            let solver = Solver::new().engine(engine).limits(limits);
            let [alone, native, both] = [
                solver.clone().fallback(false),
                solver.clone().engine(Engine::Native),
                solver,
            ]
            .map(|solver| solver.solve(&puzzle).unwrap());
            assert!(
                both.flowers() <= most && most <= both.bound(),
                "{engine} on {puzzle:?}"
            );
            assert_eq!(both.flowers(), alone.flowers().max(native.flowers()));
            assert_eq!(both.bound(), alone.bound().min(native.bound()));

            both.status() == Status::Solved
        });
        assert!(stops > 0);
    }
}

#[test]
fn counts_and_optima_are_never_overstated() {
    let mut stops = std::collections::BTreeMap::<String, usize>::new();
    // The native engine finishes a board this small before its first poll.
    for (seed, engine) in itertools::iproduct!(0..20, [Engine::Sat, Engine::Ilp]) {
        let board = small_board(seed);
        let all = all_solutions(&board);
        *stops.entry(engine.to_string()).or_default() += until_finished(|limits| {
            let solver = Solver::new().engine(engine).fallback(false).limits(limits);
            let counted = solver
                .count_in(&board, None, &mut Workspace::new())
                .unwrap();
            let count = counted.value();
            let found = count.to_u64().unwrap() as usize;
            assert_eq!(count.is_exact(), counted.stop().is_none());
            assert!(found == all.len() || found < all.len() && !count.is_exact());
            let fewest = solver
                .objective(Objective::Fewest)
                .solve(&board.clone().into())
                .unwrap();
            let is_decided = fewest.status() != Status::Unknown;
            assert!(
                !is_decided
                    || fewest.bulbs().map(|bulbs| bulbs.len()) == all.iter().map(Vec::len).min()
            );
            is_decided && counted.stop().is_none()
        });
    }
    assert!(stops.values().all(|&stops| stops >= 10), "{stops:?}");
}

#[test]
fn a_native_optimum_is_claimed_only_once_it_is_proven() {
    let board = boards::planted(&mut seeded(92, 0), Size::new(22, 22), 0.2, 0.0).into();
    let solver = Solver::new()
        .engine(Engine::Native)
        .objective(Objective::Fewest);
    let fewest = solver.solve(&board).unwrap().bulbs().unwrap().len();
    let stops = until_finished(|limits| {
        let outcome = solver.clone().limits(limits).solve(&board).unwrap();
        let is_decided = outcome.status() != Status::Unknown;
        assert!(!is_decided || outcome.bulbs().unwrap().len() == fewest);
        is_decided
    });
    assert!(stops >= 5, "{stops}");
}

#[test]
fn a_long_native_count_is_stopped_with_what_it_has() {
    let board = "8x8:zzl".parse().unwrap();
    let mut last = 0;
    until_finished(|limits| {
        let counted = Solver::new()
            .limits(limits)
            .count_in(&board, Some(40_000), &mut Workspace::new())
            .unwrap();
        let found = counted.value().to_u64().unwrap();
        assert!((std::mem::replace(&mut last, found)..=40_000).contains(&found));
        counted.stop().is_none()
    });
    assert_eq!(last, 40_000);
}

#[test]
fn a_stopped_analysis_is_part_of_the_whole() {
    let mut with_a_verdict = 0;
    for seed in 0..120 {
        let board = boards::any_family(&mut seeded(52, seed), Size::new(9, 9), true);
        let marks = board
            .whites()
            .filter(|cell| cell % 7 == 0)
            .map(|cell| (cell, cell % 2 == 0))
            .collect();
        let position = Position { board, marks };
        let whole = analyze(&position, &Limits::new().time(None))
            .unwrap()
            .complete()
            .unwrap();
        until_finished(|limits| {
            let finding = analyze(&position, &limits).unwrap();
            let part = finding.value();
            assert!([Solvability::Unknown, whole.verdict].contains(&part.verdict));
            let [some, all] =
                [part, &whole].map(|it| [&it.ambiguous, &it.clashing, &it.redundant, &it.mistakes]);
            assert!(
                some.iter()
                    .zip(all)
                    .all(|(some, all)| some.iter().all(|cell| all.contains(cell)))
            );
            with_a_verdict +=
                usize::from(finding.stop().is_some() && part.verdict == whole.verdict);
            finding.stop().is_none()
        });
    }
    assert!(with_a_verdict > 100, "{with_a_verdict}");
}

#[test]
fn a_stopped_comparison_or_generator_claims_nothing() {
    let board = Puzzle::from("4x4:eBj".parse::<Board>().unwrap());
    let comparison = Comparison::new().objective(Objective::Most).count_up_to(9);
    let stops = until_finished(|limits| {
        let verdict = comparison
            .clone()
            .limits(limits)
            .run(&board)
            .unwrap()
            .verdict();
        assert_ne!(verdict, Verdict::Disagree);
        verdict == Verdict::Agree
    });
    let generate = |limits: &Limits| {
        BoardGenerator::new(9, 9)
            .series(1, 1, limits)
            .unwrap()
            .next()
    };
    let more_stops = until_finished(|limits| {
        generate(&limits)
            .inspect(|made| assert_eq!(Some(made), generate(&Limits::new()).as_ref()))
            .is_some()
    });
    assert!(stops > 3 && more_stops > 3);
}

/// How often work looks at the clock up to its first poll, which ends it.
fn looks_before_a_poll(work: impl FnOnce(&Budget)) -> usize {
    const PLENTY: usize = 100_000;
    let budget = Limits::of_looks(PLENTY as u64).start();
    work(&budget.within(0));
    PLENTY - std::iter::from_fn(|| budget.check_clock().ok()).count()
}

#[test]
fn a_long_matching_watches_the_clock() {
    // The two searches differ only in the matching with which the one for the most bulbs starts.
    let board = boards::planted(&mut seeded(54, 0), Size::new(400, 400), 0.01, 0.0);
    let [any, most] = [Objective::Any, Objective::Most].map(|objective| {
        looks_before_a_poll(|budget| _ = Native::default().solve(&board, objective, budget))
    });
    assert!(most > any, "{most} and {any}");
}

#[test]
fn a_large_board_is_set_up_with_an_eye_on_the_clock() {
    let board = boards::planted(&mut seeded(56, 0), Size::new(400, 400), 0.2, 0.0);
    let search =
        looks_before_a_poll(|budget| _ = Native::default().solve(&board, Objective::Any, budget));
    let tables = looks_before_a_poll(|budget| {
        _ = decompose::optimum((&board).into(), Objective::Most, budget)
    });
    assert!(search >= 8 && tables >= 3, "{search} and {tables}");
}

#[test]
fn work_that_is_stopped_between_two_polls_says_only_what_is_true() {
    let board = boards::planted(&mut seeded(55, 0), Size::new(250, 250), 0.6, 0.0);
    let puzzle = Puzzle::from(board);
    for objective in [Objective::Fewest, Objective::Most] {
        let solve = |limits| {
            Solver::new()
                .engine(Engine::Native)
                .objective(objective)
                .limits(limits)
                .solve(&puzzle)
                .unwrap()
        };
        let best = solve(Limits::new().time(None))
            .bulbs()
            .map(|bulbs| bulbs.len());
        let looks = std::iter::successors(Some(0), |&looks| Some(2 * looks + 1));
        let mut outcomes = looks
            .map(|looks| solve(Limits::of_looks(looks)))
            .enumerate();
        let (stops, decided) = outcomes
            .find(|(_, outcome)| outcome.status() != Status::Unknown)
            .unwrap();
        assert!(stops > 0 && best.is_some());
        assert_eq!(decided.bulbs().map(|bulbs| bulbs.len()), best);
    }
}

#[test]
fn the_time_to_draw_a_step_counts_towards_the_limit() {
    let position: Position = "0.2../...../#..0#".parse().unwrap();
    let handle = Handle::new();
    let hinter = Hinter::new()
        .all(true)
        .limits(Limits::new().handle(handle.clone()));
    let advice = hinter.run_showing(&position, |_| handle.cancel()).unwrap();
    assert_eq!(
        (advice.value().steps.len(), advice.stop()),
        (1, Some(&Stop::Interrupted))
    );
}

#[test]
fn the_pictures_of_a_stopped_walk_hold_only_their_windows() {
    let bytes_held = |picture: Picture| format!("{picture:?}").len();
    let largest = |side: usize| {
        let board = boards::of_tiles(Size::new(side, side), |cell| {
            match (cell / side % 2, cell % 2) {
                (0, 0) => Tile::White,
                _ => Tile::Wall,
            }
        });
        let position = Position::from(board);
        let advice = Hinter::new()
            .all(true)
            .limits(Limits::of_looks(20))
            .run(&position)
            .unwrap();
        assert!(advice.stop().is_some() && advice.value().steps.len() > 5);
        advice
            .pictures(&position)
            .map(|(_, picture)| bytes_held(picture))
            .max()
            .unwrap()
    };
    assert!(largest(200) < 2 * largest(50));
}

#[test]
fn every_engine_keeps_marks() {
    for seed in 0..300 {
        let (board, rng) = (small_board(seed), &mut seeded(53, seed));
        let marks: Marks = board
            .whites()
            .map(|cell| (cell, rng.random_range(0..18)))
            .filter(|&(_, lot)| lot < 3)
            .map(|(cell, lot)| (cell, lot == 0))
            .collect();
        let mut all = all_solutions(&board);
        all.retain(|bulbs| {
            marks
                .iter()
                .all(|(cell, has_bulb)| bulbs.contains(&cell) == has_bulb)
        });
        let position = Position { board, marks };
        for (engine, limit) in itertools::iproduct!(ENGINES, [2, 99]) {
            let solver = super::strict().engine(engine).objective(Objective::Most);
            let count = solver
                .count_position(&position, Some(limit))
                .unwrap()
                .into_value();
            assert_eq!(
                count,
                Count::up_to(limit, all.len() as u64),
                "{engine} on {position:?}"
            );
            let most = solver
                .solve_position(&position)
                .unwrap()
                .bulbs()
                .map(|bulbs| bulbs.len());
            assert_eq!(
                most,
                all.iter().map(Vec::len).max(),
                "{engine} on {position:?}"
            );
        }
    }
}

#[test]
fn only_other_peoples_panics_fall_back() {
    let board: Board = "2x2:d".parse().unwrap();
    let ours = Solver::new().model(Model::ours(|_, _| panic!("on purpose")));
    assert_eq!(
        ours.solve(&board.clone().into()).unwrap_err().kind(),
        ErrorKind::Fault
    );
    let fault = ours.count(&board, Some(2)).unwrap_err();
    assert_eq!(fault.kind(), ErrorKind::Fault);
    let theirs = Solver::new().model(Model::light_up_sat("theirs", |_, _: &mut Cnf| {
        panic!("on purpose")
    }));
    assert_eq!(
        theirs.solve(&board.into()).unwrap().fell_back_from(),
        Some(Engine::Sat)
    );
}
