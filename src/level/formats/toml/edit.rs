//! The editor's changes to a TOML level file.

use std::collections::BTreeMap;

use toml_edit::{Item, Table, Value};

use super::extents::{deleted_range, extents};
use super::file::{ParsedFile, span};
use super::strings::redrawn;
use super::{solutions, stored, write};
use crate::level::edit::arrange::{insert_after, is_inline, remove, swap};
use crate::level::edit::text::{Splice, line_at, line_end, spliced};
use crate::level::edit::{Edit, duplicate, reads_as};
use crate::level::{Level, Pack, Puzzle, Rule};

/// A key of a level, as the names that lead to it, and its value in TOML.
type Assignment = (Vec<String>, String);

const KEY_ORDER: [&str; 7] = ["id", "title", "notes", "rules", "intent", "legend", "options"];

/// Applies an edit to the text of a pack's file. `None` if the text cannot hold it.
pub fn apply(pack: &Pack, edit: &Edit) -> Option<String> {
    let (text, extent) = (pack.text(), |text: &str, index: usize| extents(text)?.get(index).cloned());
    match *edit {
        Edit::Change(index, ref new) => change(text, index, pack.levels.get(index)?, new),
        Edit::Store(ref updates) => solutions::store(text, updates),
        Edit::Add(index, ref new) => add(pack, index, new),
        Edit::Duplicate(index) => {
            let text = as_pack(text)?;
            let extent = extent(&text, index)?;
            let text = insert_after(&text, &extent, &text[extent.clone()]);
            change(&text, index + 1, &pack.levels[index], &duplicate(pack, index))
        }
        Edit::Delete(index) => Some(remove(text, deleted_range(text, index)?)),
        Edit::Swap(one, other) => {
            let extents = extents(text)?;
            Some(swap(text, extents.get(one)?.clone(), extents.get(other)?.clone()))
        }
    }
}

/// Puts a level after the one at `index`. It inherits what it can of the pack's rules, legend and options.
fn add(pack: &Pack, index: usize, new: &Level) -> Option<String> {
    let text = as_pack(pack.text())?;
    let extent = extents(&text)?.get(index)?.clone();
    let with_entry = |entry: &str| {
        let text = insert_after(&text, &extent, &entry.trim_end().replace('\n', line_end(&text)));
        Some((read_level(&text, index + 1)?, text))
    };
    let entry = |level: &Level| {
        let tests = level.tests.iter().map(|test| format!("\n{}", write::test_table(test, "level.")));
        format!("[[level]]\n{}{}", write::keys(level, &pack.author), tests.collect::<String>())
    };
    let (read, text) = if is_inline(&text, &extent) {
        with_entry("{ map = \"-\" }")?
    } else if let Some(own) = text_in_other_pack(new, pack) {
        with_entry(&own)?
    } else {
        // The writer leaves out the rules if they are Sokoban's.
        let mut plain = new.clone();
        plain.puzzle.rules = vec![Rule { name: "sokoban".into(), line: None }];
        with_entry(&entry(&plain))
            .filter(|(read, _)| rules(read) == rules(new))
            .or_else(|| with_entry(&entry(new)))?
    };
    let mut text = change(&text, index + 1, &read, new)?;
    let (was, now) = (&read.description, &new.description);
    for (key, was, now) in [("author", &was.author, &now.author), ("footnote", &was.footnote, &now.footnote)]
    {
        if was != now && !now.is_empty() {
            text = set(&text, index + 1, &[key], &write::string(now).to_string())?;
        }
    }
    match new.puzzle.seed.filter(|_| read.puzzle.seed != new.puzzle.seed) {
        Some(seed) => set(&text, index + 1, &["seed"], &write::seed_value(seed).to_string()),
        None => Some(text),
    }
}

/// The text, with its comments, of a level that comes unchanged from under a `[[level]]` in another file.
fn text_in_other_pack(level: &Level, pack: &Pack) -> Option<String> {
    let source = &level.origin.source;
    if !level.origin.is_in_pack || source.path == pack.path() {
        return None;
    }
    let extents = extents(&source.text)?;
    let index = extents.iter().rposition(|extent| source.line_of(extent.start) <= level.origin.line)?;
    let read = read_level(&source.text, index)?;
    (reads_as(&read, level) && read.par == level.par && !is_inline(&source.text, &extents[index]))
        .then(|| source.text[extents[index].clone()].replace("\r\n", "\n"))
}

fn read_level(text: &str, index: usize) -> Option<Level> {
    Pack::parse("a.toml".as_ref(), text.as_bytes()).ok()?.levels.into_iter().nth(index)
}

fn rules(level: &Level) -> String {
    level.puzzle.rules.iter().map(|rule| write::string(&rule.name)).collect::<Value>().to_string()
}

fn set(text: &str, index: usize, path: &[&str], value: &str) -> Option<String> {
    let file = ParsedFile::new(text)?;
    Some(spliced(text, vec![file.set(file.level(index)?, path, &value.replace('\n', line_end(text)))?]))
}

fn unset(text: &str, index: usize, path: &[&str]) -> Option<String> {
    let file = ParsedFile::new(text)?;
    Some(spliced(text, vec![file.unset(file.level(index)?, path)?]))
}

/// Rewrites the level at `index` from `old` to `new`, and returns the file's text.
fn change(text: &str, index: usize, old: &Level, new: &Level) -> Option<String> {
    let mut text = text.to_owned();
    if drawing(old, true) != drawing(new, true) || old.glyph_rows() != new.glyph_rows() {
        text = spliced(&text, board(&ParsedFile::new(&text)?, index, old, new)?);
    }
    text = spliced(&text, stored::changes(&text, index, old, new)?);
    let (was, now) = (keys(old), keys(new));
    for path in was.keys().filter(|&path| !now.contains_key(path) && path[0] != "legend") {
        text = unset(&text, index, &Vec::from_iter(path.iter().map(String::as_str))).unwrap_or(text);
    }
    let mut changed: Vec<_> = now.iter().filter(|&(path, value)| was.get(path) != Some(value)).collect();
    changed.sort_by_key(|(path, _)| KEY_ORDER.iter().position(|key| *key == path[0]));
    for (path, value) in changed {
        let names = Vec::from_iter(path.iter().map(String::as_str));
        // A key goes where the level reads the same without it, as when its pack has the same value.
        let is_implied = |text: &String| {
            read_level(text, index).is_some_and(|level| keys(&level).get(path) == Some(value))
        };
        let can_be_implied =
            old.origin.is_in_pack && matches!(names[0], "rules" | "options") || names[0] == "intent";
        let without = unset(&text, index, &names).filter(|text| can_be_implied && is_implied(text));
        text = without.or_else(|| set(&text, index, &names, value))?;
    }
    Some(text)
}

/// The keys of a level that an edit sets one by one.
fn keys(level: &Level) -> BTreeMap<Vec<String>, String> {
    let texts = [("title", &level.description.title), ("notes", &level.description.notes)];
    let texts = texts.into_iter().chain(level.id.iter().map(|id| ("id", id)));
    let texts = texts.map(|(key, text)| (key, write::string(text).to_string()));
    let lists = [("rules", rules(level)), ("intent", write::intent(level).to_string())];
    texts.chain(lists).map(|(key, value)| (vec![key.into()], value)).chain(tables(&level.puzzle)).collect()
}

/// The entries of a puzzle's legend and options.
fn tables(puzzle: &Puzzle) -> BTreeMap<Vec<String>, String> {
    let legend = puzzle
        .legend
        .iter()
        .map(|(glyph, things)| (vec!["legend".into(), glyph.to_string()], write::pile(things)));
    let options = puzzle
        .options
        .iter()
        .map(|it| (vec!["options".into(), it.mod_name.clone(), it.key.clone()], write::option(&it.value)));
    legend.chain(options).map(|(path, value)| (path, value.to_string())).collect()
}

/// The entries of its legend and options that `new` has, and `old` lacks or has otherwise.
pub fn unwritten(old: &Puzzle, new: &Puzzle) -> Vec<Assignment> {
    let old = tables(old);
    tables(new).into_iter().filter(|(path, value)| old.get(path) != Some(value)).collect()
}

fn drawing(level: &Level, is_maze: bool) -> String {
    if is_maze { write::maze(level) } else { level.glyph_rows().join("\n") }
}

/// The splices that give a level a new board. A map becomes a maze when it gets its first thin wall.
fn board(file: &ParsedFile, index: usize, old: &Level, new: &Level) -> Option<Vec<Splice>> {
    let level = file.level(index)?;
    let (key, item) = level.get_key_value("map").or(level.get_key_value("maze"))?;
    let was_maze = key.get() == "maze";
    let is_maze = was_maze || !new.puzzle.thin_walls.is_empty();
    let drawn = redrawn(file.text, item.as_value()?, &drawing(old, was_maze), &drawing(new, is_maze))?;
    if is_maze == was_maze {
        return Some(vec![drawn]);
    }
    Some(vec![(key.span()?, "maze".into()), drawn])
}

/// Rewrites the text of a single-level file as a pack. A pack's text stays as it is.
fn as_pack(text: &str) -> Option<String> {
    let file = ParsedFile::new(text)?;
    let top = file.document.as_table();
    if top.contains_key("level") {
        return Some(text.into());
    }
    let first =
        top.get_values().into_iter().map(|(_, value)| line_at(text, span(value).start).start).min()?;
    let prefix = |heading: usize| {
        let name = text.len() - text[heading..].trim_start_matches('[').len();
        (name..name, "level.".into())
    };
    let splices = headings(top).into_iter().map(prefix);
    Some(spliced(text, splices.chain([(first..first, format!("[[level]]{}", line_end(text)))]).collect()))
}

/// The offsets of the headings within a table.
fn headings(table: &Table) -> Vec<usize> {
    let tables = table.iter().flat_map(|(_, item)| match item {
        Item::ArrayOfTables(tables) => tables.iter().collect(),
        _ => Vec::from_iter(item.as_table()),
    });
    let own = |table: &Table| {
        if table.is_implicit() || table.is_dotted() { None } else { Some(table.span()?.start) }
    };
    tables.flat_map(|table| own(table).into_iter().chain(headings(table))).collect()
}
