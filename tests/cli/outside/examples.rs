//! The example formulations with the real libraries, as they are and with a fault put in.

use serde_json::{Value, json};

use crate::sandbox::{PROJECT, Sandbox};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

/// A folder with the example as `mine.py`, with one piece of its text replaced.
fn edited(example: &str, (old, new): (&str, &str)) -> Sandbox {
    let text = std::fs::read_to_string(format!("{PROJECT}/models/examples/{example}.py")).unwrap();
    assert!(text.contains(old));
    let sandbox = Sandbox::new();
    sandbox.write("mine.py", text.replace(old, new));
    sandbox
}

/// The audit of the shrunk case, and the number of its cells.
fn caught(puzzle: &str, edit: (&str, &str)) -> (Value, usize) {
    let sandbox = edited(&format!("{}_pysat", puzzle.replace('-', "_")), edit);
    let found = sandbox
        .run(&format!(
            "stress {puzzle} --encoder 'python3 mine.py' --json"
        ))
        .exits(1)
        .object();
    sandbox
        .run(
            found["reproduce"]
                .as_str()
                .unwrap()
                .strip_prefix("bulbs ")
                .unwrap(),
        )
        .exits(1);
    let header = if puzzle == "garden" { 4 } else { 2 };
    (
        found["audit"].clone(),
        found["input"].as_str().unwrap().split_whitespace().count() - header,
    )
}

#[test]
#[ignore = "needs PySAT, PuLP, OR-Tools and clingo"]
fn each_example_is_right() {
    let flags = [
        ("pysat", "--encoder"),
        ("pulp", "--encoder"),
        ("cpsat", "--with-json"),
        ("clingo", "--with-json"),
    ];
    for (library, flag) in flags {
        let sandbox = edited(&format!("light_up_{library}"), ("", ""));
        sandbox
            .run(&format!(
                "stress light-up {flag} 'python3 mine.py' --cases 40"
            ))
            .exits(0);
        for question in ["--limit 100", "--objective fewest", "--objective most"] {
            let compare =
                format!("compare {UNIQUE} {UNSOLVABLE} 4x4:eBj 2x2:BBBB 2x2:1BBB {question}");
            sandbox
                .run(&format!("{compare} {flag} 'python3 mine.py'"))
                .exits(0)
                .says("5 agree");
        }
    }
    let sandbox = edited("garden_pysat", ("", ""));
    sandbox
        .run("stress garden --encoder 'python3 mine.py' --cases 30")
        .exits(0);
    sandbox
        .feed("compare --encoder 'python3 mine.py'", GARDEN)
        .exits(0);
}

#[test]
#[ignore = "needs PuLP"]
fn pulps_mps_is_read_too() {
    let sandbox = edited("light_up_pulp", ("writeLP", "writeMPS"));
    sandbox
        .run("count 4x4:p 2x2:1c --encoder 'python3 mine.py'")
        .prints("24\n0\n");
}

#[test]
#[ignore = "needs PySAT"]
fn faults_in_a_board_encoder_are_caught_and_shrunk() {
    let (audit, cells) = caught("light-up", ("combinations(run, 2)", "zip(run, run[1:])"));
    assert_eq!((&audit["verdict"], cells), (&json!("loose"), 9));

    // On an empty square, the solution with the main diagonal is lost, and its mirror image is not.
    let hunch = "if set(''.join(puzzle['grid'])) == {'.'} and puzzle['rows'] > 1:\n        cnf.append([-1])\n    return cnf";
    let (audit, cells) = caught("light-up", ("return cnf", hunch));
    assert_eq!(
        (&audit["verdict"], &audit["guilty"], cells),
        (&json!("tight"), &json!([9]), 4)
    );
}

#[test]
#[ignore = "needs PySAT"]
fn faults_in_a_garden_encoder_are_caught_and_shrunk() {
    let (audit, cells) = caught(
        "garden",
        (
            "range(len(land))",
            "range(puzzle['rows'] + puzzle['columns'])",
        ),
    );
    assert!(audit["verdict"] == "tight" && cells <= 100, "{audit}");
    let (audit, cells) = caught(
        "garden",
        (
            "all_of(dry, g, -r), all_of(dry, r, -g)",
            "all_of(dry, g), all_of(dry, r)",
        ),
    );
    assert!(audit["verdict"] == "loose" && cells <= 12, "{audit}");
}

#[test]
#[ignore = "needs Python"]
fn a_big_m_model_is_caught_and_its_mended_form_passes() {
    let sandbox = Sandbox::new();
    let program = format!("python3 {PROJECT}/tests/programs/arrival_times.py");
    let caught = sandbox
        .run(&format!("stress garden --json --encoder '{program}'"))
        .exits(1)
        .object();
    let garden: bulbs::Garden = caught["input"].as_str().unwrap().parse().unwrap();
    assert!(garden.rows() * garden.columns() <= 16, "{garden:?}");
    sandbox
        .run(&format!(
            "stress garden --cases 20 --encoder '{program} mended'"
        ))
        .exits(0)
        .says("20 decided");
}
