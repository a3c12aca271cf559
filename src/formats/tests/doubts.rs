//! Input that could stand for another puzzle than the one read is refused.

use itertools::Itertools;

use super::collections::{penpa_link, penpa_text};
use super::examples::{GRID, assert_outcome, outcome};
use super::*;
use crate::PuzzleKind;

const JANKO_ROWS: &str = "0 - 2 - -\n- - - - -\nx - - 0 x\n";

/// A link for [`GRID`] with these fields after the cell size, and these genre tags.
fn penpa(view: &str, title: &str, rules: &str, tags: &str) -> String {
    let head =
        format!(",38,{view},228,152,31,31,0,0,0,0,Title: {title},Author: ,,{rules},OFF,false\n");
    let text = penpa_text(&GRID.parse().unwrap(), Marks::NONE).replacen(",38\n", &head, 1);
    penpa_link(&format!("{text}{}[{tags}]", "\n".repeat(12)))
}

fn penpa_with_rules(rules: &str) -> String {
    penpa("0,1,1", "", rules, "")
}

#[test]
fn other_rules_are_refused_unless_the_standard_ones_are_asked_for() {
    let unshaded = penpa_text(&GRID.parse().unwrap(), Marks::NONE).replacen("\"37\":4,", "", 1);
    for (text, sign) in [
        ("akari/v:/5/3/5ck.h0./".to_owned(), "variant rules"),
        ("A title\nakari/v:/5/3/5ck.h0./".to_owned(), "variant rules"),
        ("akari/x/5/3/5ck.h0./".to_owned(), "`x`"),
        ("akari/5/3/5ck.h0./a1b".to_owned(), "`a1b`"),
        (
            "akari/5/3/5ck.h0./ (a variant with mirrors)".to_owned(),
            "a variant",
        ),
        (
            "v:\npzprv3\nlightup\n3\n5\n0 . 2 . .\n. . . . .\n- . . 0 -".to_owned(),
            "variant rules",
        ),
        ("5x3t0:0a2gBb0B".to_owned(), "`t0`"),
        (format!("Shakashaka 12\n{GRID}"), "`Shakashaka 12`"),
        (format!("{GRID}\nDiagonal Akari"), "`Diagonal Akari`"),
        (
            format!("puzzle akari\nlayout hex\nproblem\n{JANKO_ROWS}"),
            "`layout hex`",
        ),
        (
            format!("problem\n{JANKO_ROWS}areas\n1 1 1 2 2\nend"),
            "`areas`",
        ),
        (
            r#"{"variant": true, "id": "5x3:0a2gBb0B"}"#.to_owned(),
            "`variant`",
        ),
        (
            r#"{"genre": "Hex Akari", "all": ["5x3:0a2gBb0B"]}"#.to_owned(),
            "`Hex Akari`",
        ),
        (
            r#"{"genre": "shakashaka", "id": "5x3:0a2gBb0B"}"#.to_owned(),
            "`shakashaka`",
        ),
        (
            r#"{"a": "akari/5/3/5ck.h0./", "b": "akari/v:/5/3/5ck.h0./"}"#.to_owned(),
            "variant rules",
        ),
        (
            r#"{"type": "Nurikabe", "id": "5x3:0a2gBb0B"}"#.to_owned(),
            "`Nurikabe`",
        ),
        (
            r#"{"rules": "Bulbs shine diagonally.", "id": "5x3:0a2gBb0B"}"#.to_owned(),
            "`diagonally`",
        ),
        (penpa("0,1,1", "", "", r#""akari","tapa""#), "`tapa`"),
        (penpa("0,1,1", "Mirror Akari", "", ""), "`Mirror Akari`"),
        (
            penpa_with_rules("Akari rules. Bulbs also shine diagonally."),
            "`diagonally`",
        ),
        (
            penpa_with_rules("Place a number in each cell."),
            "rules of its own",
        ),
        (penpa_link(&unshaded), "on no wall"),
    ] {
        let refusal = &outcome(&text)[0];
        assert!(
            refusal.contains(sign) && refusal.ends_with("`--puzzle light-up`"),
            "{text}: {refusal}"
        );
        let entries: Vec<_> = Reader::new(text.as_bytes())
            .puzzle(PuzzleKind::LightUp)
            .try_collect()
            .unwrap();
        assert_eq!(
            entries.into_iter().map(Entry::into_puzzle).collect_vec(),
            [GRID.parse().unwrap()],
            "{text}"
        );
    }
}

#[test]
fn the_standard_rules_may_be_spelled_out() {
    for text in [
        penpa(
            "0,1,1",
            "Night light",
            "Standard Akari rules apply.",
            r#""akari""#,
        ),
        penpa_with_rules(
            "Put bulbs on white cells so that all are lit.%2DNo two may see each other.",
        ),
        penpa_with_rules("A number counts the adjacent lights%2C not diagonally."),
        format!("puzzle akari\nvariant standard\nproblem\n{JANKO_ROWS}"),
        r#"{"variant": false, "genre": "Light Up", "id": "5x3:0a2gBb0B"}"#.to_owned(),
    ] {
        assert_outcome(&text, &[GRID]);
    }
    assert_outcome(&format!("Variant 2\n{GRID}"), &[GRID, "line 1: skipped"]);
}

#[test]
fn a_penpa_board_is_read_as_its_setter_shows_it() {
    for (view, grid) in [
        ("90,1,1", "#.0/.../..2/0../#.."),
        ("180,1,1", "#0..#/...../..2.0"),
        ("270,1,1", "..#/..0/2../.../0.#"),
        ("0,-1,1", "..2.0/...../#0..#"),
        ("0,1,-1", "#..0#/...../0.2.."),
        ("90,-1,1", "0.#/.../2../..0/..#"),
    ] {
        assert_outcome(&penpa(view, "", "", ""), &[grid]);
    }
    assert_outcome(
        &penpa("45,1,1", "", "", ""),
        &["error: line 1: this Penpa+ link is turned by `45`"],
    );
}

#[test]
fn every_cut_of_a_link_is_refused_with_whole_links_to_paste() {
    let link = "https://puzz.link/p?akari/7/7/5ck.hzi0.l2i.";
    assert!(link.parse::<Board>().is_ok());
    for end in "https://puzz.link/p?akari/7/7".len()..link.len() {
        let refusal = link[..end].parse::<Board>().unwrap_err();
        let offers = refusal
            .cause()
            .split('`')
            .filter(|piece| piece.starts_with("https"))
            .collect_vec();
        assert_eq!(
            offers.len(),
            1 + usize::from(end + 1 == link.len()),
            "{refusal}"
        );
        assert!(
            offers
                .iter()
                .all(|offer| offer.starts_with(&link[..end]) && offer.parse::<Board>().is_ok())
        );
    }
    assert!(outcome("akari/v:/2/2/i")[0].contains("akari/v:/2/2/ig`"));
}

#[test]
fn a_row_in_another_legend_is_no_title() {
    for (text, line) in [
        ("B W W\n. . .\n. 1 .", 1),
        ("BWW\n...\n.1.", 1),
        ("B,W,W,W\n.,.,.\n.,1,.", 1),
        ("B W W\n\n. . .\n\n. 1 .", 1),
        (". . .\n. 1 .\nB W", 3),
        (".....\n\n\nB W W\n. . .\n. 1 .", 4),
        ("problem\n- - -\n- 1 -\nB W W\nend", 4),
    ] {
        assert_outcome(text, &[&format!("error: line {line}: ")]);
    }
    for title in ["Easy", "Day 1", "Set7", "A B C D E F G"] {
        assert_outcome(
            &format!("{title}\n....\n.1.."),
            &["..../.1..", "line 1: skipped"],
        );
    }
    assert_outcome("A B C\n2 3\n...\n.1.", &[".../.1.", "line 1: skipped"]);
}

#[test]
fn a_grid_whose_end_or_legend_is_unclear_is_refused() {
    assert_outcome("...\n\n.#.", &["error: line 2: this blank line could be"]);
    assert_outcome(
        "...\n\n.#.\n...",
        &[".../.#./...", "line 2: skipped a blank line"],
    );
    assert_outcome(
        "...\n.#.\n\n#..\n...",
        &["error: line 3: this blank line could be"],
    );
    assert_outcome(
        "...\n.#.\n\n#..\n...\n\n..#\n...",
        &[".../.#.", "#../...", "..#/..."],
    );
    assert_outcome(
        "...\n\n.#.\n\n...",
        &[".../.#./...", "line 2: skipped a blank line"],
    );
    assert_outcome(
        "#x./...",
        &["error: line 1: beside `#`, `x` could be a wall or a dot"],
    );
    assert_outcome(
        "#X./...",
        &["error: line 1: beside `#`, `X` could be a wall or a dot"],
    );
    assert_outcome(
        "*L/#*",
        &["error: line 1: `*` and `L` cannot both be bulbs"],
    );
}

#[test]
fn a_file_that_contradicts_itself_is_refused() {
    assert_outcome(
        "2 3 1 1\n2 1\n1 1\n1 2",
        &["error: line 1: this line gives 2 rows of 3 cells"],
    );
    let record = |id| format!(r#"{{"puzzle": "light-up", "id": "{id}", "grid": [".."]}}"#);
    assert_outcome(
        &record("92c934365717d85b"),
        &["error: line 1: the `id` is that of another puzzle"],
    );
    assert_outcome(&record("monday"), &["..", "line 1: ignored the `id`"]);
}

#[test]
fn a_letter_o_is_a_bulb_only_where_that_is_plain() {
    let typed = "O.2../...../#..O#";
    assert!(
        typed
            .parse::<Board>()
            .unwrap_err()
            .cause()
            .contains("`O` at r1c1 a zero or a bulb?")
    );
    assert_eq!(typed.parse::<crate::Position>().unwrap().bulbs().len(), 2);
    for plain in ["O./.O", "0.2O./...../#..0#", "o./.."] {
        assert!(plain.parse::<Board>().is_ok(), "{plain}");
    }
}

#[test]
fn a_comment_a_files_info_and_a_records_sides_are_heeded() {
    let is_read = |text: &str| crate::Reader::new(text.as_bytes()).all(|entry| entry.is_ok());
    for (text, harmless, telling) in [
        ("# WORD\n..1.\n....\n", "Puzzle 7", "Shakashaka 7"),
        (
            "pzprv3\nlightup\n1\n2\n. . \ninfo:{\n \"isvariant\": WORD\n}\n",
            "false",
            "true",
        ),
        (
            r#"{"rows": WORD, "cols": 4, "puzzle": "..1.\n...."}"#,
            "2",
            "4",
        ),
    ] {
        assert!(is_read(&text.replace("WORD", harmless)), "{text}");
        assert!(!is_read(&text.replace("WORD", telling)), "{text}");
    }
}
