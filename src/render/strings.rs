//! Every word that the renderer adds to a picture.

use std::path::Path;

use super::{Remark, Solvability, Tip};
use crate::game::{Movers, Preview};
use crate::level::moves::Input;

pub const MOVES: &str = "MOVES";
pub const PUSHES: &str = "PUSHES";
/// Heads the fewest moves known to win.
pub const PAR: &str = "BEST";
pub const NOTES: &str = "Notes";
pub const SPOILER: &str = "Solution";
pub const WON: &str = "✓ Solved";
pub const WON_HINTED: &str = "✓ Solved with help";
/// Marks a box that is stuck.
pub const DEAD: &str = "✗";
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
pub const HINT_KEYS: KeyHint = ("Hint, play", "H P");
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

pub fn solvability(solvability: Solvability) -> String {
    match solvability {
        Solvability::Searching => "Searching…".into(),
        Solvability::Shortening(count) => format!("✓ Solvable in {}, trying for fewer…", moves(count)),
        Solvability::Within(count) => format!("✓ Solvable in {}, maybe fewer (M)", moves(count)),
        Solvability::Fewest(count) => format!("✓ Solvable in {}, the fewest", moves(count)),
        Solvability::Unsolvable => "✗ Unsolvable".into(),
        Solvability::Unknown => "? Unknown. M searches longer".into(),
    }
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Broken(line) => format!("Line {line}: the solution no longer wins"),
        Remark::Beaten(count) => format!("Shorter than the stored {count}"),
        Remark::Failed(message) => format!("The search failed: {message}"),
    }
}

pub fn tip(tip: &Tip) -> String {
    match tip {
        Tip::Searching => "Searching…".into(),
        Tip::NoneFound => "No way to win has been found from here. M searches longer".into(),
        Tip::Hopeless => "This level cannot be won, even from its start".into(),
        Tip::DeadEnd { has_dead_box, back } => {
            let cause = if *has_dead_box { "A box is stuck" } else { "This can no longer be won" };
            match back {
                Some(1) => format!("{cause}. Undo with Z or B"),
                Some(count) => format!("{cause}. Undo with Z, or go back {count} moves with B"),
                None => format!("{cause}. Undo with Z, or go back far enough with B"),
            }
        }
        Tip::Hint(preview) => format!("Hint: {}", instruction(preview)),
        Tip::Playing => "Playing the solution. P pauses".into(),
        Tip::Paused(preview) => {
            format!("Next: {}. Step with , and . or play on with P", instruction(preview))
        }
    }
}

/// What a hint puts on the board.
pub fn hint_sign(hinted: Input) -> String {
    if matches!(hinted, Input::Click { .. }) { "+".into() } else { input(hinted) }
}

fn instruction(preview: &Preview) -> String {
    let deed = match preview.made.input {
        Input::Go(dir) => format!("move {}", ["up", "right", "down", "left"][dir as usize]),
        Input::Click { .. } => "click the marked cell".into(),
        _ => "press Space".into(),
    };
    match &preview.made.movers {
        _ if !preview.needs_selecting => deed,
        Movers::All => format!("clear the selection, then {deed}"),
        Movers::Only(label) | Movers::AllBut(label) => format!("select {label}, then {deed}"),
    }
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
