//! The Lua functions that mods register for a turn's events.

use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use super::look::{Look, LookPool};
use super::{Cause, Handle};
use crate::level::moves::Choice;
use crate::problem::Problem;
use crate::world::{Cell, CellTags, Dir, Tags, ThingId, Value};

/// An event that a mod can register a hook for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookKind {
    Validate,
    Start,
    Input,
    Action,
    Click,
    RightClick,
    Drag,
    Choose,
    Tick,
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
    pub const ALL: [(Self, &str, &[&str]); 17] = [
        (Self::Validate, "validate", &[]),
        (Self::Start, "start", &[]),
        (Self::Input, "input", &["free"]),
        (Self::Action, "action", &["free", "note"]),
        (Self::Click, "click", &["onto", "free", "note"]),
        (Self::RightClick, "right_click", &["onto", "free", "note"]),
        (Self::Drag, "drag", &["onto", "off", "free", "note", "gesture"]),
        (Self::Choose, "choose", &["onto", "values", "free", "note"]),
        (Self::Tick, "tick", &[]),
        (Self::Step, "step", &["onto"]),
        (Self::Try, "try", &["thing", "onto", "off", "cause", "across"]),
        (Self::Moved, "moved", &["thing", "onto", "off", "cause", "across"]),
        (Self::Blocked, "blocked", &["thing", "by"]),
        (Self::Derive, "derive", &[]),
        (Self::Rest, "rest", &[]),
        (Self::After, "after", &[]),
        (Self::Lose, "lose", &[]),
    ];
}

/// A line of a loaded Lua file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModLine {
    /// The file's number, in the order of loading.
    pub chunk: u32,
    pub line: u32,
}

/// A mod's function, and where it was handed over.
#[derive(Clone, Debug)]
pub struct Callback {
    pub function: Rc<dyn ModFunction>,
    pub place: ModLine,
}

/// A mod's function as the host calls it, with a method for each sort of answer.
pub trait ModFunction: Debug {
    fn run(&self, arguments: &[Handle]) -> Result<(), Problem>;

    fn test(&self, arguments: &[Handle]) -> Result<bool, Problem>;

    /// A fault of the level, with any advice.
    fn fault(&self) -> Result<Option<(String, Option<String>)>, Problem>;

    fn detour(&self, cell: Cell, dir: Dir) -> Result<Detour, Problem>;

    fn reason_to_lose(&self) -> Result<Option<String>, Problem>;

    /// A text for the panel.
    fn readout(&self) -> Result<Option<String>, Problem>;

    fn number(&self) -> Result<Option<f64>, Problem>;

    /// Anything that a field can hold.
    fn value(&self, thing: ThingId) -> Result<Option<Value>, Problem>;

    fn look(&self, owner: Handle, pool: &mut LookPool) -> Result<Arc<Look>, Problem>;

    /// Whether it has no way to look at the game.
    fn is_constant(&self) -> bool;
}

/// How a `step` hook redirects a step: not at all, by blocking it, or to another cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detour {
    None,
    Barred,
    To(Cell, Dir),
}

/// Tags of which something must have at least one. The default lets everything through.
#[derive(Clone, Debug, Default)]
pub struct Filter(pub Option<Tags>);

impl Filter {
    #[inline]
    pub fn admits(&self, tags: &Tags) -> bool {
        self.0.as_ref().is_none_or(|wanted| wanted.meets(tags))
    }

    #[inline]
    pub fn admits_cell(&self, tags: CellTags) -> bool {
        self.0.as_ref().is_none_or(|wanted| tags.meets(wanted))
    }
}

/// A callback, and the moves that it is called for.
#[derive(Clone, Debug)]
pub struct Hook {
    pub callback: Callback,
    /// What moves.
    pub thing: Filter,
    /// What is in the cell that it enters, or what blocks it.
    pub onto: Filter,
    /// What is in the cell that it leaves.
    pub off: Filter,
    pub manner: Manner,
    /// All that the callback does is veto the move.
    pub only_vetoes: bool,
    pub input: InputSpec,
}

/// What a hook says of the input that it answers.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputSpec {
    /// An input that only such hooks act on is no move.
    pub is_free: bool,
    /// A search does not try an input that only such hooks answer. A note is also free.
    pub is_note: bool,
    pub gesture: DragGesture,
    /// The value that a `choose` hook answers. A mod's hook becomes one for each of its values.
    pub choice: Option<Choice>,
}

/// The filters on how a thing moves. The default lets every move through.
#[derive(Clone, Debug, Default)]
pub struct Manner {
    pub cause: Option<Cause>,
    /// A field of the thing. The move must set off at a right angle to the direction in it.
    pub across: Option<String>,
}

/// How the path of a pointer becomes the steps that a `drag` hook is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DragGesture {
    /// Every step of the path.
    #[default]
    Paint,
    /// Each step starts where the last one that changed something ended.
    Trace,
    /// The first step alone.
    Flick,
}

impl DragGesture {
    pub const NAMED: [(&str, Self); 3] =
        [("paint", Self::Paint), ("trace", Self::Trace), ("flick", Self::Flick)];
}

/// The hooks of each event, in the order in which they run.
#[derive(Debug, Default)]
pub struct Hooks([Vec<Hook>; HookKind::ALL.len()]);

impl Hooks {
    pub fn push(&mut self, event: HookKind, hook: Hook) {
        self.0[event as usize].push(hook);
    }

    #[inline]
    pub fn has(&self, event: HookKind) -> bool {
        !self.of(event).is_empty()
    }

    /// Whether any hook could tell in which order the moves of a beat come.
    pub fn depend_on_move_order(&self) -> bool {
        [HookKind::Try, HookKind::Moved, HookKind::Blocked].into_iter().any(|event| self.has(event))
    }

    pub fn of(&self, event: HookKind) -> &[Hook] {
        &self.0[event as usize]
    }
}
