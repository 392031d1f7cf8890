//! `gridmoon check`: loads every level and replays what its file stores.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::args::{RuleArgs, chosen, load};
use super::output::{complain, counted, say, say_json};
use super::{NEGATIVE, UNUSABLE};
use crate::game::verify;
use crate::level::files_in;
use crate::problem::Problem;
use crate::rules::ModFiles;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only this level of each file, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Answer {
    level: usize,
    file: String,
    ok: bool,
    solutions: usize,
    tests: usize,
    faults: Vec<String>,
    warnings: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let (mods, mut status) = (ModFiles::on_disk(), 0);
    for path in &args.paths {
        let files = files_in(path)?;
        if files.is_empty() {
            return Err(Problem::in_file(path, "this folder holds no level files"));
        }
        for file in files {
            status = status.max(check_file(&file, &args, &mods).unwrap_or_else(|problem| {
                complain("error", &problem);
                UNUSABLE
            }));
        }
    }
    Ok(ExitCode::from(status))
}

/// Checks the levels of one file, and returns the exit status that they call for.
fn check_file(file: &Path, args: &Args, mods: &ModFiles) -> Result<u8, Problem> {
    let (pack, overrides) = (load(file)?, args.rules.overrides());
    let levels = chosen(&pack, args.level, file)?;
    let (mut solutions, mut tests, mut faults) = (0, 0, 0);
    for &(number, level) in &levels {
        let findings = verify(&overrides.apply(level), mods);
        findings.warnings.iter().for_each(|warning| complain("warning", warning));
        findings.faults.iter().for_each(|fault| complain("error", fault));
        solutions += findings.solutions;
        tests += findings.tests;
        faults += findings.faults.len();
        if args.json {
            say_json(&Answer {
                level: number,
                file: file.display().to_string(),
                ok: findings.faults.is_empty(),
                solutions: findings.solutions,
                tests: findings.tests,
                faults: findings.faults.iter().map(Problem::headline).collect(),
                warnings: findings.warnings.iter().map(Problem::headline).collect(),
            })?;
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
        say(format!("{}: {}", file.display(), counts.join(", ")))?;
    }
    Ok(if faults == 0 { 0 } else { NEGATIVE })
}
