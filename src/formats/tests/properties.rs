//! Seeded property tests: what is written is read back, and no bytes make a parser panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::random::seeded;
use crate::formula::solution_file;
use crate::garden::families as gardens;
use crate::light_up::Tile;

pub(super) fn marked_boards() -> impl Strategy<Value = (Board, Marks)> {
    let cells = |(rows, columns)| {
        (
            Just(Size::new(rows, columns)),
            prop::collection::vec(0..16_u8, rows * columns),
        )
    };
    (1..8_usize, prop_oneof![1..8_usize, 20..40_usize])
        .prop_flat_map(cells)
        .prop_map(|(size, codes)| {
            let tile = |&code: &u8| {
                Tile::clue(b'0' + code).unwrap_or(if code < 7 { Tile::Wall } else { Tile::White })
            };
            let with = |wanted| {
                (0..codes.len())
                    .filter(|&cell| codes[cell] == wanted)
                    .collect()
            };
            (
                Board {
                    size,
                    tiles: codes.iter().map(tile).collect(),
                },
                Marks {
                    bulbs: with(7),
                    dots: with(8),
                },
            )
        })
}

/// Whatever is accepted must be a sound puzzle.
pub(super) fn read_every_way(bytes: &[u8]) {
    for format in Format::VARIANTS.iter().copied().map(Some).chain([None]) {
        for entry in Reader::open(
            bytes,
            Hints {
                format,
                ..Hints::default()
            },
        )
        .into_iter()
        .flatten()
        .flatten()
        {
            if let Puzzle::LightUp(board) = &entry.puzzle {
                assert_eq!(
                    Board::new(board.rows(), board.columns(), board.tiles.clone()).as_ref(),
                    Ok(board)
                );
                assert!(
                    entry
                        .marks
                        .bulbs
                        .iter()
                        .chain(&entry.marks.dots)
                        .all(|&cell| board.is_white(cell))
                );
            }
        }
    }
    let text = String::from_utf8_lossy(bytes);
    for puzzle in ["2x2:d", "1 2 1 1\n2 2"] {
        let puzzles = [puzzle.parse().unwrap()];
        assert!(
            crate::Answer::read(text.as_bytes(), &puzzles)
                .iter()
                .all(|(answers, _)| answers.len() == 1)
        );
    }
    let names = ["bulb_r1c1".to_owned()];
    assert!(
        solution_file::read(&text)
            .and_then(|solution| solution.decisions(&names))
            .iter()
            .all(|values| values.len() == 1)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn boards_survive_each_format((board, marks) in marked_boards()) {
        for format in READABLE {
            let Ok(text) = written(format, &board.clone().into(), &marks) else {
                prop_assert!(matches!(format, Format::Tatham | Format::TathamSave) && board.rows().min(board.columns()) == 1);
                continue;
            };
            let expected = Puzzle::from(if format == Format::Judge { board.squared() } else { board.clone() });
            let kept = match format {
                Format::Json | Format::Text | Format::Pzprv3 | Format::TathamSave => marks.clone(),
                Format::Janko => Marks { dots: Vec::new(), ..marks.clone() },
                _ => Marks::default(),
            };
            // Without a white cell, a grid of digits could be anything.
            for hint in [Some(format), None].into_iter().filter(|hint| hint.is_some() || board.whites().next().is_some()) {
                let entries = read(text.as_bytes(), hint).map_err(|error| TestCaseError::fail(format!("{text:?}: {error}")))?;
                let found: Vec<_> = entries.iter().map(|entry| (&entry.puzzle, &entry.marks, entry.warnings.len())).collect();
                prop_assert_eq!(found, [(&expected, &kept, 0)], "{:?}", text);
            }
        }
    }

    #[test]
    fn gardens_survive_the_judge_format(seed: u64) {
        let garden = Puzzle::from(gardens::any_family(&mut seeded(seed, 0), 8, 10));
        prop_assert_eq!(written(Format::Judge, &garden, &Marks::default()).unwrap().parse(), Ok(garden));
    }

    #[test]
    fn arbitrary_bytes_are_survived(bytes: Vec<u8>) {
        read_every_way(&bytes);
    }

    #[test]
    fn damaged_files_are_survived((board, marks) in marked_boards(), format: Index, edits: [(Index, u8, bool); 3], end: Index) {
        let Ok(text) = written(*format.get(&READABLE), &board.into(), &marks) else { return Ok(()) };
        let mut bytes = text.into_bytes();
        for (place, byte, is_copy) in edits {
            let place = place.index(bytes.len());
            bytes[place] = if is_copy { bytes[usize::from(byte) % bytes.len()] } else { byte };
            read_every_way(&bytes);
        }
        read_every_way(&bytes[..end.index(bytes.len())]);
    }
}
