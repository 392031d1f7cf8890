//! One version of an edited file's text, split into a section for each level.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::LevelId;
use crate::level::Level;
use crate::level::edit::line_end;

/// The text of one level.
#[derive(Clone)]
pub struct Section {
    pub text: Rc<str>,
    /// The level as it has been edited, if the file's format cannot hold that.
    pub misfit: Option<Rc<Level>>,
}

impl Section {
    pub fn has_same_misfit(&self, other: &Self) -> bool {
        self.misfit.as_ref().map(Rc::as_ptr) == other.misfit.as_ref().map(Rc::as_ptr)
    }
}

impl PartialEq for Section {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.has_same_misfit(other)
    }
}

/// The order of a file's levels, and the text around them.
#[derive(Clone, PartialEq, Eq)]
pub struct Layout {
    pub order: Vec<LevelId>,
    /// The text before each level, and then the text after the last.
    pub gaps: Vec<String>,
}

impl Layout {
    /// Takes out the level at an index, and keeps the comments around it.
    pub fn remove(&mut self, index: usize) {
        self.order.remove(index);
        let after = self.gaps.remove(index + 1);
        let before = &mut self.gaps[index];
        *before = if index == self.order.len() {
            before.trim_end().to_owned() + &after
        } else {
            before.clone() + after.trim_start()
        };
    }

    /// Puts a level at an index, with a blank line between it and its neighbour.
    pub fn insert(&mut self, index: usize, id: LevelId) {
        let blank_line = line_end(&self.gaps.concat()).repeat(2);
        self.order.insert(index, id);
        self.gaps.insert(index.max(1), blank_line);
    }
}

#[derive(Clone, PartialEq)]
pub struct Version {
    pub layout: Rc<Layout>,
    pub sections: BTreeMap<LevelId, Section>,
}

impl Version {
    /// Splits a text in which the levels with these ids stand at these ranges.
    pub fn split(text: &str, ids: &[LevelId], extents: &[Range<usize>]) -> Self {
        let (mut gaps, mut sections, mut done) = (Vec::new(), BTreeMap::new(), 0);
        for (&id, extent) in ids.iter().zip(extents) {
            gaps.push(text[done..extent.start].to_owned());
            sections.insert(id, Section { text: text[extent.clone()].into(), misfit: None });
            done = extent.end;
        }
        gaps.push(text[done..].to_owned());
        Self { layout: Rc::new(Layout { order: ids.to_vec(), gaps }), sections }
    }

    pub fn text(&self) -> String {
        let mut text = self.layout.gaps[0].clone();
        for (id, gap) in self.layout.order.iter().zip(&self.layout.gaps[1..]) {
            text.extend([&*self.sections[id].text, gap]);
        }
        text
    }

    /// The text before and after one level, with blank lines in place of all other levels. Between the two,
    /// the level reads as it does in the whole file, at the same line numbers.
    pub fn surroundings(&self, level: LevelId) -> (String, String) {
        let (mut before, mut text) = (String::new(), self.layout.gaps[0].clone());
        for (id, gap) in self.layout.order.iter().zip(&self.layout.gaps[1..]) {
            if *id == level {
                before = std::mem::take(&mut text);
            } else {
                let line_count = self.sections[id].text.bytes().filter(|&byte| byte == b'\n').count();
                text += &"\n".repeat(line_count);
            }
            text += gap;
        }
        (before, text)
    }

    pub fn with_misfit(&self, id: LevelId, misfit: Option<Rc<Level>>) -> Self {
        let mut version = self.clone();
        version.sections.entry(id).and_modify(|section| section.misfit = misfit);
        version
    }

    /// The part of this version that a file can hold.
    pub fn without_misfits(mut self) -> Self {
        for section in self.sections.values_mut() {
            section.misfit = None;
        }
        self
    }
}
