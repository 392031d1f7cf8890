//! Drags that are played as they go: across cells for the rules' `drag` hooks, or of a piece.

use super::play;
use crate::app::model::Model;
use crate::app::model::aiming::{Drag, DragKind, Line, cell_of, crossings, directions_towards};
use crate::level::moves::Input;
use crate::render::{Area, BoardPoint, middle_of};
use crate::rules::DragGesture;
use crate::world::{Dir, Pos};

/// How far the pointer can stray off the board and still draw along its edge, in cells.
const MARGIN: f32 = 0.5;

/// The drag that starts at a point, if the rules or a piece take one there.
pub fn begin(model: &mut Model, (x, y): BoardPoint) -> Option<Drag> {
    let (pieces, cell) = (model.game()?.pieces(), cell_of((x, y)));
    if let Some(gesture) = pieces.drag_gesture_from(cell) {
        return Some(Drag::new(DragKind::Line(Line::new(gesture, (x, y)))));
    }
    let selection = pieces.pick_stepper_at(cell)?;
    play::input(model, selection);
    let aim = selected_cell(model)?;
    Some(Drag::new(DragKind::Piece { grip: (x - aim.x as f32, y - aim.y as f32), aim }))
}

pub fn follow_pointer(model: &mut Model, drag: &mut Drag, to: BoardPoint) {
    if let DragKind::Line(mut line) = drag.kind {
        extend_line(model, drag, &mut line, to);
        drag.kind = DragKind::Line(line);
    } else if let Some(aim) = drag.aim_at(to) {
        lead_piece(model, drag, aim);
    }
}

/// Drags from a cell into the one beside it, if both are on the board, and says whether that changed anything.
pub fn drag_across(model: &mut Model, drag: &mut Drag, from: Pos, dir: Dir) -> bool {
    let Some(scene) = model.play().scene() else { return false };
    let board = Area::new(0, 0, scene.width as i32, scene.height as i32);
    let is_on_board = |pos: Pos| board.contains((pos.x, pos.y));
    is_on_board(from)
        && is_on_board(from.next(dir))
        && play_in_drag(model, drag, Input::Drag { x: from.x as u16, y: from.y as u16, dir })
}

/// Plays the steps through every cell between the pointer's last place and its new one.
fn extend_line(model: &mut Model, drag: &mut Drag, line: &mut Line, to: BoardPoint) {
    if line.gesture != DragGesture::Paint && !drag.has_played {
        // The first step goes by the pointer's direction, wherever in its cell the drag began.
        let Some(dir) = line.first_direction(to) else { return };
        let has_stepped = drag_across(model, drag, line.head, dir);
        drag.is_over |= line.gesture == DragGesture::Flick;
        if !has_stepped {
            return;
        }
        line.head = line.head.next(dir);
        line.last = middle_of(line.head);
    }
    let to = snapped_to_board(model, to);
    for (from, dir) in crossings(std::mem::replace(&mut line.last, to), to) {
        if line.gesture == DragGesture::Paint {
            drag_across(model, drag, from, dir);
        } else {
            lead_head(model, drag, line, from.next(dir));
        }
    }
}

/// Brings the head of a trace to a cell that touches it, round either side of a corner.
fn lead_head(model: &mut Model, drag: &mut Drag, line: &mut Line, to: Pos) {
    if (to.x - line.head.x).abs() > 1 || (to.y - line.head.y).abs() > 1 {
        return;
    }
    while let Some(dir) =
        directions_towards(line.head, to).into_iter().find(|&dir| drag_across(model, drag, line.head, dir))
    {
        line.head = line.head.next(dir);
    }
}

/// Moves a point that is only just off the board onto it.
fn snapped_to_board(model: &Model, (x, y): BoardPoint) -> BoardPoint {
    let Some(scene) = model.play().scene() else { return (x, y) };
    let snap = |at: f32, cells: usize| match at {
        _ if (-MARGIN..0.0).contains(&at) => 0.0,
        _ if (0.0..MARGIN).contains(&(at - cells as f32)) => (cells as f32).next_down(),
        _ => at,
    };
    (snap(x, scene.width), snap(y, scene.height))
}

/// Moves the selected piece towards a cell for as long as a step brings it nearer.
fn lead_piece(model: &mut Model, drag: &mut Drag, aim: Pos) {
    while let Some(from) = selected_cell(model) {
        let mut directions = directions_towards(from, aim).into_iter();
        let Some(dir) = directions.find(|&dir| play_in_drag(model, drag, Input::Go(dir))) else { return };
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
