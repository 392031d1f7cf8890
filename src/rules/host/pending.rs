//! What a turn has asked for and found out so far.

use rustc_hash::FxHashMap;

use crate::rules::model::{Dependency, HookKind, ModLine, Move, MoveRequest, Status};
use crate::world::{Cell, Dir, Height};

/// The state of the turn in progress. Its buffers are reused.
#[derive(Debug, Default)]
pub struct Pending {
    /// The moves of the next beat.
    pub requests: Vec<MoveRequest>,
    /// The moves by collision layers that `moved` or `blocked` hooks are still to be called for.
    pub layer_moves: Vec<(HookKind, Move)>,
    /// What the running `try` hook has recruited.
    pub recruits: Vec<(MoveRequest, Dependency)>,
    /// Whether the running `try` hook has vetoed its move.
    pub vetoed: bool,
    /// The height that it has given its move.
    pub height: Option<Height>,
    /// What `win()` and `lose()` have said.
    pub verdict: Status,
    pub pushed: bool,
    /// The input counts as a move even if only `after` hooks change anything.
    pub passed: bool,
    /// How many times the avoided event has been raised.
    pub avoided_events: u32,
    /// How many beats have been played.
    pub beats: usize,
    /// The hooks that have changed something or set it moving, the latest last.
    pub actors: Vec<ModLine>,
    /// The falls that are known to end, by cell and direction: the cell that ends each, or `None` where a step leads nowhere.
    pub landings: FxHashMap<(Cell, Dir), Option<Cell>>,
}

impl Pending {
    pub fn clear(&mut self) {
        self.requests.clear();
        self.layer_moves.clear();
        self.recruits.clear();
        self.actors.clear();
        self.landings.clear();
        self.avoided_events = 0;
        (self.verdict, self.beats, self.height) = (Status::Playing, 0, None);
        (self.vetoed, self.pushed, self.passed) = (false, false, false);
    }
}
