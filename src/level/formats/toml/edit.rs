//! The editor's changes to a TOML level file.

use toml_edit::{Item, Table, Value};

use super::extents::{deleted_range, extents};
use super::file::{ParsedFile, span};
use super::strings::redrawn;
use super::{solutions, stored, write};
use crate::level::edit::arrange::{insert_after, is_inline, remove, swap};
use crate::level::edit::text::{Splice, line_at, line_end, spliced};
use crate::level::edit::{Edit, duplicate};
use crate::level::{Level, Pack, Puzzle};

/// A key of a level, as the names that lead to it, and its value in TOML.
type Assignment = (Vec<String>, String);

/// Applies an edit to the text of a pack's file. `None` if the text cannot hold it.
pub fn apply(pack: &Pack, edit: &Edit) -> Option<String> {
    let (text, extent) = (pack.text(), |text: &str, index: usize| extents(text)?.get(index).cloned());
    match *edit {
        Edit::Change(index, ref new) => change(text, index, pack.levels.get(index)?, new),
        Edit::Store(ref updates) => solutions::store(text, updates),
        Edit::Add(index, ref new) => {
            let text = as_pack(text)?;
            let extent = extent(&text, index)?;
            // The new level's rules, legend and options depend on those of its pack, and are left to `change`.
            let entry = match is_inline(&text, &extent) {
                true => "{ map = \"-\" }".into(),
                false => format!("[[level]]\n{}", write::keys(new, &pack.author).trim_end()),
            };
            let text = insert_after(&text, &extent, &entry.replace('\n', line_end(&text)));
            let blank = Pack::parse("a.toml".as_ref(), text.as_bytes()).ok()?;
            change(&text, index + 1, blank.levels.get(index + 1)?, new)
        }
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

/// Rewrites the level at `index` from `old` to `new`, and returns the file's text.
fn change(text: &str, index: usize, old: &Level, new: &Level) -> Option<String> {
    let mut text = text.to_owned();
    if drawing(old, true) != drawing(new, true) || old.glyph_rows() != new.glyph_rows() {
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
    if names(old) != names(new) {
        keys.push((vec!["rules".into()], names(new)));
    }
    for (path, value) in keys.into_iter().chain(unwritten(&old.puzzle, &new.puzzle)) {
        let (file, path) = (ParsedFile::new(&text)?, path.iter().map(String::as_str).collect::<Vec<_>>());
        text = spliced(&text, vec![file.set(file.level(index)?, &path, &value)?]);
    }
    Some(text)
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
