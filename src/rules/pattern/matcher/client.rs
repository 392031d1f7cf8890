//! What the matcher needs from the turn that runs it.

use std::cell::RefCell;

use crate::problem::Problem;
use crate::world::{Cell, Dir, Fields, Tag, ThingId, World};

/// What a name on a rule's left side has matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matched {
    Thing(ThingId),
    /// A cell, by a trait of its own such as `floor`.
    Cell(Cell),
}

/// Something that the matcher is about to do to the world or, for a new thing, has just done.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Spawned {
        thing: ThingId,
        at: Cell,
    },
    Removed {
        thing: ThingId,
    },
    /// A rule has taken it from one cell and put it in another.
    Carried {
        thing: ThingId,
        from: Cell,
        to: Cell,
    },
    /// It has had its wish.
    Stepped {
        thing: ThingId,
        from: Cell,
        to: Cell,
        dir: Dir,
    },
    Blocked {
        thing: ThingId,
        at: Cell,
        dir: Dir,
    },
}

/// Rules are named by their index among the lines that the compiler was given.
pub trait Client {
    fn world(&self) -> &RefCell<World>;

    /// The fields that a new thing of a kind has.
    fn fields_of(&self, kind: Tag) -> &Fields;

    /// Whether things can stand on cells that are not on the map.
    fn is_rim_open(&self) -> bool;

    /// Whether things move by collision layers, so that the matcher has to know of all of them. A group or a loop then
    /// ends after a fixed number of passes.
    fn moves_by_layers(&self) -> bool;

    /// Charges work to the turn's budget, and fails if that has run out.
    fn spend(&self, rule: usize, work: usize) -> Result<(), Problem>;

    /// A group or a loop was ended while this rule still changed the board.
    fn report_unsettled(&self, rule: usize);

    fn condition(&self, rule: usize, matched: &[Matched]) -> Result<bool, Problem>;

    fn action(&self, rule: usize, matched: &[Matched]) -> Result<(), Problem>;

    /// A rule has had an effect on some cells.
    fn report_fired(&self, rule: usize, cells: impl Iterator<Item = Cell>);

    fn report_change(&self, world: &World, change: Change);

    /// The matcher has chosen the older of two things of one kind.
    fn report_compared(&self, one: ThingId, other: ThingId);
}
