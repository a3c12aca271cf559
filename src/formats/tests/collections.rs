//! The formats that are only read. Each is written here as its own program would write it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use miniz_oxide::deflate::compress_to_vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::examples::{GRID, assert_outcome, outcome};
use super::properties::{marked_boards, read_every_way};
use super::*;
use crate::light_up::Tile;

pub(super) fn penpa_link(text: &str) -> String {
    format!(
        "https://example.org/penpa-edit/#m=edit&p={}",
        STANDARD.encode(compress_to_vec(text.as_bytes(), 1))
    )
}

/// With a margin of one row above and two columns to the left.
pub(super) fn penpa_text(board: &Board, marks: &Marks) -> String {
    let (size, walls) = (
        board.size,
        (0..board.size.area()).filter(|&cell| !board.is_white(cell)),
    );
    let at = |cell: usize| (cell / size.columns + 3) * (size.columns + 6) + cell % size.columns + 4;
    let surface = walls
        .map(|wall| format!("\"{}\":{}", at(wall), [4, 1, 3, 8][wall % 4]))
        .join(",");
    let number = board
        .clues()
        .map(|(clue, bulbs)| format!("\"{}\":[\"{bulbs}\",4,\"1\"]", at(clue)))
        .join(",");
    let symbols = ["8,\"ox_B\"", "3,\"sun_moon\""];
    let symbol = marks
        .iter()
        .map(|(cell, bulb)| format!("\"{}\":[{},2]", at(cell), symbols[usize::from(bulb)]))
        .join(",");
    let cells = (0..size.area())
        .map(|cell| at(cell) - cell.checked_sub(1).map_or(0, at))
        .join(",");
    format!(
        "square,{},{},38\n[1,0,2,0]\n{{}}\n{{zR:{{z_:[zO]}},zS:{{{surface}}},zN:{{{number}}},zT:[]}}\n{{zY:{{{symbol}}}}}\n[{cells}]",
        size.columns + 2,
        size.rows + 1
    )
}

/// Each file with its format, and whether it holds marks.
fn files(board: &Board, marks: &Marks) -> [(Format, String, bool); 5] {
    let Size { rows, columns } = board.size;
    let code = |cell: usize, [white, wall, dot, bulb]: [&str; 4]| match board.tiles[cell] {
        Tile::Clue(bulbs) => bulbs.to_string(),
        Tile::Wall => wall.to_owned(),
        _ => if marks.bulbs.contains(&cell) {
            bulb
        } else if marks.dots.contains(&cell) {
            dot
        } else {
            white
        }
        .to_owned(),
    };
    let cells = || (0..rows * columns).map(|cell| (cell, cell / columns, cell % columns));
    let xml = cells()
        .map(|(cell, y, x)| {
            format!(
                "<cell value=\"{}\" x=\"{x}\" y=\"{y}\"/>",
                code(cell, ["-2", "-1", "-3", "-4"])
            )
        })
        .join("\n");
    let goal = "<goal><cell value=\"-4\" x=\"0\" y=\"0\"/></goal>";
    let xml = format!(
        "<Legup>\n<puzzle name=\"LightUp\"><board width=\"{columns}\" height=\"{rows}\">{goal}<cells>{xml}</cells></board></puzzle></Legup>"
    );
    let walls = cells().filter(|&(cell, ..)| !board.is_white(cell));
    let walls = walls
        .map(|(cell, row, column)| {
            format!("{} {} {}\n", column + 1, rows - row, code(cell, ["5"; 4]))
        })
        .join("");
    let grid = cells()
        .map(|(cell, _, column)| {
            code(cell, [".", "5", "*", "+"]) + if column + 1 == columns { " \n" } else { " " }
        })
        .join("");
    let [problem, link] = [Format::Janko, Format::PuzzLink]
        .map(|format| written(format, &board.clone().into(), Marks::NONE).unwrap());
    let data_set = json!({"title": "“a” \"[b", "data": [{"problem": problem, "url": link, "solution": "1 2\no -"}]});
    [
        (Format::Penpa, penpa_link(&penpa_text(board, marks)), true),
        (Format::Legup, xml, true),
        (
            Format::WallList,
            format!("{columns}\n{rows}\n{walls}"),
            false,
        ),
        (
            Format::Pencilbox,
            format!("{rows}\n{columns}\n{grid}"),
            true,
        ),
        (Format::Json, format!("{data_set:#}"), false),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn two_files_in_a_row_give_their_boards((board, marks) in marked_boards()) {
        prop_assume!(board.whites().next().is_some());
        for (format, text, has_marks) in files(&board, &marks) {
            let hint = matches!(format, Format::WallList | Format::Pencilbox).then_some(format);
            let entries = read(format!("{text}\n{text}").as_bytes(), hint).map_err(|error| TestCaseError::fail(format!("{text}: {error}")))?;
            let found = entries.into_iter().map(|entry| (entry.puzzle, entry.marks, entry.warnings)).collect_vec();
            let expected = (board.clone().into(), if has_marks { marks.clone() } else { Marks::default() }, Vec::new());
            prop_assert_eq!(found, vec![expected; 2], "{}", text);
        }
    }

    #[test]
    fn damaged_collections_are_survived((board, marks) in marked_boards(), edits: [(Index, Index); 2], end: Index) {
        let damage = |text: String| {
            let mut bytes = text.into_bytes();
            edits.iter().for_each(|(to, from)| *to.get_mut(&mut bytes) = *from.get(&bytes));
            bytes
        };
        for (_, text, _) in files(&board, &marks) {
            read_every_way(&text.as_bytes()[..end.index(text.len())]);
            read_every_way(&damage(text));
        }
        read_every_way(penpa_link(&String::from_utf8_lossy(&damage(penpa_text(&board, &marks)))).as_bytes());
    }
}

#[test]
fn each_sample_gives_its_board_however_it_was_saved() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/files");
    for (name, format) in [
        ("data-set.json", None),
        ("legup.xml", None),
        ("penpa.txt", None),
        ("same-link-twice.jsonl", None),
        ("pencilbox.txt", Some(Format::Pencilbox)),
        ("wall-list.txt", Some(Format::WallList)),
    ] {
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        let utf16 = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            text.clone().into(),
            text.replace('\n', "\r\n").into(),
            format!("\u{feff}{text}").into(),
            text.trim_end().into(),
            utf16,
        ] {
            let [entry] = read(&bytes as &Vec<u8>, format)
                .unwrap()
                .try_into()
                .unwrap();
            assert_eq!(
                (entry.position(), entry.warnings.len()),
                (GRID.parse().ok(), 0),
                "{name}"
            );
        }
        assert!(
            format.is_none_or(|format| outcome(&text)[0].ends_with(&format!("`--from {format}`"))),
            "{name}"
        );
    }
}

#[test]
fn a_record_of_another_genre_is_skipped_and_the_rest_are_read() {
    let records = [
        r#"{"pid": "yajilin", "a": "http://pzv.jp/p.html?yajilin/2/2/d", "b": "https://puzz.link/p?yajilin/2/2/d"}"#,
        r#"{"source": "https://example.org/akari/12", "note": "two\nlines", "date": "2020/01/01", "id": "2x2:d"}"#,
        r#"{"name": "Nurikabe", "data": {"1": {"problem": "2 2\n- 1\n- -"}}}"#,
        r#"{"genre": "sudoku", "cells": [[1, 2], [2, 1]]}"#,
        r#"{"id": "2x2:"#,
        "[\n{\"id\": \"2x2:dd\"},\n{\"grid\": \"..\\n.#\"}\n]",
    ];
    let text = records.join("\n");
    let mut reader = Reader::new(text.as_bytes());
    let lines = reader.by_ref().map(|entry| {
        entry
            .map(|entry| entry.line)
            .map_err(|error| error.line().unwrap())
    });
    assert_eq!(lines.collect_vec(), [Ok(2), Err(5), Err(7), Ok(8)]);
    assert!(reader.skipped().unwrap().starts_with("skipped 3 records"));
}

#[test]
fn an_earlier_legup_has_longer_names() {
    let board = r#"<board size="2"><cells><cell value="1" x="1" y="0"/></cells></board>"#;
    let puzzle = format!(r#"<edu.rpi.legup.puzzle name="LightUp">{board}</edu.rpi.legup.puzzle>"#);
    assert_outcome(
        &format!("<edu.rpi.legup.Legup>{puzzle}</edu.rpi.legup.Legup>"),
        &[".1/.."],
    );
}

#[test]
fn no_grid_of_a_data_set_is_lost_or_misread_in_silence() {
    for (text, expected) in [
        (
            r#"[{"u": "...\n.#\n..."}, "2x2:d"]"#,
            &["error: line 1: row 2 has 2 cells"][..],
        ),
        (
            r#"{"a": "0.2../...../#..0#", "path": "../..", "no_solution": ["2x2:d"]}"#,
            &[GRID, "../.."],
        ),
        (
            r#"{"pid": "17", "name": "Monday", "data": "2x2:d"}"#,
            &["../.."],
        ),
        (
            r#"{"pid": 12, "genre": "yin-yang", "problem": "2 2\n- 1\n- -"}"#,
            &["error: line 1: this record is marked"],
        ),
        (
            "{\"data\": [{\"u\": \"2x2:d\"},\n{\"u\": \"2x1:b\"}]}",
            &["../..", ".."],
        ),
        ("{Easy set}\n2x2:d", &["../..", "line 1: skipped"]),
        ("['2x2:d', 3],", &["../..", "line 1: ignored the text"]),
    ] {
        assert_outcome(text, expected);
    }
    let cut = "{\"u\": \"2x2:d\", \"m\": [\n{\"u\": \"3x3:i\"}\n{\"u\": \"4x4:p\"}";
    assert_eq!(
        Reader::new(cut.as_bytes())
            .map(|entry| entry.is_ok())
            .collect_vec(),
        [false, true, true]
    );
}

#[test]
fn a_sized_grid_ends_with_its_rows() {
    assert_outcome(
        "2 3\n...\n.#.\n# the next one\n2 3\n#..\n...\n1 2\n.#",
        &[".../.#.", "#../...", ".#"],
    );
    assert_outcome(
        "2 3\n...\n.#.\n...",
        &["error: line 4: the size line promises 2 rows"],
    );
    assert_outcome(
        "2 3\n...\n.#.\n2",
        &["error: line 4: the size line promises 2 rows"],
    );
    assert_outcome(
        "2 3\n...\n.#.\n# last row\n..#",
        &["error: line 5: the size line promises 2 rows"],
    );
    for comment in ["# No.12", "# 1 of 30", "# 10x10"] {
        assert_outcome(&format!("1 5\n.....\n{comment}\n1 2\n.#"), &[".....", ".#"]);
    }
}

#[test]
fn a_refusal_says_what_the_input_seems_to_be() {
    let penpa = |from: &str, to: &str| {
        penpa_link(&penpa_text(&GRID.parse().unwrap(), Marks::NONE).replace(from, to))
    };
    for (text, cause) in [
        ("https://www.puzzle-light-up.com/?pl=0f3a&size=1", "`task`"),
        (
            "https://swaroopg92.github.io/penpa-edit/#m=solve",
            "holds no puzzle",
        ),
        ("https://example.org/page?id=7", "holds no puzzle"),
        ("b1dBa2bBg1a0cBa1bBi2dBb", "put `7x7:` in front"),
        ("6 6 1\n6 5 6\n6 6 6", "matrix of integers"),
        ("[[-1, -1, 2],\n [-2, -1, -1]]", "matrix of integers"),
        ("{\"board\": [[9, 9], [9, 1]]}", "matrix of integers"),
        ("[\"0.2..\", \".....\"]", "each row on a line"),
        ("\"0 2  \",\n\"     \",\n\"X  0X\",", "spaces for white"),
        ("WW2W\nWBWW\nWWWW", "a grid with `W`, `B`"),
        ("3\n3\n1 1 1\n1 2 1\n2 2 0\n3 3 2\n3 1 1", "`--from xy`"),
        (
            &penpa("[\"2\"", "[12"),
            "`12` at r1c3, so it is another puzzle",
        ),
        (&penpa("zT:[]", "zT:[[1,2]]"), "`thermo`"),
        (&penpa("square", "hex"), "`hex`"),
        (
            r#"<Legup><puzzle name="LightUp"><board size="2"><cell value="1" x="0" y="0"/>"#,
            "no such place",
        ),
        ("2 4 0 1\n1 2 2 1\n1 1 1 1", "at least 1 dose"),
        ("report2024", "is not a game ID"),
        (&penpa("", "")[..90], "cut off"),
        (&penpa_link(&" ".repeat(9 << 20)), "limit of 8 MiB"),
        (&"[".repeat(100_000), "limit of 64"),
        (&format!("<Legup>{}", "<a>".repeat(100_000)), "limit of 64"),
        (
            "<Legup><puzzle name=\"Sudoku\"/></Legup>",
            "`Sudoku`, not Light Up",
        ),
        (
            "<Legup><puzzle name=\"LightUp\"><board size=\"2\"><cells><cell value=\"1\" x=\"2\" y=\"0\"/>",
            "outside",
        ),
    ] {
        let found = outcome(text);
        assert!(
            found[0].starts_with("error") && found[0].contains(cause),
            "{found:?} lacks {cause:?}"
        );
    }
}
