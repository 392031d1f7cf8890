//! Keeps the editor's type file and the API reference in step with the host.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use crate::level::Level;
use crate::rules::ModFiles;
use crate::rules::host::Host;
use crate::rules::lua::{Interpreter, Sandbox, looks};
use crate::rules::model::look::Shape;
use crate::rules::model::sounds::{SoundEvent, SoundStyle};
use crate::rules::model::trace::SOUNDS;
use crate::rules::model::{HookKind, METHODS, PROPERTIES};

const TYPES: &str = include_str!("../../../../scripts/types/gridmoon.lua");
const BASIC: &str = include_str!("../../../../scripts/types/basic.lua");
const REFERENCE: &str = include_str!("../../../../docs/reference/api.md");

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The type file must list just the host's names, and the reference must show each as code.
fn check<'a>(what: &str, host: impl IntoIterator<Item = &'a str>, typed: impl Iterator<Item = &'static str>) {
    let host: BTreeSet<_> = host.into_iter().collect();
    assert_eq!(host, typed.collect::<BTreeSet<&str>>(), "{what}: the host, then the type file");
    let shown: BTreeSet<_> = REFERENCE.split('`').skip(1).step_by(2).flat_map(words).collect();
    let missing: Vec<_> = host.difference(&shown).collect();
    assert!(missing.is_empty(), "{what}: docs/reference/api.md lacks {missing:?}");
}

/// What follows some text in the type file, up to the next blank line.
fn after(start: &str) -> &'static str {
    let (_, rest) = TYPES.split_once(start).unwrap_or_else(|| panic!("the type file lacks `{start}`"));
    rest.split("\n\n").next().unwrap()
}

fn fields(class: &str) -> impl Iterator<Item = &'static str> + use<> {
    let fields =
        after(&format!("---@class {class}\n")).lines().filter_map(|line| line.strip_prefix("---@field "));
    fields.filter(|field| !field.starts_with('[')).filter_map(|field| words(field).next())
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').skip(1).step_by(2)
}

fn functions() -> impl Iterator<Item = &'static str> {
    TYPES.lines().filter_map(|line| Some(line.strip_prefix("function ")?.split_once('(')?.0))
}

fn class(noun: &str) -> &'static str {
    let classes = [("thing", "Thing"), ("cell", "Cell"), ("direction", "Dir"), ("move", "Move")];
    classes.into_iter().find(|(known, _)| *known == noun).unwrap().1
}

#[test]
fn globals_are_typed_and_documented() {
    let host = Rc::new(Host::new(1));
    let names = |sandbox: &Sandbox| -> BTreeSet<String> {
        sandbox.globals.pairs::<String, mlua::Value>().map(|entry| entry.unwrap().0).collect()
    };
    let whole = Interpreter::new(&host, &Arc::new(Level::bare("-", &[])), &ModFiles::bundled_only()).unwrap();
    let (standard, all) = (names(&Sandbox::new(&host).unwrap()), names(&whole.sandbox));
    let values = TYPES.lines().filter_map(|line| line.strip_suffix(" = nil"));
    // `require` is typed with Lua's own functions.
    let typed = functions().filter(|name| !name.contains(':')).chain(values).chain(["require"]);
    let basic = BASIC.lines().filter_map(|line| Some(line.strip_prefix("function ")?.split_once('(')?.0));
    let libraries = ["_VERSION", "coroutine", "math", "string", "table", "utf8"];
    let basic: BTreeSet<_> =
        basic.filter(|&name| name != "require").chain(libraries).map(String::from).collect();
    assert_eq!(standard, basic, "Lua's own: the sandbox, then the type file");
    check("globals", all.difference(&standard).map(String::as_str), typed);
}

#[test]
fn handles_are_typed_and_documented() {
    for (noun, names) in PROPERTIES {
        check(noun, names.iter().copied(), fields(class(noun)));
    }
    for (noun, names) in METHODS {
        let typed = functions().filter_map(|name| name.strip_prefix(class(noun))?.strip_prefix(':'));
        check(noun, names.iter().copied(), typed);
    }
}

#[test]
fn names_are_typed_and_documented() {
    check("hooks", HookKind::ALL.map(|(_, name, _)| name), quoted(after("---@alias Hook")));
    let filters = HookKind::ALL.iter().flat_map(|(.., filters)| filters.iter().copied());
    check("filters", filters.chain(["priority"]), fields("Filter"));
    check("shapes", Shape::NAMED.map(|(name, _)| name), quoted(after("---@alias Shape")));
    check("sounds", SOUNDS, quoted(after("---@alias SoundName")));
    check("sound styles", SoundStyle::names(), quoted(after("---@alias SoundStyle")));
    check("sound events", SoundEvent::all().map(|(name, _)| name), quoted(after("---@alias SoundEvent")));
    check("keys of a look", looks::KEYS, fields("Mark"));
}
