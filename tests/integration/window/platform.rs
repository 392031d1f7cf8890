//! What the desktop round the window does to it: sound, signals and the focus.

use std::fs;
use std::process::Command;

use serde_json::json;

use super::harness::{Desktop, until};
use super::sound_server::SoundServer;
use super::{HALL, LONGER_HALL, SOFTWARE, level};

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio: run .ci/test"]
fn a_step_is_heard_however_the_server_is_named() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("a.toml", &level("A", HALL));
    for (variable, value) in
        [("PULSE_SERVER", "%/native"), ("PULSE_SERVER", "{here}unix:%/native"), ("PULSE_RUNTIME_PATH", "%")]
    {
        let server = SoundServer::new();
        let folder = server.socket().with_file_name("");
        let mut command = desktop.gridmoon(&["a.toml", "--json"]);
        command
            .env(variable, value.replace('%', folder.to_str().unwrap()))
            .env("XDG_CONFIG_HOME", folder.join("config"));
        let window = desktop.open(&mut command);
        window.wait("start", json!({}));
        assert!(!server.has_sounded());
        window.press("Right", "move", json!({}));
        until(value, || server.has_sounded());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_signal_saves_the_last_move() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("a.toml", &level("A", LONGER_HALL));
    for (moves, signal) in (0..).zip(["TERM", "INT", "HUP", "KILL"]) {
        let mut window = desktop.launch(&["a.toml"]);
        assert_eq!(window.wait("start", json!({}))["moves"], moves, "before {signal}");
        window.press("Right", "move", json!({}));
        let process = &mut window.running.process.0;
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", process.id())).status().unwrap();
        assert_eq!(process.wait().unwrap().success(), signal != "KILL");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: run .ci/test"]
fn a_save_that_no_watcher_hears_is_found_with_the_focus() {
    let desktop = Desktop::new(SOFTWARE);
    desktop.save("far/a.toml", &level("A", HALL));
    desktop.save("in/here/other", "");
    fs::hard_link(desktop.path("far/a.toml"), desktop.path("in/here/a.toml")).unwrap();
    let window = desktop.play(&["in/here/a.toml"]);
    // The first focus has it look too.
    desktop.xdotool("sleep 1");
    desktop.save("far/a.toml", &level("B", HALL));
    window.press("Right", "move", json!({ "title": "A" }));
    desktop.on_window("windowunmap --sync windowmap --sync windowfocus --sync");
    window.wait("reload", json!({ "title": "B", "moves": 1 }));
}
