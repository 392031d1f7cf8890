//! The mouse and fingers: presses on buttons, and taps, drags and swipes on the board.

use std::time::Instant;

use super::menu::Choice;
use super::{App, Name};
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
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Button,
    Scrub,
    /// On the board, and so far it has stayed put.
    Tap,
    Carry,
    Pan,
    Swipe,
}

impl App {
    pub(in crate::app) fn press_at(&mut self, by: Presser, at: Point, now: Instant) {
        self.level.is_touched |= matches!(by, Presser::Finger(_));
        if let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.by != by) {
            // A second finger makes a pan of the first.
            if matches!(stroke.purpose, Purpose::Tap | Purpose::Swipe) {
                stroke.purpose = Purpose::Pan;
            }
            return;
        }
        self.level.interrupt(now);
        let purpose = match self.drawn.target_at(at) {
            _ if by == Presser::OtherButton => Purpose::Pan,
            Some(Target::Scrubber) => Purpose::Scrub,
            None if self.screen() == Name::Level => Purpose::Tap,
            target => {
                target.into_iter().for_each(|target| self.activate(target, now));
                Purpose::Button
            }
        };
        self.stroke = Some(Stroke { by, start: at, last: at, since: now, purpose });
        self.drag(Some(by), at);
    }

    /// Follows the mouse, and says whether that changes the picture.
    pub(in crate::app) fn point(&mut self, pointer: Option<Point>) -> bool {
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
    pub(in crate::app) fn drag(&mut self, by: Option<Presser>, at: Point) -> bool {
        let Some(mut stroke) = self.stroke.filter(|stroke| Some(stroke.by) == by) else { return false };
        let strayed =
            ((at.0 - stroke.start.0) as f32).hypot((at.1 - stroke.start.1) as f32) > SLOP * self.scale;
        match stroke.purpose {
            Purpose::Tap if strayed && self.level.lift_at(stroke.start, stroke.since) => {
                stroke.purpose = Purpose::Carry
            }
            Purpose::Tap if strayed && stroke.by == Presser::Mouse && self.level.can_pan() => {
                stroke.purpose = Purpose::Pan
            }
            Purpose::Tap if strayed => stroke.purpose = Purpose::Swipe,
            Purpose::Pan => self.level.pan(stroke.last, at),
            Purpose::Scrub => {
                let track = self.drawn.area_of(Target::Scrubber).unwrap_or_default();
                self.level.scrub((at.0 - track.x) as f32 / track.width.max(1) as f32);
            }
            _ => {}
        }
        self.stroke = Some(Stroke { last: at, ..stroke });
        matches!(stroke.purpose, Purpose::Carry | Purpose::Pan | Purpose::Scrub)
    }

    pub(in crate::app) fn release_at(&mut self, by: Presser, now: Instant) {
        let Some(Stroke { start, last, purpose, .. }) = self.stroke.take_if(|stroke| stroke.by == by) else {
            return;
        };
        let (dx, dy) = (last.0 - start.0, last.1 - start.1);
        match purpose {
            Purpose::Button => self.let_go(),
            _ if self.screen() != Name::Level => {}
            Purpose::Tap => self.level.tap(start, by != Presser::Mouse, now),
            Purpose::Carry => self.level.drop_at(last, now),
            Purpose::Swipe if dx.abs() > dy.abs() => {
                self.level.swipe(start, if dx > 0 { Dir::Right } else { Dir::Left }, now)
            }
            Purpose::Swipe => self.level.swipe(start, if dy > 0 { Dir::Down } else { Dir::Up }, now),
            Purpose::Pan | Purpose::Scrub => {}
        }
        self.catch_up();
    }

    /// Turns the wheel by some notches towards the user.
    pub(in crate::app) fn scroll(&mut self, notches: i32, now: Instant) {
        match self.screen() {
            Name::Level if self.level.is_stepping() => self.act(Action::Step(notches as isize), now),
            Name::Level => self.level.zoom(notches.saturating_neg(), self.pointer),
            _ => self.act(if notches > 0 { Action::NextLevel } else { Action::PreviousLevel }, now),
        }
    }

    fn activate(&mut self, target: Target, now: Instant) {
        match target {
            Target::Listed(action) => self.choose(Choice::Act(action), now),
            Target::Button(action) => self.hold(action, now),
            Target::Item(index) => self.pick(index, now),
            Target::Pack(index) => {
                let first = self.level.library().packs().nth(index).map_or(0, |(_, levels)| levels.start);
                self.set_focus(first);
            }
            Target::Scrubber => {}
        }
    }
}
