//! Searches from a position in which the player has made notes.
//!
//! A search makes no notes, but one of the player's may bar the way, as a flag keeps a cell from being opened. Making a note
//! again usually takes it away, so the search starts from the position in which all have been made again.

use super::find_win;
use crate::game::{Game, Status};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::solve::{Assumption, Budget, Found, Metric, Start};

/// Like [`find_win`], but the win may begin by taking some of the player's notes away.
pub fn find_win_past_notes(
    start: &Start,
    game: &mut Game,
    optimal: Option<Metric>,
    budget: &Budget,
) -> Result<(Found, Vec<Assumption>), Problem> {
    let notes = standing_notes(game);
    if !notes.is_empty() {
        let cleared = followed_by(start, &notes);
        let mut cleared_game = cleared.game()?;
        if *cleared_game.status() == Status::Playing && cleared_game.moves() == game.moves() {
            match find_win(&cleared, &mut cleared_game, optimal, budget)? {
                (Found::Path(win, metric), assumes) => {
                    let needed = needed_notes(start, notes, &win, cleared_game, budget)?;
                    return Ok((Found::Path([needed, win].concat(), metric), assumes));
                }
                unknown @ (Found::GaveUp, _) => return Ok(unknown),
                (Found::Impossible, _) => {}
            }
        }
    }
    find_win(start, game, optimal, budget)
}

/// The notes that have been made an odd number of times, the latest first.
fn standing_notes(game: &Game) -> Vec<Input> {
    let mut notes = Vec::new();
    for input in game.free_inputs().filter(|&input| game.engine().book().may_be_note(input)) {
        match notes.iter().position(|&note| note == input) {
            Some(index) => _ = notes.remove(index),
            None => notes.push(input),
        }
    }
    notes.reverse();
    notes
}

/// Those of the notes that must be made again for `win` to win in as few moves as it does from `cleared`.
fn needed_notes(
    start: &Start,
    mut notes: Vec<Input>,
    win: &[Input],
    mut cleared: Game,
    budget: &Budget,
) -> Result<Vec<Input>, Problem> {
    cleared.play_all(win)?;
    let wins_after = |notes: &[Input]| {
        let game = followed_by(start, &[notes, win].concat()).game();
        game.is_ok_and(|game| game.is_won() && game.moves() == cleared.moves())
    };
    if wins_after(&[]) {
        return Ok(Vec::new());
    }
    for index in (0..notes.len()).rev().take_while(|_| !budget.is_spent()) {
        let note = notes.remove(index);
        if !wins_after(&notes) {
            notes.insert(index, note);
        }
    }
    Ok(notes)
}

fn followed_by(start: &Start, inputs: &[Input]) -> Start {
    Start { inputs: [&start.inputs[..], inputs].concat(), ..start.clone() }
}
