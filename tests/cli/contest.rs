//! `judge`, and the packages for other judges.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::GARDEN;
use crate::sandbox::{PROJECT, Run, Sandbox};

/// Each fault of the programs in tests/programs/contest, and its verdict.
const FAULTS: [(&str, &str); 7] = [
    ("none", "accepted"),
    ("wrong", "wrong-answer"),
    ("flood", "wrong-answer"),
    ("loop", "time-limit"),
    ("sleep", "time-limit"),
    ("hog", "memory-limit"),
    ("crash", "runtime-error"),
];

fn project_file(path: &str) -> String {
    std::fs::read_to_string(format!("{PROJECT}/{path}")).unwrap()
}

/// A folder with two tests, of which the second grows four flowers.
fn with_tests() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tests/2.in", GARDEN);
    sandbox.write(
        "tests/10.in",
        "4 4 1 1\n2 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 2\n",
    );
    sandbox.write("temporary/kept", "");
    sandbox
}

/// It must leave no file behind, and no process that was started from its folder.
fn judge(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.bulbs(&format!("judge garden --tests tests --json {arguments}"));
    command.env("TMPDIR", sandbox.path("temporary"));
    let judged = Run::of(command, "");
    assert_eq!(sandbox.path("temporary").read_dir().unwrap().count(), 1);
    for process in std::fs::read_dir("/proc").unwrap().flatten() {
        let folder = process.path().join("cwd").read_link();
        assert!(
            !folder.is_ok_and(|folder| folder.starts_with(sandbox.path(""))),
            "{process:?}"
        );
    }
    judged
}

#[test]
fn a_program_that_passes_is_measured_and_stressed() {
    let judged = judge(&with_tests(), "'bulbs solve' --time-limit 60")
        .exits(0)
        .object();
    assert_eq!(
        (&judged["verdict"], &judged["stress_cases"]),
        (&json!("accepted"), &json!(200))
    );
    assert_eq!(
        (&judged["tests"][0]["name"], &judged["tests"][1]["name"]),
        (&json!("2"), &json!("10"))
    );
    assert!(judged["tests"][0]["cpu_seconds"].is_f64() && judged["tests"][0]["peak_mb"].is_f64());
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    let sandbox = with_tests();
    for (fault, verdict, tests) in [
        ("say 2", "wrong-answer", 2),
        ("flood", "wrong-answer", 2),
        ("spin", "time-limit", 1),
        ("hang", "time-limit", 1),
        ("panic", "runtime-error", 2),
    ] {
        let judged = judge(&sandbox, &format!("'contestant {fault}' --time-limit 0.2"))
            .exits(1)
            .object();
        let tried = judged["tests"].as_array().unwrap().len();
        assert_eq!(
            (&judged["verdict"], tried),
            (&json!(verdict), tests),
            "{judged}"
        );
        assert!(judged["failure"]["input"].is_string(), "{judged}");
    }
}

#[test]
fn a_program_that_passes_the_tests_can_still_fail_under_stress() {
    let sandbox = Sandbox::new();
    sandbox
        .write("tests/1.in", GARDEN)
        .write("temporary/kept", "");
    judge(&sandbox, "'contestant say 2' --out failed")
        .exits(1)
        .has(json!({"verdict": "wrong-answer", "tests": [{"verdict": "accepted"}]}));
    assert!(sandbox.read("failed/case.in").starts_with("2 2 1 1\n"));
}

#[test]
fn a_source_is_built_and_gets_a_deep_stack_and_no_more_memory_than_that() {
    let sandbox = with_tests();
    sandbox.write(
        "my deep.rs",
        "
        fn dive(depth: u32) -> u8 {
            let frame = std::hint::black_box([0_u8; 1 << 16]);
            if depth == 0 { 0 } else { dive(depth - 1) + std::hint::black_box(&frame)[9] }
        }
        fn main() { std::fs::write(\"litter\", \"\").unwrap(); println!(\"{}\", dive(1000)); }",
    );
    let verdict =
        |flags| judge(&sandbox, &format!("'my deep.rs' {flags}")).object()["verdict"].clone();
    assert_eq!(verdict(""), "wrong-answer");
    assert!(!sandbox.path("litter").exists());

    sandbox.write(
        "hog.rs",
        "fn main() { loop { std::hint::black_box(vec![1_u8; 1 << 20].leak()); } }",
    );
    judge(&sandbox, "hog.rs --memory-limit 40")
        .exits(1)
        .has(json!({"verdict": "memory-limit"}));
    sandbox.write("broken.rs", "fn main() { nothing }");
    judge(&sandbox, "broken.rs")
        .exits(2)
        .has(json!({"verdict": "compile-error"}))
        .says("`nothing`");
    sandbox
        .run("stress garden --with broken.rs")
        .exits(2)
        .remarks("does not compile");
    sandbox
        .run("stress garden --with 'my deep.rs'")
        .exits(1)
        .says("my deep.rs is wrong");
}

#[test]
fn a_missing_compiler_and_a_bad_test_are_named() {
    let sandbox = with_tests();
    sandbox.write("a.cpp", "int main() {}");
    let mut command = sandbox.bulbs("judge garden a.cpp");
    command.env("PATH", "");
    Run::of(command, "").exits(2).remarks("needs `g++`");
    sandbox.write("boards/1.in", "1\n1\n4\n");
    sandbox
        .run("judge light-up 'bulbs solve' --tests boards")
        .exits(2)
        .remarks("1.in:2: this board has no solution");
}

#[test]
fn a_package_files_each_source_by_its_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("ones.rs", r#"fn main() { println!("1"); }"#);
    sandbox
        .run("suite light-up --out lightup --layout kattis --with ones.rs")
        .exits(0);
    for file in [
        "submissions/wrong_answer/ones.rs",
        "data/sample/01.ans",
        "data/secret/04.in",
        "problem.yaml",
    ] {
        assert!(sandbox.path("lightup").join(file).is_file(), "{file}");
    }
    sandbox
        .run("suite light-up --out lightup --layout kattis")
        .exits(2)
        .remarks("--force");
}

fn cpp_with(fault: &str) -> String {
    let statement = match fault {
        "flood" => "for (;;) std::cout << 1;",
        "loop" => "for (volatile int i = 0; i < 1;) {}",
        "sleep" => "sleep(600);",
        "hog" => "for (;;) new std::vector<char>(1 << 20, 1);",
        "crash" => "abort();",
        "wrong" => "most = std::min(most, 2);",
        _ => "",
    };
    let right = project_file("src/tasks/judge/package/garden/reference.cpp");
    let faulty = right.replace(
        "std::cout << most",
        &format!("{statement} std::cout << most"),
    );
    format!("#include <unistd.h>\n{faulty}")
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn programs_in_three_languages_get_each_verdict_on_a_busy_machine() {
    let test = Arc::new(());
    for _ in 0..2 {
        let test = Arc::downgrade(&test);
        std::thread::spawn(move || while test.strong_count() > 0 {});
    }
    let sandbox = with_tests();
    let with_fault = |file: &str, fault: &str| {
        project_file(&format!("tests/programs/contest/{file}"))
            .replace("\"none\"", &format!("{fault:?}"))
    };
    let mut expected = Vec::new();
    let mut files = String::new();
    for (fault, verdict) in FAULTS.into_iter().chain([("broken", "compile-error")]) {
        let sources = [
            ("cpp", cpp_with(fault)),
            ("py", with_fault("garden.py", fault)),
            ("java", with_fault("Garden.java", fault)),
        ];
        for (extension, source) in sources {
            let junk = if fault == "broken" { ")" } else { "" };
            sandbox.write(&format!("{fault}.{extension}"), source + junk);
            files += &format!(" {fault}.{extension}");
            expected.push(json!([format!("{fault}.{extension}"), verdict]));
        }
    }
    let (accepted, others) = files.split_at(files.find(" wrong").unwrap());
    let mut judged = judge(&sandbox, &format!("{accepted} --time-limit 20")).objects();
    judged.extend(
        judge(
            &sandbox,
            &format!("{others} --time-limit 0.7 --memory-limit 100"),
        )
        .objects(),
    );
    let verdicts: Vec<Value> = judged
        .iter()
        .map(|it| json!([it["program"], it["verdict"]]))
        .collect();
    assert_eq!(verdicts, expected);
}

#[test]
#[ignore = "needs g++, problemtools with TeX and PyPy, and oj"]
fn other_judges_take_the_packages() {
    let sandbox = Sandbox::new();
    for fault in ["none", "wrong", "crash"] {
        sandbox.write(&format!("{fault}.cpp"), cpp_with(fault));
    }
    let board = project_file("src/tasks/judge/package/light_up/reference.cpp");
    sandbox.write("right.cpp", &board).write(
        "zeros.cpp",
        board.replace("tiles[cell] >= 0", "tiles[cell] > 0"),
    );
    for (name, flags, filed) in [
        (
            "garden",
            "garden --with none.cpp --with wrong.cpp --with crash.cpp",
            "run_time_error/crash.cpp",
        ),
        (
            "lightup",
            "light-up --with right.cpp --with zeros.cpp",
            "wrong_answer/zeros.cpp",
        ),
    ] {
        sandbox
            .run(&format!("suite {flags} --layout kattis --out {name}"))
            .exits(0);
        assert!(
            sandbox
                .path(&format!("{name}/submissions/{filed}"))
                .is_file()
        );
        sandbox
            .other(&format!("verifyproblem {name}"))
            .exits(0)
            .says(" 0 errors");
    }
    sandbox
        .run("suite light-up --layout oj --out test")
        .exits(0);
    let oj = "oj test --judge-command 'bulbs check --protocol oj' --command";
    sandbox.other(&format!("{oj} 'bulbs solve'")).exits(0);
    sandbox
        .other(&format!("{oj} 'contestant light-up zeros-ignored'"))
        .exits(1);
}

/// The text itself, and then copies with one byte changed, added or dropped.
fn with_mutants(text: &str, seed: u64) -> impl Iterator<Item = String> {
    use rand::{RngExt, SeedableRng};

    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(seed);
    let mutants = (0..6).map(move |_| {
        let at = rng.random_range(0..text.len());
        let new = ["0", "1", "2", "4", "-", " ", "\n", "\r", ""][rng.random_range(0..9)];
        let end = at + usize::from(rng.random_ratio(2, 3));
        format!("{}{new}{}", &text[..at], &text[end..])
    });
    std::iter::once(text.to_owned()).chain(mutants)
}

#[test]
#[ignore = "needs Python"]
fn the_packaged_validators_agree_with_check() {
    for puzzle in ["garden", "light-up"] {
        let sandbox = Sandbox::new();
        let suite = sandbox
            .run(&format!("suite {puzzle} --layout kattis --out . --json"))
            .object();
        let mut codes = std::collections::BTreeSet::new();
        let mut agree = |script: &str, flags: &str, text: String| {
            let mut python = sandbox.command("python3");
            python.args(script.split(' '));
            let theirs = Run::of(python, &text).code.unwrap();
            let ours = sandbox.feed(&format!("check --protocol kattis {flags}"), &text);
            assert_eq!(ours.code, Some(theirs), "{script} on {text:?}");
            codes.insert(theirs);
        };
        for (seed, test) in (0..).zip(suite["tests"].as_array().unwrap()) {
            let [input, answer] = [0, 1].map(|file| test["files"][file].as_str().unwrap());
            for text in with_mutants(&sandbox.read(input), seed) {
                agree(
                    "input_validators/validate_input.py",
                    &format!("--judge-limits --puzzle {puzzle}"),
                    text,
                );
            }
            for text in with_mutants(&sandbox.read(answer), seed).filter(|_| puzzle == "light-up") {
                let files = format!("{input} {answer} .");
                agree(
                    &format!("output_validators/validate_output.py {files}"),
                    &files,
                    text,
                );
            }
        }
        assert!(codes.into_iter().eq([42, 43]));
    }
}
