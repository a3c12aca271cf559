//! The command as users meet it: arguments in; output, files and an exit code out.

mod check;
mod compare;
#[cfg(target_os = "linux")]
mod contest;
mod evidence;
mod exchange;
mod formula_files;
mod formulations;
mod hint;
mod input;
#[cfg(unix)]
mod manual;
mod models;
mod outside;
mod own_ways;
mod prove;
mod replies;
mod report;
mod sandbox;
mod setter;
mod solve;
#[cfg(unix)]
mod stopping;
mod stored;
mod stress;
mod suite;
mod verdicts;
mod wcnf;

/// Three rows, five columns and one solution.
const UNIQUE: &str = "5x3:0a2gBb0B";
const UNSOLVABLE: &str = "2x2:1c";
/// Its most flowers are 2.
const GARDEN: &str = "2 3 1 1\n1 1 2\n1 2 1\n";

/// A flag whose program prints this text.
fn saying(flag: &str, text: &str) -> String {
    let command = format!("contestant say-unread {}", shlex::try_quote(text).unwrap());
    format!("{flag} {}", shlex::try_quote(&command).unwrap())
}
