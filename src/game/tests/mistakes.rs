use crate::game::Game;
use crate::game::testing::{modded, play};
use crate::level::Level;
use crate::rules::ModFiles;

/// Each mod is put on line 2 of its file, and must be blamed there in words that hold the given ones.
#[test]
fn a_mistake_names_its_line_and_its_cure() {
    for (lua, words) in [
        ("local = 1", "missing comma"),
        ("kindd('x')", "did you mean `kind`?"),
        ("on('mvoed', function() end)", "did you mean `moved`?"),
        ("on('moved', { ont = 'box' }, function() end)", "did you mean `onto`?"),
        ("on('moved', { onto = 'bxo' }, function() end)", "did you mean `box`?"),
        ("kind('rock', { traits = 'soild' })", "did you mean `solid`?"),
        ("kind('rock', { look = { shape = 'cirlce' } })", "did you mean `circle`?"),
        ("kind('rock', { look = { shape = 'circle', color = 'blurple' } })", "unknown color"),
        ("kind('wall')", "extend("),
        (
            "local o = mod('m', { options = { speed = { default = 1 } } }) local x = o.sped",
            "did you mean `speed`?",
        ),
        ("mod('m', { needs = 'icee' })", "did you mean `ice`?"),
        ("all('box')", "move it into a hook"),
        ("on('input', function() kind('late') end)", "only while a mod loads"),
        ("on('input', function() total = 1 end)", "vars.total"),
        ("on('input', function() all('box')[1]:go('left') end)", "a direction such as UP"),
        ("on('input', function() vars.list = {} end)", "cannot be stored"),
        ("on('input', function() all('box')[1].cell:find('wall'):remove() end)", "test it with `if`"),
        ("on('moved', function(m) local _ = m.thign end)", "did you mean `thing`?"),
        ("on('try', function(m) m.thing:remove() end)", "only answers a question"),
        ("on('moved', function(m) m:veto() end)", "only in a `try` hook"),
        ("math.floor = nil", "cannot be changed"),
        ("io.open('x')", "not available"),
        ("load('return 1')", "not available"),
        ("require('../x')", "outside the mod's folder"),
        ("setmetatable({}, { __gc = function() end })", "not available"),
        ("while true do end", "budget"),
        ("while true do pcall(function() while true do end end) end", "budget"),
        ("xpcall(function() while true do end end, function() while true do end end)", "budget"),
        ("while true do coroutine.resume(coroutine.create(function() while true do end end)) end", "budget"),
        (
            "coroutine.wrap(function() local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end end)()",
            "budget",
        ),
        ("string.rep('', 1 << 60)", "budget"),
        ("table.move({}, 1, 1 << 60, 2)", "budget"),
        ("local function f() return 1 + f() end f()", "calls itself"),
        ("on('input', function() local s = 'x' while true do s = s .. s end end)", "256 MiB"),
        ("on('rest', function() vars.n = (vars.n or 0) + 1 end)", "budget"),
        ("on('rest', function() spawn('goal', cell(0, 0)) end)", "too many things"),
    ] {
        let outcome =
            modded("@$-.", &["sokoban"], &format!("\n{lua}")).and_then(|mut game| play(&mut game, "r"));
        let text = outcome.expect_err(lua).to_string();
        assert!(text.contains("m.lua:2: ") && text.contains(words), "{lua}\n{text}");
    }
}

#[test]
fn a_level_that_does_not_fit_its_rules_says_why() {
    for (map, words) in [
        ("$.", "no player"),
        ("@@$.", "2 players"),
        ("@.", "no box"),
        ("@$", "no goal"),
        ("@$.%", "glyph `%`"),
    ] {
        let problem = Game::new(&Level::bare(map, &["sokoban"]), &ModFiles::bundled_only()).unwrap_err();
        assert!(problem.message().contains(words) && problem.line().is_some(), "{map}: {problem}");
    }
}

#[test]
fn lua_keeps_one_order() {
    let lua = r#"
        local seen = {}
        for key in pairs({ b = 1, a = 1, [2] = 1, [1] = 1, [true] = 1, [LEFT] = 1, [UP] = 1 }) do seen[#seen + 1] = tostring(key) end
        assert(table.concat(seen, " ") == "1 2 a b true up left", table.concat(seen, " "))
        assert(next({ z = 1, y = 2 }) == "y" and next({ z = 1 }, "z") == nil and next({}) == nil)
        local words = { "bb", "c", "aa", "a", "dd", "b", "eee" }
        table.sort(words, function(a, b) return #a < #b end)
        assert(table.concat(words, " ") == "c a b bb aa dd eee", table.concat(words, " "))
        assert(("%s"):format({}) == "table")
    "#;
    modded("-", &[], lua).unwrap_or_else(|problem| panic!("{problem}"));
}
