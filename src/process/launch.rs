//! Tells, without running it, why a program would not start.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Linux reads no more of a script's `#!` line.
const HEAD_BYTES: u64 = 256;

/// What is wrong with the program `name`, as the rest of a sentence about it.
pub(super) fn obstacle(name: &str) -> Option<String> {
    let obstacle = match locate(name) {
        None if Path::new(name).is_file() => {
            "was not found; for the file in this folder, put `./` in front"
        }
        None => "was not found",
        Some(path) if path.is_dir() => "is a folder",
        Some(path) if !is_executable(&path) => {
            "is not executable; use `chmod +x`, or put its interpreter in front"
        }
        Some(path) if cfg!(unix) => return script_obstacle(&path),
        Some(_) => return None,
    };
    Some(obstacle.to_owned())
}

/// The file that is meant, even if it cannot be run. As a shell does, the search of `PATH` passes
/// over a file that is not executable if a later one is.
fn locate(name: &str) -> Option<PathBuf> {
    if name.contains(std::path::is_separator) {
        return spellings(name.into())
            .into_iter()
            .find(|path| path.exists());
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders)
        .flat_map(|folder| spellings(folder.join(name)))
        .filter(|path| path.is_file())
        .min_by_key(|path| !is_executable(path))
}

/// The path as it is, and on Windows with `.exe`.
fn spellings(path: PathBuf) -> [PathBuf; 2] {
    let mut suffixed = path.clone().into_os_string();
    suffixed.push(std::env::consts::EXE_SUFFIX);
    [path, suffixed.into()]
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}

fn script_obstacle(path: &Path) -> Option<String> {
    let file = File::open(path).ok()?;
    let mut head = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let text = String::from_utf8_lossy(&head);
    // A carriage return stays, because the system takes it for a part of the name.
    let first_line = text.split('\n').next()?;
    let Some(command) = first_line.strip_prefix("#!") else {
        let is_text = !head.contains(&0);
        let is_refused = is_text && cfg!(target_os = "linux");
        return is_refused.then(|| "is text that does not begin with a `#!` line".to_owned());
    };
    let missing = missing_interpreter(command)?;
    let mut obstacle = format!("asks for the interpreter `{missing}`, which cannot be run");
    if missing.ends_with('\r') {
        obstacle.push_str("; the script has Windows line ends");
    }
    Some(obstacle)
}

/// The interpreter that is named after `#!`, if it cannot be run.
fn missing_interpreter(command: &str) -> Option<&str> {
    let words: Vec<_> = command
        .split([' ', '\t'])
        .filter(|word| !word.is_empty())
        .collect();
    match words[..] {
        [] => Some(""),
        [interpreter, ..] if !is_executable(Path::new(interpreter)) => Some(interpreter),
        // `env` itself would start, and its failure would pass for a crash of the script.
        [env, name] if env.ends_with("/env") && !name.starts_with('-') && !name.contains('=') => {
            let is_found = locate(name).is_some_and(|path| is_executable(&path));
            (!is_found).then_some(name)
        }
        _ => None,
    }
}

/// Whether the system can start this file as it is.
pub(super) fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    let is_read = File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok();
    cfg!(unix) && is_executable(path) && is_read && start == *b"#!"
}
