//! `gridmoon run`: plays moves without a window.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::args::PositionArgs;
use super::output::{counted, plain, print_json, print_line, report};
use crate::game::inspection::{Line, input_name};
use crate::game::{Game, Report, Status};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::solve;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print each turn beat by beat, with the mod and line behind each step (to standard error with --json)
    #[arg(long)]
    trace: bool,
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
    let moves = args.position.moves_text()?;
    let inputs = args.position.inputs_of(&moves)?;
    let (_, mut game) = args.position.open(&ModFiles::on_disk())?;
    forward_mod_output(&mut game);
    if args.trace {
        game.start_tracing();
    }
    for input in inputs {
        if args.trace {
            play_traced(&mut game, input, args.json)?;
        } else {
            let outcome = game.play(input);
            forward_mod_output(&mut game);
            outcome?;
        }
    }
    game.audit()?;
    if let Some(notice) = game.take_notice() {
        report("note", &Problem::new(notice.text()));
    }
    let report = solve::report(&game);
    if args.json {
        print_json(&Answer { level: args.position.level, report })?;
    } else {
        let (moves, pushes) =
            (counted(report.moves, "move", "moves"), counted(report.pushes, "push", "pushes"));
        let reason = report.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        print_line(format!("{}{} after {moves} and {pushes}{reason}", game.board(), report.status))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Plays an input and tells what it did, even if it fails.
fn play_traced(game: &mut Game, input: Input, json: bool) -> Result<(), Problem> {
    let print = |line: String| {
        if json {
            print_to_stderr(line);
            return Ok(());
        }
        print_line(line)
    };
    let open = *game.status() == Status::Playing;
    let outcome = game.play(input);
    let idle = matches!(outcome, Ok(false));
    let was_turn = match input {
        Input::Go(_) | Input::Action | Input::Named(_) | Input::Tick => open,
        Input::Click { .. } | Input::RightClick { .. } | Input::Drag { .. } | Input::Choose { .. } => open,
        Input::Redo => !idle,
        _ => false,
    };
    let account = if was_turn { crate::game::inspection::TurnDescription::of(game) } else { None };
    let Some(account) = account else {
        print(format!("{}{}", input_name(input), if idle { ": no effect" } else { "" }))?;
        forward_mod_output(game);
        return outcome.map(drop);
    };
    // The notes hold these lines too.
    game.take_printed();
    print(format!("{}{}", if input == Input::Redo { "redo " } else { "" }, account.title))?;
    for (_, line) in account.lines() {
        print(match line {
            Line::Heading(heading) => format!("  {heading}"),
            Line::Note(note) => format!("    {note}"),
        })?;
    }
    outcome.map(drop)
}

#[inline(always)]
fn forward_mod_output(game: &mut Game) {
    for line in game.take_printed() {
        print_to_stderr(line);
    }
}

fn print_to_stderr(line: impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{}", plain(&line));
}
