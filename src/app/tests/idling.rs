//! Looks that change while nothing moves.

use super::*;

const LIVELY: &str = "on('action', function() vars.angle = 90 end)
    extend('player', { look = function()
      return { shape = 'arrow', angle = vars.angle, seconds = 0.5, idle = { {}, { color = 'red' } } }
    end })";

fn lively() -> Player {
    let platform = MemoryPlatform::default();
    save(&platform, "/levels/lively.lua", LIVELY);
    save(&platform, "/levels/a.toml", "[[level]]\nrules = ['sokoban', 'lively']\nmap = '@-$-.'");
    Player::new(launch(&platform, "/levels/a.toml"), &platform)
}

#[test]
fn idling_stops_a_while_after_the_last_input_and_under_reduced_motion() {
    let mut player = lively();
    for _ in 0..2 {
        player.keys("Left");
        player.wait(0);
        let (first, second) = (player.wait(1_200), player.wait(500));
        assert!(first != second);
        assert_eq!(player.app.frame_due, Some(player.now + Duration::from_millis(300)));
        assert!(player.wait(5_000) == first && player.app.deadline(player.now).is_none());
    }
    player.set(Settings { reduced_motion: true, ..player.app.dispatcher.model.profile.settings() });
    player.keys("Left");
    assert!(player.wait(0) == player.wait(700) && player.app.frame_due.is_none());
}

#[test]
fn a_turn_on_the_spot_is_animated() {
    let mut player = lively();
    player.wait(0);
    player.keys("Space");
    player.wait(0);
    assert!(player.app.dispatcher.model.play().motion(player.now).is_some());
}
