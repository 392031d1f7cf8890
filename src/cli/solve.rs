//! `gridmoon solve`: searches for each level's solution.

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressState, ProgressStyle};
use serde::Serialize;

use super::args::{RuleArgs, chosen, load};
use super::output::{counted, report, say, say_json};
use super::write_solutions::{self, Find};
use super::{NEGATIVE, UNUSABLE};
use crate::level::Level;
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::solve::{Assumption, Limits, Metric, Progress, Solution, Start, Verdict, solve};

/// The longest search, in seconds: a year.
const MAX_SECONDS: f64 = 365.0 * 24.0 * 3600.0;
const MAX_THREADS: u64 = 256;
/// In MiB.
const MAX_MEMORY: u64 = 1 << 24;
/// How often the progress bar is drawn.
const TICK: Duration = Duration::from_millis(100);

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

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits of the search")]
pub struct LimitArgs {
    /// Give up on a level after this long; fractions will do
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    time: Duration,
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_THREADS), allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Give up on a level when its positions fill this many MiB
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = up_to(MAX_MEMORY), allow_negative_numbers = true)]
    memory: usize,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let memory = self.memory.saturating_mul(1 << 20);
        Limits { time: self.time, threads: self.threads.unwrap_or_else(cores), memory }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("write seconds, such as 90 or 0.5: above 0, and a year at most")
}

fn metric() -> impl TypedValueParser<Value = Metric> {
    let named = |name: String| if name == "moves" { Metric::Moves } else { Metric::Pushes };
    PossibleValuesParser::new(["moves", "pushes"]).map(named)
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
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
    states: u64,
    bytes: u64,
    seconds: f64,
    error: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let (pack, files, overrides) = (load(&args.file)?, ModFiles::on_disk(), args.rules.overrides());
    let (levels, limits) = (chosen(&pack, args.level, &args.file)?, args.limits.limits());
    let document = args.write.then(|| write_solutions::open(&pack)).transpose()?;
    let (mut finds, mut unusable) = (Vec::new(), 0);
    for &(number, level) in &levels {
        let (puzzle, started) = (Start::new(overrides.apply(level), &files), Instant::now());
        let (result, progress) =
            with_bar(number, &limits, |progress| solve(&puzzle, args.optimal, &limits, progress));
        let (verdict, time) = (result.as_ref().unwrap_or(&Verdict::Unknown), started.elapsed());
        if args.json {
            say_json(&Answer {
                level: number,
                outcome: verdict.into(),
                states: progress.states(),
                bytes: progress.bytes(),
                seconds: time.as_micros() as f64 / 1e6,
                error: result.as_ref().err().map(Problem::headline),
            })?;
        } else if result.is_err() {
            say(format!("{}: cannot be played", heading(number, level)))?;
        } else {
            let effort = format!("{} positions, {:.2} s", HumanCount(progress.states()), time.as_secs_f64());
            let words = match verdict {
                Verdict::Unknown if time >= limits.time => "unknown, out of time".into(),
                Verdict::Unknown => "unknown, out of memory".into(),
                _ => in_words(verdict),
            };
            say(format!("{}: {words} ({effort})", heading(number, level)))?;
            if let Verdict::Solved(Solution { text, moves: 1.., .. }) = verdict {
                say(format!("  {text}"))?;
            }
        }
        match result {
            Ok(Verdict::Solved(solution)) => finds.push(Find { number, level, solution }),
            Ok(_) => {}
            Err(problem) => {
                report("error", &problem);
                unusable += 1;
            }
        }
    }
    let solved = finds.len();
    if !args.json && levels.len() > 1 {
        say(format!("solved {solved} of {} levels", levels.len()))?;
    }
    if let Some(mut document) = document {
        let updated = write_solutions::store(&mut document, &finds, &files, overrides.is_empty())?;
        if !args.json {
            say(format!("updated {} in {}", counted(updated, "level", "levels"), args.file.display()))?;
        }
    }
    Ok(ExitCode::from(match levels.len() {
        all if all == solved => 0,
        all if all == unusable => UNUSABLE,
        _ => NEGATIVE,
    }))
}

/// Runs a search under a bar of the time it has used, which is drawn only on a terminal.
pub fn with_bar<T>(
    number: usize,
    limits: &Limits,
    search: impl FnOnce(&Progress) -> T,
) -> (T, Arc<Progress>) {
    let progress = Arc::<Progress>::default();
    let (watched, time) = (progress.clone(), limits.time);
    let gauge = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        const WIDTH: usize = 20;
        let used = ((state.elapsed().div_duration_f64(time) * WIDTH as f64) as usize).min(WIDTH);
        let (states, bytes) = (HumanCount(watched.states()), HumanBytes(watched.bytes()));
        // Writing to the bar's own text cannot fail.
        let _ = write!(out, "{}{} {states} positions, {bytes}", "█".repeat(used), "░".repeat(WIDTH - used));
    };
    let style = ProgressStyle::with_template("level {prefix} {gauge}, {elapsed}").expect("a fixed template");
    let bar = ProgressBar::no_length().with_style(style.with_key("gauge", gauge));
    let bar = bar.with_prefix(number.to_string());
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    let result = search(&progress);
    bar.finish_and_clear();
    (result, progress)
}

/// `level 3, Title`.
pub fn heading(number: usize, level: &Level) -> String {
    match level.description.title.lines().next() {
        Some(title) => format!("level {number}, {title}"),
        None => format!("level {number}"),
    }
}

/// `solved in 3 moves (the fewest), 1 push`.
pub fn in_words(verdict: &Verdict) -> String {
    let proviso = proviso(verdict);
    match verdict {
        Verdict::Solved(Solution { moves, pushes, optimal, .. }) => {
            let fewest = |metric| {
                if *optimal == Some(metric) { format!(" (the fewest{proviso})") } else { String::new() }
            };
            let mut words =
                format!("solved in {}{}", counted(*moves, "move", "moves"), fewest(Metric::Moves));
            if *pushes > 0 || *optimal == Some(Metric::Pushes) {
                words += &format!(", {}{}", counted(*pushes, "push", "pushes"), fewest(Metric::Pushes));
            }
            words
        }
        Verdict::Unsolvable { .. } => format!("unsolvable{proviso}"),
        Verdict::Unknown => "unknown".into(),
    }
}

/// What follows a claim that rests on a mod's word: `, going by the mods' ...`, or nothing.
pub fn proviso(verdict: &Verdict) -> String {
    match verdict.assumes() {
        [] => String::new(),
        assumes => format!(", going by the mods' {}", Assumption::list(assumes)),
    }
}
