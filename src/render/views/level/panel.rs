//! What is said of a level round its board.

use crate::game::{Game, Status};
use crate::language::translated;
use crate::level::Level;
use crate::level::manifest::Show;

/// The most counters of mods in the bar. Any more are written below the board.
const MOST_COUNTERS: usize = 3;
/// The longest value of a counter in the bar, in characters.
const COUNTER_LENGTH: usize = 9;

/// What a mod says: a counter's label, if it is one, and the text.
pub type Readout = (Option<String>, String);

/// Everything that the bar and the lesson show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    /// The title of the level's pack.
    pub pack: String,
    pub title: String,
    pub author: String,
    pub notes: String,
    pub footnote: String,
    /// The level's place in its pack, from 1.
    pub number: usize,
    /// How many levels the pack has.
    pub count: usize,
    pub moves: usize,
    /// `None` where nothing can be pushed.
    pub pushes: Option<usize>,
    /// The fewest moves known to win.
    pub par: Option<usize>,
    /// The player's fewest moves, and fewest pushes.
    pub best: Option<(usize, usize)>,
    pub status: Status,
    /// A hint or a playback has been used.
    pub is_hinted: bool,
    pub is_replay: bool,
    /// It is a hub, where nothing is counted.
    pub is_hub: bool,
    /// The rules answer the action key, or clicks, which the keyboard makes with it.
    pub has_action: bool,
    pub has_right_clicks: bool,
    pub has_drags: bool,
    /// The rules have inputs on cells, and the arrows do not bring up the cursor for them.
    pub has_hidden_cursor: bool,
    pub has_selection: bool,
    pub has_spoiler: bool,
    pub is_shuffled: bool,
    pub show: Show,
}

impl Panel {
    /// For level `number` of `count`. It has no game if it has never loaded.
    pub fn new(level: &Level, number: usize, count: usize, game: Option<&Game>) -> Self {
        Self {
            pack: String::new(),
            title: level.description.title.clone(),
            author: level.description.author.clone(),
            notes: level.description.notes.clone(),
            footnote: level.description.footnote.clone(),
            number,
            count,
            moves: game.map_or(0, Game::moves),
            pushes: game.filter(|game| game.pieces().has_pushes()).map(Game::pushes),
            par: game.map_or(level.par, |game| game.level().par),
            best: None,
            status: game.map(Game::status).cloned().unwrap_or_default(),
            is_hinted: false,
            is_replay: false,
            is_hub: false,
            has_action: game.is_some_and(|game| game.pieces().has_action() || game.pieces().has_clicks()),
            has_right_clicks: game.is_some_and(|game| game.pieces().has_right_clicks()),
            has_drags: game.is_some_and(|game| game.pieces().has_drags()),
            has_hidden_cursor: game
                .is_some_and(|game| game.pieces().needs_cursor() && game.pieces().focus().is_some()),
            has_selection: game.is_some_and(|game| game.pieces().has_selection()),
            has_spoiler: !level.description.spoiler.is_empty(),
            is_shuffled: game.is_some_and(Game::is_shuffled),
            show: Show::default(),
        }
    }
}

/// The names and values of the mods' counters in the bar, and their lines of text.
pub fn sort_readouts(readouts: &[Readout]) -> (Vec<(String, String)>, Vec<String>) {
    let (mut counters, mut captions) = (Vec::new(), Vec::new());
    for (label, text) in readouts {
        let text = translated(text);
        match label.as_deref().map(translated) {
            Some(label) if counters.len() < MOST_COUNTERS && text.chars().count() <= COUNTER_LENGTH => {
                counters.push((label.to_uppercase(), text))
            }
            Some(label) => captions.push(format!("{label}: {text}")),
            None => captions.push(text),
        }
    }
    (counters, captions)
}
