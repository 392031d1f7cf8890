//! What taps, drags, swipes and the wheel do on the level screen.

use std::time::Instant;

use super::game_input::GameInput;
use super::{LevelScreen, Transition};
use crate::app::session::Session;
use crate::controls::Action;
use crate::game::Status;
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
