//! The Lua functions that mods hang on a turn's events.

use mlua::Function;

use super::lua::ModLine;
use crate::world::Tags;

/// A question that a mod can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookKind {
    Validate,
    Start,
    Input,
    Action,
    Click,
    Step,
    Try,
    Moved,
    Blocked,
    Derive,
    Rest,
    After,
    Lose,
}

impl HookKind {
    /// Every event in the order above, with its name and the filters that it takes.
    pub const ALL: [(Self, &str, &[&str]); 13] = [
        (Self::Validate, "validate", &[]),
        (Self::Start, "start", &[]),
        (Self::Input, "input", &[]),
        (Self::Action, "action", &[]),
        (Self::Click, "click", &["onto"]),
        (Self::Step, "step", &["onto"]),
        (Self::Try, "try", &["thing", "onto", "off"]),
        (Self::Moved, "moved", &["thing", "onto", "off"]),
        (Self::Blocked, "blocked", &["thing", "by"]),
        (Self::Derive, "derive", &[]),
        (Self::Rest, "rest", &[]),
        (Self::After, "after", &[]),
        (Self::Lose, "lose", &[]),
    ];
}

/// A Lua function, and where it was handed over.
#[derive(Clone, Debug)]
pub struct Callback {
    pub function: Function,
    pub place: ModLine,
}

/// Tags of which something must have at least one. The default lets everything through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter(pub Option<Tags>);

impl Filter {
    pub fn admits(self, tags: Tags) -> bool {
        self.0.is_none_or(|wanted| wanted.meets(tags))
    }
}

/// A callback, and the moves that it wants to hear of.
#[derive(Clone, Debug)]
pub struct Hook {
    pub callback: Callback,
    /// What moves.
    pub thing: Filter,
    /// What is in the cell that it enters, or what blocks it.
    pub onto: Filter,
    /// What is in the cell that it leaves.
    pub off: Filter,
}

/// The hooks of each event, in the order in which they run.
#[derive(Debug, Default)]
pub struct Hooks([Vec<Hook>; HookKind::ALL.len()]);

impl Hooks {
    pub fn push(&mut self, event: HookKind, hook: Hook) {
        self.0[event as usize].push(hook);
    }

    pub fn of(&self, event: HookKind) -> &[Hook] {
        &self.0[event as usize]
    }
}
