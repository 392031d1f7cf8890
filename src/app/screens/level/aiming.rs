//! Clicks on cells: selecting, walking, and sending a box somewhere.

use super::drag::Drag;
use super::game_input::GameInput;
use super::route_search::{Outcome, Purpose, RouteSearch};
use crate::controls::Action;
use crate::game::Status;
use crate::language::t;
use crate::level::moves::Input;
use crate::render::Aim;
use crate::world::{Dir, Pos};

#[derive(Default)]
pub struct Aiming {
    /// The keyboard's.
    pub cursor: Option<Pos>,
    /// The one that is under way. Any other input ends it.
    pub drag: Option<Drag>,
    search: Option<RouteSearch>,
}

impl Aiming {
    /// Ends any search or drag too, and says whether there was anything to put down.
    pub fn put_down(&mut self) -> bool {
        self.drag = None;
        self.search.take().is_some()
    }

    /// Puts down what is lifted or else hides the cursor, and says whether there was either.
    pub fn clear(&mut self) -> bool {
        self.put_down() || self.cursor.take().is_some()
    }

    pub fn lifted(&self) -> Option<Pos> {
        self.search.as_ref()?.lifted
    }

    /// Whether a search has more to do.
    pub fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(RouteSearch::is_busy)
    }

    /// Whether a click is waiting for its way to be found.
    pub fn is_sending(&self) -> bool {
        self.search.as_ref().is_some_and(|search| matches!(search.purpose, Purpose::Send(_)))
    }

    /// What to show while the mouse is on a cell.
    pub fn towards(&self, pointed: Option<Pos>) -> Aim {
        let lifted = self.search.as_ref().filter(|search| search.lifted.is_some());
        let reachable: Vec<_> = lifted.into_iter().flat_map(|search| search.routes.cells()).collect();
        let pointed = pointed.filter(|cell| reachable.contains(cell));
        Aim { lifted: self.lifted(), reachable, cursor: self.cursor.or(pointed) }
    }

    /// Picks up the box in a cell to drag it, and says whether there is one that may move.
    pub fn start_drag(&mut self, cell: Pos, to_game: &mut GameInput) -> bool {
        self.lift(cell, Purpose::Carry, to_game) && self.search.is_some()
    }

    /// Lets the keyboard click and drag on cells, and says whether that is what an action was for.
    pub fn steer_cursor(&mut self, action: Action, to_game: &mut GameInput) -> bool {
        let drag = self.drag.take();
        let Some(game) = to_game.session.game().filter(|game| *game.status() == Status::Playing) else {
            return false;
        };
        let (start, is_only_way) = (
            game.pieces().focus().unwrap_or_default(),
            game.pieces().needs_cursor() && game.pieces().focus().is_none(),
        );
        let (has_drags, has_right_clicks) = (game.pieces().has_drags(), game.pieces().has_right_clicks());
        let (width, height) = to_game
            .session
            .playlist
            .play
            .scene()
            .map_or((0, 0), |scene| (scene.width as i32, scene.height as i32));
        let on_board = |Pos { x, y }| Pos::new(x.min(width - 1).max(0), y.min(height - 1).max(0));
        let cursor = &mut self.cursor;
        match (action, *cursor) {
            (Action::Cursor, Some(_)) => *self = Aiming::default(),
            (Action::Cursor, None) => *cursor = Some(start),
            (Action::Go(_), None) if is_only_way => *cursor = Some(start),
            (Action::Go(dir), Some(cell)) => *cursor = Some(on_board(cell.next(dir))),
            (Action::Pan(dir), Some(cell)) if has_drags => {
                *cursor = Some(on_board(cell.next(dir)));
                self.put_down();
                self.drag.insert(Drag::of_cursor(drag)).step(cell, dir, to_game);
            }
            (Action::Pan(_), None) if has_drags && is_only_way => *cursor = Some(start),
            (Action::RightClick, None) if has_right_clicks => *cursor = Some(start),
            (Action::RightClick, Some(cell)) if has_right_clicks => self.right_click(cell, to_game),
            (Action::Confirm, Some(cell)) => self.click(cell, false, to_game),
            _ => return false,
        }
        true
    }

    /// Gives the search a slice of time and acts on what it finds. It says whether there was a search.
    pub fn advance_search(&mut self, to_game: &mut GameInput) -> bool {
        let (Some(search), Some(game)) = (&mut self.search, to_game.session.playlist.play.game_mut()) else {
            return false;
        };
        let was_busy = search.is_busy();
        let outcome = match search.work(game, to_game.session.clock) {
            Ok(None) => return was_busy,
            Ok(Some(outcome)) => Ok(outcome),
            Err(problem) => Err(problem),
        };
        self.put_down();
        match outcome {
            Ok(Outcome::Play(inputs)) => to_game.play_group(&inputs),
            Ok(Outcome::Refuse(notice)) => to_game.session.set_notice(notice),
            Ok(Outcome::Nothing) => {}
            Err(problem) => to_game.session.report_error(problem),
        }
        true
    }

    /// Comes before new input. A click that still waits gets one more slice, and is then forgotten.
    pub fn interrupt(&mut self, to_game: &mut GameInput) {
        if self.is_sending() {
            self.advance_search(to_game);
            self.put_down();
        }
    }

    pub fn right_click(&mut self, cell: Pos, to_game: &mut GameInput) {
        self.put_down();
        to_game.play(Input::RightClick { x: cell.x as u16, y: cell.y as u16 });
    }

    /// A finger beside the player always steps there, even to push.
    pub fn click(&mut self, cell: Pos, is_finger: bool, to_game: &mut GameInput) {
        if let Some(search) = &self.search {
            let is_other_box = !search.routes.reaches(cell)
                && to_game.session.game().is_some_and(|game| game.pieces().has_box(cell));
            if !(is_other_box && self.lift(cell, Purpose::Show(None), to_game)) {
                self.send(cell, to_game);
            }
            return;
        }
        let Some(game) = to_game.session.game() else { return };
        let (input, is_tilt, towards) =
            (game.pieces().click(cell), game.pieces().needs_directions(), game.pieces().direction_to(cell));
        let beside =
            game.pieces().focus().and_then(|focus| Dir::ALL.into_iter().find(|&dir| focus.next(dir) == cell));
        if !matches!(input, Input::Click { .. }) {
            to_game.play(input);
            return;
        }
        if game.pieces().has_clicks()
            && (to_game.play(input) || to_game.session.playlist.play.problem().is_some())
        {
            return;
        }
        if is_tilt {
            match towards.or(beside) {
                Some(dir) => _ = to_game.play(Input::Go(dir)),
                None => to_game.session.set_notice(t!("not-in-line")),
            }
            return;
        }
        if (beside.is_none() || !is_finger) && self.lift(cell, Purpose::Show(beside), to_game) {
            return;
        }
        if let Some(dir) = beside {
            to_game.play(Input::Go(dir));
        } else {
            self.search = to_game.session.game().and_then(|game| RouteSearch::walk(game, cell));
            self.advance_search(to_game);
        }
    }

    /// Lifts the box in a cell, or on a click the player, and says whether there is one.
    fn lift(&mut self, cell: Pos, purpose: Purpose, to_game: &mut GameInput) -> bool {
        let Some(search) = to_game.session.game().and_then(|game| RouteSearch::lift(game, cell, purpose))
        else {
            return false;
        };
        self.search = Some(search);
        to_game.session.playlist.play.clear_notice();
        self.advance_search(to_game);
        true
    }

    /// Sends what is lifted to a cell, as one undo step.
    pub fn send(&mut self, to: Pos, to_game: &mut GameInput) {
        if let Some(search) = &mut self.search {
            search.purpose = Purpose::Send(to);
            self.advance_search(to_game);
        }
    }
}
