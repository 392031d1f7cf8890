//! What is stored of each level file: its bookmark and its boards. Progress moves here when a level's key changes.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;

use super::level_key::is_on_disk;
use super::{KeyedLevel, LevelKey, Store};
use crate::app::ports::records::{Board, Bookmark, SolvedLevel};
use crate::level::{Level, classic_level, puzzle_key};

impl Store {
    /// Records the level that is open.
    pub fn set_bookmark(&mut self, open: &KeyedLevel) {
        let number = self.get::<Bookmark>(&[]).iter().map(|bookmark| bookmark.number + 1).max().unwrap_or(1);
        let LevelKey { file, level } = open.key.clone();
        self.put(&Bookmark { file, level, puzzle: open.puzzle.clone(), number });
    }

    /// The index of the level where the player left off. If that level has changed, its position in its file counts.
    pub fn bookmarked(&self, levels: &[KeyedLevel]) -> Option<usize> {
        let files: HashSet<_> = levels.iter().map(|open| &open.key.file).collect();
        let bookmarks = self.get::<Bookmark>(&[]).into_iter().filter(|mark| files.contains(&mark.file));
        let Bookmark { file, level, puzzle, .. } = bookmarks.max_by_key(|mark| mark.number)?;
        let indices: Vec<_> = (0..levels.len()).filter(|&index| levels[index].key.file == file).collect();
        let by_key = indices.iter().find(|&&index| levels[index].key.level == level);
        let by_puzzle = indices.iter().find(|&&index| levels[index].puzzle == puzzle);
        let by_position =
            self.get::<Board>(&[&file, &level]).pop().and_then(|board| indices.get(board.position));
        by_key.or(by_puzzle).or(by_position).or(indices.first()).copied()
    }

    /// Moves the plays, bookmarks and solved marks of some levels from their old keys to their new ones, all at once.
    pub fn move_progress(&mut self, moves: &HashMap<LevelKey, LevelKey>) {
        let (mut stored, mut bookmarks, mut solved) = (Vec::new(), Vec::new(), Vec::new());
        for (old, new) in moves {
            stored.extend(self.read_plays(&[&old.file, &old.level]));
            if let Some(mark) = self.get::<Bookmark>(&[&old.file]).pop()
                && mark.level == old.level
            {
                bookmarks.push(Bookmark { file: new.file.clone(), level: new.level.clone(), ..mark });
            }
            if let Some((game, _)) = old.file.split_once(':')
                && let Some(mark) = self.get::<SolvedLevel>(&[game, &old.level]).pop()
            {
                solved.push(SolvedLevel { level: new.level.clone(), ..mark });
            }
        }
        // The plays in memory are written last, so they stay the newest.
        self.plays.splice(..0, stored.into_iter().map(|play| Rc::new(RefCell::new(play))));
        for play in &self.plays {
            let mut play = play.borrow_mut();
            if let Some(key) = moves.get(&play.key) {
                play.move_to(key);
            }
        }
        for mark in bookmarks {
            self.put(&mark);
        }
        for mark in solved {
            self.put(&mark);
        }
    }

    /// Stores the boards of all the levels of a file. A level that has been given an id since takes its progress along.
    pub fn record_file(&mut self, levels: &[KeyedLevel]) {
        // A file that does not load says nothing about which levels it has.
        let Some(first) = levels.iter().find(|open| open.level.origin.fault.is_none()) else { return };
        let old: Vec<Board> = self.get(&[&first.key.file]);
        let present: HashSet<_> = levels.iter().map(|open| &open.key.level).collect();
        let mut missing: HashSet<_> =
            old.iter().map(|board| &board.level).filter(|it| !present.contains(it)).collect();
        let mut moves = HashMap::new();
        for open in levels.iter().filter(|open| open.level.id.is_some() && missing.remove(&open.puzzle)) {
            moves.insert(LevelKey { level: open.puzzle.clone(), ..open.key.clone() }, open.key.clone());
        }
        self.move_progress(&moves);
        self.replace_boards(old, levels.iter().enumerate().map(|(at, open)| open.board(at)).collect());
    }

    /// Replaces some boards of one file. A classic board with a win stays without a file, so that it can be exported.
    pub fn replace_boards(&mut self, old: Vec<Board>, new: Vec<Board>) {
        let mut new: HashMap<_, _> = new.into_iter().map(|board| (board.level.clone(), board)).collect();
        let puzzles: HashSet<_> = new.values().map(|board| board.puzzle.clone()).collect();
        for board in old {
            if new.get(&board.level) == Some(&board) {
                new.remove(&board.level);
                continue;
            }
            self.delete(&board);
            if !puzzles.contains(&board.puzzle) && self.has_win(&board.puzzle) && board.to_level().is_some() {
                self.put(&Board { file: String::new(), level: board.puzzle.clone(), ..board });
            }
        }
        for board in new.values() {
            self.put(board);
        }
    }

    /// Gives each file on disk that has never been played the progress of the file that it was moved or copied from.
    pub fn inherit_progress(&mut self, levels: &[KeyedLevel]) {
        let bookmarks: Vec<Bookmark> = self.get(&[]);
        let played: HashSet<_> = bookmarks.iter().map(|mark| &mark.file).collect();
        let mut by_level: HashMap<_, Vec<_>> = HashMap::new();
        for mark in bookmarks.iter().filter(|mark| is_on_disk(&mark.file)) {
            by_level.entry((&mark.level, &mark.puzzle)).or_default().push(mark);
        }
        for file in levels.chunk_by(|a, b| a.key.file == b.key.file) {
            let name = &file[0].key.file;
            if played.contains(name) || !is_on_disk(name) {
                continue;
            }
            // The bookmarked level may have been given an id since.
            let names =
                file.iter().flat_map(|open| [(&open.key.level, &open.puzzle), (&open.puzzle, &open.puzzle)]);
            let candidates = names.filter_map(|name| by_level.get(&name));
            let origins = candidates.flatten().filter(|mark| self.is_origin(&mark.file, file));
            if let Some(mark) = origins.max_by_key(|mark| (self.is_missing(&mark.file), mark.number)) {
                self.inherit_from(mark, name);
            }
        }
    }

    /// Whether most of a file's boards are among some levels. If the file still exists, they must be most of those too.
    fn is_origin(&self, file: &str, levels: &[KeyedLevel]) -> bool {
        let (boards, puzzles): (Vec<Board>, HashSet<_>) =
            (self.get(&[file]), levels.iter().map(|open| &open.puzzle).collect());
        let shared = boards.iter().filter(|board| puzzles.contains(&board.puzzle)).count();
        2 * shared > boards.len() && (2 * shared > levels.len() || self.is_missing(file))
    }

    /// Copies the progress of a bookmark's file to another file, or moves it if the first no longer exists.
    fn inherit_from(&mut self, origin: &Bookmark, file: &str) {
        let is_moved = self.is_missing(&origin.file);
        // The plays in memory that stay where they are must not hide their stored versions from `read_plays`.
        self.flush();
        let mut others = std::mem::take(&mut self.plays);
        if is_moved {
            (self.plays, others) = others.into_iter().partition(|play| play.borrow().key.file == origin.file);
        }
        let stored = self.read_plays(&[&origin.file]);
        self.plays.splice(..0, stored.into_iter().map(|play| Rc::new(RefCell::new(play))));
        for play in &self.plays {
            let mut play = play.borrow_mut();
            let key = LevelKey { file: file.into(), ..play.key.clone() };
            play.move_to(&key);
            if !is_moved {
                play.forget_sources();
            }
        }
        self.plays.extend(others);
        for board in self.get::<Board>(&[&origin.file]) {
            if is_moved {
                self.delete(&board);
            }
            self.put(&Board { file: file.into(), ..board });
        }
        if is_moved {
            self.delete(origin);
        }
        self.put(&Bookmark { file: file.into(), ..origin.clone() });
    }

    fn is_missing(&self, file: &str) -> bool {
        self.files.entry(Path::new(file)).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }
}

impl Board {
    /// `None` unless the puzzle is its map under the classic rules.
    pub(super) fn to_level(&self) -> Option<Level> {
        let mut level = classic_level(&self.map)?;
        level.description.title = self.title.lines().next().unwrap_or_default().into();
        (puzzle_key(&level) == self.puzzle).then_some(level)
    }
}
