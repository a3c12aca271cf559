//! The `auto` engine, and the native engine's choice between its search and its tables.

use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::garden::families as gardens;
use crate::light_up::families as boards;
use crate::light_up::native::Native;
use crate::{Comparison, Engine, Limits, Objective, Puzzle, Solver, Status, Stop};

fn all_sites_used() -> Puzzle {
    let doses = gardens::Doses {
        sites: 40,
        greens: 20,
        reds: 20,
    };
    gardens::scattered(&mut seeded(90, 0), Size::new(14, 14), 0.2, doses).into()
}

#[test]
fn an_ordinary_puzzle_gets_the_native_answer() {
    for seed in 0..40 {
        let puzzle = boards::any_family(&mut seeded(91, seed), Size::new(14, 14), true).into();
        let [auto, native] = [Solver::new(), Solver::new().engine(Engine::Native)]
            .map(|it| it.solve(&puzzle).unwrap());
        assert_eq!(
            (auto.engine(), auto.bulbs()),
            (Some(Engine::Native), native.bulbs())
        );
    }
}

#[test]
fn a_model_answers_where_native_stalls_and_does_so_on_every_run() {
    let puzzle = all_sites_used();
    let outcomes = [1, 2, 1, 3].map(|threads| {
        Solver::new()
            .limits(Limits::new().threads(threads))
            .solve(&puzzle)
            .unwrap()
    });
    let by_sat = Solver::new().engine(Engine::Sat).solve(&puzzle).unwrap();
    assert_eq!(
        (outcomes[0].status(), outcomes[0].flowers()),
        (Status::Solved, by_sat.flowers())
    );
    assert_ne!(outcomes[0].engine(), Some(Engine::Native));
    assert!(
        outcomes
            .iter()
            .all(|outcome| (outcome.engine, &outcome.answer)
                == (outcomes[0].engine, &outcomes[0].answer))
    );
}

#[test]
fn what_native_solves_after_its_head_start_gets_its_answer() {
    let board = boards::planted(&mut seeded(92, 0), Size::new(26, 26), 0.2, 0.0).into();
    let [auto, native] = [Solver::new(), Solver::new().engine(Engine::Native)]
        .map(|solver| solver.objective(Objective::Fewest).solve(&board).unwrap());
    assert_eq!(auto.engine(), Some(Engine::Native));
    assert_eq!(auto.bulbs(), native.bulbs());
}

/// A solver that first tries "no bulb" would need far more polls than these.
#[test]
fn the_sat_engine_meets_no_pigeonhole_on_an_open_board() {
    let solver = Solver::new()
        .engine(Engine::Sat)
        .limits(Limits::of_polls(2000));
    for side in [12, 13, 30] {
        for middle in [".", "#", "1"] {
            let mut rows = vec![".".repeat(side); side];
            rows[side / 2].replace_range(4..5, middle);
            let board = rows.join("\n").parse().unwrap();
            let count = solver.count(&board, Some(2)).unwrap().complete().unwrap();
            assert_eq!(count.to_u64(), Some(2));
        }
    }
}

#[test]
fn stopped_turns_keep_a_placement_and_a_true_bound() {
    let puzzle = all_sites_used();
    let most = Solver::new().solve(&puzzle).unwrap().flowers();
    let mut stopped = 0;
    for polls in [0, 50, 100, 400, 900, 5000] {
        let outcome = Solver::new()
            .limits(Limits::of_polls(polls))
            .solve(&puzzle)
            .unwrap();
        assert!(
            outcome.flowers().is_some() && outcome.flowers() <= most && most <= outcome.bound()
        );
        stopped += usize::from(outcome.status() == Status::Unknown);
    }
    assert!(stopped >= 3, "{stopped}");
    let alone = Solver::new()
        .fallback(false)
        .limits(Limits::of_polls(20_000))
        .solve(&puzzle)
        .unwrap();
    assert_eq!(
        (alone.status(), alone.engine()),
        (Status::Unknown, Some(Engine::Native))
    );
    assert!(
        Comparison::new()
            .engines([Engine::Auto, Engine::Sat])
            .run(&puzzle)
            .is_err()
    );
}

#[test]
fn the_tables_find_the_fewest_where_the_search_stalls() {
    const POLLS: u64 = 200;
    let board = boards::planted(&mut seeded(92, 0), Size::new(22, 22), 0.2, 0.0);
    let budget = Budget::with_polls(POLLS);
    let searched = Native::default().solve(&board, Objective::Fewest, &budget);
    assert_eq!(searched.stop(), Some(&Stop::TimeLimit));

    let board = board.into();
    let fewest = |solver: Solver| {
        let outcome = solver.objective(Objective::Fewest).solve(&board).unwrap();
        assert_eq!(outcome.status(), Status::Solved);
        outcome.bulbs().map(|bulbs| bulbs.len())
    };
    let native = Solver::new()
        .engine(Engine::Native)
        .limits(Limits::of_polls(POLLS));
    assert_eq!(fewest(native), fewest(Solver::new().engine(Engine::Ilp)));
}

#[test]
fn a_count_is_exact_at_any_size_or_says_that_it_is_out_of_reach() {
    let count = |board, limit| Solver::new().count(board, limit).unwrap();
    let square = format!("26x26:{}", "z".repeat(26)).parse().unwrap();
    let exact = count(&square, None).complete().unwrap();
    assert_eq!(exact.to_string(), "403291461126605635584000000");
    assert_eq!(exact.to_u64(), None);
    let limited = count(&square, Some(1 << 40)).complete().unwrap();
    assert_eq!(limited.to_string(), "1099511627776+");

    let loose = boards::planted(&mut seeded(93, 0), Size::new(80, 80), 0.2, 0.0);
    let refused = count(&loose, None);
    assert_eq!(refused.stop(), Some(&Stop::OutOfReach));
    assert!(!refused.value().is_exact() && refused.value().to_u64() > Some(100));
}
