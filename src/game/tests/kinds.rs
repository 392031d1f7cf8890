//! Rules with many kinds and traits, and kinds that have the name of a built-in trait.

use crate::game::testing::{modded, play, summary};
use crate::game::{FieldValue, Game};
use crate::world::MAX_TAGS;

/// How many kinds and traits every level has.
const BUILT_IN: usize = 9;

/// Lua that declares the traits `t1` to `t100` and the kinds `k1` to `k1500`, and then runs `rest`.
fn after_many(rest: &str) -> String {
    let many = r#"
        for i = 1, 100 do trait("t" .. i) end
        for i = 1, 1500 do kind("k" .. i, { traits = { "t" .. i % 100 + 1, "t100" } }) end"#;
    format!("{many}\n{rest}")
}

fn text(game: &Game, variable: &str) -> String {
    match game.variable(variable) {
        Some(FieldValue::Text(text)) => text.to_string(),
        other => panic!("{variable} is {other:?}"),
    }
}

#[test]
fn late_kinds_are_pushed_heard_and_counted() {
    let lua = after_many(
        r#"kind("crate", { glyph = "c", traits = { "solid", "pushable", "t90" } })
        kind("hero", { glyph = "h", traits = { "solid", "controlled", "pushes" } })
        glyph("a", "k1484") glyph("b", "k1500")
        on("moved", { thing = "t90", onto = "k1500" }, function() vars.heard = (vars.heard or "") .. "b" end)
        objective("home", { cover = "k1500", with = "crate" })"#,
    );
    let mut game = modded("hcab", &[], &lua).unwrap();
    // These two kinds are 16 apart, and so share a bit.
    play(&mut game, "r").unwrap();
    assert_eq!((summary(&game).as_str(), game.variable("heard")), (" hcb 1/1", None));
    play(&mut game, "r").unwrap();
    assert_eq!((summary(&game), text(&game, "heard")), ("  hc 2/2 won".into(), "b".into()));
    play(&mut game, "zz").unwrap();
    assert_eq!(summary(&game), "hcab 0/0");
}

#[test]
fn late_tags_are_found_set_and_granted() {
    let lua = after_many(
        r#"glyph("a", "k1484", "k1399")
        on("derive", function() if cell(1, 0):has("k1500") then grant(cell(0, 0), "t99") end end)
        on("action", function()
          local thing = spawn("k1500", cell(1, 0))
          thing.t100, thing.t70 = false, true
        end)
        on("after", function()
          local names = {}
          for i = 1, 1500 do names[i] = "k" .. i end
          vars.seen = table.concat({ count(names), count("t100"), #cell(1, 0):all({ "t70", "k1399" }),
            tostring(cell(1, 0):has("k1468")), tostring(cell(0, 0):has("t99")), find("t70").kind }, " ")
        end)"#,
    );
    let mut game = modded("-a", &[], &lua).unwrap();
    play(&mut game, "x").unwrap();
    assert_eq!(text(&game, "seen"), "3 2 2 false true k1500");
}

#[test]
fn the_limit_is_exact_and_named() {
    let lua = |count: usize| format!("for i = 1, {count} do\nkind('k' .. i)\nend");
    modded("#", &[], &lua(MAX_TAGS - BUILT_IN)).unwrap();
    let problem = modded("#", &[], &lua(MAX_TAGS - BUILT_IN + 1)).unwrap_err().to_string();
    assert!(problem.contains("m.lua:2") && problem.contains("limit of 4096 kinds and traits"), "{problem}");
}

#[test]
fn a_kind_can_have_the_name_of_a_built_in_trait() {
    for name in ["floor", "outside", "solid", "controlled", "pushes", "pushable", "slides", "hidden"] {
        let lua = format!(
            r#"kind("{name}", {{ glyph = "k" }})
            kind("stone", {{ glyph = "s", traits = {{ "solid", "pushable", "hidden" }} }})
            extend("stone", {{ without = "hidden" }})
            extend("{name}", {{ fields = {{ mark = "yes" }} }})
            on("moved", {{ thing = "stone", onto = "{name}" }}, function(move)
              local all = all("{name}")
              vars.seen = #all .. all[1].kind .. all[1].mark .. tostring(move.thing:is("{name}"))
                .. tostring(move.thing.solid) .. tostring(move.thing.mark)
            end)
            objective("never", {{ clear = "{name}" }})"#
        );
        let mut game = modded("@sk-#$.", &["sokoban"], &lua).unwrap();
        play(&mut game, "rrr").unwrap();
        assert_eq!(summary(&game), "  @s#$. 2/2", "{name}");
        assert_eq!(text(&game, "seen"), format!("1{name}yesfalsetruenil"));
        assert_eq!(game.warnings().len(), 0, "{name}");
    }
}

#[test]
fn a_trait_is_still_granted_and_the_floor_hidden_beside_kinds_of_their_names() {
    let lua = r#"kind("floor", { glyph = "f" }) kind("solid", { glyph = "s" })
        extend("floor", { traits = "hidden" })
        on("derive", function() grant("floor", "solid") end)"#;
    let mut game = modded("@sf$.", &["sokoban"], lua).unwrap();
    play(&mut game, "rr").unwrap();
    assert_eq!(summary(&game), " @f$. 1/0");
    assert!(game.engine().book().hides_floor);
    assert!(!game.things().iter().any(|thing| thing.has_trait("hidden")));
}

#[test]
fn a_kind_cannot_have_the_name_of_a_mods_trait() {
    for lua in ["trait('a') kind('a')", "kind('a') trait('a')", "trait('wall')"] {
        let problem = modded("#", &[], lua).unwrap_err().to_string();
        assert!(problem.contains("is both a kind and a trait"), "{problem}");
    }
}
