//! The mouse and fingers. A press goes to the button, list or text field that it is on, or else to the top screen.

mod fling;
mod pinch;

use std::time::{Duration, Instant};

use super::App;
use super::command::Command;
use super::screens::{Held, Phase, Presser, ScreenName, Stroke};
use crate::controls::{Action, Device};
use crate::render::{Point, Target};
use fling::{Fling, Trail};
use pinch::Fingers;

/// The longest gap between the two halves of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// How far apart the two halves can be, in points.
const DOUBLE_CLICK_REACH: f32 = 24.0;

#[derive(Default)]
pub struct Pointers {
    /// Where the mouse is.
    mouse: Option<Point>,
    /// The press that has not been released.
    stroke: Option<Stroke>,
    /// What was on show when the latest press began.
    shown: Shown,
    /// The latest click, and when it was released.
    click: Option<(Stroke, Instant)>,
    fingers: Fingers,
    trail: Trail,
    fling: Option<Fling>,
}

/// The generation of the stack of screens, and the index of the level.
type Shown = (u64, usize);

impl Pointers {
    /// The pixel to highlight: that of a finger on a button, or else that of the mouse.
    pub fn highlighted(&self) -> Option<Point> {
        let pressed = self.stroke.filter(|stroke| stroke.by.is_finger() && stroke.clicked().is_some());
        pressed.map(|stroke| stroke.at).or(self.mouse)
    }

    pub fn stop_fling(&mut self) {
        self.fling = None;
    }
}

impl App {
    pub fn press_at(&mut self, by: Presser, at: Point, now: Instant) {
        self.at(now);
        let first = self.cancel_stroke();
        if first.is_some_and(|first| first.by != by && !first.by.is_finger() && !by.is_finger()) {
            return;
        }
        let stops_list = self.pointers.fling.take().is_some_and(|fling| fling.is_fast(now));
        let target = self.dispatcher.screens.drawn.target_at(at).filter(|_| !stops_list);
        let mut stroke = Stroke::new(by, target, at, self.scale, now);
        let repeating = stroke.repeating_action();
        // A thumb on a direction button is no part of a pinch.
        if let Presser::Finger(id) = by
            && (repeating.is_none() || !self.pointers.fingers.is_empty())
            && self.pointers.fingers.press(id, at, self.dispatcher.screens.top_mut().viewpoint())
        {
            return;
        }
        if self.falls_through(at, now) {
            return;
        }
        self.dispatcher.interrupt_click();
        let list = self.dispatcher.screens.top_mut().list(Some(at));
        stroke.is_in_list = repeating.is_none() && list.is_some_and(|list| list.contains(at));
        (self.pointers.stroke, self.pointers.shown) = (Some(stroke), self.shown());
        (self.pointers.click, self.pointers.trail) = (None, Trail::default());
        self.pointers.trail.add(at, now);
        match repeating {
            Some(action) => {
                self.dispatcher.screens.held = Held::by_pointer(action, now);
                self.dispatcher.perform(action);
            }
            None => _ = self.follow_stroke(Phase::Press, stroke),
        }
    }

    /// Follows the mouse, and says whether that changes the picture.
    pub fn point(&mut self, pointer: Option<Point>, now: Instant) -> bool {
        let screens = &self.dispatcher.screens;
        let under = |at| (screens.drawn.target_at(at), screens.top().hovered_cell(at, self.model()));
        let [before, after] = [self.pointers.mouse, pointer].map(|at| at.map_or((None, None), under));
        self.pointers.mouse = pointer;
        // The browser's buttons act on the level in focus, and the way to them leads over other levels.
        if let (Some(Target::Item(index)), _) = after
            && after != before
            && self.screen() != ScreenName::Browser
            && let Some(list) = self.dispatcher.screens.top_mut().list(None)
        {
            list.hover(index);
        }
        let by_mouse = self.pointers.stroke.map(|stroke| stroke.by).filter(|by| !by.is_finger());
        pointer.is_some_and(|at| self.drag(by_mouse, at, now)) || after != before
    }

    /// Follows a press, and says whether that changes the picture.
    pub fn drag(&mut self, by: Option<Presser>, at: Point, now: Instant) -> bool {
        self.at(now);
        if let Some(Presser::Finger(id)) = by
            && self.pointers.fingers.drag(id, at, self.dispatcher.screens.top_mut().viewpoint())
        {
            return true;
        }
        let Some(mut stroke) = self.pointers.stroke.filter(|stroke| Some(stroke.by) == by) else {
            return false;
        };
        if self.pointers.shown != self.shown() || at == stroke.at {
            return false;
        }
        stroke.move_to(at, now);
        self.pointers.trail.add(at, now);
        self.pointers.stroke = Some(stroke);
        if stroke.repeating_action().is_some() && !self.is_on_target(&stroke) {
            self.release_key();
        }
        self.follow_stroke(Phase::Move, stroke)
    }

    pub fn release_at(&mut self, by: Presser, now: Instant) {
        self.at(now);
        if let Presser::Finger(id) = by {
            self.pointers.fingers.release(id, self.dispatcher.screens.top_mut().viewpoint());
        }
        if let Some(stroke) = self.pointers.stroke.take_if(|stroke| stroke.by == by) {
            self.finish_stroke(stroke, now);
        }
        // The layout depends on the device, and must not change under a press.
        if self.pointers.fingers.is_empty() {
            self.set_device(if by.is_finger() { Device::Touch } else { Device::Mouse });
        }
    }

    /// Forgets every press, since its end may never be heard of.
    pub fn release_all_inputs(&mut self) {
        self.release_key();
        self.pointers.fingers = Fingers::default();
        if self.pointers.stroke.take().is_some() {
            self.dispatcher.ask_screen(|screen, model| screen.end_input(model));
        }
    }

    /// Turns the wheel by some notches towards the user.
    pub fn scroll(&mut self, notches: i32, now: Instant) {
        let pointer = self.pointers.mouse;
        self.pointers.stop_fling();
        self.at(now).ask_screen(|screen, model| screen.scroll(notches, pointer, model));
    }

    /// Scrolls a list that a finger has flung, and says whether it goes on.
    pub(super) fn advance_fling(&mut self, now: Instant) -> bool {
        let Some(mut fling) = self.pointers.fling.take() else { return false };
        if self.pointers.shown == self.shown()
            && let Some(list) = self.dispatcher.screens.top_mut().list(Some(fling.start))
            && fling.advance(list, now)
        {
            self.pointers.fling = Some(fling);
        }
        self.pointers.fling.is_some()
    }

    fn shown(&self) -> Shown {
        (self.dispatcher.screens.generation, self.level_index())
    }

    /// Whether a press is the second half of a double click whose first half led to another screen or level.
    fn falls_through(&self, at: Point, now: Instant) -> bool {
        let Some((click, released)) = self.pointers.click else { return false };
        self.pointers.shown != self.shown()
            && now < released + DOUBLE_CLICK
            && click.distance_to(at) <= DOUBLE_CLICK_REACH
    }

    /// Ends the press that is under way without its effect, and returns it.
    fn cancel_stroke(&mut self) -> Option<Stroke> {
        let stroke = self.pointers.stroke.take()?;
        if stroke.repeating_action().is_some() {
            self.release_key();
        }
        self.dispatcher.ask_screen(|screen, model| screen.pointer(Phase::Cancel, &stroke, model));
        Some(stroke)
    }

    fn finish_stroke(&mut self, stroke: Stroke, now: Instant) {
        if stroke.repeating_action().is_some() {
            return self.release_key();
        }
        if self.pointers.shown != self.shown() {
            return;
        }
        self.pointers.click = Some((stroke, now)).filter(|_| !stroke.has_strayed());
        match stroke.clicked() {
            Some(target) if self.is_on_target(&stroke) => self.click(target),
            _ => _ = self.follow_stroke(Phase::Release, stroke),
        }
    }

    fn is_on_target(&self, stroke: &Stroke) -> bool {
        self.dispatcher.screens.drawn.target_at(stroke.at) == stroke.target && !stroke.has_slid_off()
    }

    /// Gives a press to the text field, the list or the screen that it is on, and says whether the picture changes.
    fn follow_stroke(&mut self, phase: Phase, stroke: Stroke) -> bool {
        let now = self.model().now;
        let screen = self.dispatcher.screens.top_mut();
        if stroke.target == Some(Target::TextField)
            && let Some(field) = screen.text_field()
        {
            field.point(stroke.at, phase != Phase::Press);
            return true;
        }
        if stroke.is_in_list
            && let Some(list) = screen.list(Some(stroke.start))
        {
            if !list.overflows() || !stroke.has_strayed() {
                return false;
            }
            if phase == Phase::Move {
                list.drag(stroke.start, stroke.at.1 - stroke.previous.1);
                self.pointers.stroke = Some(Stroke { target: None, ..stroke });
            } else if stroke.by.is_finger() && !list.is_on_bar(stroke.start) {
                self.pointers.fling = Fling::new(&stroke, &self.pointers.trail, now);
            }
            return true;
        }
        (stroke.clicked().is_none() || phase == Phase::Release)
            && self.dispatcher.ask_screen(|screen, model| screen.pointer(phase, &stroke, model))
    }

    fn set_focus(&mut self, index: usize) {
        if let Some(list) = self.dispatcher.screens.top_mut().list(None) {
            list.set_focus(index);
        }
    }

    fn click(&mut self, target: Target) {
        match target {
            Target::Listed(action) => _ = self.dispatcher.dispatch(Command::Perform(action)),
            Target::Button(action) => self.dispatcher.perform(action),
            Target::Item(index) => {
                self.set_focus(index);
                self.dispatcher.perform(Action::Confirm);
            }
            Target::Choice(index) => self.set_focus(index),
            Target::Pack(index) => {
                let pack = self.dispatcher.model.playlist.library().packs().nth(index);
                self.set_focus(pack.map_or(0, |(_, levels)| levels.start));
            }
            Target::Scrubber | Target::TextField => {}
        }
    }

    /// Makes the next click a first one, however soon it comes.
    #[cfg(test)]
    pub(super) fn forget_click(&mut self) {
        self.pointers.click = None;
    }
}
