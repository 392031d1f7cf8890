//! Edits of a level file. Each changes as little of its text as it can, and is checked by reading it back.

pub(super) mod arrange;
mod document;
mod merge;
#[cfg(test)]
mod tests;
pub(super) mod text;

pub use document::{DocumentError, LevelDocument};
pub use merge::{Side, distance, merge};
pub use text::line_end;

use super::formats::toml;
use super::formats::write::difference;
use super::{Level, Pack};

/// A change to a file. Its numbers are those of levels, from 0.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives a level another's id, board, legend, rules, options, texts, intent, stored moves and tests.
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
    /// The index of the edited level, before and after the edit.
    pub fn levels(&self) -> (usize, usize) {
        match *self {
            Self::Change(index, _) | Self::Delete(index) => (index, index),
            Self::Add(index, _) | Self::Duplicate(index) => (index, index + 1),
            Self::Swap(from, to) => (from, to),
            Self::Store(ref updates) => updates.first().map_or((0, 0), |it| (it.index, it.index)),
        }
    }

    /// Whether `new` is what the edit should have made of `old`.
    fn led_to(&self, old: &Pack, new: &Pack) -> bool {
        let copy;
        let mut wanted: Vec<&Level> = old.levels.iter().collect();
        match self {
            Self::Change(index, level) => wanted[*index] = level,
            Self::Add(index, level) => {
                let Some(read) = new.levels.get(index + 1) else { return false };
                copy = with_inherited_texts(read, level);
                wanted.insert(index + 1, &copy);
            }
            Self::Duplicate(index) => {
                copy = duplicate(old, *index);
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
            old.editor().is_some_and(|editor| editor.has_loose_comments) && !matches!(self, Self::Change(..));
        let reads_as = old.editor().map_or(reads_as as fn(&Level, &Level) -> bool, |editor| editor.reads_as);
        let is_right = |(wanted, read): (&&Level, &Level)| {
            reads_as(read, wanted) || moves_comments && reads_as(read, &with_captions_of(read, wanted))
        };
        wanted.len() == new.levels.len() && wanted.iter().zip(&new.levels).all(is_right)
    }
}

/// A copy of a level, with an id of its own if that has one.
pub(super) fn duplicate(pack: &Pack, index: usize) -> Level {
    let level = &pack.levels[index];
    let is_free = |id: &String| pack.levels.iter().all(|other| other.id.as_ref() != Some(id));
    let id = level.id.as_ref().and_then(|id| (2..).map(|number| format!("{id}-{number}")).find(is_free));
    Level { id, ..level.clone() }
}

/// A level with the author and the footnote that its pack has given it, where it had none.
fn with_inherited_texts(read: &Level, written: &Level) -> Level {
    let mut level = written.clone();
    let (own, given) = (&mut level.description, &read.description);
    for (own, given) in [(&mut own.author, &given.author), (&mut own.footnote, &given.footnote)] {
        if own.is_empty() {
            own.clone_from(given);
        }
    }
    level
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
