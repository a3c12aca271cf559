use super::SolverStatus::{self, BestSoFar, Feasible, Infeasible, Optimal, Undecided};
use super::read;

fn decode(text: &str) -> Result<(SolverStatus, Vec<bool>), String> {
    let names = ["bulb_r1c1".to_owned(), "bulb_r1c2".to_owned()];
    let solution = read(text).map_err(|error| error.to_string())?;
    Ok((
        solution.status,
        solution
            .decisions(&names)
            .map_err(|error| error.to_string())?,
    ))
}

#[test]
fn each_solver_is_understood() {
    let highs =
        "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 1\n# Columns";
    for (text, verdict) in [
        ("c hello\ns SATISFIABLE\nv -1 2\nv 3 0\n", Feasible),
        ("s SATISFIABLE\nv -1 2 \n", Feasible),
        ("SAT\r\n-1 2 0\r\n", Feasible),
        ("o 1\ns OPTIMUM FOUND\nv 011\n", Optimal),
        ("o 1\ns OPTIMUM FOUND\nv 2\n", Optimal),
        ("v -1 2\nv 10\nv 0\no 1\ns OPTIMUM FOUND\n", Optimal),
        (
            "Optimal - objective value 1.0\n 1 bulb_r1c2 0.9999 0\n 2 y3 0.5 0\n",
            Optimal,
        ),
        (
            "Stopped on time - objective value 1.0\n 1 bulb_r1c2 1 0\n",
            BestSoFar,
        ),
        (
            &format!("{highs} 2\nbulb_r1c1 -0\nbulb_r1c2 1\n# Rows 0\n"),
            Optimal,
        ),
        (&format!("{highs} -1\nbulb_r1c2 1 1\n"), Optimal),
        (
            "c Problem:\ns mip 1 2 o 1\ni 1 1\nj 1 0\nj 2 1\ne o f\n",
            Optimal,
        ),
        (
            "c Problem:\ns ipt 1 2 o 1\nj 1 1e-9 1\nj 2 1 0\ne o f\n",
            Optimal,
        ),
        (
            "solution status: optimal solution found\nobjective value: 1\nbulb_r1c2 1 \t(obj:1)\n",
            Optimal,
        ),
        (
            "solution status: time limit reached\nobjective value: 1\nbulb_r1c2 1 \t(obj:1)\n",
            Feasible,
        ),
        (
            "solution status: optimal solution found\nobjective value: 1\nx2 1 \t(obj:1)\n\
             x3 1 \t(obj:0)\n",
            Optimal,
        ),
        (
            "objective value: 1\nx1 1 \t(obj:0)\nbulb_r1c2 1 \t(obj:1)\n",
            Feasible,
        ),
        ("bulb_r1c1 -0\nbulb_r1c2 1\n", Feasible),
    ] {
        assert_eq!(decode(text), Ok((verdict, vec![false, true])), "{text}");
    }
}

#[test]
fn of_several_solutions_the_last_whole_one_counts() {
    for (text, verdict) in [
        ("v 1 -2 0\nv -1 2 0\ns SATISFIABLE\n", Feasible),
        ("o 2\nv 1 -2\no 1\nv -1 2\ns OPTIMUM FOUND\n", Optimal),
        ("o 2\nv 10\no 1\nv 01\ns UNKNOWN\n", BestSoFar),
        ("v -1 2 0\no 2\nv 1", BestSoFar),
        ("s SATISFIABLE\nv -1 2 0\ns UNSATISFIABLE\n", Feasible),
    ] {
        assert_eq!(decode(text), Ok((verdict, vec![false, true])), "{text}");
    }
}

#[test]
fn a_solver_that_gave_up_has_proven_nothing() {
    for text in [
        "INDET\n",
        "s UNKNOWN\n",
        "timeout\n",
        "o 7\n",
        "Stopped on time (no integer solution - continuous used) - objective value 1\n 0 \
         bulb_r1c1 0.6 0\n",
        "Model status\nTime limit reached\n\n# Primal solution values\nNone\n",
        "solution status: time limit reached\nno solution available\n",
    ] {
        assert_eq!(decode(text).unwrap().0, Undecided, "{text}");
    }
    assert_eq!(
        decode("solution status: infeasible\nno solution available\n")
            .unwrap()
            .0,
        Infeasible
    );
}

#[test]
fn damaged_and_foreign_files_are_refused() {
    for (text, message) in [
        ("s SATISFIABLE\nv -1", "line 2: the solution is cut off"),
        (
            "o 1\ns OPTIMUM FOUND\nv 1",
            "line 3: the solution is cut off",
        ),
        ("SAT\n1 x 0", "line 2: `x` is not a literal"),
        (
            "SAT\n1 2 -1 0",
            "line 2: `bulb_r1c1` is given as both 0 and 1",
        ),
        ("UNSAT\n1 2 0", "line 2: only SAT is followed by values"),
        (
            "s UNSATISFIABLE\nv 1 2 0",
            "line 2: there are values, but the status is unsatisfiable",
        ),
        ("bulb_r1c1 2", "line 1: `bulb_r1c1` is 2, not 0 or 1"),
        (
            "Optimal - objective value 1\n 0 bulb_r9c9 1 0\n",
            "line 2: `bulb_r9c9` is not a variable of this puzzle",
        ),
    ] {
        assert_eq!(decode(text).unwrap_err(), message);
    }
}
