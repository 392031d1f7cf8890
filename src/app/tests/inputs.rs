//! Drags, right clicks, mods' actions and free inputs, by mouse, finger and keyboard.

use super::*;
use crate::game::Game;

/// Every input leaves its mark. Two spins win, each after a free peek.
const MOD: &str = r#"
mod("marks")
kind("dot", { glyph = "o" })
local function mark() vars.marks = (vars.marks or 0) + 1 end
on("click", mark)
on("right_click", mark)
on("drag", mark)
action("spin", { key = "K", label = "Spin round" }, mark)
"#;

/// It is won by a free peek, a drag, a right click and a spin, in that order. A free slip loses it for good.
const LOCK: &str = r#"
mod("lock")
kind("dot", { glyph = "o" })
local function at(stage) if (vars.stage or 0) == stage then vars.stage = stage + 1 end end
action("peek", { free = true }, function() at(0) end)
on("drag", { off = "dot" }, function(_, dir) if dir == RIGHT then at(1) end end)
on("right_click", { onto = "dot" }, function() at(2) end)
action("spin", { key = "K", label = "Spin round" }, function() at(3) end)
action("slip", { key = "J" }, function() vars.stage = 10 end)
action("stir", { key = "U", free = true }, function() if vars.stage == 10 then vars.stage = 11 end end)
objective("open", { test = function() return vars.stage == 4 end })
"#;

fn open(home: &MemoryPlatform, lua: &str) -> Player {
    save(home, "mine.lua", lua);
    save(home, "a.toml", "rules = ['mine.lua']\nmap = \"o---o\\n-----\\no---o\"");
    Player::new(launch(home, "a.toml"), home)
}

fn marks() -> Player {
    open(&MemoryPlatform::default(), &format!("{MOD}objective('never', {{ clear = 'dot' }})"))
}

fn game(player: &Player) -> &Game {
    player.app.dispatcher.model.game().unwrap()
}

/// Presses on the first of some cells, and jumps from each to the next.
fn trace(player: &mut Player, by: Presser, cells: &[(i32, i32)]) {
    player.app.press_at(by, player.cell(cells[0]), player.now);
    for &cell in cells {
        player.app.drag(Some(by), player.cell(cell), player.now);
        player.wait(0);
    }
}

fn release(player: &mut Player, by: Presser) {
    player.app.release_at(by, player.now);
    player.wait(0);
}

fn think(player: &mut Player) {
    while {
        player.app.tick(player.now);
        player.platform.jobs.run()
    } {}
}

/// The words of the badge and of the tip.
fn advice(player: &mut Player) -> (String, String) {
    think(player);
    let session = &player.app.dispatcher.model;
    let view = session.advisor.advice(game(player)).view(&session.keymap());
    (view.badges[0].text.clone(), view.tip.map(|tip| tip.text).unwrap_or_default())
}

#[test]
fn a_drag_is_played_as_it_goes_and_is_one_undo_step() {
    let cases: [(&[_], _); 4] = [
        (&[(0, 0), (1, 0), (1, 1), (1, 0)], "<0,0r><1,0d><1,1u>"),
        (&[(0, 0), (4, 1)], "<0,0r><1,0r><2,0d><2,1r><3,1r>"),
        (&[(4, 2), (2, 2), (2, 0)], "<4,2l><3,2l><2,2u><2,1u>"),
        (&[(2, 1), (40, 1)], "<2,1r><3,1r>"),
    ];
    for ((cells, expected), by) in cases.into_iter().flat_map(|case| [(case, Presser::Mouse), (case, FINGER)])
    {
        let mut player = marks();
        for count in 1..=2 {
            trace(&mut player, by, cells);
            assert_eq!(player.moves(), expected.repeat(count));
            release(&mut player, by);
        }
        for (key, count) in [("z", 1), ("z", 0), ("y", 1)] {
            player.keys(key);
            assert_eq!(player.moves(), expected.repeat(count), "{cells:?}");
        }
    }
}

#[test]
fn a_press_that_stays_in_its_cell_is_a_click() {
    let mut player = marks();
    let (x, y) = player.cell((1, 1));
    player.stroke(Presser::Mouse, (x, y), (x, y));
    player.stroke(FINGER, (x - 8, y), (x + 8, y));
    assert_eq!(player.moves(), "<1,1><1,1>");
}

#[test]
fn a_key_ends_a_drag() {
    let mut player = marks();
    player.keys("k");
    trace(&mut player, Presser::Mouse, &[(0, 0), (2, 0)]);
    player.keys("z");
    player.app.drag(Some(Presser::Mouse), player.cell((4, 0)), player.now);
    release(&mut player, Presser::Mouse);
    assert_eq!(player.moves(), "{spin}");
}

#[test]
fn the_cursor_drags_and_right_clicks() {
    let mut player = marks();
    player.keys("Down Down ⇧Right ⇧Right");
    player.app.release_shift();
    player.keys("⇧Down ⇧Down ⇧Left ⇧Space Space");
    assert_eq!(player.moves(), "<0,1r><1,1r><2,1d><2,2l><1,2*><1,2>");
    player.keys("z z z");
    assert_eq!(player.moves(), "<0,1r><1,1r>");
    player.keys("z");
    assert_eq!(player.moves(), "");
}

const VALUES: &str = r#"
kind("dot", { glyph = "o" })
local function mark() vars.marks = (vars.marks or 0) + 1 end
on("choose", { onto = "dot", values = { 1, 2, "z" } }, mark)
on("choose", { onto = "dot", values = { 1, 2 }, note = true }, mark)
objective("never", { clear = "dot" })
"#;

#[test]
fn keys_choose_values() {
    for (keys, expected) in [
        ("Down 2", "<0,0=2>"),
        ("Down Right 2", ""),
        ("Down 2 z", ""),
        ("Down Space z", "<0,0=Z>"),
        ("Down Space Right Space", "<0,0=2>"),
        ("Down Space Escape Down Down 1", "<0,2=1>"),
        ("Down ⇧Space 2", "<0,0*2>"),
    ] {
        let mut player = open(&MemoryPlatform::default(), VALUES);
        player.keys(keys);
        assert_eq!(player.moves(), expected, "{keys}");
    }
}

#[test]
fn the_mouse_and_a_finger_choose_values() {
    for (by, millis, expected) in [
        (Presser::Mouse, 0, "<4,0=2>"),
        (Presser::RightButton, 0, "<4,0*2>"),
        (FINGER, 100, "<4,0=2>"),
        (FINGER, 600, "<4,0*2>"),
    ] {
        let mut player = open(&MemoryPlatform::default(), VALUES);
        trace(&mut player, by, &[(4, 0)]);
        player.wait(millis);
        release(&mut player, by);
        assert_eq!(player.moves(), "");
        player.click(Target::Button(Action::Choose(1)));
        assert_eq!(player.moves(), expected, "{by:?} {millis}");
    }
}

#[test]
fn the_right_button_and_a_long_press_right_click() {
    let cases: [(_, &[_], _, _); 6] = [
        (Presser::RightButton, &[(1, 1)], 0, "<1,1*>"),
        (Presser::RightButton, &[(1, 1), (3, 1)], 0, ""),
        (Presser::OtherButton, &[(1, 1)], 0, ""),
        (FINGER, &[(1, 1)], 600, "<1,1*>"),
        (FINGER, &[(1, 1)], 200, "<1,1>"),
        (Presser::Mouse, &[(1, 1)], 600, "<1,1>"),
    ];
    for (by, cells, millis, expected) in cases {
        let mut player = marks();
        trace(&mut player, by, cells);
        player.wait(millis);
        release(&mut player, by);
        assert_eq!(player.moves(), expected, "{by:?} {cells:?} {millis}");
    }
}

#[test]
fn a_mods_action_has_a_key_a_button_and_a_row_in_the_help() {
    let mut player = marks();
    player.keys("k");
    player.click(Target::Button(Action::Named(0)));
    player.size = (960, 720);
    player.keys("F2");
    player.click(Target::Listed(Action::Named(0)));
    save(&player.platform, "keys.toml", "[actions]\nspin = 'T'");
    player.app.load_keys();
    player.keys("k t");
    assert_eq!(player.moves(), "{spin}".repeat(4));
}

#[test]
fn the_help_lists_only_the_actions_that_do_something_in_the_level() {
    let hint = Action::Ask(crate::controls::Request::Hint);
    let asked = [Action::Confirm, Action::NextPiece, Action::RightClick, Action::Reshuffle, hint];
    for (level, expected) in [
        (("sokoban", "#####/#@$.#/#####"), vec![hint]),
        (("sokoban conveyors", "@$-."), vec![Action::Confirm, hint]),
        (("klotski", "A-B/.--"), vec![Action::NextPiece, hint]),
        (("hub", "@--"), vec![Action::Confirm]),
    ] {
        let mut player = Player::of(&[level]);
        player.size = (1200, 1000);
        player.keys("F2");
        let drawn = &player.app.dispatcher.screens.drawn;
        let listed = asked.into_iter().filter(|&action| drawn.area_of(Target::Listed(action)).is_some());
        assert_eq!(listed.collect::<Vec<_>>(), expected, "{level:?}");
    }
}

#[test]
fn an_author_is_told_of_a_key_that_is_taken() {
    let mut player = open(&MemoryPlatform::default(), &LOCK.replace("\"K\"", "\"Z\""));
    assert!(
        player
            .app
            .dispatcher
            .model
            .play()
            .notice()
            .unwrap()
            .ends_with("`Z` is taken, so the action `spin` gets E")
    );
    player.keys("q z");
    assert_eq!(player.moves(), "");
}

#[test]
fn hints_name_each_input_and_counts_leave_out_free_ones() {
    let mut player = open(&MemoryPlatform::default(), LOCK);
    assert_eq!(advice(&mut player).0, "✓ Solvable in 3 moves, the fewest");
    player.keys("p p");
    for deed in ["press Q (peek)", "from the marked cell to the right", "right-click", "press K (Spin round)"]
    {
        let tip = advice(&mut player).1;
        assert!(tip.contains(deed), "{tip}");
        player.keys(". , .");
    }
    assert!(game(&player).is_won());
    assert_eq!((game(&player).steps(), player.best_of(0).unwrap().moves), (4, 3));
}

#[test]
fn a_rewind_counts_moves_and_stops_after_a_free_input() {
    let mut player = open(&MemoryPlatform::default(), LOCK);
    player.keys("q j u");
    let tip = advice(&mut player).1;
    assert!(tip.contains("go back 1 move, press"), "{tip}");
    player.keys("b");
    think(&mut player);
    assert_eq!(player.moves(), "{peek}");
    player.app.at(player.now).perform(Action::CopyMoves);
    assert_eq!(*player.platform.clipboard.borrow(), "{peek}");
}

#[test]
fn a_pasted_win_replays_to_its_end() {
    let mut player = open(&MemoryPlatform::default(), LOCK);
    let solution = "{peek}<0,0r><0,0*>{spin}";
    player.platform.clipboard.replace(solution.into());
    player.app.at(player.now).perform(Action::Paste);
    player.keys("F5");
    player.wait(5_000);
    player.platform.clipboard.take();
    player.app.at(player.now).perform(Action::CopyMoves);
    assert_eq!(*player.platform.clipboard.borrow(), solution);
}

#[test]
fn a_saved_history_keeps_the_new_inputs_and_their_undo_steps() {
    let (home, lua) = (MemoryPlatform::default(), format!("{MOD}objective('never', {{ clear = 'dot' }})"));
    let mut player = open(&home, &lua);
    player.keys("k Down ⇧Space ⇧Right ⇧Right k z");
    let log = game(&player).log();
    drop(player);
    let mut player = open(&home, &lua);
    assert_eq!((game(&player).log(), &*player.moves()), (log, "{spin}<0,0*><0,0r><1,0r>"));
    player.keys("z");
    assert_eq!(player.moves(), "{spin}<0,0*>");
}

#[test]
fn a_block_follows_the_pointer_from_any_of_its_cells() {
    let cases: [(_, &[_], _); 5] = [
        ("BB--A/----A/..---", &[(1, 0), (3, 0), (3, 1)], "rrd"),
        ("BB--A/----A/..---", &[(0, 0), (9, 0), (1, 0)], "rrl"),
        ("BB--A/----A/..---", &[(4, 1), (3, 1)], "l"),
        ("BC--A/----A/..---", &[(0, 0), (3, 1)], "drrr"),
        ("BC--A/D---A/..---", &[(0, 0), (3, 1)], ""),
    ];
    for ((map, cells, expected), by) in
        cases.into_iter().flat_map(|case| [(case, Presser::Mouse), (case, FINGER)])
    {
        let mut player = Player::of(&[("klotski", map)]);
        player.keys("⇧B");
        trace(&mut player, by, cells);
        release(&mut player, by);
        assert_eq!(
            player.moves().replace(|sign: char| !sign.is_alphabetic(), ""),
            expected,
            "{map} {cells:?}"
        );
        player.keys("z");
        assert_eq!(player.moves(), "");
    }
}

#[test]
fn a_flick_moves_a_block_once() {
    let mut player = Player::of(&[("klotski", "BB--A/----A/..---")]);
    let (x, y) = player.cell((4, 1));
    player.stroke(FINGER, (x, y), (x - 14, y));
    assert!(player.moves().ends_with("]l"), "{}", player.moves());
}
