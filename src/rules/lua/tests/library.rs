//! What the library does beyond stock Lua: the host's tables, one order, and errors with their lines.

use crate::game::testing::{modded, play};

/// Runs Lua in an `input` hook, which begins on line 2 of its mod.
fn in_a_hook(lua: &str) -> Result<(), String> {
    let lua = format!(
        "local options = mod('m', {{ options = {{ b = {{ default = 2 }}, a = {{ default = false }} }} }})\n\
         on('input', function() {lua} end)"
    );
    modded("@-$.", &["sokoban"], &lua).and_then(|mut game| play(&mut game, "r")).map_err(|it| it.to_string())
}

#[test]
fn the_hosts_tables_can_be_traversed() {
    let lua = r#"
        local function listed(...)
          local text = ""
          for key, value in ... do text = text .. key .. "=" .. tostring(value) .. " " end
          return text
        end
        vars.z, vars.gone, vars.a, vars.m = 1, 1, UP, math.random(1) == 0
        vars.gone = nil
        for subject, expected in pairs({ vars = "a=up m=false z=1 ", DIRS = "1=up 2=right 3=down 4=left ",
            board = "height=1 width=4 ", options = "a=false b=2 " }) do
          subject = subject == "options" and options or _ENV[subject]
          assert(listed(pairs(subject)) == expected, listed(pairs(subject)))
          assert(listed(next, subject) == expected, listed(next, subject))
        end
        assert(rawlen(DIRS) == 4 and rawget(vars, "z") == 1 and rawget(options, "c") == nil)
        for name in pairs(vars) do vars.z = nil assert(name ~= "z") end
        for at = 1, 100 do vars["v" .. at] = at end
        for name in next, vars do vars[name] = nil end
        assert(next(vars) == nil)
    "#;
    assert_eq!(in_a_hook(lua), Ok(()));
    modded("-", &[], "for _ in pairs(vars) do error('none yet') end").unwrap();
}

#[test]
fn what_lua_can_do_fits_the_budget() {
    for lua in [
        "local t, n = {}, 0 for i = 1, 20000 do t['k' .. i] = i end
         for k in next, t do n = n + 1 local _ = next(t, k) end assert(n == 20000)",
        "local t, n = {}, 0 for i = 1, 40 do t[i] = i end
         for k in next, t do n = n + 1 if k == 1 then t[41] = 1 end end assert(n == 41)",
        "local t = {} for i = 1, 40 do t[i] = i end
         local n = 0 for a in next, t do for _ in next, t, a do n = n + 1 end end assert(n == 780)",
        "local t = setmetatable({}, { __len = function() return 0 end }) table.insert(t, 1, 'x') assert(t[1] == 'x')",
        "local n = 0 local t = setmetatable({}, { __len = function() n = n + 1 return n > 1 and 1 << 60 or 0 end })
         table.insert(t, 1, 'x') assert(n == 1)",
        "assert(not pcall(table.concat, {}, '', 1, 1 << 40))",
        "local t = { 3, 2, 1, 'x' } assert(not pcall(table.sort, t) and table.concat(t) == '321x')",
        "assert(math.type(math.random(0)) == 'integer' and math.random(0) ~= math.random(0))",
        "assert(_VERSION == 'Lua 5.4')",
        "local function f() assert(pcall(f)) end assert(not pcall(f))",
    ] {
        assert_eq!(in_a_hook(lua), Ok(()), "{lua}");
    }
}

#[test]
fn a_caught_error_is_text_that_names_the_file() {
    for (call, text) in [
        ("count('bxo')", "m.lua:2: unknown kind or trait `bxo`"),
        ("error('boom')", "m.lua:2: boom"),
        ("error('boom', 0)", "boom"),
        ("table.insert({}, 5, 1)", "m.lua:2: bad argument #2 to 'insert' (position out of bounds)"),
    ] {
        for catch in
            ["pcall(f)", "xpcall(f, function(e) return e end)", "coroutine.resume(coroutine.create(f))"]
        {
            let lua = format!(
                "local function f() {call} end local _, e = {catch} assert(e == [[{text}]], 'got ' .. e)"
            );
            assert_eq!(in_a_hook(&lua), Ok(()), "{lua}");
        }
    }
}

#[test]
fn an_error_that_is_passed_on_keeps_its_line_and_advice() {
    for (fault, words) in [
        ("error('boom')", "boom"),
        ("assert(false, 'boom')", "boom"),
        ("error({})", "an error was raised with a table"),
        ("local _ = nil + 1", "attempt to perform arithmetic"),
        ("string.rep()", "bad argument #1 to 'rep'"),
        ("count('bxo')", "unknown kind or trait `bxo`\n    3 | count('bxo')\n help: did you mean `box`?"),
        ("while true do end", "this ran past the budget"),
    ] {
        for passing in [
            "coroutine.wrap(f)()",
            "coroutine.wrap(function() coroutine.wrap(f)() end)()",
            "assert(coroutine.resume(coroutine.create(f)))",
            "error(select(2, coroutine.resume(coroutine.create(f))))",
            "error(select(2, pcall(f)))",
        ] {
            let text = in_a_hook(&format!("local function f()\n{fault}\nend\n{passing}")).unwrap_err();
            assert!(
                text.contains(&format!("m.lua:3: {words}")) && !text.contains("mod#"),
                "{passing}\n{text}"
            );
        }
    }
}
