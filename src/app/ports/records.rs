//! The records that storage keeps.

use serde::{Deserialize, Serialize};

/// Names one level of one file. It is made when the level is first seen, and stays through every edit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LevelKey {
    /// Its real path, or a game's id and its path in that game.
    pub file: String,
    /// Its first title and, from the second level with that title on, its place among those.
    pub level: String,
    /// The digest of its first puzzle.
    pub puzzle: String,
}

/// What a level is recognised by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// A lasting name from its author, which beats all else.
    pub id: Option<String>,
    pub file: String,
    pub title: String,
    /// The digest of its puzzle.
    pub puzzle: String,
    /// Its rows, a line each.
    pub board: String,
    /// It was already missing from the earlier version, so only its id or its very puzzle brings it back.
    pub is_gone: bool,
}

/// A level of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub key: LevelKey,
    pub identity: Identity,
}

/// The level that was open last in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub key: LevelKey,
    /// The level's puzzle at the time.
    pub puzzle: String,
}

/// A win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    /// In the move notation.
    pub solution: String,
    pub moves: usize,
    pub pushes: usize,
    pub seed: u64,
    /// The player had help.
    pub hinted: bool,
}

impl Best {
    /// Lower is better.
    pub fn rank(&self, measure: Measure) -> (bool, usize, usize) {
        match measure {
            Measure::Moves => (self.hinted, self.moves, self.pushes),
            Measure::Pushes => (self.hinted, self.pushes, self.moves),
        }
    }

    /// Whether this win is at least as good as another. Wins with and without help are kept apart.
    pub fn outranks(&self, other: &Self, measure: Measure) -> bool {
        self.hinted == other.hinted && self.rank(measure) <= other.rank(measure)
    }
}

/// What a win is the best by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Measure {
    Moves,
    Pushes,
}

/// Names one play in the database as one save left it. A later save has a higher stamp.
pub type Stamp = i64;

/// What a play is, beside its history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// The player asked for the seed, so it beats the level's own.
    pub reshuffled: bool,
    /// The player has had help.
    pub hinted: bool,
}

/// A saved play without its history.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayRow {
    pub key: LevelKey,
    /// What the command line added to the level. `None` in a play from version 1, which did not record it.
    pub variant: Option<String>,
    pub setup: Setup,
}

/// A change to a history: how many done and undone entries stay, and the text of those that follow them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edit {
    pub kept: [usize; 2],
    pub added: String,
}
