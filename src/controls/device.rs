//! The input device in use, and what texts call its controls.

use super::action::BINDABLE;
use super::{Action, Keymap};
use crate::language::t;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Touch,
    Gamepad,
}

/// The buttons of the W3C's standard layout, as an Xbox pad labels them.
const GAMEPAD_BUTTONS: [&str; 16] =
    ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "View", "Menu", "LS", "RS", "↑", "↓", "←", "→"];

impl Device {
    /// The value of `$device` in the files of `locales/`.
    pub fn id(self) -> &'static str {
        ["keyboard", "mouse", "touch", "gamepad"][self as usize]
    }

    /// Whether it works the buttons on the screen.
    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Mouse | Self::Touch)
    }

    /// The verb for using a key or a button: "press", "click" or "tap".
    fn press_verb(self) -> String {
        if self.is_pointer() { self.click_verb() } else { t!("verb-press") }
    }

    /// The verb for clicking on the board.
    pub fn click_verb(self) -> String {
        t!("verb-click", device = self.id())
    }
}

impl Keymap {
    /// The label of an action's button on the screen.
    pub fn button_label(&self, action: Action) -> String {
        match action {
            Action::Confirm if self.is_on_hub => t!("button-enter"),
            Action::Confirm => t!("button-action"),
            _ => self.label(action),
        }
    }

    /// An action's gamepad button while a gamepad is in use, and otherwise its first key.
    pub fn shortcut(&self, action: Action) -> Option<String> {
        let button = (0..GAMEPAD_BUTTONS.len()).find(|&number| Action::of_button(number) == Some(action));
        match button {
            Some(number) if self.device == Device::Gamepad => Some(GAMEPAD_BUTTONS[number].into()),
            _ => self.names(action).next(),
        }
    }

    /// What does an action on the device in use: `Z`, `B` or `“Undo”`.
    pub fn control(&self, action: Action) -> String {
        match self.shortcut(action) {
            Some(name) if !self.device.is_pointer() => name,
            _ => t!("control-button", label = self.button_label(action)),
        }
    }

    /// How to do an action: `press Z` or `tap “Undo”`.
    pub fn instruction(&self, action: Action) -> String {
        t!("control-use", verb = self.device.press_verb(), control = self.control(action))
    }

    /// How to do an action, in a text that is itself its button: `press B` or `tap here`.
    pub fn instruction_here(&self, action: Action) -> String {
        if self.device.is_pointer() {
            t!("control-here", device = self.device.id())
        } else {
            self.instruction(action)
        }
    }

    /// Replaces `{control:NAME}`, `{press}` and `{click}` in an author's text. Other braces stay as they are.
    pub fn fill_in(&self, text: &str) -> String {
        let mut parts = text.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(name, rest)| Some((self.placeholder(name)?, rest))) {
                Some((words, rest)) => filled.extend([&*words, rest]),
                None => filled.extend(["{", part]),
            }
        }
        filled
    }

    fn placeholder(&self, name: &str) -> Option<String> {
        match name {
            "press" => Some(self.device.press_verb()),
            "Press" => Some(capitalised(&self.device.press_verb())),
            "click" => Some(self.device.click_verb()),
            "Click" => Some(capitalised(&self.device.click_verb())),
            _ => {
                let name = name.strip_prefix("control:")?;
                let built_in = BINDABLE.iter().find(|binding| binding.1 == name).map(|binding| binding.0);
                Some(self.control(self.mod_action(name).or(built_in)?))
            }
        }
    }
}

fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::controls::{ModAction, ModControls};

    #[test]
    fn placeholders_name_the_controls_of_each_device() {
        let turn = ModAction { name: "turn".into(), label: "Turn".into(), key: Some("E".into()) };
        let mut keys =
            Keymap::default().with_mods(&ModControls { actions: vec![turn], has_selection: false });
        for (device, expected) in [
            (Device::Keyboard, "Press Space or E, and click it"),
            (Device::Mouse, "Click “Action” or “Turn”, and click it"),
            (Device::Touch, "Tap “Action” or “Turn”, and tap it"),
            (Device::Gamepad, "Press A or LS, and select it"),
        ] {
            keys.device = device;
            assert_eq!(keys.fill_in("{Press} {control:confirm} or {control:turn}, and {click} it"), expected);
        }
    }

    #[test]
    fn other_braces_stay() {
        let text = "}{turn} {{ {control:nothing} {control:undo {";
        assert_eq!(Keymap::default().fill_in(text), text);
    }
}
