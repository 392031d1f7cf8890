//! Compares the variables and things that a test states with those of a position.

use crate::game::{FieldValue, Game, Report, ThingInfo};
use crate::level::{Expected, ExpectedField, ExpectedThing, Test, Which, expected_as_toml};
use crate::problem::did_you_mean;
use crate::world::{Float, Pos, Value};

/// How many cells a failure lists.
const MAX_LISTED: usize = 8;

/// Something that a test states and that is not so.
pub struct Mismatch {
    pub line: usize,
    pub why: String,
    pub advice: Option<String>,
}

impl Mismatch {
    fn of(subject: &str, field: &ExpectedField, actual: Option<FieldValue>) -> Option<Self> {
        let actual = actual.map_or(Expected::Unset, stated);
        let words = |value: &Expected| match value {
            Expected::Unset => "unset".into(),
            _ => format!("`{}`", expected_as_toml(value)),
        };
        (!field.value.accepts(&actual)).then(|| Self {
            line: field.line,
            why: format!("{subject} is {}, not {}", words(&actual), words(&field.value)),
            advice: None,
        })
    }
}

pub fn wrong_variable(game: &Game, test: &Test) -> Option<Mismatch> {
    test.vars.iter().find_map(|field| {
        let name = &field.name;
        let mismatch = Mismatch::of(&format!("the variable `{name}`"), field, game.variable(name))?;
        let set = Report::of(game).vars;
        Some(Mismatch {
            advice: did_you_mean(name, set.keys()).filter(|_| !set.contains_key(name)),
            ..mismatch
        })
    })
}

/// Finds an expected thing that the position lacks. Of several near matches, it reports the closest.
pub fn wrong_thing(game: &Game, test: &Test) -> Option<Mismatch> {
    let things = game.things();
    test.things.iter().find_map(|expected| {
        let meant = things.iter().filter(|thing| expected.which.includes(thing.kind(), pos(thing)));
        match meant.map(|thing| wrong_fields(game, thing, &expected.fields)).min_by_key(Vec::len) {
            Some(mismatches) => mismatches.into_iter().next(),
            None => Some(missing(expected, &things)),
        }
    })
}

fn wrong_fields(game: &Game, thing: &ThingInfo, fields: &[ExpectedField]) -> Vec<Mismatch> {
    let wrong = |field: &ExpectedField| {
        let name = &field.name;
        let is_trait = game.engine.world().vocabulary.trait_named(name).is_some();
        let actual = thing.field(name).or_else(|| is_trait.then(|| FieldValue::Bool(thing.has_trait(name))));
        Mismatch::of(&format!("`{name}` of the `{}` at {}", thing.kind(), place(pos(thing))), field, actual)
    };
    fields.iter().filter_map(wrong).collect()
}

fn missing(expected: &ExpectedThing, things: &[ThingInfo]) -> Mismatch {
    let Which { kind, at } = &expected.which;
    let mut places: Vec<_> =
        things.iter().filter(|thing| thing.kind() == kind).map(|thing| place(pos(thing))).collect();
    if places.len() > MAX_LISTED {
        places.splice(MAX_LISTED.., ["…".into()]);
    }
    let (why, advice) = match at.filter(|_| !places.is_empty()) {
        Some(at) => (format!("there is no `{kind}` at {}, only at {}", place(at), places.join(", ")), None),
        None => (
            format!("there is no `{kind}` on the board"),
            did_you_mean(kind, things.iter().map(ThingInfo::kind)),
        ),
    };
    Mismatch { line: expected.line, why, advice }
}

fn pos(thing: &ThingInfo) -> Pos {
    let (x, y) = thing.position();
    Pos::new(x, y)
}

fn place(pos: Pos) -> String {
    expected_as_toml(&Expected::cell(pos)).to_string()
}

/// A value as a test would state it.
fn stated(value: FieldValue) -> Expected {
    match value {
        FieldValue::Bool(flag) => Expected::Scalar(Value::Bool(flag)),
        FieldValue::Int(number) => Expected::Scalar(Value::Int(number)),
        FieldValue::Float(number) => Expected::Scalar(Value::Float(Float::new(number))),
        FieldValue::Text(text) => Expected::Scalar(text.as_str().into()),
        FieldValue::Dir(dir) => Expected::Scalar(dir.name().into()),
        FieldValue::Cell(x, y) => Expected::cell(Pos::new(x, y)),
        FieldValue::Thing(kind, x, y) => Expected::Thing(Which { kind, at: Some(Pos::new(x, y)) }),
        FieldValue::List(items) => Expected::List(items.into_iter().map(stated).collect()),
    }
}
