//! The move notation.

use std::str::Chars;

pub use super::input_names::{ActionName, Choice};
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
    /// A click on a cell with the right button.
    RightClick {
        /// The column.
        x: u16,
        /// The row.
        y: u16,
    },
    /// One step of a drag, from a cell into the one beside it.
    Drag {
        /// The column that it leaves.
        x: u16,
        /// The row that it leaves.
        y: u16,
        /// The way that it goes.
        dir: Dir,
    },
    /// One of the values that a mod offers for a cell.
    Choose {
        /// The column.
        x: u16,
        /// The row.
        y: u16,
        /// The value.
        choice: Choice,
    },
    /// An action that a mod has named.
    Named(ActionName),
    /// One tick of the level's clock. Without a clock it changes nothing.
    Tick,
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

/// Parses moves such as `2(ul)[1]R<3,4>z`.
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

/// Like [`parse`], but reads a text of nothing but directions as it goes, which saves time and memory on long ones.
pub fn stream(text: &str) -> Result<impl Iterator<Item = Input>, Problem> {
    let direction = |byte: u8| direction(byte.to_ascii_lowercase().into());
    let letters = text.trim_end();
    let is_plain = letters.len() <= MAX_INPUTS && letters.bytes().all(|byte| direction(byte).is_some());
    let (letters, parsed) = if is_plain { (letters, Vec::new()) } else { ("", parse(text)?) };
    Ok(letters.bytes().filter_map(direction).map(Input::Go).chain(parsed))
}

/// The direction of a small letter.
#[inline(always)]
fn direction(letter: char) -> Option<Dir> {
    // Without a branch for each direction, which a processor cannot foresee.
    let dirs = DIRECTIONS.iter().zip(1..).map(|(&known, place)| place * usize::from(letter == known));
    Some(Dir::ALL[dirs.sum::<usize>().checked_sub(1)?])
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
            Input::RightClick { x, y } => text += &format!("<{x},{y}*>"),
            Input::Drag { x, y, dir } => text += &format!("<{x},{y}{}>", DIRECTIONS[dir as usize]),
            Input::Choose { x, y, choice } => text += &format!("<{x},{y}{}{choice}>", choice.sign()),
            Input::Named(name) => text += &format!("{{{name}}}"),
            Input::Tick => text.push('.'),
            Input::Select(piece) => text += &format!("[{piece}]"),
            Input::Deselect => text += "[-]",
            Input::Undo => text.push('z'),
            Input::Redo => text.push('y'),
            Input::Restart => text.push('!'),
        }
    }
    text
}

/// Replaces each input in a text by others. Counts, groups, white space and capitals stay. `None` for a text with
/// something in it that is no input.
pub fn rewrite(text: &str, replace: impl Fn(Input) -> Vec<Input>) -> Option<String> {
    let (mut rewritten, mut rest) = (String::new(), text.chars());
    loop {
        let start = rest.as_str();
        let Some(first) = rest.next() else { return Some(rewritten) };
        if first.is_ascii_digit() || matches!(first, '(' | ')') || Input::skips(first) {
            rewritten.push(first);
            continue;
        }
        let input = Input::read(first, &mut rest).ok()?;
        let inputs = replace(input);
        if inputs == [input] {
            rewritten += &start[..start.len() - rest.as_str().len()];
        } else {
            rewritten += &write(inputs.into_iter().map(|input| (input, first.is_uppercase())));
        }
    }
}

impl Alphabet for Input {
    type Symbol = Self;

    /// Whether a character is skipped. Sokoban programs mark the current position with `*`.
    #[inline(always)]
    fn skips(c: char) -> bool {
        c == '*' || c.is_whitespace()
    }

    #[inline(always)]
    fn read(first: char, rest: &mut Chars) -> Result<Self, String> {
        let letter = first.to_ascii_lowercase();
        if let Some(dir) = direction(letter) {
            return Ok(Self::Go(dir));
        }
        Ok(match letter {
            'x' => Self::Action,
            '.' => Self::Tick,
            'z' => Self::Undo,
            'y' => Self::Redo,
            '!' => Self::Restart,
            '[' => parse_selection(rest).ok_or("must begin a selection such as `[2]` or `[-]`")?,
            '<' => parse_click(rest).ok_or("must begin a click on a cell, such as `<3,4>`")?,
            '{' => parse_action(rest).ok_or("must begin the name of an action, such as `{turn}`")?,
            _ => return Err("is not a move: write u, d, l, r, x, ., z, y, !, [n], <x,y> or {name}".into()),
        })
    }
}

fn parse_selection(rest: &mut Chars) -> Option<Input> {
    match take_until(']', rest)?.as_str() {
        "-" => Some(Input::Deselect),
        piece => piece.parse().ok().map(Input::Select),
    }
}

/// Parses what follows a `<`: `x,y>` is a click, `x,y*>` a right click, and with a direction's letter it is a drag.
/// `x,y=value>` chooses a value, and `x,y*value>` notes one.
fn parse_click(rest: &mut Chars) -> Option<Input> {
    let (x, end) = (take_until(',', rest)?.parse().ok()?, take_until('>', rest)?.to_ascii_lowercase());
    if let Some((row, value)) = end.split_once(['=', '*']).filter(|(_, value)| !value.is_empty()) {
        let choice = Choice::new(value, end[row.len()..].starts_with('*'))?;
        return Some(Input::Choose { x, y: row.parse().ok()?, choice });
    }
    let row = end.trim_end_matches(|c: char| !c.is_ascii_digit());
    let (y, sign) = (row.parse().ok()?, &end[row.len()..]);
    Some(match sign {
        "" => Input::Click { x, y },
        "*" => Input::RightClick { x, y },
        _ => Input::Drag { x, y, dir: Dir::ALL[DIRECTIONS.iter().position(|&dir| sign.chars().eq([dir]))?] },
    })
}

fn parse_action(rest: &mut Chars) -> Option<Input> {
    ActionName::new(&take_until('}', rest)?.to_ascii_lowercase()).map(Input::Named)
}

/// Consumes the text through `end`, and returns what came before `end`, without white space.
fn take_until(end: char, rest: &mut Chars) -> Option<String> {
    let (inside, after) = rest.as_str().split_once(end)?;
    *rest = after.chars();
    Some(inside.split_whitespace().collect())
}
