use crate::game::testing::{game, modded, play, summary};
use crate::game::{Game, Notice};

const HALL: &str = "#@ $    .#";

#[test]
fn undo_redo_and_restart() {
    for (inputs, expected) in [
        ("rrz", "# @$    .# 1/0"),
        ("rzzz", "#@ $    .# 0/0"),
        ("rrzzyy", "#  @$   .# 2/1"),
        ("rzuy", "# @$    .# 1/0"),
        ("rrzly", "#@ $    .# 2/0"),
        ("rr!", "#@ $    .# 0/0"),
        ("rr!z", "#  @$   .# 2/1"),
        ("rr!zy", "#@ $    .# 0/0"),
        ("rz!y", "# @$    .# 1/0"),
        ("rl!z", "#@ $    .# 2/0"),
        ("6r!z", "#      @*# 6/5 won"),
        ("6rz", "#     @$.# 5/4"),
    ] {
        let mut game = game(HALL, &["sokoban"]);
        play(&mut game, inputs).unwrap();
        assert_eq!(summary(&game), expected, "{inputs}");
    }
}

#[test]
fn a_group_is_one_undo_step() {
    let mut game = game(HALL, &["sokoban"]);
    play(&mut game, "r").unwrap();
    assert!(game.play_group(&crate::level::moves::parse("urrr").unwrap()).unwrap());
    play(&mut game, "z").unwrap();
    assert_eq!(game.moves(), 1);
    play(&mut game, "y").unwrap();
    assert_eq!(game.moves(), 4);
    for (inputs, changes) in [("u", false), ("z", true)] {
        assert_eq!(game.play_group(&crate::level::moves::parse(inputs).unwrap()), Ok(changes));
    }
}

fn reloaded(inputs: &str, map: &str) -> Game {
    let (mut old, mut new) = (game(HALL, &["sokoban"]), game(map, &["sokoban"]));
    play(&mut old, inputs).unwrap();
    new.resume(&old.log()).unwrap();
    new
}

#[test]
fn a_reload_replays_the_attempt() {
    for (before, map, after, expected, stopped_at) in [
        ("rr", "#@  $ .#", "", "#  @$ .# 2/0", None),
        ("rr", "#@  $ .#", "z", "# @ $ .# 1/0", None),
        ("rrrzz", "#@  $ .#", "yy", "#   @$.# 3/1", None),
        ("rrl", "#@ #$.#", "", "# @#$.# 1/0", Some(2)),
        ("rrr", "#@$.  #", "", "# @*  # 1/1 won", Some(2)),
        ("rrr!r", "#@  $ .#", "zz", "#   @$.# 3/1", None),
        ("rrr!r", "#@  $ .#", "zzyy", "# @ $ .# 1/0", None),
        ("r!rr!r", "#@  $ .#", "5z", "# @ $ .# 1/0", None),
    ] {
        let mut game = reloaded(before, map);
        assert_eq!(game.take_notice(), stopped_at.map(Notice::NoLongerApplies), "{before} {map}");
        play(&mut game, after).unwrap();
        assert_eq!(summary(&game), expected, "{before} {map} {after}");
    }
}

#[test]
fn moves_that_stopped_applying_come_back_as_redo() {
    let (blocked, mut mended) = (reloaded("rrr", "#@ #$.#"), game(HALL, &["sokoban"]));
    mended.resume(&blocked.log()).unwrap();
    play(&mut mended, "yy").unwrap();
    assert_eq!(summary(&mended), "#   @$  .# 3/2");
}

#[test]
fn a_turn_that_fails_is_rolled_back() {
    let lua = r#"on("moved", { thing = "box" }, function(m) spawn("wall", cell(6, 0)) m.thing.worn = true error("boom") end)"#;
    let mut game = modded(HALL, &["sokoban"], lua).unwrap();
    assert!(play(&mut game, "rr").is_err());
    assert_eq!(summary(&game), "# @$    .# 1/0");
    play(&mut game, "l").unwrap();
    assert_eq!(game.moves(), 2);
}
