//! Every word that the renderer adds to a picture.

use std::path::Path;

pub const MOVES: &str = "MOVES";
pub const PUSHES: &str = "PUSHES";
pub const WON: &str = "✓ Solved";
pub const LOST: &str = "✗ Lost";
/// For a win whose rules give no reason.
pub const WON_REASON: &str = "Nicely done.";
pub const ELLIPSIS: &str = "…";
/// Heads an error that belongs to no file.
pub const ERROR: &str = "Error";

/// An action and the labels of its keys.
pub type KeyHint = (&'static str, &'static [&'static str]);

pub const MOVE_KEYS: KeyHint = ("Move", &["←", "↑", "↓", "→"]);
pub const UNDO_KEYS: KeyHint = ("Undo, redo", &["Z", "Y"]);
pub const RESTART_KEYS: KeyHint = ("Restart", &["R"]);
pub const LEVEL_KEYS: KeyHint = ("Level", &["PgUp", "PgDn"]);

pub fn level_of(number: usize, count: usize) -> String {
    format!("LEVEL {number} OF {count}")
}

/// The title of a level that has none.
pub fn untitled(number: usize) -> String {
    format!("Level {number}")
}

pub fn by(author: &str) -> String {
    format!("by {author}")
}

pub fn place(file: &Path, line: Option<usize>) -> String {
    line.map_or_else(|| file.display().to_string(), |line| format!("{}:{line}", file.display()))
}

/// A line of source text under its number.
pub fn excerpt(line: usize, text: &str) -> String {
    format!("{line} │ {text}")
}
