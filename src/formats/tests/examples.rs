//! Inputs as people have them, and what each must give.

use super::*;

const ID: &str = "5x3:0a2gBb0B";
pub(super) const GRID: &str = "0.2../...../#..0#";
const SOLVED: &str = "0.2*./..*../#*.0#";
const SAVE_HEAD: &str = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :8:Light Up\n\
                         PARAMS  :3:9x9\nCPARAMS :10:5x3b20s2d0\nDESC    :8:0a2gBb0B\n";

/// Each board as a text grid with `/` between rows, then each warning; or the error.
pub(super) fn outcome(text: impl AsRef<[u8]>) -> Vec<String> {
    let entries = match read(text.as_ref(), None) {
        Ok(entries) => entries,
        Err(error) => return vec![format!("error: {error}")],
    };
    let show = |entry: &Entry| {
        let format = if matches!(entry.puzzle, Puzzle::Garden(_)) {
            Format::Judge
        } else {
            Format::Text
        };
        written(format, &entry.puzzle, &entry.marks)
            .unwrap()
            .trim_end()
            .replace('\n', "/")
    };
    entries
        .iter()
        .map(show)
        .chain(
            entries
                .iter()
                .flat_map(|entry| &entry.warnings)
                .map(Error::to_string),
        )
        .collect()
}

#[track_caller]
pub(super) fn assert_outcome(text: &str, expected: &[&str]) {
    let found = outcome(text);
    let matches = found.len() == expected.len()
        && found.iter().zip(expected).all(|(found, part)| {
            if part.contains("line ") {
                found.contains(part)
            } else {
                found == part
            }
        });
    assert!(matches, "{text:?} gave {found:?}, not {expected:?}");
}

#[test]
fn every_format_gives_the_same_board() {
    for text in [
        ID,
        "5x3b20s2d0:0a2gBaa0B",
        "\"5x3:0a2gBb0B\",,",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#5x3%3A0a2gBb0B",
        "<http://pzv.jp/p?akari/5/3/5ck.h0./>",
        "https://puzz.link/p?type=editor&lightup_edit/5/3/5ck%2Eh0./&fbclid=x",
        "“pzv.jp/p.html?bijutsukan/5/3/5ck.h0.”",
        "akari/5/3/5ck.h0./ # a comment",
        "https://puzz.link/p?akari/5/3/5ck.h0./?ref=mail",
        "www.kanpen.net/bijutsukan.html?problem=3/5/0_._2_._._/._._._._._/5_._._0_5_/",
        "3 5\n0 - 2 - -\n- - - - -\nx - - 0 x\n",
        "begin\npuzzle akari\nrows 3\ncols 5\nproblem\n0 - 2 - -\n- - - - -\nx - - 0 x\nend\n",
        "3 5\n0.2..\n.....\n#..0#",
        "# my puzzle\n0,.,2,.,.\n_;_;_;_;_\nX\t.\t.\t0\tX",
        "+-+-+-+-+-+\n|0| |2| | |\n+-+-+-+-+-+\n| | | | | |\n+-+-+-+-+-+\n|#| | |0|#|\n+-+-+-+-+-+\n",
        GRID,
    ] {
        assert_outcome(text, &[GRID]);
    }
}

#[test]
fn marks_are_read() {
    for text in [
        "pzprv3\nlightup\n3\n5\n0 . 2 # . \n. . # . . \n- # . 0 - \n. . - . . \n. . . . . \n. . . . . \ninfo:{\n \"a\": 1\n}\n",
        "pzprv3.1/akari/3/5/0 . 2 # . /. . # . . /- # . 0 - /",
        "https://puzz.link/p?pzprv3/lightup/3/5/0%20.%202%20%23%20./.%20.%20%23%20.%20./-%20%23%20.%200%20-",
        "3 5\n0 - 2 o -\n- - o - -\nx o - 0 x",
        "[setup]\npuzzle akari\n[problem]\n0 - 2 - -\n- - - - -\nx - - 0 x\n[solution]\n- - - o -\n- - o - -\n- o - - -\n[moves]\nZ;ab\n[end]",
        &format!(
            "{SAVE_HEAD}NSTATES :1:5\nSTATEPOS:1:4\nMOVE    :4:L4,0\nRESTART :8:0a2gBb0B\nSOLVE   :31:S;I3,0;L3,0;L2,1;L1,2;L0,1;L0,1\nMOVE    :4:L4,1\n"
        ),
    ] {
        assert_outcome(text, &[SOLVED]);
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let board: Puzzle = "5x5:0a2gBb0Bj".parse().unwrap();
    let garden = "2 3 1 1\n1 1 2\n0 2 1\n".to_owned();
    let samples = READABLE.map(|format| written(format, &board, &Marks::default()).unwrap());
    for sample in samples.iter().chain([&garden]) {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            "\u{feff}"
                .encode_utf16()
                .chain(sample.encode_utf16())
                .flat_map(bytes)
                .collect::<Vec<_>>()
        };
        let mut variants = vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        let edits = [
            ("\n", "\r\n"),
            ("\n", "\r"),
            ("\n", "\n\n"),
            ("\n", " \t\n"),
            ("-", "\u{2212}"),
            (" ", "\u{a0}"),
        ];
        let between_cells = [(" ", "\t"), (" ", ","), (" ", "; ")]
            .into_iter()
            .filter(|_| !sample.starts_with("SAVE"));
        variants.extend(
            edits
                .into_iter()
                .chain(between_cells)
                .map(|(from, to)| sample.replace(from, to).into_bytes()),
        );
        variants.extend(
            [
                "\u{feff}",
                "\n\n",
                "# a comment\n",
                "#\n",
                "Puzzle of the day\n\n",
            ]
            .map(|head| format!("{head}{sample}").into_bytes()),
        );
        variants.push(sample.trim_end().into());
        variants.push(format!("```text\n{sample}```\n").into());
        variants.push([b"# caf\xe9\n", sample.as_bytes()].concat());
        for variant in variants {
            let found = outcome(&variant);
            assert_eq!(
                found[0],
                outcome(sample)[0],
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
            assert!(
                found[1..].iter().all(|warning| warning.contains("skipped")),
                "{found:?}"
            );
        }
    }
}

#[test]
fn numbers_are_told_apart() {
    assert_outcome("2 2 1 1\n2 1\n1 2", &["2 2 1 1/2 1/1 2"]);
    assert_outcome("2\n2\n1 1\n2 1\n1\n2", &["11/21", "2"]);
    assert_outcome("2 3 1 1 1 1 2 1 2 1", &["2 3 1 1/1 1 2/1 2 1"]);
    assert_outcome("1 2 -2 -2 -2 -2", &["../.."]);
    assert_outcome("1 2 -2 -1\n0 -2", &[".#/0."]);
    assert_outcome(
        "1 2 1 1\n2 2\n1 2 1 1\n2 2",
        &["1 2 1 1/2 2", "1 2 1 1/2 2"],
    );
    assert_outcome("11\n..", &["11/.."]);
    assert_outcome("2\n..\n.1", &["../.1"]);
}

#[test]
fn what_is_assumed_is_said() {
    assert_outcome(
        "https://puzz.link/p?akari/2/1/k",
        &["..", "line 1: ignored 3 white cells"],
    );
    assert_outcome("https://puzz.link/p?akari/2/1/j", &[".."]);
    assert_outcome(
        "Sunday\n2x2:d easy",
        &[
            "../..",
            "line 1: skipped `Sunday`",
            "line 2: ignored the text",
        ],
    );
    assert_outcome("..\n..\n\n#.\n..", &["../..", "#./.."]);
    assert_outcome("...\n\n\n.#.", &["...", ".#."]);
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    for (text, error) in [
        ("", "line 1: the input holds no puzzle"),
        ("hello there", "line 1: `hello there` is not a game ID"),
        (
            ".../.#/...",
            "line 1: row 2 has 2 cells, but the grid is 3 wide",
        ),
        (
            "...\n#?.\n...",
            "line 2: `?` in row 2, column 2 is not a cell",
        ),
        ("#?..\n....", "line 1: `?` in row 1, column 2 is not a cell"),
        (".,,1\n.,#,", "line 1: row 1 has an empty cell"),
        (". 12 .\n. . . .", "line 1: `12` in row 1 is not one cell"),
        (
            "2 2\n. .\n. .",
            "line 1: `2 2` could be a row of clues or the grid's size",
        ),
        ("2 2\n- -\n- -\n- x", "line 4: line 1 promises 2 rows"),
        (
            "pzprv3\nlightup\n2\n2\n. .\n",
            "line 5: the input ends before row 2 of 2",
        ),
        (
            "pzprv3\nlightup\n2\n2\n. .\n. .\n1 .",
            "line 7: the file promises 2 rows",
        ),
        (
            "pzprv3\nnurikabe\n1\n1\n.",
            "line 2: the puzzle is `nurikabe`",
        ),
        (
            "2x2:d\n2x2:c",
            "line 2: the game ID has 3 cells, but 2x2 needs 4",
        ),
        ("2x2:a?b", "line 1: `?`, character 6 of the game ID"),
        ("5:zi", "line 1: a game ID starts with WIDTHxHEIGHT"),
        ("7x7b20s4d0#123", "line 1: this is a seed ID"),
        ("7x7#123", "line 1: this is a seed ID"),
        (
            "99999x99999:a",
            "line 1: a board of 99999 rows and 99999 columns is outside the limit",
        ),
        (
            "https://puzz.link/p?akari/2/2/hf",
            "line 1: `f`, character 2 of the link's cells",
        ),
        (
            "https://puzz.link/p?slither/2/2/j",
            "line 1: the puzzle is `slither`",
        ),
        ("https://example.com/abc", "line 1: this link is not known"),
        (
            "2\n1\n-2\n2\n-2 -2\n-2",
            "line 6: the input ends after 3 of the 4 cells of case 2",
        ),
        (
            "1\n2\n-2 -2\n5 -2",
            "line 4: 5 at r2c1 of case 1 is out of range",
        ),
        ("1\n2\n-2 -2\nx -2", "line 4: `x` is not a whole number"),
        ("1\n1\n-2\n-2", "line 4: surplus input"),
        ("1\n2001\n-2", "line 2: a board of 2001 rows"),
        (
            "2 2 1 1\n2 -1\n1 2",
            "line 2: -1 at r1c2 of the garden is out of range",
        ),
        (
            "2 2 1 1\n2 1\n1",
            "line 3: the input ends after 3 of the 4 cells",
        ),
        ("2 2 1 1\n2 1\n1 2 0", "line 3: surplus input"),
        ("1 4 1 1\n2 1 1 2\n1 1 1 1", "line 3: surplus input"),
        ("2 2 2 1\n2 1\n1 2", "line 1: too few sites"),
        (
            "2 2 0 1\n2 1\n1 2",
            "line 1: each colour needs at least 1 dose",
        ),
        (
            "501 2 1 1\n2 2",
            "line 1: a 501x2 garden is outside the limit",
        ),
        (
            &format!("{SAVE_HEAD}NSTATES :1:2\nSTATEPOS:1:2\n"),
            "line 8: the save file lacks some of its moves",
        ),
        (
            &format!("{SAVE_HEAD}STATEPOS:1:2\nMOVE    :4:L0,0\n"),
            "line 8: `L0,0` is not a move on a white cell",
        ),
    ] {
        assert_outcome(text, &[&format!("error: {error}")]);
    }
}

#[test]
fn a_long_line_is_told_by_its_start_and_read_whole() {
    let walls = vec!["#".repeat(300); 300].join("/");
    assert_outcome(
        &format!("big one: 300x300:{}", "B".repeat(90_000)),
        &[&walls, "line 1: ignored the text beside"],
    );
    assert_outcome(
        &format!("https://puzz.link/p?akari/300/300/{}", ".".repeat(90_000)),
        &[&walls],
    );
    assert_outcome(&"漢".repeat(90_000), &["error: line 1: `漢漢"]);
}

#[test]
fn endless_input_is_refused() {
    for byte in [b'1', b'.', b'a', b' ', b'\n', 0] {
        let error = Reader::open(std::io::repeat(byte), Hints::default())
            .unwrap()
            .next()
            .unwrap()
            .unwrap_err();
        assert!(error.to_string().contains("limit of 64 MiB"), "{error}");
    }
}

#[test]
fn ids_and_links_are_written_as_their_own_programs_do() {
    let write = |text: &str, format| written(format, &text.parse().unwrap(), &Marks::default());
    assert_eq!(write(GRID, Format::Tatham).unwrap(), format!("{ID}\n"));
    assert_eq!(
        write(GRID, Format::PuzzLink).unwrap(),
        "https://puzz.link/p?akari/5/3/5ck.h0./\n"
    );
    assert_eq!(
        write("../.1", Format::PuzzLink).unwrap(),
        "https://puzz.link/p?akari/2/2/ib\n"
    );
    assert_eq!(
        write("104x2:zzzzzzzz", Format::Tatham).unwrap(),
        "104x2:zzzzzzzz\n"
    );
    assert!(
        write("...", Format::Tatham)
            .unwrap_err()
            .to_string()
            .contains("at least 2 cells a side")
    );
}

/// Result files are matched up by these.
#[test]
fn ids_never_change() {
    assert_eq!(ID.parse::<Puzzle>().unwrap().id(), "92c934365717d85b");
    assert_eq!(
        "2 2 1 1\n2 1\n1 2".parse::<Puzzle>().unwrap().id(),
        "9855531cf1bdf03e"
    );
}

#[test]
fn blank_spreadsheet_cells_are_never_dropped() {
    for text in [
        ",,1,,\n#,,,,\n,,,,2\n",
        "\t1\t\n#\t\t\n\t\t#\n",
        "#,,\n,,\n,,#\n",
        "#,1,\n#,2,\n",
        ",*\n,#\n",
    ] {
        let found = outcome(text);
        assert!(
            matches!(&found[..], [error] if error.starts_with("error") && error.contains("white cell")),
            "{found:?}"
        );
    }
    assert_outcome(",.,1,,\n,#,.,,\n", &[".1/#."]);
}

#[test]
fn what_shares_a_line_with_a_fence_is_never_dropped() {
    assert_outcome(&format!("2x2:d\n```{ID}```\n"), &["../..", GRID]);
    assert_outcome("```https://puzz.link/p?akari/5/3/5ck.h0./\n```\n", &[GRID]);
    for text in [
        "```0.2..\n.....\n#..0#\n```\n",
        "```xx\n..\n```\n",
        "```1\n1\n1\n-2\n```\n",
    ] {
        assert_outcome(text, &["error: line 1"]);
    }
}

#[test]
fn a_title_ends_the_grid_above_it() {
    assert_outcome(
        "..\n.#\nPuzzle two\n#.\n..\n",
        &["../.#", "#./..", "line 3: skipped"],
    );
}

#[test]
fn a_wrong_header_gets_the_right_one() {
    for text in [
        "3\n-2 -2 -2\n-2 1 -2\n-2 -2 -2\n",
        "2 3\n-2 -2 -2\n-2 1 -2\n",
    ] {
        assert!(outcome(text)[0].contains("starts with the number of cases"));
    }
}

#[test]
fn whole_numbers_may_have_an_exponent() {
    assert_outcome("1\n2\n-2.000e+00 1.000e+00\n-1E+00 -0.2e+01\n", &[".1/#."]);
    assert!(outcome("1\n1\n1.5e+00\n")[0].contains("not a whole number"));
}

#[test]
fn a_mistyped_row_does_not_pass_for_a_comment() {
    for row in ["#BB.", "#BBB", "# B B .", "#.abcd..", "#... my note"] {
        assert_outcome(&format!("....\n{row}\n...."), &["error: line 2"]);
        assert_outcome(&format!("....\n{row}"), &["error: line 2"]);
    }
    assert_outcome("#BB.\n....", &["error: line 1"]);
    assert_outcome("..../#BBB/....", &["error: line 1"]);
    assert_outcome(
        "#BBB\n....",
        &["error: line 1: `#BBB` could be a comment or a mistyped row"],
    );
    assert_outcome("#\n....", &["....", "line 1: skipped `#` as a comment"]);
    for comment in [
        "# BB",
        "#comment",
        "#my puzzle",
        "## Puzzle 1 ##",
        "// ....",
        "# . is white, # is a wall",
    ] {
        assert_outcome(
            &format!("{comment}\n....\n{comment}\n#...\n{comment}"),
            &["..../#..."],
        );
    }
    assert_outcome("#\n# one\n#\n....", &["...."]);
}

#[test]
fn grids_are_not_merged_without_a_word() {
    assert_outcome(
        &format!("{GRID}\n{GRID}\n# third\n../.#"),
        &[GRID, GRID, "../.#"],
    );
    assert_outcome("0.2../\n...../\n#..0#", &[GRID]);
    assert_outcome("0.2../...../\n#..0#", &[GRID]);
    assert_outcome(
        "0.2../.....\n#..0#",
        &["error: line 2: the grid could go on here"],
    );
    assert_outcome(
        "../.#/\n../.#/",
        &["error: line 2: the grid could go on here"],
    );
    assert_outcome(
        "..\n.#\n# second\n#.\n..",
        &["error: line 3: the grid could go on here"],
    );
}

#[test]
fn what_follows_a_puzzle_is_reported() {
    let save = format!("{SAVE_HEAD}NSTATES :1:1\nSTATEPOS:1:1\n");
    for (text, warning) in [
        (
            "pzprv3\nlightup\n3\n5\n0 . 2 . .\n. . . . .\n- . . 0 -\n2x2:d",
            "line 8: ignored `2x2:d`",
        ),
        (
            "problem\n0 - 2 - -\n- - - - -\nx - - 0 x\n2x2:dd\n- -",
            "line 5: ignored `2x2:dd` and 1 more line",
        ),
        (
            "problem\n0 - 2 - -\n- - - - -\nx - - 0 x\nend\nThanks",
            "line 6: skipped `Thanks`",
        ),
        (
            "3 5\n0 - 2 - -\n- - - - -\nx - - 0 x\nThanks",
            "line 5: skipped `Thanks`",
        ),
        (
            &format!("{save}MOVE    :4:L1,0"),
            "line 9: the record `MOVE` is unknown, or one too many",
        ),
    ] {
        assert_outcome(text, &[GRID, warning]);
    }
    assert_outcome(
        &format!("{save}DESC    :1:o"),
        &["error: line 9: this DESC record contradicts line 6"],
    );
}

#[test]
fn the_smallest_save_file_has_a_symmetry_that_fits() {
    let save = written(
        Format::TathamSave,
        &"2x2:d".parse().unwrap(),
        &Marks::default(),
    )
    .unwrap();
    assert!(
        save.contains("\nPARAMS  :5:2x2s2\nCPARAMS :5:2x2s2\n"),
        "{save}"
    );
}
