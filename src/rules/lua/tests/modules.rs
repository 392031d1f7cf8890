//! Lua that was written for any host loads, and computes the same on every platform.

use std::path::Path;

use crate::game::Game;
use crate::game::testing::{modded, play, with_mod};
use crate::level::Level;

#[test]
fn the_idioms_of_libraries_work() {
    for lua in [
        "local unpack = unpack or table.unpack assert(unpack({ 7 }) == 7)",
        "table.unpack = table.unpack or unpack unpack = unpack or table.unpack assert(unpack({ 7 }) == 7)",
        "if jit then error() elseif love then error() elseif (vim) then error() end",
        "assert(not ngx and type(love) == 'nil' and nil == vim and DEBUG ~= true)",
        "local has = true and -- A comment.\n  ngx\nassert(not has)",
        "assert(not (_VERSION == 'Lua 5.4' and love)) assert(not select(1, #_VERSION > 1 and vim))",
        "local love, io, os = love, io, os assert(not (love or io or os))",
        "local tools = { setfenv = setfenv, getn = table.getn } assert(next(tools) == nil)",
        "local setfenv = setfenv or function() return 1 end assert(setfenv() == 1)",
        "local compile = loadstring or load assert(compile == nil)",
        "local traceback = debug and debug.traceback or tostring assert(traceback == tostring)",
        "assert((table.maxn or string.gfind or math.mod or math.fmod) == math.fmod)",
        "assert(_VERSION:match('%d%.%d') == '5.4' and _G._VERSION == _VERSION and _G == _ENV)",
        "assert(rawget(_G, 'jit') == nil and rawget(_G, 'print') == print and _G.love == _G['ngx'])",
        "Shared = Shared or {} rawset(_G, 'other', 1) assert(_G.Shared == Shared and other == 1)",
        "assert(not pcall(require, 'lfs') and require('table') == table)",
        "#!/usr/bin/env lua\nassert(select(2, pcall(function() error('here') end)) == 'm.lua:2: here')",
    ] {
        modded("-", &[], lua).unwrap_or_else(|problem| panic!("{lua}\n{problem}"));
    }
}

const CLASSES: &str = "#!/usr/bin/env lua
    local name, file = ...
    local M = { name = name, file = file, helper = require(name .. '.helper') }
    local function define(class, key, value)
      rawset(class, key, value)
      for child in pairs(class.children) do child.heard[#child.heard + 1] = key end
    end
    function M.class(parent)
      local class = { children = setmetatable({}, { __mode = 'k' }), heard = {} }
      class.__index = class
      if parent then parent.children[class] = true end
      return setmetatable(class, {
        __index = parent, __newindex = define, __call = function(_, own) return setmetatable(own, class) end,
      })
    end
    return M";

#[test]
fn a_class_library_in_a_folder_loads_and_is_watched() {
    let lua = "local kit = require('kit')
        assert(kit.name == 'kit' and kit.file == 'kit/init.lua' and kit.helper == 'kit.helper')
        for _ = 1, 2 do assert(select(2, pcall(require, 'broken')):find('no good')) end
        local Shape = kit.class()
        local Square, Circle = kit.class(Shape), kit.class(Shape)
        function Shape:area() return self.side * self.side end
        assert(next(Shape.children) == Square and Circle.heard[1] == 'area')
        on('action', function() vars.area = Square({ side = 3 }):area() end)";
    let sources = [
        ("m.lua", lua),
        ("kit/init.lua", CLASSES),
        ("kit/helper.lua", "return (...)"),
        ("broken.lua", "error('no good')"),
    ];
    let (level, files) = with_mod(Level::bare("-", &[]), sources);
    let mut game = Game::new(&level, &files).unwrap_or_else(|problem| panic!("{problem}"));
    game.audit_every_turn();
    play(&mut game, "x").unwrap();
    assert_eq!(game.variable("area"), Some(crate::game::FieldValue::Int(9)));
    // A new `kit.lua` would take its place, so that is watched too.
    assert!(files.consulted().iter().any(|path| path == Path::new("mods/kit.lua")));
    assert!(files.loaded().iter().any(|(path, _)| path == Path::new("mods/kit/init.lua")));
}

#[test]
fn a_weak_table_keeps_its_entries() {
    let lua = "local WEAK, late = { __mode = 'v' }, {}
        local kept = setmetatable({ {} }, late)
        late['__' .. 'mode'] = 'v'
        on('action', function()
          local passing = setmetatable({ {} }, WEAK)
          for _ = 1, 100 do local _ = ('x'):rep(1e5) end
          vars.count = getmetatable(passing).__mode == 'v' and #passing + #kept
        end)";
    let mut game = modded("-", &[], lua).unwrap();
    game.audit_every_turn();
    play(&mut game, "x").unwrap();
    assert_eq!(game.variable("count"), Some(crate::game::FieldValue::Int(2)));
}

/// C libraries differ from it in the last digit for some of these arguments.
#[test]
fn maths_gives_the_digits_of_libm() {
    for (call, function) in [
        ("math.sin(x * 9)", (|x| libm::sin(x * 9.0)) as fn(f64) -> f64),
        ("math.cos(x * 9)", |x| libm::cos(x * 9.0)),
        ("math.tan(x * 9)", |x| libm::tan(x * 9.0)),
        ("math.asin(x)", libm::asin),
        ("math.acos(x)", libm::acos),
        ("math.atan(x)", libm::atan),
        ("math.atan(x, -0.3)", |x| libm::atan2(x, -0.3)),
        ("math.exp(x)", libm::exp),
        ("math.log(x)", libm::log),
        ("math.log(x, 2)", libm::log2),
        ("math.log(x, 10)", libm::log10),
        ("math.log(x, 3)", |x| libm::log(x) / libm::log(3.0)),
        ("math.pow(x, 1.7)", |x| libm::pow(x, 1.7)),
        ("x ^ 1.7", |x| libm::pow(x, 1.7)),
        ("x % 0.013", |x| libm::fmod(x, 0.013)),
    ] {
        let expected: Vec<_> = (1..500).map(|n| format!("{:?}", function(f64::from(n) / 500.0))).collect();
        let lua = format!(
            "for n, expected in ipairs({{ {} }}) do local x = n / 500 assert({call} == expected, x) end",
            expected.join(", ")
        );
        modded("-", &[], &lua).unwrap_or_else(|problem| panic!("{call}: {}", problem.message()));
    }
}
