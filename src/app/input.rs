//! Keys and gamepad buttons, which go to the top screen.

use std::time::Instant;

use super::App;
use super::command::PointCommand;
use super::screens::{Held, ScreenName};
use crate::controls::{Action, Device, Press};
use crate::render::Area;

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
        self.pointers.stop_fling();
        let dispatcher = self.at(now);
        let screens = &mut dispatcher.screens;
        let is_move = matches!(action, Action::Go(_)) && screens.top().name() == ScreenName::Level;
        let repeat = dispatcher.model.game().and_then(|game| game.engine().book().key_repeat);
        let earlier = screens.held.take().or(screens.released.take());
        if let Some(repeat) = repeat.filter(|_| is_move) {
            let (held, counts_now) = Held::paced(action, now, repeat, earlier);
            screens.held = Some(held);
            if !counts_now {
                return;
            }
        } else {
            screens.held = Held::new(action, now);
        }
        dispatcher.perform(action);
    }

    /// The key or button that is held has come up.
    pub fn release_key(&mut self) {
        let screens = &mut self.dispatcher.screens;
        screens.released = screens.held.take().or(screens.released.take());
    }

    /// Shift has come up, which ends a drag by the keyboard.
    pub fn release_shift(&mut self) {
        if self.model().board.aiming.is_dragging_cursor() {
            self.dispatcher.dispatch(PointCommand::EndDrag);
        }
    }
}
