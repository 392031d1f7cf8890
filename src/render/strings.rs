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

/// Actions and the labels of their keys.
pub const KEY_HINTS: [(&str, &[&str]); 5] = [
    ("Move", &["←", "↑", "↓", "→"]),
    ("Undo", &["Z"]),
    ("Redo", &["Y"]),
    ("Restart", &["R"]),
    ("Level", &["PgUp", "PgDn"]),
];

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
