//! A level that runs in real time.

use serde_json::json;

use super::SOFTWARE;
use super::harness::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn the_window_ticks_except_behind_a_menu_and_after_an_undo() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("m.lua", "tick(0.02) on('tick', function() vars.ticks = (vars.ticks or 0) + 1 end)");
    desktop.save("a.toml", "rules = ['sokoban', 'm.lua']\nmap = '@$--.'");
    let window = desktop.launch(&["a.toml"]);
    window.wait("move", json!({"moves": 5}));
    let pushed = window.press("Right", "move", json!({"pushes": 1}))["moves"].as_u64().unwrap();
    window.wait("move", json!({"moves": pushed + 5}));
    window.press("z", "undo", json!({"moves": pushed - 1, "pushes": 0}));

    // The screen holds still between two looks at it, and the next move follows the undo.
    desktop.screen_when("a board at rest", |_| true);
    assert_eq!(window.press("Right", "move", json!({}))["pushes"], 1);
    window.press("Escape", "screen", json!({"screen": "menu"}));
    desktop.screen_when("the menu", |_| true);
    desktop.keys("Escape");
    let next = std::iter::repeat_with(|| window.next()).find(|event| event["event"] != "verdict");
    assert_eq!(next.unwrap()["screen"], "level");
    window.wait("move", json!({}));
}
