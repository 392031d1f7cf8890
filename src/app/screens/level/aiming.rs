//! Clicks on cells: selecting, walking, and sending a box somewhere.

use std::mem;
use std::time::Instant;

use super::LevelScreen;
use crate::controls::Action;
use crate::game::{Game, Routes, Status};
use crate::language::t;
use crate::level::moves::Input;
use crate::render::{Aim, Point};
use crate::world::{Dir, Pos};

#[derive(Default)]
pub struct Aiming {
    pub aim: Aim,
    /// Of what is lifted.
    routes: Option<Routes>,
}

impl Aiming {
    pub fn put_down(&mut self) -> Option<Routes> {
        self.aim = Aim { cursor: self.aim.cursor, ..Aim::default() };
        self.routes.take()
    }

    /// Puts down what is lifted or else hides the cursor, and says whether there was either.
    pub fn clear(&mut self) -> bool {
        self.put_down().is_some() || self.aim.cursor.take().is_some()
    }

    /// What to show while the mouse is on a cell.
    pub fn towards(&self, pointed: Option<Pos>) -> Aim {
        let pointed = pointed.filter(|cell| self.aim.reachable.contains(cell));
        Aim { cursor: self.aim.cursor.or(pointed), ..self.aim.clone() }
    }
}

impl LevelScreen {
    pub(in crate::app::screens) fn tap(&mut self, at: Point, is_finger: bool, now: Instant) {
        match self.cell_in_play(at) {
            Some(cell) => self.click(cell, is_finger, now),
            None => _ = self.aiming.put_down(),
        }
    }

    /// Picks up the box at a pixel to drag it, and says whether there is one that can move.
    pub(in crate::app::screens) fn lift_at(&mut self, at: Point) -> bool {
        let is_lifted = self.cell_in_play(at).is_some_and(|cell| self.lift(Some(cell)));
        if self.aiming.aim.reachable.is_empty() {
            self.aiming.put_down();
        }
        is_lifted && self.aiming.routes.is_some()
    }

    /// Sends what is being dragged to the cell at a pixel.
    pub(in crate::app::screens) fn drop_at(&mut self, at: Point, now: Instant) {
        if let (Some(routes), Some(cell)) = (self.aiming.put_down(), self.cell_in_play(at))
            && !self.send(&routes, cell, now)
        {
            self.play.tell(t!("no-way"));
        }
    }

    /// Moves in a direction, first selecting any piece that the swipe began on.
    pub(in crate::app::screens) fn swipe(&mut self, from: Point, dir: Dir, now: Instant) {
        let cell = self.cell_in_play(from);
        self.input_from(|game| game.pick_mover_at(cell?), now);
        self.aiming.aim.cursor = None;
        self.act(Action::Go(dir), now);
    }

    /// Lets the keyboard click on cells, and says whether that is what an action was for.
    pub(super) fn steer_cursor(&mut self, action: Action, now: Instant) -> bool {
        let Some(game) = self.play.game().filter(|game| *game.status() == Status::Playing) else {
            return false;
        };
        let (start, is_only_way) =
            (game.focus().unwrap_or_default(), game.has_clicks() && game.focus().is_none());
        let (width, height) =
            self.play.scene().map_or((0, 0), |scene| (scene.width as i32, scene.height as i32));
        let cursor = &mut self.aiming.aim.cursor;
        match (action, *cursor) {
            (Action::Cursor, Some(_)) => _ = mem::take(&mut self.aiming),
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

    fn cell_in_play(&self, at: Point) -> Option<Pos> {
        let is_playing = self.replay.is_none() && *self.play.game()?.status() == Status::Playing;
        self.drawn.cell_at(at).filter(|_| is_playing)
    }

    /// A finger beside the player always steps there, even to push.
    fn click(&mut self, cell: Pos, is_finger: bool, now: Instant) {
        if let Some(routes) = self.aiming.put_down() {
            if !self.send(&routes, cell, now) && !self.lift(Some(cell)) {
                self.play.tell(t!("no-way"));
            }
            return;
        }
        let Some(game) = self.play.game() else { return };
        let (input, walker) = (game.click(cell), game.walker());
        let beside = game.focus().and_then(|focus| Dir::ALL.into_iter().find(|&dir| focus.next(dir) == cell));
        if !matches!(input, Input::Click { .. }) {
            self.input(input, now);
            return;
        }
        if game.has_clicks() && (self.input(input, now) || self.play.problem().is_some()) {
            return;
        }
        let is_lifted =
            (beside.is_none() || !is_finger) && self.lift(Some(cell).filter(|_| walker != Some(cell)));
        match beside {
            _ if is_lifted && !self.aiming.aim.reachable.is_empty() => {}
            Some(dir) => _ = self.input(Input::Go(dir), now),
            None if is_lifted => self.play.tell(t!("cannot-move")),
            None => {
                if self.routes(None).is_some_and(|routes| !self.send(&routes, cell, now)) {
                    self.play.tell(t!("no-way"));
                }
            }
        }
    }

    /// Lifts the box in a cell or else the player, and says whether there is one.
    fn lift(&mut self, cargo: Option<Pos>) -> bool {
        let Some(routes) = self.routes(cargo) else { return false };
        let lifted = cargo.or_else(|| self.play.game().and_then(Game::walker));
        let reachable = routes.cells().filter(|&cell| Some(cell) != lifted).collect();
        self.aiming =
            Aiming { aim: Aim { lifted, reachable, cursor: self.aiming.aim.cursor }, routes: Some(routes) };
        self.play.hush();
        true
    }

    fn routes(&mut self, cargo: Option<Pos>) -> Option<Routes> {
        // Finding the way is all there is to a tilt puzzle.
        let routes = self.play.game_mut().filter(|game| !game.needs_directions())?.routes(cargo);
        routes.map_err(|problem| self.complain(problem)).ok()?
    }

    /// Plays the way to a cell as one undo step, and says whether the click has had its answer.
    fn send(&mut self, routes: &Routes, to: Pos, now: Instant) -> bool {
        match self.play.game_mut().map(|game| game.route_to(routes, to)) {
            Some(Ok(Some(inputs))) => self.input_group(&inputs, now),
            Some(Err(problem)) => self.complain(problem),
            Some(Ok(None)) | None => return false,
        }
        true
    }
}
