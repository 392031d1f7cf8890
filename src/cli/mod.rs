//! The command line: one file a command.

mod args;
mod check;
mod completions;
mod convert;
mod export;
mod generate;
mod list;
mod mods;
mod new;
mod output;
mod play;
mod render;
mod run;
mod search;
mod solve;
mod sound;
mod texts;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use encoding_rs::Encoding;

use crate::problem::Problem;
pub(crate) use args::RuleArgs;

/// The exit status of a negative answer.
const NEGATIVE: u8 = 1;
/// The exit status when the input or the arguments cannot be used.
const UNUSABLE: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  gridmoon                           play the built-in levels
  gridmoon levels.sok                play a collection, reloading it on every save
  gridmoon levels.sok --mod edible   the same with an extra rule
  gridmoon run a.toml --moves rrU    print the board after some moves

Exit status: 0 fine, 1 a negative answer, 2 input that cannot be used.";

/// Play grid puzzles whose rules are Lua mods, and see your edits as you save them.
#[derive(Debug, Parser)]
#[command(name = "gridmoon", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The encoding of level files that are not UTF-8, such as windows-1252 or shift_jis
    #[arg(long, global = true, value_name = "LABEL", value_parser = args::parse_encoding, display_order = 100)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play in a window, reloading levels and mods when they are saved (the default)
    Play(play::Args),
    /// List the levels of a file
    List(list::Args),
    /// Play moves without a window, and print the board
    Run(run::Args),
    /// Save a picture of what the window would show
    Render(render::Args),
    /// Load every level with its rules, and replay its stored solutions and tests
    Check(check::Args),
    /// Search for solutions, or prove that there are none
    Solve(solve::Args),
    /// Shorten solutions, by moves or by pushes
    Optimize(solve::optimize::Args),
    /// Import or export your own solutions as Sokoban text
    #[command(subcommand)]
    Solutions(solve::solutions::Args),
    /// Invent levels under the rules of one, each proved and at par
    Generate(generate::Args),
    /// Write levels as TOML, or as Sokoban text where the rules are classic
    Convert(convert::Args),
    /// Pack a game, a pack or a level into one web page or one program
    Export(export::Args),
    /// Write a working mod, a level pack and editor set-up to start from, or a whole game
    New(new::Args),
    /// List the available mods, show one's glyphs and options, or copy one to tweak
    Mods(mods::Args),
    /// Play the sounds of a style, to choose a seed for a mod or a game
    Sound(sound::Args),
    /// Print the interface's texts, to translate them for a game
    Texts(texts::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// Runs the `gridmoon` program with the arguments of this process.
pub fn run_command_line() -> ExitCode {
    let game = export::program::own_game();
    #[cfg(windows)]
    if let Err(problem) = &game {
        crate::desktop::console::borrow_or_alert(&problem.to_string());
    }
    let result = game.and_then(|game| game.map_or_else(run_command, play::run_exported));
    result.unwrap_or_else(|problem| {
        output::report("error", &problem);
        ExitCode::from(UNUSABLE)
    })
}

fn run_command() -> Result<ExitCode, Problem> {
    let cli = Cli::parse();
    if let Some(encoding) = cli.encoding {
        args::ENCODING.get_or_init(|| encoding);
    }
    match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::run(args),
        Command::List(args) => list::run(args),
        Command::Run(args) => run::run(args),
        Command::Render(args) => render::run(args),
        Command::Check(args) => check::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Optimize(args) => solve::optimize::run(args),
        Command::Solutions(args) => solve::solutions::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Export(args) => export::run(args),
        Command::New(args) => new::run(args),
        Command::Mods(args) => mods::run(args),
        Command::Sound(args) => sound::run(args),
        Command::Texts(args) => texts::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
