//! Clicks on cells: selecting, walking, entering a level, and sending a box somewhere.

use super::{clock, dragging, play};
use crate::app::command::PointCommand;
use crate::app::model::Model;
use crate::app::model::aiming::{
    Aiming, Drag, DragKind, Landmark, Outcome, Purpose, RouteSearch, cell_of, directions_towards,
};
use crate::language::t;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::render::BoardPoint;
use crate::world::{Dir, Pos};

pub fn apply(model: &mut Model, command: PointCommand) {
    match command {
        PointCommand::Click { cell, is_finger } => click(model, cell, is_finger),
        PointCommand::BeginDrag(at) => begin_drag(model, at),
        PointCommand::DragTo(to) => {
            if let Some(mut drag) = model.board.aiming.drag.take() {
                dragging::follow_pointer(model, &mut drag, to);
                model.board.aiming.drag = Some(drag);
            }
        }
        PointCommand::DragCursor(from, dir) => {
            let earlier = model.board.aiming.drag.take().filter(|drag| matches!(drag.kind, DragKind::Cursor));
            let mut drag = earlier.unwrap_or(Drag::new(DragKind::Cursor));
            dragging::drag_across(model, &mut drag, from, dir);
            model.board.aiming = Aiming { drag: Some(drag), search: None };
        }
        PointCommand::EndDrag => model.board.aiming.drag = None,
        PointCommand::Send(cell) => send(model, cell),
        PointCommand::Cancel => model.board.aiming = Aiming::default(),
    }
}

/// Gives the search a slice of time and acts on what it finds. It says whether there was a search.
pub fn advance_search(model: &mut Model) -> bool {
    let (Some(search), Some(game)) = (&mut model.board.aiming.search, model.playlist.play.game_mut()) else {
        return false;
    };
    let was_busy = search.is_busy();
    let Some(outcome) = search.work(game, model.platform.clock).transpose() else { return was_busy };
    model.board.aiming = Aiming::default();
    match outcome {
        Ok(Outcome::Play(inputs)) => play::input_group(model, &inputs),
        Ok(Outcome::Refuse(notice)) => model.set_notice(notice),
        Ok(Outcome::Locked(id)) => play::enter(model, id),
        Ok(Outcome::Nothing) => {}
        Err(problem) => model.report_error(problem),
    }
    true
}

/// Gives a click that still waits for its route one more slice, and then forgets it.
pub fn interrupt(model: &mut Model) {
    advance_search(model);
    model.board.aiming = Aiming::default();
}

/// A finger beside the player always steps there, even to push.
fn click(model: &mut Model, cell: Pos, is_finger: bool) {
    match landmark_at(model, cell) {
        Ok(None) => {}
        Ok(landmark) => return walk(model, cell, landmark),
        Err(problem) => return model.report_error(problem),
    }
    let Some(pieces) = model.game().map(|game| game.pieces()) else { return };
    if let Some(search) = &model.board.aiming.search {
        let is_other_box = !search.routes.reaches(cell) && pieces.has_box(cell);
        if !(is_other_box && lift(model, cell, Purpose::Show(None))) {
            send(model, cell);
        }
        return;
    }
    let (input, has_clicks) = (pieces.click(cell), pieces.has_clicks());
    let (is_tilt, towards) = (pieces.needs_directions(), pieces.direction_to(cell));
    let beside = pieces.focus().and_then(|focus| Dir::ALL.into_iter().find(|&dir| focus.next(dir) == cell));
    if !matches!(input, Input::Click { .. }) {
        play::input(model, input);
        return;
    }
    if has_clicks && (play::input(model, input) || model.play().problem().is_some()) {
        return;
    }
    if is_tilt {
        match towards.or(beside) {
            Some(dir) => _ = play::input(model, Input::Go(dir)),
            None => model.set_notice(t!("not-in-line", device = model.platform.device.id())),
        }
        return;
    }
    // A whole route would be walked between two ticks, past all that moves. In PuzzleScript's order, nothing tells a
    // mere step from one that pushes or spends something.
    let moves_by_layers =
        model.game().is_some_and(|game| game.engine().book().patterns.style.is_puzzlescript);
    if model.tick_interval().is_some() || moves_by_layers {
        let walker = model.game().and_then(|game| game.pieces().focus());
        match walker.and_then(|from| directions_towards(from, cell).first().copied()) {
            Some(dir) => _ = play::input(model, Input::Go(dir)),
            None => clock::switch(model, true),
        }
        return;
    }
    if (beside.is_none() || !is_finger) && lift(model, cell, Purpose::Show(beside)) {
        return;
    }
    if let Some(dir) = beside {
        play::input(model, Input::Go(dir));
    } else {
        walk(model, cell, None);
    }
}

fn walk(model: &mut Model, to: Pos, landmark: Option<Landmark>) {
    model.board.aiming.search = model.game().and_then(|game| RouteSearch::walk(game, to, landmark));
    advance_search(model);
}

/// `None` off a hub, and where the click is for the rules or for a box.
fn landmark_at(model: &mut Model, cell: Pos) -> Result<Option<Landmark>, Problem> {
    let is_hub = model.playlist.progress().is_hub(model.playlist.current());
    let lifted = model.board.aiming.lifted();
    let Some(game) = model.playlist.play.game_mut().filter(|_| is_hub) else { return Ok(None) };
    let pieces = game.pieces();
    let has_box = lifted.into_iter().chain([cell]).any(|cell| pieces.has_box(cell));
    if has_box || pieces.has_clicks() || pieces.needs_directions() || pieces.walker().is_none() {
        return Ok(None);
    }
    let is_obstacle = pieces.has_obstacle(cell) && pieces.walker() != Some(cell);
    let Some(id) = game.entrance_at(cell)? else { return Ok(is_obstacle.then_some(Landmark::Obstacle)) };
    let is_locked =
        model.playlist.progress().index_of(&id).is_some_and(|index| model.playlist.is_locked(index));
    Ok(Some(Landmark::Entrance { locked: is_locked.then_some(id) }))
}

/// Lifts the box in a cell, or on a click the player, and says whether there is one.
fn lift(model: &mut Model, cell: Pos, purpose: Purpose) -> bool {
    let Some(search) = model.game().and_then(|game| RouteSearch::lift(game, cell, purpose)) else {
        return false;
    };
    model.board.aiming.search = Some(search);
    model.playlist.play.clear_notice();
    advance_search(model);
    true
}

/// Sends what is lifted to a cell, as one undo step.
fn send(model: &mut Model, to: Pos) {
    if let Some(search) = &mut model.board.aiming.search {
        search.purpose = Purpose::Send(to);
        advance_search(model);
    }
}

fn begin_drag(model: &mut Model, at: BoardPoint) {
    model.board.aiming = Aiming::default();
    model.board.aiming.drag = dragging::begin(model, at);
    if model.board.aiming.drag.is_none() && model.tick_interval().is_none() {
        lift(model, cell_of(at), Purpose::Carry);
    }
}
