use std::fs;

use crate::game::testing::{modded, modded_in, play, summary};
use crate::game::{Game, verify};
use crate::level::{Level, Rule};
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
        ("on('win', print)", "choose from `action`, `after`,"),
        ("on('moved', { onto = 'ice' }, print)", "add the mod `ice`"),
        ("on('input', function() count('gate') end)", "add the mod `plates`"),
        ("on('input', function() count('zebra') end)", "choose from `box`,"),
        ("on('input', function() count({ 'box', 'laser' }) end)", "add the mod `lasers`"),
        ("on('input', function() cell(0, 0):has({ 'box', 1 }) end)", "but got a number"),
        ("on('input', function() coroutine.wrap(function() return UP.z end)() end)", "has no `z`"),
        ("glyph('x', 'portal')", "add the mod `portals`"),
        ("kind('rock', { fields = { speed = speed } })", "unknown name `speed`"),
        ("print(1, 2, 3, speed) for _ in pairs({}) do end", "unknown name `speed`"),
        ("print(speed) --[[ if speed then ]]", "unknown name `speed`"),
        ("print(speed)", "declare it with `local`"),
        ("kind('rock', { traits = solid })", "unknown name `solid`"),
        ("on('input', function(dir) if dir == RIHGT then end end)", "did you mean `RIGHT`?"),
        ("on('input', function() if cuont('box') > 1 then end end)", "did you mean `count`?"),
        ("on('input', function() vars.way = UPP end)", "did you mean `UP`?"),
        ("local way = UPP\non('input', function() print(way.x) end)", "did you mean `UP`?"),
        ("if not kindd then kindd('x') end", "did you mean `kind`?"),
        ("_G.kindd('x')", "did you mean `kind`?"),
        ("math.flor(1)", "did you mean `floor`?"),
        ("print(('a'):uper())", "did you mean `upper`?"),
        ("local load = loadstring or load\nload('')", "`load` is not available"),
        ("unpack({})", "`table.unpack`"),
        ("for _ in pairs(package) do end", "`package` is not available"),
        ("local box = jit or {} print(box.cell.x)", "attempt to index a nil value"),
        ("rawset(math, 'floor', 1)", "cannot be changed"),
        ("on('input', function() rawset(_G, 'total', 1) end)", "set during play"),
        ("for _ in pairs({ [{}] = 1 }) do end", "no fixed order"),
        ("require('kit')", "`kit.lua` or `kit/init.lua`"),
        ("objective('o', { cover = 'box', with = 'box' })", "cannot cover itself"),
        ("objective('o', { cover = 'goal', with = { 'box', 'goal' } })", "both name `goal`"),
        ("objective('o', { cover = 'box', with = 'pushable' })", "both name `box`"),
        ("math.randomseed(1)", "the level's `seed`"),
        ("table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)", "budget"),
        ("string.find('(' .. ('a'):rep(40), '[()](b?)%1' .. ('a*'):rep(40) .. 'b')", "string search"),
        (
            "local co = coroutine.create(function() local x <close> = setmetatable({}, { __close = function() while true do end end }) coroutine.yield() end) coroutine.resume(co) coroutine.close(co)",
            "budget",
        ),
        (
            "local o = mod('m', { options = { speed = { default = 1 } } }) local x = o.sped",
            "did you mean `speed`?",
        ),
        ("mod('m', { needs = 'icee' })", "did you mean `ice`?"),
        ("all('box')", "move it into a hook"),
        ("on('input', function() kind('late') end)", "only while a mod loads"),
        ("on('input', function() total = 1 end)", "vars.total"),
        ("on('input', function() all('box')[1]:go('left') end)", "a direction such as UP"),
        ("on('input', function() vars.list = { {} } end)", "cannot be stored"),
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
        ("string.match(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40))", "string search"),
        ("local _ = ('a'):rep(40):find(('a*'):rep(40) .. 'b')", "string search"),
        ("for _ in ('a'):rep(1e5):gmatch('(.-)%1b') do end", "string search"),
        ("pcall(string.gsub, ('('):rep(1e6), '%b()', '')", "string search"),
        ("string.find(('a'):rep(2e6), ('a'):rep(1e6) .. 'b', 1, true)", "string search"),
        ("string.gsub(('a'):rep(1e5), '', ('%0'):rep(1e5))", "string search"),
        ("string.find('a', '[a')", ": malformed pattern"),
        ("local s = 'x' while true do s = s .. s end", "256 MiB"),
        ("local t, s = {}, ('x'):rep(1e5) for i = 1, 1e9 do t[i] = s .. i end", "256 MiB"),
        ("local _ = ('x'):rep(1e6):rep(1e4)", "256 MiB"),
        ("error({})", "a table as its value"),
        ("error()", "nil"),
        ("error(('x'):rep(1e7))", "xxx"),
        ("on(('x'):rep(1e6), print)", "unknown hook"),
        ("error(setmetatable({}, { __tostring = function() while true do end end }))", "budget"),
        ("print(setmetatable({}, { __tostring = function(t) return tostring(t) end }))", "calls itself"),
        ("local t = {} setmetatable(t, { __index = t }) print(t.x)", "leads back"),
        ("on('step', function(_, d) cell(0, 0):step(d) end)", "calls itself"),
        ("on('step', function(_, d) all('box')[1]:can(d) end)", "calls itself"),
        ("require('m')", "requires itself"),
        ("on('input', function() table.insert(_ENV, 1) end)", "set during play"),
        ("setmetatable(_ENV, nil)", "protected"),
        ("setmetatable(turn, {})", "protected"),
        ("kind({})", "compare the call"),
        (
            "local t = {} for _ = 1, 7 do local u = {} for i = 1, 99 do u[i] = t end t = u end decorate('box', t)",
            "limited",
        ),
        ("local t = {} for i = 1, 1e5 do t[i] = 'solid' end kind('k', { traits = t })", "4096 entries"),
        (
            "local s = (('#'):rep(500) .. ' '):rep(500) while true do decorate('box', { sprite = s }) end",
            "budget",
        ),
        (
            "on('input', function() local s = ('x'):rep(4000) for i = 1, 1e5 do vars.s = s .. i end end)",
            "budget",
        ),
        ("on('input', function() local box = all('box')[1] while true do box:go(UP) end end)", "budget"),
        ("on('try', function(m) while true do m:want(m.thing) end end)", "budget"),
    ] {
        let outcome =
            modded("@$-.", &["sokoban"], &format!("\n{lua}")).and_then(|mut game| play(&mut game, "r"));
        let text = outcome.expect_err(lua).to_string();
        assert!(text.contains("m.lua:2: ") && text.contains(words), "{lua}\n{text}");
        assert!(text.len() < 2000, "{lua}");
    }
}

/// The declaration is on line 2. Without words, it has an effect and there must be no warning.
#[test]
fn a_declaration_without_effect_loads_with_a_warning() {
    for (lua, words) in [
        ("selection('box')", "`box` is not `controlled`"),
        (
            "selection('box') decorate('box', function(box) return box == selected() and {} end)",
            "not `controlled`",
        ),
        ("selection('player')", ""),
        ("selection('box') extend('box', { traits = 'controlled' })", ""),
        ("selection('box') on('input', function(dir) selected():go(dir) end)", ""),
        ("decorate('outside', { shape = 'tile' })", "`rim`"),
        ("extend('outside', { look = { shape = 'tile' } })", "`rim`"),
        ("extend('floor', { look = { shape = 'tile' } })", ""),
        ("extend('floor', { traits = 'hidden' })", ""),
        ("extend('floor', { traits = 'solid' })", "`grant`"),
        ("trait('lit') extend('lit', { layer = 1 })", "no `kind` is declared with the trait `lit`"),
        ("extend('box', { traits = 'slides' }) extend('slides', { layer = 1 })", "the trait `slides`"),
        ("extend('slides', { layer = 1 })", ""),
        ("on('moved', { thing = 'floor' }, print)", "a trait of cells"),
        ("objective('o', { cover = 'floor', with = 'box' })", "a trait of cells"),
        ("objective('o', { clear = 'box', matching = 'color' })", "`matching` is ignored"),
        ("objective('o', { clear = 'box', replaces = 'goal' })", "did you mean `goals`?"),
        ("objective('o', { clear = 'box', replaces = { 'goals', 'escape' } })", ""),
        ("kind('k', { traits = { solid = true } })", "part of a list"),
        ("kind('k', { traits = { nil, 'solid' } })", "part of a list"),
        ("trait('a', 'b')", "after number 1"),
        ("decorate('box', { shape = 'circle', text = 'A' })", "`shape` is ignored beside `text`"),
        ("decorate('box', function() return { shape = 'circle', dashed = true } end)", "`dashed`"),
        ("decorate('box', { { shape = 'circle' }, color = 'red' })", "named keys"),
        ("decorate('box', { shape = 'circle', palette = {} })", "`palette`"),
        ("mod('m', { needs = 'ice' }) mod('m')", "call it once"),
        ("mod('m', { options = { o = { default = { 'a' }, choices = { 'a' } } } })", "`choices`"),
    ] {
        let game = modded("@$-.", &["sokoban"], &format!("\n{lua}")).unwrap();
        game.scene().unwrap();
        let warnings: Vec<_> = game.warnings().iter().map(|warning| warning.message().to_owned()).collect();
        assert_eq!(warnings.len(), usize::from(!words.is_empty()), "{lua}: {warnings:?}");
        assert!(
            warnings.iter().all(|it| it.starts_with("m.lua:2: ") && it.contains(words)),
            "{lua}: {warnings:?}"
        );
    }
}

#[test]
fn a_field_with_the_name_of_a_trait_is_warned_of() {
    for (value, count) in [("2", 1), ("true", 0)] {
        let lua = format!("extend('box', {{ fields = {{ pushes = {value} }} }})");
        assert_eq!(modded("@$.", &["sokoban"], &lua).unwrap().warnings().len(), count);
    }
}

#[test]
fn cells_show_the_looks_that_they_are_given() {
    let sprites = |map, lua| modded(map, &[], lua).unwrap().scene().unwrap().sprites;
    let extended =
        sprites("#'-/-", "kind('k', { glyph = \"'\" }) extend('floor', { look = { text = 'f' } })");
    assert_eq!(extended, sprites("#'-/-", "kind('k', { glyph = \"'\" }) decorate('floor', { text = 'f' })"));
    assert!(extended.iter().any(|sprite| sprite.thing.is_none()));
    let outside = sprites("##/#", "decorate('outside', { text = 'o' })");
    assert_eq!(outside.iter().filter(|sprite| sprite.thing.is_none()).count(), 1);
}

#[test]
fn a_thing_prints_only_as_a_glyph_that_fits_its_fields() {
    let kinds = "kind('belt', { glyph = '>', fields = { dir = RIGHT, wear = 0 } }) glyph('<', { kind = 'belt', dir = LEFT })
        kind('door', { glyph = 'D', traits = 'solid' }) glyph('d', { kind = 'door', solid = false })
        glyph('B', { kind = 'box', heavy = true })";
    for (map, change, board) in [
        (">", "find('belt').dir = LEFT", "<"),
        (">", "find('belt').dir = UP", "?"),
        ("<", "find('belt').dir = UP", "?"),
        (">", "find('belt').wear = 1", ">"),
        ("d", "find('door').solid = true", "D"),
        ("B", "find('box').heavy = false", "$"),
        ("*", "find('box').heavy = true", "*"),
        ("*", "find('box').heavy = 2", "?"),
    ] {
        let lua = format!("{kinds} on('start', function() {change} end)");
        let game = modded(&format!("{map}@$."), &["sokoban"], &lua).unwrap();
        assert_eq!(game.board(), format!("{board}@$.\n"), "{change}");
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
fn sokoban_needs_no_goal_beside_another_aim() {
    let lua = "extend('box', { traits = 'must_drop' })";
    let mut game = modded("@$O", &["sokoban", "holes"], lua).unwrap();
    play(&mut game, "r").unwrap();
    assert!(game.is_won());
    assert!(modded("@$O", &["sokoban", "holes"], "").unwrap_err().message().contains("no goal"));
}

#[test]
fn spare_boxes_are_odd_only_where_nothing_takes_them() {
    for (map, warnings) in [("@$$.", 1), ("@$$.U", 0), ("@$$.O", 0), ("@$..U", 1)] {
        assert_eq!(
            modded(map, &["sokoban", "holes", "pits"], "").unwrap().warnings().len(),
            warnings,
            "{map}"
        );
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

/// The state is declared on line 1, and changed on line 3 by a hook that starts on line 2.
#[test]
fn hidden_state_is_named_and_its_turn_taken_back() {
    for (declaration, change, words) in [
        ("local n = 0", "n = n + 1", "`n`"),
        ("local n", "n = true", "`n`"),
        ("local t = {}", "t.seen = true", "`t.seen`"),
        ("local t = { a = { 1 } }", "t.a[1] = nil", "`t.a[1]`"),
        ("log = {}", "table.insert(log, 1)", "`log[1]`"),
        ("local t = {}", "setmetatable(t, {})", "the metatable of `t`"),
        ("local t = setmetatable({}, { n = 0 })", "getmetatable(t).n = 1", "`t.n`"),
        (
            "local tick = coroutine.wrap(function() while true do coroutine.yield() end end)",
            "tick()",
            "coroutine `tick`",
        ),
        ("local co = coroutine.create(print)", "coroutine.resume(co)", "coroutine `co`"),
        ("local co = coroutine.create(print)", "coroutine.close(co)", "coroutine `co`"),
        ("local word = ('a b c'):gmatch('%a')", "word()", "`word`"),
        ("local key = pairs({ 1, 2 })", "key()", "`key`"),
        ("local o = mod('m', { options = { l = { default = { 'a' } } } })", "o.l[1] = 'b'", "`o.l[1]`"),
        ("", "_ENV = {}", "`_ENV`"),
    ] {
        let lua = format!("{declaration}\non('input', function()\n{change}\nend)");
        let mut game = modded("@-$.", &["sokoban"], &lua).unwrap();
        let before = summary(&game);
        game.audit_every_turn();
        // A coroutine that has ended cannot be put back, and changes no more.
        for _ in 0..if change.contains("(co)") { 1 } else { 2 } {
            let text = play(&mut game, "r").expect_err(&lua).to_string();
            assert!(["m.lua:3: ", words, "`vars`"].iter().all(|part| text.contains(part)), "{lua}\n{text}");
            assert_eq!(summary(&game), before, "{lua}");
        }
    }
}

#[test]
fn state_in_its_proper_place_passes_the_audit() {
    let lua = "local table_of_start, nan = {}, 0 / 0
        on('start', function() table_of_start.box = all('box')[1] end)
        on('input', function()
          turn.notes, vars.n = { table_of_start, nan }, (vars.n or 0) + 1
          for _ in coroutine.wrap(function() coroutine.yield(1) end) do end
        end)";
    let mut game = modded("@--$.", &["sokoban"], lua).unwrap();
    game.audit_every_turn();
    play(&mut game, "rrzl").unwrap_or_else(|problem| panic!("{problem}"));
}

#[test]
fn check_finds_hidden_state_without_stored_moves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.lua");
    for lua in ["local n = 0 on('action', function() n = 1 end)", "local n = 0 caption(function() n = 1 end)"]
    {
        fs::write(&path, lua).unwrap();
        let mut level = Level::bare("@$-.", &["sokoban"]);
        level.puzzle.rules.push(Rule { name: path.display().to_string(), line: None });
        let faults = verify(&level, &ModFiles::on_disk()).faults;
        assert!(faults.iter().any(|fault| fault.message().contains("`n`")), "{lua}: {faults:?}");
    }
}

#[test]
fn ordinary_patterns_work_as_in_lua() {
    let lua = r#"
        assert(("key = value"):match("^(%w+)%s*=%s*(%w+)$") == "key")
        assert(("a.b"):find(".", 1, true) == 2 and ("abc"):find("c", -1) == 3 and not ("abc"):find("a", 9))
        assert(("f(a(b))"):match("%b()") == "(a(b))" and ("THE end"):match("%f[%l]%a+") == "end")
        assert(("say 'hi'"):match("(['\"])(.-)%1") == "'" and ("a]"):match("[]]") == "]")
        assert(("abc"):gsub("", "-") == "-a-b-c-" and ("aaa"):gsub("a", "b", 2) == "bba")
        assert(string.gsub(123, 2, { ["2"] = "x" }) == "1x3" and ("ab"):match("()b") == 2)
        local count = 0
        for _ in ("word "):rep(50000):gmatch("%S+") do count = count + 1 end
        assert(count == 50000)
    "#;
    modded("-", &[], lua).unwrap_or_else(|problem| panic!("{problem}"));
}

#[test]
fn a_long_chain_of_requires_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for link in 0..40 {
        fs::write(folder.path().join(format!("f{link}.lua")), format!("require('f{}')", link + 1)).unwrap();
    }
    let problem = modded_in(folder.path(), "-", &[], "require('f0')").unwrap_err();
    assert!(problem.message().contains("32 files"), "{problem}");
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_out_of_a_folder() {
    use std::os::unix::fs::symlink;

    let (outside, root) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let folder = root.path().join("pack");
    fs::create_dir(&folder).unwrap();
    fs::write(outside.path().join("far.lua"), "").unwrap();
    symlink(outside.path().join("far.lua"), folder.join("near.lua")).unwrap();
    symlink(outside.path(), folder.join("scripts")).unwrap();
    for name in ["near", "far", "near.lua", "scripts/far.lua"] {
        let problem = ModFiles::on_disk().find(name, &folder.join("level.toml")).unwrap_err();
        assert!(problem.message().contains("outside"), "{name}: {problem}");
    }
    for lua in ["require('near')", "require('scripts.far')", "image('near.lua')"] {
        let problem = modded_in(&folder, "-", &[], lua).unwrap_err();
        assert!(problem.message().contains("outside"), "{lua}: {problem}");
    }
}
