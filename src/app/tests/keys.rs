//! The menus of settings and of keys, and the keys of a page.

use super::*;
use crate::controls::{Keymap, ModAction, ModControls};
use crate::problem::Source;

fn focus(player: &Player) -> String {
    player.app.dispatcher.screens.drawn.outline.focus.clone().unwrap()
}

fn open_menu(player: &mut Player, menu: MenuId) {
    player.app.dispatcher.dispatch(menu);
    player.wait(0);
}

#[test]
fn left_lowers_a_setting_and_right_raises_it() {
    let mut player = Player::of(&[("sokoban", "@$-.")]);
    open_menu(&mut player, MenuId::Settings);
    for (keys, expected) in [
        ("Down Left", "Sound, Off"),
        ("Left", "Sound, Off"),
        ("Right Right", "Sound, On"),
        ("Down Down Down Down Right", "Volume, 100 %"),
        ("Left", "Volume, 75 %"),
        ("Left Left Left", "Volume, 25 %"),
        ("Right", "Volume, 50 %"),
        ("Enter Enter Enter", "Volume, 25 %"),
        ("Down Left", "Animation speed, 50 %"),
    ] {
        player.keys(keys);
        assert_eq!(focus(&player), expected, "{keys}");
    }
}

#[test]
fn menus_keep_their_keys_and_a_reset_brings_all_back() {
    let mut player = Player::of(&[("sokoban", "@$-.")]);
    for (action, label) in
        [(Action::Undo, "Enter"), (Action::Redo, "Up"), (Action::Restart, "Right"), (Action::Menu, "Q")]
    {
        let press = Press { label: label.into(), ..Press::default() };
        player.app.dispatcher.dispatch(Command::BindKey(action, Some(press)));
    }
    player.keys("Right Escape");
    assert_eq!((player.moves().as_str(), player.app.screen()), ("", ScreenName::Pause));
    open_menu(&mut player, MenuId::Keys);
    player.keys("Up");
    assert_eq!(focus(&player), "Reset all keys");
    player.keys("Enter Escape Escape Right");
    assert_eq!((player.moves().as_str(), player.app.model().profile.keymap()), ("R", &Keymap::default()));
}

#[test]
fn a_reset_keeps_the_old_keys_as_comments() {
    let source = Source::new("keys.toml", "# Mine\nundo = 'U'\n\n[actions]\nturn = 3");
    assert_eq!(Keymap::reset(&source), "# Mine\n# undo = 'U'\n\n# [actions]\n# turn = 3\n");
}

#[test]
fn in_a_page_no_action_has_a_key_of_the_browser() {
    let spin = ModAction { name: "spin".into(), label: "Spin".into(), key: Some("F6".into()) };
    let keys = Keymap::for_page().with_changes(&Source::new("keys.toml", "restart = 'F5'")).unwrap();
    let keys = keys.with_mods(&ModControls { actions: vec![spin], has_selection: true });
    let names = |action| keys.names(action).collect::<Vec<_>>().join(" ");
    assert_eq!([Action::Restart, Action::Named(0), Action::NextPiece].map(names), ["R", "Q", "T >"]);
    let withheld = Edition::Page.withheld(Default::default());
    let keyless: Vec<_> =
        Action::all().filter(|action| !withheld.contains(action) && names(*action).is_empty()).collect();
    assert_eq!(keyless, [Action::FullScreen]);
}
