//! `prove`.

use serde_json::json;

use crate::sandbox::Sandbox;
use crate::{UNIQUE, UNSOLVABLE};

#[test]
fn proofs_check() {
    for (board, verdict) in [(UNIQUE, "unique"), (UNSOLVABLE, "unsolvable"), ("1/#", "unsolvable"), ("#", "unique")] {
        let sandbox = Sandbox::new();
        let proven = json!({"verdict": verdict, "checked": true});
        sandbox.write("board", board).run("prove board --out proof --json").exits(0).has(proven);
        sandbox.run("prove --check proof").exits(0).says("checked");
    }
}

#[test]
fn a_proof_is_refused_once_its_claim_is_satisfiable() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("generate light-up --size 12x12").exits(0).stdout;
    sandbox.feed("prove --out proof", &board).exits(0);
    // The last clause excludes the solution. A tautology in its place keeps the header true.
    let claim = sandbox.read("proof/claim.cnf");
    let (rules, _) = claim.trim_end().rsplit_once('\n').unwrap();
    sandbox.write("proof/claim.cnf", format!("{rules}\n1 -1 0\n"));
    sandbox.run("prove --check proof").exits(1).says("refused");
    sandbox.write("proof/proof.drat", "0\n").run("prove --check proof").exits(1).says("refused");
}

#[test]
fn several_solutions_show_two_and_write_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("prove 2x2:d --out proof").exits(1).says("*.\n.*\n").says(".*\n*.\n");
    assert!(!sandbox.path("proof").exists());
}

#[test]
fn files_are_replaced_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("proof/proof.drat", "mine").run(&format!("prove {UNIQUE} --out proof")).exits(2).remarks("--force");
    assert_eq!(sandbox.read("proof/proof.drat"), "mine");
    sandbox.run(&format!("prove {UNIQUE} --out proof --force")).exits(0);
    sandbox.run("prove --check proof").exits(0);
}

#[test]
fn an_earlier_proof_is_not_taken_for_this_boards() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("prove {UNIQUE} --out proof")).exits(0);
    sandbox.run("prove 2x2:d --out proof --force").exits(1).remarks("earlier run");
    sandbox.run("prove --check proof").exits(0).says("the 3x5 board with id 92c934365717d85b has one solution");
}
