//! `gridmoon play`: the window.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::RuleArgs;
use super::args::ENCODING;
use super::output::{json_line, report};
use crate::app::{self, App, Backend, Event, LevelScreen, Library};
use crate::problem::Problem;
use crate::store::Store;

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
        Some(path) => Library::open_as(path, ENCODING.get().copied())?,
        None => Library::builtin(),
    };
    let mut screen = LevelScreen::new(library, args.rules.overrides(), args.level, Store::of_user())?;
    if !args.json {
        screen.omit_positions();
    }
    let app =
        if args.path.is_some() || args.level.is_some() { App::new(screen) } else { App::at_title(screen) };
    app::run(app, backend()?, &mut |event| print(event, args.json))?;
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

fn print(event: &Event, json: bool) {
    if let Some(problem) = &event.problem {
        report("error", problem);
    }
    if json && let Ok(line) = json_line(event) {
        // A reader that has gone away must not end the game.
        writeln!(io::stdout(), "{line}").ok();
    }
}
