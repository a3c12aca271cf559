//! Exit codes.

use bulbs::{Error, ErrorKind};

/// How a command ended. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Success,
    Undecided,
    /// No solution, a disagreement, a wrong answer or a counter-example.
    Negative,
    BadInput,
    Fault,
    Interrupted,
    /// A code that a judge's protocol prescribes.
    Protocol(u8),
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::Undecided => 3,
            Self::Fault => 4,
            Self::Interrupted => 130,
            Self::Protocol(code) => code,
        }
    }
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        if error.kind() == ErrorKind::Fault {
            Self::Fault
        } else {
            Self::BadInput
        }
    }
}

impl From<bulbs::Verdict> for Exit {
    fn from(verdict: bulbs::Verdict) -> Self {
        match verdict {
            bulbs::Verdict::Agree => Self::Success,
            bulbs::Verdict::Disagree => Self::Negative,
            _ => Self::Undecided,
        }
    }
}

/// The library catches the panics of other people's solvers, so one that gets here is a fault in
/// bulbs. It ends the process at once, since other threads may be waiting for this one.
pub(super) fn exit_on_panic<T>(work: impl FnOnce() -> T) -> T {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
        .unwrap_or_else(|_| std::process::exit(Exit::Fault.code().into()))
}
