//! Ctrl-C and SIGTERM: what is finished is kept, and the command ends. Each signal waits for an
//! event, not for a time.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{Sandbox, run};
use crate::{GARDEN, UNIQUE};

const INTERRUPTED: Option<i32> = Some(130);
const FORMATS: [&str; 10] = [
    "judge",
    "tatham",
    "tatham-save",
    "puzz.link",
    "pzprv3",
    "janko",
    "text",
    "json",
    "svg",
    "html",
];

/// A command at work. Its input stays open.
struct Running(Child);

impl Running {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = sandbox.bulbs(arguments);
        Self(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// Waits for this much of the output, or its end.
    fn read(&mut self, bytes: u64) -> String {
        let mut text = String::new();
        self.0
            .stdout
            .as_mut()
            .unwrap()
            .take(bytes)
            .read_to_string(&mut text)
            .unwrap();
        text
    }

    fn await_remark(&mut self, text: &str) {
        let mut lines = BufReader::new(self.0.stderr.as_mut().unwrap()).lines();
        assert!(
            lines.any(|line| line.unwrap().contains(text)),
            "no remark has {text:?}"
        );
    }

    /// The rest of the output, and the exit code.
    fn finish(mut self) -> (String, Option<i32>) {
        let _open_to_the_end = self.0.stdin.take();
        let output = self.0.wait_with_output().unwrap();
        (
            String::from_utf8(output.stdout).unwrap(),
            output.status.code(),
        )
    }
}

/// Times differ from run to run, and with them the widths of a table.
fn without_times(arguments: &str, text: &str) -> String {
    if !["compare", "audit", "--json"]
        .iter()
        .any(|word| arguments.contains(word))
    {
        return text.to_owned();
    }
    let words = text.split(|c: char| c.is_whitespace() || ",:{}".contains(c));
    let is_time = |word: &str| {
        word.parse::<f64>().is_ok() || ["", "s", "ms", "µs", "us", "ns"].contains(&word)
    };
    words.filter(|word| !is_time(word)).join(" ")
}

/// The error for the last line shows that all before it are done.
fn while_a_batch_waits_for_more(sandbox: &Sandbox, arguments: &str, signal: Signal) {
    let boards = if arguments.contains("svg") || arguments.starts_with("hint --all --to html") {
        1
    } else {
        3
    };
    let input = format!("{UNIQUE}\n").repeat(boards) + "5x3:0\n";
    let whole = sandbox.feed(arguments, &input).exits(2).stdout;
    let mut running = Running::start(sandbox, arguments);
    running
        .0
        .stdin
        .as_mut()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    running.await_remark(&format!("error: <stdin>:{}", boards + 1));
    running.signal(signal);
    let (kept, code) = running.finish();
    assert!(!whole.is_empty(), "{arguments}");
    assert_eq!(
        (without_times(arguments, &kept), code),
        (without_times(arguments, &whole), INTERRUPTED),
        "{arguments}"
    );
}

/// To open the named pipe is to wait until the command has come to it.
fn while_it_waits_for_another_file(sandbox: &Sandbox, arguments: &str, signal: Signal) {
    let whole = sandbox.run(arguments).exits(0).stdout;
    let running = Running::start(sandbox, &format!("{arguments} pipe"));
    let _writer = File::create(sandbox.path("pipe")).unwrap();
    running.signal(signal);
    assert_eq!(running.finish(), (whole, INTERRUPTED), "{arguments}");
}

/// A short result may be out, and the command over, before the signal comes.
fn while_it_writes(sandbox: &Sandbox, arguments: &str, signal: Signal) {
    let whole = sandbox.run(arguments).exits(0).stdout;
    let mut running = Running::start(sandbox, arguments);
    let start = running.read(1);
    running.signal(signal);
    let (rest, code) = running.finish();
    assert_eq!(
        without_times(arguments, &(start + &rest)),
        without_times(arguments, &whole),
        "{arguments}"
    );
    assert!([Some(0), INTERRUPTED].contains(&code), "{arguments}");
}

fn while_it_generates(sandbox: &Sandbox, arguments: &str, signal: Signal) {
    let mut running = Running::start(sandbox, &format!("{arguments} --count 100000000"));
    let mut kept = String::new();
    if arguments.contains("light-up") && arguments.ends_with("judge") {
        running.await_remark("padded with walls");
    } else {
        kept = running.read(1);
    }
    running.signal(signal);
    let (rest, code) = running.finish();
    kept += &rest;
    assert_eq!(code, INTERRUPTED, "{arguments}");
    if arguments.ends_with("html") {
        let (puzzles, solutions) = kept.split_once("<h2>Solutions</h2>").unwrap();
        assert_eq!(
            puzzles.matches("</figure>").count(),
            solutions.matches("</figure>").count()
        );
        assert!(puzzles.contains("</figure>") && solutions.ends_with("</html>\n"));
        return;
    }
    let puzzles = if arguments.ends_with("--json") {
        kept.lines().count()
    } else {
        sandbox
            .feed("convert --to json", &kept)
            .exits(0)
            .objects()
            .len()
    };
    sandbox
        .run(&format!("{arguments} --count {puzzles}"))
        .prints(&kept);
}

/// A program that answers twice, and then sends the signal itself.
fn write_interrupting_program(sandbox: &Sandbox, signal: Signal) {
    let program = format!(
        "echo >> {0}; [ $(wc -l < {0}) -le 2 ] && exec bulbs solve; kill -{1} $PPID; exec sleep 1000",
        sandbox.path("calls").display(),
        signal.as_raw()
    );
    sandbox.write("calls", "").write("program.sh", program);
}

fn while_it_judges_a_program(sandbox: &Sandbox, arguments: &str, signal: Signal) {
    write_interrupting_program(sandbox, signal);
    let stopped = sandbox
        .run(&format!("{arguments} 'sh program.sh' --threads 1"))
        .exits(130);
    if arguments.ends_with("--json") {
        assert_eq!(stopped.object()["verdict"], "unknown");
        assert_eq!(stopped.object()["tests"].as_array().unwrap().len(), 2);
    } else {
        stopped.says("passes 2 tests");
    }
}

fn while_it_tests_a_program(sandbox: &Sandbox, arguments: &str, signal: Signal) {
    write_interrupting_program(sandbox, signal);
    let stopped = sandbox
        .run(&format!("{arguments} --with 'sh program.sh' --threads 1"))
        .exits(130);
    match (
        arguments.starts_with("suite"),
        arguments.ends_with("--json"),
    ) {
        (true, true) => assert_eq!(stopped.object()["tests"].as_array().unwrap().len(), 3),
        (true, false) => _ = stopped.says("3 tests in"),
        (false, true) => assert!(stopped.object()["cases"].as_u64() >= Some(1)),
        (false, false) => _ = stopped.says("no disagreement in"),
    }
    if arguments.starts_with("suite") {
        sandbox.run("check tests/03.in tests/03.ans").exits(0);
    }
}

#[test]
fn every_command_keeps_its_finished_results_in_every_format() {
    type Scenario = fn(&Sandbox, &str, Signal);
    let text_or_svg = &["text", "svg"][..];
    let series = FORMATS
        .into_iter()
        .filter(|&format| format != "svg")
        .collect_vec();
    let commands: &[(Scenario, &str, &[&str])] = &[
        (while_a_batch_waits_for_more, "solve", &FORMATS),
        (while_a_batch_waits_for_more, "count", &[]),
        (while_a_batch_waits_for_more, "compare", &[]),
        (while_a_batch_waits_for_more, "analyze", text_or_svg),
        (while_a_batch_waits_for_more, "hint", text_or_svg),
        (
            while_a_batch_waits_for_more,
            "hint --all",
            &["text", "html"],
        ),
        (
            while_a_batch_waits_for_more,
            "audit --model sat-runs",
            text_or_svg,
        ),
        (while_a_batch_waits_for_more, "convert", &FORMATS),
        (while_it_generates, "generate light-up --size 8x9", &series),
        (
            while_it_generates,
            "generate garden --size 8x9",
            &["judge", "json", "html"],
        ),
        (
            while_it_waits_for_another_file,
            "report results.jsonl",
            &["markdown", "csv", "latex"],
        ),
        (
            while_it_waits_for_another_file,
            "check --judge-limits garden.in",
            &[],
        ),
        (
            while_it_tests_a_program,
            "suite light-up --out tests --force",
            &[],
        ),
        (while_it_tests_a_program, "stress light-up", &[]),
        (while_it_judges_a_program, "judge light-up", &[]),
        (
            while_it_waits_for_another_file,
            "check --answer-field solution samples.jsonl",
            &[],
        ),
        (
            while_it_writes,
            "generate light-up --complete 5x3:BaBgBbBB",
            &FORMATS,
        ),
        (while_it_writes, "check solved.txt", text_or_svg),
        (
            while_it_writes,
            "decode 2x2:d solution.txt --model sat-cells",
            &FORMATS,
        ),
        (while_it_writes, "prove solved.txt --out proof --force", &[]),
        (while_it_writes, "prove --check proof", &[]),
        (
            while_it_writes,
            "export large.txt --model sat-runs",
            &["cnf", "wcnf", "opb"],
        ),
        (
            while_it_writes,
            "export large.txt --model ilp-runs",
            &["lp", "mps"],
        ),
        (while_it_writes, "models", &[]),
        (while_it_writes, "completions bash", &[]),
    ];
    let sandbox = Sandbox::new();
    sandbox.other("mkfifo pipe").exits(0);
    sandbox.write(
        "results.jsonl",
        run(&format!("compare {UNIQUE} --json")).stdout,
    );
    sandbox
        .write("garden.in", GARDEN)
        .write("solved.txt", "0.2*./..*../#*.0#");
    let samples = run("generate light-up --size 5x5 --count 3 --json").stdout;
    sandbox.write("samples.jsonl", samples);
    sandbox.write("solution.txt", "s SATISFIABLE\nv 1 -2 -3 4 0\n");
    sandbox.write("large.txt", format!("{}\n", "....#".repeat(12)).repeat(60));
    for (&(scenario, command, formats), signal) in iproduct!(commands, [Signal::INT, Signal::TERM])
    {
        let mut flags = formats
            .iter()
            .map(|format| format!("--to {format}"))
            .collect_vec();
        match command.split(' ').next() {
            Some("export") => {}
            Some("convert") => flags.push("--to html --json".to_owned()),
            _ => flags.extend([String::new(), "--json".to_owned()]),
        }
        flags
            .iter()
            .for_each(|flags| scenario(&sandbox, format!("{command} {flags}").trim_end(), signal));
    }

    let help = run("--help").stdout;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let listed: BTreeSet<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    let tried = commands
        .iter()
        .filter_map(|(_, command, _)| command.split(' ').next());
    assert_eq!(tried.chain(["help"]).collect::<BTreeSet<_>>(), listed);
}

#[test]
fn a_stopped_batch_has_no_gap() {
    let sandbox = Sandbox::new();
    let boards = run(&format!("convert {UNIQUE} --to json"))
        .stdout
        .repeat(1000);
    let hopeless =
        run("generate garden --size 40x40 --sites 60 --green 12 --red 13 --to json").stdout;
    sandbox
        .write("all.jsonl", format!("{boards}{hopeless}{boards}"))
        .other("mkfifo pipe")
        .exits(0);
    let mut running = Running::start(
        &sandbox,
        "solve all.jsonl pipe --to judge --threads 2 --time-limit 0",
    );
    let mut stdout = running.0.stdout.take().unwrap();
    let reader = thread::spawn(move || std::io::read_to_string(&mut stdout).unwrap());
    let _writer = File::create(sandbox.path("pipe")).unwrap();
    running.signal(Signal::INT);
    assert_eq!(running.finish().1, INTERRUPTED);
    let answers = run(&format!("solve {UNIQUE} --to judge"))
        .stdout
        .repeat(1000);
    assert!(reader.join().unwrap() == format!("{answers}unknown\n{answers}"));
}

/// A command that has begun to write 15 MB.
fn writing_a_large_picture(sandbox: &Sandbox) -> Running {
    sandbox.write(
        "walls.txt",
        format!("{}\n", ".".to_owned() + &"#".repeat(499)).repeat(500),
    );
    let mut running = Running::start(sandbox, "convert walls.txt --to svg");
    assert_eq!(running.read(4), "<svg");
    running
}

#[test]
fn a_reader_that_has_stopped_does_not_keep_the_command_waiting() {
    let sandbox = Sandbox::new();
    let mut running = writing_a_large_picture(&sandbox);
    running.signal(Signal::TERM);
    assert_eq!(running.0.wait().unwrap().code(), INTERRUPTED);
}

#[test]
fn a_second_signal_does_not_wait_for_a_slow_reader() {
    let sandbox = Sandbox::new();
    let mut running = writing_a_large_picture(&sandbox);
    let mut picture = String::new();
    while running.0.try_wait().unwrap().is_none() {
        running.signal(Signal::INT);
        picture += &running.read(1 << 16);
        thread::sleep(Duration::from_millis(100));
    }
    let (rest, code) = running.finish();
    assert_eq!(code, INTERRUPTED);
    assert!(!(picture + &rest).contains("</svg>"));
}

#[test]
fn no_command_writes_over_its_input() {
    let sandbox = Sandbox::new();
    let results = run(&format!("compare {UNIQUE} --json")).stdout;
    sandbox
        .write("r.jsonl", &results)
        .other("ln -s r.jsonl soft")
        .exits(0);
    sandbox.other("ln r.jsonl hard").exits(0);
    sandbox.other("ln -s . here").exits(0);
    let spellings = ["r.jsonl", "./r.jsonl", "soft", "hard", "here/r.jsonl"];
    for (input, plot) in iproduct!(spellings, spellings.into_iter().chain(["new/../r.jsonl"])) {
        sandbox
            .run(&format!("report {input} --svg {plot} --force"))
            .exits(2)
            .remarks("is an input");
    }
    sandbox
        .other("sh -c 'bulbs report - --svg r.jsonl --force < r.jsonl'")
        .exits(2)
        .remarks("is an input");
    sandbox
        .other("sh -c 'bulbs convert r.jsonl --to json >> r.jsonl'")
        .exits(2)
        .remarks("cannot be an input");
    assert_eq!(sandbox.read("r.jsonl"), results);

    sandbox.write("proof/puzzle.txt", "0.2../...../#..0#");
    sandbox
        .run("prove proof/puzzle.txt --out proof --force")
        .exits(2)
        .remarks("is an input");
    assert_eq!(sandbox.read("proof/puzzle.txt"), "0.2../...../#..0#");

    sandbox
        .write("in", GARDEN)
        .write("out", "2\n")
        .write("judgemessage.txt", "2\n");
    sandbox
        .run("check --protocol testlib in out out in")
        .exits(3)
        .remarks("is an input");
    sandbox
        .feed("check --protocol kattis in judgemessage.txt .", "2\n")
        .exits(3)
        .remarks("is an input");
    assert_eq!(
        [sandbox.read("in"), sandbox.read("judgemessage.txt")],
        [GARDEN, "2\n"]
    );
}
