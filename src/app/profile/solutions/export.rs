//! Writes the player's solutions as Sokoban text.

use std::path::{Path, PathBuf};

use super::boards::KnownBoard;
use crate::app::ports::records::Best;
use crate::app::profile::Store;
use crate::files::{self, Entry, unwritable};
use crate::level::{self, Level, Pack, Record};
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};

#[derive(Debug)]
pub struct Exported {
    pub text: String,
    /// How many boards the text has.
    pub count: usize,
    /// Why each of the other won boards cannot be written as Sokoban text.
    pub left_out: Vec<Problem>,
}

/// Every classic board that the player has won, with their shortest wins by moves and by pushes.
pub fn export_text(store: &mut Store) -> Result<Exported, Problem> {
    let (mut engines, mut levels, mut left_out) =
        (EngineCache::new(&ModFiles::bundled_only()), Vec::new(), Vec::new());
    for mut board in KnownBoard::read_all(store, std::iter::empty())? {
        board.check_wins(&mut engines);
        let Some(by_moves) = board.wins.iter().min_by_key(|win| (win.moves, win.pushes)) else { continue };
        let by_pushes =
            board.wins.iter().min_by_key(|win| (win.pushes, win.moves)).filter(|&win| win != by_moves);
        let record = |win: &Best| Record {
            label: String::new(),
            moves: win.solution.clone(),
            must_win: true,
            line: 0,
        };
        let records = [by_moves].into_iter().chain(by_pushes).map(record).collect();
        let level = Level { records, ..Level::clone(&board.level) };
        match text(vec![level.clone()]) {
            Ok(_) => levels.push(level),
            Err(problem) => {
                let message = format!("the board `{}` is left out: {}", level.title(), problem.message());
                left_out.push(Problem::new(message));
            }
        }
    }
    if levels.is_empty() {
        return Err(left_out.pop().unwrap_or_else(|| Problem::new("no classic level has been solved yet")));
    }
    Ok(Exported { count: levels.len(), text: text(levels)?, left_out })
}

/// Exports to a file. It gives how many boards that has, and where the file that it replaced is kept.
pub fn export(store: &mut Store, path: &Path) -> Result<(usize, Option<PathBuf>), Problem> {
    let (disk, Exported { text, count, .. }) = (store.files.clone(), export_text(store)?);
    let mut backup = None;
    if let Ok(Entry::File { size, .. }) = disk.entry(path) {
        let old = disk.read(path, size).map_err(|error| unwritable(path, &error))?;
        if old != text.as_bytes() {
            backup = files::back_up(&*disk, path, "before", &old)?;
        }
    }
    files::create(&*disk, path, text.as_bytes())?;
    Ok((count, backup))
}

fn text(levels: Vec<Level>) -> Result<String, Problem> {
    Ok(level::write(&Pack { levels, ..Pack::default() }, Path::new("solutions.sok"))?.0)
}
