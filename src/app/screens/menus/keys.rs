//! The menu in which keys are changed. A chosen action waits for its new key.

use super::Choices;
use crate::app::screens::Transition;
use crate::app::session::Session;
use crate::controls::{Action, Press};
use crate::language::t;
use crate::render::Menu;

#[derive(Default)]
pub struct Rebinding {
    pub waiting: Option<Action>,
    /// Why the last change was not made.
    refusal: Option<String>,
}

impl Rebinding {
    /// Takes a key if an action waits for one, and says whether it did.
    pub fn take(&mut self, press: &Press, session: &mut Session) -> bool {
        let Some(action) = self.waiting.take_if(|_| press.is_bindable()) else { return false };
        if press.label != "Escape" {
            self.refusal = session
                .profile
                .bind(action, Some(press).filter(|press| press.label != "Delete"))
                .err()
                .map(|problem| problem.headline());
        }
        true
    }

    pub fn choices(&self, session: &Session) -> Choices<'_> {
        let (keys, how) = (
            session.profile.keymap(),
            self.waiting.map_or_else(|| t!("keys-how"), |action| t!("keys-waiting", action = action.label())),
        );
        let menu = Menu {
            heading: t!("settings-keys"),
            paragraphs: vec![how],
            notice: self.refusal.as_deref(),
            ..Menu::default()
        };
        let mut choices = Choices::new(menu).item(t!("back"), Transition::Back);
        for action in Action::all().filter(|&action| session.offers(action)) {
            let names = if self.waiting == Some(action) {
                "…".into()
            } else {
                keys.names(action).collect::<Vec<_>>().join("  ")
            };
            choices = choices.valued(action.label(), Some(names), Transition::Act(action));
        }
        choices
    }
}
