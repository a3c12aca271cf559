//! Other solvers read our exports and reach our verdicts and optima, and we read their answers.

use serde_json::{Value, json};

use crate::sandbox::{PROJECT, Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

/// The format of the export, and a command that reads `model.FORMAT` and writes `answer`.
const SAT_SOLVERS: [(&str, &str); 6] = [
    ("opb", "sh -c 'clasp model.opb > answer'"),
    ("cnf", "cadical model.cnf -w answer"),
    ("cnf", "minisat model.cnf answer"),
    ("cnf", "sh -c 'clasp model.cnf > answer'"),
    ("cnf", "sh -c 'cryptominisat5 model.cnf > answer'"),
    ("cnf", "sh -c 'z3 -dimacs model.cnf > answer'"),
];
const ILP_SOLVERS: [(&str, &str); 7] = [
    ("opb", "sh -c 'clasp model.opb > answer'"),
    ("lp", "cbc model.lp solve solu answer"),
    ("mps", "cbc model.mps solve solu answer"),
    ("lp", "glpsol --lp model.lp --write answer"),
    ("mps", "glpsol --freemps model.mps --write answer"),
    ("lp", "highs model.lp --solution_file answer"),
    ("mps", "highs model.mps --solution_file answer"),
];

/// What `decode --json` makes of the solver's answer. It refuses one that breaks the rules.
fn round_trip(puzzle: &str, flags: &str, (format, solver): (&str, &str)) -> Value {
    let sandbox = Sandbox::new();
    let export = sandbox
        .write("puzzle", puzzle)
        .run(&format!("export puzzle {flags} --to {format}"))
        .exits(0);
    let solved = sandbox
        .write(&format!("model.{format}"), export.stdout)
        .other(solver);
    let decoded = sandbox.run(&format!("decode puzzle answer {flags} --json"));
    assert!(
        matches!(decoded.code, Some(0 | 1)),
        "{puzzle}\n{solved:?}\n{decoded:?}"
    );
    decoded.object()
}

fn boards() -> Vec<String> {
    let kinds = ["", "--ambiguous --walls 12", "--unsolvable"];
    let ids = kinds
        .map(|kind| {
            run(&format!("generate light-up --size 6x7 --count 2 {kind}"))
                .exits(0)
                .stdout
        })
        .concat();
    ids.lines()
        .chain([UNIQUE, UNSOLVABLE, "##/##", "#1/##", "."])
        .map(String::from)
        .collect()
}

fn gardens() -> Vec<String> {
    let cases = [
        "every-dose-is-used",
        "flowers-do-not-spread",
        "late-flower",
        "ties-overcount",
        "beyond-diameter",
    ];
    let cases = cases.map(|name| {
        std::fs::read_to_string(format!("{PROJECT}/tests/cases/garden/{name}.in")).unwrap()
    });
    let seeded = run("generate garden --size 4x4 --sites 5 --green 2 --red 1")
        .exits(0)
        .stdout;
    cases
        .into_iter()
        .chain([seeded, GARDEN.to_owned(), "1 3 1 1\n2 0 2\n".to_owned()])
        .collect()
}

#[test]
#[ignore = "needs cadical, minisat, clasp, cryptominisat5 and z3"]
fn sat_solvers_reach_our_verdicts() {
    for solver in SAT_SOLVERS {
        for board in boards() {
            let ours = feed("solve --json", &board).object();
            for model in ["--model sat-cells", "--model sat-runs-commander"] {
                assert_eq!(
                    round_trip(&board, model, solver)["status"],
                    ours["status"],
                    "{solver:?} on {board}"
                );
            }
        }
        for garden in gardens() {
            let most = feed("solve --json", &garden).object()["flowers"]
                .as_u64()
                .unwrap();
            let ask = |flowers| {
                round_trip(
                    &garden,
                    &format!("--model sat-timeline --at-least {flowers}"),
                    solver,
                )
            };
            assert_eq!(
                (&ask(most)["flowers"], &ask(most + 1)["status"]),
                (&json!(most), &json!("unsolvable"))
            );
        }
    }
}

#[test]
#[ignore = "needs cbc, glpsol and highs"]
fn ilp_solvers_reach_our_verdicts_and_optima() {
    let summary = |result: &Value| {
        (
            result["status"].clone(),
            result["bulbs"].as_array().map(Vec::len),
        )
    };
    for solver in ILP_SOLVERS {
        for board in boards() {
            let any = round_trip(&board, "--model ilp-pairwise", solver);
            for (model, objective) in [("ilp-cells", "fewest"), ("ilp-runs", "most")] {
                let ours = feed(&format!("solve --json --objective {objective}"), &board).object();
                let theirs = round_trip(
                    &board,
                    &format!("--model {model} --objective {objective}"),
                    solver,
                );
                assert_eq!(
                    (summary(&theirs), &any["status"]),
                    (summary(&ours), &ours["status"]),
                    "{solver:?} on {board}"
                );
            }
        }
        for garden in gardens() {
            let (ours, theirs) = (
                feed("solve --json", &garden).object(),
                round_trip(&garden, "--model ilp-timeline", solver),
            );
            assert_eq!(
                (&theirs["status"], &theirs["flowers"]),
                (&ours["status"], &ours["flowers"]),
                "{solver:?} on {garden}"
            );
        }
    }
}

#[test]
#[ignore = "needs cadical, minisat, clasp, cryptominisat5 and z3"]
fn sat_solvers_stand_in_for_varisat() {
    let (boards, gardens) = (boards(), gardens());
    for solver in [
        "cadical -q",
        "minisat",
        "env minisat -verb=0",
        "clasp",
        "cryptominisat5",
        "z3 -dimacs",
    ] {
        let compare = format!("compare --engines native,sat --sat-solver '{solver}'");
        for board in &boards {
            feed(&format!("{compare} --limit 5"), board).exits(0);
            feed(&format!("{compare} --objective fewest"), board).exits(0);
        }
        for garden in &gardens {
            feed(&format!("{compare} --model sat-timeline"), garden).exits(0);
        }
    }
}

/// An unsolvable board, whose refutation by clause learning grows exponentially with the holes.
fn pigeonhole(holes: usize) -> String {
    let sample =
        std::fs::read_to_string(format!("{PROJECT}/docs/samples/pigeonholes.txt")).unwrap();
    sample.lines().nth(holes - 2).unwrap().to_owned()
}

#[test]
#[ignore = "needs cadical, minisat, clasp, cryptominisat5 and z3"]
fn a_solver_that_gives_up_has_not_failed() {
    for solver in [
        "cryptominisat5 --maxconfl 10",
        "clasp --time-limit=1",
        "minisat -cpu-lim=1",
        "z3 -T:1 -dimacs",
        "cadical -c 10",
    ] {
        let compared = feed(
            &format!("compare --engines native,sat --sat-solver '{solver}' --json"),
            &pigeonhole(13),
        );
        compared
            .has(json!({"results": [{"status": "unsolvable"}, {"status": "unknown", "reason": "the solver gave up"}]}));
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadicals_proofs_check_as_text_and_binary() {
    let sandbox = Sandbox::new();
    sandbox.feed("prove --out proof", &pigeonhole(5)).exits(0);
    for flags in ["", "--no-binary"] {
        sandbox
            .other(&format!(
                "cadical -q {flags} proof/claim.cnf proof/proof.drat"
            ))
            .exits(20);
        assert_eq!(
            std::fs::read(sandbox.path("proof/proof.drat"))
                .unwrap()
                .contains(&0),
            flags.is_empty()
        );
        sandbox
            .run("prove --check proof")
            .exits(0)
            .says("has no solution");
    }
}

#[test]
#[ignore = "needs cbc and glpsol"]
fn a_relaxation_is_read_if_it_is_whole() {
    let glpk = round_trip(
        UNIQUE,
        "--model ilp-cells",
        ("lp", "glpsol --lp model.lp --nomip --write answer"),
    );
    assert_eq!(glpk["bulbs"], json!([[1, 4], [2, 3], [3, 2]]));
    let (sandbox, flags) = (Sandbox::new(), "--model ilp-pairwise --objective most");
    sandbox.write(
        "model.lp",
        sandbox
            .run(&format!("export 3x2:f --to lp {flags}"))
            .exits(0)
            .stdout,
    );
    for solver in [
        "glpsol --lp model.lp --nomip --write answer",
        "cbc model.lp initialSolve solu answer",
    ] {
        sandbox.other(solver).exits(0);
        sandbox
            .run(&format!("decode 3x2:f answer {flags}"))
            .exits(2)
            .remarks("fractional");
    }
}

#[test]
#[ignore = "needs cbc, glpsol and highs"]
fn ilp_solvers_run_as_the_ilp_engine() {
    let compare =
        "compare --engines native,ilp --ilp-solver cbc --ilp-solver highs --ilp-solver glpsol";
    for objective in ["any", "fewest", "most"] {
        run(&format!(
            "{compare} {UNIQUE} {UNSOLVABLE} 4x4:eBj --objective {objective} --limit 3"
        ))
        .exits(0)
        .says("ilp@highs");
    }
    for garden in gardens() {
        feed(&format!("{compare} --model ilp-timeline"), &garden).exits(0);
    }
    feed("audit --model ilp-timeline --ilp-solver cbc", GARDEN)
        .exits(0)
        .says("exact");
}
