//! `gridmoon generate`: invents levels, starting from one.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use clap::builder::RangedU64ValueParser;
use indicatif::HumanCount;

use super::NEGATIVE;
use super::args::{RuleArgs, load, pick};
use super::convert::{prepare, save};
use super::output::{OutputFile, counted, print_line};
use super::search::{LimitArgs, time_bar};
use crate::level::drawing::Region;
use crate::level::{self, Claim, Description, Level, MAX_SIDE, Overrides, Pack};
use crate::problem::Problem;
use crate::rules::Engine;
use crate::solve::generate::{GenerateRequest, GeneratedLevel, Quality, generate};
use crate::solve::{Progress, Start, avoiding};
use crate::world::Pos;

const MAX_COUNT: u64 = 1000;

#[derive(Debug, clap::Args)]
#[command(mut_arg("time", |time| time.help("How long the whole run takes; fractions will do")))]
#[command(mut_arg("seed", |seed| seed.help("Fix the search's randomness [default: 0]")))]
pub struct Args {
    /// A level file. The level gives the rules, the size, the things and the intent
    file: PathBuf,
    /// The TOML file to write
    #[arg(short, long, value_name = "OUT.toml")]
    output: PathBuf,
    /// Which level, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// How many levels to write
    #[arg(long, value_name = "K", default_value_t = 5, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_COUNT))]
    count: usize,
    /// The fewest moves that a level may take, or a range, such as 20..40 or ..12
    #[arg(long, value_name = "MIN..MAX", default_value = "1..", value_parser = parse_range, hide_default_value = true)]
    moves: RangeInclusive<usize>,
    /// Keep a cell or a rectangle as it is, such as 3,1 or 0,0..4,2 (repeatable)
    #[arg(long, value_name = "X,Y[..X,Y]", value_parser = parse_region)]
    lock: Vec<Region>,
    /// Add a claim that every win must meet, such as '{ thing = "box", onto = "ice", at_least = 2 }' (repeatable)
    #[arg(long, value_name = "CLAIM")]
    intent: Vec<String>,
    /// Stop after this many candidates. Within its time, one seed then always gives the same levels
    #[arg(long, value_name = "N")]
    work: Option<usize>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, ""));
    let number = |text: &str, usual| if text.is_empty() { Some(usual) } else { text.trim().parse().ok() };
    let range = number(least, 1).zip(number(most, usize::MAX)).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("write a number of moves, or a range such as 20..40")
}

fn parse_region(text: &str) -> Result<Region, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number| (0..MAX_SIDE as i32).contains(number));
    let cell = |text: &str| text.split_once(',').and_then(|(x, y)| Some(Pos::new(number(x)?, number(y)?)));
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let region = cell(first).zip(cell(last)).map(|(first, last)| Region::between(first, last));
    region.ok_or("write a column and a row, from 0, such as 3,1; or two corners, such as 0,0..4,2")
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let target = OutputFile::new(&args.output)?;
    let (request, limits, progress) =
        (build_request(&args, &target)?, args.limits.limits(), Arc::<Progress>::default());
    let interrupted = progress.clone();
    // Without the handler, Ctrl+C still ends the program.
    ctrlc::set_handler(move || interrupted.cancel()).ok();
    let (found, watched, started) = (Arc::new(AtomicUsize::new(0)), progress.clone(), Instant::now());
    let shown = found.clone();
    let bar = time_bar(limits.time, move || {
        format!("{} tried, {} kept", HumanCount(watched.states()), shown.load(Ordering::Relaxed))
    });
    let results = generate(&request, &limits, &progress, |best| found.store(best.len(), Ordering::Relaxed));
    bar.finish_and_clear();
    let (results, seconds) = (results?, started.elapsed().as_secs_f64());
    let levels: Vec<_> =
        results.iter().zip(1..).map(|(generated, number)| titled(generated, number)).collect();
    if !levels.is_empty() {
        save(&Pack { levels, ..Pack::default() }, &args.output, &target)?;
    }
    for (GeneratedLevel { quality, .. }, number) in results.iter().zip(1..) {
        print_line(format!("level {number}: {}", describe_quality(quality)))?;
    }
    let (count, tried) = (counted(results.len(), "level", "levels"), HumanCount(progress.states()));
    print_line(format!("wrote {count} to {} ({tried} candidates, {seconds:.2} s)", args.output.display()))?;
    if results.len() == args.count {
        return Ok(ExitCode::SUCCESS);
    }
    print_line(format!(
        "that is fewer than {}: try more time, more room, or a wider range of moves",
        args.count
    ))?;
    Ok(ExitCode::from(NEGATIVE))
}

/// Builds the generator's request from the arguments, and refuses at once what would fail after the search.
fn build_request(args: &Args, target: &OutputFile) -> Result<GenerateRequest, Problem> {
    target.add_inputs([&args.file])?;
    if args.output.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("toml")) {
        return Err(Problem::in_file(&args.output, "generated levels are written as TOML")
            .advise("end the name in `.toml`"));
    }
    let (pack, mods, overrides) = (load(&args.file)?, target.mods(), args.rules.overrides());
    let mut level = Overrides { seed: None, ..overrides.clone() }.apply(pick(&pack, args.level, &args.file)?);
    prepare(&mut level, &args.output, &mods)?;
    target.check()?;
    for text in &args.intent {
        for claim in level::parse_claims(text)? {
            let claim = Claim { line: level.origin.line, ..claim };
            Engine::load(&avoiding(&level, &claim), &mods).map_err(|problem| {
                Problem::new(format!("--intent: {}", problem.message())).advise_as(&problem)
            })?;
            level.intent.push(claim);
        }
    }
    let level = level::drawable(&level)?;
    let board = Region { corner: Pos::default(), width: level.width() as i32, height: level.height() as i32 };
    if let Some(lock) = args.lock.iter().find(|lock| !board.contains(lock.last())) {
        return Err(Problem::new(format!(
            "the locked cell {} is off the board, which ends at {}",
            lock.last(),
            board.last()
        )));
    }
    Ok(GenerateRequest {
        start: Start::new(level, &mods),
        locked: args.lock.iter().flat_map(|lock| lock.cells()).collect(),
        moves: args.moves.clone(),
        count: args.count,
        seed: overrides.seed.unwrap_or(0),
        work: args.work,
        crops: args.lock.is_empty(),
    })
}

/// A generated level with a numbered title, and without the texts and id of its original.
fn titled(generated: &GeneratedLevel, number: usize) -> Level {
    let description = Description { title: format!("Generated {number}"), ..Description::default() };
    Level { id: None, description, ..generated.level.clone() }
}

fn describe_quality(quality: &Quality) -> String {
    let counts = [
        counted(quality.moves, "move", "moves"),
        counted(quality.ways as usize, "way", "ways"),
        counted(quality.lines, "line", "lines"),
        counted(quality.detours, "detour", "detours"),
        counted(quality.returns, "return", "returns"),
        counted(quality.traps, "trap", "traps"),
    ];
    format!("{} (score {:.0})", counts.join(", "), quality.score())
}
