//! The library's one error type.

use std::fmt;

use super::text::printable;

/// What kind of trouble an [`Error`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle or model file is malformed, or past a limit.
    Input,
    /// The request does not fit the puzzle, such as a garden model for a Light Up board.
    Usage,
    /// An engine gave an answer that the rules refuse. With a built-in engine this is a bug in
    /// bulbs.
    Fault,
    /// Something could not be read or written.
    Io,
}

/// Bad input, a request that cannot be served, or an answer that broke the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    cause: String,
}

impl Error {
    /// What kind of trouble this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the text that is to blame, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// An error of the kind [`ErrorKind::Input`].
    pub fn input(cause: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Input,
            line: None,
            cause: cause.into(),
        }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self::input(cause).or_line(line)
    }

    /// An error of the kind [`ErrorKind::Usage`], for a face of the library that has rules of its own.
    pub fn usage(cause: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Usage,
            ..Self::input(cause)
        }
    }

    pub(crate) fn fault(cause: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Fault,
            ..Self::input(cause)
        }
    }

    /// An error of the kind [`ErrorKind::Io`].
    pub fn io(error: std::io::Error) -> Self {
        let is_missing = error.kind() == std::io::ErrorKind::NotFound;
        let cause = if is_missing {
            "there is no such file".to_owned()
        } else {
            error.to_string()
        };
        Self {
            kind: ErrorKind::Io,
            ..Self::input(cause)
        }
    }

    /// Names the file that the error is about, before its line.
    #[must_use]
    pub fn within(self, place: &str) -> Self {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        Self {
            kind: self.kind,
            line: None,
            cause: format!("{}{line}: {}", printable(place), self.cause),
        }
    }

    pub(crate) fn broken_rule(engine: impl fmt::Display, broken_rule: &str) -> Self {
        Self::fault(format!(
            "the answer of the {engine} engine breaks the rules: {broken_rule}"
        ))
    }

    /// Blames `line` unless the error already names one.
    #[must_use]
    pub fn or_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}
