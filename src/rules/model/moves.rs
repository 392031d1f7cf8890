//! Requests to move, the moves that come of them, and how a level stands after them.

use crate::world::{Cell, Dir, Height, ThingId};

/// Why a thing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// An input or a mod told it to go.
    Go,
    /// The thing slides on by momentum, and pushes nothing.
    Slide,
    /// Something ran into it.
    Push,
    /// A `try` hook took it along.
    Recruit,
    /// The thing leaps to a cell, and pushes nothing.
    Jump,
    /// The thing leaps to a cell without the rest of its body.
    Swing,
}

impl Cause {
    /// Every cause in the order above, with its name.
    pub const NAMED: [(&str, Self); 6] = [
        ("go", Self::Go),
        ("slide", Self::Slide),
        ("push", Self::Push),
        ("recruit", Self::Recruit),
        ("jump", Self::Jump),
        ("swing", Self::Swing),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MoveRequest {
    pub thing: ThingId,
    pub dir: Dir,
    pub cause: Cause,
    /// The cell to leap to, in place of the next one.
    pub jump: Option<Cell>,
}

impl MoveRequest {
    pub fn new(thing: ThingId, dir: Dir, cause: Cause) -> Self {
        Self { thing, dir, cause, jump: None }
    }
}

/// One thing's step in one beat.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub thing: ThingId,
    pub from: Cell,
    /// The destination. `None` when the step leads nowhere.
    pub to: Option<Cell>,
    /// The direction in which it sets off.
    pub start: Dir,
    /// The direction in which it arrives.
    pub dir: Dir,
    pub cause: Cause,
    /// The thing that pushed or recruited it.
    pub leader: Option<ThingId>,
    pub jump: Option<Cell>,
    /// The height at which it arrives.
    pub height: Height,
}

/// How a leading move depends on a move that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependency {
    /// The follower comes along if it can.
    Wanted,
    /// The leader fails with it.
    Needed,
    /// The leader fails with it, unless its thing leaves the cell anyway.
    Pushed,
}

/// Whether a level is in play, won or lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The level is neither won nor lost.
    #[default]
    Playing,
    /// The level is won, perhaps with a mod's reason.
    Won(Option<String>),
    /// The level is lost, for this reason.
    Lost(String),
}
