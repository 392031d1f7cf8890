//! The tables of saved progress, and the record that each holds.
//!
//! Their names and fields are a stored format: the columns of the database, and the JSON of a page.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A record without its type: an object with a member for each column.
pub type Row = Value;

#[derive(Debug)]
pub struct Table {
    pub name: &'static str,
    /// The columns of the primary key.
    pub key: &'static [&'static str],
    /// Rows that agree in this many key columns belong together. A merge takes them all from one side.
    pub group_columns: usize,
    pub is_valid: fn(&Row) -> bool,
}

/// A typed row of a table.
pub trait Record: Serialize + DeserializeOwned {
    const TABLE: &'static Table;

    fn to_row(&self) -> Row {
        serde_json::to_value(self).expect("a record has only texts, numbers and booleans")
    }
}

/// Declares each table as `Record in "name" by [columns of a group] [other key columns]`.
macro_rules! tables {
    ($($record:ident in $name:literal by [$($group:ident),*] $([$rest:ident])?;)*) => {
        $(impl Record for $record {
            const TABLE: &'static Table = &Table {
                name: $name,
                key: &[$(stringify!($group),)* $(stringify!($rest))?],
                group_columns: [$(stringify!($group)),*].len(),
                is_valid: |row| $record::deserialize(row).is_ok(),
            };
        })*
        pub const TABLES: &[&Table] = &[$($record::TABLE),*];
    };
}

tables! {
    Preference in "preferences" by [name];
    StoredWin in "wins" by [puzzle, hinted, moves, pushes];
    PlayEdit in "play_edits" by [file, level, variant] [number];
    Bookmark in "last_levels" by [file];
    Board in "boards" by [file] [level];
    Snapshot in "snapshots" by [puzzle, name];
    RecentCollection in "recent_collections" by [path];
    SolvedLevel in "solved_levels" by [game, level];
    HeardStory in "heard_stories" by [game, story];
    CarriedOver in "carried_over" by [game];
}

/// One of the player's settings.
#[derive(Serialize, Deserialize)]
pub struct Preference {
    pub name: String,
    pub value: String,
}

/// A win of a level.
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

#[derive(Serialize, Deserialize)]
pub struct StoredWin {
    /// The hash of the puzzle, with any overrides.
    pub puzzle: String,
    #[serde(flatten)]
    pub win: Best,
}

/// The state of a play beside its history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// The player asked for the seed, so it beats the level's own.
    pub reshuffled: bool,
    /// The player has had help.
    pub hinted: bool,
}

/// One save of a play. The play's history is the result of its edits in the order of their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayEdit {
    /// With `level`, the level's `LevelKey`.
    pub file: String,
    pub level: String,
    /// The overrides from the command line.
    pub variant: String,
    pub number: u64,
    /// The number of the play's first edit. A level has several plays if several windows have played it.
    pub play: u64,
    #[serde(flatten)]
    pub setup: Setup,
    /// How many done entries of the history stay.
    pub kept_done: usize,
    /// How many undone entries stay.
    pub kept_undone: usize,
    /// The entries that follow those, as text.
    pub added: String,
}

/// The level that was open last in a file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bookmark {
    pub file: String,
    pub level: String,
    pub puzzle: String,
    /// A later bookmark has a higher number.
    pub number: u64,
}

/// A level as it was when its file was last open.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Empty for a board that has a win and has left its file.
    pub file: String,
    pub level: String,
    pub puzzle: String,
    /// The level's index in its file.
    pub position: usize,
    pub title: String,
    /// The rows of its map, a line each.
    pub map: String,
}

/// A position that the player has named.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub puzzle: String,
    pub name: String,
    /// From the level's start.
    pub moves: String,
    /// A later snapshot of the puzzle has a higher number.
    pub number: u64,
    /// The row stays after a deletion, so that a merge does not bring the snapshot back.
    pub deleted: bool,
}

/// A file or folder that the player has opened.
#[derive(Serialize, Deserialize)]
pub struct RecentCollection {
    pub path: String,
    pub name: String,
    pub solved: usize,
    pub count: usize,
    /// One that was opened later has a higher number.
    pub number: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SolvedLevel {
    pub game: String,
    pub level: String,
}

#[derive(Serialize, Deserialize)]
pub struct HeardStory {
    pub game: String,
    /// The hash of the story's place and text.
    pub story: String,
}

/// Marks that an exported game has taken over the progress of its earlier exports.
#[derive(Serialize, Deserialize)]
pub struct CarriedOver {
    pub game: String,
    /// How many times the progress has been carried over.
    pub generation: u32,
}
