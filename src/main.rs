//! The `bulbs` command.

fn main() -> std::process::ExitCode {
    bulbs::run_command()
}
