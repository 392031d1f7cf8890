//! A PuzzleScript source, opened by its author and exported.

use std::process::Command;

use serde_json::json;

use super::SOFTWARE;
use super::harness::Desktop;

const SOURCE: &str = include_str!("../../../src/app/tests/night.txt");
const PLAYER: u32 = 0xff8000;
const EXIT: u32 = 0x00ff80;

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_source_has_its_colours_and_its_camera_and_exports_a_game_in_order() {
    let desktop = Desktop::new(SOFTWARE);
    // A game's window has its title, by which the harness finds it.
    let source = SOURCE.replace("Night Shift", "Gridmoon by Night");
    desktop.save("night.txt", &source);
    let window = desktop.play(&["night.txt", "--level", "2"]);
    let screen = desktop.screen_when("the first screen", |screen| screen.area(PLAYER) > 0);
    assert_eq!((screen.area(EXIT), screen.area(PLAYER).isqrt() % 5), (0, 0));
    assert!(screen.area(0x102030) > 10 * screen.area(PLAYER));
    window.press("Right Right Right Right", "move", json!({"moves": 4}));
    desktop.screen_when("the second screen", |screen| screen.area(EXIT) > 0);
    desktop.save("night.txt", &source.replace("#102030", "#302010"));
    window.wait("reload", json!({"moves": 4}));
    desktop.screen_when("the new background", |screen| screen.area(0x302010) > 0);
    drop(window);

    assert!(desktop.gridmoon(&["export", "night.txt", "-o", "night"]).status().unwrap().success());
    let mut program = Command::new(desktop.path("night"));
    program.env_clear().envs(desktop.gridmoon(&[]).get_envs().filter_map(|(key, value)| Some((key, value?))));
    // The second level is locked until the first is won.
    desktop.open(program.args(["--json", "--level", "2"])).press("Return", "start", json!({"level": 1}));
}
