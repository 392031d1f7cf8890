//! `gridmoon solve --write`: which solutions are worth storing.

use std::path::Path;

use crate::desktop::Disk;
use crate::game::{Game, won_by};
use crate::level::{
    DocumentError, Level, LevelDocument, Pack, Update, check_holds_solutions, solution_splices,
};
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::solve::{Metric, Solution};

/// A level as its file has it, and a solution that was found for it.
pub struct Find<'a> {
    /// From 1.
    pub number: usize,
    pub level: &'a Level,
    pub solution: Solution,
}

/// Opens the file of a pack, if solutions can be stored in it.
pub fn open(pack: &Pack) -> Result<LevelDocument, Problem> {
    check_holds_solutions(pack)?;
    LevelDocument::open(&Disk, pack).map_err(|error| explain(error, &pack.levels[0].origin.source.path))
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

/// Stores what improves on the file, and says in how many levels. `is_own` says that the rules searched were the file's.
pub fn store(
    document: &mut LevelDocument,
    finds: &[Find],
    files: &ModFiles,
    is_own: bool,
) -> Result<usize, Problem> {
    let mut updates = finds.iter().map(|find| update(find, files, is_own)).collect::<Result<Vec<_>, _>>()?;
    updates.retain(|update| update.solution.is_some() || update.par.is_some() || !update.dropped.is_empty());
    if !updates.is_empty() {
        document.edit(solution_splices(document, &updates))?;
        document.save(&Disk).map_err(|error| explain(error, document.path()))?;
    }
    Ok(updates.len())
}

fn update(
    Find { number, level, solution }: &Find,
    files: &ModFiles,
    is_own: bool,
) -> Result<Update, Problem> {
    let length = |game: Game| (game.moves(), game.pushes());
    let new = won_by(level, files, &solution.text).map(length).filter(|&(moves, _)| moves == solution.moves);
    let Some((moves, pushes)) = new else {
        let message = "the solution does not hold under the file's own rules, so nothing was stored";
        let advice = "write the --mod, --option or --seed into the file";
        return Err(level.origin.source.problem(level.origin.line, message).advise(advice));
    };
    let records = level.records.iter().filter(|record| record.must_win);
    let stored: Vec<_> = records.map(|record| won_by(level, files, &record.moves).map(length)).collect();
    let is_better = |&old: &(usize, usize)| match solution.optimal {
        Some(Metric::Pushes) => (pushes, moves) < (old.1, old.0),
        _ => moves < old.0,
    };
    let best = stored.iter().flatten().fold(moves, |best, old| best.min(old.0));
    let was_edited = !stored.is_empty() && stored.iter().all(Option::is_none);
    let is_proven = is_own && solution.optimal == Some(Metric::Moves);
    let par_stands = |par| par == best || par < best && !was_edited && !is_proven;
    Ok(Update {
        index: number - 1,
        solution: stored.iter().flatten().all(is_better).then(|| solution.text.clone()),
        dropped: (0..stored.len()).filter(|&place| stored[place].is_none()).collect(),
        par: (!level.par.is_some_and(par_stands)).then_some(best),
    })
}
