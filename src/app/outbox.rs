//! What the app has for the platform to collect: events, sounds and requests.

use serde::{Serialize, Serializer};

use super::playlist::Playlist;
use super::ports::{PlatformRequest, Sound};
use crate::game::{Game, Report};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::solve::{self, Assumption, Metric};

#[derive(Default)]
pub struct Outbox {
    /// What the next frame will be the first to show.
    pub events: Vec<AppEvent>,
    /// What goes with the last frame.
    pub sounds: Vec<Sound>,
    pub requests: Vec<PlatformRequest>,
    /// Whether events carry the position. On a large board it takes time to report.
    pub reports_positions: bool,
}

impl Outbox {
    /// Adds an event of the level on show.
    pub fn report(&mut self, event: AppEvent, playlist: &Playlist) {
        let game = playlist.play.game();
        let report = game.filter(|_| self.reports_positions).map(solve::report);
        let hinted = game.is_some_and(Game::is_won).then_some(playlist.play.hinted);
        self.events.push(AppEvent { report, hinted, ..event });
    }
}

/// Something that happened, and the position right after it. It serialises as a line of `play --json`.
#[derive(Serialize)]
pub struct AppEvent {
    #[serde(rename = "event")]
    pub kind: EventKind,
    /// The level's number, from 1.
    pub level: usize,
    pub title: String,
    /// The name of the screen that has opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screen: Option<ScreenName>,
    /// `None` for a level that has never loaded.
    #[serde(flatten)]
    pub report: Option<Report>,
    /// For a win: whether a hint or a playback came before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hinted: Option<bool>,
    #[serde(flatten)]
    pub finding: Option<Finding>,
    #[serde(rename = "message", serialize_with = "as_text", skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem>,
}

impl AppEvent {
    /// With no more than the number and title of the level on show.
    pub fn new(kind: EventKind, playlist: &Playlist) -> Self {
        let (level, title) = (playlist.current() + 1, playlist.level().description.title.clone());
        Self { kind, level, title, screen: None, report: None, hinted: None, finding: None, problem: None }
    }
}

/// The stack holds one screen of each name at most. Events carry it as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScreenName {
    Title,
    #[serde(rename = "levels")]
    Browser,
    Health,
    Level,
    #[serde(rename = "menu")]
    Pause,
    Share,
    Settings,
    Help,
    Ending,
    Editor,
    Story,
    Keys,
    List,
}

/// The verdict on a level from its start, in the fields of `solve --json`.
#[derive(Serialize)]
pub struct Finding {
    pub verdict: &'static str,
    pub solution: Option<String>,
    pub optimal: Option<Metric>,
    pub assumes: Vec<Assumption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Start,
    Move,
    Select,
    Undo,
    Redo,
    Restart,
    Reload,
    Error,
    Verdict,
    Screen,
}

impl From<Input> for EventKind {
    fn from(input: Input) -> Self {
        match input {
            Input::Go(_) | Input::Action | Input::Named(_) | Input::Tick => Self::Move,
            Input::Click { .. } | Input::RightClick { .. } | Input::Drag { .. } | Input::Choose { .. } => {
                Self::Move
            }
            Input::Select(_) | Input::Deselect => Self::Select,
            Input::Undo => Self::Undo,
            Input::Redo => Self::Redo,
            Input::Restart => Self::Restart,
        }
    }
}

fn as_text<S: Serializer>(problem: &Option<Problem>, out: S) -> Result<S::Ok, S::Error> {
    problem.as_ref().map(Problem::to_string).serialize(out)
}
