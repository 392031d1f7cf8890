//! Keys, the mouse and fingers: they go to the top screen, unless they are on one of its buttons.

use std::time::Instant;

use super::App;
use super::command::{Command, PointCommand};
use super::screens::{Held, Phase, Presser, ScreenName, Stroke};
use crate::controls::{Action, Press};
use crate::render::{Point, Target};

impl App {
    /// Takes a key that has gone down, and says whether it means anything.
    pub fn press_key(&mut self, press: &Press, now: Instant) -> bool {
        let dispatcher = self.at(now);
        if let Some(command) = dispatcher.screens.top_mut().key(press, &dispatcher.model) {
            dispatcher.dispatch(command);
            return true;
        }
        let fixed = dispatcher.screens.top().fixed_action(press);
        let Some(action) = fixed.or_else(|| dispatcher.model.keymap().action(press)) else { return false };
        self.hold(action, now);
        true
    }

    /// Performs an action, and again for as long as its key or button is held.
    pub fn hold(&mut self, action: Action, now: Instant) {
        self.dispatcher.screens.held = Held::new(action, now);
        self.at(now).perform(action);
    }

    /// The key or button that is held has come up.
    pub fn release_key(&mut self) {
        self.dispatcher.screens.held = None;
    }

    /// Shift has come up, which ends a drag by the keyboard.
    pub fn release_shift(&mut self) {
        if self.model().board.aiming.is_dragging_cursor() {
            self.dispatcher.dispatch(PointCommand::EndDrag);
        }
    }

    /// Forgets every press, since its end may never be heard of.
    pub fn release_all_inputs(&mut self) {
        self.release_key();
        if self.stroke.take().is_some() {
            self.dispatcher.ask_screen(|screen, model| screen.end_input(model));
        }
    }

    pub fn press_at(&mut self, by: Presser, at: Point, now: Instant) {
        self.at(now).model.platform.is_touched |= by.is_finger();
        if let Some(first) = self.stroke.filter(|stroke| stroke.by != by) {
            self.tell_screen(Phase::SecondPress, first);
            return;
        }
        self.dispatcher.interrupt_click();
        let target = self.dispatcher.screens.drawn.target_at(at);
        let stroke = Stroke { by, target, start: at, previous: at, at, scale: self.scale };
        self.stroke = Some(stroke);
        match stroke.clicked() {
            Some(target) => self.click(target, now),
            None => _ = self.tell_screen(Phase::Press, stroke),
        }
    }

    /// Follows the mouse, and says whether that changes the picture.
    pub fn point(&mut self, pointer: Option<Point>, now: Instant) -> bool {
        let screens = &self.dispatcher.screens;
        let under = |at| (screens.drawn.target_at(at), screens.top().hovered_cell(at, self.model()));
        let [before, after] = [self.pointer, pointer].map(|at| at.map_or((None, None), under));
        self.pointer = pointer;
        // The browser's buttons act on the level in focus, and the way to them leads over other levels.
        if let (Some(Target::Item(index)), _) = after
            && after != before
            && self.screen() != ScreenName::Browser
        {
            self.dispatcher.screens.top_mut().set_focus(index);
        }
        let by_mouse = self.stroke.map(|stroke| stroke.by).filter(|by| !by.is_finger());
        pointer.is_some_and(|at| self.drag(by_mouse, at, now)) || after != before
    }

    /// Follows a press, and says whether that changes the picture.
    pub fn drag(&mut self, by: Option<Presser>, at: Point, now: Instant) -> bool {
        let Some(stroke) = self.stroke.filter(|stroke| Some(stroke.by) == by) else { return false };
        let stroke = *self.stroke.insert(Stroke { previous: stroke.at, at, ..stroke });
        self.at(now);
        self.tell_screen(Phase::Move, stroke)
    }

    pub fn release_at(&mut self, by: Presser, now: Instant) {
        let Some(stroke) = self.stroke.take_if(|stroke| stroke.by == by) else { return };
        if stroke.clicked().is_some() {
            self.release_key();
        }
        self.at(now);
        self.tell_screen(Phase::Release, stroke);
    }

    /// Turns the wheel by some notches towards the user.
    pub fn scroll(&mut self, notches: i32, now: Instant) {
        let pointer = self.pointer;
        self.at(now).ask_screen(|screen, model| screen.scroll(notches, pointer, model));
    }

    fn tell_screen(&mut self, phase: Phase, stroke: Stroke) -> bool {
        stroke.clicked().is_none()
            && self.dispatcher.ask_screen(|screen, model| screen.pointer(phase, &stroke, model))
    }

    fn click(&mut self, target: Target, now: Instant) {
        let dispatcher = &mut self.dispatcher;
        match target {
            Target::Listed(action) => _ = dispatcher.dispatch(Command::Perform(action)),
            Target::Button(action) => self.hold(action, now),
            Target::Item(index) => {
                dispatcher.screens.top_mut().set_focus(index);
                dispatcher.perform(Action::Confirm);
            }
            Target::Choice(index) => dispatcher.screens.top_mut().set_focus(index),
            Target::Pack(index) => {
                let pack = dispatcher.model.playlist.library().packs().nth(index);
                dispatcher.screens.top_mut().set_focus(pack.map_or(0, |(_, levels)| levels.start));
            }
            Target::Scrubber => {}
        }
    }
}
