//! What the page asks of bulbs. A request and its answer are JSON, and `src/work/protocol.ts` has
//! their types.

mod board;
mod compare;
mod garden;
mod puzzles;

use std::time::Duration;

use bulbs::{Handle, Limits};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use puzzles::{Record, Reply};

const SECONDS: f64 = 30.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(fraction: f64);

    #[wasm_bindgen(js_name = reportResult)]
    fn report_result(json: &str);
}

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "camelCase")]
enum Request {
    Light {
        puzzle: Record,
    },
    Hint {
        puzzle: Record,
        near: Option<[usize; 2]>,
    },
    Check {
        puzzle: Record,
    },
    Solve {
        puzzle: Record,
    },
    Analyze {
        puzzle: Record,
    },
    Complete {
        puzzle: Record,
        difficulty: Option<String>,
        seed: u64,
    },
    Write {
        puzzles: Vec<Record>,
        format: String,
    },
    MakeBoard(board::Wish),
    MakeAnother {
        puzzle: Record,
        seed: u64,
    },
    MakeGarden(garden::Wish),
    Spread {
        puzzle: Record,
        green: Vec<[usize; 2]>,
        red: Vec<[usize; 2]>,
    },
    Models {
        puzzle: Record,
    },
    Compare(compare::Race),
    Judge {
        puzzles: Vec<Record>,
        answer: String,
    },
}

fn limits(seconds: f64) -> Limits {
    Limits::new()
        .time(Duration::try_from_secs_f64(seconds).ok())
        .handle(Handle::observed_by(report_progress))
}

fn answer(request: &str) -> Reply {
    let limits = limits(SECONDS);
    match serde_json::from_str(request)? {
        Request::Light { puzzle } => board::light(&puzzle.position()?),
        Request::Hint { puzzle, near } => board::hint(&puzzle.position()?, near, limits),
        Request::Check { puzzle } => board::check(&puzzle.position()?, limits),
        Request::Solve { puzzle } => compare::solve(&puzzle.puzzle()?, limits),
        Request::Analyze { puzzle } => board::report(puzzle.position()?.board(), &limits),
        Request::Complete {
            puzzle,
            difficulty,
            seed,
        } => board::complete(puzzle.position()?.board(), difficulty, seed, limits),
        Request::Write { puzzles, format } => puzzles::write(&Record::all(&puzzles)?, &format),
        Request::MakeBoard(wish) => wish.grant(&limits),
        Request::MakeAnother { puzzle, seed } => {
            board::another(puzzle.position()?.board(), seed, &limits)
        }
        Request::MakeGarden(wish) => wish.grant(&limits),
        Request::Spread { puzzle, green, red } => garden::spread(&puzzle.puzzle()?, &green, &red),
        Request::Models { puzzle } => compare::models(&puzzle.puzzle()?),
        Request::Compare(race) => race.run(crate::limits, report_result),
        Request::Judge { puzzles, answer } => {
            compare::judge(&Record::all(&puzzles)?, &answer, limits)
        }
    }
}

fn finish(reply: Reply) -> Result<String, String> {
    reply
        .map(|value| value.to_string())
        .map_err(|error| error.to_string())
}

/// Answers one request, or throws a message for the user.
#[wasm_bindgen]
pub fn ask(request: &str) -> Result<String, String> {
    finish(answer(request))
}

/// Reads the puzzles of a file, in the format of that name or in any.
#[wasm_bindgen]
pub fn read(bytes: &[u8], format: Option<String>) -> Result<String, String> {
    finish(puzzles::read(bytes, format))
}
