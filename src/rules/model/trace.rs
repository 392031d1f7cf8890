//! A record of one turn, beat by beat: the debugger's trace and the animation's script.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::sounds::SoundStyle;
use crate::world::{Dir, Pos, ThingId};

/// The sounds that a mod can name.
pub const SOUNDS: [&str; 10] =
    ["step", "push", "bump", "slide", "eat", "fall", "explode", "warp", "toggle", "unlock"];

/// A sound to play: a built-in one by its name, one made from a seed, or a decoded file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sound {
    /// One of [`SOUNDS`], or the built-in `win` or `lose`.
    Named(&'static str),
    Seeded(SoundStyle, u32),
    Clip(Arc<Clip>),
}

/// The samples of a decoded sound file.
#[derive(Debug, PartialEq, Eq)]
pub struct Clip {
    pub file: String,
    /// One channel, at [`Clip::RATE`].
    pub samples: Vec<i16>,
}

impl Clip {
    /// Samples a second.
    pub const RATE: u32 = 44_100;
}

impl fmt::Display for Sound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(name) => out.write_str(name),
            Self::Seeded(style, seed) => write!(out, "{} {seed}", style.name()),
            Self::Clip(clip) => out.write_str(&clip.file),
        }
    }
}

/// What happened in a turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The first holds what came before any move. Each other one starts with moves made together.
    pub beats: Vec<Vec<Note>>,
    /// Whether the turn went on past the last note.
    pub cut_short: bool,
    /// Whether pattern rules went on firing past the last note of one.
    pub omits_rules: bool,
    /// The beat that each round of `again` begins with.
    pub round_starts: Vec<usize>,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub what: Happening,
    /// What happened, in words.
    pub text: String,
    /// The `FILE:LINE` of the mod that did it, unless the host did.
    pub origin: Option<String>,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.text)?;
        self.origin.as_ref().map_or(Ok(()), |origin| write!(out, "  [{origin}]"))
    }
}

/// An event of a turn that can be seen or heard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A step. Through a portal its cells are not neighbours, and `dir` is the way that it arrives.
    Moved {
        thing: ThingId,
        from: Pos,
        to: Pos,
        start: Dir,
        dir: Dir,
    },
    Blocked {
        thing: ThingId,
        dir: Dir,
    },
    Teleported {
        thing: ThingId,
        to: Pos,
    },
    /// A pattern rule has taken a thing further than a step.
    Carried {
        thing: ThingId,
        from: Pos,
        to: Pos,
    },
    Spawned {
        thing: ThingId,
        at: Pos,
    },
    Removed {
        thing: ThingId,
    },
    /// A pattern rule has had an effect so many times in this beat, where it matched these cells.
    Fired {
        rule: usize,
        times: usize,
        cells: BTreeSet<Pos>,
    },
    /// A thing is marked by the action key.
    Acted {
        thing: ThingId,
    },
    /// A named event that a sound can be bound to: `sfx0` to `sfx10`, `cancel` or `restart`.
    Cue(Arc<str>),
    /// A mod has called `event` with this name.
    Event(Arc<str>),
    Sound(Sound),
    /// Words for the player.
    Message(Arc<str>),
    /// The player is to go to the level with this id.
    Enter(Arc<str>),
    /// Nothing to see: a move request, a veto, a field, a line of `print`.
    Unseen,
}

impl Happening {
    /// One of the built-in sounds.
    pub fn sound(name: &'static str) -> Self {
        Self::Sound(Sound::Named(name))
    }

    /// The thing that it is seen to happen to.
    pub fn thing(&self) -> Option<ThingId> {
        match *self {
            Self::Moved { thing, .. }
            | Self::Blocked { thing, .. }
            | Self::Teleported { thing, .. }
            | Self::Carried { thing, .. }
            | Self::Spawned { thing, .. }
            | Self::Removed { thing } => Some(thing),
            _ => None,
        }
    }
}
