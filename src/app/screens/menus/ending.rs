//! The screen after the last level.

use super::Choices;
use crate::app::command::{Command, MenuId, ScreenId};
use crate::app::model::Model;
use crate::controls::Action;
use crate::language::t;
use crate::level::Standing;
use crate::level::manifest::Part;

/// The player's bests, summed up.
#[derive(Default)]
struct Totals {
    /// Of the levels that can be won.
    count: usize,
    solved: usize,
    moves: usize,
    /// How many of those moves are over the pars.
    spare: usize,
    first_unsolved: Option<usize>,
    first_over_par: Option<usize>,
}

impl Totals {
    fn of(Model { playlist, profile, .. }: &Model) -> Self {
        let mut totals = Self::default();
        for index in (0..playlist.levels().len()).filter(|&index| !playlist.progress().is_hub(index)) {
            totals.count += 1;
            let Some(best) = playlist.best_of(index, profile) else {
                match playlist.progress().standing(index) {
                    // In an earlier version of the level.
                    Standing::Solved => totals.solved += 1,
                    Standing::Open => drop(totals.first_unsolved.get_or_insert(index)),
                    Standing::Locked => {}
                }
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

pub fn choices(model: &Model) -> Choices {
    let (playlist, progress) = (&model.playlist, model.playlist.progress());
    let has_par = |index: usize| playlist.levels()[index].par.is_some() || progress.is_hub(index);
    let Totals { count, solved, moves, spare, first_unsolved, first_over_par } = Totals::of(model);
    let show = playlist.manifest().show;
    let first_over_par = first_over_par.filter(|_| show.has(Part::Par));
    let invitation = match (first_unsolved, first_over_par) {
        (Some(_), _) => t!("ending-unsolved"),
        _ if !show.has(Part::Moves) => String::new(),
        (None, Some(_)) => t!("ending-over-par", moves = spare),
        (None, None) if show.has(Part::Par) && (0..playlist.levels().len()).all(has_par) => {
            t!("ending-at-par")
        }
        (None, None) => t!("ending-no-par"),
    };
    let total = if show.has(Part::Moves) {
        t!("ending-total", solved = solved, count = count, moves = moves)
    } else {
        t!("ending-solved", solved = solved, count = count)
    };
    let (mut menu, again) =
        (Choices::new(t!("ending"), [total, invitation]), first_unsolved.or(first_over_par).unwrap_or(0));
    menu.add(Action::Levels.label(), ScreenId::Browser);
    menu.add(t!("ending-again", number = again + 1), Command::Enter(again));
    menu.add(t!("to-title"), MenuId::Title);
    menu.add_quit(model);
    menu
}
