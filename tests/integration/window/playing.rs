//! Keys, frames and the ways in which a window opens.

use std::process::{Command, Stdio};

use serde_json::json;

use super::harness::{Desktop, Process, until};
use super::{HALL, PINK, SOFTWARE, level, on_both_back_ends, paint};

on_both_back_ends!(
    every_key_has_its_event,
    a_win_leads_to_the_next_level,
    the_picture_follows_the_play,
    the_board_fits_a_resized_window,
);

fn every_key_has_its_event(desktop: &Desktop) {
    desktop.save("a.toml", &(level("A", HALL) + &level("B", HALL)));
    let window = desktop.play(&["a.toml"]);
    let mut script = vec![
        ("Right", "move", 1),
        ("d", "move", 2),
        ("z", "undo", 1),
        ("y", "redo", 2),
        ("r", "restart", 0),
        ("BackSpace", "undo", 2),
        ("Page_Down", "start", 0),
        ("ctrl+d Page_Up", "start", 2),
    ];
    script.extend((3..200).map(|moves| (["Right", "a"][moves % 2], "move", moves)));
    desktop.keys(&script.iter().map(|&(key, ..)| key).collect::<Vec<_>>().join(" "));
    for (key, kind, moves) in script {
        // Verdicts come in their own time.
        let event =
            std::iter::repeat_with(|| window.next()).find(|event| event["event"] != "verdict").unwrap();
        assert_eq!((&event["event"], &event["moves"]), (&json!(kind), &json!(moves)), "{key}");
    }
}

fn a_win_leads_to_the_next_level(desktop: &Desktop) {
    desktop.save("a.toml", &(level("A", HALL) + &level("B", "#@$.#") + &level("C", HALL)));
    let window = desktop.play(&["a.toml", "--level", "2"]);
    window.press("Right", "move", json!({"title": "B", "status": "won"}));
    window.wait("start", json!({"level": 3}));
    assert_eq!(desktop.on_window("getwindowname"), "C - Gridmoon");
}

fn the_picture_follows_the_play(desktop: &Desktop) {
    desktop.save("paint.lua", &paint(PINK));
    desktop.save("a.toml", &level("A", "#@%%$-.#"));
    let window = desktop.play(&["a.toml", "--mod", "paint.lua"]);
    let start = desktop.screen_when("the tiles", |screen| screen.area(PINK) > 1000);
    window.press("Right", "move", json!({}));
    desktop.screen_when("the player on a tile", |screen| (1..start.area(PINK)).contains(&screen.area(PINK)));
    window.press("z", "undo", json!({}));
    desktop.screen_when("the first picture again", |screen| *screen == start);
}

fn the_board_fits_a_resized_window(desktop: &Desktop) {
    desktop.save("paint.lua", &paint(PINK));
    desktop.save("a.toml", &level("A", "#@$.--------%#"));
    let window = desktop.play(&["a.toml", "--mod", "paint.lua"]);
    let large = desktop.screen_when("the tile", |screen| screen.area(PINK) > 0);
    desktop.on_window("windowsize --sync 501 403");
    desktop.screen_when("a smaller tile, still in view", |screen| {
        screen.left_edge(PINK).is_some_and(|x| x < 501) && screen.area(PINK) < large.area(PINK)
    });
    desktop.on_window("windowsize --sync 1 1");
    window.press("Right", "move", json!({"status": "won"}));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn without_an_adapter_it_draws_in_software() {
    // There is no Metal under X.
    let desktop = Desktop::new(&[("WGPU_BACKEND", "metal")]);
    let forced = desktop.gridmoon(&[]).env("GRIDMOON_BACKEND", "gpu").output().unwrap();
    assert_eq!(forced.status.code(), Some(2));
    the_picture_follows_the_play(&desktop);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn the_built_in_levels_ignore_the_mods_on_disk() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("scripts/sokoban.lua", "local = 3");
    desktop.play(&["--level", "1"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn play_goes_on_when_nobody_reads_the_events() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("a.toml", &(level("A", HALL) + &level("B", HALL)));
    let mut process =
        Process(desktop.gridmoon(&["a.toml", "--json"]).stdout(Stdio::piped()).spawn().unwrap());
    drop(process.0.stdout.take());
    desktop.on_window("windowfocus --sync");
    // The bare screen is a million black pixels.
    desktop.screen_when("a level", |screen| screen.area(0) < 500_000);
    for (key, title) in [("Page_Down", "B - Gridmoon"), ("Page_Up", "A - Gridmoon")] {
        desktop.keys(key);
        until(title, || desktop.on_window("getwindowname") == title);
    }
    assert!(process.0.try_wait().unwrap().is_none());
}

#[test]
#[cfg(target_os = "linux")]
fn what_cannot_open_says_why() {
    for (args, backend, cause) in [
        (&["play"][..], "", "no display"),
        (&["play"], "metal", "GRIDMOON_BACKEND"),
        (&["play", "--level", "9999"], "", "9999"),
        (&["play", "missing.toml"], "", "missing.toml"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
        let output = command.args(args).env_clear().env("GRIDMOON_BACKEND", backend).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{args:?}: {output:?}");
    }
}
