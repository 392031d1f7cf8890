//! The keys that the open levels' progress is kept under, and the level where the player left off.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::key::{Home, file_key, puzzle_key};
use super::store::Store;
use crate::app::ports::records::LevelKey;
use crate::level::Level;

/// The keys of one version of the open levels. A file's keys are looked up when one is first wanted.
#[derive(Default)]
pub struct LevelKeys {
    levels: Vec<Rc<Level>>,
    home: Home,
    /// By index.
    known: HashMap<usize, LevelKey>,
}

impl LevelKeys {
    pub fn new(levels: &[Rc<Level>], home: Home) -> Self {
        Self { levels: levels.into(), home, known: HashMap::new() }
    }

    pub fn key(&mut self, index: usize, store: &mut Store) -> LevelKey {
        if !self.known.contains_key(&index) {
            let file = self.file_around(index);
            let keys = store.keys(&self.file_name(index, store), &self.levels[file.clone()]);
            self.known.extend(file.zip(keys));
        }
        self.known[&index].clone()
    }

    /// The index of the level where the player left off.
    pub fn bookmarked(&mut self, store: &mut Store) -> Option<usize> {
        let levels = self.levels.clone();
        let starts = (0..levels.len())
            .filter(|&at| at == 0 || levels[at - 1].origin.source.path != levels[at].origin.source.path);
        let files: HashMap<_, _> = starts.map(|at| (self.file_name(at, store), at)).collect();
        let puzzles = LazyCell::new(|| {
            levels.iter().enumerate().map(|(at, level)| (puzzle_key(level), at)).collect::<HashMap<_, _>>()
        });
        // A later bookmark may be in one of these files under its old name. A visit brings it along.
        if files.len() == 1 {
            self.key(0, store);
        }
        for bookmark in store.bookmarks().iter().take_while(|it| !files.contains_key(&it.key.file)) {
            if files.len() > 1
                && matches!(self.home, Home::Disk)
                && let Some(&at) = puzzles.get(&bookmark.puzzle)
            {
                let file = self.key(at, store).file;
                if store.bookmarks().first().is_some_and(|newest| newest.key.file == file) {
                    break;
                }
            }
        }
        let key = store.bookmarks().into_iter().find(|it| files.contains_key(&it.key.file))?.key;
        let file = self.file_around(files[&key.file]);
        file.clone().find(|&at| self.key(at, store) == key).or(Some(file.start))
    }

    /// The indices of the levels that share a file with one.
    fn file_around(&self, index: usize) -> Range<usize> {
        let is_near =
            |&at: &usize| self.levels[at].origin.source.path == self.levels[index].origin.source.path;
        let before = (0..index).rev().take_while(is_near).count();
        index - before..index + (index..self.levels.len()).take_while(is_near).count()
    }

    fn file_name(&self, index: usize, store: &Store) -> String {
        file_key(&*store.files, &self.levels[index].origin.source.path, &self.home)
    }
}
