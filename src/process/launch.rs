//! Tells, without running it, why a program would not start.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// What is wrong with the program `name`, as the rest of a sentence about it.
pub(super) fn obstacle(name: &str) -> Option<String> {
    match locate(name) {
        Some(path) if path.is_dir() => Some("is a folder".to_owned()),
        Some(path) if !is_executable(&path) => {
            Some("is not executable; use `chmod +x`, or put its interpreter in front".to_owned())
        }
        Some(path) if cfg!(unix) => script_obstacle(&path),
        Some(_) => None,
        None if Path::new(name).is_file() => {
            Some("was not found; for the file in this folder, put `./` in front".to_owned())
        }
        None => Some("was not found".to_owned()),
    }
}

/// As a shell does, the search of `PATH` passes over a file that is not executable if a later one
/// is.
fn locate(name: &str) -> Option<PathBuf> {
    let spellings = |path: PathBuf| {
        let mut suffixed = path.clone().into_os_string();
        suffixed.push(std::env::consts::EXE_SUFFIX);
        [path, suffixed.into()]
    };
    if name.contains(std::path::is_separator) {
        return spellings(name.into())
            .into_iter()
            .find(|path| path.exists());
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let files = std::env::split_paths(&folders).flat_map(|folder| spellings(folder.join(name)));
    files
        .filter(|path| path.is_file())
        .min_by_key(|path| !is_executable(path))
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}

fn script_obstacle(path: &Path) -> Option<String> {
    let mut head = Vec::new();
    File::open(path)
        .ok()?
        .take(256)
        .read_to_end(&mut head)
        .ok()?;
    let text = String::from_utf8_lossy(&head);
    let Some(line) = text.split('\n').next()?.strip_prefix("#!") else {
        let is_text = !head.contains(&0);
        return (is_text && cfg!(target_os = "linux"))
            .then(|| "is text that does not begin with a `#!` line".to_owned());
    };
    let words: Vec<_> = line
        .split([' ', '\t'])
        .filter(|word| !word.is_empty())
        .collect();
    let missing = match words[..] {
        [] => "",
        [interpreter, ..] if !is_executable(Path::new(interpreter)) => interpreter,
        // `env` itself would start, and its failure would pass for a crash of the script.
        [env, name] if env.ends_with("/env") && !name.starts_with('-') && !name.contains('=') => {
            Some(name).filter(|name| !locate(name).is_some_and(|path| is_executable(&path)))?
        }
        _ => return None,
    };
    let hint = if missing.ends_with('\r') {
        "; the script has Windows line ends"
    } else {
        ""
    };
    Some(format!(
        "asks for the interpreter `{missing}`, which cannot be run{hint}"
    ))
}
