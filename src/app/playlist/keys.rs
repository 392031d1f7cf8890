//! The keys that the open levels' progress is stored under. When a level's key changes, its progress follows.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use super::Library;
use crate::app::profile::{KeyedLevel, Store, disk_file_key, is_on_disk};
use crate::app::workspace::LevelId;
use crate::level::Level;

#[derive(Default)]
pub struct LevelKeys {
    /// In the library's order.
    levels: Vec<KeyedLevel>,
    /// The identity of each of those in the workspace.
    ids: Vec<LevelId>,
    /// The files whose present boards the store has.
    recorded: HashSet<String>,
}

impl LevelKeys {
    pub fn levels(&self) -> &[KeyedLevel] {
        &self.levels
    }

    pub fn ids(&self) -> &[LevelId] {
        &self.ids
    }

    /// Takes up the library's levels as they are now.
    pub fn update(&mut self, library: &Library, store: &mut Store) {
        let old: HashMap<_, _> = self.ids.drain(..).zip(self.levels.drain(..)).collect();
        for document in library.workspace.documents() {
            // A file that has been deleted has no real path, so an open file on disk keeps the key that it has.
            let file = match document.levels().find_map(|open| old.get(&open.id)) {
                Some(earlier) if is_on_disk(&earlier.key.file) && !library.has_manifest_file() => {
                    earlier.key.file.clone()
                }
                _ => file_key(library, document.path()),
            };
            let start = self.levels.len();
            for open in document.levels() {
                self.levels.push(KeyedLevel::new(&file, open.level, old.get(&open.id)));
                self.ids.push(open.id);
            }
            KeyedLevel::number_repeats(&mut self.levels[start..]);
        }
        let mut moves = HashMap::new();
        for (id, new) in self.ids.iter().zip(&self.levels) {
            if let Some(old) = old.get(id).filter(|old| old.key != new.key) {
                moves.insert(old.key.clone(), new.key.clone());
            }
        }
        store.move_progress(&moves);
        store.inherit_progress(&self.levels);
        self.recorded.clear();
    }

    /// As `update`, where only one level has changed. No other puzzle is hashed, and no other file is looked at.
    pub fn update_level(&mut self, index: usize, level: Rc<Level>, store: &mut Store) {
        let (range, old) = (self.file_around(index), self.levels[index].clone());
        let (position, file) = (index - range.start, &mut self.levels[range]);
        let mut before = vec![(position, old.clone())];
        file[position] = KeyedLevel::new(&old.key.file, level, Some(&old));
        // Other levels are renumbered only if they repeat its old or its new puzzle.
        for (at, other) in file.iter().enumerate().filter(|&(at, _)| at != position) {
            if other.puzzle == old.puzzle || other.puzzle == file[position].puzzle {
                before.push((at, other.clone()));
            }
        }
        KeyedLevel::number_repeats(file);
        let moved = before.iter().filter(|(at, old)| old.key != file[*at].key);
        store.move_progress(&moved.map(|(at, old)| (old.key.clone(), file[*at].key.clone())).collect());
        let (old, new) = before.iter().map(|(at, old)| (old.board(*at), file[*at].board(*at))).unzip();
        store.replace_boards(old, new);
    }

    /// A level whose progress is about to be read. The store is first told of the levels in its file.
    pub fn visit(&mut self, index: usize, store: &mut Store) -> &KeyedLevel {
        if self.recorded.insert(self.levels[index].key.file.clone()) {
            store.record_file(&self.levels[self.file_around(index)]);
        }
        &self.levels[index]
    }

    /// The indices of the levels that share a file with one.
    fn file_around(&self, index: usize) -> Range<usize> {
        let is_in_file = |other: &&KeyedLevel| other.key.file == self.levels[index].key.file;
        let (before, after) = self.levels.split_at(index);
        index - before.iter().rev().take_while(is_in_file).count()
            ..index + after.iter().take_while(is_in_file).count()
    }
}

/// The `file` of the keys of a file's levels.
fn file_key(library: &Library, path: &Path) -> String {
    let manifest = &library.campaign().manifest;
    if library.has_manifest_file() {
        format!("{}:{}", manifest.id, path.strip_prefix(manifest.folder()).unwrap_or(path).display())
    } else if library.is_on_disk() {
        disk_file_key(&*library.disk(), path)
    } else {
        format!("pasted text:{}", path.display())
    }
}
