//! What the advisor has to say, and its words for that.

use crate::controls::{Action, Device, Keymap, Request};
use crate::game::{Movers, NextAction, Preview};
use crate::language::t;
use crate::level::moves::Input;
use crate::render::{AdviceView, Label, Tone};
use crate::solve::Assumption;
use crate::world::{Orientation, Pos};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    pub badge: Option<Badge>,
    pub dead_boxes: Vec<Pos>,
    pub tip: Option<Tip>,
}

/// The verdict on the level from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Badge {
    pub solvability: Solvability,
    /// The mods' words that it rests on.
    pub assumes: Vec<Assumption>,
    pub remark: Option<Remark>,
}

/// The numbers are moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvability {
    Searching,
    /// Solved, and the search for fewer moves goes on.
    Shortening(usize),
    /// Solved, and the search for fewer moves gave up.
    Within(usize),
    Fewest(usize),
    Unsolvable,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The solution stored on this line does not win.
    Broken(usize),
    /// The best stored solution has this many moves, which is more than are needed.
    Beaten(usize),
    /// The message of the error that ended the search.
    Failed(String),
}

/// A word on the position in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tip {
    Searching,
    NoneFound,
    /// No win was found from here, but one is known from this many moves back.
    GoBack(usize),
    /// Not even the level's start can be won.
    Hopeless,
    DeadEnd {
        has_dead_box: bool,
        /// How many moves a rewind takes back, once that is known.
        back: Option<usize>,
    },
    Hint(Preview),
    /// A hint of more than its first step.
    NextAction(Preview, NextAction),
    Playing,
    Paused(Preview),
}

impl Advice {
    /// With its directions as they are seen on a board that is turned.
    pub fn seen(mut self, orientation: Orientation) -> Self {
        if let Some(Tip::Hint(preview) | Tip::NextAction(preview, _) | Tip::Paused(preview)) = &mut self.tip
            && let Input::Go(dir) = &mut preview.made.input
        {
            *dir = orientation.dir(*dir);
        }
        self
    }

    pub fn view(&self, keys: &Keymap) -> AdviceView {
        let hint = match &self.tip {
            Some(Tip::Hint(preview) | Tip::NextAction(preview, _) | Tip::Paused(preview)) => {
                Some(preview.clone())
            }
            _ => None,
        };
        AdviceView {
            badges: self
                .badge
                .as_ref()
                .map(|badge| badge.labels(&keys.instruction_here(Action::Ask(Request::SearchLonger))))
                .unwrap_or_default(),
            dead_boxes: self.dead_boxes.clone(),
            hint,
            next_action: if let Some(Tip::NextAction(_, next_action)) = &self.tip {
                next_action.clone()
            } else {
                NextAction::default()
            },
            tip: self.tip.as_ref().map(|tip| tip.label(keys)),
        }
    }
}

impl Badge {
    /// `longer` says how to ask for a longer search.
    pub fn labels(&self, longer: &str) -> Vec<Label> {
        let tone = match self.solvability {
            Solvability::Searching | Solvability::Unknown => Tone::Neutral,
            Solvability::Shortening(_) | Solvability::Within(_) | Solvability::Fewest(_) => Tone::Good,
            Solvability::Unsolvable => Tone::Bad,
        };
        let label = |text, tone| Label { text, tone, action: Some(Action::Ask(Request::SearchLonger)) };
        let remark = self.remark.as_ref().map(|it| label(remark(it), Tone::Notable));
        [label(verdict(self, longer), tone)].into_iter().chain(remark).collect()
    }
}

impl Tip {
    fn label(&self, keys: &Keymap) -> Label {
        let (tone, request) = match self {
            Self::Hopeless | Self::DeadEnd { .. } => (Tone::Bad, Some(Request::Rewind)),
            Self::GoBack(_) => (Tone::Notable, Some(Request::Rewind)),
            // A click on a hint must not give the rest away.
            Self::Hint(_) | Self::NextAction(..) => (Tone::Good, None),
            Self::Playing | Self::Paused(_) => (Tone::Good, Some(Request::Play)),
            Self::Searching => (Tone::Neutral, None),
            Self::NoneFound => (Tone::Neutral, Some(Request::SearchLonger)),
        };
        Label { text: tip(self, keys), tone, action: request.map(Action::Ask) }
    }
}

fn verdict(badge: &Badge, longer: &str) -> String {
    let verdict = solvability(badge.solvability, longer);
    match &badge.assumes[..] {
        [] => verdict,
        assumes => t!("badge-assumes", verdict = verdict, names = Assumption::list(assumes)),
    }
}

fn solvability(solvability: Solvability, longer: &str) -> String {
    match solvability {
        Solvability::Searching => t!("searching"),
        Solvability::Shortening(moves) => t!("badge-shortening", moves = moves),
        Solvability::Within(moves) => t!("badge-within", moves = moves, how = longer),
        Solvability::Fewest(moves) => t!("badge-fewest", moves = moves),
        Solvability::Unsolvable => t!("badge-unsolvable"),
        Solvability::Unknown => t!("badge-unknown", how = longer),
    }
}

fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Broken(line) => t!("remark-broken", line = *line),
        Remark::Beaten(moves) => t!("remark-beaten", moves = *moves),
        Remark::Failed(message) => t!("remark-failed", why = message),
    }
}

fn tip(tip: &Tip, keys: &Keymap) -> String {
    let how = |request| keys.instruction_here(Action::Ask(request));
    match tip {
        Tip::Searching => t!("searching"),
        Tip::NoneFound => t!("tip-none-found", how = how(Request::SearchLonger)),
        Tip::GoBack(moves) => t!("tip-go-back", moves = *moves, how = how(Request::Rewind)),
        Tip::Hopeless => t!("tip-hopeless"),
        Tip::DeadEnd { has_dead_box, back } => {
            let cause = if *has_dead_box { t!("tip-stuck") } else { t!("tip-dead-end") };
            let (undo, rewind) = (keys.instruction(Action::Undo), how(Request::Rewind));
            match *back {
                Some(moves) => t!("tip-back", cause = cause, undo = undo, rewind = rewind, moves = moves),
                None => t!("tip-back-far", cause = cause, undo = undo, rewind = rewind),
            }
        }
        Tip::Hint(preview) => t!("tip-hint", deed = instruction(preview, keys)),
        Tip::NextAction(_, next_action) if next_action.route.is_empty() => t!("tip-walk"),
        Tip::NextAction(..) => t!("tip-push"),
        Tip::Playing => t!("tip-playing", how = how(Request::Play)),
        Tip::Paused(preview) if keys.device != Device::Keyboard => {
            t!("tip-next", deed = instruction(preview, keys), how = how(Request::Play))
        }
        Tip::Paused(preview) => {
            let [back, on] = [-1, 1].map(|steps| keys.name(Action::Step(steps)));
            t!(
                "tip-paused",
                deed = instruction(preview, keys),
                back = back,
                on = on,
                key = keys.name(Action::Ask(Request::Play))
            )
        }
    }
}

fn instruction(preview: &Preview, keys: &Keymap) -> String {
    let deed = match preview.made.input {
        Input::Go(dir) => t!("deed-go", dir = dir.name()),
        Input::Click { .. } => t!("deed-click", verb = keys.device.click_verb()),
        Input::RightClick { .. } => t!("deed-right-click", device = keys.device.id()),
        Input::Drag { dir, .. } => t!("deed-drag", dir = dir.name()),
        Input::Choose { choice, .. } if choice.is_note() => t!("deed-note", value = choice.to_string()),
        Input::Choose { choice, .. } => t!("deed-choose", value = choice.to_string()),
        Input::Named(name) => match keys.mod_action(&name.to_string()) {
            Some(action) if !keys.device.is_pointer() && keys.shortcut(action).is_some() => {
                t!("deed-named", how = keys.instruction(action), label = keys.label(action))
            }
            Some(action) => keys.instruction(action),
            None => name.to_string(),
        },
        Input::Tick => return t!("deed-wait"),
        _ => keys.instruction(Action::Confirm),
    };
    match &preview.made.movers {
        _ if !preview.needs_selecting => deed,
        Movers::All => t!("deed-deselect", deed = deed),
        Movers::Only(label) | Movers::AllBut(label) => t!("deed-select", label = label, deed = deed),
    }
}
