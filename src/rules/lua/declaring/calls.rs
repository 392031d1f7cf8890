//! The functions that a mod calls while it loads.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mlua::{FromLuaMulti, Function, Lua, Table, Value};

use super::{ModRunner, choices};
use crate::level::is_floor;
use crate::level::moves::ActionName;
use crate::problem::did_you_mean;
use crate::rules::host::{Host, clipped};
use crate::rules::lua::checked_table::{
    CheckedTable, IGNORED_ENTRIES, entries, has_ignored_entries, names, read_fields,
};
use crate::rules::lua::errors::{mistake, running_line};
use crate::rules::lua::functions::callback;
use crate::rules::lua::looks::{look_weight, read_color, read_look};
use crate::rules::lua::sandbox::script::Script;
use crate::rules::lua::sandbox::spend;
use crate::rules::lua::values::{unexpected, weight};
use crate::rules::model::look::Rim;
use crate::rules::model::{
    Appearance, Callback, Cause, Declaration, DeclaredCondition, DragGesture, Drives, Hook, HookKind,
    InputSpec, Joining, Manner, ModLine, NamedAction, Names, Quantifier, Traits,
};
use crate::world::Fields;

/// The function of the `try` hooks that `forbid` declares.
static VETO: Script = Script::new("return function(move) move:veto() end");

/// What one declaration costs, in Lua instructions. It bounds how many a mod can make.
const DECLARATION_COST: usize = 2000;

/// The intervals that a clock can have, in seconds.
const TICK_SECONDS: RangeInclusive<f64> = 0.005..=60.0;

/// What a declaring function knows of its call.
pub struct Call<'a> {
    host: &'a Rc<Host>,
    runner: &'a ModRunner,
    pub place: ModLine,
    made: RefCell<Vec<Declaration>>,
}

pub fn install(lua: &Lua, globals: &Table, runner: &Rc<ModRunner>) -> mlua::Result<()> {
    let api = Declaring { lua, globals, runner };
    api.define("trait", 1, |call, name: String| call.declare(Declaration::Trait(name)))?;
    api.define("kind", 2, kind)?;
    api.define("extend", 2, |call, (name, spec): (Value, Value)| {
        let spec = CheckedTable::new(
            &spec,
            "an extension",
            &["traits", "without", "fields", "look", "layer", "body", "leads"],
        )?;
        call.declare(Declaration::Extension(call.names(&name)?, call.read_traits(&spec)?))
    })?;
    api.define("glyph", usize::MAX, glyph)?;
    api.define("decorate", 2, |call, (target, look): (Value, Value)| {
        call.declare(Declaration::Decoration(call.names(&target)?, call.read_appearance(&look)?))
    })?;
    api.define("counter", 2, |call, (label, value): (String, Function)| {
        call.declare(Declaration::Readout(Some(label), call.callback(value)?))
    })?;
    api.define("caption", 1, |call, text: Function| {
        call.declare(Declaration::Readout(None, call.callback(text)?))
    })?;
    api.define("estimate", 1, |call, moves: Function| {
        call.declare(Declaration::Estimate(call.callback(moves)?))
    })?;
    api.define("hopeless", 1, |call, test: Function| {
        call.declare(Declaration::Hopeless(call.callback(test)?))
    })?;
    api.define("interchangeable", 2, |call, (things, key): (Value, Function)| {
        call.declare(Declaration::Interchangeable(call.names(&things)?, call.callback(key)?))
    })?;
    super::patterns::install(&api)?;
    super::presentation::install(&api)?;
    api.define("on", 3, on)?;
    let veto: Function = VETO.load(lua)?.call(())?;
    api.define("forbid", 1, move |call, filter: Table| {
        declare_hook(call, HookKind::Try, "forbid", &Value::Table(filter), veto.clone(), true)
    })?;
    api.define("action", 3, action)?;
    api.define("heights", 1, |call, field: String| call.declare(Declaration::Heights(field)))?;
    api.define("tick", 1, tick)?;
    api.define("sound_on", 4, |call, args| call.declare(super::sound_on::read(args)?))?;
    api.define("objective", 2, objective)?;
    api.define("selection", 2, |call, (kind, spec): (String, Value)| {
        let drives =
            CheckedTable::new(&spec, "a selection", &["drives"])?.choice("drives", &Drives::NAMED)?;
        call.declare(Declaration::Selection(kind, drives.unwrap_or(Drives::Selected)))
    })?;
    api.define("rim", 1, |call, spec: Value| {
        let spec = CheckedTable::new(&spec, "the rim", &["open", "color", "dashed"])?;
        let look = Rim { color: read_color(&spec)?, dashed: spec.flag("dashed")? };
        let drawn = look.dashed || !spec.value("color")?.is_nil();
        call.declare(Declaration::Rim { open: spec.flag("open")?, look: drawn.then_some(look) })
    })
}

pub struct Declaring<'a> {
    lua: &'a Lua,
    globals: &'a Table,
    runner: &'a Rc<ModRunner>,
}

impl Declaring<'_> {
    pub fn define<A: FromLuaMulti>(
        &self,
        name: &'static str,
        arity: usize,
        body: impl Fn(&Call, A) -> mlua::Result<()> + 'static,
    ) -> mlua::Result<()> {
        let runner = self.runner.clone();
        let function = self.lua.create_function(move |lua, args: mlua::MultiValue| {
            let fallback = runner.current(name)?.place;
            let text: usize =
                args.iter().filter_map(Value::as_string).map(|text| text.as_bytes().len()).sum();
            spend(lua, &runner.host, DECLARATION_COST + text)?;
            let call = Call {
                host: &runner.host,
                runner: &runner,
                place: running_line(lua).unwrap_or(fallback),
                made: RefCell::default(),
            };
            if args.iter().skip(arity).any(|extra| !extra.is_nil()) {
                call.warn(&format!(
                    "`{name}` ignores the arguments after number {arity}: call it once for each"
                ));
            }
            body(&call, A::from_lua_multi(args, lua)?)?;
            runner
                .current(name)?
                .declarations
                .extend(call.made.take().into_iter().map(|made| (call.place, made)));
            Ok(())
        })?;
        self.globals.raw_set(name, function)
    }
}

impl Call<'_> {
    pub fn declare(&self, declaration: Declaration) -> mlua::Result<()> {
        self.made.borrow_mut().push(declaration);
        Ok(())
    }

    fn warn(&self, text: &str) {
        self.host.sources.warn_at(self.place, text);
    }

    pub fn names(&self, value: &Value) -> mlua::Result<Names> {
        if has_ignored_entries(value) {
            self.warn(IGNORED_ENTRIES);
        }
        let names = names(value)?;
        self.host.spend(names.iter().map(|name| 1 + name.len() / 4).sum())?;
        Ok(names)
    }

    pub fn names_under(&self, spec: &CheckedTable, key: &str) -> mlua::Result<Option<Names>> {
        if spec.has(key) { self.names(&spec.value(key)?).map(Some) } else { Ok(None) }
    }

    pub fn callback(&self, function: Function) -> mlua::Result<Callback> {
        self.runner.callbacks.raw_push(&function)?;
        Ok(callback(self.host, &self.runner.lists, function, self.place))
    }

    fn read_appearance(&self, look: &Value) -> mlua::Result<Appearance> {
        match look.as_function() {
            Some(function) => Ok(Appearance::Computed(self.callback(function.clone())?)),
            None => {
                let look = read_look(look, &|why| self.warn(why))?;
                self.host.spend(look_weight(&look))?;
                Ok(Appearance::Fixed(Arc::new(look)))
            }
        }
    }

    fn read_fields(&self, table: &Table) -> mlua::Result<Fields> {
        let fields = read_fields(table, &self.host.world.borrow())?;
        self.host.spend(fields.iter().map(|(name, value)| 8 + weight(name, Some(value))).sum())?;
        Ok(fields)
    }

    /// Reads the traits, fields, look and other keys that `kind` and `extend` take.
    fn read_traits(&self, spec: &CheckedTable) -> mlua::Result<Traits> {
        let look = spec.value("look")?;
        Ok(Traits {
            with: self.names_under(spec, "traits")?.unwrap_or_default(),
            without: self.names_under(spec, "without")?.unwrap_or_default(),
            fields: spec
                .get("fields", "a table")?
                .map(|table| self.read_fields(&table))
                .transpose()?
                .unwrap_or_default(),
            appearance: if look.is_nil() { None } else { Some(self.read_appearance(&look)?) },
            layer: spec.get("layer", "a whole number")?,
            joining: spec.choice("body", &Joining::NAMED)?,
            leads: spec.get("leads", "the name of a field")?,
        })
    }
}

fn kind(call: &Call, (name, spec): (String, Value)) -> mlua::Result<()> {
    let spec =
        CheckedTable::new(&spec, "a kind", &["glyph", "traits", "fields", "look", "layer", "body", "leads"])?;
    if let Some(text) = spec.get::<String>("glyph", "one character")? {
        call.declare(Declaration::Glyph(parse_glyph(&text)?, vec![(name.clone(), Fields::default())]))?;
    }
    call.declare(Declaration::Kind(name, call.read_traits(&spec)?))
}

/// Declares the things that a map character stands for, as in Lua's `glyph("*", "box", "goal")`.
fn glyph(call: &Call, (text, things): (String, mlua::Variadic<Value>)) -> mlua::Result<()> {
    let thing = |value: &Value| match value {
        Value::String(kind) => Ok((kind.to_string_lossy(), Fields::default())),
        Value::Table(table) => {
            let kind: Option<String> = table.raw_get("kind")?;
            let kind = kind.ok_or_else(|| {
                mistake(
                    "this table has no `kind`",
                    "write `glyph(\"*\", \"box\", { kind = \"goal\", color = \"red\" })`",
                )
            })?;
            let fields = entries(table)?.into_iter().filter(|(name, _)| name != "kind");
            Ok((kind, call.read_fields(&table.weak_lua().upgrade().create_table_from(fields)?)?))
        }
        _ => Err(unexpected("a kind's name, or a table with a `kind` and fields", value)),
    };
    call.declare(Declaration::Glyph(
        parse_glyph(&text)?,
        things.iter().map(thing).collect::<mlua::Result<_>>()?,
    ))
}

fn parse_glyph(text: &str) -> mlua::Result<char> {
    let glyph = text.parse().ok().filter(|&glyph| !is_floor(glyph));
    glyph.ok_or_else(|| {
        mistake(
            format!("`{text}` cannot be a glyph"),
            "a glyph is one character, and space, - and _ are floor",
        )
    })
}

/// The last two arguments of a call, of which the table may be left out.
fn table_and_function(name: &str, second: Value, third: Value) -> mlua::Result<(Value, Function)> {
    match if third.is_nil() { (third, second) } else { (second, third) } {
        (table, Value::Function(function)) => Ok((table, function)),
        (_, other) => Err(unexpected(&format!("a function as the last argument of `{name}`"), &other)),
    }
}

fn on(call: &Call, (name, second, third): (String, Value, Value)) -> mlua::Result<()> {
    let Some(&(event, ..)) = HookKind::ALL.iter().find(|(_, known, _)| *known == name) else {
        return Err(mistake(
            format!("unknown hook `{name}`"),
            did_you_mean(&name, HookKind::ALL.map(|(_, known, _)| known)),
        ));
    };
    let (filter, function) = table_and_function("on", second, third)?;
    declare_hook(call, event, &name, &filter, function, false)
}

fn declare_hook(
    call: &Call,
    event: HookKind,
    name: &str,
    filter: &Value,
    function: Function,
    only_vetoes: bool,
) -> mlua::Result<()> {
    let (.., filters) = HookKind::ALL[event as usize];
    let spec =
        CheckedTable::new(filter, &format!("the filter of `{name}`"), &[filters, &["priority"]].concat())?;
    let priority = spec.get("priority", "a whole number")?.unwrap_or(0);
    let (thing, off) = (call.names_under(&spec, "thing")?, call.names_under(&spec, "off")?);
    let onto = call.names_under(&spec, "onto")?.or(call.names_under(&spec, "by")?);
    let manner = Manner {
        cause: spec.choice("cause", &Cause::NAMED)?,
        across: spec.get("across", "the name of a field")?,
    };
    let input = read_input(&spec)?;
    let declare = |choice, function| {
        call.declare(Declaration::Hook {
            event,
            priority,
            thing: thing.clone(),
            onto: onto.clone(),
            off: off.clone(),
            manner: manner.clone(),
            only_vetoes,
            input: InputSpec { choice, ..input },
            callback: call.callback(function)?,
        })
    };
    if event != HookKind::Choose {
        return declare(None, function);
    }
    call.runner.callbacks.raw_push(&function)?;
    for (choice, bound) in choices::bind(&spec, input.is_note, &function)? {
        call.host.spend(DECLARATION_COST)?;
        declare(Some(choice), bound)?;
    }
    Ok(())
}

fn read_input(spec: &CheckedTable) -> mlua::Result<InputSpec> {
    let is_note = spec.flag("note")?;
    let gesture = spec.choice("gesture", &DragGesture::NAMED)?.unwrap_or_default();
    Ok(InputSpec { is_free: spec.flag("free")? || is_note, is_note, gesture, choice: None })
}

/// Declares a mod's own input, for Lua's `action(name, { key = "Q" }, function)`.
fn action(call: &Call, (text, second, third): (String, Value, Value)) -> mlua::Result<()> {
    let name = ActionName::new(&text).ok_or_else(|| {
        mistake(
            format!("`{text}` cannot name an action"),
            "use up to 11 small letters, digits and underscores",
        )
    })?;
    let (spec, function) = table_and_function("action", second, third)?;
    let spec = CheckedTable::new(&spec, "an action", &["key", "label", "free", "note"])?;
    let (thing, onto, off, manner, only_vetoes) = Default::default();
    let hook = Hook {
        callback: call.callback(function)?,
        thing,
        onto,
        off,
        manner,
        only_vetoes,
        input: read_input(&spec)?,
    };
    call.declare(Declaration::Action(NamedAction {
        name,
        label: spec.get::<String>("label", "text")?.map_or(text, |label| clipped(&label)),
        key: spec.get("key", "the name of a key, such as \"Q\"")?,
        hooks: vec![hook],
    }))
}

fn tick(call: &Call, seconds: f64) -> mlua::Result<()> {
    if !TICK_SECONDS.contains(&seconds) {
        return Err(mistake(
            format!("a clock cannot tick every {seconds} seconds"),
            format!(
                "give `tick` the seconds between two ticks, from {} to {}",
                TICK_SECONDS.start(),
                TICK_SECONDS.end()
            ),
        ));
    }
    call.declare(Declaration::Tick(Duration::from_secs_f64(seconds)))
}

fn objective(call: &Call, (name, spec): (String, Value)) -> mlua::Result<()> {
    let spec = CheckedTable::new(
        &spec,
        "an objective",
        &["cover", "with", "matching", "waits_for", "clear", "all", "some", "no", "on", "test", "replaces"],
    )?;
    let mut overlaps = Vec::new();
    for (key, quantifier) in Quantifier::NAMED {
        if let Some(subject) = call.names_under(&spec, key)? {
            overlaps.push(DeclaredCondition::Overlap {
                quantifier,
                subject,
                on: call.names_under(&spec, "on")?,
            });
        }
    }
    if spec.has("on") && overlaps.is_empty() {
        call.warn("`on` is ignored without `all`, `some` or `no`");
    }
    let aim = match (
        call.names_under(&spec, "cover")?,
        call.names_under(&spec, "with")?,
        call.names_under(&spec, "clear")?,
        spec.get("test", "a function")?,
        overlaps.len(),
    ) {
        (None, None, None, None, 1) => overlaps.remove(0),
        (Some(target), Some(with), None, None, 0) => {
            let waits_for = call.names_under(&spec, "waits_for")?.unwrap_or_default();
            DeclaredCondition::Cover {
                target,
                with,
                matching: spec.get("matching", "the name of a field")?,
                waits_for,
            }
        }
        (None, None, Some(names), None, 0) => DeclaredCondition::Clear(names),
        (None, None, None, Some(test), 0) => DeclaredCondition::Test(call.callback(test)?),
        _ => {
            return Err(mistake(
                "an objective needs exactly one condition",
                "give it `cover` and `with`, or one of `clear`, `all`, `some`, `no` and `test`",
            ));
        }
    };
    if !spec.has("cover")
        && let Some(key) = ["matching", "waits_for"].into_iter().find(|key| spec.has(key))
    {
        call.warn(&format!("`{key}` is ignored without `cover` and `with`"));
    }
    call.declare(Declaration::Objective {
        name,
        replaces: call.names_under(&spec, "replaces")?.unwrap_or_default(),
        aim,
    })
}
