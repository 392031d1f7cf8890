use super::action::BINDABLE;
use super::*;
use crate::problem::Source;
use crate::world::Dir;

/// Modifiers are `^` for Ctrl and `*` for Shift, before the label.
fn press(text: &str, position: char) -> Press {
    let label = text.trim_start_matches(['^', '*']).into();
    Press {
        label,
        position: Some(position),
        ctrl: text.contains('^'),
        shift: text.contains('*'),
        ..Press::default()
    }
}

#[test]
fn the_usual_keys_work_in_every_layout() {
    for (case, label, position, expected) in [
        ("QWERTY", "w", 'W', Some(Action::Go(Dir::Up))),
        ("Caps Lock", "Z", 'Z', Some(Action::Undo)),
        ("QWERTZ", "z", 'Y', Some(Action::Undo)),
        ("QWERTZ, redo", "y", 'Z', Some(Action::Redo)),
        ("AZERTY, a position", "q", 'A', Some(Action::Go(Dir::Left))),
        ("AZERTY, a clash", "z", 'W', Some(Action::Undo)),
        ("AZERTY, W elsewhere", "w", 'Z', None),
        ("AZERTY, a shifted sign", "*.", ',', Some(Action::Step(1))),
        ("AZERTY, a digit", "*2", '2', Some(Action::Piece('2', None))),
        ("Colemak, a clash", "r", 'S', Some(Action::Restart)),
        ("Russian, a position", "ц", 'W', Some(Action::Go(Dir::Up))),
        ("Russian, a label", "я", 'Z', Some(Action::Undo)),
        ("Russian, a piece", "*Ф", 'A', Some(Action::Piece('Ф', Some('A')))),
        ("Shift+A", "*A", 'A', Some(Action::Piece('A', None))),
        ("Shift+Tab", "*Tab", ' ', Some(Action::PreviousPiece)),
        ("Ctrl+2", "^2", '2', None),
        ("Ctrl+W", "^w", 'W', None),
        ("Ctrl+Z", "^z", 'Z', Some(Action::Undo)),
        ("Ctrl+Shift+C", "^*C", 'C', Some(Action::CopyMoves)),
    ] {
        assert_eq!(Keymap::default().action(&press(label, position)), expected, "{case}");
    }
}

#[test]
fn a_file_replaces_the_keys_of_the_actions_that_it_names() {
    let text = "\u{feff}undo = ['u', 'ctrl + shift + pageup']\r\nup = 'Z'\r\nrestart = []\r\nmute = ['H', 'Ctrl++']\r\n";
    let keys = Keymap::parse(&Source::decode("keys.toml", text.as_bytes()).0).unwrap();
    for (label, expected) in [
        ("u", Some(Action::Undo)),
        ("^*PageUp", Some(Action::Undo)),
        ("Backspace", None),
        ("z", Some(Action::Go(Dir::Up))),
        ("r", None),
        ("h", Some(Action::Mute)),
        ("^*+", Some(Action::Mute)),
        ("y", Some(Action::Redo)),
    ] {
        assert_eq!(keys.action(&press(label, ' ')), expected, "{label}");
    }
    assert_eq!(keys.names(Action::Undo).collect::<Vec<_>>(), ["U", "Ctrl+⇧PgUp"]);
    assert_eq!(keys.name(Action::Ask(Request::Hint)), "–");
}

#[test]
fn a_chosen_position_beats_a_usual_label() {
    let keys = Keymap::parse(&Source::new("keys.toml", "up = ['[I]', '[W]']")).unwrap();
    for (label, position) in [("i", 'I'), ("z", 'W')] {
        assert_eq!(keys.action(&press(label, position)), Some(Action::Go(Dir::Up)));
    }
    assert_eq!(keys.names(Action::Read(Topic::Notes)).count(), 0);
}

#[test]
fn a_mistake_has_its_line_and_advice() {
    for (line, cause) in [
        ("udno = 'U'", "`undo`"),
        ("undo = 'Backspac'", "`Backspace`"),
        ("undo = 'Alt+U'", "only Ctrl and Shift"),
        ("undo = 3", "in quotes"),
        ("undo = U", "quoted"),
        ("undo = ''", "no key"),
        ("undo = 'J'", "two actions"),
        ("spin = 'E'", "`[actions]`"),
        ("actions = 'E'", "`[actions]`"),
        ("actions.spin = 'J'", "two actions"),
        ("actions = { spin = 'Spac' }", "`Space`"),
    ] {
        let problem = Keymap::parse(&Source::new("keys.toml", format!("redo = 'J'\n{line}\n"))).unwrap_err();
        assert!(problem.line() == Some(2) && problem.to_string().contains(cause), "{line}: {problem}");
    }
}

/// The actions `a`, `b` and so on, with the keys that they suggest, or `-`.
fn mods(keys: &str, has_selection: bool) -> ModControls {
    let action = |(key, name): (&str, char)| ModAction {
        name: name.into(),
        label: name.into(),
        key: (key != "-").then(|| key.into()),
    };
    ModControls { actions: keys.split(' ').zip('a'..).map(action).collect(), has_selection }
}

#[test]
fn a_mods_action_gets_a_key_and_takes_none() {
    for (file, suggested, has_selection, expected, warnings) in [
        ("", "k -", false, "K Q", 0),
        ("", "- Q", false, "E Q", 0),
        ("", "Z Escape W Ctrl+Z", false, "Q E F G", 4),
        ("", "Wheel K K", false, "Q K E", 2),
        ("", "1 Shift+A", false, "1 ⇧A", 0),
        ("", "1 Shift+A", true, "Q E", 2),
        ("undo = 'Q'", "Q", false, "E", 0),
        ("restart = []", "R", false, "R", 1),
        ("[actions]\nb = 'Q'\nother = 'Z'", "Q K", false, "E Q", 0),
        ("[actions]\na = 'T'\nb = 'T'\nc = []", "Q K J", false, "T K –", 0),
    ] {
        let mods = mods(suggested, has_selection);
        let keys = Keymap::parse(&Source::new("keys.toml", file)).unwrap().with_mods(&mods);
        let names: Vec<_> = keys.mod_actions().map(|action| keys.name(action)).collect();
        assert_eq!(
            (&*names.join(" "), Keymap::warnings(&mods).len()),
            (expected, warnings),
            "{file} {suggested}"
        );
        for (name, action) in names.iter().zip(keys.mod_actions()).filter(|(name, _)| *name != "–") {
            assert_eq!(keys.action(&press(&name.replace('⇧', "*"), ' ')), Some(action), "{name}");
        }
        let undo = if file.starts_with("undo") { "q" } else { "z" };
        assert_eq!(keys.action(&press(undo, ' ')), Some(Action::Undo));
        assert_eq!(keys.action(&press("Escape", ' ')), Some(Action::Menu));
    }
    assert_eq!(Keymap::warnings(&mods("R", false)), ["the key `R` is taken, so the action `a` gets Q"]);
}

#[test]
fn the_manual_lists_every_action_with_its_usual_keys() {
    let manual = include_str!("../../docs/reference/controls.md");
    for (_, name, keys, _) in BINDABLE {
        let row = manual.lines().find(|row| row.starts_with('|') && row.contains(&format!("`{name}`")));
        assert!(row.is_some_and(|row| keys.split(' ').all(|key| row.contains(key))), "{name}: {keys}");
    }
}
