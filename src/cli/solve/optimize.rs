//! `gridmoon optimize`: shortens solutions.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use serde_json::json;

use super::level_heading;
use super::write::{self, FoundSolution};
use crate::cli::NEGATIVE;
use crate::cli::args::{RuleArgs, chosen, load};
use crate::cli::output::{counted, print_json, print_line, report};
use crate::cli::search::{LimitArgs, metric};
use crate::game::won_by;
use crate::level::moves;
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::solve::{Metric, Progress, Start, optimize};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file
    file: PathBuf,
    /// Only this level, from 1. With --moves it is the first unless another is named
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// The solution to shorten, in place of the best that the file stores
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// What to have fewer of
    #[arg(long = "for", value_name = "WHAT", value_parser = metric(), default_value = "moves")]
    metric: Metric,
    /// Store shorter solutions in the file, which must be TOML
    #[arg(long)]
    write: bool,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let (pack, files, overrides) = (load(&args.file)?, ModFiles::on_disk(), args.rules.overrides());
    let levels = chosen(&pack, args.level.or(args.moves.as_ref().map(|_| 1)), &args.file)?;
    let document = if args.write { Some(write::open(&pack)?) } else { None };
    // Ctrl+C ends the search, and keeps its best so far.
    let progress = Arc::new(Progress::default());
    let stopper = progress.clone();
    ctrlc::set_handler(move || stopper.cancel()).map_err(|error| Problem::new(error.to_string()))?;
    let (mut finds, mut status) = (Vec::new(), 0);
    for &(number, level) in levels.iter().take_while(|_| !progress.is_cancelled()) {
        let start = Start::new(overrides.apply(level), &files);
        start.game()?;
        let stored = level.records.iter().filter_map(|record| won_by(&start.level, &files, &record.moves));
        let best = stored.min_by_key(|game| args.metric.key(game.moves(), game.pushes()));
        let Some(given) = args.moves.clone().or(best.map(|game| game.notation())) else {
            let problem = level.problem_at_start("no stored solution wins this level");
            report("warning", &problem.advise("`gridmoon solve` finds one, to give with --moves"));
            status = NEGATIVE;
            continue;
        };
        let solution =
            optimize(&start, &moves::parse(&given)?, args.metric, &args.limits.limits(), &progress)?;
        if args.json {
            print_json(
                &json!({ "level": number, "solution": solution.text, "moves": solution.moves, "pushes": solution.pushes }),
            )?;
        } else {
            let was = won_by(&start.level, &files, &given)
                .map(|game| format!(", from {} and {}", game.moves(), game.pushes()))
                .unwrap_or_default();
            let (moves, pushes) =
                (counted(solution.moves, "move", "moves"), counted(solution.pushes, "push", "pushes"));
            print_line(format!(
                "{}: {moves} and {pushes}{was}\n  {}",
                level_heading(number, level),
                solution.text
            ))?;
        }
        finds.push(FoundSolution { number, level, solution, metric: Some(args.metric) });
    }
    if let Some(mut document) = document {
        write::store(&mut document, &finds, &files, overrides.is_empty(), args.json)?;
    }
    Ok(ExitCode::from(status))
}
