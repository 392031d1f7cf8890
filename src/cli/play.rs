//! `gridmoon play`: the window.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::RuleArgs;
use super::args::ENCODING;
use super::output::{json_line, report};
use crate::app::{AppEvent, Launch, Library};
use crate::desktop::{self, Backend, Disk};
use crate::problem::Problem;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file or a folder of them; without it, the built-in levels
    path: Option<PathBuf>,
    /// The level to open, from 1; without it, where you left off
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print one JSON object for each move, reload and error, once it is on the screen
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let library = match &args.path {
        Some(path) => Library::open(Arc::new(Disk), path, ENCODING.get().copied())?,
        None => Library::builtin(Arc::new(Disk)),
    };
    let launch = Launch {
        overrides: args.rules.overrides(),
        index: args.level.map(|number| library.index_of(number)).transpose()?,
        shows_title: args.path.is_none() && args.level.is_none(),
        reports_positions: args.json,
        ..Launch::new(library)
    };
    desktop::run(launch, backend()?, &mut |event| print(event, args.json))?;
    Ok(ExitCode::SUCCESS)
}

fn backend() -> Result<Option<Backend>, Problem> {
    match &*env::var_os("GRIDMOON_BACKEND").unwrap_or_default().to_string_lossy() {
        "" => Ok(None),
        "gpu" => Ok(Some(Backend::Gpu)),
        "software" => Ok(Some(Backend::Software)),
        other => Err(Problem::new(format!("GRIDMOON_BACKEND is `{other}`, but must be `gpu` or `software`"))),
    }
}

fn print(event: &AppEvent, json: bool) {
    if let Some(problem) = &event.problem {
        report("error", problem);
    }
    if json && let Ok(line) = json_line(event) {
        // A reader that has gone away must not end the game.
        writeln!(io::stdout(), "{line}").ok();
    }
}
