//! What the window tells the outside.

use serde::{Serialize, Serializer};

use crate::game::Report;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::solve::{Assumption, Metric};

/// Something that happened, and the position right after it. It serialises as a line of `play --json`.
#[derive(Serialize)]
pub struct Event {
    #[serde(rename = "event")]
    pub kind: Kind,
    /// The level's number, from 1.
    pub level: usize,
    pub title: String,
    /// The name of the screen that has opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screen: Option<&'static str>,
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
pub enum Kind {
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

impl From<Input> for Kind {
    fn from(input: Input) -> Self {
        match input {
            Input::Go(_) | Input::Action | Input::Click { .. } => Self::Move,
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
