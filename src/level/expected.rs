//! A level's tests, as plain data: moves, and what is expected of the position that they lead to.

use super::Row;
use crate::world::{Pos, Value};

/// Moves from a level's start, and what they must lead to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Test {
    /// Empty when it has none.
    pub name: String,
    /// This seed overrides the level's.
    pub seed: Option<u64>,
    /// In the notation of [`super::moves`], not yet parsed.
    pub moves: String,
    /// The expected status: `playing`, `won` or `lost`.
    pub status: Option<&'static str>,
    /// The expected board, without common indentation or trailing spaces. Empty when any will do.
    pub rows: Vec<Row>,
    pub vars: Vec<ExpectedField>,
    pub things: Vec<ExpectedThing>,
    pub line: usize,
}

/// A thing that must be on the board, with at least these fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExpectedThing {
    pub which: Which,
    pub fields: Vec<ExpectedField>,
    pub line: usize,
}

/// Picks out things by their kind and, if it is given, their cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Which {
    pub kind: String,
    pub at: Option<Pos>,
}

impl Which {
    pub fn includes(&self, kind: &str, pos: Pos) -> bool {
        self.kind == kind && self.at.is_none_or(|at| at == pos)
    }
}

/// What a field or a variable must hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExpectedField {
    pub name: String,
    pub value: Expected,
    pub line: usize,
}

/// A value as a level file states it: a direction is its name, and a cell a list of two numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    Unset,
    /// A boolean, a number or a text.
    Scalar(Value),
    Thing(Which),
    List(Vec<Expected>),
}

impl Expected {
    pub fn cell(Pos { x, y }: Pos) -> Self {
        Self::List([x, y].map(|number| Self::Scalar(Value::Int(number.into()))).into())
    }

    /// Whether an actual value, stated in full, is this one. As in Lua, 2 equals 2.0.
    pub fn accepts(&self, actual: &Self) -> bool {
        use Value::{Float, Int};
        match (self, actual) {
            (Self::Scalar(Int(a)), Self::Scalar(Float(b)))
            | (Self::Scalar(Float(b)), Self::Scalar(Int(a))) => *a as f64 == b.get(),
            (Self::Scalar(Float(a)), Self::Scalar(Float(b))) => a == b || a.get() == b.get(),
            (Self::Thing(which), Self::Thing(Which { kind, at: Some(pos) })) => which.includes(kind, *pos),
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.accepts(b))
            }
            _ => self == actual,
        }
    }
}
