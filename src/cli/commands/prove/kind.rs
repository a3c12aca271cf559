//! The two kinds of proof, and their files.

use bulbs::{Prover, VeripbProver};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Kind {
    /// From the SAT engine, with a built-in checker
    Drat,
    /// From the native engine, checked by the `veripb` command
    Veripb,
}

impl Kind {
    pub fn other(self) -> Self {
        match self {
            Self::Drat => Self::Veripb,
            Self::Veripb => Self::Drat,
        }
    }

    /// The claim, the steps and the board.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Drat => Prover::FILES,
            Self::Veripb => VeripbProver::FILES,
        }
    }

    pub fn claim_file(self) -> &'static str {
        self.files()[0]
    }

    pub fn steps_file(self) -> &'static str {
        self.files()[1]
    }

    /// The files that tell this kind from the other. The board has the same name in both.
    pub fn own_files(self) -> [&'static str; 2] {
        [self.claim_file(), self.steps_file()]
    }
}
