//! Levels and moves, to and from the clipboard.

use std::path::Path;
use std::time::Instant;

use super::LevelScreen;
use super::replay::Replay;
use crate::app::library::Library;
use crate::controls::Action;
use crate::game::won_by;
use crate::language::t;
use crate::level::moves::{self, Input};
use crate::level::{self, Level, Pack};
use crate::problem::Problem;
use crate::store::puzzle_key;

/// The most inputs that can be pasted. The window plays them before its next frame.
const MOST_PASTED: usize = 100_000;

impl LevelScreen {
    pub(super) fn copy(&mut self, action: Action) {
        let Some(game) = self.play.game() else { return };
        let (text, done) = match action {
            Action::CopyMoves => {
                let replayed = self.replay.as_mut().and_then(Replay::notation);
                match replayed.unwrap_or_else(|| (game.notation(), game.moves())) {
                    (_, 0) => return self.play.tell(t!("no-moves-to-copy")),
                    (text, moves) => (Ok(text), t!("copied-moves", moves = moves)),
                }
            }
            Action::CopyLevel => (self.level_text(), t!("copied-level")),
            _ => (Ok(crate::game::attempt_as_test(game)), t!("copied-test")),
        };
        self.move_on_at = None;
        let text = text.map_err(|problem| problem.message().to_owned());
        let copied = text.and_then(|text| self.clipboard.copy(text).map_err(|error| error.to_string()));
        self.shown_mut().tell(copied.map_or_else(|why| t!("not-copied", why = why), |()| done));
    }

    pub(super) fn paste(&mut self, now: Instant) {
        match self.clipboard.paste() {
            Ok(text) => self.take_in(&text, now),
            Err(error) => self.play.tell(t!("not-pasted", why = error.to_string())),
        }
    }

    /// Plays a text if it is moves, and else opens it as levels.
    pub(super) fn take_in(&mut self, text: &str, now: Instant) {
        match moves::parse(text) {
            Ok(inputs) if !inputs.is_empty() => self.take_moves(text, &inputs, now),
            moves => match (pasted_pack(text), moves) {
                (Ok(pack), _) => self.switch(Library::of(vec![pack])),
                // One line is likelier to have been meant as moves.
                (Err(_), Err(problem)) if !text.trim().contains('\n') => {
                    self.play.tell(t!("pasted-neither", why = problem.message()));
                }
                (Err(problem), _) => self.play.tell(t!("pasted-neither", why = problem.headline())),
            },
        }
    }

    /// The level without its answers: as Sokoban programs read it if it is classic, else as TOML.
    pub(super) fn level_text(&self) -> Result<String, Problem> {
        let whole = self.overrides.apply(&self.levels[self.current]);
        let mut level = Level { records: Vec::new(), tests: Vec::new(), ..whole };
        level.description.spoiler.clear();
        let write = |level, name: &str| {
            level::write(&Pack { levels: vec![level], ..Pack::default() }, Path::new(name))
        };
        let (text, _) = write(Level { par: None, ..level.clone() }, "level.sok")
            .or_else(|_| write(level, "level.toml"))?;
        Ok(text)
    }

    /// A whole solution is played from the start, and anything else from the present position.
    fn take_moves(&mut self, text: &str, inputs: &[Input], now: Instant) {
        if inputs.len() > MOST_PASTED || inputs.iter().any(|input| input.is_history()) {
            return self.play.tell(t!("pasted-unfit", most = MOST_PASTED));
        }
        let files = self.library.mod_files();
        if self.play.game().is_some_and(|game| won_by(game.level(), &files, text).is_some()) {
            self.apply(Input::Restart, now);
        }
        self.play.hinted = true;
        self.input_group(inputs, now);
        self.move_on_at = None;
    }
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
