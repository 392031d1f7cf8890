//! `gridmoon run`: plays moves without a window.

use std::process::ExitCode;

use serde::Serialize;

use super::args::PositionArgs;
use super::output::{complain, counted, say, say_json};
use crate::game::Report;
use crate::problem::Problem;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct Answer {
    level: usize,
    #[serde(flatten)]
    report: Report,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let (_, mut game) = args.position.played()?;
    if let Some(notice) = game.take_notice() {
        complain("note", &Problem::new(notice.to_string()));
    }
    let report = game.report();
    if args.json {
        say_json(&Answer { level: args.position.level, report })?;
    } else {
        let (moves, pushes) =
            (counted(report.moves, "move", "moves"), counted(report.pushes, "push", "pushes"));
        let reason = report.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        say(format!("{}{} after {moves} and {pushes}{reason}", game.board(), report.status))?;
    }
    Ok(ExitCode::SUCCESS)
}
