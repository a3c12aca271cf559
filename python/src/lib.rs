//! The native half of the Python package. It uses the library's public interface alone.
//!
//! A task takes its `options` as keywords, does its work on `watch`, and hands back a `record`: the
//! JSON that the command prints. The Python half, in `../bulbs`, has the signatures and the classes.

mod contenders;
mod error;
mod options;
mod puzzle;
mod reading;
mod record;
mod tasks;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::puzzle::Sheet;
    #[pymodule_export]
    use crate::reading::Entries;
    #[pymodule_export]
    use crate::record::Drawing;
    #[pymodule_export]
    use crate::tasks::formulation::{audit, compare, decode, export, models, report};
    #[pymodule_export]
    use crate::tasks::judging::{check, check_judge_limits, judge, reward, stress, suite};
    #[pymodule_export]
    use crate::tasks::proving::{check_proof, proof_files, prove};
    #[pymodule_export]
    use crate::tasks::setting::{Generated, analyze, complete, hint};
    #[pymodule_export]
    use crate::tasks::solving::{count, solve};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
