//! The move notation.

use std::str::Chars;

use super::runs::{self, Alphabet, Mistake};
use crate::problem::Problem;
use crate::world::Dir;

/// The most inputs that a text may stand for.
const MAX_INPUTS: usize = 20_000_000;

/// The letter of each of [`Dir::ALL`].
const DIRECTIONS: [char; 4] = ['u', 'r', 'd', 'l'];

/// Something that the player does to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// A direction.
    Go(Dir),
    /// The action key.
    Action,
    /// A click on a cell.
    Click {
        /// The column.
        x: u16,
        /// The row.
        y: u16,
    },
    /// Selects the piece with this number, from 0. It is no move.
    Select(u32),
    /// Clears the selection. It is no move.
    Deselect,
    /// Takes back the last step of the history.
    Undo,
    /// Plays again what was last taken back.
    Redo,
    /// Begins a new attempt.
    Restart,
}

impl Input {
    /// Whether it is an undo, a redo or a restart, none of which belongs in a solution.
    pub(crate) fn is_history(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Restart)
    }
}

/// Reads moves such as `2(ul)[1]R<3,4>z`.
pub fn parse(text: &str) -> Result<Vec<Input>, Problem> {
    let inputs = runs::expand::<Input>(text, MAX_INPUTS).map_err(|Mistake { offset, complaint }| {
        let culprit: String = text[offset..].chars().take(1).flat_map(char::escape_debug).collect();
        let position = text[..offset].chars().count() + 1;
        Problem::new(format!("`{culprit}` at position {position} of the moves {complaint}"))
    })?;
    inputs.ok_or_else(|| {
        Problem::new(format!("the moves expand past the limit of {} million inputs", MAX_INPUTS / 1_000_000))
    })
}

/// Writes inputs as text. A direction whose flag is set pushed something, and is a capital.
pub fn write(inputs: impl IntoIterator<Item = (Input, bool)>) -> String {
    let mut text = String::new();
    for (input, pushed) in inputs {
        match input {
            Input::Go(dir) if pushed => text.push(DIRECTIONS[dir as usize].to_ascii_uppercase()),
            Input::Go(dir) => text.push(DIRECTIONS[dir as usize]),
            Input::Action => text.push('x'),
            Input::Click { x, y } => text += &format!("<{x},{y}>"),
            Input::Select(piece) => text += &format!("[{piece}]"),
            Input::Deselect => text += "[-]",
            Input::Undo => text.push('z'),
            Input::Redo => text.push('y'),
            Input::Restart => text.push('!'),
        }
    }
    text
}

impl Alphabet for Input {
    type Symbol = Self;

    /// Sokoban programs mark the current position with `*`.
    #[inline(always)]
    fn skips(c: char) -> bool {
        c == '*' || c.is_whitespace()
    }

    #[inline(always)]
    fn read(first: char, rest: &mut Chars) -> Result<Self, String> {
        // Without a branch for each direction, which a processor cannot foresee.
        let letter = first.to_ascii_lowercase();
        let dirs = DIRECTIONS.iter().zip(1..).map(|(&known, place)| place * usize::from(letter == known));
        if let Some(dir) = dirs.sum::<usize>().checked_sub(1) {
            return Ok(Self::Go(Dir::ALL[dir]));
        }
        Ok(match letter {
            'x' => Self::Action,
            'z' => Self::Undo,
            'y' => Self::Redo,
            '!' => Self::Restart,
            '[' => selection(rest).ok_or("must begin a selection such as `[2]` or `[-]`")?,
            '<' => click(rest).ok_or("must begin a click on a cell, such as `<3,4>`")?,
            _ => return Err("is not a move: write u, d, l, r, x, z, y, !, [n] or <x,y>".into()),
        })
    }
}

fn selection(rest: &mut Chars) -> Option<Input> {
    match until(']', rest)?.as_str() {
        "-" => Some(Input::Deselect),
        piece => piece.parse().ok().map(Input::Select),
    }
}

fn click(rest: &mut Chars) -> Option<Input> {
    Some(Input::Click { x: until(',', rest)?.parse().ok()?, y: until('>', rest)?.parse().ok()? })
}

/// Takes the text up to and with `end`, and gives what lay before it, without white space.
fn until(end: char, rest: &mut Chars) -> Option<String> {
    let (inside, after) = rest.as_str().split_once(end)?;
    *rest = after.chars();
    Some(inside.split_whitespace().collect())
}
