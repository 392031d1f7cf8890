//! The classic boards that the player has seen, with their stored wins.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::app::ports::records::{Best, Board, StoredWin};
use crate::app::profile::Store;
use crate::game::won_with;
use crate::level::{Level, puzzle_key};
use crate::problem::{Problem, Source};
use crate::rules::EngineCache;

pub struct KnownBoard {
    pub level: Arc<Level>,
    pub puzzle: String,
    /// The stored wins that have yet to be replayed.
    unchecked: Vec<Best>,
    /// The wins that replay.
    pub wins: Vec<Best>,
}

impl KnownBoard {
    /// Some levels, and then the classic ones of every collection that has been opened, even if its file is gone.
    /// Each puzzle comes once.
    pub fn read_all(store: &mut Store, own: impl Iterator<Item = Level>) -> Result<Vec<Self>, Problem> {
        let mut known: Vec<Board> = store.get_all()?;
        known.sort_by_cached_key(|board| (board.file.is_empty(), board.file.clone(), board.position));
        let mut stored: HashMap<_, Vec<_>> = HashMap::new();
        for StoredWin { puzzle, win } in store.get_all()? {
            stored.entry(puzzle).or_default().push(win);
        }
        let (mut boards, mut puzzles) = (Vec::new(), HashSet::new());
        // Levels share their loaded rules only if they have the same source.
        let source = Source::new("solutions.sok", "");
        for mut level in own.chain(known.iter().filter_map(Board::to_level)) {
            level.origin.source = source.clone();
            let puzzle = puzzle_key(&level);
            if puzzles.insert(puzzle.clone()) {
                let unchecked = stored.remove(&puzzle).unwrap_or_default();
                boards.push(Self { level: Arc::new(level), puzzle, unchecked, wins: Vec::new() });
            }
        }
        Ok(boards)
    }

    /// Moves the stored wins that replay to `wins`, unless that has been done.
    pub fn check_wins(&mut self, engines: &mut EngineCache) {
        for win in std::mem::take(&mut self.unchecked) {
            let counts = won_with(&self.level, engines, &win.solution, |game| (game.moves(), game.pushes()));
            if counts == Some((win.moves, win.pushes)) {
                self.wins.push(win);
            }
        }
    }
}
