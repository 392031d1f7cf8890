//! The things and values of a position, as a program that uses the library sees them.

use crate::world::{Dir, Pos, ThingId, Value, World};

/// One thing on the board, as it was when it was listed.
#[derive(Clone, Debug, PartialEq)]
pub struct ThingInfo {
    kind: String,
    pos: Pos,
    traits: Vec<String>,
    fields: Vec<(String, FieldValue)>,
}

impl ThingInfo {
    /// Describes a thing. `None` if it is off the board.
    pub(super) fn of(world: &World, id: ThingId) -> Option<Self> {
        let (thing, name) = (&world[id], |tag| world.vocabulary.name(tag).to_owned());
        let traits = world.vocabulary.tags_of(thing.kind, &thing.fields).without(&thing.kind.into());
        Some(Self {
            kind: name(thing.kind),
            pos: world.grid.pos(thing.cell?),
            traits: traits.iter().map(name).collect(),
            fields: (thing.fields.visible())
                .filter_map(|(name, value)| Some((name.to_owned(), FieldValue::of(value, world)?)))
                .collect(),
        })
    }

    /// The name of its kind, such as `box`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Its column and row, from 0 at the top left.
    pub fn position(&self) -> (i32, i32) {
        (self.pos.x, self.pos.y)
    }

    /// Whether it has a trait of its own, such as `solid`. What `derive` hooks grant does not count.
    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|own| own == name)
    }

    /// One of its fields.
    pub fn field(&self, name: &str) -> Option<FieldValue> {
        self.fields.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone())
    }
}

/// What a thing's field or a level's variable holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldValue {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number with a fraction.
    Float(f64),
    /// A text.
    Text(String),
    /// A direction.
    Dir(Dir),
    /// A cell's column and row.
    Cell(i32, i32),
    /// A thing: the name of its kind, and its column and row.
    Thing(String, i32, i32),
    /// A list of any of the others.
    List(Vec<FieldValue>),
}

impl FieldValue {
    /// Converts a stored value. `None` if it refers to a thing that is off the board.
    pub(super) fn of(value: &Value, world: &World) -> Option<Self> {
        Some(match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Int(value) => Self::Int(*value),
            Value::Float(value) => Self::Float(value.get()),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::Dir(dir) => Self::Dir(*dir),
            Value::Cell(pos) => Self::Cell(pos.x, pos.y),
            Value::Thing(id) => {
                let pos = world.position(*id)?;
                Self::Thing(world.vocabulary.name(world[*id].kind).to_owned(), pos.x, pos.y)
            }
            Value::List(items) => Self::List(items.iter().filter_map(|item| Self::of(item, world)).collect()),
        })
    }
}
