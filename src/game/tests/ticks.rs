//! The clock's input.

use crate::game::testing::{modded, play, summary};
use crate::game::{FieldValue, Game};
use crate::level::moves::Input;

const BALL: &str = "kind('ball', { glyph = 'o', traits = 'solid' })
    tick(0.2) on('tick', function() find('ball'):go(RIGHT) end)";

fn game(lua: &str) -> Game {
    modded("o---#/@$--.", &["sokoban"], lua).unwrap()
}

#[test]
fn a_tick_is_a_move_if_it_changes_something() {
    for (inputs, position, notation) in [
        ("2.", "--o-#/@$--. 2/0", ".."),
        (".r9.", "---o#/-@$-. 4/1", ".R.."),
        ("3.z", "--o-#/@$--. 2/0", ".."),
        ("3r.", "o---#/---@* 3/3 won", "RRR"),
    ] {
        let mut game = game(BALL);
        play(&mut game, inputs).unwrap();
        assert_eq!(
            (summary(&game).replace(' ', "-"), game.notation()),
            (position.replace(' ', "-"), notation.into())
        );
    }
}

#[test]
fn a_tick_runs_after_hooks_but_nothing_without_a_clock() {
    let hooks = "kind('ball', { glyph = 'o' })
        local function log(text) vars.log = (vars.log or '') .. text end
        on('tick', function() log('t') end) on('action', function() log('x') end) on('after', function() log('a') end)
        on('rest', function() if vars.log == '' then log('r') end end)";
    for (clock, log) in [("tick(1)", Some(FieldValue::Text("tata".into()))), ("", None)] {
        let mut game = game(&format!("{clock} {hooks}"));
        play(&mut game, "..").unwrap();
        assert_eq!(game.variable("log"), log);
        assert_eq!(game.warnings().iter().any(|it| it.message().contains("no clock")), clock.is_empty());
    }
}

#[test]
fn a_tick_runs_the_pattern_rules_only_with_a_clock() {
    let rule = "kind('ball', { glyph = 'o', traits = 'solid' }) rule('[ ball ] -> [ right ball ]')";
    for (clock, moves) in [("tick(1)", 3), ("", 0)] {
        let mut game = game(&format!("{clock} {rule}"));
        play(&mut game, "9.").unwrap();
        assert_eq!(game.moves(), moves);
    }
}

#[test]
fn a_silly_or_second_interval_is_an_error() {
    for (lua, message) in [
        ("\ntick(0)", "cannot tick every 0 seconds"),
        ("\ntick(-1)", "cannot tick every -1 seconds"),
        ("\ntick(0/0)", "cannot tick every NaN seconds"),
        ("\ntick(250)", "cannot tick every 250 seconds"),
        ("tick(0.5) tick(1/2)\ntick(0.25)", "already ticks every 0.5 s, by mods/m.lua:1"),
    ] {
        let problem = modded("@$.", &["sokoban"], lua).unwrap_err();
        assert!(
            problem.message().replace('\\', "/").contains(message) && problem.line() == Some(2),
            "{problem}"
        );
    }
}

#[test]
fn a_mod_may_have_a_function_of_its_own_called_tick() {
    let mut game = game("kind('ball', { glyph = 'o' }) function tick() vars.n = 1 end on('action', tick)");
    assert_eq!((game.play(Input::Tick), game.play(Input::Action)), (Ok(false), Ok(true)));
}
