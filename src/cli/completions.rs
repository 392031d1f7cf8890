//! `gridmoon completions`: a script that teaches a shell the commands and flags.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::output::print_line;
use crate::problem::Problem;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gridmoon", &mut script);
    print_line(String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
