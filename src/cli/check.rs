//! `gridmoon check`: loads every level and replays what its file stores.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use serde::Serialize;

use super::args::{ENCODING, RuleArgs, chosen, load};
use super::output::{counted, print_json, print_line, report, report_all};
use super::search::{LimitArgs, with_bar};
use super::solve::{Outcome, assumption_note, describe_verdict, level_heading};
use super::{NEGATIVE, UNUSABLE};
use crate::app::Library;
use crate::desktop::Disk;
use crate::game::{Findings, verify_with};
use crate::level::manifest::Manifest;
use crate::level::{Overrides, files_in};
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};
use crate::solve::{Limits, Start, Verdict, find_needless_mods, solve};

#[derive(Debug, clap::Args)]
#[command(mut_group("LimitArgs", |group| group.requires("solve")))]
pub struct Args {
    /// Games, level files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only this level of each file, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Also solve each level, and name the mods that it can be won without using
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
    #[serde(skip_serializing_if = "Option::is_none")]
    needless: Option<&'a [Needless]>,
}

/// A mod, and a win that does without it.
#[derive(Serialize)]
struct Needless {
    #[serde(rename = "mod")]
    name: String,
    solution: String,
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
            search(
                number,
                &Start::new(Arc::unwrap_or_clone(level.clone()), mods),
                &args.limits.limits(),
                &mut findings,
            )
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
                outcome: searched.as_ref().map(|(verdict, _)| verdict.into()),
                needless: searched.as_ref().map(|(_, needless)| &needless[..]),
            })?;
        } else if let Some((verdict, needless)) = &searched {
            print_line(format!(
                "{}: {}: {}",
                file.display(),
                level_heading(number, &level),
                describe_verdict(verdict)
            ))?;
            for Needless { name, solution } in needless {
                print_line(format!("  it can be won without using `{name}`: {solution}"))?;
            }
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

/// Solves a level, and finds the mods that it does not need. Faults and warnings are added to `findings`.
fn search(
    number: usize,
    puzzle: &Start,
    limits: &Limits,
    findings: &mut Findings,
) -> (Verdict, Vec<Needless>) {
    let level = &puzzle.level;
    let is_meant_to_be_won = || puzzle.game().is_ok_and(|game| !game.engine().is_never_won());
    let verdict = with_bar(number, limits, |progress| solve(puzzle, None, limits, progress)).0;
    let mut unused = Vec::new();
    match &verdict {
        Ok(Verdict::Solved(known)) => {
            unused =
                with_bar(number, limits, |progress| find_needless_mods(puzzle, known, limits, progress)).0;
        }
        Ok(verdict @ Verdict::Unsolvable { .. }) if is_meant_to_be_won() => findings
            .faults
            .push(level.problem_at_start(format!("the level cannot be won{}", assumption_note(verdict)))),
        Ok(Verdict::Unknown) if is_meant_to_be_won() => {
            let advice = "allow it more with --time or --memory";
            findings
                .warnings
                .push(level.problem_at_start("the search gave up before it had a verdict").advise(advice));
        }
        Err(problem) if !findings.faults.contains(problem) => findings.faults.push(problem.clone()),
        _ => {}
    }
    let unused = unused.into_iter().map(|(name, solution)| Needless { name, solution: solution.text });
    (verdict.unwrap_or(Verdict::Unknown), unused.collect())
}
