//! Keys, as they are pressed, written in `keys.toml` and shown.

use std::fmt;

use super::Action;
use crate::language::t;
use crate::problem::{Problem, did_you_mean};
use crate::world::Dir;

/// The keys that print nothing.
const NAMED: &str = "Up Down Left Right Space Enter Backspace Tab Escape Home End Insert Delete PageUp PageDown \
                     F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// A key going down.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct Press {
    /// What it prints, or its name.
    pub label: String,
    /// What a QWERTY keyboard has in its place.
    pub position: Option<char>,
    pub ctrl: bool,
    pub shift: bool,
    /// The text that it types, after any dead key. An input method sends text without a label.
    #[serde(default)]
    pub text: String,
}

impl Press {
    /// Whether it is a key that can be bound, and not one such as Shift.
    pub fn is_bindable(&self) -> bool {
        Key::parse(&self.label).is_ok()
    }

    /// Whether a page leaves it to the browser.
    pub fn is_browser_key(&self) -> bool {
        let [labelled, latin, _] = self.keys();
        latin.or(labelled).is_some_and(|key| key.is_browser_key())
    }

    /// What it does in menus, whatever the player has bound it to.
    pub fn menu_action(&self) -> Option<Action> {
        match &*self.label {
            _ if self.ctrl || self.shift => None,
            "Enter" => Some(Action::Confirm),
            "Escape" => Some(Action::Menu),
            "Up" => Some(Action::Go(Dir::Up)),
            "Down" => Some(Action::Go(Dir::Down)),
            "Left" => Some(Action::Go(Dir::Left)),
            "Right" => Some(Action::Go(Dir::Right)),
            _ => None,
        }
    }

    /// The keys that it may be bound as: by its label, by its Latin label, and by its position.
    pub(super) fn keys(&self) -> [Option<Key>; 3] {
        let &Self { ref label, position, ctrl, shift, .. } = self;
        // Keyboards for other scripts have the Latin letters printed on them too.
        let latin = position
            .filter(|_| !label.is_ascii())
            .map(|latin| Key::labelled(&latin.to_string(), ctrl, shift));
        [Some(Key::labelled(label, ctrl, shift)), latin, position.map(|at| Key::placed(at, ctrl, shift))]
    }
}

/// A key with its modifiers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// A character in capitals, or one of `NAMED`.
    name: String,
    /// It is the key where QWERTY has that character, whatever it prints.
    by_position: bool,
    ctrl: bool,
    shift: bool,
}

impl Key {
    pub fn labelled(label: &str, ctrl: bool, shift: bool) -> Self {
        match label.parse::<char>() {
            // Which symbols need Shift depends on the layout.
            Ok(sign) if !sign.is_alphabetic() => {
                Self { name: sign.into(), by_position: false, ctrl, shift: false }
            }
            Ok(letter) => Self { name: letter.to_uppercase().collect(), by_position: false, ctrl, shift },
            Err(_) => Self { name: label.into(), by_position: false, ctrl, shift },
        }
    }

    pub fn placed(letter: char, ctrl: bool, shift: bool) -> Self {
        Self { by_position: true, ..Self::labelled(&letter.to_string(), ctrl, shift) }
    }

    /// The label that it has on a QWERTY keyboard.
    pub fn on_qwerty(&self) -> Self {
        Self { by_position: false, ..self.clone() }
    }

    /// Whether it is a digit, or a letter with Shift.
    pub fn selects_piece(&self) -> bool {
        let is_label = |sign: char| sign.is_ascii_digit() || sign.is_alphabetic() && self.shift;
        !self.ctrl && self.name.parse().is_ok_and(is_label)
    }

    /// Whether it is Tab, a function key, or one with Ctrl other than those of undo and redo.
    pub fn is_browser_key(&self) -> bool {
        let is_function_key = self.name.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
        let is_undo_or_redo = self.name == "Z" || self.name == "Y" && !self.shift;
        self.name == "Tab" || is_function_key || self.ctrl && !is_undo_or_redo
    }

    /// Reads `U`, `PageUp`, `Ctrl+Shift+Z` or `[W]`, in either case.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (mut rest, mut ctrl, mut shift) = (text.trim(), false, false);
        while let Some((modifier, after)) = rest.split_once('+').filter(|(_, after)| !after.is_empty()) {
            match modifier.trim().to_lowercase().as_str() {
                "ctrl" => ctrl = true,
                "shift" => shift = true,
                _ => {
                    return Err(Problem::new(format!(
                        "in `{text}`, only Ctrl and Shift can come before a `+`"
                    )));
                }
            }
            rest = after.trim();
        }
        match rest.chars().collect::<Vec<_>>()[..] {
            [_] => Ok(Self::labelled(rest, ctrl, shift)),
            ['[', letter, ']'] if letter.is_ascii_alphabetic() => Ok(Self::placed(letter, ctrl, shift)),
            _ => match NAMED.split(' ').find(|name| name.eq_ignore_ascii_case(rest)) {
                Some(name) => Ok(Self::labelled(name, ctrl, shift)),
                None => Err(Problem::new(format!("there is no key `{rest}`"))
                    .advise(did_you_mean(rest, NAMED.split(' ')))),
            },
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = match self.name.as_str() {
            name if self.by_position => format!("[{name}]"),
            "Up" => "↑".into(),
            "Down" => "↓".into(),
            "Left" => "←".into(),
            "Right" => "→".into(),
            "Backspace" => "⌫".into(),
            "Escape" => "Esc".into(),
            "Space" => t!("key-space"),
            "Enter" => t!("key-enter"),
            "Home" => t!("key-home"),
            "PageUp" => t!("key-page-up"),
            "PageDown" => t!("key-page-down"),
            name => name.into(),
        };
        let ctrl = if self.ctrl { t!("key-ctrl") + "+" } else { String::new() };
        write!(out, "{ctrl}{}{name}", if self.shift { "⇧" } else { "" })
    }
}
