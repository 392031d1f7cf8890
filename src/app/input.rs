//! Keys, the mouse and fingers: they go to the top screen, unless they are on one of its buttons.

use std::time::Instant;

use super::App;
use super::command::{Command, PointCommand};
use super::screens::{Held, Phase, Presser, ScreenName, Stroke};
use crate::controls::{Action, Device, Press};
use crate::render::{Area, Point, Target};

impl App {
    /// The input device that was used last.
    pub fn device(&self) -> Device {
        self.model().platform.device
    }

    /// Makes texts name this device's controls, until another is used.
    pub fn set_device(&mut self, device: Device) {
        self.dispatcher.model.platform.device = device;
    }

    /// Takes a key that has gone down, and says whether it means anything.
    pub fn press_key(&mut self, press: &Press, now: Instant) -> bool {
        if press.is_bindable() {
            self.set_device(Device::Keyboard);
        }
        if self.offer_key(press, now) {
            return true;
        }
        let dispatcher = &self.dispatcher;
        let fixed = dispatcher.screens.top().fixed_action(press);
        let Some(action) = fixed.or_else(|| dispatcher.model.keymap().action(press)) else { return false };
        self.hold(action, now);
        true
    }

    /// Takes the platform's repeat of a held key, and says whether it was used. Only a text field uses it.
    pub fn repeat_key(&mut self, press: &Press, now: Instant) -> bool {
        self.dispatcher.screens.top_mut().text_field().is_some() && self.offer_key(press, now)
    }

    /// Lets the top screen take a key before it is looked up as an action.
    fn offer_key(&mut self, press: &Press, now: Instant) -> bool {
        let dispatcher = self.at(now);
        let Some(command) = dispatcher.screens.top_mut().key(press, &dispatcher.model) else { return false };
        dispatcher.dispatch(command);
        true
    }

    /// Shows the text that an input method is composing.
    pub fn set_preedit(&mut self, text: &str) {
        if let Some(field) = self.dispatcher.screens.top_mut().text_field() {
            field.set_preedit(text);
        }
    }

    /// Where the last frame drew the caret. `None` unless a text field is open.
    pub fn caret(&self) -> Option<Area> {
        self.dispatcher.screens.drawn.caret
    }

    /// Takes a gamepad's button by its number in the standard layout, and says whether it means anything.
    pub fn press_button(&mut self, number: usize, now: Instant) -> bool {
        let Some(action) = Action::of_button(number) else { return false };
        self.set_device(Device::Gamepad);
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
        self.at(now);
        if let Some(first) = self.stroke.filter(|stroke| stroke.by != by) {
            self.follow_stroke(Phase::SecondPress, first);
            return;
        }
        self.dispatcher.interrupt_click();
        let target = self.dispatcher.screens.drawn.target_at(at);
        // A button that repeats while it is held has to act at once.
        let repeats = matches!(target, Some(Target::Button(action)) if Held::new(action, now).is_some());
        let list = self.dispatcher.screens.top_mut().list(Some(at));
        let is_in_list = !repeats && list.is_some_and(|list| list.contains(at));
        let stroke = Stroke { by, target, is_in_list, start: at, previous: at, at, scale: self.scale };
        self.stroke = Some(stroke);
        match stroke.clicked() {
            Some(target) if !is_in_list => self.click(target, now),
            _ => _ = self.follow_stroke(Phase::Press, stroke),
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
            && let Some(list) = self.dispatcher.screens.top_mut().list(None)
        {
            list.hover(index);
        }
        let by_mouse = self.stroke.map(|stroke| stroke.by).filter(|by| !by.is_finger());
        pointer.is_some_and(|at| self.drag(by_mouse, at, now)) || after != before
    }

    /// Follows a press, and says whether that changes the picture.
    pub fn drag(&mut self, by: Option<Presser>, at: Point, now: Instant) -> bool {
        let Some(stroke) = self.stroke.filter(|stroke| Some(stroke.by) == by) else { return false };
        let stroke = *self.stroke.insert(Stroke { previous: stroke.at, at, ..stroke });
        self.at(now);
        self.follow_stroke(Phase::Move, stroke)
    }

    pub fn release_at(&mut self, by: Presser, now: Instant) {
        let Some(stroke) = self.stroke.take_if(|stroke| stroke.by == by) else { return };
        // The layout depends on the device, and must not change under a press.
        self.set_device(if by.is_finger() { Device::Touch } else { Device::Mouse });
        self.at(now);
        if let Some(target) = stroke.clicked() {
            if stroke.is_in_list && self.dispatcher.screens.drawn.target_at(stroke.at) == Some(target) {
                self.click(target, now);
            }
            self.release_key();
        }
        self.follow_stroke(Phase::Release, stroke);
    }

    /// Turns the wheel by some notches towards the user.
    pub fn scroll(&mut self, notches: i32, now: Instant) {
        let pointer = self.pointer;
        self.at(now).ask_screen(|screen, model| screen.scroll(notches, pointer, model));
    }

    /// Gives a press to the text field, the list or the screen that it is on, and says whether the picture changes.
    fn follow_stroke(&mut self, phase: Phase, stroke: Stroke) -> bool {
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
            let scrolls =
                phase == Phase::Move && list.overflows() && (stroke.target.is_none() || stroke.has_strayed());
            if scrolls {
                list.drag(stroke.start, stroke.at.1 - stroke.previous.1);
                self.stroke = Some(Stroke { target: None, ..stroke });
            }
            return scrolls;
        }
        stroke.clicked().is_none()
            && self.dispatcher.ask_screen(|screen, model| screen.pointer(phase, &stroke, model))
    }

    fn set_focus(&mut self, index: usize) {
        if let Some(list) = self.dispatcher.screens.top_mut().list(None) {
            list.set_focus(index);
        }
    }

    fn click(&mut self, target: Target, now: Instant) {
        match target {
            Target::Listed(action) => _ = self.dispatcher.dispatch(Command::Perform(action)),
            Target::Button(action) => self.hold(action, now),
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
}
