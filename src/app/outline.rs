//! The last frame as screen readers get it.

use serde::Serialize;

use super::App;
use crate::language;
use crate::language::t;
use crate::render::Area;

#[derive(Clone, PartialEq, Serialize)]
pub struct Outline {
    /// The BCP 47 tag of the player's language.
    language: String,
    /// Each is read out when it first appears.
    passages: Vec<String>,
    /// The label of the item that keys act on.
    focus: Option<String>,
    buttons: Vec<Part>,
    board: Option<Board>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Part {
    label: String,
    /// The left, the top, the width and the height, in pixels.
    area: [i32; 4],
}

#[derive(Clone, PartialEq, Serialize)]
struct Board {
    #[serde(flatten)]
    part: Part,
    /// The side of a cell, in pixels.
    tile: i32,
}

impl App {
    pub fn outline(&self) -> Outline {
        let (drawn, model) = (&self.dispatcher.screens.drawn, self.model());
        let part = |(label, Area { x, y, width, height })| Part { label, area: [x, y, width, height] };
        Outline {
            language: language::in_use().tag().into(),
            passages: drawn.outline.passages.clone(),
            focus: drawn.outline.focus.clone(),
            buttons: drawn.labelled_targets(&model.keymap()).into_iter().map(part).collect(),
            board: drawn.grid.map(|grid| Board { part: part((t!("board"), grid.area)), tile: grid.tile }),
        }
    }
}
