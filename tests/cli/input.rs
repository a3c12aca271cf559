//! Input as people have it, and input that is bad. The formats themselves are tested in the
//! library.

use serde_json::json;

use crate::UNIQUE;
use crate::sandbox::{PROJECT, Sandbox, feed, includes, run};

#[test]
fn every_format_converts_back() {
    for format in ["tatham", "puzz.link", "pzprv3", "janko", "text"] {
        let written = run(&format!("convert {UNIQUE} --to {format}"))
            .exits(0)
            .stdout;
        feed("convert --to tatham", &written)
            .exits(0)
            .prints(&format!("{UNIQUE}\n"));
    }
    run("convert http://pzv.jp/p?akari/5/3/5ck.h0./ --to tatham").prints(&format!("{UNIQUE}\n"));
    run("solve 104x2:zzzzzzzz").exits(0);
}

#[test]
fn what_is_lossy_is_said() {
    run("solve '7x7#123'").exits(2).remarks("seed");
    feed("convert --to tatham", "...").exits(2).remarks("2");
    run(&format!("convert {UNIQUE} --to judge"))
        .exits(0)
        .remarks("square");
}

#[test]
fn bad_input_names_the_file_the_line_and_the_cause() {
    let cases = [
        ("1\n2\n-2 -2\n-2\n", "bad.in:4", "ends"),
        ("1\n2\n-2 -2\n-2 7\n", "bad.in:4", "7"),
        ("2 2 1 1\n2 2\n1 1\n1\n", "bad.in:4", "surplus"),
        ("2 2 2 1\n2 2\n1 1\n", "bad.in:1", "sites"),
        ("99999x99999:a\n", "bad.in:1", "2000"),
        ("...\n.#\n...\n", "bad.in:2", "row 2"),
    ];
    for (text, place, cause) in cases {
        Sandbox::new()
            .write("bad.in", text)
            .run("solve bad.in")
            .exits(2)
            .prints("")
            .remarks(place)
            .remarks(cause);
    }
    run("solve absent.in").exits(2).remarks("absent.in");
    run("solve").exits(2).remarks("no puzzle");
}

#[test]
fn a_bad_line_does_not_stop_a_batch() {
    let batch = format!("{UNIQUE}\n2x2:zz\n2x2:d\n");
    feed("count", &batch)
        .exits(2)
        .remarks(":2:")
        .says("1\n")
        .says("2\n");
    let objects = feed("count --json", &batch).exits(2).objects();
    let expected =
        json!([{"count": 1}, {"count": null, "source": {"index": 2, "line": 2}}, {"count": 2}]);
    assert!(objects[1]["error"].is_string() && includes(&objects.into(), &expected));
}

#[test]
fn numbers_that_are_both_puzzles_follow_the_first_line_or_the_flag() {
    let (garden, boards) = ("2 2 1 1\n2 1\n1 2\n", "2\n2\n1 1\n2 1\n1\n2\n");
    feed("solve", garden).prints("2\n");
    feed("solve", boards).prints("no solution\nno solution\n");
    feed("solve --puzzle light-up", garden).prints("no solution\nno solution\n");
    feed("solve --puzzle garden", boards).prints("2\n");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let refused = feed("solve", "2x2:\x1b[2Jd").exits(2);
    assert!(!refused.stderr.contains('\x1b'), "{refused:?}");
}

#[test]
fn the_command_describes_itself() {
    run("--version").exits(0).says(env!("CARGO_PKG_VERSION"));
    for shell in ["bash", "zsh", "fish"] {
        run(&format!("completions {shell}"))
            .exits(0)
            .says("no-fallback");
    }
    run("solve --engine quantum").exits(2).remarks("native");
}

#[test]
fn a_typed_grid_in_place_of_a_file_gets_a_hint() {
    run("solve '0.2../...../#..0#'")
        .exits(2)
        .remarks("standard input");
}

#[test]
fn no_line_is_dropped_or_merged_without_a_word() {
    feed("count", "....\n#BB.\n....\n")
        .exits(2)
        .remarks("<stdin>:2");
    feed("count", "pzprv3\nlightup\n1\n1\n.\n2x2:d\n")
        .prints("1\n")
        .remarks("<stdin>:6: ignored `2x2:d`");
    feed("count", &"0.2../...../#..0#\n".repeat(2))
        .exits(0)
        .prints("1\n1\n");
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{PROJECT}/tests/cases/files/{name}")).unwrap()
}

#[test]
fn another_genre_or_a_variant_is_refused_unless_light_up_is_asked_for() {
    for (text, sign) in [
        (sample("penpa-shakashaka.txt"), "`shakashaka`"),
        (sample("janko-variant.txt"), "`variant diagonal`"),
        (sample("penpa-variant-rules.txt"), "Akari variant"),
        (sample("variant-link.txt"), "variant rules"),
        ("akari/v:/5/3/5ck.h0./".to_owned(), "variant rules"),
    ] {
        for command in ["solve", "convert --to puzz.link", "check"] {
            feed(command, &text)
                .exits(2)
                .prints("")
                .remarks(sign)
                .remarks("--puzzle light-up");
        }
        feed("convert --to tatham --puzzle light-up", &text)
            .exits(0)
            .prints(&format!("{UNIQUE}\n"));
    }
}

#[test]
fn a_turned_view_is_the_board() {
    feed("convert --to text", &sample("penpa-turned.txt"))
        .exits(0)
        .prints("#.0\n...\n..2\n0..\n#..\n");
}

#[test]
fn a_link_must_have_the_cells_of_its_board() {
    run("solve akari/5/3/5ck.h0")
        .exits(2)
        .prints("")
        .remarks("akari/5/3/5ck.h0g`")
        .remarks("akari/5/3/5ck.h0./`");
    run("solve akari/5/3/5ck.h")
        .exits(2)
        .prints("")
        .remarks("akari/5/3/5ck.hh`");
    run("solve akari/4/3/5ck.h0./")
        .exits(2)
        .prints("")
        .remarks("too many cells");
    run("convert akari/5/3/5ck.h0.z --to tatham")
        .exits(0)
        .prints(&format!("{UNIQUE}\n"));
}

#[test]
fn a_row_of_other_symbols_is_no_title() {
    feed("solve", "B W W\n. . .\n. 1 .\n")
        .exits(2)
        .prints("")
        .remarks("<stdin>:1: `B W W` looks like a row");
}

#[test]
fn a_letter_o_for_zero_is_never_ignored() {
    let typed = "O.2../...../#..O#";
    for command in [
        "solve",
        "count",
        "analyze",
        "compare",
        "check - answer",
        "convert --to tatham",
    ] {
        feed(command, typed)
            .exits(2)
            .prints("")
            .remarks("a zero or a bulb?");
    }
    feed("convert --to text", typed).exits(0).says("*.2..");
    feed("count --keep-marks", "O./..").exits(0).prints("1\n");
    feed("count", "O./.O")
        .exits(0)
        .prints("2\n")
        .remarks("ignored the bulbs");
}

#[test]
fn other_genres_of_a_data_set_are_skipped_and_counted_once() {
    let other = "{\"url\": \"https://puzz.link/p?nurikabe/2/2/1i\"}\n";
    let mixed = format!("{other}{{\"url\": \"https://puzz.link/p?akari/2/2/j\"}}\n{other}");
    for command in ["count", "export --model sat-runs --to cnf"] {
        assert_eq!(
            feed(command, &mixed)
                .exits(0)
                .remarks("skipped 2 records")
                .stderr
                .lines()
                .count(),
            1
        );
    }
    feed("count", other)
        .exits(2)
        .remarks("no record is Light Up");
}

#[test]
fn a_link_to_another_editor_is_not_taken_for_a_file() {
    let link = "pedros.works/paper-puzzle-player?W=4x4&L-N=(2)5&G=akari";
    run(&format!("solve 'https://{link}'"))
        .exits(2)
        .remarks("this link is not known");
    run(&format!("solve '{link}'"))
        .exits(2)
        .remarks("this link is not known");
    feed("solve", &format!("https://{link}"))
        .exits(2)
        .remarks("this link is not known");
}
