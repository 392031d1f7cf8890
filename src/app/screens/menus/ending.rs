//! The screen after the last level.

use super::Choices;
use crate::app::playlist::Playlist;
use crate::app::profile::Profile;
use crate::app::screens::{ScreenName, Transition};
use crate::controls::Action;
use crate::language::t;
use crate::render::Menu;

/// The player's bests, summed up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    solved: usize,
    moves: usize,
    /// How many of those moves are over the pars.
    spare: usize,
    first_unsolved: Option<usize>,
    first_over_par: Option<usize>,
}

impl Totals {
    pub fn of(playlist: &Playlist, profile: &mut Profile) -> Self {
        let mut totals = Self::default();
        for index in 0..playlist.levels().len() {
            let Some(best) = playlist.best_of(index, profile) else {
                totals.first_unsolved.get_or_insert(index);
                continue;
            };
            let spare = playlist.levels()[index].par.map_or(0, |par| best.moves.saturating_sub(par));
            totals.first_over_par = totals.first_over_par.or((spare > 0).then_some(index));
            totals.solved += 1;
            totals.moves += best.moves;
            totals.spare += spare;
        }
        totals
    }
}

pub fn choices(playlist: &Playlist, totals: Totals) -> Choices<'_> {
    let Totals { solved, moves, spare, first_unsolved, first_over_par } = totals;
    let invitation = match (first_unsolved, first_over_par) {
        (Some(_), _) => t!("ending-unsolved"),
        (None, Some(_)) => t!("ending-over-par", moves = spare),
        (None, None) if playlist.levels().iter().all(|level| level.par.is_some()) => t!("ending-at-par"),
        (None, None) => t!("ending-no-par"),
    };
    let paragraphs =
        vec![t!("ending-total", solved = solved, count = playlist.levels().len(), moves = moves), invitation];
    let again = first_unsolved.or(first_over_par).unwrap_or(0);
    Choices::new(Menu {
        heading: t!("ending"),
        paragraphs,
        picture: playlist.play.scene(),
        ..Menu::default()
    })
    .item(Action::Levels.label(), Transition::Open(ScreenName::Browser))
    .item(t!("ending-again", number = again + 1), Transition::Enter(again))
    .item(t!("to-title"), Transition::Open(ScreenName::Title))
    .item(t!("quit"), Transition::Quit)
}
