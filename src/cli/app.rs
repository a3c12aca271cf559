//! Parses the command line, and runs the command.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::cli::commands::Command;
use crate::cli::exit::{Exit, exit_on_panic};
use crate::cli::flags::common::Common;
use crate::cli::output::console::{CONSOLE, Output};
use crate::cli::signals::SIGNALS;

/// Solve and cross-validate Light Up (Akari) and the flower garden
#[derive(Parser)]
#[command(
    name = "bulbs",
    version,
    arg_required_else_help = true,
    after_help = "\
Examples:
  bulbs solve 5x3:0a2gBb0B
  bulbs analyze 'https://puzz.link/p?akari/5/3/5ck.h0./'
  bulbs generate garden --size 20x20 | bulbs compare

Formats: judge, tatham, tatham-save, puzz.link, pzprv3, janko, text and json;
  for input also penpa, legup, xy and pencilbox; for output also svg and html.

Exit codes: 0 done; 1 no solution, wrong, or a disagreement; 2 bad input or usage;
3 undecided; 4 a fault in bulbs; 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    common: Common,
}

pub fn run() -> ExitCode {
    exit_on_panic(parse_and_run)
}

fn parse_and_run() -> ExitCode {
    let arguments = crate::cli::commands::arguments(Cli::command);
    let Cli { command, common } = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return (if error.use_stderr() {
                crate::cli::commands::usage_exit()
            } else {
                Exit::Success
            })
            .code()
            .into();
        }
    };
    SIGNALS.catch(&CONSOLE.handle, command.runs_programs());
    CONSOLE.show_progress();
    let mut output = Output::default();
    if let Err(error) = command.run(&common, Cli::command, &mut output)
        && !CONSOLE.is_closed()
    {
        output.remark("error", format_args!("{error:#}"));
        output.raise(
            error
                .downcast_ref::<bulbs::Error>()
                .map_or(Exit::BadInput, Exit::from),
        );
    }
    CONSOLE.finish(output.flush()).into()
}
