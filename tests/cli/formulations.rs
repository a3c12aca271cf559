//! `--encoder`, `--with-json` and `audit`, and what is measured of contenders.

use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, saying};

#[test]
fn a_puzzle_is_written_and_read_as_json() {
    let decisions =
        json!([{"name": "bulb_r1c2", "cell": [1, 2]}, {"cell": [2, 1]}, {"cell": [2, 2]}]);
    let clues = json!([{"cell": [1, 1], "bulbs": 1, "sides": [1, 2]}]);
    let board = json!({"grid": ["1*", "+."], "decisions": decisions, "runs": [[1], [1, 3], [2, 3], [2]], "clues": clues});
    let line = feed("convert --to json", "1*/+.").exits(0).has(board);
    let indented = serde_json::to_string_pretty(&line.object()).unwrap();
    feed(
        "convert --to text",
        &format!("{indented}\r\n{}", line.stdout),
    )
    .exits(0)
    .prints("1*\n+.\n\n1*\n+.\n");

    let garden = feed("convert --to json", GARDEN)
        .has(json!({"grid": [[1, 1, 2], [1, 2, 1]], "green": 1}))
        .stdout;
    feed("convert --to judge --puzzle garden", &garden).prints(GARDEN);
    let damaged = format!(
        "{}{}\n{garden}",
        garden.replace("\"rows\":2", "\"rows\":3"),
        &garden[..50]
    );
    feed("convert --to judge", &damaged)
        .exits(2)
        .remarks(":1: the grid is 2x3")
        .remarks(":2: this is not")
        .prints(GARDEN);
}

#[test]
fn an_exported_model_comes_back_with_the_same_counts_and_optima() {
    let boards =
        run("generate light-up --size 5x5 --count 3 --ambiguous").stdout + "2x2:1c\n2x2:BBBB\n";
    let gardens = run("generate garden --size 3x4 --sites 4 --green 2 --red 1 --count 3").stdout
        + "\n"
        + GARDEN;
    for (model, format) in [
        ("sat-runs", "cnf"),
        ("sat-cells", "wcnf"),
        ("ilp-runs", "lp"),
        ("ilp-cells", "mps"),
    ] {
        let encoder = format!("--encoder 'bulbs export --model {model} --to {format}'");
        for question in ["--limit 50", "--objective fewest", "--objective most"] {
            feed(&format!("compare {encoder} {question}"), &boards)
                .exits(0)
                .says("5 agree");
        }
        run(&format!("solve {UNIQUE} {encoder} --json"))
            .exits(0)
            .has(json!({"engine": model[..3]}));
        run(&format!("count 4x4:p {encoder}"))
            .prints("24\n")
            .remarks("unverified");
    }
    for (model, format) in [
        ("sat-timeline", "wcnf"),
        ("ilp-timeline", "lp"),
        ("ilp-timeline", "mps"),
    ] {
        let encoder = format!("--encoder 'bulbs export --model {model} --to {format}'");
        feed(&format!("compare {encoder}"), &gardens)
            .exits(0)
            .says("4 agree");
        feed(&format!("audit {encoder}"), &gardens).exits(0);
    }
    run("export 2x2:d --to mps --encoder 'bulbs export --model ilp-runs --to lp'")
        .says("occupied_row_r1c1 single_row_r1c1");
}

#[test]
fn a_broken_or_wrong_encoder_is_bad_input() {
    for command in ["solve", "count", "audit", "export --to cnf"] {
        let broken = saying("--encoder", "p cnf 4 2\n1 0\n2 x 0");
        run(&format!("{command} 2x2:d {broken}"))
            .exits(2)
            .remarks("line 3: `x` is not a literal");
    }
    run("compare 2x2:d --encoder 'contestant crash'")
        .exits(1)
        .says("failed");
    feed(
        &format!("solve {}", saying("--encoder", "p cnf 4 0")),
        GARDEN,
    )
    .exits(2)
    .remarks("no objective");
    run(&format!(
        "solve 2x2:d {}",
        saying("--encoder", "p cnf 4 2\n1 0\n2 0")
    ))
    .exits(2)
    .remarks("breaks the rules");
}

#[test]
fn an_audit_draws_its_witness_and_names_the_guilty() {
    let rules = run("export 2x2:d --model sat-cells --to wcnf").stdout;
    let audit = |formula: &str, flags| {
        run(&format!(
            "audit 2x2:d {flags} {}",
            saying("--encoder", formula)
        ))
    };
    audit(&rules, "--json")
        .exits(0)
        .has(json!({"results": [{"verdict": "exact", "variables": 4, "fixed": 0}]}));
    let tight = json!({"verdict": "tight", "witness": [[1, 1], [2, 2]], "guilty": [9], "fixed": 1});
    audit(&format!("{rules}h -1 0"), "--json")
        .exits(1)
        .has(json!({"results": [tight]}));
    audit(&format!("{rules}c name hunch\nh -1 0"), "")
        .exits(1)
        .says("guilty: hunch\n   1  2\n1  *  .\n2  .  *\n");
    audit(&rules.replace("h -1 -2 0\n", ""), "")
        .exits(1)
        .says("r1c1 and r1c2 see each other")
        .says("[*][*]");
}

#[test]
fn a_tools_solutions_are_replayed_and_counted() {
    let [one, other] = ["[[1,1],[2,2]]", "[[1,2],[2,1]]"];
    let compare = |solutions: String, complete: bool, flags: &str| {
        let reply = format!(r#"{{"solutions": [{solutions}], "complete": {complete}}}"#);
        run(&format!(
            "compare 2x2:d {flags} {}",
            saying("--with-json", &reply)
        ))
    };
    compare(format!("{one},{other}"), true, "--limit 9").exits(0);
    compare(format!("{one},{one}"), true, "--limit 9")
        .exits(1)
        .says("the count is 1");
    compare(one.into(), false, "--limit 9")
        .exits(3)
        .says("was not tested");
    compare(one.into(), false, "--objective most").exits(3);
    compare(format!("[[1,1]],{one}"), true, "")
        .exits(1)
        .says("invalid");
    compare(String::new(), true, "")
        .exits(1)
        .says("no solution");
    compare(String::new(), false, "").exits(3);
    let placement = r#"{"solutions": [{"green": [[1, 3]], "red": [[2, 2]]}], "complete": true}"#;
    feed(
        &format!("compare {}", saying("--with-json", placement)),
        GARDEN,
    )
    .exits(0);
}

#[test]
fn contenders_have_short_names_and_cpu_times() {
    let says =
        |conflicts| format!("contestant say-unread \"c conflicts: {conflicts}\ns UNSATISFIABLE\"");
    let solvers = format!("--sat-solver 'a={}' --sat-solver 'b={}'", says(3), says(5));
    let results = json!([{"contender": "sat@a", "conflicts": 3}, {"solver": "b", "conflicts": 5}, {"contender": "me"}]);
    let compare =
        format!("compare 2x2:1c --engines sat {solvers} --with 'me=bulbs solve' --repeat 3 --json");
    let compared = run(&compare)
        .exits(0)
        .has(json!({"results": results}))
        .object();
    assert!(
        compared["results"]
            .as_array()
            .unwrap()
            .iter()
            .all(|result| result["cpu_seconds"].is_f64())
    );
}

#[cfg(unix)]
#[test]
fn a_fault_that_comes_on_a_later_run_is_not_missed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "flaky",
        "cat > input; if [ -e ran ]; then echo 1; else echo 2; fi; touch ran",
    );
    sandbox
        .feed("compare --with 'sh flaky' --repeat 3", GARDEN)
        .exits(1)
        .says("sh flaky (again) is wrong");
}

#[test]
fn a_name_stays_text_in_every_table() {
    let results = run("compare 2x2:d --engines sat --json")
        .stdout
        .replace("\"contender\":\"sat\"", r#""contender":"=a|b_,\"<\\""#);
    let table = |format: &str| feed(&format!("report - --to {format}"), &results).exits(0);
    table("markdown")
        .says(r#"| =a\|b\_,"&lt;\\ | 1 | 1 |"#)
        .says("| 4 | 8 |");
    table("csv").says(r#""'=a|b_,""<\",1,1,"#);
    table("latex").says(r#"=a\textbar{}b\_,"\textless{}\textbackslash{} & 1 & 1 &"#);
}

#[test]
fn one_solver_under_two_names_is_one_voice() {
    let solver = "contestant say-unread \"s UNSATISFIABLE\"";
    let compare = format!(
        "compare 2x2:1BBB --engines sat --sat-solver 'a={solver}' --sat-solver 'b={solver}'"
    );
    run(&compare).exits(3).says("needs a second voice");
}
