//! `gridmoon check`: loads every level and replays what its file stores.

mod design;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use serde::Serialize;

use super::args::{ENCODING, RuleArgs, chosen, load};
use super::output::{counted, print_json, print_line, report, report_all};
use super::search::LimitArgs;
use super::solve::nearest::print_nearest;
use super::solve::{Outcome, describe_verdict, level_heading};
use super::{NEGATIVE, UNUSABLE};
use crate::app::Library;
use crate::desktop::Disk;
use crate::game::verify_with;
use crate::level::manifest::Manifest;
use crate::level::{Overrides, PartSort, files_in};
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};
use crate::solve::{NeedlessPart, Start};
use design::{Design, Needless, Review};

/// How many needless rules, hooks and kinds of a level are printed as text.
const MAX_PARTS: usize = 10;

#[derive(Debug, clap::Args)]
#[command(mut_group("LimitArgs", |group| group.requires("solve")))]
pub struct Args {
    /// Games, level files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only this level of each file, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Also solve each level, give its health, prove its intent, and name the mods, rules, hooks and kinds that it does not need
    #[arg(long)]
    solve: bool,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    level: usize,
    file: String,
    ok: bool,
    solutions: usize,
    tests: usize,
    faults: Vec<String>,
    warnings: Vec<String>,
    /// This and the next are there only after a search.
    #[serde(flatten)]
    outcome: Option<Outcome<'a>>,
    #[serde(flatten)]
    design: Option<&'a Design>,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let mut status = 0;
    for path in &args.paths {
        let game = Manifest::find(&Disk, path)
            .map(|_| Library::open(Arc::new(Disk), path, ENCODING.get().copied()))
            .transpose()?;
        let mods = game.as_ref().map_or_else(ModFiles::on_disk, Library::mod_files);
        let files = match &game {
            // A pack that is missing is a fault of the game's.
            Some(game) => game.file_paths().filter(|file| file.exists()).map(Path::to_owned).collect(),
            None => files_in(&Disk, path)?,
        };
        if files.is_empty() {
            return Err(Problem::in_file(path, "this folder holds no level files"));
        }
        let overrides =
            Overrides { standings: game.as_ref().and_then(Library::all_open), ..args.rules.overrides() };
        for file in files {
            status = status.max(check_file(&file, &overrides, &args, &mods).unwrap_or_else(|problem| {
                report("error", &problem);
                UNUSABLE
            }));
        }
        if let Some(game) = &game {
            status = status.max(check_game(game, &args, &mods)?);
        }
    }
    Ok(ExitCode::from(status))
}

/// Checks a game's manifest against its levels, once `mods` has read their rules. Returns the exit status.
fn check_game(game: &Library, args: &Args, mods: &ModFiles) -> Result<u8, Problem> {
    let (faults, file) = (game.audit(mods), game.campaign().manifest.source.path.display());
    report_all("error", &faults);
    if args.json {
        let faults: Vec<_> = faults.iter().map(Problem::headline).collect();
        print_json(
            &serde_json::json!({ "game": game.campaign().manifest.id, "file": file.to_string(), "ok": faults.is_empty(), "faults": faults }),
        )?;
    } else {
        print_line(format!(
            "{file}: {}, {}",
            counted(game.file_paths().count(), "pack", "packs"),
            counted(faults.len(), "fault", "faults")
        ))?;
    }
    Ok(if faults.is_empty() { 0 } else { NEGATIVE })
}

/// Checks the levels of one file, and returns the exit status that they call for.
fn check_file(file: &Path, overrides: &Overrides, args: &Args, mods: &ModFiles) -> Result<u8, Problem> {
    let pack = load(file)?;
    let levels = chosen(&pack, args.level, file)?;
    let (mut solutions, mut tests, mut faults) = (0, 0, 0);
    let mut engines = EngineCache::new(mods);
    for &(number, level) in &levels {
        let level = Arc::new(overrides.apply(level));
        let mut findings = verify_with(&level, &mut engines);
        let searched = args.solve.then(|| {
            let puzzle = &Start::new(Arc::unwrap_or_clone(level.clone()), mods);
            Review { number, puzzle, limits: &args.limits.limits(), findings: &mut findings }.run()
        });
        report_all("warning", &findings.warnings);
        report_all("error", &findings.faults);
        solutions += findings.solutions;
        tests += findings.tests;
        faults += findings.faults.len();
        if args.json {
            print_json(&Answer {
                level: number,
                file: file.display().to_string(),
                ok: findings.faults.is_empty(),
                solutions: findings.solutions,
                tests: findings.tests,
                faults: findings.faults.iter().map(Problem::headline).collect(),
                warnings: findings.warnings.iter().map(Problem::headline).collect(),
                outcome: searched.as_ref().map(|design| (&design.verdict).into()),
                design: searched.as_ref(),
            })?;
        } else if let Some(design @ Design { verdict, health, intent, needless, .. }) = &searched {
            print_line(format!(
                "{}: {}: {}",
                file.display(),
                level_heading(number, &level),
                describe_verdict(verdict)
            ))?;
            print_line(format!("  health: {}", health.name()))?;
            for (claim, _) in level.intent.iter().zip(intent).filter(|(_, is_true)| **is_true == Some(true)) {
                print_line(format!("  in every win {claim}"))?;
            }
            for Needless { name, solution } in needless {
                print_line(format!("  it can be won without using `{name}`: {solution}"))?;
            }
            print_parts(design)?;
            design.nearest.iter().try_for_each(print_nearest)?;
        }
    }
    if !args.json {
        let counts = [
            Some(counted(levels.len(), "level", "levels")),
            Some(counted(solutions, "solution", "solutions")),
            (tests > 0).then(|| counted(tests, "test", "tests")),
            Some(counted(faults, "fault", "faults")),
        ];
        let counts: Vec<_> = counts.into_iter().flatten().collect();
        print_line(format!("{}: {}", file.display(), counts.join(", ")))?;
    }
    Ok(if faults == 0 { 0 } else { NEGATIVE })
}

fn print_parts(Design { needless_parts, undecided_parts, .. }: &Design) -> Result<(), Problem> {
    for NeedlessPart { part, solution, proved } in needless_parts.iter().take(MAX_PARTS) {
        let sort = match part.sort {
            PartSort::Rule => "rule",
            PartSort::Hook => "hook",
            PartSort::Kind => "kind",
        };
        let (place, doubt) = (part.place(), if *proved { "" } else { ", which may bar a shorter win" });
        print_line(format!(
            "  it can be won without the {sort} `{}` ({place}){doubt}: {solution}",
            part.name
        ))?;
    }
    if needless_parts.len() > MAX_PARTS {
        print_line(format!("  and without {} more, which --json lists", needless_parts.len() - MAX_PARTS))?;
    }
    if *undecided_parts > 0 {
        let parts = counted(*undecided_parts, "rule, hook or kind", "rules, hooks or kinds");
        print_line(format!("  the search gave up on whether it needs {parts}"))?;
    }
    Ok(())
}
