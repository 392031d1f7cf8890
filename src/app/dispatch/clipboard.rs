//! Levels and moves, to and from the clipboard.

use std::path::Path;

use super::{levels, play};
use crate::app::model::Model;
use crate::app::playlist::Library;
use crate::game::won_by;
use crate::language::t;
use crate::level::moves::{self, Input};
use crate::level::{Pack, puzzle_key};
use crate::problem::Problem;

/// The most inputs that can be pasted. The window plays them before its next frame.
const MOST_PASTED: usize = 100_000;

/// With a notice, the player is told that or why it failed, and a won level stays on show.
pub fn copy(model: &mut Model, text: String, notice: Option<String>) {
    let outcome = model.platform.set_clipboard_text(text);
    if let Some(notice) = notice {
        model.board.advance_at = None;
        model
            .shown_play_mut()
            .set_notice(outcome.map_or_else(|why| t!("not-copied", why = why), |()| notice));
    }
}

pub fn copy_moves(model: &mut Model) {
    let replayed = model.board.replay.as_mut().and_then(|replay| replay.notation());
    match replayed.or_else(|| model.game().map(|game| (game.notation(), game.moves()))) {
        Some((text, _)) if text.is_empty() => model.set_notice(t!("no-moves-to-copy")),
        Some((text, moves)) => copy(model, text, Some(t!("copied-moves", moves = moves))),
        None => {}
    }
}

pub fn paste(model: &mut Model) {
    if let Err(notice) = try_paste(model) {
        model.set_notice(notice);
    }
}

/// Reads the clipboard as moves, or else as levels. An error is a notice for the player.
fn try_paste(model: &mut Model) -> Result<(), String> {
    let text = model.platform.clipboard_text().map_err(|why| t!("not-pasted", why = why))?;
    let library = model.playlist.library();
    match moves::parse(&text) {
        Ok(inputs) if inputs.len() > MOST_PASTED || inputs.iter().any(|input| input.is_history()) => {
            return Err(t!("pasted-unfit", most = MOST_PASTED));
        }
        // Dots alone, as in `...` or `1.`, are moves only where there is a clock.
        Ok(inputs) if inputs.iter().any(|&input| input != Input::Tick || model.tick_interval().is_some()) => {
            // A whole solution is played from the start, and anything else from the present position.
            if model.game().is_some_and(|game| won_by(game.level(), &library.mod_files(), &text).is_some()) {
                play::input(model, Input::Restart);
            }
            model.playlist.play.hinted = true;
            play::input_group(model, &inputs);
            play::stop_activity(model);
            model.clock.stop();
        }
        moves => match (pasted_pack(&text), moves) {
            (Ok(pack), _) => levels::switch(model, Library::of(library.disk(), vec![pack])),
            // One line is likelier to have been meant as moves.
            (Err(_), Err(problem)) if !text.trim().contains('\n') => {
                return Err(t!("pasted-neither", why = problem.message()));
            }
            (Err(problem), _) => return Err(t!("pasted-neither", why = problem.headline())),
        },
    }
    Ok(())
}

/// It is named after its first board, so that each pasted level has progress of its own.
fn pasted_pack(text: &str) -> Result<Pack, Problem> {
    // The text is decoded already, whatever encoding it declares.
    let parse = |name: &str| Pack::parse_as(Path::new(name), text.as_bytes(), Some(encoding_rs::UTF_8));
    let first = parse("clipboard")?;
    let name = format!("clipboard-{}", &puzzle_key(&first.levels[0])[24..]);
    Ok(Pack { title: if first.title.is_empty() { t!("pasted") } else { first.title }, ..parse(&name)? })
}

#[cfg(test)]
mod tests {
    #[test]
    fn pasted_xml_is_not_decoded_again() {
        let xml = "<?xml version='1.0' encoding='ISO-8859-1'?>\
                   <SokobanLevels><Level Id='Año'><L>@$.</L></Level></SokobanLevels>";
        assert_eq!(super::pasted_pack(xml).unwrap().levels[0].description.title, "Año");
    }
}
