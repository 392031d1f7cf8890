//! The pages of a level's notes and of its spoiler.

use crate::app::command::{Command, PlayCommand};
use crate::app::model::Model;
use crate::controls::Topic;
use crate::game::stored_win;
use crate::language::t;
use crate::render::{Page, moves_in_signs};

/// How many of the last moves follow the notes.
const LISTED_MOVES: usize = 128;

/// Which text is open above the board, and where.
#[derive(Default)]
pub struct Reading {
    topic: Option<Topic>,
    text: String,
    /// How much of it is the level's own.
    own_length: usize,
    /// Where the page on show starts, in bytes.
    start: usize,
    /// Where the next page starts. Only drawing this one tells.
    next: Option<usize>,
}

impl Reading {
    /// Opens a text, turns its page, or after the last page closes it.
    /// A level without a spoiler shows its stored solution, which counts as help.
    pub fn turn(&mut self, topic: Topic, model: &Model) -> Command {
        let mut command = Command::Redraw;
        let mut text = text_of(topic, model);
        let own_length = text.len();
        if text.is_empty()
            && topic == Topic::Spoiler
            && let Some(game) = model.game().filter(|game| !game.level().records.is_empty())
        {
            let Some(won) = stored_win(game.level(), &model.playlist.library().mod_files()) else {
                return Command::Notice(t!("no-stored-win"));
            };
            text = moves_in_signs(&won.pieces().last_moves(won.steps()));
            if !model.is_won() {
                command = PlayCommand::MarkHelped.into();
            }
        }
        if topic == Topic::Notes {
            text = [text, standing(model)].join("\n\n").trim().to_owned();
        }
        if text.is_empty() {
            command = Command::Notice(t!("nothing-to-read"));
        }
        match self.next.take() {
            _ if self.topic != Some(topic) => self.open(topic, text, own_length),
            Some(next) => self.start = next,
            None => *self = Self::default(),
        }
        command
    }

    /// Starts again if a save has changed the text.
    pub fn follow(&mut self, model: &Model) {
        let Some(topic) = self.topic else { return };
        let text = text_of(topic, model);
        let length = text.len();
        if !self.text.starts_with(&text) || self.own_length != length {
            self.open(topic, text, length);
        }
    }

    pub fn page(&self) -> Option<Page<'_>> {
        Some(Page { topic: self.topic?, text: &self.text[self.start..] })
    }

    /// Takes note of how many bytes of the page's text did not fit.
    pub fn left_over(&mut self, bytes: usize) {
        self.next = (bytes > 0).then(|| self.text.len() - bytes);
    }

    fn open(&mut self, topic: Topic, text: String, own_length: usize) {
        *self = Self { topic: (!text.is_empty()).then_some(topic), text, own_length, start: 0, next: None };
    }
}

/// The player's bests, and the latest moves.
fn standing(model: &Model) -> String {
    let Some(game) = model.game() else { return String::new() };
    let best = model.profile.bests.as_ref().map(|bests| {
        let pushes = game
            .pieces()
            .has_pushes()
            .then(|| format!(", {}", t!("progress-fewest-pushes", pushes = bests.by_pushes.pushes)));
        t!("progress-best", moves = bests.by_moves.moves) + &pushes.unwrap_or_default()
    });
    let moves = (game.steps() > 0)
        .then(|| t!("last-moves", moves = moves_in_signs(&game.pieces().last_moves(LISTED_MOVES))));
    best.into_iter().chain(moves).collect::<Vec<_>>().join("\n")
}

fn text_of(topic: Topic, model: &Model) -> String {
    let description = &model.playlist.translated_level().description;
    match topic {
        Topic::Notes => {
            model.keymap().fill_in(format!("{}\n\n{}", description.notes, description.footnote).trim())
        }
        Topic::Spoiler => description.spoiler.clone(),
    }
}
