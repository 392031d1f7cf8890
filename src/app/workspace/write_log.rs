//! What the editor has written to a file, which tells whether an outside save came from a stale buffer.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;

use super::LevelId;
use super::change::Change;
use super::version::{Layout, Section, Version};
use crate::level::edit::distance;

/// The most writes that are remembered, and the most bytes that they may take.
const MAX_WRITES: usize = 2000;
const MAX_SIZE: usize = 16 << 20;

#[derive(Default)]
pub struct WriteLog {
    /// The newest first.
    writes: VecDeque<Change>,
    size: usize,
}

impl WriteLog {
    pub fn record(&mut self, write: Change) {
        while (self.size > MAX_SIZE || self.writes.len() >= MAX_WRITES)
            && let Some(oldest) = self.writes.pop_back()
        {
            self.size -= oldest.size();
        }
        self.size += write.size();
        self.writes.push_front(write);
    }

    /// The text that levels had before a write, each with its level.
    pub fn earlier_texts(&self) -> HashMap<&str, LevelId> {
        let sections = self.writes.iter().flat_map(|write| &write.sections);
        sections.filter_map(|(&id, (before, _))| Some((&*before.as_ref()?.text, id))).collect()
    }

    /// The written edits that `theirs` lacks, where it has replaced `saved`. Each of its levels is taken to
    /// descend from the version that it is closest to.
    pub fn missing_from(&self, theirs: &Version, saved: &Version) -> Change {
        let mut earlier: BTreeMap<LevelId, Vec<Option<&Section>>> = BTreeMap::new();
        for (&id, (before, _)) in self.writes.iter().flat_map(|write| &write.sections) {
            earlier.entry(id).or_default().push(before.as_ref());
        }
        let mut sections = BTreeMap::new();
        for (id, versions) in earlier {
            let (ours, theirs) = (saved.sections.get(&id), theirs.sections.get(&id));
            let ancestor = match (ours, theirs) {
                _ if ours == theirs => continue,
                (Some(ours), Some(theirs)) => {
                    let candidates = [ours].into_iter().chain(versions.into_iter().flatten());
                    candidates.min_by_key(|version| distance(&version.text, &theirs.text))
                }
                // They lack a level that the editor has added, or have one that it has deleted.
                _ if versions.contains(&theirs) => theirs,
                _ => continue,
            };
            sections.insert(id, (ancestor.cloned(), ours.cloned()));
        }
        let shared_order = |layout: &Layout| -> Vec<LevelId> {
            let is_shared =
                |id: &&LevelId| saved.sections.contains_key(id) && theirs.sections.contains_key(id);
            layout.order.iter().filter(is_shared).copied().collect()
        };
        let their_order = shared_order(&theirs.layout);
        let earlier_layouts = self.writes.iter().filter_map(|write| Some(&write.layouts.as_ref()?.0));
        let mut layouts = [&saved.layout].into_iter().chain(earlier_layouts);
        let ancestor = layouts.find(|layout| shared_order(layout) == their_order).unwrap_or(&saved.layout);
        // Their own text around the levels stays, so the ancestor is given none to match it by.
        let ancestor = Layout { order: ancestor.order.clone(), gaps: Vec::new() };
        let headings = self.missing_heading(&theirs.layout.gaps[0], &saved.layout.gaps[0]);
        Change { sections, layouts: Some((ancestor.into(), saved.layout.clone())), headings }
    }

    /// The earlier heading that theirs descends from, and the saved one. `None` if it descends from the saved one.
    fn missing_heading(&self, theirs: &str, saved: &str) -> Option<(Rc<str>, Rc<str>)> {
        let earlier = self.writes.iter().filter_map(|write| Some(&write.headings.as_ref()?.0));
        let ancestor = earlier.min_by_key(|heading| distance(heading, theirs))?;
        (distance(ancestor, theirs) < distance(saved, theirs)).then(|| (ancestor.clone(), saved.into()))
    }
}
