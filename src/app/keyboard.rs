//! winit's keys in the terms of the keymap.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use crate::controls::Press;

/// `None` for what is meant for the desktop. The Command key counts as Ctrl.
pub fn press(event: &KeyEvent, held: ModifiersState) -> Option<Press> {
    let label = match &event.logical_key {
        _ if held.alt_key() => return None,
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
    Some(Press { label, position, ctrl: held.control_key() || held.super_key(), shift: held.shift_key() })
}
