//! The mouse and fingers: presses on buttons, and taps, drags and swipes on the board.

use std::time::{Duration, Instant};

use super::App;
use super::screens::{Editor, Overlay, ScreenName, Transition, Viewpoint};
use crate::controls::{Action, Editing};
use crate::render::{Point, Target};
use crate::world::Dir;

/// How far a press can stray and still be a click, in points.
const SLOP: f32 = 10.0;
/// How long a finger rests to make a right click.
const LONG_PRESS: Duration = Duration::from_millis(450);

/// What presses on the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Presser {
    Mouse,
    /// It pans, unless it stays put and the rules have right clicks.
    RightButton,
    /// The middle button, or any further one. It pans.
    OtherButton,
    Finger(u64),
}

/// A press that has not been let go.
#[derive(Clone, Copy)]
pub struct Stroke {
    by: Presser,
    start: Point,
    last: Point,
    since: Instant,
    gesture: Gesture,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gesture {
    Button,
    Scrub,
    /// On the board, and so far it has stayed put.
    Tap,
    /// The same with the right button.
    RightTap,
    /// Of a box, which is sent on release.
    Carry,
    /// Across cells or of a piece, and played as it goes.
    Drag,
    /// A stroke of the editor.
    Draw,
    Pan,
    Swipe,
    /// It has done all that it will.
    Spent,
}

impl Stroke {
    fn has_strayed(&self, scale: f32) -> bool {
        ((self.last.0 - self.start.0) as f32).hypot((self.last.1 - self.start.1) as f32) > SLOP * scale
    }

    /// The way that it has mostly gone.
    fn direction(&self) -> Dir {
        let (dx, dy) = (self.last.0 - self.start.0, self.last.1 - self.start.1);
        let across = if dx > 0 { Dir::Right } else { Dir::Left };
        let upright = if dy > 0 { Dir::Down } else { Dir::Up };
        if dx.abs() > dy.abs() { across } else { upright }
    }
}

impl App {
    pub fn press_at(&mut self, by: Presser, at: Point, now: Instant) {
        self.level.is_touched |= matches!(by, Presser::Finger(_));
        if let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.by != by) {
            // A second finger makes a pan of the first.
            if matches!(stroke.gesture, Gesture::Tap | Gesture::Swipe | Gesture::Draw) {
                stroke.gesture = Gesture::Pan;
                self.editor().map(Editor::cancel_stroke);
            }
            return;
        }
        self.level.interrupt(&mut self.session, now);
        let gesture = match self.drawn.target_at(at) {
            None if by != Presser::OtherButton
                && self.begin_editor_stroke(at, by == Presser::RightButton) =>
            {
                Gesture::Draw
            }
            None if by == Presser::RightButton && self.takes_right_click(at) => Gesture::RightTap,
            _ if matches!(by, Presser::RightButton | Presser::OtherButton) => Gesture::Pan,
            Some(Target::Scrubber) => Gesture::Scrub,
            None if self.screen() == ScreenName::Level => Gesture::Tap,
            target => {
                if let Some(target) = target {
                    self.activate(target, now);
                }
                Gesture::Button
            }
        };
        self.stroke = Some(Stroke { by, start: at, last: at, since: now, gesture });
        self.drag(Some(by), at, now);
    }

    /// Follows the mouse, and says whether that changes the picture.
    pub fn point(&mut self, pointer: Option<Point>, now: Instant) -> bool {
        let under = |app: &Self| {
            let in_editor = app.pointer.filter(|_| app.screen() == ScreenName::Editor);
            let cell = in_editor.map_or(app.level.pointed_cell(app.pointer), |at| app.drawn.cell_at(at));
            (app.pointer.and_then(|at| app.drawn.target_at(at)), cell)
        };
        let before = under(self);
        self.pointer = pointer;
        let after = under(self);
        // The browser's buttons act on the level in focus, and the way to them leads over other levels.
        let moves_focus = after != before && self.screen() != ScreenName::Browser;
        if let Some(Target::Item(index)) = after.0.filter(|_| moves_focus) {
            self.set_focus(index);
        }
        let by_mouse = self.stroke.map(|stroke| stroke.by).filter(|by| !matches!(by, Presser::Finger(_)));
        pointer.is_some_and(|at| self.drag(by_mouse, at, now)) || after != before
    }

    /// Follows a press, and says whether that changes the picture.
    pub fn drag(&mut self, by: Option<Presser>, at: Point, now: Instant) -> bool {
        let Some(mut stroke) = self.stroke.filter(|stroke| Some(stroke.by) == by) else { return false };
        let last = std::mem::replace(&mut stroke.last, at);
        let strayed = stroke.has_strayed(self.scale);
        match stroke.gesture {
            Gesture::RightTap if strayed => {
                stroke.gesture = Gesture::Pan;
                self.level.viewpoint.pan(stroke.start, at);
            }
            Gesture::Tap if self.screen() != ScreenName::Level => stroke.gesture = Gesture::Spent,
            Gesture::Tap if strayed && self.level.grab_at(stroke.start, &mut self.session, now) => {
                stroke.gesture = Gesture::Drag
            }
            Gesture::Tap if strayed && self.level.lift_at(stroke.start, &mut self.session, now) => {
                stroke.gesture = Gesture::Carry
            }
            Gesture::Tap if strayed && stroke.by == Presser::Mouse && self.level.viewpoint.can_pan() => {
                stroke.gesture = Gesture::Pan
            }
            Gesture::Tap if strayed => stroke.gesture = Gesture::Swipe,
            Gesture::Pan => self.viewpoint().pan(last, at),
            Gesture::Scrub => {
                let track = self.drawn.area_of(Target::Scrubber).unwrap_or_default();
                self.level.scrub((at.0 - track.x) as f32 / track.width.max(1) as f32);
            }
            _ => {}
        }
        self.stroke = Some(stroke);
        let has_dragged = match stroke.gesture {
            Gesture::Drag => self.level.drag_to(at, &mut self.session, now),
            Gesture::Draw => self.editor().is_some_and(|editor| editor.drag(at)),
            _ => false,
        };
        self.settle();
        has_dragged || matches!(stroke.gesture, Gesture::Carry | Gesture::Pan | Gesture::Scrub)
    }

    pub fn release_at(&mut self, by: Presser, now: Instant) {
        let Some(stroke) = self.stroke.take_if(|stroke| stroke.by == by) else { return };
        let (Stroke { start, last, gesture, .. }, is_finger) = (stroke, by != Presser::Mouse);
        match gesture {
            Gesture::Button => self.let_go(),
            Gesture::Draw => self.end_editor_stroke(now),
            _ if self.screen() != ScreenName::Level => {}
            Gesture::Tap => self.level.tap(start, is_finger, &mut self.session, now),
            Gesture::RightTap => self.level.right_click(start, &mut self.session, now),
            Gesture::Drag => {
                let flick = stroke.has_strayed(self.scale).then(|| stroke.direction());
                self.level.release_drag(start, flick, is_finger, &mut self.session, now);
            }
            Gesture::Carry => self.level.drop_at(last, &mut self.session, now),
            Gesture::Swipe => {
                let transition = self.level.swipe(start, stroke.direction(), &mut self.session, now);
                self.follow(transition, now);
            }
            Gesture::Pan | Gesture::Scrub | Gesture::Spent => {}
        }
        self.settle();
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        if let Some(Overlay::Editor(editor)) = self.overlays.last_mut() { Some(editor) } else { None }
    }

    fn viewpoint(&mut self) -> &mut Viewpoint {
        if let Some(Overlay::Editor(editor)) = self.overlays.last_mut() {
            &mut editor.viewpoint
        } else {
            &mut self.level.viewpoint
        }
    }

    fn begin_editor_stroke(&mut self, at: Point, erases: bool) -> bool {
        let Some(Overlay::Editor(editor)) = self.overlays.last_mut() else { return false };
        editor.press(at, erases, &mut self.session)
    }

    pub(super) fn end_editor_stroke(&mut self, now: Instant) {
        if let Some(Overlay::Editor(editor)) = self.overlays.last_mut() {
            let transition = editor.release(&self.session);
            self.follow(transition, now);
        }
    }

    /// When a finger that rests on the board becomes a right click.
    pub(super) fn long_press_due(&self) -> Option<Instant> {
        let stroke =
            self.stroke.filter(|it| it.gesture == Gesture::Tap && matches!(it.by, Presser::Finger(_)))?;
        self.takes_right_click(stroke.start).then(|| stroke.since + LONG_PRESS)
    }

    /// Makes that right click if it is due, and says whether it was.
    pub(super) fn finish_long_press(&mut self, now: Instant) -> bool {
        let is_due = self.long_press_due().is_some_and(|due| due <= now);
        if let Some(stroke) = self.stroke.as_mut().filter(|_| is_due) {
            stroke.gesture = Gesture::Spent;
            self.level.right_click(stroke.start, &mut self.session, now);
        }
        is_due
    }

    fn takes_right_click(&self, at: Point) -> bool {
        self.screen() == ScreenName::Level && self.level.takes_right_click(at, &self.session)
    }

    /// Turns the wheel by some notches towards the user.
    pub fn scroll(&mut self, notches: i32, now: Instant) {
        match self.screen() {
            ScreenName::Level if self.level.is_stepping(&self.session) => {
                self.act(Action::Step(notches as isize), now)
            }
            ScreenName::Level => self.level.zoom(notches.saturating_neg(), self.pointer, &self.session),
            ScreenName::Editor => match self.pointer {
                Some(at) if self.drawn.form.contains(at) => {
                    self.act(Action::Editing(Editing::TurnPage(notches as isize)), now)
                }
                about => self.viewpoint().zoom(notches.saturating_neg(), about, None),
            },
            _ => self.act(if notches > 0 { Action::NextLevel } else { Action::PreviousLevel }, now),
        }
    }

    fn set_focus(&mut self, to: usize) {
        if let Some(overlay) = self.overlays.last_mut() {
            overlay.set_focus(to);
        }
    }

    fn activate(&mut self, target: Target, now: Instant) {
        match target {
            Target::Listed(action) => self.follow(Transition::Act(action), now),
            Target::Button(action) => self.hold(action, now),
            Target::Item(index) => {
                self.set_focus(index);
                self.act(Action::Confirm, now);
            }
            Target::Choice(index) => self.set_focus(index),
            Target::Pack(index) => {
                let first =
                    self.session.playlist.library().packs().nth(index).map_or(0, |(_, levels)| levels.start);
                self.set_focus(first);
            }
            Target::Scrubber => {}
        }
    }
}
