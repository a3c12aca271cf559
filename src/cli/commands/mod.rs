//! One file a command.

mod compare;
mod convert;
mod count;
mod formulation;
mod judge;
mod prove;
mod setting;
mod solve;

use anyhow::Result;
use clap::Subcommand;

use crate::cli::flags::common::Common;
use crate::cli::output::console::Output;
use formulation::{audit, decode, export, models, report};
use judge::{check, contest, stress, suite};
use setting::{analyze, generate, hint};

pub(super) use judge::protocol::{arguments, usage_exit};

// Only the flags of the chosen command are built, which shows in the time for a small garden.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Solve puzzles
    Solve(solve::Flags),
    /// Count the solutions of Light Up boards
    Count(count::Flags),
    /// Run several engines, models or programs, and check that they agree
    Compare(compare::Flags),
    /// Build a contest solution, run it on tests, and give a verdict
    Judge(contest::Flags),
    /// Judge an answer, and name each rule that it breaks
    Check(check::Flags),
    /// Search for a small case on which a program or an engine is wrong
    Stress(stress::Flags),
    /// Write tests for a judge, with their answers
    Suite(suite::Flags),
    /// Prove that a board is unsolvable, that its solution is unique, or an optimum
    Prove(prove::Flags),
    /// Report where a board is loose, which clues clash and which could go
    Analyze(analyze::Flags),
    /// Give the easiest next deduction from a player's position
    Hint(hint::Flags),
    /// Make puzzles from a seed
    #[command(subcommand)]
    Generate(generate::Kind),
    /// Rewrite puzzles in another format, without solving them
    Convert(convert::Flags),
    /// List the built-in formulations, or print one's file
    Models(models::Flags),
    /// Test whether a formulation is exact on a puzzle, and how strong it is
    Audit(audit::Flags),
    /// Write a model for another solver
    Export(export::Flags),
    /// Read another solver's solution to an exported model
    Decode(decode::Flags),
    /// Merge the results of `compare --json` into a table and a plot
    Report(report::Flags),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  bulbs completions bash > bulbs.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn runs_programs(&self) -> bool {
        match self {
            Self::Solve(solve::Flags { engine, .. }) | Self::Count(count::Flags { engine, .. }) => {
                engine.runs_programs()
            }
            Self::Prove(flags) => flags.runs_programs(),
            Self::Audit(_)
            | Self::Decode(_)
            | Self::Export(_)
            | Self::Compare(_)
            | Self::Judge(_)
            | Self::Stress(_)
            | Self::Suite(_) => true,
            _ => false,
        }
    }

    pub fn run(
        &self,
        common: &Common,
        describe: fn() -> clap::Command,
        output: &mut Output,
    ) -> Result<()> {
        match self {
            Self::Solve(flags) => flags.run(common, output),
            Self::Count(flags) => flags.run(common, output),
            Self::Compare(flags) => flags.run(common, output),
            Self::Judge(flags) => flags.run(common, output),
            Self::Check(flags) => flags.run(common, output),
            Self::Stress(flags) => flags.run(common, output),
            Self::Suite(flags) => flags.run(common, output),
            Self::Prove(flags) => flags.run(common, output),
            Self::Analyze(flags) => flags.run(common, output),
            Self::Hint(flags) => flags.run(common, output),
            Self::Generate(kind) => kind.run(common, output),
            Self::Convert(flags) => flags.run(common, output),
            Self::Models(flags) => flags.run(common, output),
            Self::Audit(flags) => flags.run(common, output),
            Self::Export(flags) => flags.run(common, output),
            Self::Decode(flags) => flags.run(common, output),
            Self::Report(flags) => flags.run(common, output),
            Self::Completions { shell } => {
                clap_complete::generate(*shell, &mut describe(), "bulbs", &mut output.stdout);
                Ok(())
            }
        }
    }
}
