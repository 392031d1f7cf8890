//! `gridmoon solve`: searches for each level's solution.

pub mod nearest;
pub mod optimize;
pub mod solutions;
mod write;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use indicatif::HumanCount;
use serde::Serialize;

use super::args::{RuleArgs, chosen, load};
use super::output::{counted, print_json, print_line, report};
use super::search::{LimitArgs, metric, with_bar};
use super::{NEGATIVE, UNUSABLE};
use crate::level::Level;
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::solve::{Assumption, Metric, Nearest, Solution, Start, Verdict, solve};
use nearest::{explain, print_nearest};
use write::FoundSolution;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file
    file: PathBuf,
    /// Only this level, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Find the fewest of these, which takes longer
    #[arg(long, value_name = "WHAT", value_parser = metric())]
    optimal: Option<Metric>,
    /// Store new and shorter solutions in the file, which must be TOML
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

/// A verdict as JSON gives it.
#[derive(Serialize)]
pub struct Outcome<'a> {
    verdict: &'static str,
    solution: Option<&'a str>,
    moves: Option<usize>,
    pushes: Option<usize>,
    optimal: Option<Metric>,
    assumes: &'a [Assumption],
}

impl<'a> From<&'a Verdict> for Outcome<'a> {
    fn from(verdict: &'a Verdict) -> Self {
        let (name, found) = match verdict {
            Verdict::Solved(solution) => ("solved", Some(solution)),
            Verdict::Unsolvable { .. } => ("unsolvable", None),
            Verdict::Unknown => ("unknown", None),
        };
        Self {
            verdict: name,
            solution: found.map(|found| found.text.as_str()),
            moves: found.map(|found| found.moves),
            pushes: found.map(|found| found.pushes),
            optimal: found.and_then(|found| found.optimal),
            assumes: verdict.assumes(),
        }
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    level: usize,
    #[serde(flatten)]
    outcome: Outcome<'a>,
    nearest: Option<Nearest>,
    states: u64,
    bytes: u64,
    seconds: f64,
    error: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let (pack, files, overrides) = (load(&args.file)?, ModFiles::on_disk(), args.rules.overrides());
    let (levels, limits) = (chosen(&pack, args.level, &args.file)?, args.limits.limits());
    let document = if args.write { Some(write::open(&pack)?) } else { None };
    let (mut finds, mut unusable) = (Vec::new(), 0);
    for &(number, level) in &levels {
        let (puzzle, started) = (Start::new(overrides.apply(level), &files), Instant::now());
        let (result, progress) =
            with_bar(number, &limits, |progress| solve(&puzzle, args.optimal, &limits, progress));
        let (verdict, time) = (result.as_ref().unwrap_or(&Verdict::Unknown), started.elapsed());
        let nearest = explain(verdict, &puzzle, &limits);
        if args.json {
            print_json(&Answer {
                level: number,
                outcome: verdict.into(),
                nearest,
                states: progress.states(),
                bytes: progress.bytes(),
                seconds: time.as_micros() as f64 / 1e6,
                error: result.as_ref().err().map(Problem::headline),
            })?;
        } else if result.is_err() {
            print_line(format!("{}: cannot be played", level_heading(number, level)))?;
        } else {
            let effort = format!("{} positions, {:.2} s", HumanCount(progress.states()), time.as_secs_f64());
            let words = match verdict {
                Verdict::Unknown if time >= limits.time => "unknown, out of time".into(),
                Verdict::Unknown => "unknown, out of memory".into(),
                _ => describe_verdict(verdict),
            };
            print_line(format!("{}: {words} ({effort})", level_heading(number, level)))?;
            if let Verdict::Solved(Solution { text, moves: 1.., .. }) = verdict {
                print_line(format!("  {text}"))?;
            }
            nearest.iter().try_for_each(print_nearest)?;
        }
        match result {
            Ok(Verdict::Solved(solution)) => {
                finds.push(FoundSolution { number, level, solution, metric: args.optimal })
            }
            Ok(_) => {}
            Err(problem) => {
                report("error", &problem);
                unusable += 1;
            }
        }
    }
    let solved = finds.len();
    if !args.json && levels.len() > 1 {
        print_line(format!("solved {solved} of {} levels", levels.len()))?;
    }
    if let Some(mut document) = document {
        write::store(&mut document, &finds, &files, overrides.is_empty(), args.json)?;
    }
    Ok(ExitCode::from(match levels.len() {
        all if all == solved => 0,
        all if all == unusable => UNUSABLE,
        _ => NEGATIVE,
    }))
}

/// Names a level by its number and title, as in `level 3, Title`.
pub fn level_heading(number: usize, level: &Level) -> String {
    match level.description.title.lines().next() {
        Some(title) => format!("level {number}, {title}"),
        None => format!("level {number}"),
    }
}

/// Describes a verdict for the terminal, as in `solved in 3 moves (the fewest), 1 push`.
pub fn describe_verdict(verdict: &Verdict) -> String {
    let assumption_note = assumption_note(verdict);
    match verdict {
        Verdict::Solved(Solution { moves, pushes, optimal, .. }) => {
            let fewest = |metric| {
                if *optimal == Some(metric) {
                    format!(" (the fewest{assumption_note})")
                } else {
                    String::new()
                }
            };
            let mut words =
                format!("solved in {}{}", counted(*moves, "move", "moves"), fewest(Metric::Moves));
            if *pushes > 0 || *optimal == Some(Metric::Pushes) {
                words += &format!(", {}{}", counted(*pushes, "push", "pushes"), fewest(Metric::Pushes));
            }
            words
        }
        Verdict::Unsolvable { .. } => format!("unsolvable{assumption_note}"),
        Verdict::Unknown => "unknown".into(),
    }
}

/// The words that name the mods' declarations which a verdict assumes. Empty if it assumes none.
pub fn assumption_note(verdict: &Verdict) -> String {
    match verdict.assumes() {
        [] => String::new(),
        assumes => format!(", going by the mods' {}", Assumption::list(assumes)),
    }
}
