//! Writes Gridmoon's own level file.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use toml_edit::{InlineTable, Key, Value as Toml};

use crate::level::formats::strings::{bare, is_unsafe};
use crate::level::{
    Claim, Counted, Expected, ExpectedField, Level, OptionValue, Pack, Row, Test, ThingSpec, Which, is_floor,
};
use crate::world::{Pos, Value};

pub fn text(pack: &Pack) -> String {
    if let [level] = &pack.levels[..]
        && pack.notes.is_empty()
        && (pack.title.is_empty() || pack.title == level.description.title)
    {
        return keys(level, "") + &tables(level, "");
    }
    let mut blocks =
        vec![captions(&[("title", &pack.title), ("author", &pack.author), ("notes", &pack.notes)])];
    let entry = |level| format!("[[level]]\n{}{}", keys(level, &pack.author), tables(level, "level."));
    blocks.extend(pack.levels.iter().map(entry));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

pub fn keys(level: &Level, pack_author: &str) -> String {
    let author = if level.description.author == pack_author { "" } else { &level.description.author };
    let mut text = captions(&[
        ("id", level.id().unwrap_or_default()),
        ("title", &level.description.title),
        ("author", author),
        ("notes", &level.description.notes),
        ("footnote", &level.description.footnote),
        ("spoiler", &level.description.spoiler),
    ]);
    let rules: Vec<_> = level.puzzle.rules.iter().map(|rule| rule.name.as_str()).collect();
    if rules != ["sokoban"] {
        text += &pair("rules", rules.into_iter().map(string).collect());
    }
    text.extend(level.par.map(|par| format!("par = {par}\n")));
    if !level.intent.is_empty() {
        text += &pair("intent", intent(level));
    }
    text.extend(level.puzzle.seed.map(seed));
    text += &if level.puzzle.thin_walls.is_empty() {
        map(&level.puzzle.rows)
    } else {
        drawing("maze", maze(level))
    };
    for (key, must_win) in [("solution", true), ("saved", false)] {
        let records = level.records.iter().filter(|record| record.must_win == must_win);
        text.extend(
            one_or_list(records.map(|record| string(&bare(&record.moves))).collect())
                .map(|moves| pair(key, moves)),
        );
    }
    text
}

pub fn intent(level: &Level) -> Toml {
    level.intent.iter().map(claim).collect()
}

fn claim(claim: &Claim) -> Toml {
    let mut table = InlineTable::new();
    match &claim.counted {
        Counted::Event(name) => _ = table.insert("event", string(name)),
        Counted::Moves(filters) => {
            for (key, names) in Counted::FILTERS.into_iter().zip(filters) {
                table.extend(
                    one_or_list(names.iter().map(|name| string(name)).collect()).map(|names| (key, names)),
                );
            }
        }
    }
    if claim.at_least > 1 {
        table.insert("at_least", i64::from(claim.at_least).into());
    }
    table.into()
}

fn tables(level: &Level, prefix: &str) -> String {
    let mut text = String::new();
    if !level.puzzle.legend.is_empty() {
        text += &format!("\n[{prefix}legend]\n");
    }
    for (glyph, things) in level.puzzle.legend.iter() {
        text += &pair(&glyph.to_string(), pile(things));
    }
    let mut options = BTreeMap::<_, BTreeMap<_, _>>::new();
    for setting in &level.puzzle.options {
        options.entry(&setting.mod_name).or_default().insert(&setting.key, option(&setting.value));
    }
    for (name, settings) in options {
        text += &format!("\n[{prefix}options.{}]\n", self::key(name));
        text.extend(settings.into_iter().map(|(key, value)| pair(key, value)));
    }
    text.extend(level.tests.iter().map(|test| format!("\n{}", test_table(test, prefix))));
    text
}

/// Formats a test with its heading, which has the prefix `level.` in a pack.
pub fn test_table(test: &Test, prefix: &str) -> String {
    let mut text = format!("[[{prefix}test]]\n{}", captions(&[("name", &test.name)]));
    text.extend(test.seed.map(seed));
    text += &captions(&[("moves", &bare(&test.moves)), ("status", test.status.unwrap_or_default())]);
    if !test.rows.is_empty() {
        text += &map(&test.rows);
    }
    if !test.vars.is_empty() {
        text += &pair("vars", InlineTable::from_iter(expected_fields(&test.vars)).into());
    }
    if !test.things.is_empty() {
        let lines =
            test.things.iter().map(|thing| format!("  {},\n", expected_thing(&thing.which, &thing.fields)));
        text += &format!("things = [\n{}]\n", lines.collect::<String>());
    }
    text
}

/// A value as a test states it.
pub fn expected(value: &Expected) -> Toml {
    match value {
        Expected::Unset => InlineTable::from_iter([("unset", true)]).into(),
        Expected::Scalar(value) => scalar(value),
        Expected::Thing(which) => expected_thing(which, &[]),
        Expected::List(items) => items.iter().map(expected).collect(),
    }
}

fn expected_thing(which: &Which, fields: &[ExpectedField]) -> Toml {
    let at = which.at.map(|pos| (key("at"), expected(&Expected::cell(pos))));
    InlineTable::from_iter(
        [(key("kind"), string(&which.kind))].into_iter().chain(at).chain(expected_fields(fields)),
    )
    .into()
}

fn expected_fields(fields: &[ExpectedField]) -> impl Iterator<Item = (Key, Toml)> {
    fields.iter().map(|field| (key(&field.name), expected(&field.value)))
}

fn seed(seed: u64) -> String {
    pair("seed", seed_value(seed))
}

pub fn seed_value(seed: u64) -> Toml {
    i64::try_from(seed).map_or_else(|_| seed.to_string().into(), Toml::from)
}

pub fn map(rows: &[Row]) -> String {
    drawing("map", rows.iter().flat_map(|row| [&row.glyphs, "\n"]).collect())
}

fn drawing(key: &str, lines: String) -> String {
    match lines.contains("'''") || lines.contains(|c: char| c.is_control() && c != '\n') {
        true => pair(key, string(&lines)),
        false => format!("{key} = '''\n{lines}'''\n"),
    }
}

/// Where the thin walls stand in a maze's drawing, as column and line.
pub fn edges(level: &Level) -> BTreeSet<Pos> {
    level.puzzle.thin_walls.iter().map(|wall| wall.edge()).collect()
}

pub fn maze(level: &Level) -> String {
    let (edges, right, bottom) = (edges(level), 2 * level.width() as i32, 2 * level.height() as i32);
    let mut glyphs = level.puzzle.rows.iter().flat_map(|row| row.glyphs.chars());
    let mut text = String::new();
    for y in 0..=bottom {
        for x in 0..=right {
            let in_frame = x == 0 || y == 0 || x == right || y == bottom;
            text.push(match (x % 2, y % 2, edges.contains(&Pos::new(x, y)), in_frame) {
                (0, 0, ..) => '+',
                (1, 1, ..) => glyphs.next().filter(|&glyph| !is_floor(glyph)).unwrap_or(' '),
                (.., true, true) => '#',
                (.., false, false) => ' ',
                (0, ..) => '|',
                _ => '-',
            });
        }
        text.push('\n');
    }
    text
}

/// What a glyph stands for.
pub fn pile(things: &[ThingSpec]) -> Toml {
    one_or_list(things.iter().map(thing).collect()).unwrap_or(Toml::Array(Default::default()))
}

pub fn option(value: &OptionValue) -> Toml {
    match value {
        OptionValue::One(value) => scalar(value),
        OptionValue::List(values) => values.iter().map(scalar).collect(),
    }
}

fn thing(thing: &ThingSpec) -> Toml {
    let kind = string(&thing.kind);
    if thing.fields.iter().len() == 0 {
        return kind;
    }
    let fields = thing.fields.iter().map(|(name, value)| (key(name), scalar(value)));
    InlineTable::from_iter([(key("kind"), kind)].into_iter().chain(fields)).into()
}

fn scalar(value: &Value) -> Toml {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => number.get().into(),
        _ => string(&value.to_string()),
    }
}

fn one_or_list(mut values: Vec<Toml>) -> Option<Toml> {
    if values.len() > 1 { Some(values.into_iter().collect()) } else { values.pop() }
}

fn captions(captions: &[(&str, &str)]) -> String {
    captions.iter().filter(|(_, text)| !text.is_empty()).map(|&(key, text)| pair(key, string(text))).collect()
}

fn pair(key: &str, value: Toml) -> String {
    format!("{} = {value}\n", self::key(key))
}

pub fn key(name: &str) -> Key {
    escaped(name).unwrap_or_else(|| Key::new(name))
}

pub fn string(text: &str) -> Toml {
    escaped(text).unwrap_or_else(|| text.into())
}

/// Text with control characters, as a string that escapes them all: TOML would let some stand raw.
fn escaped<T: FromStr>(text: &str) -> Option<T> {
    text.find(is_unsafe)?;
    let escape = |c: char| match c {
        '"' | '\\' | '\n' => c.escape_default().to_string(),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>()).parse().ok()
}
