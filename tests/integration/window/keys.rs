//! Layouts, held keys, the player's own keys, and the clipboard.

use std::process::Command;

use serde_json::json;

use super::harness::Desktop;
use super::{HALL, SOFTWARE, level};

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn the_usual_keys_work_on_azerty_and_qwertz() {
    // X key codes: the places of QWERTY's D and A, then of the layout's Z and Y.
    for (layout, [right, left, undo, redo]) in
        [("fr", ["40", "38", "25", "29"]), ("de", ["40", "38", "29", "52"])]
    {
        let desktop = Desktop::new(SOFTWARE);
        desktop.save("a.toml", &level("A", HALL));
        let window = desktop.play(&["a.toml"]);
        // The first key makes the test keyboard the one whose layout counts.
        desktop.keys("Shift_L");
        assert!(
            Command::new("setxkbmap")
                .args(["-display", &desktop.display, layout])
                .status()
                .unwrap()
                .success()
        );
        for (key, kind, moves) in
            [(right, "move", 1), (left, "move", 2), (undo, "undo", 1), (redo, "redo", 2)]
        {
            window.press(key, kind, json!({ "moves": moves }));
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_text_field_takes_dead_keys_and_the_layouts_letters() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("a.toml", &level("A", HALL));
    let window = desktop.play(&["a.toml"]);
    desktop.keys("Shift_L");
    assert!(Command::new("setxkbmap").args(["-display", &desktop.display, "de"]).status().unwrap().success());
    window.press("ctrl+e", "screen", json!({"screen": "editor"}));
    // X key codes of the German layout: the dead acute accent, E, Z and Ö.
    window.press("ctrl+t 21 26 29 47 21 26 Return", "reload", json!({"title": "Aézöé"}));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_held_key_repeats_but_not_into_the_next_level() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("a.toml", &(level("A", HALL) + &level("B", HALL)));
    let window = desktop.play(&["a.toml"]);
    desktop.xdotool("keydown Right");
    window.wait("move", json!({"status": "won"}));
    window.wait("verdict", json!({"level": 2, "moves": 0}));
    desktop.xdotool("sleep 1 keyup Right");
    window.press("Page_Up Page_Down", "start", json!({"level": 2, "moves": 0}));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn the_players_own_keys_hold() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("../.config/gridmoon/keys.toml", "right = 'Ctrl+K'");
    desktop.save("a.toml", &level("A", HALL));
    let window = desktop.play(&["a.toml"]);
    // One undo leaves one move only if Ctrl+K moves and Right does not.
    let undone = window.press("Right ctrl+k ctrl+k z", "undo", json!({}));
    assert_eq!(undone["moves"], 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn moves_and_levels_go_through_the_clipboard() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("a.toml", &(level("A", HALL) + &level("B", HALL)));
    let window = desktop.play(&["a.toml"]);
    window.press(
        "Right Right ctrl+shift+c Page_Down ctrl+v",
        "move",
        json!({"level": 2, "moves": 2, "pushes": 1}),
    );
    window.press("ctrl+c ctrl+v", "start", json!({"level": 1, "title": "B", "moves": 0}));
}
