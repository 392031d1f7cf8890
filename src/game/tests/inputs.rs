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
on("after", function() log("after") end)
"#;

#[test]
fn each_input_reaches_its_hooks_and_a_free_one_is_no_move() {
    for (inputs, log, moves, notation) in [
        ("<1,0*>", "right (1,0);after;", 1, "<1,0*>"),
        ("<0,0R><1,0r><0,0l>", "drag (0,0)right;after;", 1, "<0,0r>"),
        ("{spin}{nothing}", "spin;after;", 1, "{spin}"),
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
fn the_notation_reads_back_and_an_input_stays_small() {
    let text = "<3,4><3,4*><10,0u>{a}{turn_around}";
    assert_eq!(moves::write(moves::parse(text).unwrap().into_iter().map(|input| (input, false))), text);
    for wrong in ["<3,4x>", "<3,4rr>", "{}", "{twelve_letters}", "{é}", "{open"] {
        assert!(moves::parse(wrong).is_err(), "{wrong}");
    }
    assert_eq!((size_of::<Input>(), ActionName::new("Q")), (8, None));
}
