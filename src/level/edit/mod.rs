//! Edits of a level file. Each changes as little of its text as it can, and is checked by reading it back.

mod document;
mod merge;
#[cfg(test)]
mod tests;
pub(super) mod text;

use std::ops::Range;

pub use document::{DocumentError, LevelDocument};
pub use merge::{Side, distance, merge};
pub use text::line_end;

use super::formats::write::difference;
use super::formats::{Format, sokoban, toml};
use super::{Level, Pack};
use text::spliced;

/// A change to a file. Its numbers are those of levels, from 0.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives a level another's board, legend, rules, options, title and notes.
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
        let extents = |text: &str| match format {
            Format::Toml => toml::edit::extents(text),
            Format::Sokoban => Some(sokoban::edit::extents(pack)),
            Format::Slc | Format::Gravedad => None,
        };
        let after = |text: &str, extent: &Range<usize>, new: &str| {
            spliced(text, vec![(extent.end..extent.end, line_end(text).repeat(2) + new)])
        };
        match (self, format) {
            (Self::Change(index, new), Format::Toml) => {
                toml::edit::change(text, *index, pack.levels.get(*index)?, new)
            }
            (Self::Change(index, new), Format::Sokoban) => sokoban::edit::change(pack, *index, new),
            (Self::Store(updates), Format::Toml) => toml::solutions::store(text, updates),
            (Self::Store(updates), Format::Sokoban) => sokoban::edit::store(pack, updates),
            (Self::Add(index, new), Format::Sokoban) => {
                Some(after(text, extents(text)?.get(*index)?, &sokoban::edit::board(new, line_end(text))))
            }
            (Self::Add(index, new), Format::Toml) => {
                let text = toml::edit::as_pack(text)?;
                let text = after(
                    &text,
                    extents(&text)?.get(*index)?,
                    &toml::edit::entry(new, &pack.author).replace('\n', line_end(&text)),
                );
                let blank = Pack::parse("a.toml".as_ref(), text.as_bytes()).ok()?;
                toml::edit::change(&text, index + 1, blank.levels.get(index + 1)?, new)
            }
            (&Self::Duplicate(index), _) => {
                let text = if format == Format::Toml { toml::edit::as_pack(text)? } else { text.into() };
                let extent = extents(&text)?.get(index)?.clone();
                let text = after(&text, &extent, &text[extent.clone()]);
                match format {
                    Format::Toml => {
                        toml::edit::change(&text, index + 1, &pack.levels[index], &twin(pack, index))
                    }
                    _ => Some(text),
                }
            }
            (&Self::Delete(index), _) => {
                let extents = extents(text)?;
                let gone = match extents.get(index + 1) {
                    Some(next) if text[extents[index].end..next.start].trim().is_empty() => {
                        extents[index].start..next.start
                    }
                    _ => text[..extents.get(index)?.start].trim_end().len()..extents[index].end,
                };
                Some(spliced(text, vec![(gone, String::new())]))
            }
            (&Self::Swap(one, other), _) => {
                let extents = extents(text)?;
                let [one, other] = [extents.get(one)?.clone(), extents.get(other)?.clone()];
                Some(spliced(
                    text,
                    vec![(one.clone(), text[other.clone()].into()), (other, text[one].into())],
                ))
            }
            (_, Format::Slc | Format::Gravedad) => None,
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
        wanted.len() == new.levels.len()
            && wanted.iter().zip(&new.levels).all(|(wanted, read)| reads_as(read, wanted))
    }
}

/// A copy of a level, with an id of its own if that has one.
fn twin(pack: &Pack, index: usize) -> Level {
    let level = &pack.levels[index];
    let is_free = |id: &String| pack.levels.iter().all(|other| other.id.as_ref() != Some(id));
    let id = level.id.as_ref().and_then(|id| (2..).map(|number| format!("{id}-{number}")).find(is_free));
    Level { id, ..level.clone() }
}

/// Whether a level that has been read back is the one that was written.
pub fn reads_as(read: &Level, written: &Level) -> bool {
    let (a, b) = (&read.puzzle, &written.puzzle);
    difference(written, read).is_none()
        && read.origin.fault.is_some() == written.origin.fault.is_some()
        && a.rules.iter().map(|rule| &rule.name).eq(b.rules.iter().map(|rule| &rule.name))
        && toml::edit::unwritten(a, b).is_empty()
}
