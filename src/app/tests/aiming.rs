//! Clicks that need a search, and taps in tilt levels.

use super::*;

/// A room whose far corner takes many slices to reach, since each turn traces three beams.
fn laser_room() -> Player {
    let (floor, laser) = ("-".repeat(60), format!("/L{}", "-".repeat(59)));
    let map =
        format!("@${}{}/{}.{}", &floor[2..], format!("/{floor}").repeat(40), &floor[1..], laser.repeat(3));
    let mut player = Player::of(&[("sokoban lasers", &map)]);
    player.keys("Home");
    player
}

fn tap(player: &mut Player, cell: (i32, i32)) {
    player.stroke(Presser::Mouse, player.cell(cell), player.cell(cell));
}

#[test]
fn a_long_search_goes_on_between_frames() {
    let mut player = laser_room();
    tap(&mut player, (59, 40));
    assert_eq!((player.moves().as_str(), player.app.deadline(player.now)), ("", Some(player.now)));
    player.wait(1);
    assert_eq!(player.app.dispatcher.model.play().game().unwrap().pieces().walker(), Some(Pos::new(59, 40)));
}

#[test]
fn new_input_ends_a_search() {
    for (cell, keys, expected) in
        [((59, 40), "Down", "d"), ((1, 0), "Down", "d"), ((59, 40), "Escape", ""), ((59, 40), "l l", "")]
    {
        let mut player = laser_room();
        tap(&mut player, cell);
        assert!(player.app.model().board.aiming.is_busy());
        player.keys(keys);
        assert_eq!(
            (player.moves().as_str(), player.app.model().board.aiming.is_busy()),
            (expected, false),
            "{keys}"
        );
    }
}

#[test]
fn a_key_right_after_a_click_lands_after_its_moves() {
    let mut player = Player::of(&[("sokoban", ROOM)]);
    player.stroke(Presser::Mouse, player.cell((1, 1)), player.cell((2, 2)));
    player.keys("Right");
    assert_eq!(player.moves(), "RurDr");
}

#[test]
fn a_click_on_another_box_lifts_that_one() {
    let mut player = Player::of(&[("sokoban", "-----/@$-$-/---..")]);
    [(1, 1), (3, 1), (3, 2)].into_iter().for_each(|cell| tap(&mut player, cell));
    assert_eq!(player.moves(), "urrrD");
}

#[test]
fn under_more_than_pushing_a_drag_turns_no_corner_and_says_so() {
    let mut player = Player::of(&[("sokoban ice", "----~/@$---/--.--")]);
    player.stroke(Presser::Mouse, player.cell((1, 1)), player.cell((2, 2)));
    player.wait(1);
    assert!(
        player.moves().is_empty()
            && player.app.dispatcher.model.play().notice().unwrap().contains("straight line")
    );
    player.stroke(Presser::Mouse, player.cell((1, 1)), player.cell((3, 1)));
    player.wait(1);
    assert_eq!(player.moves(), "RR");
}

#[test]
fn a_tap_in_line_with_a_piece_tilts_towards_it() {
    for (map, cell, expected) in [
        ("o---/----/---.", (3, 0), "r"),
        ("o---/----/---.", (0, 2), "d"),
        ("o---/----/---.", (0, 0), ""),
        ("o---/----/-.-o", (0, 2), "d"),
        ("o---/----/-.-o", (1, 2), "l"),
        ("o--/---/-.o", (2, 0), ""),
    ] {
        let mut player = Player::of(&[("tilt", map)]);
        tap(&mut player, cell);
        assert_eq!(player.moves(), expected, "{map} {cell:?}");
        assert_eq!(
            player.app.dispatcher.model.play().notice().is_some(),
            expected.is_empty(),
            "{map} {cell:?}"
        );
    }
}
