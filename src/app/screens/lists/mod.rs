//! The screens that list what the player has: collections, files, levels, solutions and snapshots.

mod collections;
mod positions;

use std::path::PathBuf;

use super::Transition;
use crate::app::session::Session;
use crate::controls::{Action, Extra, Press};
use crate::language::t;
use crate::render::{Item, Menu, Paging};
use crate::world::Dir;
pub use positions::Win;

/// The most that can be typed, in characters.
const LONGEST_TYPED: usize = 40;

#[derive(Clone)]
pub enum Subject {
    /// The way to all the others.
    Extras,
    Library,
    /// A folder, in which a file is chosen to be played or else to be imported.
    Files {
        folder: PathBuf,
        imports: bool,
    },
    Levels,
    Solutions,
    Solution(Win),
    Snapshots,
}

type Deed = Box<dyn Fn(&mut Session) -> Transition>;

/// What a list holds. It is made anew whenever that may have changed.
#[derive(Default)]
struct Rows {
    heading: String,
    note: String,
    items: Vec<Item>,
    deeds: Vec<Deed>,
}

impl Rows {
    fn new(heading: String, note: String) -> Self {
        Self { heading, note, ..Self::default() }
    }

    fn add(&mut self, label: String, value: String, deed: impl Fn(&mut Session) -> Transition + 'static) {
        self.items.push(Item { label, value: Some(value).filter(|value| !value.is_empty()) });
        self.deeds.push(Box::new(deed));
    }
}

pub struct ListScreen {
    subject: Subject,
    typed: String,
    rows: Rows,
    pub focus: usize,
}

impl ListScreen {
    pub fn new(subject: Subject, session: &mut Session) -> Self {
        let mut list = Self { subject, typed: String::new(), rows: Rows::default(), focus: 0 };
        list.fill(session);
        list
    }

    /// Takes a key if it is for typing, and says whether it was.
    pub fn take_key(&mut self, press: &Press, session: &mut Session) -> bool {
        let text = if press.label == "Space" { " " } else { &press.label };
        match text {
            _ if press.ctrl || !self.takes_text() => return false,
            "Backspace" => _ = self.typed.pop(),
            "Delete" if matches!(self.subject, Subject::Snapshots) => {
                positions::delete_snapshot(self.focus, session)
            }
            _ if text.chars().count() != 1 => return false,
            _ => self.typed = (self.typed.clone() + text).chars().take(LONGEST_TYPED).collect(),
        }
        self.fill(session);
        true
    }

    pub fn act(&mut self, action: Action, paging: Paging, session: &mut Session) -> Transition {
        let count = self.rows.items.len();
        match action {
            Action::Confirm if self.focus < count => return self.rows.deeds[self.focus](session),
            Action::Go(Dir::Up) => self.focus = (self.focus + count - 1) % count,
            Action::Go(Dir::Down) => self.focus = (self.focus + 1) % count,
            Action::NextLevel => self.focus = (self.focus + paging.per_page).min(count - 1),
            Action::PreviousLevel => self.focus = self.focus.saturating_sub(paging.per_page),
            _ => {}
        }
        Transition::Stay
    }

    pub fn menu(&self) -> Menu<'_> {
        let typed = self.takes_text().then(|| format!("› {}▏", self.typed));
        let Rows { heading, note, items, .. } = &self.rows;
        Menu {
            heading: heading.clone(),
            paragraphs: [note.clone()].into_iter().chain(typed).collect(),
            items: items.clone(),
            focus: self.focus,
            ..Menu::default()
        }
    }

    fn takes_text(&self) -> bool {
        matches!(self.subject, Subject::Levels | Subject::Snapshots)
    }

    fn fill(&mut self, session: &mut Session) {
        self.rows = match &self.subject {
            Subject::Extras => extras(session),
            Subject::Library => collections::library(session),
            Subject::Files { folder, imports } => collections::files(folder, *imports, session),
            Subject::Levels => collections::levels(self.typed.trim(), session),
            Subject::Solutions => positions::solutions(session),
            Subject::Solution(win) => positions::solution(win),
            Subject::Snapshots => positions::snapshots(self.typed.trim(), session),
        };
        self.rows.add(t!("back"), String::new(), |_| Transition::Back);
        self.focus = 0;
    }
}

fn extras(session: &Session) -> Rows {
    let mut rows = Rows::new(t!("extras"), String::new());
    for action in Action::all().filter(|&action| matches!(action, Action::Extra(_)) && session.offers(action))
    {
        rows.add(action.label(), session.profile.keymap().name(action), move |_| Transition::Act(action));
    }
    rows
}

/// What an extra does that needs nothing of the level screen's. `None` for the others.
pub fn open(extra: Extra, session: &mut Session) -> Option<Transition> {
    Some(match extra {
        Extra::Library => Transition::List(Subject::Library),
        Extra::Find => Transition::List(Subject::Levels),
        Extra::Solutions => Transition::List(Subject::Solutions),
        Extra::Snapshots => Transition::List(Subject::Snapshots),
        Extra::NextUnsolved => collections::next_unsolved(session),
        Extra::Optimize => positions::optimize_own(session),
        Extra::Reverse => positions::play_backwards(session),
        Extra::Timeline | Extra::Turn | Extra::Mirror => return None,
    })
}

/// Back to the level, with a notice.
fn tell(notice: String, session: &mut Session) -> Transition {
    session.set_notice(notice);
    Transition::Resume
}
