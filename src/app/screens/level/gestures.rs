//! Tells taps, drags, swipes and pans on the board apart, and makes commands of them.

use std::time::{Duration, Instant};

use super::cursor::right_click;
use crate::app::command::{Command, PointCommand, ReplayCommand};
use crate::app::model::Model;
use crate::app::screens::viewpoint::Viewpoint;
use crate::app::screens::{Phase, Presser, Stroke};
use crate::controls::Action;
use crate::game::Status;
use crate::level::moves::Input;
use crate::render::{HitMap, Point, Target};
use crate::world::{Dir, Pos};

/// How long a finger rests to make a right click.
const LONG_PRESS: Duration = Duration::from_millis(450);
/// How long a finger rests on a box to pick it up for certain.
const PICK_UP: Duration = Duration::from_millis(250);
/// A quicker stroke of a finger is a swipe, even if it begins on a box.
const FLICK: Duration = Duration::from_millis(200);
/// Where the board can be panned, a longer stroke pans it. In points.
const LONGEST_SWIPE: f32 = 140.0;
/// A diagonal stroke does so from this length on.
const LONGEST_DIAGONAL: f32 = 40.0;

#[derive(Default)]
pub struct Gestures {
    /// What the press that is under way has turned out to be so far.
    gesture: Option<Gesture>,
    /// The cell that it went down on. The camera may have moved since.
    cell: Option<Pos>,
    /// When a finger that rests on that cell makes a right click.
    long_press: Option<Instant>,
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
    /// It holds nothing. It may yet become a pan, or come to nothing.
    Swipe,
}

impl Gestures {
    pub fn follow(
        &mut self,
        phase: Phase,
        stroke: &Stroke,
        viewpoint: &mut Viewpoint,
        is_reading: bool,
        model: &Model,
    ) -> Command {
        if let Some(target) = stroke.clicked() {
            // The lesson is where a thumb swipes, just below the board.
            let is_on_lesson = matches!(target, Target::Button(Action::Read(_))) && !is_reading;
            let is_pan = viewpoint.can_pan() && is_looking_around(stroke, model.now);
            if phase == Phase::Release && is_on_lesson && stroke.by.is_finger() && !is_pan {
                self.swipe = stroke.swipe(model.now);
            }
            return Command::None;
        }
        if self.gesture == Some(Gesture::Grab) {
            self.gesture = Some(after_grab(model));
        }
        match phase {
            Phase::Press => {
                self.press(stroke, &viewpoint.drawn, model);
                self.drag(stroke, viewpoint, model)
            }
            Phase::Cancel => self.cancel(),
            Phase::Move => self.drag(stroke, viewpoint, model),
            Phase::Release => self.release(stroke, &viewpoint.drawn, model),
        }
    }

    /// Ends the gesture without its effect. What a drag has played already stands.
    pub fn cancel(&mut self) -> Command {
        match self.gesture.take() {
            Some(Gesture::Grab | Gesture::Carry | Gesture::Drag) => PointCommand::Cancel.into(),
            _ => Command::None,
        }
    }

    /// The direction of a swipe that has just ended.
    pub fn take_swipe(&mut self) -> Option<Dir> {
        self.swipe.take()
    }

    pub fn long_press_due(&self, model: &Model) -> Option<Instant> {
        let due = self.long_press?;
        (self.gesture == Some(Gesture::Tap) && takes_right_clicks(model)).then_some(due)
    }

    /// Makes the right click of a resting finger, if it is due.
    pub fn finish_long_press(&mut self, model: &Model) -> Command {
        match self.cell.zip(self.long_press_due(model)) {
            Some((cell, due)) if due <= model.now => {
                self.gesture = None;
                right_click(cell)
            }
            _ => Command::None,
        }
    }

    fn press(&mut self, stroke: &Stroke, drawn: &HitMap, model: &Model) {
        let cell = cell_in_play(stroke.at, drawn, model);
        self.cell = cell;
        self.long_press = (stroke.by.is_finger() && cell.is_some()).then(|| model.now + LONG_PRESS);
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
            Some(Gesture::Tap) if stroke.has_strayed() => match drawn.grid {
                Some(grid) if self.grabs(stroke, viewpoint, model) => {
                    self.gesture = Some(Gesture::Grab);
                    Command::Point(PointCommand::BeginDrag(grid.unturned_place_at(stroke.start)))
                        .then(drag_to(stroke.at, drawn))
                }
                _ => {
                    self.gesture = Some(Gesture::Swipe);
                    self.drag(stroke, viewpoint, model)
                }
            },
            Some(Gesture::Drag) => drag_to(stroke.at, drawn),
            Some(Gesture::Swipe) if viewpoint.can_pan() && is_looking_around(stroke, model.now) => {
                self.gesture = Some(Gesture::Pan);
                viewpoint.pan(stroke.start, stroke.at);
                Command::Redraw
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

    /// Whether a press that has left its place tries to drag what was there.
    fn grabs(&self, stroke: &Stroke, viewpoint: &Viewpoint, model: &Model) -> bool {
        let Some((game, cell)) = model.game().zip(self.cell) else { return false };
        let pieces = game.pieces();
        // A finger that looks around a large board must not take a box along.
        let means_box = !stroke.by.is_finger()
            || !viewpoint.can_pan()
            || has_rested(stroke)
            || model.board.aiming.lifted() == Some(cell);
        pieces.has_drag_from(cell)
            || pieces.pick_stepper_at(cell).is_some()
            || pieces.has_box(cell) && means_box && model.tick_interval().is_none()
    }

    fn release(&mut self, stroke: &Stroke, drawn: &HitMap, model: &Model) -> Command {
        let (start, end) = (self.cell.filter(|_| is_in_play(model)), cell_in_play(stroke.at, drawn, model));
        let (is_finger, swipe) = (stroke.by.is_finger(), stroke.swipe(model.now));
        let is_flick = is_finger && !has_rested(stroke) && stroke.time_moving(model.now) < FLICK;
        let tap = start.map_or(PointCommand::Cancel, |cell| PointCommand::Click { cell, is_finger });
        match self.gesture.take() {
            Some(Gesture::Tap) => tap.into(),
            Some(Gesture::RightTap) => start.map_or(Command::None, right_click),
            // A drag that never got to another cell was a flick of its piece, or else a tap.
            Some(Gesture::Drag) => {
                Command::Point(PointCommand::EndDrag).then(match &model.board.aiming.drag {
                    Some(drag) if drag.has_travelled => Command::None,
                    Some(drag) if drag.holds_piece() && !stroke.is_slow(model.now) => {
                        Input::Go(stroke.direction()).into()
                    }
                    Some(_) if end == start => tap.into(),
                    _ => Command::None,
                })
            }
            Some(Gesture::Carry) if is_flick && swipe.is_some() => {
                self.swipe = swipe;
                PointCommand::Cancel.into()
            }
            Some(Gesture::Carry) => end.map_or(PointCommand::Cancel, PointCommand::Send).into(),
            // A swipe first selects any piece that it began on.
            Some(Gesture::Swipe) if swipe.is_some() => {
                self.swipe = swipe;
                let selection =
                    model.game().zip(start).and_then(|(game, cell)| game.pieces().pick_mover_at(cell));
                selection.map_or(Command::None, Command::from)
            }
            _ => Command::None,
        }
    }
}

/// What a press that has left its place is, now that the model has tried to drag something with it.
fn after_grab(model: &Model) -> Gesture {
    let aiming = &model.board.aiming;
    if aiming.drag.is_some() {
        Gesture::Drag
    } else if aiming.is_carrying() {
        Gesture::Carry
    } else {
        Gesture::Swipe
    }
}

/// Whether a stroke that holds nothing can no longer be meant as a swipe, on a board that can be panned.
fn is_looking_around(stroke: &Stroke, now: Instant) -> bool {
    let longest = if stroke.is_diagonal() { LONGEST_DIAGONAL } else { LONGEST_SWIPE };
    !stroke.by.is_finger() || stroke.is_slow(now) || stroke.length() > longest
}

fn has_rested(stroke: &Stroke) -> bool {
    stroke.strayed_at.is_some_and(|strayed| strayed >= stroke.pressed_at + PICK_UP)
}

/// A drag does not reach the cells that are out of sight.
fn drag_to(at: Point, drawn: &HitMap) -> Command {
    let Some(grid) = drawn.grid else { return Command::None };
    let at = if grid.overflows() { drawn.nearest_in_sight(at) } else { at };
    PointCommand::DragTo(grid.unturned_place_at(at)).into()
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
