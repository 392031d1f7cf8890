//! Moves as text: arrows, and the labels of the pieces that made them.

use crate::controls::{Action, Keymap};
use crate::game::{Movers, PlayedMove};
use crate::language::t;
use crate::level::moves::Input;
use crate::world::Dir;

pub fn arrow(dir: Dir) -> &'static str {
    ["↑", "→", "↓", "←"][dir as usize]
}

/// One character for a mod's action: its key, or else the start of its label.
pub fn key_sign(keys: &Keymap, action: Action) -> String {
    let key = keys.names(action).find(|key| key.chars().count() == 1);
    key.unwrap_or_else(|| keys.label(action).chars().take(1).collect())
}

/// A move in the list of those made.
pub fn input(input: Input) -> String {
    match input {
        Input::Go(dir) => arrow(dir).into(),
        Input::Click { x, y } => format!("({x},{y})"),
        Input::RightClick { x, y } => format!("({x},{y})*"),
        Input::Drag { x, y, dir } => format!("({x},{y}){}", arrow(dir)),
        Input::Choose { x, y, choice } => format!("({x},{y}){}{choice}", choice.sign()),
        Input::Named(name) => format!("{{{name}}}"),
        Input::Tick => ".".into(),
        _ => "•".into(),
    }
}

/// A whole solution, with a space after each run of one move, and a label wherever other pieces take over.
pub fn moves_in_signs(moves: &[PlayedMove]) -> String {
    let (mut words, mut last) = (Vec::new(), &Movers::All);
    for run in moves.chunk_by(|a, b| a == b) {
        if std::mem::replace(&mut last, &run[0].movers) != &run[0].movers {
            if !words.is_empty() {
                words.push(" · ".to_owned());
            }
            words.push(format!("{}:", movers(last)));
        }
        words.push(input(run[0].input).repeat(run.len()));
    }
    words.join(" ")
}

pub fn movers(movers: &Movers) -> String {
    match movers {
        Movers::All => t!("movers-all"),
        Movers::Only(label) => label.clone(),
        Movers::AllBut(label) => t!("movers-but", label = label),
    }
}
