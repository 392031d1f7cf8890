//! A click that needs a search for routes. The search runs a slice at a time, between frames.

use std::sync::Arc;
use std::time::Duration;

use crate::app::ports::Clock;
use crate::game::{Game, Routes};
use crate::language::t;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::world::{Dir, Pos};

/// How long it searches before it lets a frame or a key through.
const SLICE: Duration = Duration::from_millis(8);
/// The turns in a slice under plain rules, at the least. So a small level answers at once on a busy machine too.
const PLAIN_TURNS: usize = 4_096;

pub struct RouteSearch {
    pub routes: Routes,
    /// The cell of what has been picked up. A click that walks picks nothing up.
    pub lifted: Option<Pos>,
    pub purpose: Purpose,
    pub landmark: Option<Landmark>,
}

/// Something on a hub that a click walks to, and then uses.
pub enum Landmark {
    /// The action key enters a level from it. `locked` is that level's id, if it is locked.
    Entrance { locked: Option<Arc<str>> },
    /// The player walks into it, which is how a sign or a barrier is read.
    Obstacle,
}

/// What the routes are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Dots, after a click. If there are none, the player steps this way instead.
    Show(Option<Dir>),
    /// Dots, during a drag.
    Carry,
    Send(Pos),
}

/// How a search ends.
pub enum Outcome {
    Play(Vec<Input>),
    /// With the reason for the player.
    Refuse(String),
    /// There is no way to the entrance of the locked level with this id.
    Locked(Arc<str>),
    Nothing,
}

impl RouteSearch {
    pub fn walk(game: &Game, to: Pos, landmark: Option<Landmark>) -> Option<Self> {
        Some(Self { routes: Routes::new(game, None)?, lifted: None, purpose: Purpose::Send(to), landmark })
    }

    /// Picks up the box in a cell or, but for a drag, the player.
    pub fn lift(game: &Game, cell: Pos, purpose: Purpose) -> Option<Self> {
        // Finding the way is all there is to a tilt puzzle.
        if game.pieces().needs_directions() {
            return None;
        }
        let is_player = purpose != Purpose::Carry && game.pieces().walker() == Some(cell);
        let cargo = if is_player { None } else { Some(cell) };
        Some(Self { routes: Routes::new(game, cargo)?, lifted: Some(cell), purpose, landmark: None })
    }

    pub fn is_busy(&self) -> bool {
        !self.routes.is_finished()
    }

    /// Searches for one slice, and gives the outcome if there is one by then.
    pub fn work(&mut self, game: &mut Game, clock: Clock) -> Result<Option<Outcome>, Problem> {
        let target = if let Purpose::Send(to) = self.purpose { Some(to) } else { None };
        if self.is_busy() {
            let (start, mut turns) = (clock(), 0);
            let least = if self.routes.is_plain() { PLAIN_TURNS } else { 1 };
            self.routes.advance(game, |routes| {
                turns += 1;
                !target.is_some_and(|to| routes.reaches(to)) && (turns <= least || clock() - start < SLICE)
            })?;
        }
        if let Some(mut way) = target.and_then(|to| self.routes.way_to(to)) {
            if let Some(Landmark::Entrance { .. }) = self.landmark {
                way.push(Input::Action);
            }
            return Ok(Some(Outcome::Play(way)));
        }
        if self.is_busy() {
            return Ok(None);
        }
        match (&self.landmark, target.and_then(|to| self.routes.way_against(to))) {
            (Some(Landmark::Entrance { locked: Some(id) }), _) => {
                return Ok(Some(Outcome::Locked(id.clone())));
            }
            (Some(_), Some(way)) => return Ok(Some(Outcome::Play(way))),
            _ => {}
        }
        Ok(match self.purpose {
            Purpose::Send(_) if self.routes.is_maze() => Some(Outcome::Refuse(t!("no-straight-walk"))),
            Purpose::Send(_) if self.routes.are_straight() => Some(Outcome::Refuse(t!("no-straight-way"))),
            Purpose::Send(_) => Some(Outcome::Refuse(t!("no-way"))),
            _ if self.routes.cells().next().is_some() => None,
            Purpose::Show(Some(dir)) => Some(Outcome::Play(vec![Input::Go(dir)])),
            Purpose::Show(None) if self.routes.is_maze() => Some(Outcome::Refuse(t!("no-straight-walk"))),
            Purpose::Show(None) => Some(Outcome::Refuse(t!("cannot-move"))),
            Purpose::Carry => Some(Outcome::Nothing),
        })
    }
}
