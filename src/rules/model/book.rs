//! Everything that a level's mods declared, merged and with all names resolved.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::hooks::{Callback, Hook, HookKind, Hooks};
use super::look::{Look, Rim};
use super::sounds::SoundBindings;
use super::{CameraSpec, Display, KeyRepeat, Overlap, Patterns};
use crate::level::moves::{ActionName, Input};
use crate::world::{Cover, Fields, Tag, Tags};

/// The rules of one level. It never changes once the level has loaded.
#[derive(Debug, Default)]
pub struct Rulebook {
    pub kinds: BTreeMap<Tag, Kind>,
    /// Looks drawn over the things and cells that have one of some tags.
    pub decorations: Vec<(Tags, Appearance)>,
    /// What the panel shows: counters, which have a label, and lines of text.
    pub readouts: Vec<(Option<String>, Callback)>,
    pub hooks: Hooks,
    pub patterns: Patterns,
    /// By `derive` hook: how many `start` hooks run up to the last one of its own mod.
    pub starts_before_derive: Vec<usize>,
    /// In the order in which they were first declared.
    pub actions: Vec<NamedAction>,
    /// All of them must hold for a win. Without any, only `win()` wins.
    pub objectives: Vec<Objective>,
    /// Each gives a number of moves that a win is sure to take.
    pub estimates: Vec<Callback>,
    /// Each says whether a position can no longer be won.
    pub hopeless: Vec<Callback>,
    /// Things with one of the tags for which the function gives the same answer play alike.
    pub interchangeable: Vec<(Tags, Callback)>,
    pub selection: Option<Selection>,
    pub avoided: Option<AvoidedEvent>,
    /// The time between two ticks, if the level has a clock.
    pub tick: Option<Duration>,
    /// Whether a step may lead off the map.
    pub open_rim: bool,
    /// Whether the theme's floor and its rim are left undrawn.
    pub hides_floor: bool,
    /// Whether any kind `leads`.
    pub has_chains: bool,
    /// Whether a turn or a search calls any function of a mod.
    pub runs_lua: bool,
    /// Whether a direction at which no pattern rule matches runs no Lua, and involves no selection and no chain.
    pub is_declarative: bool,
    /// Whether a direction changes nothing when its moves fail, and no mod can clear their way.
    pub fails_without_effect: bool,
    pub rim: Option<Rim>,
    pub sounds: SoundBindings,
    pub camera: Option<CameraSpec>,
    pub display: Display,
    pub key_repeat: Option<KeyRepeat>,
}

impl Rulebook {
    /// Every hook, those of named actions too, with its kind.
    pub fn all_hooks(&self) -> impl Iterator<Item = (HookKind, &Hook)> {
        let hung = HookKind::ALL
            .iter()
            .flat_map(|&(kind, ..)| self.hooks.of(kind).iter().map(move |hook| (kind, hook)));
        hung.chain(self.actions.iter().flat_map(|action| &action.hooks).map(|hook| (HookKind::Action, hook)))
    }

    /// Whether any input is a note.
    pub fn has_notes(&self) -> bool {
        self.all_hooks().any(|(_, hook)| hook.input.is_note)
    }

    /// Whether a hook for inputs of this sort is a note, whatever its filters.
    pub fn may_be_note(&self, input: Input) -> bool {
        let hooks = match input {
            Input::Choose { choice, .. } => return choice.is_note(),
            Input::Action => self.hooks.of(HookKind::Action),
            Input::Click { .. } => self.hooks.of(HookKind::Click),
            Input::RightClick { .. } => self.hooks.of(HookKind::RightClick),
            Input::Drag { .. } => self.hooks.of(HookKind::Drag),
            Input::Named(name) => self
                .actions
                .iter()
                .find(|action| action.name == name)
                .map_or(&[][..], |action| &action.hooks[..]),
            _ => return false,
        };
        hooks.iter().any(|hook| hook.input.is_note)
    }

    /// The decorations of a thing or cell with some tags.
    pub fn decorations_of(&self, tags: &Tags) -> impl Iterator<Item = &(Tags, Appearance)> {
        self.decorations.iter().filter(move |(wanted, _)| wanted.meets(tags))
    }

    /// Whether things only step, push and slide: no hook and no pattern rule runs during play.
    pub fn is_plain(&self) -> bool {
        !self.patterns.are_used() && self.has_no_hooks()
    }

    /// Whether no hook runs during play.
    pub fn has_no_hooks(&self) -> bool {
        self.hooks_in_play().next().is_none()
    }

    pub fn hooks_in_play(&self) -> impl Iterator<Item = (HookKind, &Hook)> {
        self.all_hooks().filter(|(kind, _)| !matches!(kind, HookKind::Validate | HookKind::Start))
    }
}

/// An event that loses the level once it has been raised `limit` times, in a search that is to avoid it.
#[derive(Clone, Debug)]
pub struct AvoidedEvent {
    pub name: String,
    pub limit: u32,
}

/// An input of a mod's own.
#[derive(Clone, Debug)]
pub struct NamedAction {
    pub name: ActionName,
    /// What the player is told that it does.
    pub label: String,
    /// The key that the mod suggests, as `keys.toml` writes it.
    pub key: Option<String>,
    pub hooks: Vec<Hook>,
}

/// Which things of a kind start as one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joining {
    /// All those whose fields are equal.
    Alike,
    /// Only as far as they also touch.
    Touching,
}

impl Joining {
    pub const NAMED: [(&str, Self); 2] = [("alike", Self::Alike), ("touching", Self::Touching)];
}

/// What the things of one kind have in common, their traits aside.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The fields that a new one starts with.
    pub fields: Fields,
    pub appearance: Appearance,
    pub layer: i32,
    pub joining: Option<Joining>,
    /// The field that lists the things that follow one when it goes.
    pub leads: Option<String>,
}

/// A look, or a function from a thing to its look.
#[derive(Clone, Debug)]
pub enum Appearance {
    Fixed(Arc<Look>),
    Computed(Callback),
}

/// A named condition of winning.
#[derive(Clone, Debug)]
pub struct Objective {
    pub name: String,
    pub condition: Condition,
}

/// What an objective asks for.
#[derive(Clone, Debug)]
pub enum Condition {
    /// As many targets are covered as the level's start had things to cover them with.
    Cover {
        cover: Cover,
        /// If it holds from the start and there are such things, one of them must move first.
        waits_for: Tags,
    },
    /// Nothing with one of these tags is left.
    Clear(Tags),
    Overlap(Overlap),
    /// Whatever a Lua function says.
    Test(Callback),
}

/// Which things can be selected, and what selecting one does.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub kind: Tag,
    pub drives: Drives,
}

/// Which of the selectable things obey a direction key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drives {
    All,
    Selected,
    Others,
}

impl Drives {
    pub const NAMED: [(&str, Self); 3] =
        [("all", Self::All), ("selected", Self::Selected), ("others", Self::Others)];
}
