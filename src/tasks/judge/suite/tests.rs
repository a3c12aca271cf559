use super::plain::{Habit, Search};
use super::request::MOST_TESTS;
use super::{Suite, boards, gardens};
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::light_up::families::any_family;
use crate::{Count, Limits, PuzzleKind, Solver};

#[test]
fn the_recipes_leave_room_for_programs() {
    assert!(boards::RECIPES.len().max(gardens::RECIPES.len()) + 10 <= MOST_TESTS);
}

#[test]
fn plain_backtracking_finds_every_solution() {
    for index in 0..300 {
        let board = any_family(&mut seeded(1, index), Size::new(4, 4), true);
        let count = Solver::new()
            .count(&board, Some(1000))
            .unwrap()
            .into_value();
        for habit in [Habit::BulbFirst, Habit::BulbLast, Habit::CluesFirst] {
            assert_eq!(
                Count::up_to(1000, Search::run(&board, habit, 1000).solutions.into()),
                count,
                "{board:?}"
            );
        }
    }
}

#[test]
fn a_stopped_suite_is_part_of_the_whole() {
    for puzzle in [PuzzleKind::LightUp, PuzzleKind::Garden] {
        let whole = Suite::new(puzzle)
            .limits(Limits::new().time(None).threads(2))
            .run()
            .unwrap()
            .complete()
            .unwrap()
            .tests;
        let mut kept = 0;
        for polls in [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 144] {
            let limited = Suite::new(puzzle).limits(Limits::of_polls(polls));
            let part = limited.run().unwrap();
            assert!(!part.value.complete);
            assert!(part.stop.is_some() && part.value.tests.len() as u64 <= polls);
            for test in &part.value.tests {
                let same = whole
                    .iter()
                    .find(|other| other.about == test.about)
                    .unwrap();
                assert_eq!((&test.input, &test.answer), (&same.input, &same.answer));
            }
            kept += part.value.tests.len();
        }
        assert!(kept > 0);
    }
}
