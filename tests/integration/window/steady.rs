//! What must not freeze the window.

use serde_json::json;

use super::harness::Desktop;
use super::{HALL, level};

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn the_default_back_end_outlives_quick_resizes() {
    let desktop = Desktop::new(&[]);
    desktop.save("a.toml", &level("A", HALL));
    let window = desktop.play(&["a.toml"]);
    let resize = |step| format!("windowsize %1 {} {} sleep 0.016 ", 900 + 7 * step, 600 + 5 * step);
    desktop.on_window(&(0..30).map(resize).collect::<String>());
    window.press("Right", "move", json!({"moves": 1}));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_key_gets_through_a_search_that_would_take_minutes() {
    let desktop = Desktop::new(&[]);
    let rows = format!("@$.\n{}", format!("{}\n", "-".repeat(100)).repeat(100));
    desktop.save("slow.lua", "on('after', function() for _ = 1, 1000000 do end end)");
    desktop.save("a.toml", &format!("rules = ['sokoban', 'slow.lua']\nmap = '''\n{rows}'''"));
    let window = desktop.launch(&["a.toml"]);
    window.wait("start", json!({}));
    window.press("c Return c Down", "move", json!({"moves": 1}));
}
