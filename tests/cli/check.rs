//! `check`, for people and for judges.

use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

const EMPTY_2X2: &str = "1 2 -2 -2 -2 -2";

#[test]
fn broken_rules_are_named_with_their_cells() {
    feed("check", "*./.1")
        .exits(1)
        .says("r2c2 needs 1 bulb and has 0");
    feed("check", "*.*")
        .exits(1)
        .says("r1c1")
        .says("r1c3")
        .says("see each other");
    feed("check", "*#*").exits(0);
    feed("check --json", "*#.")
        .exits(1)
        .has(json!({"verdict": "wrong", "violations": [{"cells": [[1, 3]]}]}));
    feed("check --to svg", "*.*")
        .exits(1)
        .says("<svg")
        .says("see each other");
}

#[test]
fn a_claim_of_no_solution_is_checked() {
    feed(&format!("check {UNSOLVABLE} -"), "no solution").exits(0);
    feed("check 2x2:d -", "no solution").exits(1);
}

#[test]
fn a_garden_takes_a_number_or_a_placement() {
    let sandbox = Sandbox::new();
    sandbox.write("garden.in", "1 5 1 1\n2 2 1 1 2\n");
    let check = |answer: &str| sandbox.feed("check garden.in - --json", answer);
    check("1")
        .exits(0)
        .has(json!({"verdict": "correct", "better": null}));
    check(&sandbox.run("solve garden.in --json").stdout).exits(0);
    check("2").exits(1);
    check("0").exits(1).has(json!({"better": {"flowers": 1}}));
    check(r#"{"green": [[1, 1]], "red": [[1, 2]]}"#)
        .exits(1)
        .has(json!({"better": {"flowers": 1}}));
    check(r#"{"green": [[1, 1]], "red": [[1, 3]]}"#)
        .exits(1)
        .says("r1c3");
    check(r#"{"flowers": 1, "green": [[1, 1]], "red": [[1, 2]]}"#).exits(1);
    feed("check", GARDEN).exits(2).remarks("ANSWER");
}

#[test]
fn each_protocol_gives_its_judges_exit_codes() {
    // The input, the jury's answer, the contestant's, and the codes of testlib and Kattis.
    let cases = [
        (EMPTY_2X2, "1 0 0 1", "0 1 1 0", 0, 42),
        (EMPTY_2X2, "1 0 0 1", "\u{feff}0 1 \r\n1 0 \r\n", 0, 42),
        (EMPTY_2X2, "1 0 0 1", "1 1 0 0", 1, 43),
        (EMPTY_2X2, "1 0 0 1", "0 1 1", 2, 43),
        (EMPTY_2X2, "1 0 0 1", "0 1 1 0 0", 2, 43),
        (EMPTY_2X2, "1 1 0 0", "0 1 1 0", 3, 3),
        (EMPTY_2X2, "1 0", "garbage", 3, 3),
        ("1 2 -2 -2", "1 0 0 1", "0 1 1 0", 3, 3),
        (GARDEN, "2", "2", 0, 42),
        (GARDEN, "2", "3", 1, 43),
        (GARDEN, "1", "2", 3, 3),
    ];
    for (input, jury, answer, testlib, kattis) in cases {
        let sandbox = Sandbox::new();
        sandbox
            .write("in", input)
            .write("jury", jury)
            .write("out", answer)
            .write("feedback/keep", "");
        let label = ["ok", "wrong answer", "wrong output format", "FAIL"][testlib];
        for protocol in ["testlib", "oj"] {
            let ruled = sandbox
                .run(&format!("check --protocol {protocol} in out jury"))
                .exits(testlib as i32);
            assert!(ruled.stderr.starts_with(label), "{ruled:?}");
        }
        sandbox
            .feed("check --protocol kattis in jury feedback/", answer)
            .exits(kattis);
        assert!(sandbox.read("feedback/judgemessage.txt").starts_with(label));
    }
}

#[test]
fn testlib_reports_and_misuse() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in", EMPTY_2X2)
        .write("out", "<b>")
        .write("jury", "1 0 0 1");
    sandbox
        .run("check --protocol testlib in out jury report.xml -appes")
        .exits(2);
    let report = sandbox.read("report.xml");
    assert!(
        report.contains("presentation-error") && !report.contains("<b>"),
        "{report}"
    );
    sandbox.run("check --protocol oj in jury").exits(0);
    run("check --protocol testlib in").exits(3);
    run("check --protocol testlib in out --unknown").exits(3);
}

#[test]
fn an_answer_to_another_board_is_wrong() {
    let check = |answer| feed(&format!("check {UNIQUE} -"), answer);
    check("1.2*./..*../#*.0#")
        .exits(1)
        .says("wrong")
        .says("another board, which differs at r1c1");
    check("0.2*./..*../#*.00").exits(1).says("differs at r3c5");
    check("*#.../.*.../..*..").exits(1).says("differs at r1c2");
    check("0.2*x/..*../x*.0x").exits(1).says("differs at r1c5");
    check("*./.*").exits(1).says("another board, which is 2x2");
    feed("check 2x2:d -", "*#/#*")
        .exits(1)
        .says("differs at r1c2");
    feed("check 2x2:d -", "*x/x*").exits(0);
    assert_eq!(check("#.#*./..*../.*.0.").exits(0).stderr, "");
    for other in ["2x2:aBb", "3x3:i"] {
        feed("check 2x2:d -", &feed("solve --json", other).stdout)
            .exits(1)
            .says("`id` of another puzzle");
    }
    feed(
        "check 2x2:d -",
        r#"{"id": "mine", "bulbs": [[1, 1], [2, 2]]}"#,
    )
    .exits(0);
}

#[test]
fn an_answer_to_another_board_is_the_fault_of_its_case_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in", "2x2:d\n2x2:d\n")
        .write("good", "*./.*\n*./.*\n")
        .write("bad", "*#/.*\n*./.*\n");
    sandbox
        .run("check in bad")
        .exits(1)
        .says("case 1: wrong")
        .says("case 2: correct");
    sandbox
        .run("check in good bad")
        .exits(2)
        .remarks("the jury's answer to case 1 is wrong");
}

#[test]
fn the_help_tells_baekjoons_order_from_testlibs() {
    let help = run("check --help")
        .exits(0)
        .says("Baekjoon gives a checker INPUT JURY CONTESTANT")
        .stdout;
    assert!(
        !help
            .lines()
            .any(|line| line.contains("testlib") && line.contains("Baekjoon")),
        "{help}"
    );
}

#[test]
fn an_answer_that_is_not_understood_is_never_wrong() {
    let check = |answer| feed(&format!("check {UNIQUE} -"), answer);
    for answer in [
        "[(0, 3), (1, 2), (2, 1)]",
        "1 4\n2 3\n3 2",
        "0,1 1,0",
        "3 5\n0 0 0 1 0\n0 0 1 0 0\n0 1 0 0 0",
        r#"{"bulbs": [[0, 3], [1, 2], [2, 1]]}"#,
        "0*2L*/**L**/#L*0#",
        "0*2+*/**+**/#+*0#",
        "0.2+./..+../#+.0#",
        "0.2x./..x../#x.0#",
        "...1./..1../.1...",
        "0.2../...../#..0#\nbulbs at D1, C2 and B3",
        "..#/..*/.*./*../...",
        "-1",
    ] {
        check(answer).exits(2).prints("").remarks("<stdin>");
    }
    feed("check", "0*2L*/**L**/#L*0#").exits(2).prints("");
    for answer in [
        "0.2L./..*../#o.0#",
        "0.2@./..@../#@.0#",
        "r1c4 r2c3 r3c2",
        "00010\n00100\n01000",
        "0x2Lx/xxLxx/#Lx0#",
        "0.0,0.0,0.0,1.0,0.0\n0,0,1,0,0\n0,1,0,0,0",
    ] {
        check(answer).exits(0);
    }
    for answer in [
        "",
        "0 0 0 1 0",
        "0 0 0 1 0\n0 0 1 0 0\n0 1 0 0 0\n0",
        "0.2*./...../#*.0#",
        "unsolvable",
    ] {
        check(answer).exits(1).says("wrong");
    }
    check("0.2*./..*../#*.0#\n\nSolved by me")
        .exits(0)
        .remarks("<stdin>:3: skipped");
    let sandbox = Sandbox::new();
    sandbox.write("in", GARDEN);
    for (answer, code) in [
        ("2.0", 0),
        ("02", 0),
        ("-1", 1),
        ("2\n2", 1),
        ("2 flowers", 2),
        ("2\n1 3\n2 2", 2),
    ] {
        sandbox.feed("check in -", answer).exits(code);
    }
}

#[test]
fn long_lists_are_cut_and_counted() {
    let grid = |cell: &str| (cell.repeat(40) + "\n").repeat(40);
    let crowded = feed("check --json", &grid("*"))
        .exits(1)
        .has(json!({"violation_count": 2 * 40 * 39}))
        .object();
    assert_eq!(
        ["violations", "messages"].map(|list| crowded[list].as_array().unwrap().len()),
        [1000; 2]
    );
    feed("check", &grid("*")).says("and 3070 more");
    let dark = feed("check --json", &grid("."))
        .has(json!({"violations": [{"rule": "dark", "cell_count": 1600}]}));
    assert_eq!(
        dark.object()["violations"][0]["cells"]
            .as_array()
            .unwrap()
            .len(),
        1000
    );
    let wrong = grid(".").replacen('.', "4", 1);
    assert_eq!(feed("check", &wrong).stdout.matches("[_]").count(), 1599);
}

#[test]
fn numbers_are_read_as_testlib_reads_them() {
    let garden = [
        ("+2", 2),
        ("02", 2),
        ("-0", 2),
        ("2.0", 2),
        ("4294967298", 2),
        ("-1", 1),
    ];
    let board = [("0 1 +1 0", 2), ("0 01 1 0", 2), ("0 2 1 0", 1), ("-1", 1)];
    for (input, cases) in [(GARDEN, &garden[..]), (EMPTY_2X2, &board)] {
        for &(answer, code) in cases {
            Sandbox::new()
                .write("in", input)
                .write("out", answer)
                .run("check --protocol testlib in out")
                .exits(code);
        }
    }
    let sandbox = Sandbox::new();
    sandbox
        .write("in", GARDEN)
        .write("out", "2")
        .write("negative", "-1");
    sandbox
        .run("check --protocol testlib in out out report -APPES")
        .exits(0);
    assert!(sandbox.read("report").contains("accepted"));
    sandbox
        .run("check --protocol testlib in out negative")
        .exits(3);
}

#[test]
fn kattis_may_give_an_empty_jury_file_and_any_flags() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in", GARDEN)
        .write("jury", "\n")
        .write("out", "2")
        .write("feedback/keep", "");
    for flags in [
        "",
        "--foo",
        "float_tolerance 1e-6 -x",
        "--help",
        "--json",
        "--time-limit 5 --threads",
    ] {
        for (answer, code) in [("2", 42), ("1", 43)] {
            sandbox
                .feed(
                    &format!("check --protocol kattis in jury feedback {flags}"),
                    answer,
                )
                .exits(code);
        }
    }
    sandbox.run("check --protocol oj in out jury").exits(0);
    sandbox
        .run("check --protocol kattis in absent feedback")
        .exits(3);
    sandbox.run("check --protocol kattis --help").exits(0);
}

#[test]
fn an_input_is_held_to_the_judges_limits() {
    let rows = |cell: &str, rows: usize, columns: usize| {
        (vec![cell; columns].join(" ") + "\n").repeat(rows)
    };
    let boards = |count: usize, side| {
        format!("{count}\n") + &format!("{side}\n{}", rows("-2", side, side)).repeat(count)
    };
    let garden = |height: usize, width, doses| {
        format!("{height} {width} {doses}\n") + &rows("2", 2, width) + &rows("1", height - 2, width)
    };
    for legal in [
        boards(30, 7),
        boards(1, 1).replace('\n', " \r\n"),
        garden(50, 5, "5 5"),
        garden(2, 2, "1 1"),
    ] {
        assert_eq!(
            feed("check --judge-limits", &legal)
                .exits(0)
                .prints("legal: <stdin>\n")
                .stderr,
            ""
        );
    }
    for (illegal, reason) in [
        (boards(31, 1), "at most 30 boards"),
        (boards(1, 8), "the side of board 1 is 8"),
        (
            "2\n1\n-2\n2\n4 -2\n-2 -2\n".to_owned(),
            ":4: board 2 has no solution",
        ),
        (garden(51, 2, "1 1"), "rows is 51"),
        (garden(2, 1, "1 1"), "columns is 1"),
        (garden(2, 5, "6 1"), "G is 6"),
        (garden(2, 5, "1 0"), "R is 0"),
        (garden(2, 6, "1 1"), "sites is 12"),
        (garden(2, 2, "3 2"), "too few sites"),
        (
            garden(2, 2, "1 1") + "\n" + &garden(2, 2, "1 1"),
            "at most 1 garden",
        ),
        (format!("\u{feff}{}", boards(1, 1)), "byte-order mark"),
        (boards(1, 2).replace(' ', ","), "`-2,-2`"),
        (boards(1, 1) + "# note", "`#`"),
        ("2\n1\n-2\n".to_owned(), "ends"),
        (UNIQUE.to_owned(), "judge's format"),
        (String::new(), "no puzzle"),
    ] {
        feed("check --judge-limits", &illegal)
            .exits(1)
            .says("illegal")
            .says(reason);
    }
    feed("check --judge-limits", EMPTY_2X2)
        .exits(0)
        .remarks("line by line");
    feed("check --judge-limits --json", &boards(1, 8))
        .exits(1)
        .has(json!({"version": 1, "legal": false}));
    run("check --judge-limits absent.in").exits(2);
}
