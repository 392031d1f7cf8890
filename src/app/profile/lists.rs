//! The short lists in saved progress: recent collections, snapshots, and each game's solved levels and heard stories.

use std::cmp::Reverse;

use super::{KeyedLevel, Store};
use crate::app::ports::records::{HeardStory, RecentCollection, Snapshot, SolvedLevel};
use crate::level::{Level, fnv1a, puzzle_key};

const MAX_RECENT: usize = 30;

impl Store {
    /// The latest first.
    pub fn recent_collections(&self) -> Vec<RecentCollection> {
        let mut recent: Vec<RecentCollection> = self.get(&[]);
        recent.sort_by_key(|collection| Reverse(collection.number));
        recent
    }

    /// Puts a collection first among the recent ones, with how many of its levels are solved.
    pub fn add_recent(&mut self, path: String, name: String, solved: usize, count: usize) {
        let recent = self.recent_collections();
        for dropped in recent.iter().filter(|other| other.path != path).skip(MAX_RECENT - 1) {
            self.delete(dropped);
        }
        let number = recent.first().map_or(1, |latest| latest.number + 1);
        self.put(&RecentCollection { path, name, solved, count, number });
        self.flush();
    }

    /// The oldest first.
    pub fn snapshots(&self, level: &Level) -> Vec<Snapshot> {
        let mut snapshots: Vec<Snapshot> = self.get(&[&puzzle_key(level)]);
        snapshots.retain(|snapshot| !snapshot.deleted);
        snapshots.sort_by_key(|snapshot| snapshot.number);
        snapshots
    }

    /// Saves the moves of a snapshot under a name, or with `None` deletes the snapshot with that name.
    pub fn set_snapshot(&mut self, level: &Level, name: String, moves: Option<String>) {
        let number = self.snapshots(level).last().map_or(1, |last| last.number + 1);
        let (deleted, moves) = (moves.is_none(), moves.unwrap_or_default());
        self.put(&Snapshot { puzzle: puzzle_key(level), name, moves, number, deleted });
        self.flush();
    }

    /// Whether a game's level has been won in any version, or its puzzle in any file.
    pub fn is_solved(&self, game: &str, open: &KeyedLevel) -> bool {
        !self.get::<SolvedLevel>(&[game, &open.key.level]).is_empty() || self.has_win(&open.puzzle)
    }

    pub fn mark_solved(&mut self, game: &str, open: &KeyedLevel) {
        self.put(&SolvedLevel { game: game.into(), level: open.key.level.clone() });
        self.flush();
    }

    pub fn has_heard(&self, game: &str, story: &str) -> bool {
        !self.get::<HeardStory>(&[game, &story_hash(story)]).is_empty()
    }

    pub fn mark_heard(&mut self, game: &str, story: &str) {
        self.put(&HeardStory { game: game.into(), story: story_hash(story) });
        self.flush();
    }
}

fn story_hash(story: &str) -> String {
    format!("{:032x}", fnv1a(story.as_bytes()))
}
