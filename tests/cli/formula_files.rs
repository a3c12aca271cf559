//! What an encoder prints is read as its author meant it, or refused with the cause.

use serde_json::json;

use crate::sandbox::{PROJECT, Run, Sandbox};

/// It has 3 solutions.
const BOARD: &str = "3x2:aBd";

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("{PROJECT}/tests/cases/formulas/{name}")).unwrap()
}

/// Runs a command with an encoder that prints `formula`. The optimum of `garden.in` is 1, and of
/// `barren.in` 0.
fn with(formula: impl AsRef<[u8]>, command: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox
        .write("formula", formula)
        .write("garden.in", case("garden.in"))
        .write("barren.in", "1 2 1 1\n2 2\n");
    sandbox.run(&format!("{command} --encoder 'contestant print formula'"))
}

#[track_caller]
fn assert_verdict(formula: impl AsRef<[u8]>, puzzle: &str, verdict: &str, code: i32) -> Run {
    with(formula, &format!("audit {puzzle} --json"))
        .exits(code)
        .has(json!({"results": [{"verdict": verdict}]}))
}

#[test]
fn right_formulas_of_a_garden_are_exact() {
    for name in [
        "garden-plain.lp",
        "garden-binary-on-its-heading.lp",
        "garden-row-on-its-heading.lp",
        "garden-bracket-names.lp",
        "garden-marker-without-bounds.mps",
        "garden-sense-in-lower-case.mps",
    ] {
        assert_verdict(case(name), "garden.in", "exact", 0);
        with(case(name), "solve garden.in --json")
            .exits(0)
            .has(json!({"flowers": 1}));
    }
}

#[test]
fn right_formulas_of_a_board_are_exact() {
    for name in [
        "board-percent-ending.cnf",
        "board-named-in-comments.cnf",
        "board-big-m.lp",
    ] {
        assert_verdict(case(name), BOARD, "exact", 0);
        with(case(name), &format!("count {BOARD}"))
            .exits(0)
            .prints("3\n");
    }
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let plain = format!("\\ a comment\n{}", case("garden-plain.lp"));
    let utf16: Vec<_> = format!("\u{feff}{plain}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for formula in [plain.replace('\n', "\r").into_bytes(), utf16] {
        assert_verdict(formula, "garden.in", "exact", 0);
    }
}

#[test]
fn a_formula_that_cannot_be_meant_is_bad_input() {
    for (name, puzzle, cause) in [
        (
            "garden-semi-continuous.lp",
            "garden.in",
            "line 16: semi-continuous variables are not supported",
        ),
        (
            "garden-by-glpk.mps",
            "garden.in",
            "the objective is minimised, but flowers are not negated in it",
        ),
        (
            "board-own-labels.lp",
            BOARD,
            "expected `bulb_r1c1`, `bulb_r1c3`, `bulb_r2c1` and so on",
        ),
    ] {
        for command in ["solve", "audit"] {
            with(case(name), &format!("{command} {puzzle}"))
                .exits(2)
                .remarks(cause);
        }
    }
}

#[test]
fn where_nothing_grows_an_objective_need_not_rise_above_zero() {
    let rows = "green_r1c1 + green_r1c2 = 1\nred_r1c1 + red_r1c2 = 1\ngreen_r1c1 + red_r1c1 = 1";
    assert_verdict(
        format!("min penalty\nst\n{rows}\nend"),
        "barren.in",
        "exact",
        0,
    );
}

#[test]
fn only_a_witness_that_holds_exactly_makes_a_formula_loose() {
    let board = |rows: &str| {
        case("board-big-m.lp").replace("row: bulb_r2c1 + bulb_r2c2 + bulb_r2c3 <= 1", rows)
    };
    let sum = "bulb_r2c1 + bulb_r2c2 + bulb_r2c3";
    assert_verdict(
        board(&format!("{sum} - 3 third <= 1\n 21 third <= 7")),
        BOARD,
        "loose",
        1,
    );
    assert_verdict(board(&format!("{sum} <= 1.999999999")), BOARD, "unknown", 3)
        .says("exact arithmetic");

    let garden = |weight: &str| case("garden-plain.lp").replace("2 y", &format!("{weight} y"));
    assert_verdict(garden("1"), "garden.in", "loose", 1);
    assert_verdict(garden("1.000000001"), "garden.in", "unknown", 3);
}

#[test]
fn an_objective_that_counts_nothing_is_bad_input() {
    for objective in ["y + endless", "y + 0.5", "y + nan z", "y + 1e400 z"] {
        let formula = case("garden-plain.lp").replace("flowers: y", objective);
        with(formula, "audit garden.in").exits(2);
    }
}

#[test]
fn scips_solution_of_an_opb_export_is_decoded() {
    let solution = "solution status: optimal solution found\nobjective value: 0\nx1 1 \t(obj:0)\nx4 1 \t(obj:0)\n";
    Sandbox::new()
        .write("answer", solution)
        .run("decode 2x2:d answer --model sat-cells")
        .exits(0)
        .says("*.\n.*\n");
}
