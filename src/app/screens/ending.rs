//! The screen after the last level.

use super::menu::{Choice, Choices};
use super::{LevelScreen, Name};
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
    pub fn of(level: &mut LevelScreen) -> Self {
        let mut totals = Self::default();
        for index in 0..level.levels().len() {
            let Some(best) = level.best_of(index) else {
                totals.first_unsolved.get_or_insert(index);
                continue;
            };
            let spare = level.levels()[index].par.map_or(0, |par| best.moves.saturating_sub(par));
            totals.first_over_par = totals.first_over_par.or((spare > 0).then_some(index));
            totals.solved += 1;
            totals.moves += best.moves;
            totals.spare += spare;
        }
        totals
    }
}

pub fn choices(level: &LevelScreen, totals: Totals) -> Choices<'_> {
    let Totals { solved, moves, spare, first_unsolved, first_over_par } = totals;
    let invitation = match (first_unsolved, first_over_par) {
        (Some(_), _) => t!("ending-unsolved"),
        (None, Some(_)) => t!("ending-over-par", moves = spare),
        (None, None) if level.levels().iter().all(|level| level.par.is_some()) => t!("ending-at-par"),
        (None, None) => t!("ending-no-par"),
    };
    let paragraphs =
        vec![t!("ending-total", solved = solved, count = level.levels().len(), moves = moves), invitation];
    let again = first_unsolved.or(first_over_par).unwrap_or(0);
    Choices::new(Menu { heading: t!("ending"), paragraphs, picture: level.play().scene(), ..Menu::default() })
        .item(Action::Levels.label(), Choice::Open(Name::Browser))
        .item(t!("ending-again", number = again + 1), Choice::Enter(again))
        .item(t!("to-title"), Choice::Open(Name::Title))
        .item(t!("quit"), Choice::Quit)
}
