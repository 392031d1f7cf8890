//! The editor, by mouse and by keys.

use std::fs;

use serde_json::json;

use super::harness::Desktop;
use super::{PINK, on_both_back_ends};

on_both_back_ends!(a_stroke_is_saved_and_the_play_is_replayed);

fn a_stroke_is_saved_and_the_play_is_replayed(desktop: &Desktop) {
    let tile = format!("kind('pink', {{ glyph = '%', look = {{ shape = 'tile', color = '#{PINK:06x}' }} }})");
    let text = "# mine\nrules = ['sokoban', 'pink']\nmap = '''\n----%\n@$--.\n'''\n";
    desktop.save("pink.lua", &tile);
    desktop.save("a.toml", text);
    let window = desktop.play(&["a.toml"]);
    window.press("Right", "move", json!({"moves": 1}));
    let in_play = desktop.screen_when("the tile", |screen| screen.area(PINK) > 0).spot(PINK);
    window.press("ctrl+e", "screen", json!({"screen": "editor"}));
    // The board's tile is higher up than the palette's.
    let (x, y) = desktop.screen_when("the editor", |screen| screen.spot(PINK) != in_play).spot(PINK);
    desktop.click((x + 15, y + 15));
    window.wait("reload", json!({"moves": 1}));
    assert_eq!(fs::read_to_string(desktop.path("a.toml")).unwrap(), text.replace('%', "#"));
    window.press("ctrl+z", "reload", json!({"moves": 1}));
    assert_eq!(fs::read_to_string(desktop.path("a.toml")).unwrap(), text);
    window.press("Escape Right", "move", json!({"moves": 2}));
}
