//! Which key means what.

use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use super::advisor::Request;
use crate::render::Topic;
use crate::world::Dir;

/// What the player asks for, whatever the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Dir),
    /// The rules' action key; after a win, on to the next level.
    Confirm,
    Undo,
    Redo,
    Restart,
    PreviousLevel,
    NextLevel,
    NextPiece,
    PreviousPiece,
    /// Select the piece with this label.
    Piece(char),
    /// A click on a pixel of the window.
    Click(i32, i32),
    Reshuffle,
    /// Open a text, or turn its page.
    Read(Topic),
    /// Open or close the inspector.
    Inspect,
    /// Show the board this many beats later in the last turn, or step a playback.
    Step(isize),
    CopyTest,
    Ask(Request),
}

const NAMED: [(NamedKey, Action); 11] = [
    (NamedKey::F1, Action::Inspect),
    (NamedKey::Tab, Action::NextPiece),
    (NamedKey::ArrowUp, Action::Go(Dir::Up)),
    (NamedKey::ArrowRight, Action::Go(Dir::Right)),
    (NamedKey::ArrowDown, Action::Go(Dir::Down)),
    (NamedKey::ArrowLeft, Action::Go(Dir::Left)),
    (NamedKey::Space, Action::Confirm),
    (NamedKey::Enter, Action::Confirm),
    (NamedKey::Backspace, Action::Undo),
    (NamedKey::PageUp, Action::PreviousLevel),
    (NamedKey::PageDown, Action::NextLevel),
];

/// Keys that go by their letter, and where that letter is printed on keyboards for other scripts.
const LABELS: [(&str, KeyCode, Action); 14] = [
    (",", KeyCode::Comma, Action::Step(-1)),
    (".", KeyCode::Period, Action::Step(1)),
    ("t", KeyCode::KeyT, Action::CopyTest),
    ("z", KeyCode::KeyZ, Action::Undo),
    ("y", KeyCode::KeyY, Action::Redo),
    ("r", KeyCode::KeyR, Action::Restart),
    ("n", KeyCode::KeyN, Action::Reshuffle),
    ("i", KeyCode::KeyI, Action::Read(Topic::Notes)),
    ("v", KeyCode::KeyV, Action::Read(Topic::Spoiler)),
    ("h", KeyCode::KeyH, Action::Ask(Request::Hint)),
    ("p", KeyCode::KeyP, Action::Ask(Request::Play)),
    ("b", KeyCode::KeyB, Action::Ask(Request::Rewind)),
    ("m", KeyCode::KeyM, Action::Ask(Request::SearchLonger)),
    ("x", KeyCode::KeyX, Action::Ask(Request::ToggleWarnings)),
];

/// Keys that go by their place, in every layout.
const POSITIONS: [(KeyCode, Action); 4] = [
    (KeyCode::KeyW, Action::Go(Dir::Up)),
    (KeyCode::KeyD, Action::Go(Dir::Right)),
    (KeyCode::KeyS, Action::Go(Dir::Down)),
    (KeyCode::KeyA, Action::Go(Dir::Left)),
];

/// The meaning of a key press. A label beats a position.
pub fn action(label: &Key, position: PhysicalKey, held: ModifiersState) -> Option<Action> {
    let by_position = || POSITIONS.iter().find(|(code, _)| position == *code).map(|&(_, action)| action);
    let action = by_label(label, position).or_else(by_position);
    // A shortcut meant for the editor or the desktop, such as Ctrl+S, must not play a move.
    if held.intersects(ModifiersState::CONTROL | ModifiersState::ALT | ModifiersState::SUPER) {
        return action.filter(|action| matches!(action, Action::Undo | Action::Redo));
    }
    match (action, label.to_text().and_then(|text| text.parse::<char>().ok())) {
        (Some(Action::NextPiece), _) if held.shift_key() => Some(Action::PreviousPiece),
        (_, Some(key)) if key.is_ascii_digit() || key.is_alphabetic() && held.shift_key() => {
            Some(Action::Piece(key))
        }
        _ => action,
    }
}

fn by_label(label: &Key, position: PhysicalKey) -> Option<Action> {
    match label {
        Key::Named(name) => NAMED.iter().find(|(key, _)| key == name).map(|&(_, action)| action),
        Key::Character(text) => LABELS
            .iter()
            .find(|(letter, code, _)| {
                text.eq_ignore_ascii_case(letter) || !text.is_ascii() && position == *code
            })
            .map(|&(.., action)| action),
        Key::Dead(_) | Key::Unidentified(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_mean_the_same_in_every_layout() {
        let (none, control) = (ModifiersState::empty(), ModifiersState::CONTROL);
        for (case, label, code, held, expected) in [
            ("QWERTY", "w", KeyCode::KeyW, none, Some(Action::Go(Dir::Up))),
            ("Caps Lock", "Z", KeyCode::KeyZ, none, Some(Action::Undo)),
            ("QWERTZ", "z", KeyCode::KeyY, none, Some(Action::Undo)),
            ("AZERTY, a position", "q", KeyCode::KeyA, none, Some(Action::Go(Dir::Left))),
            ("AZERTY, a clash", "z", KeyCode::KeyW, none, Some(Action::Undo)),
            ("AZERTY, W elsewhere", "w", KeyCode::KeyZ, none, None),
            ("Colemak, a clash", "r", KeyCode::KeyS, none, Some(Action::Restart)),
            ("Russian, a position", "ц", KeyCode::KeyW, none, Some(Action::Go(Dir::Up))),
            ("Russian, a label", "я", KeyCode::KeyZ, none, Some(Action::Undo)),
            ("a digit", "2", KeyCode::Digit2, none, Some(Action::Piece('2'))),
            ("AZERTY, a digit", "2", KeyCode::Digit2, ModifiersState::SHIFT, Some(Action::Piece('2'))),
            ("Shift+A", "A", KeyCode::KeyA, ModifiersState::SHIFT, Some(Action::Piece('A'))),
            ("Ctrl+2", "2", KeyCode::Digit2, control, None),
            ("Ctrl+S", "s", KeyCode::KeyS, control, None),
            ("Ctrl+Z", "z", KeyCode::KeyZ, control, Some(Action::Undo)),
        ] {
            assert_eq!(action(&Key::Character(label.into()), code.into(), held), expected, "{case}");
        }
    }
}
