//! `gridmoon play`: the window.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args as _, FromArgMatches};

use super::RuleArgs;
use super::args::ENCODING;
use super::export::program::LICENSES;
use super::output::{json_line, print_line, report};
use crate::app::{AppEvent, Edition, Launch, Library};
use crate::desktop::{self, Backend, Disk};
use crate::level::archive::Archive;
use crate::problem::Problem;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game, a level file or a folder of them; without it, the built-in game
    path: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

// The options that an exported game takes too.
#[derive(Debug, clap::Args)]
struct WindowArgs {
    /// The level to open, from 1; without it, where you left off
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print one JSON object for each move, reload and error, once it is on the screen
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let library = match &args.path {
        Some(path) => Library::open(Arc::new(Disk), path, ENCODING.get().copied())?,
        None => Library::builtin(Arc::new(Disk)),
    };
    let shows_title = args.path.is_none() || library.is_game();
    open_window(
        Launch { overrides: args.rules.overrides(), shows_title, ..Launch::new(library) },
        &args.window,
    )
}

/// Plays the game that this program carries.
pub fn run_exported(game: Archive) -> Result<ExitCode, Problem> {
    #[cfg(windows)]
    desktop::console::borrow();
    let library = Library::packed(Arc::new(Disk), game)?;
    let licenses = clap::arg!(--licenses "Print the licence notices of the engine and its libraries");
    let matches = WindowArgs::augment_args(clap::Command::new("game"))
        .arg(licenses)
        .about(library.name())
        .get_matches();
    if matches.get_flag("licenses") {
        return print_line(LICENSES.trim_end()).map(|()| ExitCode::SUCCESS);
    }
    let args = WindowArgs::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    open_window(Launch { edition: Edition::Program, shows_title: true, ..Launch::new(library) }, &args)
}

fn open_window(launch: Launch, args: &WindowArgs) -> Result<ExitCode, Problem> {
    let launch = Launch {
        index: args.level.map(|number| launch.library.index_of(number)).transpose()?,
        shows_title: launch.shows_title && args.level.is_none(),
        reports_positions: args.json,
        ..launch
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
