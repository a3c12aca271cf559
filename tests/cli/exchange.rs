//! `export`, `decode` and `--sat-solver`. Real outside solvers are in `outside`.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

/// Answers a DIMACS file in the SAT competition's format, with a solver that the product does not use.
fn solve_dimacs(text: &str) -> String {
    let mut solver = BasicSolver::default();
    batsat::dimacs::parse(&mut text.as_bytes(), &mut solver, true, false).unwrap();
    if solver.solve_limited(&[]) != lbool::TRUE {
        return "s UNSATISFIABLE\n".to_owned();
    }
    let values = (0..solver.num_vars()).map(|index| {
        let variable = solver.var_of_int(index);
        format!("{}{} ", if solver.value_lit(Lit::new(variable, true)) == lbool::TRUE { "" } else { "-" }, index + 1)
    });
    format!("s SATISFIABLE\nv {}0\n", values.collect::<String>())
}

#[test]
fn a_board_goes_out_as_cnf_and_comes_back() {
    for model in ["sat-cells", "sat-runs", "sat-runs-bimander"] {
        let round_trip = |board| {
            let cnf = run(&format!("export {board} --model {model} --to cnf")).exits(0).says("r1c2").stdout;
            feed(&format!("decode {board} - --model {model} --json"), &solve_dimacs(&cnf))
        };
        round_trip(UNIQUE).exits(0).has(json!({"bulbs": [[1, 4], [2, 3], [3, 2]], "verified": true}));
        round_trip(UNSOLVABLE).exits(1).has(json!({"status": "unsolvable", "verified": false})).remarks("unverified");
    }
}

#[test]
fn an_exported_garden_has_a_horizon_long_enough_for_a_late_flower() {
    let sandbox = Sandbox::new();
    sandbox.write("garden.in", include_str!("../cases/garden/beyond-diameter.in"));
    let most: u32 = include_str!("../cases/garden/beyond-diameter.out").trim().parse().unwrap();
    let round_trip = |flowers: u32| {
        let flags = format!("--model sat-timeline --at-least {flowers}");
        let cnf = sandbox.run(&format!("export garden.in --to cnf {flags}")).exits(0).stdout;
        sandbox.feed(&format!("decode garden.in - --json {flags}"), &solve_dimacs(&cnf))
    };
    round_trip(most).exits(0).has(json!({"flowers": most, "verified": false}));
    round_trip(most + 1).exits(1);
}

#[test]
fn each_solvers_solution_file_is_read() {
    let files = [
        ("sat-cells", "c a comment\ns SATISFIABLE\nv -1 2\nv 3 -4 0\n"),
        ("sat-cells", "SAT\n-1 2 3 -4 0\n"),
        ("ilp-cells", "Optimal - objective value 0.00000000\n 1 bulb_r1c2 1 0\n 2 bulb_r2c1 0.99999999 0\n"),
        (
            "ilp-cells",
            "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 0\n# Columns 4\n\
             bulb_r1c1 0\nbulb_r1c2 1\nbulb_r2c1 1\nbulb_r2c2 0\n# Rows 0\n",
        ),
    ];
    for (model, file) in files {
        feed(&format!("decode 2x2:d - --model {model}"), file).exits(0).prints(".*\n*.\n");
    }
}

#[test]
fn a_solution_that_does_not_fit_is_refused() {
    for file in ["s SATISFIABLE\nv 1 2 -3 -4 0\n", "s SATISFIABLE\nv 1 -2\n", "hello"] {
        feed("decode 2x2:d - --model sat-cells", file).exits(2).prints("");
    }
    feed("decode 2x2:d - --model sat-cells", "s UNKNOWN\n").exits(3).prints("unknown\n");
}

#[test]
fn a_question_that_a_format_cannot_put_is_refused() {
    feed("export --model sat-waves --to cnf --at-least 1", GARDEN).exits(2).remarks("sat-timeline");
    feed("export --model sat-timeline --to cnf", GARDEN).exits(2).remarks("--at-least");
    feed("export --model sat-cells --to cnf --objective most", UNIQUE).exits(2).remarks("wcnf");
    feed("export --model sat-cells --to lp", UNIQUE).exits(2).remarks("cnf");
    feed("export --model ilp-timeline --to lp", UNIQUE).exits(2).remarks("garden");
}

#[test]
fn an_outside_sat_solver_is_heard_but_not_trusted() {
    let compare = |answer: &str| {
        run(&format!("compare 2x2:d --engines native,sat --sat-solver 'contestant say-unread \"{answer}\"'"))
    };
    compare("s SATISFIABLE\nv 1 -2 -3 4 0").exits(0);
    compare("s SATISFIABLE\nv 1 2 3 4 0").exits(1);
    compare("s UNSATISFIABLE").exits(1).says("sat is wrong");
}

#[test]
fn what_another_solver_has_not_shown_is_said() {
    feed("decode 2x2:d - --model sat-cells --objective most", "SAT\n-1 2 3 -4 0\n").exits(3).remarks("does not claim");
    let liar = "solve --sat-solver 'contestant say-unread \"s UNSATISFIABLE\"'";
    feed(liar, "2x2:d").exits(1).remarks("the other solver's word");
}
