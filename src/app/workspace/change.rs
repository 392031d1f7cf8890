//! The difference between two versions of a file, which can be applied to a third.
//!
//! Undo, redo, merging with an outside save and restoring what such a save dropped are all `Change::apply`.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::LevelId;
use super::version::{Layout, Section, Version};
use crate::level::edit::{Side, merge};

#[derive(Clone, Default)]
pub struct Change {
    /// Each level that differs, before and after. `None` where it is not in the file.
    pub sections: BTreeMap<LevelId, (Option<Section>, Option<Section>)>,
    /// The layout before and after, if levels have come, gone or moved.
    pub layouts: Option<(Rc<Layout>, Rc<Layout>)>,
    /// The text above the first level before and after, if an edit of a level has changed it, as by adding to a legend.
    pub headings: Option<(Rc<str>, Rc<str>)>,
}

impl Change {
    pub fn between(before: &Version, after: &Version) -> Self {
        let mut sections = BTreeMap::new();
        for id in before.sections.keys().chain(after.sections.keys()) {
            let (old, new) = (before.sections.get(id), after.sections.get(id));
            if old != new {
                sections.insert(*id, (old.cloned(), new.cloned()));
            }
        }
        let layouts = (before.layout != after.layout).then(|| (before.layout.clone(), after.layout.clone()));
        let headings =
            layouts.as_ref().filter(|(old, new)| old.order == new.order && old.gaps[0] != new.gaps[0]);
        let headings = headings.map(|(old, new)| (old.gaps[0].as_str().into(), new.gaps[0].as_str().into()));
        Self { sections, layouts, headings }
    }

    pub fn is_empty(&self) -> bool {
        self.sections.is_empty() && self.layouts.is_none()
    }

    pub fn reversed(self) -> Self {
        Self {
            sections: self.sections.into_iter().map(|(id, (before, after))| (id, (after, before))).collect(),
            layouts: self.layouts.map(|(before, after)| (after, before)),
            headings: self.headings.map(|(before, after)| (after, before)),
        }
    }

    /// Roughly how many bytes it keeps in memory.
    pub fn size(&self) -> usize {
        let sections = self.sections.values().flat_map(|(before, after)| [before, after]).flatten();
        let levels = self.layouts.as_ref().map_or(0, |(_, after)| after.order.len());
        let headings = self.headings.as_ref().map_or(0, |(before, after)| before.len() + after.len());
        sections.map(|section| section.text.len() + size_of::<Section>()).sum::<usize>()
            + 64 * levels
            + headings
    }

    /// Makes this change to a version that may have changes of its own. Where the two conflict, `winner`
    /// decides: this change is "ours". Without a winner, a conflict gives `None`.
    pub fn apply(&self, theirs: &Version, winner: Option<Side>) -> Option<Version> {
        let mut sections = theirs.sections.clone();
        for (&id, (before, after)) in &self.sections {
            match (before, after, theirs.sections.get(&id)) {
                (Some(before), Some(after), Some(theirs)) => {
                    sections.insert(id, merge_sections(before, after, theirs, winner)?);
                }
                (None, Some(added), None) => {
                    sections.insert(id, added.clone());
                }
                (Some(removed), None, Some(theirs)) if removed == theirs => {
                    sections.remove(&id);
                }
                (None, _, _) | (_, None, None) => {}
                // One side has removed a level that the other has edited. It stays as they have it.
                (Some(_), _, _) => {
                    winner?;
                }
            }
        }
        let layout = match &self.layouts {
            None => theirs.layout.clone(),
            Some((before, after)) if *before == theirs.layout && lists_all(after, &sections) => after.clone(),
            Some((before, after)) => {
                let mut layout = merge_layouts(before, after, &theirs.layout, &sections);
                if let Some((before, after)) = &self.headings {
                    layout.gaps[0] = merge_headings([before, after, &layout.gaps[0]], winner)?;
                }
                Rc::new(layout)
            }
        };
        Some(Version { layout, sections })
    }
}

fn merge_sections(base: &Section, ours: &Section, theirs: &Section, winner: Option<Side>) -> Option<Section> {
    let text = merge(&base.text, &ours.text, &theirs.text, winner)?.into();
    // A misfit stands for the whole level, so it conflicts with any change to that level's text.
    let takes_ours = !ours.has_same_misfit(base)
        && (ours.misfit.is_none() || theirs.text == base.text || winner? == Side::Ours);
    Some(Section { text, misfit: if takes_ours { ours.misfit.clone() } else { theirs.misfit.clone() } })
}

/// Merges the base, ours and theirs of a text that may end in a line end, which a merge of lines alone would drop.
fn merge_headings(texts: [&str; 3], winner: Option<Side>) -> Option<String> {
    let [base, ours, theirs] = texts.map(|text| format!("{text}."));
    let mut merged = merge(&base, &ours, &theirs, winner)?;
    merged.pop();
    Some(merged)
}

fn lists_all(layout: &Layout, sections: &BTreeMap<LevelId, Section>) -> bool {
    layout.order.len() == sections.len() && layout.order.iter().all(|id| sections.contains_key(id))
}

/// Their layout with exactly the levels of `sections`. Those that we moved or added go after the level that
/// comes before them in ours, or else before the one that follows.
fn merge_layouts(
    base: &Layout,
    ours: &Layout,
    theirs: &Layout,
    sections: &BTreeMap<LevelId, Section>,
) -> Layout {
    let mut layout = theirs.clone();
    for index in (0..theirs.order.len()).rev().filter(|&index| !sections.contains_key(&theirs.order[index])) {
        layout.remove(index);
    }
    let mut moved = HashSet::<LevelId>::new();
    for operation in capture_diff_slices(Algorithm::Myers, &base.order, &ours.order) {
        if !matches!(operation, DiffOp::Equal { .. }) {
            moved.extend(&ours.order[operation.new_range()]);
        }
    }
    let listed: HashSet<_> = theirs.order.iter().collect();
    for (at, &id) in ours.order.iter().enumerate().filter(|(_, id)| sections.contains_key(id)) {
        let index_in = |order: &[LevelId]| {
            let position = |other: &LevelId| order.iter().position(|id| id == other);
            let after_predecessor = ours.order[..at].iter().rev().find_map(position).map(|index| index + 1);
            after_predecessor.or_else(|| ours.order[at + 1..].iter().find_map(position)).unwrap_or(0)
        };
        if !listed.contains(&id) {
            layout.insert(index_in(&layout.order), id);
        } else if moved.contains(&id) && base.order.contains(&id) {
            layout.order.retain(|&other| other != id);
            layout.order.insert(index_in(&layout.order), id);
        }
    }
    layout
}
