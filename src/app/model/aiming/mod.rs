//! The state of a click or a drag on the board that takes more than one input.

mod drag;
mod route_search;

use crate::render::Aim;
use crate::world::Pos;
pub use drag::{Drag, DragKind, Line, cell_of, crossings, directions_towards};
pub use route_search::{Landmark, Outcome, Purpose, RouteSearch};

#[derive(Default)]
pub struct Aiming {
    /// The drag that is under way. Any other input ends it.
    pub drag: Option<Drag>,
    pub search: Option<RouteSearch>,
}

impl Aiming {
    /// The cell of the box or the player that has been picked up.
    pub fn lifted(&self) -> Option<Pos> {
        self.search.as_ref()?.lifted
    }

    /// Whether a box is being dragged.
    pub fn is_carrying(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.purpose == Purpose::Carry)
    }

    pub fn holds_piece(&self) -> bool {
        self.drag.as_ref().is_some_and(Drag::holds_piece)
    }

    pub fn is_dragging_cursor(&self) -> bool {
        self.drag.as_ref().is_some_and(|drag| matches!(drag.kind, DragKind::Cursor))
    }

    /// Whether a search has more to do.
    pub fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(RouteSearch::is_busy)
    }

    /// Whether a click is waiting for its route to be found.
    pub fn is_sending(&self) -> bool {
        self.search.as_ref().is_some_and(|search| matches!(search.purpose, Purpose::Send(_)))
    }

    /// What to show, with the keyboard's cursor and the mouse on these cells.
    pub fn view(&self, cursor: Option<Pos>, pointed: Option<Pos>) -> Aim {
        let lifted = self.search.as_ref().filter(|search| search.lifted.is_some());
        let reachable: Vec<_> = lifted.into_iter().flat_map(|search| search.routes.cells()).collect();
        let pointed = pointed.filter(|cell| reachable.contains(cell));
        Aim { lifted: self.lifted(), reachable, cursor: cursor.or(pointed) }
    }
}
