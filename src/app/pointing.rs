//! The mouse and fingers: presses on buttons, and taps, drags and swipes on the board.

use std::time::Instant;

use super::App;
use super::screens::{ScreenName, Transition};
use crate::controls::Action;
use crate::render::{Point, Target};
use crate::world::Dir;

/// How far a press can stray and still be a click, in points.
const SLOP: f32 = 10.0;

/// What presses on the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presser {
    Mouse,
    /// The right or the middle button, which pans.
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
    Carry,
    Pan,
    Swipe,
}

impl App {
    pub fn press_at(&mut self, by: Presser, at: Point, now: Instant) {
        self.level.is_touched |= matches!(by, Presser::Finger(_));
        if let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.by != by) {
            // A second finger makes a pan of the first.
            if matches!(stroke.gesture, Gesture::Tap | Gesture::Swipe) {
                stroke.gesture = Gesture::Pan;
            }
            return;
        }
        self.level.interrupt(&mut self.session, now);
        let gesture = match self.drawn.target_at(at) {
            _ if by == Presser::OtherButton => Gesture::Pan,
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
        self.drag(Some(by), at);
    }

    /// Follows the mouse, and says whether that changes the picture.
    pub fn point(&mut self, pointer: Option<Point>) -> bool {
        let under = |app: &Self| {
            (app.pointer.and_then(|at| app.drawn.target_at(at)), app.level.pointed_cell(app.pointer))
        };
        let before = under(self);
        self.pointer = pointer;
        let after = under(self);
        if let Some(Target::Item(index)) = after.0.filter(|_| after != before) {
            self.set_focus(index);
        }
        let by_mouse = self.stroke.map(|stroke| stroke.by).filter(|by| !matches!(by, Presser::Finger(_)));
        pointer.is_some_and(|at| self.drag(by_mouse, at)) || after != before
    }

    /// Follows a press, and says whether that changes the picture.
    pub fn drag(&mut self, by: Option<Presser>, at: Point) -> bool {
        let Some(mut stroke) = self.stroke.filter(|stroke| Some(stroke.by) == by) else { return false };
        let strayed =
            ((at.0 - stroke.start.0) as f32).hypot((at.1 - stroke.start.1) as f32) > SLOP * self.scale;
        match stroke.gesture {
            Gesture::Tap if strayed && self.level.lift_at(stroke.start, &mut self.session, stroke.since) => {
                stroke.gesture = Gesture::Carry
            }
            Gesture::Tap if strayed && stroke.by == Presser::Mouse && self.level.viewpoint.can_pan() => {
                stroke.gesture = Gesture::Pan
            }
            Gesture::Tap if strayed => stroke.gesture = Gesture::Swipe,
            Gesture::Pan => self.level.viewpoint.pan(stroke.last, at),
            Gesture::Scrub => {
                let track = self.drawn.area_of(Target::Scrubber).unwrap_or_default();
                self.level.scrub((at.0 - track.x) as f32 / track.width.max(1) as f32);
            }
            _ => {}
        }
        self.stroke = Some(Stroke { last: at, ..stroke });
        matches!(stroke.gesture, Gesture::Carry | Gesture::Pan | Gesture::Scrub)
    }

    pub fn release_at(&mut self, by: Presser, now: Instant) {
        let Some(Stroke { start, last, gesture, .. }) = self.stroke.take_if(|stroke| stroke.by == by) else {
            return;
        };
        let (dx, dy) = (last.0 - start.0, last.1 - start.1);
        match gesture {
            Gesture::Button => self.let_go(),
            _ if self.screen() != ScreenName::Level => {}
            Gesture::Tap => self.level.tap(start, by != Presser::Mouse, &mut self.session, now),
            Gesture::Carry => self.level.drop_at(last, &mut self.session, now),
            Gesture::Swipe => {
                let across = if dx > 0 { Dir::Right } else { Dir::Left };
                let upright = if dy > 0 { Dir::Down } else { Dir::Up };
                let dir = if dx.abs() > dy.abs() { across } else { upright };
                let transition = self.level.swipe(start, dir, &mut self.session, now);
                self.follow(transition, now);
            }
            Gesture::Pan | Gesture::Scrub => {}
        }
        self.settle();
    }

    /// Turns the wheel by some notches towards the user.
    pub fn scroll(&mut self, notches: i32, now: Instant) {
        match self.screen() {
            ScreenName::Level if self.level.is_stepping(&self.session) => {
                self.act(Action::Step(notches as isize), now)
            }
            ScreenName::Level => self.level.zoom(notches.saturating_neg(), self.pointer, &self.session),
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
            Target::Pack(index) => {
                let first =
                    self.session.playlist.library().packs().nth(index).map_or(0, |(_, levels)| levels.start);
                self.set_focus(first);
            }
            Target::Scrubber => {}
        }
    }
}
