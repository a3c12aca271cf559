//! Other solvers read our exports and reach our verdicts and optima, and we read their answers.

use serde_json::{Value, json};

use crate::sandbox::{PROJECT, Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

/// The format of the export, and a command that reads `model.FORMAT` and writes `answer`.
const SAT_SOLVERS: [(&str, &str); 2] = [("cnf", "cadical model.cnf -w answer"), ("cnf", "minisat model.cnf answer")];
const ILP_SOLVERS: [(&str, &str); 6] = [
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
    let export = sandbox.write("puzzle", puzzle).run(&format!("export puzzle {flags} --to {format}")).exits(0);
    let solved = sandbox.write(&format!("model.{format}"), export.stdout).other(solver);
    let decoded = sandbox.run(&format!("decode puzzle answer {flags} --json"));
    assert!(matches!(decoded.code, Some(0 | 1)), "{puzzle}\n{solved:?}\n{decoded:?}");
    decoded.object()
}

fn boards() -> Vec<String> {
    let kinds = ["", "--ambiguous --walls 12", "--unsolvable"];
    let ids = kinds.map(|kind| run(&format!("generate light-up --size 6x7 --count 2 {kind}")).exits(0).stdout).concat();
    ids.lines().chain([UNIQUE, UNSOLVABLE, "##/##", "#1/##", "."]).map(String::from).collect()
}

fn gardens() -> Vec<String> {
    let cases = ["every-dose-is-used", "flowers-do-not-spread", "late-flower", "ties-overcount", "beyond-diameter"];
    let cases = cases.map(|name| std::fs::read_to_string(format!("{PROJECT}/tests/cases/garden/{name}.in")).unwrap());
    let seeded = run("generate garden --size 4x4 --sites 5 --green 2 --red 1").exits(0).stdout;
    cases.into_iter().chain([seeded, GARDEN.to_owned(), "1 3 1 1\n2 0 2\n".to_owned()]).collect()
}

#[test]
#[ignore = "needs cadical and minisat"]
fn sat_solvers_reach_our_verdicts() {
    for solver in SAT_SOLVERS {
        for board in boards() {
            let ours = feed("solve --json", &board).object();
            for model in ["--model sat-cells", "--model sat-runs-commander"] {
                assert_eq!(round_trip(&board, model, solver)["status"], ours["status"], "{solver:?} on {board}");
            }
        }
        for garden in gardens() {
            let most = feed("solve --json", &garden).object()["flowers"].as_u64().unwrap();
            let ask = |flowers| round_trip(&garden, &format!("--model sat-timeline --at-least {flowers}"), solver);
            assert_eq!((&ask(most)["flowers"], &ask(most + 1)["status"]), (&json!(most), &json!("unsolvable")));
        }
    }
}

#[test]
#[ignore = "needs cbc, glpsol and highs"]
fn ilp_solvers_reach_our_verdicts_and_optima() {
    let summary = |result: &Value| (result["status"].clone(), result["bulbs"].as_array().map(Vec::len));
    for solver in ILP_SOLVERS {
        for board in boards() {
            let any = round_trip(&board, "--model ilp-pairwise", solver);
            for (model, objective) in [("ilp-cells", "fewest"), ("ilp-runs", "most")] {
                let ours = feed(&format!("solve --json --objective {objective}"), &board).object();
                let theirs = round_trip(&board, &format!("--model {model} --objective {objective}"), solver);
                assert_eq!(
                    (summary(&theirs), &any["status"]),
                    (summary(&ours), &ours["status"]),
                    "{solver:?} on {board}"
                );
            }
        }
        for garden in gardens() {
            let (ours, theirs) =
                (feed("solve --json", &garden).object(), round_trip(&garden, "--model ilp-timeline", solver));
            assert_eq!(
                (&theirs["status"], &theirs["flowers"]),
                (&ours["status"], &ours["flowers"]),
                "{solver:?} on {garden}"
            );
        }
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadical_stands_in_for_varisat() {
    let compare = "compare --engines native,sat --sat-solver 'cadical -q'";
    for board in boards() {
        feed(&format!("{compare} --limit 5"), &board).exits(0);
        feed(&format!("{compare} --objective fewest"), &board).exits(0);
    }
    for garden in gardens() {
        feed(&format!("{compare} --model sat-timeline"), &garden).exits(0);
    }
}
