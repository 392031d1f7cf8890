//! The inspector, and copying the play as a test.

use std::process::Command;
use std::{env, fs};

use serde_json::json;

use super::harness::Desktop;
use super::{HALL, LIME, PINK, SOFTWARE, level, on_both_back_ends, paint};

on_both_back_ends!(the_inspector_steps_through_a_turn, the_cell_under_the_pointer_is_outlined);

/// The line round the cell under the pointer.
const OUTLINE: u32 = 0x5f_e3_ff;

fn boxes(color: u32) -> String {
    format!("extend('box', {{ look = {{ shape = 'tile', color = '#{color:06x}' }} }})")
}

fn the_inspector_steps_through_a_turn(desktop: &Desktop) {
    desktop.save("boxes.lua", &boxes(PINK));
    desktop.save("a.toml", &level("A", "#@$~~~-.#"));
    let window = desktop.play(&["a.toml", "--mod", "ice", "--mod", "boxes.lua"]);
    let edge_when = |what, test: &dyn Fn(usize) -> bool| {
        desktop.screen_when(what, |screen| screen.left_edge(PINK).is_some_and(test)).left_edge(PINK).unwrap()
    };
    let closed = edge_when("the box", &|_| true);
    desktop.keys("F1");
    let start = edge_when("the board refitted", &|edge| edge < closed);
    window.press("Right", "move", json!({"moves": 1}));
    let end = edge_when("the box at rest", &|edge| edge > start);

    desktop.keys("comma");
    let earlier = edge_when("the beat before", &|edge| start < edge && edge < end);
    desktop.on_window("mousemove --window %1 5 5 click --repeat 5 --delay 1 4");
    edge_when("the first beat", &|edge| edge == start);
    desktop.keys("period period period");
    edge_when("a later beat", &|edge| edge == earlier);

    desktop.save("boxes.lua", &boxes(LIME));
    window.wait("reload", json!({"moves": 1}));
    desktop.screen_when("the present", |screen| screen.left_edge(LIME) == Some(end));
    desktop.keys("comma");
    desktop.screen_when("a beat under the new rules", |screen| screen.left_edge(LIME) == Some(earlier));
    window.press("F1 z", "undo", json!({"moves": 0}));
    desktop.screen_when("the whole stage", |screen| screen.left_edge(LIME) == Some(closed));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_thing_that_lasts_for_one_round_is_seen() {
    let desktop = Desktop::new(SOFTWARE);
    let rules = format!(
        "kind('flash', {{ look = {{ shape = 'tile', color = '#{LIME:06x}' }} }}) turns({{ again_seconds = 1 }})
        rule('[ flash ] -> [ ]') rule('right [ > player | | ] -> [ > player | | flash ] again')"
    );
    desktop.save("flash.lua", &rules);
    desktop.save("a.toml", &level("A", "#@---$.#"));
    let window = desktop.play(&["a.toml", "--mod", "flash.lua"]);
    window.press("Right", "move", json!({"moves": 1}));
    desktop.screen_when("the first round", |screen| screen.area(LIME) > 0);
    desktop.screen_when("the second round", |screen| screen.area(LIME) == 0);
}

fn the_cell_under_the_pointer_is_outlined(desktop: &Desktop) {
    desktop.save("paint.lua", &paint(PINK));
    desktop.save("a.toml", &level("A", "#@$%.#"));
    let _window = desktop.play(&["a.toml", "--mod", "paint.lua"]);
    let closed = desktop.screen_when("the tile", |screen| screen.area(PINK) > 0).left_edge(PINK);
    desktop.on_window("mousemove --window %1 5 5 key F1");
    let open = desktop.screen_when("the inspector", |screen| screen.left_edge(PINK) < closed);
    assert_eq!(open.area(OUTLINE), 0);

    let edge = open.left_edge(PINK).unwrap();
    desktop.on_window(&format!("mousemove --window %1 {} 360", edge + 10));
    desktop
        .screen_when("the outline", |screen| screen.left_edge(OUTLINE).is_some_and(|x| x.abs_diff(edge) < 9));
    desktop.keys("F1");
    desktop.screen_when("no outline", |screen| screen.area(OUTLINE) == 0);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_copied_play_passes_as_a_test() {
    // The clipboard goes by `DISPLAY`, so this test runs itself again on the window's display to paste.
    if let Some(file) = env::var_os("PASTE_INTO") {
        return fs::write(file, arboard::Clipboard::new().unwrap().get_text().unwrap()).unwrap();
    }
    let (desktop, text) = (Desktop::new(SOFTWARE), format!("map = '{HALL}'\n"));
    desktop.save("a.toml", &text);
    let window = desktop.play(&["a.toml"]);
    window.press("Right Right t z", "undo", json!({"moves": 1}));

    let mut paste = Command::new(env::current_exe().unwrap());
    paste.args(["--ignored", "a_copied_play_passes_as_a_test"]);
    let pasted = paste.env("DISPLAY", &desktop.display).env("PASTE_INTO", desktop.path("pasted")).output();
    let test = fs::read_to_string(desktop.path("pasted")).unwrap_or_else(|_| panic!("{pasted:?}"));
    assert!(test.contains(r#"moves = "rR""#), "{test}");
    desktop.save("b.toml", &(text + &test));
    let checked = desktop.gridmoon(&["check", "b.toml"]).output().unwrap();
    assert!(checked.status.success(), "{test}\n{checked:?}");
}
