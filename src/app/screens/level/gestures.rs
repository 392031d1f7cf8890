//! Tells taps, drags, swipes and pans on the board apart, and makes commands of them.

use std::time::{Duration, Instant};

use super::cursor::right_click;
use crate::app::command::{Command, PointCommand, ReplayCommand};
use crate::app::model::Model;
use crate::app::screens::viewpoint::Viewpoint;
use crate::app::screens::{Phase, Presser, Stroke};
use crate::game::Status;
use crate::level::moves::Input;
use crate::render::{HitMap, Point, Target};
use crate::world::{Dir, Pos};

/// How long a finger rests to make a right click.
const LONG_PRESS: Duration = Duration::from_millis(450);

#[derive(Default)]
pub struct Gestures {
    /// What the press that is under way has turned out to be so far.
    gesture: Option<Gesture>,
    /// The cell that a finger rests on, and when that becomes a right click.
    long_press: Option<(Pos, Instant)>,
    swipe: Option<Dir>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gesture {
    /// Along the track of a replay.
    Scrub,
    /// So far it has stayed put.
    Tap,
    RightTap,
    /// It has left its place, and the model has been asked to drag whatever was there.
    Grab,
    /// Of a box, which is sent on release.
    Carry,
    /// Across cells or of a piece, and played as it goes.
    Drag,
    Pan,
    Swipe,
}

impl Gestures {
    pub fn follow(
        &mut self,
        phase: Phase,
        stroke: &Stroke,
        viewpoint: &mut Viewpoint,
        model: &Model,
    ) -> Command {
        if self.gesture == Some(Gesture::Grab) {
            self.gesture = Some(after_grab(stroke, viewpoint, model));
        }
        match phase {
            Phase::Press => {
                self.press(stroke, &viewpoint.drawn, model);
                self.drag(stroke, viewpoint, model)
            }
            // A second finger makes a pan of the first.
            Phase::SecondPress => {
                if matches!(self.gesture, Some(Gesture::Tap | Gesture::Swipe)) {
                    self.gesture = Some(Gesture::Pan);
                }
                Command::None
            }
            Phase::Move => self.drag(stroke, viewpoint, model),
            Phase::Release => self.release(stroke, &viewpoint.drawn, model),
        }
    }

    /// The direction of a swipe that has just ended.
    pub fn take_swipe(&mut self) -> Option<Dir> {
        self.swipe.take()
    }

    pub fn long_press_due(&self, model: &Model) -> Option<Instant> {
        let (_, due) = self.long_press?;
        (self.gesture == Some(Gesture::Tap) && takes_right_clicks(model)).then_some(due)
    }

    /// Makes the right click of a resting finger, if it is due.
    pub fn finish_long_press(&mut self, model: &Model) -> Command {
        match self.long_press.zip(self.long_press_due(model)) {
            Some(((cell, _), due)) if due <= model.now => {
                self.gesture = None;
                right_click(cell)
            }
            _ => Command::None,
        }
    }

    fn press(&mut self, stroke: &Stroke, drawn: &HitMap, model: &Model) {
        let cell = cell_in_play(stroke.at, drawn, model);
        self.long_press =
            if stroke.by.is_finger() { cell.map(|cell| (cell, model.now + LONG_PRESS)) } else { None };
        self.gesture = Some(match (stroke.by, stroke.target) {
            (Presser::RightButton, None) if cell.is_some() && takes_right_clicks(model) => Gesture::RightTap,
            (Presser::RightButton | Presser::OtherButton, _) => Gesture::Pan,
            (_, Some(Target::Scrubber)) => Gesture::Scrub,
            _ => Gesture::Tap,
        });
    }

    fn drag(&mut self, stroke: &Stroke, viewpoint: &mut Viewpoint, model: &Model) -> Command {
        let drawn = &viewpoint.drawn;
        match self.gesture {
            Some(Gesture::RightTap) if stroke.has_strayed() => {
                self.gesture = Some(Gesture::Pan);
                viewpoint.pan(stroke.start, stroke.at);
                Command::Redraw
            }
            Some(Gesture::Tap) if stroke.has_strayed() => {
                self.gesture = Some(Gesture::Grab);
                let (Some(_), Some(grid)) = (cell_in_play(stroke.start, drawn, model), drawn.grid) else {
                    return Command::None;
                };
                let holds_piece = model
                    .game()
                    .zip(drawn.cell_at(stroke.start))
                    .is_some_and(|(game, cell)| !game.pieces().has_drag_from(cell));
                Command::Point(PointCommand::BeginDrag(grid.place_at(stroke.start))).then(drag_to(
                    stroke.at,
                    holds_piece,
                    drawn,
                ))
            }
            Some(Gesture::Drag) => {
                let drag = model.board.aiming.drag.as_ref();
                drag.map_or(Command::None, |drag| drag_to(stroke.at, drag.holds_piece(), drawn))
            }
            Some(Gesture::Pan) => {
                viewpoint.pan(stroke.previous, stroke.at);
                Command::Redraw
            }
            Some(Gesture::Scrub) => {
                let track = drawn.area_of(Target::Scrubber).unwrap_or_default();
                let share = (stroke.at.0 - track.x) as f32 / track.width.max(1) as f32;
                let length = model.board.replay.as_ref().map_or(0, |replay| replay.length());
                ReplayCommand::Seek((share * length as f32).round() as usize).into()
            }
            gesture => Command::redraw_if(gesture == Some(Gesture::Carry)),
        }
    }

    fn release(&mut self, stroke: &Stroke, drawn: &HitMap, model: &Model) -> Command {
        let start = cell_in_play(stroke.start, drawn, model);
        let is_finger = stroke.by.is_finger();
        let tap = start.map_or(PointCommand::Cancel, |cell| PointCommand::Click { cell, is_finger });
        match self.gesture.take() {
            Some(Gesture::Tap) => tap.into(),
            Some(Gesture::RightTap) => start.map_or(Command::None, right_click),
            // A drag that never got to another cell was a flick of its piece, or else a tap.
            Some(Gesture::Drag) => {
                Command::Point(PointCommand::EndDrag).then(match &model.board.aiming.drag {
                    Some(drag) if drag.has_travelled => Command::None,
                    Some(drag) if drag.holds_piece() && stroke.has_strayed() => {
                        Input::Go(stroke.direction()).into()
                    }
                    Some(_) => tap.into(),
                    None => Command::None,
                })
            }
            Some(Gesture::Carry) => {
                cell_in_play(stroke.at, drawn, model).map_or(PointCommand::Cancel, PointCommand::Send).into()
            }
            // A swipe first selects any piece that it began on.
            Some(Gesture::Swipe) => {
                self.swipe = Some(stroke.direction());
                let selection =
                    model.game().zip(start).and_then(|(game, cell)| game.pieces().pick_mover_at(cell));
                selection.map_or(Command::None, Command::from)
            }
            _ => Command::None,
        }
    }
}

/// What a press that has left its place is, now that the model has tried to drag something with it.
fn after_grab(stroke: &Stroke, viewpoint: &Viewpoint, model: &Model) -> Gesture {
    let aiming = &model.board.aiming;
    if aiming.drag.is_some() {
        Gesture::Drag
    } else if aiming.is_carrying() {
        Gesture::Carry
    } else if stroke.by == Presser::Mouse && viewpoint.can_pan() {
        Gesture::Pan
    } else {
        Gesture::Swipe
    }
}

/// A line stays on the board, while a piece can be led from beyond it. Cells that are out of sight stay as they are.
fn drag_to(at: Point, holds_piece: bool, drawn: &HitMap) -> Command {
    let Some(grid) = drawn.grid else { return Command::None };
    let board = grid.area;
    let on_board = (at.0.min(board.right() - 1).max(board.x), at.1.min(board.bottom() - 1).max(board.y));
    if drawn.cell_at(on_board).is_none() {
        return Command::None;
    }
    PointCommand::DragTo(grid.place_at(if holds_piece { at } else { on_board })).into()
}

fn takes_right_clicks(model: &Model) -> bool {
    is_in_play(model) && model.game().is_some_and(|game| game.pieces().has_right_clicks())
}

fn cell_in_play(at: Point, drawn: &HitMap, model: &Model) -> Option<Pos> {
    if is_in_play(model) { drawn.cell_at(at) } else { None }
}

fn is_in_play(model: &Model) -> bool {
    model.board.replay.is_none() && model.game().is_some_and(|game| *game.status() == Status::Playing)
}
