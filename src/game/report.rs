//! A position as data and as text.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::{Game, Status};
use crate::rules::traits::WALL;
use crate::world::{Pos, Tag, Value, World};

/// A game as `--json` shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub status: &'static str,
    pub reason: Option<String>,
    pub moves: usize,
    pub pushes: usize,
    pub seed: u64,
    /// The cells of the boxes that prove that the level can no longer be won. `solve::report` fills it.
    pub stuck: Vec<[i32; 2]>,
    pub things: Vec<ThingReport>,
    /// The level's variables.
    pub vars: BTreeMap<String, serde_json::Value>,
}

/// One thing on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ThingReport {
    pub kind: String,
    pub x: i32,
    pub y: i32,
    /// Its number, if it can be selected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    #[serde(flatten)]
    pub fields: BTreeMap<String, serde_json::Value>,
}

impl Report {
    pub fn of(game: &Game) -> Self {
        let world = game.engine.world();
        let numbers = game.engine.piece_numbers();
        let things = world.things().filter(|&id| world[id].kind != WALL).filter_map(|id| {
            let Pos { x, y } = world.grid.pos(world[id].cell?);
            let fields = world[id]
                .fields
                .visible()
                .map(|(name, value)| (name.to_owned(), to_json(value, &world)))
                .collect();
            let index = numbers.get(&id).map(|&number| number as usize);
            Some(ThingReport { kind: world.vocabulary.name(world[id].kind).to_owned(), x, y, index, fields })
        });
        let (status, reason) = match game.status() {
            Status::Playing => ("playing", None),
            Status::Won(reason) => ("won", reason.clone()),
            Status::Lost(reason) => ("lost", Some(reason.clone())),
        };
        Self {
            status,
            reason,
            moves: game.moves(),
            pushes: game.pushes(),
            seed: game.seed(),
            stuck: Vec::new(),
            things: things.collect(),
            vars: world.variables().map(|(name, value)| (name.to_owned(), to_json(value, &world))).collect(),
        }
    }
}

/// Draws the board as text, for [`Game::board`].
pub fn board_text(game: &Game) -> String {
    let world = game.engine.world();
    let mut text = String::new();
    for y in 0..world.grid.height() as i32 {
        let cells = (0..).map_while(|x| world.grid.cell(Pos::new(x, y)));
        let cells = cells.take_while(|&cell| !world.ground(cell).has(Tag::OUTSIDE));
        text.extend(cells.map(|cell| game.engine.glyph(cell).unwrap_or(' ')));
        if text.ends_with(' ') {
            text.pop();
            text.push('-');
        }
        text.push('\n');
    }
    text
}

fn to_json(value: &Value, world: &World) -> serde_json::Value {
    match value {
        Value::Bool(value) => json!(value),
        Value::Int(value) => json!(value),
        Value::Float(value) => json!(value.get()),
        Value::Cell(pos) => json!([pos.x, pos.y]),
        Value::Thing(id) => {
            let kind = || world.vocabulary.name(world[*id].kind);
            json!(world.position(*id).map(|pos| json!({ "kind": kind(), "x": pos.x, "y": pos.y })))
        }
        Value::List(items) => {
            items.iter().map(|item| to_json(item, world)).filter(|item| !item.is_null()).collect()
        }
        Value::Text(_) | Value::Dir(_) => json!(value.to_string()),
    }
}
