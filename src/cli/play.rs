//! `gridmoon play`: the window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::RuleArgs;
use crate::problem::Problem;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file or a folder of them; without it, the built-in levels
    path: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(_: Args) -> Result<ExitCode, Problem> {
    Err(Problem::new("the window is not built yet"))
}
