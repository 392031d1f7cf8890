//! Keys, the mouse, fingers and gamepads in the app's terms.

use std::time::Instant;

use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use super::gamepads::Button;
use crate::app::{App, Presser};
use crate::controls::Press;
use crate::render::Point;

/// How far a touchpad scrolls for one notch of a wheel, in pixels.
const NOTCH: f64 = 40.0;

#[derive(Default)]
pub struct Devices {
    /// The last key that meant something, while it is down.
    held_key: Option<PhysicalKey>,
    /// The last gamepad button that meant something, while it is down.
    held_button: Option<usize>,
    modifiers: ModifiersState,
    /// Where the mouse is, once it has been seen.
    pointer: Option<Point>,
    /// The part of a notch that the wheel has turned towards the user.
    scrolled: f64,
}

impl Devices {
    /// Passes on an event of the keyboard, the mouse or a finger, and says whether a frame is due.
    pub fn handle_event(&mut self, event: WindowEvent, app: &mut App, now: Instant) -> bool {
        match event {
            // Synthetic presses are keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.key(&event, app, now);
            }
            WindowEvent::Ime(Ime::Preedit(text, _)) => app.set_preedit(&text),
            WindowEvent::Ime(Ime::Commit(text)) => {
                _ = app.press_key(&Press { text, ..Press::default() }, now)
            }
            WindowEvent::CursorMoved { position, .. } => return self.point(Some(pixel(position)), app, now),
            WindowEvent::CursorLeft { .. } => return self.point(None, app, now),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta, app, now),
            WindowEvent::MouseInput { state, button, .. } => {
                let by = match button {
                    MouseButton::Left => Presser::Mouse,
                    MouseButton::Right => Presser::RightButton,
                    _ => Presser::OtherButton,
                };
                match (state, self.pointer) {
                    (ElementState::Pressed, Some(at)) => app.press_at(by, at, now),
                    (ElementState::Pressed, None) => {}
                    (ElementState::Released, _) => app.release_at(by, now),
                }
            }
            WindowEvent::Touch(Touch { phase, location, id, .. }) => match phase {
                TouchPhase::Started => app.press_at(Presser::Finger(id), pixel(location), now),
                TouchPhase::Moved => return app.drag(Some(Presser::Finger(id)), pixel(location), now),
                TouchPhase::Ended => {
                    app.drag(Some(Presser::Finger(id)), pixel(location), now);
                    app.release_at(Presser::Finger(id), now);
                }
                TouchPhase::Cancelled => app.release_all_inputs(),
            },
            WindowEvent::DroppedFile(path) => app.open_path(Some(&path)),
            WindowEvent::ModifiersChanged(held) => {
                self.modifiers = held.state();
                if !self.modifiers.shift_key() {
                    app.release_shift();
                }
                return false;
            }
            _ => return false,
        }
        true
    }

    pub fn button(&mut self, Button { number, is_down }: Button, app: &mut App, now: Instant) {
        if is_down && app.press_button(number, now) {
            self.held_button = Some(number);
        } else if self.held_button.take_if(|held| *held == number).is_some() {
            app.release_key();
        }
    }

    fn key(&mut self, event: &KeyEvent, app: &mut App, now: Instant) -> bool {
        if !event.state.is_pressed() {
            if self.held_key.take_if(|key| *key == event.physical_key).is_some() {
                app.release_key();
            }
            return false;
        }
        let Some(press) = press(event, self.modifiers) else { return false };
        if event.repeat {
            return app.repeat_key(&press, now);
        }
        let means_something = app.press_key(&press, now);
        if means_something {
            self.held_key = Some(event.physical_key);
        }
        means_something
    }

    fn point(&mut self, pointer: Option<Point>, app: &mut App, now: Instant) -> bool {
        self.pointer = pointer;
        app.point(pointer, now)
    }

    fn scroll(&mut self, delta: MouseScrollDelta, app: &mut App, now: Instant) {
        self.scrolled -= match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
        };
        let notches = self.scrolled as i32;
        self.scrolled = self.scrolled.fract();
        if notches != 0 {
            app.scroll(notches, now);
        }
    }
}

fn pixel(PhysicalPosition { x, y }: PhysicalPosition<f64>) -> Point {
    (x as i32, y as i32)
}

/// `None` for what is meant for the desktop. The Command key counts as Ctrl.
fn press(event: &KeyEvent, held: ModifiersState) -> Option<Press> {
    let ctrl = held.control_key() || held.super_key();
    let text = match &event.text {
        Some(text) if !ctrl && !text.contains(char::is_control) => text.to_string(),
        _ => String::new(),
    };
    if held.alt_key() {
        // On a Mac, Option types further characters.
        return if cfg!(target_os = "macos") { Some(Press { text, ..Press::default() }) } else { None };
    }
    let label = match &event.logical_key {
        Key::Character(text) => text.to_string(),
        Key::Named(name) => format!("{name:?}").replace("Arrow", ""),
        Key::Dead(_) | Key::Unidentified(_) => String::new(),
    };
    let position = match event.physical_key {
        PhysicalKey::Code(KeyCode::Comma) => Some(','),
        PhysicalKey::Code(KeyCode::Period) => Some('.'),
        PhysicalKey::Code(code) => {
            format!("{code:?}").strip_prefix("Key").and_then(|letter| letter.parse().ok())
        }
        PhysicalKey::Unidentified(_) => None,
    };
    Some(Press { label, position, ctrl, shift: held.shift_key(), text })
}
