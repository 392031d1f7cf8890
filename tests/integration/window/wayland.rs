//! The window under a headless Sway, with no X server to fall back on.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use super::harness::{Env, Process, Running, until};
use super::{GPU, HALL, SOFTWARE, level};

fn keys_clipboard_and_reload(env: Env) {
    let home = TempDir::new().unwrap();
    let command = |line: &str| {
        let mut words = line.split(' ');
        let mut command =
            Command::new(words.next().unwrap().replace("GRIDMOON", env!("CARGO_BIN_EXE_gridmoon")));
        command.args(words).current_dir(&home).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command
            .env("HOME", home.path())
            .env("XDG_RUNTIME_DIR", home.path())
            .env("WAYLAND_DISPLAY", "wayland-1");
        command
    };
    let output = |line: &str| String::from_utf8(command(line).output().unwrap().stdout).unwrap();
    let spawn = |command: &mut Command| Process(command.stderr(Stdio::null()).spawn().expect("run .ci/test"));
    let save = |name: &str, text: &str| fs::write(home.path().join(name), text).unwrap();

    save("sway.conf", "xwayland disable");
    // Sway will not run as root.
    let is_root = home.path().metadata().unwrap().uid() == 0;
    let user = if is_root { "setpriv --reuid nobody --regid nogroup --clear-groups " } else { "" };
    if is_root {
        output("chown nobody .");
    }
    let mut sway = command(&format!("{user}sway -c sway.conf"));
    sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("SWAYSOCK", "control")]);
    let _sway = spawn(sway.env_remove("WAYLAND_DISPLAY"));
    until("the compositor", || output("swaymsg -s control -t get_outputs").contains("HEADLESS"));
    // The seat has a keyboard only while one of these runs.
    let _keyboard = spawn(&mut command("wtype -s 600000"));
    until("a keyboard", || output("swaymsg -s control -t get_inputs").contains("keyboard"));

    save("a.toml", &level("A", HALL));
    let window = Running::new(command("GRIDMOON a.toml --json").envs(env.iter().copied()));
    until("the app id", || output("swaymsg -s control -t get_tree").contains(r#""app_id": "gridmoon""#));
    let keys = |keys: &str| output(&format!("wtype -s 300 {keys} -s 300"));
    keys("-k Right -k Right -M ctrl -k c -m ctrl");
    window.wait("move", json!({ "moves": 2, "pushes": 1 }));
    until("the copied level", || output("wl-paste").contains("$"));

    let _owner = spawn(&mut command("wl-copy --foreground R"));
    until("another program's copy", || output("wl-paste") == "R\n");
    keys("-M ctrl -k v -m ctrl");
    window.wait("move", json!({ "moves": 3, "pushes": 2 }));

    save("a.toml", &level("B", HALL));
    window.wait("reload", json!({ "title": "B", "moves": 3 }));
}

#[test]
#[ignore = "needs Sway, wtype, wl-clipboard and Mesa: run .ci/test"]
fn gpu() {
    keys_clipboard_and_reload(GPU);
}

#[test]
#[ignore = "needs Sway, wtype and wl-clipboard: run .ci/test"]
fn software() {
    keys_clipboard_and_reload(SOFTWARE);
}
