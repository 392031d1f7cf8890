//! Drags, the right button and a mod's own keys.

use serde_json::json;

use super::harness::Desktop;
use super::{LIME, PINK, on_both_back_ends};

on_both_back_ends!(every_input_reaches_the_rules, a_block_follows_the_mouse);

/// A mod with a pink tile `%` and a lime tile `&`.
fn tiles() -> String {
    let tile = |name, glyph, color: u32| {
        format!(
            "kind('{name}', {{ glyph = '{glyph}', look = {{ shape = 'tile', color = '#{color:06x}' }} }})\n"
        )
    };
    tile("pink", '%', PINK) + &tile("lime", '&', LIME)
}

/// A pixel within each of the two tiles.
fn spots(desktop: &Desktop) -> [(usize, usize); 2] {
    let screen = desktop.screen_when("the tiles", |screen| screen.area(PINK) > 0 && screen.area(LIME) > 0);
    [PINK, LIME].map(|color| screen.spot(color)).map(|(x, y)| (x + 15, y + 15))
}

fn every_input_reaches_the_rules(desktop: &Desktop) {
    let hooks = "local function mark() vars.marks = ((vars.marks or 0) + 1) % 50 end
        on('drag', mark) on('right_click', mark) action('spin', { key = 'K' }, mark)
        objective('never', { clear = 'pink' })";
    desktop.save("marks.lua", &(tiles() + hooks));
    desktop.save("a.toml", "rules = ['marks']\nmap = '%--&'");
    let window = desktop.play(&["a.toml"]);
    let [(x, y), (far, _)] = spots(desktop);
    desktop.xdotool(&format!("mousemove {x} {y} mousedown 1 mousemove {far} {y}"));
    window.wait("move", json!({"moves": 3}));
    desktop.xdotool("mouseup 1 click 3");
    window.wait("move", json!({"moves": 4}));
    window.press("k", "move", json!({"moves": 5}));
    desktop.xdotool("key c keydown shift key Right Right keyup shift");
    window.press("shift+Left shift+space", "move", json!({"moves": 9}));
    for moves in [8, 7, 5, 4, 3, 0] {
        assert_eq!(window.press("z", "undo", json!({}))["moves"], moves);
    }
}

fn a_block_follows_the_mouse(desktop: &Desktop) {
    desktop.save("tiles.lua", &tiles());
    desktop.save("a.toml", "rules = ['klotski', 'tiles']\nmap = \"A-%-&\\nBB--.\"");
    let window = desktop.play(&["a.toml"]);
    let [(x, y), (far, _)] = spots(desktop);
    let cell = (far - x) / 2;
    desktop.xdotool(&format!("mousemove {} {} mousedown 1 mousemove {} {1}", x - cell, y + cell, x + cell));
    window.wait("move", json!({"moves": 2}));
    desktop.xdotool("mouseup 1");
    assert_eq!(window.press("z", "undo", json!({}))["moves"], 0);
}
