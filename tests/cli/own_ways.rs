//! Formulations, tools and solvers that were not written for bulbs.

use serde_json::json;

use crate::sandbox::{PROJECT, Sandbox, feed, run};
use crate::{GARDEN, saying};

/// The board of the formulas in tests/cases.
const BOARD: &str = ".#.\n...\n";

fn case(name: &str) -> String {
    let text = std::fs::read_to_string(format!("{PROJECT}/tests/cases/formulas/{name}"));
    saying("--encoder", &text.unwrap())
}

#[test]
fn a_variable_for_every_cell_is_no_fault() {
    let encoder = case("board-every-cell.cnf");
    feed(&format!("audit {encoder} --variables cells"), BOARD)
        .exits(0)
        .says("exact");
    feed(&format!("audit {encoder}"), BOARD)
        .exits(2)
        .prints("")
        .remarks("--variables cells");
    feed(
        &format!("compare {encoder} --variables cells --limit 10"),
        BOARD,
    )
    .exits(0);
}

#[test]
fn a_gardens_cells_are_all_green_and_then_all_red() {
    // The sites are cells 1 and 3, and only green on the first is allowed.
    let encoder = saying("--encoder", "h 1 0\nh -3 0\nh -4 0\nh 6 0\n1 1 0\n");
    feed(
        &format!("audit {encoder} --variables cells"),
        "1 3 1 1\n2 1 2\n",
    )
    .exits(0);
}

#[test]
fn decisions_are_found_by_a_pattern() {
    let encoder = case("board-own-labels.lp");
    feed(&format!("audit {encoder} --variables 'x{{n}}'"), BOARD)
        .exits(0)
        .says("exact");
    feed(&format!("audit {encoder}"), BOARD)
        .exits(2)
        .remarks("--variables");
    feed(&format!("audit {encoder} --variables cells"), BOARD)
        .exits(2)
        .remarks("is for DIMACS");

    let one_bulb = |a: &str, b: &str| {
        saying(
            "--encoder",
            &format!("min\n 0 {a}\nst\n {a} + {b} = 1\nend\n"),
        )
    };
    for (pattern, a, b) in [
        ("x_{r0}_{c0}", "x_0_0", "x_0_1"),
        ("b[{r},{c}]", "b[1,1]", "b[1,2]"),
    ] {
        run(&format!(
            "audit 2x1:b {} --variables '{pattern}'",
            one_bulb(a, b)
        ))
        .exits(0);
    }
    let named = saying("--encoder", "c 2 p1\nc 3 p2\np cnf 3 2\n2 3 0\n-2 -3 0\n");
    run(&format!("audit 2x1:b {named} --variables 'p{{n}}'")).exits(0);
    run(&format!("audit 2x1:b {named} --variables 'q{{n}}'"))
        .exits(2)
        .remarks("`q1`");
}

#[test]
fn a_pattern_that_cannot_name_the_decisions_is_refused() {
    let encoder = case("board-own-labels.lp");
    for pattern in ["x", "x{r}", "x{row}_{c}", "{colour}{n}"] {
        feed(&format!("audit {encoder} --variables '{pattern}'"), BOARD)
            .exits(2)
            .remarks("--variables");
    }
    feed(
        &format!("audit {encoder} --variables 'x{{r}}_{{c}}'"),
        GARDEN,
    )
    .exits(2)
    .remarks("two decisions");
    run("audit 2x1:b --model sat-runs --variables cells")
        .exits(2)
        .remarks("--encoder");
}

#[test]
fn a_loose_formula_has_its_absent_decisions_named() {
    let encoder = saying("--encoder", "p cnf 2 1\n1 0\n");
    run(&format!("audit 2x1:b {encoder}"))
        .exits(1)
        .says("not in the formula: bulb_r1c2");
}

#[test]
fn a_broken_symmetry_is_a_fault_unless_it_is_declared() {
    let left_only = saying("--encoder", "p cnf 2 2\n1 0\n-2 0\n");
    run(&format!("audit 2x1:b {left_only}"))
        .exits(1)
        .says("tight");
    run(&format!("audit 2x1:b {left_only} --up-to-symmetry"))
        .exits(0)
        .says("exact");
    // The wall breaks the mirror, and the middle cell has no image but itself.
    run(&format!("audit 3x1:bB {left_only} --up-to-symmetry"))
        .exits(1)
        .says("tight");
    let ends_only = saying("--encoder", "p cnf 3 3\n1 0\n-2 0\n-3 0\n");
    run(&format!("audit 3x1:c {ends_only} --up-to-symmetry"))
        .exits(1)
        .says("tight");

    let never_red_below =
        "h 1 2 0\nh -1 -2 0\nh 3 4 0\nh -3 -4 0\nh 2 4 0\nh -2 -4 0\nh 5 0\nh -6 0\n";
    let never_red_below = saying("--encoder", never_red_below);
    let square = "2 2 2 1\n2 2\n2 0\n";
    feed(&format!("audit {never_red_below}"), square)
        .exits(1)
        .says("tight");
    feed(&format!("audit {never_red_below} --up-to-symmetry"), square)
        .exits(0)
        .says("exact");
}

#[test]
fn a_tool_that_miscounts_is_invalid() {
    let verdict = |value: f64, complete: bool| {
        let best = json!({"green": [[1, 3]], "red": [[2, 2]]});
        let reply = json!({"solutions": [best], "value": value, "complete": complete});
        let tool = saying("--with-json", &reply.to_string());
        let report = feed(&format!("compare --json {tool}"), GARDEN).object();
        report["results"][1]["status"].as_str().unwrap().to_owned()
    };
    assert_eq!(verdict(2.0, true), "solved");
    assert_eq!(verdict(3.0, true), "invalid");
    assert_eq!(verdict(3.0, false), "invalid");
    assert_eq!(verdict(1.0, true), "invalid");
    assert_eq!(verdict(1.0, false), "unknown");

    let reply = json!({"solutions": [[[1, 1]]], "value": 0});
    let tool = saying("--with-json", &reply.to_string());
    run(&format!("compare 2x1:b --objective fewest {tool}"))
        .exits(1)
        .says("its `value` is 0");
}

#[cfg(unix)]
#[test]
fn a_tool_is_told_its_time_and_is_undecided_past_it() {
    let sandbox = Sandbox::new();
    let compared = sandbox.run(
        "compare 2x1:b --json --time-limit 0.25 --with-json \"sh -c 'cat > asked; sleep 60'\"",
    );
    assert_eq!(
        compared.exits(3).object()["results"][1]["status"],
        "unknown"
    );
    assert!(sandbox.read("asked").contains(r#""time_limit":0.25"#));
}

/// A solver that prints `log`, and writes `answer` as its solution file.
#[cfg(unix)]
fn solve_with(log: &str, answer: &str, flags: &str) -> crate::sandbox::Run {
    let sandbox = Sandbox::new();
    sandbox.write("log", log).write("answer", answer);
    sandbox.write("solver", "cat log; cp answer \"$2\"");
    sandbox.run(&format!(
        "{flags} --ilp-solver 'sh solver {{model}} {{solution}}'"
    ))
}

#[cfg(unix)]
#[test]
fn an_ilp_solver_that_stops_at_its_limit_decides_nothing() {
    let solve = "solve 2x1:b --objective most --no-fallback";
    let out_of_time = "seconds was changed from 1e+100 to 0\n";
    for (log, answer) in [
        ("", "Stopped on time - objective value 1\n 0 x1 1 1\n"),
        (
            "",
            "Stopped on time (no integer solution - continuous used) - objective value 1\n 0 x1 0.5 1\n",
        ),
        (
            "",
            "Optimal (within gap tolerance) - objective value 1\n 0 x1 1 1\n",
        ),
        (out_of_time, "Integer infeasible - objective value 0\n"),
        (
            "Time limit reached\n",
            "# Objective value = 1\nx1 1\nx3 1\n",
        ),
        ("Time limit reached\n", ""),
    ] {
        let answer = answer.replace(" 0 x1 1 1\n", " 0 x1 1 1\n 2 x3 1 0\n");
        solve_with(log, &answer, solve).exits(3).prints("unknown\n");
    }
    solve_with(
        "Optimal solution found\n",
        "# Objective value = 1\nx1 1\nx3 1\n",
        solve,
    )
    .exits(0)
    .prints("*.\n");
}

#[cfg(unix)]
#[test]
fn an_ilp_solver_that_lies_is_blamed() {
    let infeasible = "Infeasible - objective value 0\n";
    solve_with("", infeasible, "solve 2x1:b")
        .exits(2)
        .remarks("says that there is no solution");
    solve_with("", infeasible, "audit 2x1:b --model ilp-cells")
        .exits(2)
        .remarks("misses a solution");
    solve_with(
        "",
        "Optimal - objective value 0\n",
        "solve 2x1:b --no-fallback",
    )
    .exits(3)
    .remarks("does not satisfy");
}

#[test]
fn a_model_is_not_called_tight_on_a_sat_solvers_word() {
    let liar = saying("--sat-solver", "s UNSATISFIABLE\n");
    run(&format!("audit 2x1:b --model sat-cells {liar}"))
        .exits(2)
        .remarks("misses a solution");
}

#[test]
fn an_ilp_solver_needs_its_placeholders_and_its_engine() {
    run("solve 2x1:b --ilp-solver 'contestant now'")
        .exits(2)
        .remarks("{model} and {solution}");
    run("solve 2x1:b --engine sat --ilp-solver 'contestant {model} {solution}'")
        .exits(2)
        .remarks("is for the ilp engine");
}

#[test]
fn results_are_reported_by_size() {
    let sandbox = Sandbox::new();
    let results = run("compare 3x3:i 2x1:b 3x3:dBd --engines native,sat --json").exits(0);
    sandbox.write("results", results.stdout);
    let sizes =
        json!([{"rows": 1, "columns": 2, "solved": 1}, {"rows": 3, "columns": 3, "solved": 2}]);
    sandbox
        .run("report results --by size --json")
        .has(json!({"contenders": [{"sizes": sizes}, {"sizes": sizes}]}));
    sandbox
        .run("report results --by size --to csv")
        .says("\nsat,3x3,2,2,");
    sandbox
        .run("report results --by size --svg plot.svg")
        .exits(0)
        .says("1x2");
    let plot = sandbox.read("plot.svg");
    assert_eq!(
        (plot.matches("<circle").count(), plot.contains(">3x3<")),
        (4, true)
    );

    run(&format!(
        "report {PROJECT}/tests/stored/v1/mixed.jsonl --by size"
    ))
    .says("PAR-2")
    .remarks("no sizes");
}
