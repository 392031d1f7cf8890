//! The Windows build in a window, under Wine. `.ci/windows` runs this, and names the build in `WINDOWS_BINARY`.
#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "the other window tests use the rest")]
mod harness;
mod sound_server;

use std::process::Command;
use std::{env, fs};

use harness::{Desktop, until};
use serde_json::json;
use sound_server::SoundServer;

const PINK: u32 = 0xe0_31_97;

/// Wine draws on the display that its server first saw, so each test ends that server.
struct Wine(Desktop);

impl Wine {
    fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new("wine");
        command
            .arg(program)
            .args(args.split(' '))
            .current_dir(self.0.path(""))
            .env("DISPLAY", &self.0.display);
        command
    }

    fn gridmoon(&self, args: &str) -> Command {
        self.command(&env::var("WINDOWS_BINARY").expect("run .ci/windows"), args)
    }

    fn save(&self, title: &str, row: &str) {
        self.0.save("a.toml", &format!("title = '{title}'\nrules = ['sokoban', 'paint']\nmap = '{row}'"));
        let look = format!("{{ shape = 'tile', color = '#{PINK:06x}' }}");
        self.0.save("paint.lua", &format!("kind('paint', {{ glyph = '%', look = {look} }})"));
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for flag in ["--kill", "--wait"] {
            Command::new("wineserver").arg(flag).status().unwrap();
        }
    }
}

#[test]
fn both_back_ends_play_copy_reload_and_sound() {
    for backend in ["software", "gpu"] {
        let (server, wine) = (SoundServer::new(), Wine(Desktop::new(&[])));
        wine.save(backend, "#@$--.#");
        let mut command = wine.gridmoon("a.toml --json");
        command.env("GRIDMOON_BACKEND", backend).env("PULSE_SERVER", server.socket());
        let window =
            wine.0.open(command.env("PULSE_COOKIE", server.folder.path().join("config/pulse/cookie")));
        window.wait("verdict", json!({}));
        window.press("r Right", "move", json!({ "moves": 1, "pushes": 1 }));
        until("a sound", || server.has_sounded());
        window.press("ctrl+shift+c ctrl+v", "move", json!({ "moves": 2 }));
        wine.save(backend, "#@$--.%#");
        window.wait("reload", json!({ "moves": 2 }));
        wine.0.screen_when("the new tile", |screen| screen.area(PINK) > 100);
    }
}

#[test]
fn an_exported_game_plays_and_asks_for_no_console() {
    let wine = Wine(Desktop::new(&[]));
    wine.save("Gridmoon in a box", "#@$.%#");
    assert!(wine.gridmoon("export a.toml -o game.exe").status().unwrap().success());
    fs::remove_file(wine.0.path("paint.lua")).unwrap();
    let headers = Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(wine.0.path("game.exe")).output();
    assert!(String::from_utf8_lossy(&headers.unwrap().stdout).contains("(Windows GUI)"));
    let window = wine.0.open(&mut wine.command("game.exe", "--level 1 --json"));
    window.wait("start", json!({}));
    window.press("r Right", "move", json!({ "status": "won" }));
}
