//! What a field or a variable can hold.

use std::fmt;
use std::sync::Arc;

use super::{Dir, Pos, ThingId};

/// A plain value: nothing in it can change behind the journal's back.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(Float),
    Text(Arc<str>),
    Dir(Dir),
    Cell(Pos),
    /// A reference to a thing, which counts as nil once the thing is off the board.
    Thing(ThingId),
    /// A list of values that are not lists.
    List(Arc<[Value]>),
}

impl Value {
    /// The things that it refers to.
    pub fn things(&self) -> impl Iterator<Item = ThingId> {
        let items = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        items.iter().filter_map(|item| if let Self::Thing(id) = item { Some(*id) } else { None })
    }

    /// A copy in which each thing that it refers to is replaced.
    pub fn with_things(&self, other: &impl Fn(ThingId) -> ThingId) -> Self {
        match self {
            Self::Thing(id) => Self::Thing(other(*id)),
            Self::List(items) => Self::List(items.iter().map(|item| item.with_things(other)).collect()),
            plain => plain.clone(),
        }
    }
}

/// A number with a fraction, compared by its bits so that states can be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Float(u64);

impl Float {
    pub fn new(number: f64) -> Self {
        Self(number.to_bits())
    }

    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(out),
            Self::Int(value) => value.fmt(out),
            Self::Float(value) => value.get().fmt(out),
            Self::Text(value) => value.fmt(out),
            Self::Dir(value) => value.name().fmt(out),
            Self::Cell(value) => value.fmt(out),
            Self::Thing(_) => "a thing".fmt(out),
            Self::List(items) => {
                write!(out, "{{{}}}", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
