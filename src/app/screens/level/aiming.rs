//! Clicks on cells: selecting, walking, and sending a box somewhere.

use std::time::Instant;

use super::LevelScreen;
use super::errand::{Errand, Order, Outcome};
use crate::controls::Action;
use crate::game::Status;
use crate::language::t;
use crate::level::moves::Input;
use crate::render::{Aim, Point};
use crate::world::{Dir, Pos};

#[derive(Default)]
pub struct Aiming {
    /// The keyboard's.
    pub cursor: Option<Pos>,
    errand: Option<Errand>,
}

impl Aiming {
    /// Ends any search too, and says whether there was anything to put down.
    pub fn put_down(&mut self) -> bool {
        self.errand.take().is_some()
    }

    /// Puts down what is lifted or else hides the cursor, and says whether there was either.
    pub fn clear(&mut self) -> bool {
        self.put_down() || self.cursor.take().is_some()
    }

    pub fn lifted(&self) -> Option<Pos> {
        self.errand.as_ref()?.lifted
    }

    /// Whether a search has more to do.
    pub fn is_busy(&self) -> bool {
        self.errand.as_ref().is_some_and(Errand::is_busy)
    }

    /// Whether a click is waiting for its way to be found.
    pub fn is_sending(&self) -> bool {
        self.errand.as_ref().is_some_and(|errand| matches!(errand.order, Order::Send(_)))
    }

    /// What to show while the mouse is on a cell.
    pub fn towards(&self, pointed: Option<Pos>) -> Aim {
        let lifted = self.errand.as_ref().filter(|errand| errand.lifted.is_some());
        let reachable: Vec<_> = lifted.into_iter().flat_map(|errand| errand.routes.cells()).collect();
        let pointed = pointed.filter(|cell| reachable.contains(cell));
        Aim { lifted: self.lifted(), reachable, cursor: self.cursor.or(pointed) }
    }
}

impl LevelScreen {
    pub(in crate::app::screens) fn tap(&mut self, at: Point, is_finger: bool, now: Instant) {
        match self.cell_in_play(at) {
            Some(cell) => self.click(cell, is_finger, now),
            None => _ = self.aiming.put_down(),
        }
    }

    /// Picks up the box at a pixel to drag it, and says whether there is one that may move.
    pub(in crate::app::screens) fn lift_at(&mut self, at: Point, now: Instant) -> bool {
        self.cell_in_play(at).is_some_and(|cell| self.lift(cell, Order::Carry, now))
            && self.aiming.errand.is_some()
    }

    /// Sends what is being dragged to the cell at a pixel.
    pub(in crate::app::screens) fn drop_at(&mut self, at: Point, now: Instant) {
        match self.cell_in_play(at) {
            Some(cell) => self.send(cell, now),
            None => _ = self.aiming.put_down(),
        }
    }

    /// Moves in a direction, first selecting any piece that the swipe began on.
    pub(in crate::app::screens) fn swipe(&mut self, from: Point, dir: Dir, now: Instant) {
        let cell = self.cell_in_play(from);
        self.input_from(|game| game.pieces().pick_mover_at(cell?), now);
        self.aiming.cursor = None;
        self.act(Action::Go(dir), now);
    }

    /// Lets the keyboard click on cells, and says whether that is what an action was for.
    pub(super) fn steer_cursor(&mut self, action: Action, now: Instant) -> bool {
        let Some(game) = self.play.game().filter(|game| *game.status() == Status::Playing) else {
            return false;
        };
        let (start, is_only_way) = (
            game.pieces().focus().unwrap_or_default(),
            game.pieces().has_clicks() && game.pieces().focus().is_none(),
        );
        let (width, height) =
            self.play.scene().map_or((0, 0), |scene| (scene.width as i32, scene.height as i32));
        let cursor = &mut self.aiming.cursor;
        match (action, *cursor) {
            (Action::Cursor, Some(_)) => self.aiming = Aiming::default(),
            (Action::Cursor, None) => *cursor = Some(start),
            (Action::Go(_), None) if is_only_way => *cursor = Some(start),
            (Action::Go(dir), Some(cell)) => {
                let Pos { x, y } = cell.next(dir);
                *cursor = Some(Pos::new(x.min(width - 1).max(0), y.min(height - 1).max(0)));
            }
            (Action::Confirm, Some(cell)) => self.click(cell, false, now),
            _ => return false,
        }
        true
    }

    /// Gives the search a slice of time and acts on what it finds. It says whether there was a search.
    pub(super) fn pursue(&mut self, now: Instant) -> bool {
        let (Some(errand), Some(game)) = (&mut self.aiming.errand, self.play.game_mut()) else {
            return false;
        };
        let was_busy = errand.is_busy();
        let outcome = match errand.work(game) {
            Ok(None) => return was_busy,
            Ok(Some(outcome)) => Ok(outcome),
            Err(problem) => Err(problem),
        };
        self.aiming.put_down();
        match outcome {
            Ok(Outcome::Play(inputs)) => self.input_group(&inputs, now),
            Ok(Outcome::Refuse(notice)) => self.play.tell(notice),
            Ok(Outcome::Nothing) => {}
            Err(problem) => self.complain(problem),
        }
        true
    }

    /// Comes before new input. A click that still waits gets one more slice, and is then forgotten.
    pub(in crate::app::screens) fn interrupt(&mut self, now: Instant) {
        if self.aiming.is_sending() {
            self.pursue(now);
            self.aiming.put_down();
        }
    }

    fn cell_in_play(&self, at: Point) -> Option<Pos> {
        let is_playing = self.replay.is_none() && *self.play.game()?.status() == Status::Playing;
        self.drawn.cell_at(at).filter(|_| is_playing)
    }

    /// A finger beside the player always steps there, even to push.
    fn click(&mut self, cell: Pos, is_finger: bool, now: Instant) {
        if let Some(errand) = &self.aiming.errand {
            let is_other_box = !errand.routes.reaches(cell)
                && self.play.game().is_some_and(|game| game.pieces().has_box(cell));
            if !(is_other_box && self.lift(cell, Order::Show(None), now)) {
                self.send(cell, now);
            }
            return;
        }
        let Some(game) = self.play.game() else { return };
        let (input, is_tilt, towards) =
            (game.pieces().click(cell), game.pieces().needs_directions(), game.pieces().direction_to(cell));
        let beside =
            game.pieces().focus().and_then(|focus| Dir::ALL.into_iter().find(|&dir| focus.next(dir) == cell));
        if !matches!(input, Input::Click { .. }) {
            self.input(input, now);
            return;
        }
        if game.pieces().has_clicks() && (self.input(input, now) || self.play.problem().is_some()) {
            return;
        }
        if is_tilt {
            match towards.or(beside) {
                Some(dir) => _ = self.input(Input::Go(dir), now),
                None => self.play.tell(t!("not-in-line")),
            }
            return;
        }
        if (beside.is_none() || !is_finger) && self.lift(cell, Order::Show(beside), now) {
            return;
        }
        if let Some(dir) = beside {
            self.input(Input::Go(dir), now);
        } else {
            self.aiming.errand = self.play.game().and_then(|game| Errand::walk(game, cell));
            self.pursue(now);
        }
    }

    /// Lifts the box in a cell, or on a click the player, and says whether there is one.
    fn lift(&mut self, cell: Pos, order: Order, now: Instant) -> bool {
        let Some(errand) = self.play.game().and_then(|game| Errand::lift(game, cell, order)) else {
            return false;
        };
        self.aiming.errand = Some(errand);
        self.play.hush();
        self.pursue(now);
        true
    }

    /// Sends what is lifted to a cell, as one undo step.
    fn send(&mut self, to: Pos, now: Instant) {
        if let Some(errand) = &mut self.aiming.errand {
            errand.order = Order::Send(to);
            self.pursue(now);
        }
    }
}
