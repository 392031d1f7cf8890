//! The key that a level's progress is stored under. Its texts are a stored format.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use crate::app::ports::records::Board;
use crate::files::Files;
use crate::level::{Level, puzzle_key};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LevelKey {
    /// The file's real path, or else `GAME_ID:PATH_IN_GAME` or `pasted text:NAME`.
    pub file: String,
    /// `id:` and the level's id, or else its puzzle's hash. A repeat in the file has `#2`, `#3` and so on added.
    pub level: String,
}

/// An open level with its key.
#[derive(Clone)]
pub struct KeyedLevel {
    pub key: LevelKey,
    pub level: Rc<Level>,
    /// The hash of its puzzle.
    pub puzzle: String,
    /// The key's `level` without the number of a repeat.
    name: String,
}

impl KeyedLevel {
    /// Its key is complete only after `number_repeats`. `earlier` is the level's previous version, if it has one.
    pub fn new(file: &str, level: Rc<Level>, earlier: Option<&Self>) -> Self {
        let (puzzle, name) = match earlier {
            // A mistake may hide a level's id and its map, so the level keeps its key until it is corrected.
            Some(earlier) if Rc::ptr_eq(&earlier.level, &level) || level.origin.fault.is_some() => {
                (earlier.puzzle.clone(), earlier.name.clone())
            }
            _ => {
                let puzzle = puzzle_key(&level);
                (puzzle.clone(), level.id.as_ref().map_or(puzzle, |id| format!("id:{id}")))
            }
        };
        Self { key: LevelKey { file: file.into(), level: String::new() }, level, puzzle, name }
    }

    /// Completes the keys of all the levels of one file.
    pub fn number_repeats(levels: &mut [Self]) {
        let mut counts = HashMap::new();
        for Self { key, name, .. } in levels {
            let count = counts.entry(&*name).and_modify(|count| *count += 1).or_insert(1);
            key.level = if *count == 1 { name.clone() } else { format!("{name}#{count}") };
        }
    }

    /// The level's record, given its index in its file.
    pub fn board(&self, position: usize) -> Board {
        let LevelKey { file, level } = self.key.clone();
        let (puzzle, title) = (self.puzzle.clone(), self.level.description.title.clone());
        let map = self.level.puzzle.rows.iter().flat_map(|row| [&row.glyphs, "\n"]).collect();
        Board { file, level, puzzle, position, title, map }
    }
}

/// The `file` of the keys in a file on disk that belongs to no game.
pub fn disk_file_key(files: &dyn Files, path: &Path) -> String {
    let real = files.real_path(path).or_else(|_| files.absolute_path(path));
    real.as_deref().unwrap_or(path).display().to_string()
}

/// Whether a key's `file` is a path on disk. A game's id is longer than a drive letter, and has no slash.
pub fn is_on_disk(file: &str) -> bool {
    file.split_once(':').is_none_or(|(id, _)| id.chars().count() < 2 || id.contains(['/', '\\']))
}
