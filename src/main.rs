//! The `bulbs` command. It is a client of the library, and sees only what that makes public.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
