//! Selecting pieces, reshuffling and reading, in tilt puzzles.

use serde_json::{Value, json};

use super::harness::Desktop;
use super::{LIME, PINK, on_both_back_ends};

on_both_back_ends!(a_selection_is_free_and_outlives_a_save, a_key_reshuffles, a_key_reveals_the_solution);

/// A Gravedad puzzle with a pink piece A, a lime piece B and a third, C, each in a row of its own.
fn puzzle(width: usize) -> String {
    format!(
        "dim {width} 4\nmovuna\nfichas 0 0 0 1 0 2\ndestino 1 3\nprimetiq A\nmostraretiq\ndifcolores\n\
         color 0 #{PINK:06x}\ncolor 1 #{LIME:06x}\nsol Think again\n"
    )
}

fn columns(event: &Value) -> Vec<&Value> {
    let things = event["things"].as_array().unwrap().iter();
    things.filter(|thing| thing["kind"] == "piece").map(|piece| &piece["x"]).collect()
}

fn a_selection_is_free_and_outlives_a_save(desktop: &Desktop) {
    desktop.save("a.txt", &puzzle(4));
    let window = desktop.play(&["a.txt"]);
    desktop.click(desktop.screen_when("piece B", |screen| screen.area(LIME) > 0).spot(LIME));
    window.wait("select", json!({"moves": 0}));
    assert_eq!(columns(&window.press("Right", "move", json!({"moves": 1}))), [0, 3, 0]);
    assert_eq!(columns(&window.press("Tab Right", "move", json!({"moves": 2}))), [0, 3, 3]);
    assert_eq!(columns(&window.press("shift+Tab Left", "move", json!({"moves": 3}))), [0, 0, 3]);
    window.press("shift+a", "select", json!({"moves": 3}));

    desktop.save("a.txt", &puzzle(6));
    assert_eq!(columns(&window.wait("reload", json!({"moves": 3}))), [0, 0, 5]);
    assert_eq!(columns(&window.press("Right", "move", json!({"moves": 4}))), [5, 0, 5]);
}

fn a_key_reshuffles(desktop: &Desktop) {
    let puzzle = "dim 4 4\naleat\ndestinos 0 0 1 0 2 0 3 0\n";
    desktop.save("a.txt", puzzle);
    let window = desktop.play(&["a.txt", "--seed", "1000000000"]);
    let before = window.press("Down", "move", json!({"moves": 1}));
    let after = window.press("n", "start", json!({"moves": 0}));
    assert_ne!(before["seed"], after["seed"]);
    desktop.save("a.txt", &format!("{puzzle}nombre Saved\n"));
    window.wait("reload", json!({"seed": after["seed"], "things": after["things"]}));
}

fn a_key_reveals_the_solution(desktop: &Desktop) {
    desktop.save("a.txt", &puzzle(4));
    let _window = desktop.play(&["a.txt"]);
    let hidden = desktop.screen_when("the board", |screen| screen.area(PINK) > 0);
    desktop.keys("v");
    desktop.screen_when("the solution", |screen| *screen != hidden && screen.area(PINK) > 0);
    desktop.keys("v");
    desktop.screen_when("the board alone", |screen| *screen == hidden);
}
