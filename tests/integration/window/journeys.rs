//! Whole games, from the title to the ending.

use std::fs;

use gridmoon::{Dir, Input};
use serde_json::{Value, json};

use super::harness::{Desktop, Window};
use super::{LIME, PINK, SOFTWARE, on_both_back_ends};

on_both_back_ends!(the_mouse_alone_plays_from_the_title_to_the_ending);

fn built_in(file: &str) -> toml_edit::DocumentMut {
    fs::read_to_string(format!("{}/levels/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap().parse().unwrap()
}

/// Each pack of the built-in game but the hub: its stored solutions, and whether a story follows it.
fn packs() -> Vec<(Vec<String>, bool)> {
    let manifest = built_in("game.toml");
    let of_pack = |pack: &toml_edit::Table| {
        let file = built_in(pack["file"].as_str().unwrap());
        let levels = file.get("level")?.as_array_of_tables().unwrap().iter();
        Some((
            levels.map(|level| level["solution"].as_str().unwrap().to_owned()).collect(),
            pack.contains_key("after"),
        ))
    };
    manifest["pack"].as_array_of_tables().unwrap().iter().filter_map(of_pack).collect()
}

/// The keys that play some moves in the level that an event has opened.
fn keys_for(moves: &str, start: &Value) -> String {
    let mut piece_key = String::new();
    let key = |input| match input {
        Input::Go(dir) => {
            ["Up", "Right", "Down", "Left"][Dir::ALL.iter().position(|&it| it == dir).unwrap()].into()
        }
        Input::Action => "space".into(),
        Input::Click { x, y } => {
            format!(
                "c {}{}{}Return c",
                "Up Left ".repeat(12),
                "Right ".repeat(x.into()),
                "Down ".repeat(y.into())
            )
        }
        Input::Select(index) => {
            let piece =
                start["things"].as_array().unwrap().iter().find(|thing| thing["index"] == index).unwrap();
            piece_key = match &piece["label"] {
                Value::Null => (index + 1).to_string(),
                label => label.to_string().replace('"', ""),
            };
            piece_key.clone()
        }
        // Picking the selected piece again clears the selection.
        _ => piece_key.clone(),
    };
    gridmoon::parse_moves(moves).unwrap().into_iter().map(key).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn the_keyboard_alone_plays_every_built_in_level_to_the_ending() {
    let desktop = Desktop::new(SOFTWARE);
    let window = desktop.launch(&[]);
    assert_eq!(window.next()["screen"], "title");
    let (packs, finale) = (packs(), 10);
    let before = |pack: usize| packs[..pack].iter().map(|(solutions, _)| solutions.len()).sum::<usize>();
    for pack in (0..packs.len()).filter(|&pack| pack != finale).chain([finale]) {
        let (solutions, has_story) = &packs[pack];
        if pack > 0 {
            // From the hub, which is the last pack.
            window.press("l", "screen", json!({"screen": "levels"}));
            desktop.xdotool(&format!("key {}", "Tab ".repeat(pack + 1)));
        }
        for (number, solution) in (before(pack) + 1..).zip(solutions) {
            let start = window.press("Return", "start", json!({"level": number, "moves": 0}));
            window.press(
                &keys_for(solution, &start),
                "move",
                json!({"level": number, "status": "won", "hinted": false}),
            );
        }
        if *has_story || pack == finale {
            opens(&window, "story");
            desktop.xdotool("key Escape");
        }
        if pack != finale {
            window.wait("start", json!({"level": before(packs.len()) + 1}));
        }
        if pack == 0 {
            opens(&window, "story");
            window.press("Escape", "screen", json!({"screen": "level"}));
        }
    }
    assert!(before(packs.len()) >= 100);
    opens(&window, "ending");
}

/// Clicks one of the buttons that are so wide, once the screen has that many.
#[track_caller]
fn press(desktop: &Desktop, index: usize, count: usize, least_width: usize) {
    let screen = desktop.screen_when("the buttons", |screen| screen.buttons(least_width).len() == count);
    desktop.click(screen.buttons(least_width)[index]);
}

fn opens(window: &Window, screen: &str) {
    window.wait("screen", json!({ "screen": screen }));
}

fn the_mouse_alone_plays_from_the_title_to_the_ending(desktop: &Desktop) {
    let mark = |kind, color| {
        format!("decorate('{kind}', {{ shape = 'tile', size = 0.3, color = '#{color:06x}' }})\n")
    };
    desktop.save("marks.lua", &(mark("cargo", PINK) + &mark("goal", LIME)));
    let room = format!("[[level]]\nmap = {:?}\n", "-----\n@-$--\n----.");
    desktop
        .save("a.toml", &format!("{room}{room}[[level]]\nrules = ['tilt', 'goals']\nmap = {:?}", "o--\n--."));
    let window = desktop.play(&["a.toml", "--mod", "marks.lua"]);
    press(desktop, 0, 5, 20);
    opens(&window, "menu");
    press(desktop, 6, 9, 200);
    opens(&window, "title");
    press(desktop, 0, 8, 200);
    window.wait("start", json!({"level": 1}));

    let screen = desktop.screen_when("the box", |screen| screen.area(PINK) > 0);
    let (cargo, goal) = (screen.spot(PINK), screen.spot(LIME));
    desktop.click(cargo);
    desktop.click((goal.0, cargo.1));
    window.wait("move", json!({"moves": 3, "pushes": 2}));
    press(desktop, 1, 5, 20);
    window.wait("undo", json!({"moves": 0}));
    desktop.click(cargo);
    desktop.click(goal);
    window.wait("start", json!({"level": 2}));

    let ((x, y), (to_x, to_y)) = (cargo, goal);
    desktop.xdotool(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"));
    window.wait("start", json!({"level": 3}));
    press(desktop, 8, 9, 20);
    press(desktop, 7, 9, 20);
    window.wait("move", json!({"status": "won", "moves": 2}));
    opens(&window, "ending");
}
