//! Seeded sounds, and the sounds that mods bind to events. None of it affects play.

use super::hooks::Filter;
use super::trace::{Happening, SOUNDS, Sound};
use crate::world::{Dir, ThingId, World};

/// A family of synthesised sounds. A seed picks one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundStyle {
    Pickup,
    Laser,
    Blast,
    Powerup,
    Hurt,
    Jump,
    Blip,
    Push,
    Random,
    Bird,
}

impl SoundStyle {
    /// In the order above, which is that of the last digit of a PuzzleScript seed.
    pub const NAMED: [(&str, Self); 10] = [
        ("pickup", Self::Pickup),
        ("laser", Self::Laser),
        ("blast", Self::Blast),
        ("powerup", Self::Powerup),
        ("hurt", Self::Hurt),
        ("jump", Self::Jump),
        ("blip", Self::Blip),
        ("push", Self::Push),
        ("random", Self::Random),
        ("bird", Self::Bird),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, style)| style)
    }

    pub fn names() -> [&'static str; 10] {
        Self::NAMED.map(|(name, _)| name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// The names of all the built-in sounds: those that a mod can play, and `win` and `lose`.
pub fn built_in_sounds() -> impl Iterator<Item = &'static str> + Clone {
    SOUNDS.into_iter().chain(["win", "lose"])
}

/// An event that a sound can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundEvent {
    Moved,
    Blocked,
    Spawned,
    Removed,
    Acted,
    /// A [`Happening::Cue`] with this name.
    Cue(&'static str),
    /// The built-in sound with this name is due. What is bound to it plays in its place.
    BuiltIn(&'static str),
    Start,
    Undo,
    Restart,
    Message,
    MessageClosed,
    Title,
    TitleClosed,
    Ending,
}

impl SoundEvent {
    /// Every event, with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> + Clone {
        let cues = [
            "sfx0", "sfx1", "sfx2", "sfx3", "sfx4", "sfx5", "sfx6", "sfx7", "sfx8", "sfx9", "sfx10", "cancel",
        ];
        let others = [
            ("moved", Self::Moved),
            ("blocked", Self::Blocked),
            ("spawned", Self::Spawned),
            ("removed", Self::Removed),
            ("acted", Self::Acted),
            ("start", Self::Start),
            ("undo", Self::Undo),
            ("restart", Self::Restart),
            ("message", Self::Message),
            ("message_closed", Self::MessageClosed),
            ("title", Self::Title),
            ("title_closed", Self::TitleClosed),
            ("ending", Self::Ending),
        ];
        let built_in = built_in_sounds().map(|name| (name, Self::BuiltIn(name)));
        others.into_iter().chain(cues.map(|name| (name, Self::Cue(name)))).chain(built_in)
    }

    /// The keys that its filter can have.
    pub fn filters(self) -> &'static [&'static str] {
        match self {
            Self::Moved | Self::Blocked => &["thing", "dir"],
            Self::Spawned | Self::Removed | Self::Acted => &["thing"],
            _ => &[],
        }
    }
}

/// One call of `sound_on`.
#[derive(Clone, Debug)]
pub struct SoundBinding {
    pub event: SoundEvent,
    /// What the event must happen to.
    pub thing: Filter,
    /// The directions of the moves that it is for.
    pub dirs: Vec<Dir>,
    /// `None` silences a built-in sound.
    pub sound: Option<Sound>,
}

impl SoundBinding {
    /// Whether it is for a happening. `world` is as the turn left it.
    fn matches(&self, what: &Happening, world: &World) -> bool {
        // A turn that was rolled back has left no trace of the things that it spawned.
        let admits = |thing: ThingId| {
            self.thing.0.is_none()
                || thing.index() < world.population() && self.thing.admits(&world[thing].tags)
        };
        match (self.event, what) {
            (SoundEvent::Moved, &Happening::Moved { thing, start: dir, .. })
            | (SoundEvent::Blocked, &Happening::Blocked { thing, dir }) => {
                self.dirs.contains(&dir) && admits(thing)
            }
            (SoundEvent::Spawned, &Happening::Spawned { thing, .. })
            | (SoundEvent::Removed, &Happening::Removed { thing })
            | (SoundEvent::Acted, &Happening::Acted { thing }) => admits(thing),
            (SoundEvent::Cue(name), Happening::Cue(cue)) => name == &**cue,
            (SoundEvent::Message, Happening::Message(_)) => true,
            _ => false,
        }
    }
}

/// The bindings of all of a level's mods.
#[derive(Debug, Default)]
pub struct SoundBindings(pub Vec<SoundBinding>);

impl SoundBindings {
    /// Adds the sounds that are bound to a beat's happenings, each at most once. Those of moves go first, so
    /// that they start with the moves, and the others last.
    pub fn add_to_beat(&self, beat: &mut Vec<Happening>, world: &World) {
        for binding in &self.0 {
            let Some(sound) = binding.sound.clone().map(Happening::Sound) else { continue };
            if beat.iter().any(|what| binding.matches(what, world)) && !beat.contains(&sound) {
                let is_of_move = matches!(binding.event, SoundEvent::Moved | SoundEvent::Blocked);
                beat.insert(if is_of_move { 0 } else { beat.len() }, sound);
            }
        }
    }

    /// The sounds that are bound to an event which has no filter.
    pub fn of(&self, event: SoundEvent) -> Vec<Sound> {
        self.0.iter().filter(|it| it.event == event).filter_map(|it| it.sound.clone()).collect()
    }

    /// What plays when a sound is due: the sound itself, unless it is a built-in one that has been replaced.
    pub fn in_place_of(&self, sound: &Sound) -> Vec<Sound> {
        match *sound {
            Sound::Named(name) if self.0.iter().any(|it| it.event == SoundEvent::BuiltIn(name)) => {
                self.of(SoundEvent::BuiltIn(name))
            }
            _ => vec![sound.clone()],
        }
    }
}
