//! Drags, right clicks, named actions and free inputs.

use crate::game::FieldValue;
use crate::game::testing::{modded, play};
use crate::level::moves::{self, ActionName, Input};

const LOGGER: &str = r#"
local function log(text) vars.log = (vars.log or "") .. text .. ";" end
on("right_click", function(at) log("right " .. tostring(at)) end)
on("drag", { off = "player" }, function(from, dir) log("drag " .. tostring(from) .. dir.name) end)
on("click", { onto = "box", free = true }, function() log("choose") end)
on("click", { onto = "box" }, function(at) if at.x == 3 then log("take") end end)
action("spin", function() log("spin") end)
action("peek", { free = true }, function() log("peek") end)
on("choose", { onto = "box", values = { 7, "b" } }, function(at, value) log(at.x .. type(value) .. value) end)
on("choose", { values = { 7 }, note = true }, function(_, value) log("note" .. value) end)
action("flag2", { note = true }, function() log("flag") end)
on("after", function() log("after") end)
"#;

#[test]
fn each_input_reaches_its_hooks_and_a_free_one_is_no_move() {
    for (inputs, log, moves, notation) in [
        ("<1,0*>", "right (1,0);after;", 1, "<1,0*>"),
        ("<0,0R><1,0r><0,0l>", "drag (0,0)right;after;", 1, "<0,0r>"),
        ("{spin}{nothing}", "spin;after;", 1, "{spin}"),
        ("<1,0=7><0,0=7><1,0=8><9,9=7>", "1number7;after;", 1, "<1,0=7>"),
        ("<3,0=b>", "3stringb;after;", 1, "<3,0=B>"),
        ("<1,0*7><1,0*b>{flag2}", "note7;flag;", 0, "<1,0*7>{flag2}"),
        ("{peek}<1,0>", "peek;choose;", 0, "{peek}<1,0>"),
        ("<3,0>", "choose;take;after;", 1, "<3,0>"),
        ("{spin}{peek}z", "spin;after;", 1, "{spin}"),
        ("{peek}!{spin}", "spin;after;", 1, "{spin}"),
    ] {
        let mut game = modded("@$-$..", &["sokoban"], LOGGER).unwrap();
        play(&mut game, inputs).unwrap();
        let expected = (Some(FieldValue::Text(log.into())), moves, notation.to_owned());
        assert_eq!((game.variable("log"), game.moves(), game.notation()), expected, "{inputs}");
    }
}

#[test]
fn values_that_the_notation_cannot_hold_are_refused() {
    for values in
        ["nil", "{}", "5", "{ 100 }", "{ -1 }", "{ 1.5 }", "{ '' }", "{ '>' }", "{ 'a', 'A' }", "{ 1, '1' }"]
    {
        let lua = format!("on('choose', {{ values = {values} }}, function() end)");
        let problem = modded("@$.", &["sokoban"], &lua).expect_err(values).to_string();
        assert!(problem.contains("values") && problem.contains(".lua:1"), "{problem}");
    }
}

#[test]
fn the_notation_reads_back_and_an_input_stays_small() {
    let text = "<3,4><3,4*><10,0u>{a}{turn_around}{9}{set_1}{99999999999}<3,4=5><3,4*12><0,0=AB>";
    assert_eq!(moves::write(moves::parse(text).unwrap().into_iter().map(|input| (input, false))), text);
    for wrong in [
        "<3,4=>",
        "<3,4=123>",
        "<3,4=é>",
        "<3,4**>",
        "<3,=4>",
        "<3,4x>",
        "<3,4rr>",
        "{}",
        "{twelve_letters}",
        "{é}",
        "{open",
    ] {
        assert!(moves::parse(wrong).is_err(), "{wrong}");
    }
    assert_eq!((size_of::<Input>(), ActionName::new("Q")), (8, None));
}
