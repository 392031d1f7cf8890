//! What the level screen says, and when.

use super::*;
use crate::render::Colors;

#[test]
fn solved_shows_only_once_the_walk_has_ended() {
    let mut player = Player::of(&[("sokoban", "@--------$-."), ("sokoban", ROOM)]);
    let is_announced = |pixels: Vec<u8>| {
        pixels
            .as_chunks()
            .0
            .chunk_by(|a, b| a == b)
            .any(|run| run.len() > 150 && run[0] == Colors::default().success)
    };
    player.size = (960, 720);
    player.wait(0);
    player.stroke(Presser::Mouse, player.cell((9, 0)), player.cell((11, 0)));
    assert!(player.app.dispatcher.model.is_won() && !is_announced(player.wait(0)));
    while player.app.is_animating() {
        player.wait(50);
    }
    assert!(is_announced(player.wait(0)));
}

#[test]
fn a_stored_solution_is_revealed_if_it_wins_and_counts_as_help() {
    for (stored, notice, is_help) in [
        ("solution = 'rR'", None, true),
        ("saved = 'rR'", None, true),
        ("spoiler = 'Go right'", None, false),
        ("solution = 'r'", Some("No stored solution wins with these rules and this start"), false),
        ("", Some("This level has no such text"), false),
    ] {
        let mut player = Player::of_text(&format!("map = '@-$.'\n{stored}"));
        let corner = player.cell((0, 0));
        player.keys("v");
        let play = player.app.dispatcher.model.play();
        assert_eq!((play.notice(), play.hinted), (notice, is_help), "{stored}");
        assert_eq!(player.cell((0, 0)) != corner, notice.is_none(), "a page opens above the board");
    }
}

#[test]
fn free_study_gets_no_verdict() {
    let badge = Target::Button(Action::Ask(crate::controls::Request::SearchLonger));
    assert!(Player::of(&[("tilt", "o-.-")]).app.dispatcher.screens.drawn.area_of(badge).is_some());
    let mut player = Player::of(&[("tilt study", "o-.-")]);
    player.keys("h");
    assert_eq!(player.app.dispatcher.screens.drawn.area_of(badge), None);
    assert!(player.app.dispatcher.model.play().notice().unwrap().contains("nothing to solve"));
}

#[test]
fn a_tilt_level_states_its_aim() {
    for (rules, map, expected) in [
        ("tilt", "o-.", "Bring the pieces to rest on their goals."),
        ("tilt edible", "o-.", "Slide over every goal to eat it."),
        ("tilt holes", "o-.O", "Bring the pieces to rest on their goals."),
        ("tilt study", "o-.", "Free study: there is nothing to win."),
    ] {
        let player = Player::of(&[(rules, map)]);
        assert_eq!(
            player.app.dispatcher.model.play().scene().unwrap().readouts,
            [(None, expected.into())],
            "{rules}"
        );
    }
}
