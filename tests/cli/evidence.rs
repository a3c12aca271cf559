//! What a user's solver or formula claims is tested, and a wrong claim is never put down to bulbs.

use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE, saying};

fn liar() -> String {
    saying("--sat-solver", "s UNSATISFIABLE")
}

fn contradictory_encoder() -> String {
    saying("--encoder", "p cnf 10 2\n1 0\n-1 0")
}

#[test]
fn a_false_unsolvable_is_an_error_with_its_witness() {
    let witness = "finds one with 3 bulbs (r1c4, r2c3, r3c2)";
    run(&format!("solve {UNIQUE} {}", liar()))
        .exits(2)
        .prints("")
        .remarks("the solver `")
        .remarks(witness);
    run(&format!("solve {UNIQUE} {}", contradictory_encoder()))
        .exits(2)
        .remarks("bulbs audit")
        .remarks(witness);
    run(&format!("count {UNIQUE} {}", liar()))
        .exits(2)
        .prints("")
        .remarks("says that the count is 0");
}

#[test]
fn a_false_optimum_is_an_error_with_its_witness() {
    let only_the_middle = saying(
        "--encoder",
        "p cnf 8 8\n1 0\n-2 0\n-3 0\n-4 0\n-5 0\n-6 0\n-7 0\n8 0",
    );
    feed(
        &format!("solve {only_the_middle} --objective fewest"),
        ".../.#./...",
    )
    .exits(0);
    feed(
        &format!("solve {only_the_middle} --objective most"),
        ".../.#./...",
    )
    .exits(2)
    .remarks("with 4 bulbs");

    let no_flower = saying(
        "--encoder",
        "h 1 0\nh -2 0\nh -3 0\nh 4 0\nh -5 0\nh -6 0\n1 5 0",
    );
    feed(&format!("solve {no_flower}"), "1 3 1 1\n2 2 2")
        .exits(2)
        .remarks("1 flower (green at r1c");
}

#[test]
fn a_claim_is_tested_on_the_marks_that_are_kept() {
    feed(&format!("solve --keep-marks {}", liar()), "*.*/.../...").exits(1);
    feed(&format!("count --keep-marks {}", liar()), "*.*/.../...")
        .exits(0)
        .prints("0\n");
}

#[test]
fn a_claim_that_is_confirmed_is_not_unverified() {
    for command in ["solve", "count"] {
        let settled = json!({"status": "unsolvable", "unverified": null});
        assert_eq!(
            run(&format!("{command} {UNSOLVABLE} {} --json", liar()))
                .has(settled)
                .stderr,
            ""
        );
    }
}

#[test]
fn a_formulas_count_comes_with_the_true_one() {
    let counted = run(&format!(
        "count {UNIQUE} {} --json",
        contradictory_encoder()
    ));
    counted
        .exits(0)
        .has(json!({"count": 0, "true_count": "1", "verified": false}))
        .remarks("the board has 1");
}

#[test]
fn no_users_program_is_a_fault_in_bulbs() {
    let solvers = [
        "s UNSATISFIABLE",
        "s SATISFIABLE\nv 1 2 0",
        "s UNKNOWN",
        "nonsense",
    ];
    let formulas = [
        "p cnf 4 0",
        "p cnf 4 2\n1 0\n-1 0",
        "h 1 0\nh 4 0\nh -2 0\nh -3 0\n7 1 0",
        "h 1 0\nh -1 0\n1 2 0",
    ];
    let solvers = solvers.map(|text| saying("--sat-solver", text));
    let timelines = solvers
        .clone()
        .map(|solver| format!("--model sat-timeline {solver}"));
    let encoders = formulas.map(|text| saying("--encoder", text));
    let sandbox = Sandbox::new();
    sandbox.write("board", "2x2:d").write("garden", GARDEN);
    for flags in solvers.iter().chain(&timelines).chain(&encoders) {
        for command in [
            "solve board",
            "solve board --objective most",
            "solve garden",
            "count board",
            "compare garden",
        ] {
            let run = sandbox.run(&format!("{command} {flags}"));
            assert!(
                matches!(run.code, Some(0..=3)) && !run.stderr.contains("panicked"),
                "{run:?}"
            );
        }
    }
    run(&format!("solve 2x2:d {}", encoders[0]))
        .exits(2)
        .remarks("the encoder `")
        .remarks("bulbs audit");
    feed(&format!("solve {}", liar()), GARDEN)
        .exits(2)
        .remarks("the solver `");
}

#[test]
fn models_of_one_formulation_are_one_voice() {
    let garden = run("generate garden --size 12x12 --sites 16 --green 7 --red 7 --seed 1").stdout;
    feed("compare --model sat-waves --engines ilp", &garden)
        .exits(3)
        .says("needs a second voice");
    feed("compare --model sat-waves --engines native", &garden).exits(0);

    let sandbox = Sandbox::new();
    sandbox
        .run(&format!(
            "compare {UNSOLVABLE} --engines sat --model sat-runs"
        ))
        .exits(0);
    let copy = run("models sat-cells")
        .stdout
        .replace("pairwise", "bitwise");
    sandbox
        .write("copy.toml", copy)
        .run(&format!(
            "compare {UNSOLVABLE} --engines sat --model copy.toml"
        ))
        .exits(3);
}

#[test]
fn a_counts_calls_are_booked() {
    let compared = run("compare --limit 100 --engines ilp --model sat-runs 4x4:p --json")
        .exits(0)
        .object();
    for result in compared["results"].as_array().unwrap() {
        // One call solves, 24 find a solution each, and the last finds none.
        assert_eq!(result["solver_calls"], 26, "{result}");
        let seconds = |name: &str| result[name].as_f64().unwrap();
        assert!(
            seconds("encode_seconds") + seconds("solve_seconds") <= seconds("seconds"),
            "{result}"
        );
    }
}
