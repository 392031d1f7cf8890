//! Edits of a level file. Each changes as little of its text as it can, and is checked by reading it back.

mod arrange;
mod document;
mod merge;
#[cfg(test)]
mod tests;
pub(super) mod text;

pub use document::{DocumentError, LevelDocument};
pub use merge::{Side, distance, merge};
pub use text::line_end;

use super::formats::write::difference;
use super::formats::{Format, sokoban, toml};
use super::{Level, Pack};
use arrange::{insert_after, is_inline, remove, swap};

/// A change to a file. Its numbers are those of levels, from 0.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives a level another's board, legend, rules, options, title, notes, stored moves and tests.
    Change(usize, Box<Level>),
    /// Puts a level after another.
    Add(usize, Box<Level>),
    Duplicate(usize),
    Delete(usize),
    /// Makes two levels change places.
    Swap(usize, usize),
    Store(Vec<Update>),
}

/// What changes in the stored solutions of one level.
#[derive(Clone, Debug)]
pub struct Update {
    /// From 0.
    pub index: usize,
    /// In the move notation, which needs no escapes.
    pub solution: Option<String>,
    /// The places among its solutions of those that go. They are all of them only if there is a new one.
    pub dropped: Vec<usize>,
    pub par: Option<usize>,
    /// The seed that the solutions and the par depend on, if the level does not state one yet.
    pub seed: Option<u64>,
}

impl Update {
    pub fn is_empty(&self) -> bool {
        self.solution.is_none() && self.dropped.is_empty() && self.par.is_none() && self.seed.is_none()
    }
}

impl Edit {
    /// The level that it is about, before and after it.
    pub fn levels(&self) -> (usize, usize) {
        match *self {
            Self::Change(index, _) | Self::Delete(index) => (index, index),
            Self::Add(index, _) | Self::Duplicate(index) => (index, index + 1),
            Self::Swap(from, to) => (from, to),
            Self::Store(ref updates) => updates.first().map_or((0, 0), |it| (it.index, it.index)),
        }
    }

    /// The new text of a pack's file. `None` if the format, or the way that the file uses it, rules the edit out.
    fn text(&self, pack: &Pack) -> Option<String> {
        let source = &pack.levels[0].origin.source;
        let (text, format) = (source.text.as_str(), Format::of(source));
        match (self, format) {
            (_, Format::Slc | Format::Gravedad) => None,
            (Self::Change(index, new), Format::Toml) => {
                toml::edit::change(text, *index, pack.levels.get(*index)?, new)
            }
            (Self::Change(index, new), Format::Sokoban) => sokoban::edit::change(pack, *index, new),
            (Self::Store(updates), Format::Toml) => toml::solutions::store(text, updates),
            (Self::Store(updates), Format::Sokoban) => sokoban::edit::store(pack, updates),
            (Self::Add(index, new), Format::Toml) => {
                let text = toml::edit::as_pack(text)?;
                let extent = toml::edit::extents(&text)?.get(*index)?.clone();
                let entry = match is_inline(&text, &extent) {
                    true => "{ map = \"-\" }".into(),
                    false => toml::edit::entry(new, &pack.author).replace('\n', line_end(&text)),
                };
                let text = insert_after(&text, &extent, &entry);
                let blank = Pack::parse("a.toml".as_ref(), text.as_bytes()).ok()?;
                toml::edit::change(&text, index + 1, blank.levels.get(index + 1)?, new)
            }
            (Self::Add(index, new), Format::Sokoban) => {
                let extent = sokoban::edit::own_extent(pack, *index)?;
                Some(insert_after(text, &extent, &sokoban::edit::board(new, line_end(text))))
            }
            (&Self::Duplicate(index), Format::Toml) => {
                let text = toml::edit::as_pack(text)?;
                let extent = toml::edit::extents(&text)?.get(index)?.clone();
                let text = insert_after(&text, &extent, &text[extent.clone()]);
                toml::edit::change(&text, index + 1, &pack.levels[index], &twin(pack, index))
            }
            (&Self::Duplicate(index), Format::Sokoban) => {
                let extent = sokoban::edit::own_extent(pack, index)?;
                Some(insert_after(text, &extent, &text[extent.clone()]))
            }
            (&Self::Delete(index), Format::Toml) => {
                Some(remove(text, toml::edit::deleted_range(text, index)?))
            }
            (&Self::Delete(index), Format::Sokoban) => {
                Some(remove(text, sokoban::edit::own_extent(pack, index)?))
            }
            (&Self::Swap(one, other), Format::Toml) => {
                let extents = toml::edit::extents(text)?;
                Some(swap(text, extents.get(one)?.clone(), extents.get(other)?.clone()))
            }
            (&Self::Swap(one, other), Format::Sokoban) => Some(swap(
                text,
                sokoban::edit::own_extent(pack, one)?,
                sokoban::edit::own_extent(pack, other)?,
            )),
        }
    }

    /// Whether one pack is what it was to make of another.
    fn led_to(&self, old: &Pack, new: &Pack) -> bool {
        let copy;
        let mut wanted: Vec<&Level> = old.levels.iter().collect();
        match self {
            Self::Change(index, level) => wanted[*index] = level,
            Self::Add(index, level) => wanted.insert(index + 1, level),
            Self::Duplicate(index) => {
                copy = twin(old, *index);
                wanted.insert(index + 1, &copy);
            }
            Self::Delete(index) => _ = wanted.remove(*index),
            Self::Swap(one, other) => wanted.swap(*one, *other),
            Self::Store(updates) => {
                let holds = |update: &Update| {
                    let records = new.levels.get(update.index).map_or(&[][..], |level| &level.records);
                    update.solution.iter().all(|moves| records.iter().any(|record| record.moves == *moves))
                };
                return old.levels.len() == new.levels.len() && updates.iter().all(holds);
            }
        }
        let moves_comments =
            Format::of(&old.levels[0].origin.source) == Format::Sokoban && !matches!(self, Self::Change(..));
        let is_right = |(wanted, read): (&&Level, &Level)| {
            reads_as(read, wanted) || moves_comments && reads_as(read, &with_captions_of(read, wanted))
        };
        wanted.len() == new.levels.len() && wanted.iter().zip(&new.levels).all(is_right)
    }
}

/// A copy of a level, with an id of its own if that has one.
fn twin(pack: &Pack, index: usize) -> Level {
    let level = &pack.levels[index];
    let is_free = |id: &String| pack.levels.iter().all(|other| other.id.as_ref() != Some(id));
    let id = level.id.as_ref().and_then(|id| (2..).map(|number| format!("{id}-{number}")).find(is_free));
    Level { id, ..level.clone() }
}

/// A level with the notes that it was read back with, and with that title if it had none. In Sokoban text, a
/// comment between two levels is read as one or the other, for whichever level comes to stand beside it.
fn with_captions_of(read: &Level, written: &Level) -> Level {
    let mut level = written.clone();
    level.description.notes.clone_from(&read.description.notes);
    if level.description.title.is_empty() {
        level.description.title.clone_from(&read.description.title);
    }
    level
}

/// Whether a level that has been read back is the one that was written.
pub fn reads_as(read: &Level, written: &Level) -> bool {
    let (a, b) = (&read.puzzle, &written.puzzle);
    let stated = |test| toml::write::test_table(test, "");
    difference(written, read).is_none()
        && read.tests.iter().map(stated).eq(written.tests.iter().map(stated))
        && read.origin.fault.is_some() == written.origin.fault.is_some()
        && a.rules.iter().map(|rule| &rule.name).eq(b.rules.iter().map(|rule| &rule.name))
        && toml::edit::unwritten(a, b).is_empty()
}
