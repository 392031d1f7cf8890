//! What taps, drags, swipes and the wheel do on the level screen.

use std::time::Instant;

use super::drag::Drag;
use super::game_input::GameInput;
use super::{LevelScreen, Transition};
use crate::app::session::Session;
use crate::controls::Action;
use crate::game::Status;
use crate::level::moves::Input;
use crate::render::{HitMap, Point};
use crate::world::{Dir, Pos};

impl LevelScreen {
    pub fn tap(&mut self, at: Point, is_finger: bool, session: &mut Session, now: Instant) {
        match self.cell_in_play(at, session) {
            Some(cell) => {
                self.aiming.click(cell, is_finger, &mut GameInput::new(session, &mut self.win_pause, now))
            }
            None => _ = self.aiming.put_down(),
        }
    }

    /// Whether the rules would hear of a right click at a pixel.
    pub fn takes_right_click(&self, at: Point, session: &Session) -> bool {
        self.cell_in_play(at, session)
            .and(session.game())
            .is_some_and(|game| game.pieces().has_right_clicks())
    }

    pub fn right_click(&mut self, at: Point, session: &mut Session, now: Instant) {
        if let Some(cell) = self.cell_in_play(at, session) {
            self.aiming.right_click(cell, &mut GameInput::new(session, &mut self.win_pause, now));
        }
    }

    /// Begins a drag for the rules at a pixel, or else one of the piece there, and says whether it did.
    pub fn grab_at(&mut self, at: Point, session: &mut Session, now: Instant) -> bool {
        self.aiming.drag = self.drag_from(at, session, now);
        self.aiming.drag.is_some()
    }

    fn drag_from(&mut self, at: Point, session: &mut Session, now: Instant) -> Option<Drag> {
        let (cell, point) = (self.cell_in_play(at, session)?, self.viewpoint.drawn.grid?.place_at(at));
        let pieces = session.game()?.pieces();
        if pieces.has_drag_from(cell) {
            self.aiming.put_down();
            return Some(Drag::line(point));
        }
        self.input(pieces.pick_stepper_at(cell)?, session, now);
        self.aiming.cursor = None;
        Some(Drag::piece(session.game()?.pieces().focus()?, point))
    }

    /// Takes that drag on to a pixel, and says whether the picture may have changed.
    pub fn drag_to(&mut self, at: Point, session: &mut Session, now: Instant) -> bool {
        let (Some(drag), Some(grid)) = (&mut self.aiming.drag, self.viewpoint.drawn.grid) else {
            return false;
        };
        let board = grid.area;
        let on_board = (at.0.min(board.right() - 1).max(board.x), at.1.min(board.bottom() - 1).max(board.y));
        let to = grid.place_at(if drag.holds_piece() { at } else { on_board });
        // Cells that are out of sight stay as they are.
        self.viewpoint.drawn.cell_at(on_board).is_some()
            && drag.follow(to, &mut GameInput::new(session, &mut self.win_pause, now))
    }

    /// Ends that drag. One that never got to another cell was a flick of its piece, or else a tap.
    pub fn release_drag(
        &mut self,
        from: Point,
        flick: Option<Dir>,
        is_finger: bool,
        session: &mut Session,
        now: Instant,
    ) {
        match (self.aiming.drag.take().filter(|drag| !drag.has_travelled()), flick) {
            (Some(drag), Some(dir)) if drag.holds_piece() => self.input(Input::Go(dir), session, now),
            (Some(_), _) => self.tap(from, is_finger, session, now),
            (None, _) => {}
        }
    }

    pub fn end_cursor_drag(&mut self) {
        self.aiming.drag.take_if(|drag| drag.is_by_cursor());
    }

    /// Picks up the box at a pixel to drag it, and says whether there is one that may move.
    pub fn lift_at(&mut self, at: Point, session: &mut Session, now: Instant) -> bool {
        let Some(cell) = self.cell_in_play(at, session) else { return false };
        self.aiming.start_drag(cell, &mut GameInput::new(session, &mut self.win_pause, now))
    }

    /// Sends what is being dragged to the cell at a pixel.
    pub fn drop_at(&mut self, at: Point, session: &mut Session, now: Instant) {
        match self.cell_in_play(at, session) {
            Some(cell) => self.aiming.send(cell, &mut GameInput::new(session, &mut self.win_pause, now)),
            None => _ = self.aiming.put_down(),
        }
    }

    /// Moves in a direction, first selecting any piece that the swipe began on.
    pub fn swipe(&mut self, from: Point, dir: Dir, session: &mut Session, now: Instant) -> Transition {
        let cell = self.cell_in_play(from, session);
        self.input_from(|game| game.pieces().pick_mover_at(cell?), session, now);
        self.aiming.cursor = None;
        self.act(Action::Go(dir), session, now)
    }

    /// Comes before new input, which ends the wait of an earlier click.
    pub fn interrupt(&mut self, session: &mut Session, now: Instant) {
        self.aiming.interrupt(&mut GameInput::new(session, &mut self.win_pause, now));
    }

    /// Goes to a share of the way through the replay.
    pub fn scrub(&mut self, share: f32) {
        if let Some(replay) = &mut self.replay {
            replay.scrub(share);
        }
    }

    /// Whether the wheel steps through something, in place of zooming.
    pub fn is_stepping(&self, session: &Session) -> bool {
        self.is_inspecting || self.replay.is_some() || session.advisor.is_playing_back()
    }

    /// Zooms so that a pixel stays put, or else towards the player.
    pub fn zoom(&mut self, steps: i32, about: Option<Point>, session: &Session) {
        self.viewpoint.zoom(steps, about, self.focus(session));
    }

    /// The cell under the pointer, if the picture depends on it.
    pub fn pointed_cell(&self, pointer: Option<Point>) -> Option<Pos> {
        self.pointed_cell_in(&self.viewpoint.drawn, pointer)
    }

    pub(super) fn pointed_cell_in(&self, drawn: &HitMap, pointer: Option<Point>) -> Option<Pos> {
        drawn.cell_at(pointer.filter(|_| self.is_inspecting || self.aiming.lifted().is_some())?)
    }

    fn cell_in_play(&self, at: Point, session: &Session) -> Option<Pos> {
        let is_playing = self.replay.is_none() && *session.game()?.status() == Status::Playing;
        self.viewpoint.drawn.cell_at(at).filter(|_| is_playing)
    }
}
