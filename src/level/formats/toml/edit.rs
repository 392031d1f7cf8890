//! The editor's changes to a TOML level file.

use toml_edit::{Item, Table, Value};

pub use super::extents::{deleted_range, extents};
use super::file::{ParsedFile, span};
use super::strings::redrawn;
use super::{stored, write};
use crate::level::edit::text::{Splice, line_at, line_end, spliced};
use crate::level::{Level, Puzzle};

/// A key of a level, as the names that lead to it, and its value in TOML.
type Assignment = (Vec<String>, String);

/// The text in which the level at an index is `new`, and no longer `old`.
pub fn change(text: &str, index: usize, old: &Level, new: &Level) -> Option<String> {
    let mut text = text.to_owned();
    if drawing(old, true) != drawing(new, true) || rows(old) != rows(new) {
        text = spliced(&text, board(&ParsedFile::new(&text)?, index, old, new)?);
    }
    text = spliced(&text, stored::changes(&text, index, old, new)?);
    let (was, now) = (&old.description, &new.description);
    let captions = [
        ("id", old.id().unwrap_or_default(), new.id().unwrap_or_default()),
        ("title", &was.title, &now.title),
        ("notes", &was.notes, &now.notes),
    ];
    let changed = captions.into_iter().filter(|(_, was, now)| was != now);
    let mut keys: Vec<Assignment> = changed
        .map(|(key, _, now)| {
            (vec![key.into()], write::string(now).to_string().replace('\n', line_end(&text)))
        })
        .collect();
    let names = |level: &Level| {
        level.puzzle.rules.iter().map(|rule| write::string(&rule.name)).collect::<Value>().to_string()
    };
    keys.extend((names(old) != names(new)).then(|| (vec!["rules".into()], names(new))));
    for (path, value) in keys.into_iter().chain(unwritten(&old.puzzle, &new.puzzle)) {
        let (file, path) = (ParsedFile::new(&text)?, path.iter().map(String::as_str).collect::<Vec<_>>());
        text = spliced(&text, vec![file.set(file.level(index)?, &path, &value)?]);
    }
    Some(text)
}

/// The text of a new level. Its rules, legend and options depend on those of its pack, and are left to `change`.
pub fn entry(level: &Level, pack_author: &str) -> String {
    format!("[[level]]\n{}", write::keys(level, pack_author).trim_end())
}

/// The entries of its legend and options that `new` has, and `old` lacks or has otherwise.
pub fn unwritten(old: &Puzzle, new: &Puzzle) -> Vec<Assignment> {
    let entries = |puzzle: &Puzzle| {
        let legend = puzzle
            .legend
            .iter()
            .map(|(glyph, things)| (vec!["legend".into(), glyph.to_string()], write::pile(things)));
        let options = puzzle.options.iter().map(|it| {
            (vec!["options".into(), it.mod_name.clone(), it.key.clone()], write::option(&it.value))
        });
        legend
            .chain(options)
            .map(|(path, value)| (path, value.to_string()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let old = entries(old);
    entries(new).into_iter().filter(|(path, value)| old.get(path) != Some(value)).collect()
}

fn rows(level: &Level) -> Vec<&str> {
    level.puzzle.rows.iter().map(|row| row.glyphs.as_str()).collect()
}

fn drawing(level: &Level, is_maze: bool) -> String {
    if is_maze { write::maze(level) } else { rows(level).join("\n") }
}

/// The splices that give a level a new board. A map becomes a maze when it gets its first thin wall.
fn board(file: &ParsedFile, index: usize, old: &Level, new: &Level) -> Option<Vec<Splice>> {
    let level = file.level(index)?;
    let (key, item) = level.get_key_value("map").or(level.get_key_value("maze"))?;
    let was_maze = key.get() == "maze";
    let is_maze = was_maze || !new.puzzle.thin_walls.is_empty();
    let drawn = redrawn(file.text, item.as_value()?, &drawing(old, was_maze), &drawing(new, is_maze))?;
    let renamed = key.span().filter(|_| is_maze != was_maze).map(|span| (span, "maze".into()));
    Some(renamed.into_iter().chain([drawn]).collect())
}

/// The text of a file with one level as that of a pack. A pack's stays as it is.
pub fn as_pack(text: &str) -> Option<String> {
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
    let splices = headings(top, "").into_iter().map(prefix);
    Some(spliced(text, splices.chain([(first..first, format!("[[level]]{}", line_end(text)))]).collect()))
}

/// The offsets of the headings within a table, but for those under one key.
fn headings(table: &Table, except: &str) -> Vec<usize> {
    let tables = table.iter().filter(|&(name, _)| name != except).flat_map(|(_, item)| match item {
        Item::ArrayOfTables(tables) => tables.iter().collect(),
        _ => Vec::from_iter(item.as_table()),
    });
    let own =
        |table: &Table| Some(table.span().filter(|_| !table.is_implicit() && !table.is_dotted())?.start);
    tables.flat_map(|table| own(table).into_iter().chain(headings(table, ""))).collect()
}
