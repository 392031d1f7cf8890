//! What the form beside the board holds. Each sheet has a file.

mod cell;
mod facts;
mod intent;
mod rules;
mod suggestions;
mod values;

use super::draft::Draft;
use super::form::Entry;
use super::review::Review;
use super::tools::Tools;
use crate::app::model::Model;
use crate::controls::{Editing, Sheet};
use crate::language::t;
use crate::render::Control;
use rules::Catalog;
use suggestions::Suggestions;

/// The sheet on show, and what the sheets are waiting for.
#[derive(Default)]
pub struct Sheets {
    pub open: Sheet,
    catalog: Option<Catalog>,
    pub suggestions: Suggestions,
}

impl Sheets {
    pub fn open(&mut self, sheet: Sheet, draft: &Draft, tools: &Tools, model: &Model) {
        self.open = sheet;
        self.catalog = (sheet == Sheet::Rules).then(|| Catalog::new(draft, &*model.platform.jobs));
        if sheet == Sheet::Suggestions && self.suggestions.is_idle() {
            self.suggestions.toggle(draft, tools, &*model.platform.jobs);
        }
    }

    /// Takes in answers, and says whether there are any.
    pub fn poll(&mut self) -> bool {
        self.catalog.as_mut().is_some_and(Catalog::poll) | self.suggestions.poll()
    }

    pub fn entries(&self, draft: &Draft, tools: &Tools, review: &Review, model: &Model) -> Vec<Entry> {
        match self.open {
            Sheet::Facts => facts::entries(draft, review, model),
            Sheet::Cell => cell::entries(&draft.drawing, tools.cursor),
            Sheet::Rules => {
                self.catalog.as_ref().map(|catalog| catalog.entries(draft.level())).unwrap_or_default()
            }
            Sheet::Intent => intent::entries(draft.level(), review),
            Sheet::Texts => texts(draft),
            Sheet::Suggestions => self.suggestions.entries(tools),
            Sheet::Keys => Editing::help().map(|(label, key)| Entry::new(label, Control::Key(key))).collect(),
        }
    }
}

fn texts(draft: &Draft) -> Vec<Entry> {
    let texts = &draft.level().description;
    vec![
        Entry::new(t!("editor-title"), Control::Field(texts.title.clone()))
            .writes(|draft, text| draft.change().description.title = text.replace('\n', " ")),
        Entry::new(t!("action-notes"), Control::Field(texts.notes.clone()))
            .note(t!("editor-new-line"))
            .writes(|draft, text| draft.change().description.notes = text.into()),
        Entry::new(t!("editor-id"), Control::Field(draft.level().id().unwrap_or_default().into()))
            .note(t!("editor-id-note"))
            .writes(|draft, text| {
                draft.change().id = Some(text.replace('\n', " ")).filter(|id| !id.is_empty())
            }),
    ]
}
