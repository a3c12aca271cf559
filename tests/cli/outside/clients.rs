//! The programs in which people play Light Up accept what we write, and we read what they write.

use serde_json::json;

use crate::sandbox::{PROJECT, Run, Sandbox, feed, run};

/// Square, oblong, crowded, and so open that a run of white cells needs several letters.
fn boards() -> Vec<String> {
    let shapes = [
        "7x7",
        "5x12",
        "13x4 --walls 50",
        "10x10 --keep-clues",
        "12x12 --walls 3 --ambiguous",
    ];
    let ids = shapes.map(|shape| {
        run(&format!("generate light-up --count 6 --size {shape}"))
            .exits(0)
            .stdout
    });
    ids.concat().lines().map(String::from).collect()
}

/// For each text, the link that pzpr writes and whether it calls the board solved.
fn open_in_pzpr(texts: &[String]) -> Vec<(String, bool)> {
    let mut command = std::process::Command::new("node");
    command
        .current_dir(PROJECT)
        .arg("tests/programs/pzpr.js")
        .args(texts);
    let opened = Run::of(command, "").exits(0).stdout;
    let verdicts = opened.lines().map(|line| line.split_once(' ').unwrap());
    verdicts
        .map(|(link, verdict)| (link.to_owned(), verdict == "complete"))
        .collect()
}

#[test]
#[ignore = "needs node and the npm package pzpr"]
fn pzpr_loads_our_links_and_calls_our_solutions_complete() {
    let boards = boards();
    let ids = boards.join("\n") + "\n";
    for (write, is_solved) in [
        ("convert --to puzz.link", false),
        ("convert --to pzprv3", false),
        ("solve --to pzprv3", true),
    ] {
        let texts: Vec<_> = boards
            .iter()
            .map(|board| feed(write, board).exits(0).stdout.trim().to_owned())
            .collect();
        let (links, verdicts): (Vec<_>, Vec<_>) = open_in_pzpr(&texts).into_iter().unzip();
        assert_eq!(verdicts, vec![is_solved; boards.len()], "{write}");
        feed("convert --to tatham", &links.join("\n"))
            .exits(0)
            .prints(&ids);
    }
}

#[test]
#[ignore = "needs sgt-lightup"]
fn tathams_program_loads_our_ids_and_we_read_its_saves() {
    for board in boards() {
        let sandbox = Sandbox::new();
        sandbox
            .other(&format!("sgt-lightup --generate 1 {board}"))
            .exits(0)
            .prints(&format!("{board}\n"));
        sandbox
            .other(&format!("sgt-lightup --generate 1 --save saved {board}"))
            .exits(0);
        sandbox
            .run("convert saved0 --to tatham")
            .exits(0)
            .prints(&format!("{board}\n"));
    }
}

#[test]
#[ignore = "needs sgt-lightup"]
fn we_read_tathams_ids_and_solved_saves() {
    for settings in ["7x7b20s4d0", "10x6b25s2d1", "14x14b20s2d2"] {
        let sandbox = Sandbox::new();
        let ids = sandbox
            .other(&format!("sgt-lightup --generate 5 '{settings}#1'"))
            .exits(0)
            .stdout;
        feed("count", &ids).exits(0).prints(&"1\n".repeat(5));
        for id in ids.lines() {
            sandbox
                .other(&format!(
                    "sgt-lightup --generate 1 --save saved --with-solutions {id}"
                ))
                .exits(0);
            sandbox
                .run("check saved0 --json")
                .exits(0)
                .has(json!({"verdict": "correct"}));
        }
    }
}

#[test]
#[ignore = "needs sgt-lightup and xvfb-run"]
fn tathams_game_loads_our_saves_and_ids_of_every_small_size() {
    for board in ["2x2:d", "2x3:f", "3x2:f", "3x3:i", "2x9:r", "5x3:0a2gBb0B"] {
        let sandbox = Sandbox::new();
        for write in ["convert", "solve"] {
            sandbox.write(
                "saved",
                sandbox
                    .run(&format!("{write} {board} --to tatham-save"))
                    .exits(0)
                    .stdout,
            );
            sandbox
                .other("xvfb-run -a sgt-lightup --screenshot board.png --load saved")
                .exits(0);
        }
        let id = sandbox
            .run(&format!("convert {board} --to tatham"))
            .exits(0)
            .stdout;
        sandbox
            .other(&format!(
                "xvfb-run -a sgt-lightup --screenshot board.png --game {id}"
            ))
            .exits(0);
    }
}
