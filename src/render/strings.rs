//! Every word that the renderer adds to a picture.

use std::path::Path;

use crate::game::Movers;
use crate::level::moves::Input;

pub const MOVES: &str = "MOVES";
pub const PUSHES: &str = "PUSHES";
/// Heads the fewest moves known to win.
pub const PAR: &str = "BEST";
pub const NOTES: &str = "Notes";
pub const SPOILER: &str = "Solution";
pub const WON: &str = "✓ Solved";
pub const LOST: &str = "✗ Lost";
/// For a win whose rules give no reason.
pub const WON_REASON: &str = "Nicely done.";
pub const ELLIPSIS: &str = "…";
/// Heads an error that belongs to no file.
pub const ERROR: &str = "Error";

/// An action and the label of its keys.
pub type KeyHint = (&'static str, &'static str);

pub const MOVE_KEYS: KeyHint = ("Move", "←↑↓→");
pub const UNDO_KEYS: KeyHint = ("Undo, redo", "Z Y");
pub const RESTART_KEY: KeyHint = ("Restart", "R");
pub const LEVEL_KEYS: KeyHint = ("Level", "PgUp/Dn");
pub const SELECT_KEY: KeyHint = ("Piece", "Tab");
pub const RESHUFFLE_KEY: KeyHint = ("Reshuffle", "N");
pub const NOTES_KEY: KeyHint = (NOTES, "I");
pub const SPOILER_KEY: KeyHint = (SPOILER, "V");
/// What the key of an open text does next.
pub const MORE: &str = "More";
pub const CLOSE: &str = "Close";

pub const LAST_TURN: &str = "Last turn";
pub const NO_TURN: &str = "Make a move to see its beats.";
/// Step back and forwards through a turn.
pub const BEAT_KEYS: [&str; 2] = ["‹ ,", ". ›"];
pub const CELL: &str = "Under the pointer";
/// While the board shows an earlier beat.
pub const CELL_NOW: &str = "Under the pointer, after the turn";
pub const NO_CELL: &str = "Point at a cell.";
pub const VARIABLES: &str = "Variables";
pub const PRINTED: &str = "Printed";

/// A move in the list of those made.
pub fn input(input: Input) -> String {
    match input {
        Input::Go(dir) => ["↑", "→", "↓", "←"][dir as usize].into(),
        Input::Click { x, y } => format!("({x},{y})"),
        _ => "•".into(),
    }
}

pub fn movers(movers: &Movers) -> String {
    match movers {
        Movers::All => "all".into(),
        Movers::Only(label) => label.clone(),
        Movers::AllBut(label) => format!("not {label}"),
    }
}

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
