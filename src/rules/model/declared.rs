//! What one mod declared, with its names not yet resolved.

use std::sync::Arc;
use std::time::Duration;

use super::look::Rim;
use super::sounds::SoundBinding;
use super::{
    Appearance, Callback, CameraSpec, Display, Drives, HookKind, InputSpec, Joining, KeyRepeat, Manner,
    ModLine, ModOption, NamedAction, PatternRule, Quantifier, TurnStyle,
};
use crate::problem::Source;
use crate::world::Fields;

/// Names of kinds or traits.
pub type Names = Vec<String>;

/// One loaded mod. Each declaration keeps the line that made it.
#[derive(Debug)]
pub struct Mod {
    /// The name that it declares, else its file's.
    pub name: String,
    pub source: Arc<Source>,
    /// Where it declares its name, else its first line.
    pub place: ModLine,
    pub needs: Names,
    pub options: Vec<ModOption>,
    pub declarations: Vec<(ModLine, Declaration)>,
}

/// One call of the declaring API.
#[derive(Debug)]
pub enum Declaration {
    Trait(String),
    Kind(String, Traits),
    /// A change to every kind that has one of the names as its own or as a trait.
    Extension(Names, Traits),
    Glyph(char, Vec<(String, Fields)>),
    Decoration(Names, Appearance),
    Hook {
        event: HookKind,
        priority: i64,
        thing: Option<Names>,
        onto: Option<Names>,
        off: Option<Names>,
        manner: Manner,
        only_vetoes: bool,
        input: InputSpec,
        callback: Callback,
    },
    Action(NamedAction),
    Rule(PatternRule),
    /// A name for any of some kinds, or for all of them together.
    Alias {
        name: String,
        members: Names,
        needs_all: bool,
    },
    CollisionLayer(Names),
    Turns(TurnStyle),
    Camera(CameraSpec),
    Display(Display),
    KeyRepeat(KeyRepeat),
    /// The field that gives things their height.
    Heights(String),
    /// The time between two ticks of the level's clock.
    Tick(Duration),
    Objective {
        name: String,
        replaces: Names,
        aim: DeclaredCondition,
    },
    /// A line of the panel, or a counter if it has a label.
    Readout(Option<String>, Callback),
    Estimate(Callback),
    Hopeless(Callback),
    Interchangeable(Names, Callback),
    Selection(String, Drives),
    /// A binding, with the names for its filter `thing`.
    Sound(Option<Names>, SoundBinding),
    Rim {
        open: bool,
        look: Option<Rim>,
    },
}

/// What a kind is like, or how an extension changes it.
#[derive(Debug, Default)]
pub struct Traits {
    pub with: Names,
    pub without: Names,
    pub fields: Fields,
    pub appearance: Option<Appearance>,
    pub layer: Option<i32>,
    pub joining: Option<Joining>,
    pub leads: Option<String>,
}

/// An objective's condition, with its names not yet resolved.
#[derive(Debug)]
pub enum DeclaredCondition {
    Cover { target: Names, with: Names, matching: Option<String>, waits_for: Names },
    Clear(Names),
    Overlap { quantifier: Quantifier, subject: Names, on: Option<Names> },
    Test(Callback),
}
