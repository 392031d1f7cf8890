//! A frame in words, for screen readers.

use super::hit_map::{HitMap, Target};
use super::ui::Ui;
use crate::controls::Keymap;
use crate::render::raster::Area;

#[derive(Clone, Default)]
pub struct Outline {
    /// The heading, the prose and the messages. Each is read out when it first appears.
    pub passages: Vec<String>,
    /// The label of the item that keys act on.
    pub focus: Option<String>,
    labels: Vec<(Target, String)>,
}

impl Ui<'_> {
    /// Has a text read out when it first appears.
    pub fn announce(&mut self, text: &str) {
        if !text.is_empty() {
            self.hit_map.outline.passages.push(text.into());
        }
    }

    /// Labels a target with those of some parts that are not empty. A button without a label has its action's.
    pub fn name(&mut self, target: Target, parts: &[&str], has_focus: bool) {
        let label = parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        if has_focus {
            self.hit_map.outline.focus = Some(label.clone());
        }
        self.hit_map.outline.labels.push((target, label));
    }
}

impl HitMap {
    /// Each target in view that has a label, once, in the order of drawing.
    pub fn labelled_targets(&self, keys: &Keymap) -> Vec<(String, Area)> {
        let in_view: Vec<_> =
            self.targets.iter().filter(|(area, _)| area.width > 0 && area.height > 0).collect();
        let mut labelled = Vec::new();
        for (index, &&(area, target)) in in_view.iter().enumerate() {
            if in_view[index + 1..].iter().any(|(_, later)| *later == target) {
                continue;
            }
            match (self.outline.labels.iter().rfind(|(named, _)| *named == target), target) {
                (Some((_, label)), _) => labelled.push((label.clone(), area)),
                (None, Target::Button(action) | Target::Listed(action)) => {
                    labelled.push((keys.button_label(action), area))
                }
                (None, _) => {}
            }
        }
        labelled
    }
}
