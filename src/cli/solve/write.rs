//! `gridmoon solve --write`: which solutions are worth storing.

use std::path::Path;

use crate::cli::output::{back_up, counted, print_line, report, report_all};
use crate::desktop::Disk;
use crate::game::{Criterion, improvement};
use crate::level::edit::{DocumentError, Edit, LevelDocument, Update};
use crate::level::{Format, Level, Pack};
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::solve::{Metric, Solution};

/// A level as its file has it, and a solution that was found for it.
pub struct FoundSolution<'a> {
    /// From 1.
    pub number: usize,
    pub level: &'a Level,
    pub solution: Solution,
    /// What the search was asked to have the fewest of.
    pub metric: Option<Metric>,
}

/// Opens the file of a pack, if solutions can be stored in it.
pub fn open(pack: &Pack) -> Result<LevelDocument, Problem> {
    let source = &pack.levels[0].origin.source;
    if !Format::of(source).is_toml() {
        let advice = "make one with `gridmoon convert FILE -o NEW.toml`";
        return Err(Problem::in_file(&source.path, "solutions can be stored only in a TOML level file")
            .advise(advice));
    }
    LevelDocument::open(&Disk, pack).map_err(|error| explain(error, &source.path))
}

fn explain(error: DocumentError, file: &Path) -> Problem {
    match error {
        DocumentError::NotWritable => Problem::in_file(file, "this is not a file that can be written")
            .advise("store the solutions in a copy"),
        DocumentError::ChangedOutside => {
            Problem::in_file(file, "the file changed during the search, so nothing was stored")
        }
        DocumentError::Other(problem) => problem,
    }
}

/// Stores what improves on the file, after a backup of it. `is_own` says that the rules searched were the file's.
/// With `is_json`, standard output is left to the JSON.
pub fn store(
    document: &mut LevelDocument,
    finds: &[FoundSolution],
    files: &ModFiles,
    is_own: bool,
    is_json: bool,
) -> Result<(), Problem> {
    let (mut updates, mut warnings) = (Vec::new(), Vec::new());
    for find in finds {
        let update = make_update(find, files, is_own)?;
        warnings.extend(side_effects(find.level, &update));
        if !update.is_empty() {
            updates.push(update);
        }
    }
    let (count, mut backup) = (counted(updates.len(), "level", "levels"), None);
    if !updates.is_empty() {
        document.edit(&Edit::Store(updates))?;
        backup = back_up(document.path(), |_| false)?;
        document.save(&Disk).map_err(|error| explain(error, document.path()))?;
    }
    report_all("warning", &warnings);
    if is_json {
        if let Some(line) = backup {
            report("note", &Problem::new(line));
        }
        return Ok(());
    }
    print_line(format!("updated {count} in {}", document.path().display()))?;
    backup.map_or(Ok(()), print_line)
}

/// Warnings about what an update does to a level beyond adding a solution and a par.
fn side_effects(level: &Level, update: &Update) -> Vec<Problem> {
    let (source, mut warnings) = (&level.origin.source, Vec::new());
    for (place, record) in level.records.iter().filter(|record| record.must_win).enumerate() {
        if update.dropped.contains(&place) {
            warnings.push(source.problem(record.line, "this solution no longer wins, and was removed"));
        }
    }
    if let Some(seed) = update.seed {
        let message =
            format!("the solution depends on random numbers, so `seed = {seed}` was stored with it");
        warnings.push(source.problem(level.origin.line, message));
    }
    warnings
}

fn make_update(
    FoundSolution { number, level, solution, metric }: &FoundSolution,
    files: &ModFiles,
    is_own: bool,
) -> Result<Update, Problem> {
    let criterion = match solution.optimal {
        _ if *metric == Some(Metric::Pushes) => Criterion::Pushes,
        Some(Metric::Moves) if is_own => Criterion::ProvenMoves,
        _ => Criterion::Moves,
    };
    improvement(number - 1, level, files, (&solution.text, solution.moves), criterion).ok_or_else(|| {
        let message = "the solution does not hold under the file's own rules, so nothing was stored";
        let advice = "write the --mod, --option or --seed into the file";
        level.problem_at_start(message).advise(advice)
    })
}
