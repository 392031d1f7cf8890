//! Verdicts, hints, playback and dead ends.

use serde_json::json;

use super::harness::Desktop;
use super::{HALL, level, on_both_back_ends};

on_both_back_ends!(each_save_gets_a_verdict, a_win_after_help_is_hinted, a_dead_box_turns_red_until_a_rewind);

const HINT: u32 = 0xff_f2_7a;
const DANGER: u32 = 0xf2_62_6e;

fn each_save_gets_a_verdict(desktop: &Desktop) {
    desktop.save("a.toml", &level("A", "#@$.#"));
    let window = desktop.play(&["a.toml"]);
    desktop.save("a.toml", &level("A", HALL));
    window.wait("verdict", json!({"verdict": "solved", "solution": "rRRRR", "optimal": "moves"}));
    desktop.save("a.toml", &level("A", "#.@$-#"));
    assert_eq!(window.next()["event"], "reload");
    window.wait("verdict", json!({"verdict": "unsolvable", "solution": null}));
}

fn a_win_after_help_is_hinted(desktop: &Desktop) {
    desktop.save("a.toml", &level("A", HALL));
    let window = desktop.play(&["a.toml"]);
    window.press("Right Right Right Right Right", "move", json!({"status": "won", "hinted": false}));
    desktop.keys("r Right Left h");
    desktop.screen_when("a hint", |screen| screen.area(HINT) > 0);
    window.press("p", "move", json!({"status": "won", "moves": 7, "hinted": true}));
}

fn a_dead_box_turns_red_until_a_rewind(desktop: &Desktop) {
    desktop.save("a.toml", "map = '''\n######\n#----#\n#@$--#\n#-.--#\n######\n'''");
    let window = desktop.play(&["a.toml"]);
    window.press("Right Right Left Left", "move", json!({"moves": 4}));
    desktop.screen_when("a dead box", |screen| screen.area(DANGER) > 0);
    desktop.keys("x");
    desktop.screen_when("no warning", |screen| screen.area(DANGER) == 0);
    window.press("x b", "undo", json!({"moves": 1}));
    window.press("y", "redo", json!({"moves": 2}));
}
