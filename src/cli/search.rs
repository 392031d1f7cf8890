//! What the commands that search share: their limits, and a bar of their progress.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressState, ProgressStyle};

use crate::solve::{Limits, Metric, Progress};

/// The longest search, in seconds: a year.
const MAX_SECONDS: f64 = 365.0 * 24.0 * 3600.0;
const MAX_THREADS: u64 = 256;
/// In MiB.
const MAX_MEMORY: u64 = 1 << 24;
/// How often the progress bar is drawn.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits of the search")]
pub struct LimitArgs {
    /// Give up on a level after this long; fractions will do
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds, allow_negative_numbers = true)]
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

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("write seconds, such as 90 or 0.5: above 0, and a year at most")
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    let named = |name: String| if name == "moves" { Metric::Moves } else { Metric::Pushes };
    PossibleValuesParser::new(["moves", "pushes"]).map(named)
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

/// Runs the search of level `number` while a progress bar shows.
pub fn with_bar<T>(
    number: usize,
    limits: &Limits,
    search: impl FnOnce(&Progress) -> T,
) -> (T, Arc<Progress>) {
    let progress = Arc::<Progress>::default();
    let watched = progress.clone();
    let bar = time_bar(limits.time, move || {
        format!("level {number}, {} positions, {}", HumanCount(watched.states()), HumanBytes(watched.bytes()))
    });
    let result = search(&progress);
    bar.finish_and_clear();
    (result, progress)
}

/// A progress bar that fills over `time`, beside the text from `words`. It is drawn only on a terminal.
pub fn time_bar(time: Duration, words: impl Fn() -> String + Clone + Send + Sync + 'static) -> ProgressBar {
    let gauge = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        const WIDTH: usize = 20;
        let used = ((state.elapsed().div_duration_f64(time) * WIDTH as f64) as usize).min(WIDTH);
        // Writing to the bar's own text cannot fail.
        let _ = write!(out, "{}{} {}", "█".repeat(used), "░".repeat(WIDTH - used), words());
    };
    let style = ProgressStyle::with_template("{gauge}, {elapsed}").expect("a fixed template");
    let bar = ProgressBar::no_length().with_style(style.with_key("gauge", gauge));
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
