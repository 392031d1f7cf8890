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

/// Plays some Lua, on line 2, with a list in a variable and in a field.
fn with_lists(lua: &str) -> Result<Option<FieldValue>, String> {
    let lua = format!(
        "on('start', function() vars.list, find('box').list, vars.names = {{ 3, 1 }}, {{ 3, 1 }}, {{ 'box' }} end)
        on('input', function() {lua} end)"
    );
    let mut game = modded("@$-.", &["sokoban"], &lua).unwrap();
    play(&mut game, "r").map_err(|problem| problem.to_string())?;
    Ok(game.variable("list"))
}

#[test]
fn a_lost_change_to_a_stored_list_is_an_error() {
    for list in ["vars.list", "find('box').list", "rawget(vars, 'list')"] {
        for change in [
            "table.insert(LIST, 2)",
            "table.insert(LIST, 1, 2)",
            "table.remove(LIST)",
            "table.remove(LIST, 1)",
            "table.sort(LIST)",
            "table.move({ 2 }, 1, 1, 1, LIST)",
            "rawset(LIST, 1, 2)",
            "LIST[1] = 2",
            "LIST[#LIST + 1] = 2",
            "LIST.name = 2",
            "local own = LIST own[1] = own[1] + 1",
            "local own = LIST vars.list = own table.insert(own, 2)",
        ] {
            let lua = change.replace("LIST", list);
            let text = with_lists(&lua).expect_err(&lua);
            assert!(text.contains("m.lua:2: this changes a copy"), "{lua}\n{text}");
        }
    }
}

#[test]
fn the_copy_of_a_stored_list_works_as_a_list() {
    for (lua, expected) in [
        ("local own = vars.list table.insert(own, 2) vars.list = own", &[3, 1, 2][..]),
        ("local own = vars.list own[1] = 2 find('box'):can(UP) vars.list = own", &[2, 1]),
        ("local own = vars.list table.sort(own) assert(table.concat(own) == '13')", &[3, 1]),
        ("local own = vars.list while #own > 0 do table.remove(own) end", &[3, 1]),
        ("local sum = 0 for at, n in pairs(vars.list) do sum = sum + at * n end vars.list = { sum }", &[5]),
        ("vars.list = { next(vars.list), rawlen(vars.list), table.unpack(vars.list) }", &[1, 2, 3, 1]),
        ("vars.list = { #all(vars.names), count(vars.names), cell(1, 0):has(vars.names) and 1 }", &[1, 1, 1]),
        ("vars.list = spawn('goal', cell(0, 0), { list = vars.list }).list", &[3, 1]),
    ] {
        assert_eq!(with_lists(lua), Ok(Some(List(expected.iter().map(|&n| Int(n)).collect()))), "{lua}");
    }
}

#[test]
fn a_stored_list_serves_in_a_look() {
    let sprites = |pair: &str| {
        let lua = format!(
            "on('start', function() vars.pair = {{ 0.5, 0.25 }} end) decorate('box', function()
              return {{ size = {pair}, points = {{ {pair}, {{ 0, 0 }}, {{ 0, 0.5 }} }} }} end)"
        );
        modded("@$.", &["sokoban"], &lua).unwrap().scene().unwrap().sprites
    };
    assert_eq!(sprites("vars.pair"), sprites("{ 0.5, 0.25 }"));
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

/// Presses the action key on a ring of five like cups. `vars.ball` is the first.
fn with_cups(lua: &str) -> String {
    let lua = format!(
        "kind('cup', {{ glyph = 'c', traits = 'solid' }}) kind('spark')
        local function swap() local a, b = table.unpack(all('cup')) a:swap(b) end
        on('start', function() vars.ball = find('cup') end) {lua}"
    );
    let mut game = modded("ccccc", &["wrap"], &lua).unwrap();
    play(&mut game, "x").unwrap();
    format!("{} moves, {:?}", game.moves(), game.variable("seen"))
}

#[test]
fn a_turn_that_exchanges_like_things_is_a_move() {
    for (lua, expected) in [
        ("on('action', swap) on('after', function() vars.seen = vars.ball.x end)", "1 moves, Some(Int(1))"),
        ("on('action', function() swap() swap() end)", "0 moves, None"),
        // The exchange is something achieved, so `rest` is asked again.
        (
            "on('action', function() turn.on = true end) on('rest', function()
              if turn.on and vars.ball.x == 0 then swap() elseif turn.on then vars.seen = 1 end end)",
            "1 moves, Some(Int(1))",
        ),
        // The board looks the same after each beat, but it is not going round for ever.
        (
            "on('action', function() turn.on = true vars.n = 0 end)
            on('rest', function() if turn.on and vars.n < 7 then vars.n = vars.n + 1
              elseif turn.on and vars.ball.x < 4 then for _, cup in ipairs(all('cup')) do cup:go(RIGHT) end
              elseif turn.on then vars.seen = 4 end end)",
            "1 moves, Some(Int(4))",
        ),
        (
            "on('action', function() turn.on = true end) on('rest', function() if turn.on then swap() end end)",
            "0 moves, None",
        ),
        // Markers that are cleared and spawned again are no change.
        (
            "on('rest', function() for _, spark in ipairs(all('spark')) do spark:remove() end spawn('spark', cell(0, 0)) end)",
            "0 moves, None",
        ),
    ] {
        assert_eq!(with_cups(lua), expected, "{lua}");
    }
}
