//! What a player is offered: by the program that they run, and by the game.

use crate::controls::{self, Action, Group, Request};
use crate::level::manifest::Offer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Gridmoon itself, which opens any levels.
    Studio,
    /// A game that has been exported as a program.
    Program,
    /// A game that has been exported as a page, which has no files to edit.
    Page,
}

impl Edition {
    /// The actions that are not to be had.
    pub fn withheld(self, offer: Offer) -> Vec<Action> {
        use Action::*;
        let extras: Vec<_> = Action::all().filter(|action| action.group() == Group::Extras).collect();
        let groups: [(bool, &[Action]); 9] = [
            (self == Self::Studio, &[Open, Paste, CopyLevel, CopyMoves, CopyTest, Inspect]),
            (self == Self::Studio, &extras),
            (offer.hints, &[Extra(controls::Extra::Solutions), Extra(controls::Extra::Optimize)]),
            (offer.editor && self != Self::Page, &[Edit]),
            (self == Self::Studio && (offer.editor || offer.verdicts), &[Health]),
            (offer.hints, &[Ask(Request::Hint), Ask(Request::Play)]),
            (offer.warnings, &[ToggleWarnings]),
            (offer.hints || offer.warnings, &[Ask(Request::Rewind)]),
            (offer.hints || offer.verdicts, &[Ask(Request::SearchLonger)]),
        ];
        groups
            .into_iter()
            .filter(|(is_offered, _)| !is_offered)
            .flat_map(|(_, actions)| actions)
            .copied()
            .collect()
    }
}
