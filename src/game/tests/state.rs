//! Things and lists in fields, and the names that the API has gained.

use crate::game::FieldValue::{self, Int, List, Thing};
use crate::game::testing::{modded, play, summary};

#[test]
fn things_and_lists_are_kept_undone_and_forgotten_when_removed() {
    let lua = r#"action("hold", function() vars.held, vars.all = find("box"), { 7, table.unpack(all("box")) } end)
        action("drop", function() vars.held:remove() vars.left = #vars.all + (vars.held and 10 or 0) end)"#;
    let at = |x| Thing("box".into(), x, 0);
    for (inputs, held, all, left) in [
        ("{hold}", Some(at(1)), Some(List(vec![Int(7), at(1), at(4)])), None),
        ("{hold}r", Some(at(2)), Some(List(vec![Int(7), at(2), at(4)])), None),
        ("{hold}{drop}", None, Some(List(vec![Int(7), at(4)])), Some(Int(2))),
        ("{hold}{drop}z", Some(at(1)), Some(List(vec![Int(7), at(1), at(4)])), None),
        ("{hold}!", None, None, None::<FieldValue>),
    ] {
        let mut game = modded("@$--$..", &["sokoban"], lua).unwrap();
        play(&mut game, inputs).unwrap();
        assert_eq!(["held", "all", "left"].map(|name| game.variable(name)), [held, all, left], "{inputs}");
    }
}

#[test]
fn only_a_plain_list_can_be_stored() {
    for table in ["{ a = 1 }", "{ {} }", "{ 1, nil, 3 }", "{ print }", "DIRS"] {
        let lua = format!("on('start', function() vars.list = {table} end)");
        assert!(modded("-", &[], &lua).unwrap_err().message().contains("cannot be stored"), "{table}");
    }
}

#[test]
fn new_names_yield_to_an_older_mods_own() {
    let lua = r#"
        function jump(thing) thing.jump, thing.body = not thing.jump, (thing.body or 0) + 1 end
        parts, heights = { 1, 2 }, "high"
        local function join(a, b) return a + b end
        trait("joined")
        kind("action", { fields = { leads = 1, height = 2, parts = 3 } })
        on("action", function()
          local player = find("player")
          jump(player)
          if player.jump and player.body == join(parts[1], 0) then player:go(RIGHT) end
        end)"#;
    let mut game = modded("@S-.", &["sokoban", "sticky"], lua).unwrap();
    play(&mut game, "x").unwrap();
    assert_eq!(summary(&game), " @S. 1/1");
}
