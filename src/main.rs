use std::process::ExitCode;

fn main() -> ExitCode {
    gridmoon::cli::main()
}
