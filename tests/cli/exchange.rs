//! `export`, `decode` and `--sat-solver`. Real outside solvers are in `outside`.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use serde_json::json;

use crate::sandbox::{PROJECT, Run, Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

/// Answers a DIMACS file in the SAT competition's format, with a solver that the product does not
/// use.
fn solve_dimacs(text: &str) -> String {
    let mut solver = BasicSolver::default();
    batsat::dimacs::parse(&mut text.as_bytes(), &mut solver, true, false).unwrap();
    if solver.solve_limited(&[]) != lbool::TRUE {
        return "s UNSATISFIABLE\n".to_owned();
    }
    let values = (0..solver.num_vars()).map(|index| {
        let variable = solver.var_of_int(index);
        format!(
            "{}{} ",
            if solver.value_lit(Lit::new(variable, true)) == lbool::TRUE {
                ""
            } else {
                "-"
            },
            index + 1
        )
    });
    format!("s SATISFIABLE\nv {}0\n", values.collect::<String>())
}

#[test]
fn a_board_goes_out_as_cnf_and_comes_back() {
    for model in ["sat-cells", "sat-runs", "sat-runs-bimander"] {
        let round_trip = |board| {
            let cnf = run(&format!("export {board} --model {model} --to cnf"))
                .exits(0)
                .says("r1c2")
                .stdout;
            feed(
                &format!("decode {board} - --model {model} --json"),
                &solve_dimacs(&cnf),
            )
        };
        round_trip(UNIQUE)
            .exits(0)
            .has(json!({"bulbs": [[1, 4], [2, 3], [3, 2]], "verified": true}));
        round_trip(UNSOLVABLE)
            .exits(1)
            .has(json!({"status": "unsolvable", "verified": false}))
            .remarks("unverified");
    }
}

#[test]
fn an_exported_garden_has_a_horizon_long_enough_for_a_late_flower() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "garden.in",
        include_str!("../cases/garden/beyond-diameter.in"),
    );
    let most: u32 = include_str!("../cases/garden/beyond-diameter.out")
        .trim()
        .parse()
        .unwrap();
    let round_trip = |flowers: u32| {
        let flags = format!("--model sat-timeline --at-least {flowers}");
        let cnf = sandbox
            .run(&format!("export garden.in --to cnf {flags}"))
            .exits(0)
            .stdout;
        sandbox.feed(
            &format!("decode garden.in - --json {flags}"),
            &solve_dimacs(&cnf),
        )
    };
    round_trip(most)
        .exits(0)
        .has(json!({"flowers": most, "verified": false}));
    round_trip(most + 1).exits(1);
}

#[test]
fn each_solvers_solution_file_is_read() {
    let files = [
        (
            "sat-cells",
            "c a comment\ns SATISFIABLE\nv -1 2\nv 3 -4 0\n",
        ),
        ("sat-cells", "SAT\n-1 2 3 -4 0\n"),
        (
            "ilp-cells",
            "Optimal - objective value 0.00000000\n 1 bulb_r1c2 1 0\n 2 bulb_r2c1 0.99999999 0\n",
        ),
        (
            "ilp-cells",
            "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 0\n# Columns 4\n\
             bulb_r1c1 0\nbulb_r1c2 1\nbulb_r2c1 1\nbulb_r2c2 0\n# Rows 0\n",
        ),
    ];
    for (model, file) in files {
        feed(&format!("decode 2x2:d - --model {model}"), file)
            .exits(0)
            .prints(".*\n*.\n");
    }
}

#[test]
fn a_solution_that_does_not_fit_is_refused() {
    for file in [
        "s SATISFIABLE\nv 1 2 -3 -4 0\n",
        "s SATISFIABLE\nv 1 -2\n",
        "hello",
    ] {
        feed("decode 2x2:d - --model sat-cells", file)
            .exits(2)
            .prints("");
    }
    feed("decode 2x2:d - --model sat-cells", "s UNKNOWN\n")
        .exits(3)
        .prints("unknown\n");
}

#[test]
fn a_question_that_a_format_cannot_put_is_refused() {
    feed("export --model sat-waves --to cnf --at-least 1", GARDEN)
        .exits(2)
        .remarks("sat-timeline");
    feed("export --model sat-timeline --to cnf", GARDEN)
        .exits(2)
        .remarks("--at-least");
    feed("export --model sat-cells --to cnf --objective most", UNIQUE)
        .exits(2)
        .remarks("wcnf");
    feed("export --model sat-cells --to lp", UNIQUE)
        .exits(2)
        .remarks("cnf");
    feed("export --model ilp-timeline --to lp", UNIQUE)
        .exits(2)
        .remarks("garden");
}

#[test]
fn an_outside_sat_solver_is_heard_but_not_trusted() {
    let compare = |answer: &str| {
        run(&format!(
            "compare 2x2:d --engines native,sat --sat-solver 'contestant say-unread \"{answer}\"'"
        ))
    };
    compare("s SATISFIABLE\nv 1 -2 -3 4 0").exits(0);
    compare("s SATISFIABLE\nv 1 2 3 4 0").exits(1);
    compare("s UNSATISFIABLE").exits(1).says("sat is wrong");
}

#[test]
fn what_another_solver_has_not_shown_is_said() {
    feed(
        "decode 2x2:d - --model sat-cells --objective most",
        "SAT\n-1 2 3 -4 0\n",
    )
    .exits(3)
    .remarks("does not claim");
    let liar = "solve --sat-solver 'contestant say-unread \"s UNSATISFIABLE\"'";
    feed(liar, "2x2:d")
        .exits(2)
        .remarks("the native engine finds one");
}

fn decode_case(name: &str, question: &str) -> Run {
    let file = std::fs::read_to_string(format!("{PROJECT}/tests/cases/solutions/{name}")).unwrap();
    feed(&format!("decode {question} - --json"), &file)
}

#[test]
fn the_best_solution_of_a_file_is_kept_and_optimal_only_if_it_says_so() {
    for (name, model, exit) in [
        ("clasp-maxsat.out", "sat-cells", 0),
        ("maxsat-unknown.out", "sat-cells", 3),
        ("highs-sparse.sol", "ilp-cells", 0),
        ("scip.sol", "ilp-cells", 3),
        ("gurobi.sol", "ilp-cells", 3),
    ] {
        let decoded = decode_case(name, &format!("4x4:eBj --objective fewest --model {model}"))
            .exits(exit)
            .object();
        assert_eq!(decoded["bulbs"].as_array().unwrap().len(), 3, "{name}");
    }
    for (name, model) in [("z3.out", "sat-cells"), ("glpk-nomip.sol", "ilp-cells")] {
        decode_case(name, &format!("{UNIQUE} --model {model}"))
            .exits(0)
            .has(json!({"bulbs": [[1, 4], [2, 3], [3, 2]]}));
    }
    decode_case(
        "cbc-fractional.sol",
        "4x4:eBj --objective fewest --model ilp-cells",
    )
    .exits(2)
    .remarks("fractional");
    feed(
        "decode 2x2:d - --model sat-cells",
        "o 2\ns UNKNOWN\nv 1111\n",
    )
    .exits(3)
    .remarks("of no use");
}

#[test]
fn the_native_engine_refutes_a_false_claim() {
    let (sandbox, infeasible) = (Sandbox::new(), "Integer infeasible - objective value 0\n");
    sandbox
        .feed(&format!("decode {UNIQUE} - --model ilp-cells"), infeasible)
        .exits(2)
        .prints("")
        .remarks("with 3 bulbs");
    decode_case(
        "clasp-maxsat.out",
        "4x4:eBj --objective most --model sat-cells",
    )
    .exits(2)
    .remarks("native engine");
    let four_bulbs = "s OPTIMUM FOUND\nv 2 6 9 12 0\n";
    feed(
        "decode 4x4:eBj - --objective fewest --model sat-cells",
        four_bulbs,
    )
    .exits(2)
    .remarks("with 3 bulbs");

    sandbox.write("garden", "1 4 1 1\n2 1 2 2\n");
    sandbox
        .feed(
            "decode garden - --model ilp-timeline --at-least 1",
            infeasible,
        )
        .exits(2)
        .remarks("with 1 flower");
    sandbox
        .feed(
            "decode garden - --model ilp-timeline --at-least 2",
            infeasible,
        )
        .exits(1)
        .remarks("unverified");
    sandbox
        .feed(
            "decode garden - --model sat-timeline",
            "s OPTIMUM FOUND\nv 3 6 0\n",
        )
        .exits(2)
        .remarks("with 1 flower");
}

#[test]
fn enough_flowers_are_not_called_the_most() {
    let sandbox = Sandbox::new();
    sandbox
        .write("garden", "1 4 1 1\n2 1 2 2\n")
        .write("answer", "SAT\n3 6 0\n");
    let decoded = sandbox.run("decode garden answer --model sat-timeline --at-least 0 --json");
    decoded
        .exits(0)
        .has(json!({"objective": "any", "flowers": 0}));
}

#[test]
fn a_model_counter_is_told_the_decisions() {
    run("export 2x2:d --model sat-runs --to cnf")
        .exits(0)
        .says("\nc p show 1 2 3 4 0\n");
}

#[test]
fn a_solvers_exit_code_must_go_with_its_answer() {
    for (script, status) in [
        ("echo v 1 -2 -3 4 0; echo s SATISFIABLE; exit 30", "solved"),
        ("echo s SATISFIABLE; echo v 1 -2 -3 4", "solved"),
        (
            "echo SATISFIABLE; [ -z \"$2\" ] || printf 'SAT\\n1 -2 -3 4 0\\n' > \"$2\"; exit 10",
            "solved",
        ),
        ("echo s INDETERMINATE; exit 15", "unknown"),
        ("echo s UNKNOWN; exit 1", "unknown"),
        ("echo INDETERMINATE", "unknown"),
        ("echo SATISFIABLE; exit 10", "failed"),
        ("echo s UNSATISFIABLE; exit 1", "failed"),
        ("echo s UNSATISFIABLE; exit 10", "failed"),
        ("exit 15", "failed"),
    ] {
        let sandbox = Sandbox::new();
        let compared = sandbox
            .write("solver", script)
            .run("compare 2x2:d --engines native,sat --sat-solver 'sh solver' --json");
        assert_eq!(
            compared.object()["results"][1]["status"],
            status,
            "{script}"
        );
    }
}
