//! Levels that run in real time.

use super::*;

/// A ball that rolls a cell on each tick, until it meets the wall.
const BALL: &str = "kind('ball', { glyph = 'o', traits = 'solid' })
    tick(0.1) on('tick', function() find('ball'):go(RIGHT) end)\n";
const MAP: &str = "o------------------#\n@$-------------.----";

fn level(map: &str) -> String {
    format!("[[level]]\nrules = ['sokoban', 'ice', 'm.lua']\nmap = {map:?}")
}

fn open(map: &str, lua: &str) -> Player {
    let platform = MemoryPlatform::default();
    save(&platform, "/levels/m.lua", lua);
    save(&platform, "/levels/a.toml", &level(map));
    Player::new(launch(&platform, "/levels/a.toml"), &platform)
}

impl Player {
    /// The moves after some more milliseconds.
    fn moves_after(&mut self, millis: u64) -> String {
        self.wait(millis);
        self.moves()
    }

    fn is_told_of_stopped_clock(&self) -> bool {
        self.passages().iter().any(|text| text.starts_with("Clock stopped"))
    }

    fn passages(&self) -> Vec<String> {
        self.app.dispatcher.screens.drawn.outline.passages.clone()
    }
}

#[test]
fn one_undo_takes_back_an_input_with_its_ticks_and_stops_the_clock() {
    let mut player = open(MAP, BALL);
    assert_eq!(player.moves_after(250), "..");
    player.keys("Right");
    assert_eq!(player.moves_after(200), "..R..");
    for (keys, moves) in [("z", ".."), ("y", "..R.."), ("z z", ""), ("y", "..")] {
        player.keys(keys);
        assert_eq!((player.moves_after(9_000).as_str(), player.is_told_of_stopped_clock()), (moves, true));
        assert_eq!(player.app.deadline(player.now), None);
    }
    // It changes nothing, and starts the clock all the same.
    player.keys("Left");
    assert_eq!((player.moves_after(150).as_str(), player.is_told_of_stopped_clock()), ("...", false));
    player.keys("r");
    assert_eq!(player.moves_after(150), ".");
    player.keys("z");
    assert_eq!(player.moves(), "...");
}

#[test]
fn the_clock_stands_while_something_else_has_the_players_attention() {
    let cases = [
        ("Escape", "Escape"),
        ("F2", "F2"),
        ("l", "l"),
        ("i", "Escape"),
        (",", "."),
        ("F1 ,", "F1 Left"),
        ("h", "Left"),
    ];
    for (stops, starts) in cases {
        let mut player = open(MAP, BALL);
        player.wait(190);
        player.keys(stops);
        assert_eq!(player.moves_after(5_000), ".", "{stops}");
        player.keys(starts);
        assert_eq!([90, 20].map(|millis| player.moves_after(millis)), [".", ".."], "{stops}");
    }
}

#[test]
fn the_clock_stands_out_of_sight_and_does_not_catch_up() {
    let mut player = open(MAP, BALL);
    player.wait(150);
    player.app.set_hidden(true);
    assert_eq!(player.moves_after(5_000), ".");
    player.app.set_hidden(false);
    assert_eq!(player.moves_after(150), "..");
    player.now += Duration::from_secs(5);
    assert_eq!(player.moves_after(50), "...");
}

#[test]
fn a_message_an_error_a_loss_and_a_win_stop_the_clock() {
    for (deed, is_told, after_a_key) in [
        ("message('Look out')", true, "...."),
        ("error('broken')", true, "."),
        ("lose('Late')", false, ".."),
        ("win()", false, ".."),
    ] {
        let mut player =
            open(MAP, &format!("{BALL} on('after', function() if find('ball').x == 2 then {deed} end end)"));
        player.wait(1_000);
        let events = player.app.take_events();
        assert_eq!(
            events.iter().filter(|it| matches!(it.kind, EventKind::Move | EventKind::Error)).count(),
            2
        );
        assert_eq!(player.is_told_of_stopped_clock(), is_told, "{deed}");
        player.keys("Left");
        assert_eq!(player.moves_after(250), after_a_key, "{deed}");
    }
}

#[test]
fn the_inspector_plays_one_tick_at_a_time() {
    let mut player = open(MAP, BALL);
    player.keys("F1 . . Right");
    assert_eq!((player.moves_after(1_000).as_str(), player.is_told_of_stopped_clock()), ("..R", true));
}

#[test]
fn a_held_key_repeats_between_ticks_and_a_click_is_one_step() {
    let mut player = open(MAP, BALL);
    player.hold("Right");
    assert_eq!(player.moves_after(480), "R..R.R.R");
    player.app.release_key();
    player.stroke(Presser::Mouse, player.cell((0, 1)), player.cell((0, 1)));
    assert_eq!(player.moves(), "R..R.R.Rl");
}

#[test]
fn ticks_leave_the_players_animation_its_time_and_make_no_sound() {
    let map = "o------------------#\n@$~~~~~~~~~~~~-.----";
    let slide = |lua: &str| {
        let mut player = open(map, lua);
        player.keys("Right");
        assert_eq!(player.app.take_sounds().len(), 2);
        let rows = (0..6).map(|_| {
            let (pixels, (_, y)) = (player.wait(110), player.cell((0, 1)));
            pixels.chunks(4 * player.size.0 as usize).nth(y as usize).unwrap().to_vec()
        });
        let rows: Vec<_> = rows.collect();
        player.wait(3_000);
        assert!(player.app.take_sounds().is_empty());
        rows
    };
    let (ticking, still) = (slide(BALL), slide(&BALL.replace("0.1", "60")));
    assert!(ticking[3] != ticking[4] && ticking == still);
}

#[test]
fn ticks_keep_a_notice_and_are_not_read_out() {
    let mut player = open(MAP, &format!("{BALL} caption(function() return 'At ' .. find('ball').x end)"));
    player.app.set_notice("Note".into());
    player.wait(0);
    let passages = player.passages();
    assert_eq!((player.moves_after(350).as_str(), player.passages()), ("...", passages));
    player.keys("Left");
    assert!(player.passages().contains(&"At 3".to_owned()));
}

#[test]
fn ticks_are_saved_now_and_then_and_taken_up_with_the_clock_stopped() {
    let mut player = open(
        MAP,
        "kind('ball', { glyph = 'o' }) tick(0.5) on('tick', function() vars.odd = not vars.odd end)",
    );
    player.wait(100);
    let platform = player.platform.clone();
    platform.storage.take_change();
    let mut is_written = || {
        (0..2).for_each(|_| _ = player.app.tick(player.now));
        player.now += Duration::from_millis(500);
        platform.storage.take_change()
    };
    assert_eq!((0..50).filter(|_| is_written()).count(), 2);
    let moves = player.moves();
    drop(player);
    let mut player = Player::new(launch(&platform, "/levels/a.toml"), &platform);
    assert_eq!((player.moves_after(2_000), player.is_told_of_stopped_clock()), (moves, true));
    player.keys("z");
    assert_eq!(player.moves(), "");
}

#[test]
fn a_reload_replays_the_ticks_that_still_do_something() {
    let mut player = open(MAP, BALL);
    player.wait(450);
    player.keys("Right");
    save(&player.platform, "/levels/a.toml", &level(&MAP.replace("o---", "o--#")));
    player.app.reload();
    assert_eq!((player.moves().as_str(), player.app.model().play().notice()), ("..R", None));
    let platform = player.platform.clone();
    drop(player);
    assert_eq!(Player::new(launch(&platform, "/levels/a.toml"), &platform).moves(), "..R");
}

/// The player is let through only once the ball has rolled three cells.
fn gate() -> Player {
    let lua =
        "on('try', { thing = 'player' }, function(move) if find('ball').x < 3 then move:veto() end end)";
    let mut player = open("o----#\n@$.###", &format!("{BALL}{lua}"));
    while player.app.tick(player.now) | player.platform.jobs.run() {
        player.app.take_events();
    }
    player
}

#[test]
fn a_hint_lets_the_clock_run_up_to_the_players_move_and_ticks_start_no_search() {
    let mut player = gate();
    player.keys("h");
    assert!(player.passages().contains(&"Hint: wait".to_owned()));
    assert_eq!(player.moves_after(2_000), "...");
    assert!(player.passages().iter().any(|text| text.starts_with("Hint") && !text.contains("wait")));

    let mut player = gate();
    assert_eq!((player.moves_after(2_000).as_str(), player.platform.jobs.run()), ("....", false));
}

#[test]
fn a_playback_has_the_clocks_pace_and_steps_back_by_single_ticks() {
    let mut player = gate();
    player.keys("p");
    assert_eq!(player.moves_after(210), "...");
    player.keys(",");
    assert_eq!(player.moves_after(2_000), "..");
}
