//! Sets the sandbox's library, and the pricing of patterns, against stock Lua on generated input.

use std::rc::Rc;

use mlua::{Function, Lua, LuaString, Table};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::game::testing::seeded;
use crate::problem::Source;
use crate::rules::host::Host;
use crate::rules::lua::errors::explain;
use crate::rules::lua::sandbox::patterns::Search;
use crate::rules::lua::{Sandbox, sandbox};
use crate::rules::model::ModLine;

const CALLS: &str = include_str!("stock.lua");

/// Compiles some text as a mod.
fn as_mod(host: &Host, sandbox: &Sandbox, text: &str) -> Function {
    let chunk = host.sources.add(Source::new("stock.lua", text));
    sandbox::compile(&sandbox.lua, text, chunk, sandbox.tool("environment", ()).unwrap()).unwrap()
}

#[test]
fn generated_calls_go_as_in_stock_lua() {
    let (stock, host) = (Lua::new(), Rc::new(Host::new(1)));
    let sandbox = Sandbox::new(&host).unwrap();
    let theirs = stock.load(CALLS).set_name("=stock.lua").into_function().unwrap();
    let ours = as_mod(&host, &sandbox, CALLS);
    let mut differences = Vec::new();
    for seed in 0..10_000 {
        host.budget.refill();
        let expected = theirs.call::<LuaString>(seed).unwrap().as_bytes().escape_ascii().to_string();
        let actual = match ours.call::<LuaString>(seed) {
            Ok(story) => story.as_bytes().escape_ascii().to_string(),
            Err(error) => error.to_string(),
        };
        if actual != expected {
            differences.push(format!("seed {seed}\n  stock {expected}\n  ours  {actual}"));
        }
    }
    let first = &differences[..differences.len().min(20)];
    assert!(first.is_empty(), "{} differences\n{}", differences.len(), first.join("\n"));
}

#[test]
fn every_name_of_stock_lua_is_there_or_said_to_be_withheld() {
    let (stock, host) = (Lua::new(), Rc::new(Host::new(1)));
    let sandbox = Sandbox::new(&host).unwrap();
    let keys =
        |table: Table| table.pairs::<String, mlua::Value>().map(|it| it.unwrap().0).collect::<Vec<_>>();
    // The API has its own of these two.
    let mut names: Vec<_> =
        keys(stock.globals()).into_iter().filter(|it| it != "require" && it != "warn").collect();
    for library in ["coroutine", "math", "string", "table", "utf8"] {
        names.extend(
            keys(stock.globals().get(library).unwrap()).iter().map(|name| format!("{library}.{name}")),
        );
    }
    names.retain(|name| {
        let used = as_mod(&host, &sandbox, &format!("if not {name} then {name}() end")).call::<()>(());
        let problem = used.map_err(|error| explain(&host.sources, &error, ModLine { chunk: 0, line: 1 }));
        problem.is_err_and(|problem| !problem.message().contains("is not available to mods"))
    });
    assert_eq!(names, [""; 0]);
}

/// Lists where each match of `gsub` starts and ends. Two position captures would renumber the pattern's own, so
/// it asks `find` at each place.
const MATCHES: &str = r#"
    local text, pattern = ...
    local anchored, at, last, found = pattern:sub(1, 1) == "^", 0, nil, {}
    repeat
      local _, stop = text:find(anchored and pattern or "^" .. pattern, at + 1)
      if stop and stop ~= last then
        table.move({ at, stop }, 1, 2, #found + 1, found)
        at, last = stop, stop
      else
        at = at + 1
      end
    until anchored or at > #text
    assert(select(2, text:gsub(pattern, "")) == #found // 2)
    return found
"#;

/// A dry run that took another way than Lua's matcher could price an endless search as a short one.
#[test]
fn the_dry_run_finds_the_matches_that_lua_finds() {
    let stock = Lua::new();
    let matches = stock.load(MATCHES).into_function().unwrap();
    let item =
        r"([ab.\]^$(-]|%[adlpsuwxzcgAWS.%(\]]|\[\^?([ab(\]^+-]|%[a%\]]|[+a]-[%b]%?){1,3}\]|\[\(\)\])[*+?-]?";
    let pattern = format!(r"\^?({item}|\(({item})?\)|%[12]|%b\(\)|%baa|%f\[[a%]w\]){{0,4}}\$?");
    let cases = (r"[aaabB1 \x00\x0b()\]%+,^$-]{0,8}", prop::string::string_regex(&pattern).unwrap());
    let (mut runner, compared) = (TestRunner::new(seeded(4000)), std::cell::Cell::new(0));
    let outcome = runner.run(&cases, |(text, pattern)| {
        let (text_bytes, mut found) = (text.as_bytes(), Vec::new());
        let search = Search {
            text: text_bytes,
            pattern: pattern.as_bytes(),
            from: 0,
            matches: usize::MAX,
            anchors: true,
            replacement: 0,
        };
        search.dry_run(usize::MAX, |span| found.extend([span.start, span.end]));
        match matches.call::<Vec<usize>>((&*text, &*pattern)) {
            Ok(expected) => {
                compared.update(|count| count + 1);
                prop_assert_eq!(found, expected);
            }
            // Lua stops at a fault of the pattern, and so cannot outrun its price.
            Err(error) => prop_assert!(!error.to_string().contains("assertion failed"), "{error}"),
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(compared.get() > 2000, "Lua accepted only {} patterns", compared.get());
}

#[test]
fn odd_patterns_are_priced_as_lua_reads_them() {
    for (text, pattern, expected) in
        [("]", "[+-%%]", 1), ("%", "[+-%%]", 0), ("(", "%(()%1", 0), ("(", "[()](a?)%1", 1)]
    {
        let (text, pattern, mut found) = (text.as_bytes(), pattern.as_bytes(), 0);
        Search { text, pattern, from: 0, matches: 1, anchors: true, replacement: 0 }
            .dry_run(1000, |_| found += 1);
        assert_eq!(found, expected, "{}", pattern.escape_ascii());
    }
}
