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

on_both_back_ends!(a_stroke_is_saved_into_a_puzzlescript_game);

fn a_stroke_is_saved_into_a_puzzlescript_game(desktop: &Desktop) {
    let text = format!(
        "title Gridmoon\r\nOBJECTS\r\nBackground\r\nblack\r\n\r\nWall\r\ngray\r\n\r\nPlayer\r\nblue\r\n\r\nTile\r\n#{PINK:06x}\r\n\r\n\
         LEGEND\r\n. = Background\r\nW = Wall\r\nP = Player\r\n% = Tile\r\nSOUNDS\r\nCOLLISIONLAYERS\r\nBackground\r\nTile\r\n\
         Player, Wall\r\nRULES\r\nWINCONDITIONS\r\nLEVELS\r\n  ....% (mine)\r\n  p....\r\n  .....\r\n  .....\r\n"
    );
    desktop.save("a.txt", &text);
    let window = desktop.play(&["a.txt", "--level", "1"]);
    window.press("Right", "move", json!({"moves": 1}));
    let in_play = desktop.screen_when("the tile", |screen| screen.area(PINK) > 0).spot(PINK);
    window.press("ctrl+e", "screen", json!({"screen": "editor"}));
    // The board is tall enough for its tile to be higher up than the palette's.
    let (x, y) = desktop.screen_when("the editor", |screen| screen.spot(PINK) != in_play).spot(PINK);
    desktop.click((x + 15, y + 15));
    window.wait("reload", json!({"moves": 1}));
    assert_eq!(fs::read_to_string(desktop.path("a.txt")).unwrap(), text.replace(".% (", ".W ("));
    window.press("ctrl+z", "reload", json!({"moves": 1}));
    assert_eq!(fs::read_to_string(desktop.path("a.txt")).unwrap(), text);
}
