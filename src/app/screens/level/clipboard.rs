//! Levels and moves, to and from the clipboard.

use std::path::Path;

use super::replay::Replay;
use crate::app::playlist::{Library, Playlist};
use crate::app::profile::puzzle_key;
use crate::app::session::Session;
use crate::controls::Action;
use crate::game::won_by;
use crate::language::t;
use crate::level::moves::{self, Input};
use crate::level::{self, Level, Pack};
use crate::problem::Problem;

/// The most inputs that can be pasted. The window plays them before its next frame.
const MOST_PASTED: usize = 100_000;

/// Copies the level, the moves or a test, and says whether there was anything to copy.
pub fn copy(action: Action, mut replay: Option<&mut Replay>, session: &mut Session) -> bool {
    let Some(game) = session.game() else { return false };
    let (text, done) = match action {
        Action::CopyMoves => {
            let replayed = replay.as_mut().and_then(|replay| replay.notation());
            let (text, moves) = replayed.unwrap_or_else(|| (game.notation(), game.moves()));
            if text.is_empty() {
                session.set_notice(t!("no-moves-to-copy"));
                return false;
            }
            (Ok(text), t!("copied-moves", moves = moves))
        }
        Action::CopyLevel => (level_text(&session.playlist), t!("copied-level")),
        _ => (Ok(crate::game::attempt_as_test(game)), t!("copied-test")),
    };
    let copied =
        text.map_err(|problem| problem.message().to_owned()).and_then(|text| session.clipboard.copy(text));
    let shown = replay.map_or(&mut session.playlist.play, |replay| &mut replay.play);
    shown.set_notice(copied.map_or_else(|why| t!("not-copied", why = why), |()| done));
    true
}

/// What the clipboard holds.
pub enum Pasted {
    /// A whole solution is to be played from the start, and anything else from the present position.
    Moves {
        inputs: Vec<Input>,
        is_solution: bool,
    },
    Levels(Box<Library>),
}

/// Reads the clipboard as moves, or else as levels. An error is a notice for the player.
pub fn paste(session: &mut Session) -> Result<Pasted, String> {
    let text = session.clipboard.paste().map_err(|why| t!("not-pasted", why = why))?;
    let library = session.playlist.library();
    match moves::parse(&text) {
        Ok(inputs) if inputs.len() > MOST_PASTED || inputs.iter().any(|input| input.is_history()) => {
            Err(t!("pasted-unfit", most = MOST_PASTED))
        }
        Ok(inputs) if !inputs.is_empty() => {
            let won = session.game().and_then(|game| won_by(game.level(), &library.mod_files(), &text));
            Ok(Pasted::Moves { inputs, is_solution: won.is_some() })
        }
        moves => match (pasted_pack(&text), moves) {
            (Ok(pack), _) => Ok(Pasted::Levels(Box::new(Library::of(library.disk(), vec![pack])))),
            // One line is likelier to have been meant as moves.
            (Err(_), Err(problem)) if !text.trim().contains('\n') => {
                Err(t!("pasted-neither", why = problem.message()))
            }
            (Err(problem), _) => Err(t!("pasted-neither", why = problem.headline())),
        },
    }
}

/// The level without its answers: as Sokoban programs read it if it is classic, else as TOML.
fn level_text(playlist: &Playlist) -> Result<String, Problem> {
    let whole = playlist.overrides().apply(playlist.level());
    let mut level = Level { records: Vec::new(), tests: Vec::new(), ..whole };
    level.description.spoiler.clear();
    let write =
        |level, name: &str| level::write(&Pack { levels: vec![level], ..Pack::default() }, Path::new(name));
    let (text, _) =
        write(Level { par: None, ..level.clone() }, "level.sok").or_else(|_| write(level, "level.toml"))?;
    Ok(text)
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
