//! What mods declare about the camera, the pixels and the keys.

use super::*;
use crate::world::Pos;

const ROOM: &str = "@---------\n----------\n-------$-.";

fn open(lua: &str) -> Player {
    let platform = MemoryPlatform::default();
    save(&platform, "m.lua", lua);
    save(&platform, "a.toml", &format!("rules = ['sokoban', 'm.lua']\nmap = {ROOM:?}"));
    let player = Player::new(launch(&platform, "a.toml"), &platform);
    assert_eq!(player.app.model().play().problem(), None);
    player
}

/// The columns of the first row that a click can reach.
fn columns(player: &Player) -> Vec<i32> {
    let drawn = &player.app.dispatcher.screens.drawn;
    (0..10).filter(|&x| drawn.cell_at(player.cell((x, 0))) == Some(Pos::new(x, 0))).collect()
}

#[test]
fn a_camera_shows_one_screen_whatever_the_zoom_and_takes_clicks() {
    let mut player = open("camera({ width = 4, height = 2, mode = 'flick' })");
    player.keys("Right Right Right");
    player.app.scroll(3, player.now);
    player.wait(500);
    assert_eq!(columns(&player), [0, 1, 2, 3]);
    player.keys("Right");
    assert_eq!(columns(&player), [4, 5, 6, 7]);
    player.stroke(Presser::Mouse, player.cell((6, 0)), player.cell((6, 0)));
    assert_eq!(player.moves(), "rrrrrr");
    player.keys("Right Right");
    assert_eq!(columns(&player), [8, 9]);
}

#[test]
fn a_camera_stays_where_the_player_was_lost() {
    let mut player = open(
        "camera({ width = 3, height = 2 })
        on('moved', function(move) if move.to.x == 5 then move.thing:remove() end end)",
    );
    player.keys("Right Right Right Right");
    assert_eq!(columns(&player), [3, 4, 5]);
    player.keys("Right");
    assert_eq!(columns(&player), [3, 4, 5]);
}

#[test]
fn pixel_art_has_whole_multiples_at_every_zoom_and_may_change_at_once() {
    let mut player = open("display({ pixels = 25, animate = false })");
    player.keys("Right");
    assert!(!player.app.is_animating());
    for (notches, tile) in [(0, 50), (-1, 75), (-1, 100), (1, 75)] {
        player.app.scroll(notches, player.now);
        player.wait(0);
        assert_eq!(player.grid().tile, tile);
    }
}

#[test]
fn a_held_direction_repeats_at_the_declared_pace_and_a_throttle_holds_presses_back() {
    let mut player = open("key_repeat({ seconds = 0.5 })");
    player.hold("Right");
    player.wait(1_100);
    player.keys("Right Right");
    assert_eq!(player.moves(), "rrrrr");

    let mut player = open("key_repeat({ seconds = 0.5, throttle = true })");
    player.keys("Right Right Down Down");
    player.wait(500);
    player.keys("Down");
    assert_eq!(player.moves(), "rdd");
}
