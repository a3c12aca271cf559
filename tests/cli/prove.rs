//! `prove`.

use serde_json::json;

use crate::sandbox::{PROJECT, Run, Sandbox};
use crate::{UNIQUE, UNSOLVABLE};

#[test]
fn proofs_check() {
    for (board, verdict) in [
        (UNIQUE, "unique"),
        (UNSOLVABLE, "unsolvable"),
        ("1/#", "unsolvable"),
        ("#", "unique"),
    ] {
        let sandbox = Sandbox::new();
        let proven = json!({"verdict": verdict, "checked": true});
        sandbox
            .write("board", board)
            .run("prove board --out proof --json")
            .exits(0)
            .has(proven);
        sandbox.run("prove --check proof").exits(0).says("checked");
    }
}

#[test]
fn a_proof_is_refused_once_its_claim_is_satisfiable() {
    let sandbox = Sandbox::new();
    let board = sandbox
        .run("generate light-up --size 12x12")
        .exits(0)
        .stdout;
    sandbox.feed("prove --out proof", &board).exits(0);
    // The last clause excludes the solution. A tautology in its place keeps the header true.
    let claim = sandbox.read("proof/claim.cnf");
    let (rules, _) = claim.trim_end().rsplit_once('\n').unwrap();
    sandbox.write("proof/claim.cnf", format!("{rules}\n1 -1 0\n"));
    sandbox.run("prove --check proof").exits(1).says("refused");
    sandbox
        .write("proof/proof.drat", "0\n")
        .run("prove --check proof")
        .exits(1)
        .says("refused");
}

#[test]
fn several_solutions_show_two_and_write_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .run("prove 2x2:d --out proof")
        .exits(1)
        .says("*.\n.*\n")
        .says(".*\n*.\n");
    assert!(!sandbox.path("proof").exists());
}

#[test]
fn files_are_replaced_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox
        .write("proof/proof.drat", "mine")
        .run(&format!("prove {UNIQUE} --out proof"))
        .exits(2)
        .remarks("--force");
    assert_eq!(sandbox.read("proof/proof.drat"), "mine");
    sandbox
        .run(&format!("prove {UNIQUE} --out proof --force"))
        .exits(0);
    sandbox.run("prove --check proof").exits(0);
}

#[test]
fn an_earlier_proof_is_not_taken_for_this_boards() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("prove {UNIQUE} --out proof")).exits(0);
    sandbox
        .run("prove 2x2:d --out proof --force")
        .exits(1)
        .remarks("earlier run");
    sandbox
        .run("prove --check proof")
        .exits(0)
        .says("the 3x5 board with id 92c934365717d85b has one solution");
}

const FORGED: &str = "c If this formula is unsatisfiable, the 2x2 board with id 0 has one solution\np cnf 1 2\n1 0\n-1 0\n";

#[test]
fn a_forged_claim_is_refused_and_its_comment_never_repeated() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("prove {UNIQUE} --out proof")).exits(0);
    let claim = sandbox.read("proof/claim.cnf");
    sandbox.write(
        "proof/claim.cnf",
        claim.replace("one solution", "no solution"),
    );
    let truth = json!({"proves": "unique", "id": "92c934365717d85b", "solutions": [[[1, 4], [2, 3], [3, 2]]]});
    sandbox
        .run("prove --check proof --json")
        .exits(0)
        .has(truth);

    sandbox
        .write("proof/claim.cnf", FORGED)
        .write("proof/proof.drat", "");
    sandbox
        .run("prove --check proof")
        .exits(1)
        .says("refused: the claim is not that of the board");
    std::fs::remove_file(sandbox.path("proof/puzzle.txt")).unwrap();
    sandbox
        .run("prove --check proof")
        .exits(3)
        .says("shows nothing about any board");
    sandbox
        .run("prove --check proof --json")
        .has(json!({"verdict": "unknown", "checked": false, "proves": null}));
}

/// It fixes a fresh variable, deletes the clause that did so, and then derives the opposite.
#[test]
fn a_forged_proof_of_a_true_claim_is_refused() {
    let folder = format!("{PROJECT}/tests/cases/forged-proof");
    let check = format!("prove --check {}", shlex::try_quote(&folder).unwrap());
    Sandbox::new()
        .run(&check)
        .exits(1)
        .says("refused: the clause on line 4 of the proof does not follow");
}

#[test]
fn a_proof_of_the_other_kind_is_replaced_whole_and_only_on_request() {
    let sandbox = Sandbox::new();
    let files = || std::fs::read_dir(sandbox.path("proof")).unwrap().count();
    sandbox.run(&format!("prove {UNIQUE} --out proof")).exits(0);
    sandbox
        .run(&format!(
            "prove {UNSOLVABLE} --format veripb --out proof --force"
        ))
        .says("unsolvable");
    assert_eq!(
        (files(), sandbox.path("proof/claim.cnf").exists()),
        (3, false)
    );

    std::fs::remove_file(sandbox.path("proof/puzzle.txt")).unwrap();
    sandbox
        .run(&format!("prove {UNIQUE} --out proof"))
        .exits(2)
        .remarks("claim.opb exists");
    sandbox
        .run(&format!("prove {UNIQUE} --out proof --force"))
        .exits(0);
    sandbox
        .run("prove --check proof")
        .exits(0)
        .says("has one solution");
    assert_eq!(files(), 3);
}

#[test]
fn a_proof_holds_for_no_other_board_or_verdict() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("prove {UNSOLVABLE} --out proof"))
        .exits(0);
    let claim = sandbox.read("proof/claim.cnf");
    sandbox
        .write("proof/claim.cnf", format!("{claim}0\n"))
        .run("prove --check proof")
        .exits(1)
        .says("not a solution");
    sandbox
        .write("proof/claim.cnf", claim)
        .write("proof/puzzle.txt", UNIQUE)
        .run("prove --check proof")
        .exits(1);
    sandbox
        .write("proof/puzzle.txt", "")
        .run("prove --check proof")
        .exits(2)
        .remarks("puzzle.txt");
}

/// A check encodes the board again, so this fails if the clauses ever change.
#[test]
fn a_kept_proof_with_long_and_short_runs_still_checks() {
    let folder = format!("{PROJECT}/tests/cases/proof");
    let check = format!(
        "prove --json --check {}",
        shlex::try_quote(&folder).unwrap()
    );
    Sandbox::new()
        .run(&check)
        .exits(0)
        .has(json!({"proves": "unique"}));
}

#[test]
fn a_binary_proof_is_checked() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "proof/claim.cnf",
        "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n",
    );
    sandbox
        .write("proof/proof.drat", b"a\x02\0d\x02\x04\0a\0")
        .run("prove --check proof")
        .says("refutes its formula");
    sandbox
        .write("proof/proof.drat", b"d\x02\x04\0a\x02\0")
        .run("prove --check proof")
        .exits(1)
        .says("in step 2");
    sandbox
        .write("proof/proof.drat", b"a\x02")
        .run("prove --check proof")
        .exits(2)
        .remarks("cut off");
}

#[test]
fn a_failed_write_leaves_the_folder_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox
        .write("proof/claim.cnf", "mine")
        .write("proof/proof.drat/inside", "");
    sandbox
        .run(&format!("prove {UNIQUE} --out proof --force"))
        .exits(2)
        .remarks("proof.drat cannot be written");
    assert_eq!(sandbox.read("proof/claim.cnf"), "mine");
    assert_eq!(std::fs::read_dir(sandbox.path("proof")).unwrap().count(), 2);
}

#[test]
fn without_veripb_a_proof_is_written_and_said_to_be_unchecked() {
    let sandbox = Sandbox::new();
    let alone = |arguments: &str| {
        let mut command = sandbox.bulbs(arguments);
        command.env("PATH", "");
        Run::of(command, "")
    };
    let prove = format!("prove {UNIQUE} --format veripb --out proof");
    alone(&format!("{prove} --json"))
        .exits(3)
        .has(json!({"verdict": "unique", "checked": false}));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    assert_eq!(
        sandbox.read("proof/claim.opb"),
        include_str!("../cases/veripb/claim.opb")
    );
    alone(&prove).exits(2).remarks("--force");
    alone("prove --check proof")
        .exits(3)
        .says("no `veripb` command");
    alone("prove 2x2:d --format veripb --out other")
        .exits(1)
        .says("several solutions");
    alone("prove 2x2:d --objective most --out other")
        .exits(2)
        .remarks("--format veripb");
    assert!(!sandbox.path("other").exists());
}

#[test]
fn a_drat_proof_that_runs_out_of_time_suggests_the_other_kind() {
    let rows = (0..21).map(|row| {
        if row % 2 == 0 {
            format!("0.{}##\n", ".".repeat(20))
        } else {
            format!("##{}.0\n", ".".repeat(20))
        }
    });
    Sandbox::new()
        .feed(
            "prove --out proof --time-limit 0.5",
            &rows.collect::<String>(),
        )
        .exits(3)
        .says("--format veripb");
}
