//! `prove --format veripb`, with the real checker. The proofs themselves are tested in the library.

use serde_json::json;

use crate::sandbox::{PROJECT, Sandbox, run};
use crate::{UNIQUE, UNSOLVABLE};

#[test]
#[ignore = "needs veripb"]
fn each_verdict_is_proven_and_checked_again() {
    for (board, flags, verdict) in [
        (UNIQUE, "", "unique"),
        (UNSOLVABLE, "", "unsolvable"),
        (UNSOLVABLE, "--objective most", "unsolvable"),
        ("4x4:eBj", "--objective most", "optimal"),
        ("4x4:eBj", "--objective fewest", "optimal"),
    ] {
        let sandbox = Sandbox::new();
        let prove = format!("prove board --format veripb --out proof --json {flags}");
        sandbox
            .write("board", board)
            .run(&prove)
            .exits(0)
            .has(json!({"verdict": verdict, "checked": true}));
        sandbox
            .run("prove --check proof --json")
            .exits(0)
            .has(json!({"proves": verdict}));
        sandbox
            .other("veripb proof/claim.opb proof/proof.pbp")
            .exits(0)
            .says("s VERIFIED");
        sandbox
            .write("proof/puzzle.txt", "2x2:Bc")
            .run("prove --check proof")
            .exits(1)
            .says("not that of the board");
    }
}

/// A check writes the claim again, so this fails if its lines ever change.
#[test]
#[ignore = "needs veripb"]
fn a_kept_proof_still_checks() {
    let folder = format!("{PROJECT}/tests/cases/veripb");
    run(&format!(
        "prove --check {}",
        shlex::try_quote(&folder).unwrap()
    ))
    .exits(0)
    .says("has one solution");
}
