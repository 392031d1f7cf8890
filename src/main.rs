use std::process::ExitCode;

fn main() -> ExitCode {
    gridmoon::run_command_line()
}
