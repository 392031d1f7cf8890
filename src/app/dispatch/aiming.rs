//! Clicks and drags on cells: selecting, walking, leading a piece, and sending a box somewhere.

use super::play;
use crate::app::command::PointCommand;
use crate::app::model::Model;
use crate::app::model::aiming::{Aiming, Drag, DragKind, Outcome, Purpose, RouteSearch, crossings};
use crate::language::t;
use crate::level::moves::Input;
use crate::render::BoardPoint;
use crate::world::{Dir, Pos};

pub fn apply(model: &mut Model, command: PointCommand) {
    match command {
        PointCommand::Click { cell, is_finger } => click(model, cell, is_finger),
        PointCommand::BeginDrag(at) => begin_drag(model, at),
        PointCommand::DragTo(to) => {
            if let Some(mut drag) = model.board.aiming.drag.take() {
                follow_pointer(model, &mut drag, to);
                model.board.aiming.drag = Some(drag);
            }
        }
        PointCommand::DragCursor(from, dir) => {
            let earlier = model.board.aiming.drag.take().filter(|drag| matches!(drag.kind, DragKind::Cursor));
            let mut drag = earlier.unwrap_or(Drag::new(DragKind::Cursor));
            drag_across(model, &mut drag, from, dir);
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
    if (beside.is_none() || !is_finger) && lift(model, cell, Purpose::Show(beside)) {
        return;
    }
    if let Some(dir) = beside {
        play::input(model, Input::Go(dir));
    } else {
        model.board.aiming.search = model.game().and_then(|game| RouteSearch::walk(game, cell));
        advance_search(model);
    }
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

fn begin_drag(model: &mut Model, (x, y): BoardPoint) {
    let cell = Pos::new(x.floor() as i32, y.floor() as i32);
    let Some(pieces) = model.game().map(|game| game.pieces()) else { return };
    let (has_drag, selection) = (pieces.has_drag_from(cell), pieces.pick_stepper_at(cell));
    model.board.aiming = Aiming::default();
    if has_drag {
        model.board.aiming.drag = Some(Drag::new(DragKind::Line((x, y))));
    } else if let Some(selection) = selection {
        play::input(model, selection);
        let kind = selected_cell(model)
            .map(|aim| DragKind::Piece { grip: (x - aim.x as f32, y - aim.y as f32), aim });
        model.board.aiming.drag = kind.map(Drag::new);
    } else {
        lift(model, cell, Purpose::Carry);
    }
}

fn follow_pointer(model: &mut Model, drag: &mut Drag, to: BoardPoint) {
    if let DragKind::Line(last) = &mut drag.kind {
        for (from, dir) in crossings(std::mem::replace(last, to), to) {
            drag_across(model, drag, from, dir);
        }
    } else if let Some(aim) = drag.aim_at(to) {
        lead_piece(model, drag, aim);
    }
}

/// Drags from a cell into the one beside it.
fn drag_across(model: &mut Model, drag: &mut Drag, from: Pos, dir: Dir) {
    if let (Ok(x), Ok(y)) = (from.x.try_into(), from.y.try_into()) {
        play_in_drag(model, drag, Input::Drag { x, y, dir });
    }
}

/// Moves the selected piece towards a cell for as long as a step brings it nearer, the longer way first.
fn lead_piece(model: &mut Model, drag: &mut Drag, aim: Pos) {
    while let Some(from) = selected_cell(model) {
        let gain = |dir: &Dir| dir.delta().0 * (aim.x - from.x) + dir.delta().1 * (aim.y - from.y);
        let mut ways: Vec<_> = Dir::ALL.into_iter().filter(|dir| gain(dir) > 0).collect();
        ways.sort_by_key(|dir| -gain(dir));
        let Some(dir) = ways.into_iter().find(|&dir| play_in_drag(model, drag, Input::Go(dir))) else {
            return;
        };
        // One that slid or fell would otherwise swing to and fro about the pointer.
        drag.is_over |= selected_cell(model) != Some(from.next(dir));
    }
}

/// Plays an input as part of a drag's one undo step, and says whether it changed anything.
fn play_in_drag(model: &mut Model, drag: &mut Drag, input: Input) -> bool {
    if drag.is_over {
        return false;
    }
    let has_changed =
        if drag.has_played { play::input_joined(model, input) } else { play::input(model, input) };
    drag.has_travelled = true;
    drag.has_played |= has_changed;
    drag.is_over = model.play().has_turn_failed() || model.is_won();
    has_changed
}

fn selected_cell(model: &Model) -> Option<Pos> {
    model.game()?.pieces().focus()
}
