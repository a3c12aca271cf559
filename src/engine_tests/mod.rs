//! One suite for every engine and model, against brute forces that use only the rules.
//!
//! Each model is tested up to a stated size, and within it any status but solved or unsolvable
//! fails.

mod auto;
mod backends;
mod gardens;
mod light_up;
mod polls;
mod stopped;

use std::path::Path;

use fearless_simd::Level;

use crate::puzzle::PuzzleKind;
use crate::{Model, Solver};

/// Every instruction set that this machine can run.
pub(crate) fn vector_levels() -> Vec<Level> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let narrower = {
        use fearless_simd::Simd;
        let best = Level::new();
        [
            best.as_sse2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
        ]
    };
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let narrower = [None];
    narrower
        .into_iter()
        .flatten()
        .chain([Level::new()])
        .collect()
}

/// The native engine and every built-in model of a puzzle, without a limit or a fallback.
fn solvers(puzzle: PuzzleKind) -> Vec<Solver> {
    let models = Model::built_in()
        .into_iter()
        .filter(|model| model.puzzle() == Some(puzzle));
    std::iter::once(strict())
        .chain(models.map(|model| strict().model(model)))
        .collect()
}

fn strict() -> Solver {
    Solver::new()
        .limits(crate::Limits::new().time(None))
        .fallback(false)
}

/// A built-in model with one key set otherwise.
fn variant(name: &str, key: &str, value: &str) -> Solver {
    let others = Model::built_in_text(name)
        .unwrap()
        .lines()
        .filter(|line| !line.starts_with(key));
    let text: String = others
        .chain([format!("{key} = {value}").as_str()])
        .flat_map(|line| [line, "\n"])
        .collect();
    strict().model(Model::from_toml(&format!("{name} with {key} = {value}"), &text).unwrap())
}

/// The name and text of each input in a folder of tests/cases, and its answer if it has one.
fn cases(folder: &str) -> Vec<(String, String, Option<String>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(folder);
    let mut inputs: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs.sort();
    assert!(!inputs.is_empty());
    let read = |path: &Path| std::fs::read_to_string(path).ok();
    let name = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    inputs
        .iter()
        .map(|path| {
            (
                name(path),
                read(path).unwrap(),
                read(&path.with_extension("out")),
            )
        })
        .collect()
}
