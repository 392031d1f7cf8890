//! What some inputs did, as far as it can be seen and heard.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Status;
use crate::rules::Outcome;
use crate::rules::trace::{Happening, Trace};

/// How many happenings are worth showing. A longer timeline is left empty.
const LONGEST: usize = 20_000;

/// The beats of one or more turns, with the mods' sounds and the built-in ones: steps, pushes, wins and losses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    pub beats: Vec<Vec<Happening>>,
    length: usize,
    /// The rows in which the things of the beats end up, to find them by.
    pub rows: BTreeSet<i32>,
    /// What mods have said in the last of the turns, even if that was no move.
    pub messages: Vec<Arc<str>>,
    /// The id of the level that it leads to. One that is only passed on the way is not entered.
    pub entered: Option<Arc<str>>,
}

impl Timeline {
    pub(super) fn add(&mut self, trace: Trace, outcome: &Outcome) {
        (self.messages, self.entered) = Default::default();
        for note in trace.beats.iter().flatten() {
            match &note.what {
                Happening::Message(text) if !self.messages.contains(text) => self.messages.push(text.clone()),
                Happening::Enter(id) => self.entered = Some(id.clone()),
                _ => {}
            }
        }
        let told = trace.beats.into_iter().map(|notes| notes.into_iter().map(|note| note.what).collect());
        let beats = match outcome {
            Outcome::Moved { pushed, status, .. } => beats_of_move(told.collect(), *pushed, status),
            Outcome::Nothing | Outcome::Endless => beats_of_bump(told),
        };
        self.length += beats.iter().map(Vec::len).sum::<usize>();
        self.beats.extend(beats);
        if self.length > LONGEST {
            self.beats.clear();
        }
    }
}

fn beats_of_move(mut beats: Vec<Vec<Happening>>, pushed: bool, status: &Status) -> Vec<Vec<Happening>> {
    let mut sounds = [if pushed { "push" } else { "step" }, "slide"].into_iter();
    for beat in &mut beats {
        beat.retain(|what| match what {
            Happening::Blocked { .. } => false,
            Happening::Sound(_) => true,
            _ => what.thing().is_some(),
        });
        if beat.iter().any(|what| matches!(what, Happening::Moved { .. })) {
            beat.splice(..0, sounds.next().map(Happening::sound));
        }
    }
    beats.push(match status {
        Status::Playing => Vec::new(),
        Status::Won(_) => vec![Happening::sound("win")],
        Status::Lost(_) => vec![Happening::sound("lose")],
    });
    beats.retain(|beat| !beat.is_empty());
    beats
}

/// Reduces a turn that was no move to the first beat in which something was blocked, with a bump sound.
fn beats_of_bump(beats: impl Iterator<Item = Vec<Happening>>) -> Vec<Vec<Happening>> {
    let is_blocked = |what: &Happening| matches!(what, Happening::Blocked { .. });
    let first = beats.into_iter().find(|beat| beat.iter().any(is_blocked));
    let beat =
        |first: Vec<_>| [Happening::sound("bump")].into_iter().chain(first.into_iter().filter(is_blocked));
    first.into_iter().map(|first| beat(first).collect()).collect()
}
