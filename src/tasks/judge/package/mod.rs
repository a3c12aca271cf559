//! Files a suite as another judge expects it.
//!
//! The statements, validators and solutions of a Kattis package are the files beside this one.

mod kattis;

use std::path::PathBuf;

use super::suite::SuiteResult;
use crate::base::choice::parsed_by_name;
use crate::base::error::Error;
use crate::process::program::Program;

/// How the files of a suite are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// `01.in` with `01.ans`, and so on.
    #[default]
    Plain,
    /// `01.in` with `01.out`, which `oj test` finds.
    Oj,
    /// A whole problem package for Kattis or DOMjudge.
    Kattis,
}

parsed_by_name!(Layout);

impl Layout {
    /// The files of the input and of the answer, for the test of this name.
    pub fn test_files(self, name: &str) -> [PathBuf; 2] {
        let (folder, answer) = match self {
            Self::Plain => ("", "ans"),
            Self::Oj => ("", "out"),
            Self::Kattis => (kattis::folder_of_test(name), "ans"),
        };
        ["in", answer].map(|extension| PathBuf::from(folder).join(format!("{name}.{extension}")))
    }

    /// Every file, with its path inside the package. `programs` are those that the suite was given,
    /// before they were built. A Kattis package files each source among them by its verdict.
    ///
    /// # Errors
    ///
    /// If a source file cannot be read.
    pub fn files(
        self,
        suite: &SuiteResult,
        programs: &[Program],
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let mut files = Vec::new();
        for test in &suite.tests {
            let [input, answer] = self.test_files(&test.name);
            files.push((input, test.input.clone()));
            files.push((answer, test.answer.clone()));
        }
        if self == Self::Kattis {
            files.extend(kattis::fixed_files(suite.puzzle));
            files.extend(kattis::submissions(suite, programs)?);
        }
        Ok(files)
    }
}
