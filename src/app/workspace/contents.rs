//! What a file's text reads as, and how that is brought up to date by reading only the level that changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::change::Change;
use super::identity::{LevelId, OpenLevel};
use super::version::{Section, Version};
use crate::level::edit::{Edit, reads_as};
use crate::level::{Level, Pack, TextForm};
use crate::problem::{Problem, Source};

#[derive(Clone, Default)]
pub struct Contents {
    pub path: PathBuf,
    /// The pack's title. It may be empty.
    pub title: String,
    pub form: TextForm,
    /// The manifest of a file that is a whole game.
    pub manifest: Option<Arc<Source>>,
    pub warnings: Vec<Problem>,
    /// Never empty.
    pub levels: Vec<OpenLevel>,
    /// After an edit has added or removed lines: the levels that have been read since. The line numbers in
    /// the others may be out of date.
    pub renumbered: Option<HashSet<LevelId>>,
}

impl Contents {
    pub fn new(pack: Pack, ids: &[LevelId]) -> Self {
        let path = pack.path().to_owned();
        let Pack { title, form, manifest, warnings, levels, .. } = pack;
        let levels =
            ids.iter().zip(levels).map(|(&id, level)| OpenLevel { id, level: Rc::new(level) }).collect();
        Self { path, title, form, manifest, warnings, levels, renumbered: None }
    }

    /// One faulty level that stands for a file that has never loaded.
    pub fn placeholder(path: &Path, fault: Problem) -> Self {
        let mut level = Level::new(Source::new(path, ""), 0, Vec::new());
        level.description.title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        level.origin.fault = Some(fault);
        let levels = vec![OpenLevel { id: LevelId::new(), level: Rc::new(level) }];
        Self { path: path.into(), levels, ..Self::default() }
    }

    pub fn ids(&self) -> Vec<LevelId> {
        self.levels.iter().map(|open| open.id).collect()
    }

    pub fn index_of(&self, id: LevelId) -> Option<usize> {
        self.levels.iter().position(|open| open.id == id)
    }

    /// The contents of version `new`, given that these are of `old`.
    pub fn updated(&self, old: &Version, new: &Version) -> Result<Self, Problem> {
        let change = Change::between(old, new);
        let rewritten =
            change.sections.iter().filter_map(|(&id, (old, new))| Some((id, old.as_ref()?, new.as_ref()?)));
        let rewritten: Vec<_> = rewritten.filter(|(_, old, new)| old.text != new.text).collect();
        let mut contents = self.clone();
        match rewritten[..] {
            [] if change.layouts.is_none() => Ok(contents),
            [(id, old_section, new_section)] if change.layouts.is_none() => {
                if old_section.text.lines().count() != new_section.text.lines().count() {
                    contents.renumbered = Some(HashSet::new());
                }
                contents.read_level(new, id)?;
                Ok(contents)
            }
            _ => self.read_all(new),
        }
    }

    /// Makes sure that errors in a level will point at the right lines.
    pub fn update_line_numbers(&mut self, version: &Version, id: LevelId) -> Result<(), Problem> {
        match &self.renumbered {
            Some(renumbered) if !renumbered.contains(&id) => self.read_level(version, id),
            _ => Ok(()),
        }
    }

    /// Applies an edit to `version`, which these contents were read from. It fails if the file cannot hold the result.
    pub fn edited(&self, version: &Version, edit: &Edit) -> Result<Version, Problem> {
        if let Edit::Change(index, level) = edit
            && let Some(version) = self.edited_alone(version, *index, level)
        {
            return Ok(version);
        }
        let pack = self.parse(&version.text())?.edited(edit)?;
        let mut ids = self.ids();
        match *edit {
            Edit::Add(index, _) | Edit::Duplicate(index) => ids.insert(index + 1, LevelId::new()),
            Edit::Delete(index) => _ = ids.remove(index),
            Edit::Swap(one, other) => ids.swap(one, other),
            Edit::Change(..) | Edit::Store(_) => {}
        }
        let mut edited = Version::split(pack.text(), &ids, &pack.extents()?);
        let changed = if let Edit::Change(index, _) = edit { Some(ids[*index]) } else { None };
        for (id, section) in edited.sections.iter_mut().filter(|(id, _)| Some(**id) != changed) {
            section.misfit = version.sections.get(id).and_then(|old| old.misfit.clone());
        }
        Ok(edited)
    }

    /// Changes a level without reading the others. `None` if that takes the whole file, or cannot be done.
    fn edited_alone(&self, version: &Version, index: usize, new: &Level) -> Option<Version> {
        let OpenLevel { id, level: old } = &self.levels[index];
        if !can_be_read_alone(old) {
            return None;
        }
        let (before, after) = version.surroundings(*id);
        let alone = self.parse(&[&before, &*version.sections[id].text, &after].concat()).ok()?;
        if !matches!(&alone.levels[..], [read] if reads_as(read, old)) || !has_same_id_and_texts(old, new) {
            return None;
        }
        let alone = alone.edited(&Edit::Change(0, Box::new(new.clone()))).ok()?;
        let text = alone.text().strip_prefix(&before)?.strip_suffix(&after)?.into();
        let mut version = version.clone();
        version.sections.insert(*id, Section { text, misfit: None });
        Some(version)
    }

    /// Reads one level again: alone if possible, else with the whole file.
    fn read_level(&mut self, version: &Version, id: LevelId) -> Result<(), Problem> {
        let Some(index) = self.index_of(id) else { return Ok(()) };
        if !can_be_read_alone(&self.levels[index].level) {
            *self = self.read_all(version)?;
            return Ok(());
        }
        let (before, after) = version.surroundings(id);
        let alone = self.parse(&[&before, &*version.sections[&id].text, &after].concat());
        match alone.ok().and_then(|pack| <[Level; 1]>::try_from(pack.levels).ok()) {
            Some([level]) if has_same_id_and_texts(&level, &self.levels[index].level) => {
                self.levels[index].level = Rc::new(level);
                if let Some(renumbered) = &mut self.renumbered {
                    renumbered.insert(id);
                }
            }
            _ => *self = self.read_all(version)?,
        }
        Ok(())
    }

    fn read_all(&self, version: &Version) -> Result<Self, Problem> {
        let pack = self.parse(&version.text())?;
        if pack.levels.len() != version.layout.order.len() {
            return Err(Problem::in_file(&self.path, "it would not read back with the same levels"));
        }
        Ok(Self::new(pack, &version.layout.order))
    }

    pub fn parse(&self, text: &str) -> Result<Pack, Problem> {
        Pack::parse_text(&self.path, text, self.form)
    }
}

/// Whether reading a level without the others saves anything. It does not where the file holds a whole game's rules.
fn can_be_read_alone(level: &Level) -> bool {
    level.puzzle.embedded_mod.is_none()
}

/// Whether two levels agree in the parts that can depend on other levels: ids must differ, and in Sokoban text the whole
/// file decides which board a line of text belongs to.
fn has_same_id_and_texts(a: &Level, b: &Level) -> bool {
    let (x, y) = (&a.description, &b.description);
    (&a.id, &x.title, &x.author, &x.notes) == (&b.id, &y.title, &y.author, &y.notes)
}
