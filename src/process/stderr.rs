//! A program's standard error. Runtimes name the cause of a crash at its start or at its end.

use std::io::Read;

/// How much of each end is kept.
const END: usize = 32 << 10;

/// Lines with these are followed by their message: a Rust panic, and an exception in C++.
const HEADINGS: [&str; 2] = ["panicked at", "terminate called"];
/// Runtimes use these words, in either case, when they name the cause of a crash.
const SIGNS: [&str; 7] = [
    "error",
    "exception",
    "panic:",
    "assert",
    "fatal",
    "overflow",
    "segmentation",
];
const PYTHON_TRACEBACK: &str = "Traceback (most recent call last):";

/// Reads the stream to its end, and leaves out the middle of a long one. A broken pipe simply ends
/// it.
pub(super) fn ends(mut stream: impl Read) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut left_out = 0;
    while let Ok(1..) = stream.by_ref().take(END as u64).read_to_end(&mut kept) {
        let surplus = kept.len().saturating_sub(2 * END);
        if surplus > 0 {
            kept.drain(END..END + surplus);
            left_out += surplus;
        }
    }
    if left_out > 0 {
        let gap = format!("\n[{left_out} bytes left out]\n");
        kept.splice(END..END, gap.into_bytes());
    }
    kept
}

/// The line that best says why a program died: the last that a runtime is known to write, or else
/// the very last.
pub(super) fn telling_line(errors: &str) -> Option<String> {
    let lines: Vec<_> = errors
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    let last = lines.len().checked_sub(1)?;
    let place = python_exception(&lines)
        .or_else(|| lines.iter().rposition(|line| names_a_cause(line)))
        .or_else(|| lines.iter().rposition(|line| !is_frame(line)))
        .unwrap_or(last);
    let line = lines[place].trim();
    match lines.get(place + 1) {
        Some(message) if is_heading(line) => Some(format!("{line} {}", message.trim())),
        _ => Some(line.to_owned()),
    }
}

/// Python names an exception after the frames of its traceback, and any word may be its name.
fn python_exception(lines: &[&str]) -> Option<usize> {
    let start = lines
        .iter()
        .rposition(|line| line.ends_with(PYTHON_TRACEBACK))?;
    (start + 1..lines.len()).find(|&place| !is_frame(lines[place]))
}

fn names_a_cause(line: &str) -> bool {
    let lowercase = line.to_lowercase();
    let has_sign = SIGNS.iter().any(|sign| lowercase.contains(sign));
    !is_frame(line) && (has_sign || is_heading(line))
}

fn is_heading(line: &str) -> bool {
    HEADINGS.iter().any(|heading| line.contains(heading))
}

/// The frames of a stack trace are indented.
fn is_frame(line: &str) -> bool {
    line.starts_with(char::is_whitespace)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_found_among_chatter_and_frames() {
        let crashes = [
            (
                "error 0\nTraceback (most recent call last):\n  File \"a.py\"\n    f()\n\
                 StopIteration\n",
                "StopIteration",
            ),
            (
                "n=3\nException in thread \"main\" java.lang.X: 7\n\tat A.error(A.java:3)\n",
                "java.lang.X: 7",
            ),
            (
                "n=3\nthread 'main' panicked at a.rs:1:2:\nout of bounds\nnote: run with\n",
                "a.rs:1:2: out of bounds",
            ),
            (
                "terminate called after throwing an instance of 'X'\n  what():  at\n",
                "'X' what():  at",
            ),
            (
                "panic: index out of range\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:5\n",
                "index out of range",
            ),
            (
                "a.js:1\nf()\n^\n\nTypeError: no f\n    at a.js:1\n\nNode.js v20\n",
                "TypeError: no f",
            ),
            ("reading\nbad size\n", "bad size"),
        ];
        for (errors, cause) in crashes {
            assert!(telling_line(errors).unwrap().ends_with(cause), "{errors}");
        }
        assert_eq!(telling_line(" \n"), None);
    }

    #[test]
    fn only_the_middle_of_a_long_stream_is_lost() {
        for length in [0, 5, END, END + 1, 2 * END] {
            assert_eq!(ends(&vec![7; length][..]), vec![7; length]);
        }
        let long = ["a".repeat(END), "b".repeat(100_001), "c".repeat(END)];
        let expected = format!("{}\n[100001 bytes left out]\n{}", long[0], long[2]);
        assert!(ends(long.concat().as_bytes()) == expected.as_bytes());
    }
}
