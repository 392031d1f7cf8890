//! The classic boards that the player has seen, with their stored wins.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use crate::app::ports::records::{Best, Identity, Listed};
use crate::app::ports::storage::{self, Tables};
use crate::app::profile::{Store, puzzle_key};
use crate::game::won_with;
use crate::level::{Level, classic_level};
use crate::problem::{Problem, Source};
use crate::rules::EngineCache;

/// The name of the roster of boards that were won, and have since left their files. No file has such a key.
const WON_BOARDS: &str = "won boards:";

pub struct KnownBoard {
    pub level: Arc<Level>,
    pub puzzle: String,
    /// The stored wins that have yet to be replayed.
    unchecked: Vec<Best>,
    /// The wins that replay.
    pub wins: Vec<Best>,
    /// The stored wins that do not replay.
    pub stale: Vec<Best>,
}

impl KnownBoard {
    /// Some levels, and then the classic ones of every collection that has been opened, even if its file is gone.
    /// Each puzzle comes once.
    pub fn read_all(store: &mut Store, own: impl Iterator<Item = Level>) -> Result<Vec<Self>, Problem> {
        let known = store.read_all(|tables| {
            let files: BTreeSet<_> = tables.bookmarks()?.into_iter().map(|mark| mark.key.file).collect();
            let rosters =
                files.iter().map(String::as_str).chain([WON_BOARDS]).map(|file| tables.roster(file));
            rosters.collect::<storage::Result<Vec<_>>>()
        })?;
        let known = known.iter().flatten().filter_map(|listed| level_of(&listed.identity));
        let (mut boards, mut puzzles) = (Vec::new(), HashSet::new());
        // Levels share their loaded rules only if they have the same source.
        let source = Source::new("solutions.sok", "");
        for mut level in own.chain(known) {
            level.origin.source = source.clone();
            let puzzle = puzzle_key(&level);
            if puzzles.insert(puzzle.clone()) {
                let (unchecked, wins, stale) = Default::default();
                boards.push(Self { level: Arc::new(level), puzzle, unchecked, wins, stale });
            }
        }
        let stored: Vec<_> =
            store.read_all(|tables| boards.iter().map(|board| tables.wins(&board.puzzle)).collect())?;
        for (board, stored) in boards.iter_mut().zip(stored) {
            board.unchecked = stored.into_iter().map(|(_, win)| win).collect();
            board.unchecked.dedup();
        }
        Ok(boards)
    }

    /// Sorts the stored wins into `wins` and `stale`, unless that has been done.
    pub fn check_wins(&mut self, engines: &mut EngineCache) {
        for win in std::mem::take(&mut self.unchecked) {
            let counts = won_with(&self.level, engines, &win.solution, |game| (game.moves(), game.pushes()));
            if counts == Some((win.moves, win.pushes)) { self.wins.push(win) } else { self.stale.push(win) }
        }
    }
}

/// Keeps the classic boards that have a win and that some new rosters are about to drop. A win is stored under
/// a digest, so without its board it could not be exported.
pub fn keep_won_boards(tables: &dyn Tables, rosters: &BTreeMap<String, Vec<Listed>>) -> storage::Result<()> {
    let staying: HashSet<_> = rosters.values().flatten().map(|listed| &listed.identity.puzzle).collect();
    let mut leaving = Vec::new();
    for file in rosters.keys() {
        for old in tables.roster(file)? {
            if !staying.contains(&old.identity.puzzle)
                && !tables.wins(&old.identity.puzzle)?.is_empty()
                && level_of(&old.identity).is_some()
            {
                leaving.push(old);
            }
        }
    }
    if leaving.is_empty() {
        return Ok(());
    }
    let mut kept = tables.roster(WON_BOARDS)?;
    let mut puzzles: HashSet<_> = kept.iter().map(|listed| listed.identity.puzzle.clone()).collect();
    for mut listed in leaving.into_iter().filter(|listed| puzzles.insert(listed.identity.puzzle.clone())) {
        (listed.key.file, listed.identity.file) = (WON_BOARDS.into(), WON_BOARDS.into());
        kept.push(listed);
    }
    tables.put_roster(WON_BOARDS, &kept)
}

/// `None` unless the puzzle is its rows under the classic rules.
fn level_of(identity: &Identity) -> Option<Level> {
    let mut level = classic_level(&identity.board)?;
    level.description.title = identity.title.lines().next().unwrap_or_default().into();
    (puzzle_key(&level) == identity.puzzle).then_some(level)
}
