//! The list of actions and their keys.

use super::Transition;
use crate::controls::Action;
use crate::render::Paging;
use crate::world::Dir;

#[derive(Default)]
pub struct Help {
    /// A row of the page on show.
    pub row: usize,
}

impl Help {
    pub fn act(&mut self, action: Action, Paging { per_page, .. }: Paging) -> Transition {
        let first = self.row / per_page * per_page;
        match action {
            Action::Go(Dir::Up | Dir::Left) | Action::PreviousLevel => {
                self.row = first.saturating_sub(per_page)
            }
            Action::Go(_) | Action::NextLevel => self.row = first + per_page,
            Action::Confirm => return Transition::Back,
            _ => {}
        }
        Transition::Stay
    }
}
