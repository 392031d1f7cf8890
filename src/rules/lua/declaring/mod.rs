//! Runs a mod's file with globals of its own, and gathers what it declares.

mod assets;
mod calls;
mod choices;
mod patterns;
mod presentation;
mod sound_on;

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, IntoLua, Lua, Table, Value};

use super::checked_table::{CheckedTable, IGNORED_ENTRIES, entries, has_ignored_entries, names};
use super::errors::{explain, mistake, running_line};
use super::lists::ChangedLists;
use super::sandbox::{self, Sandbox, spend};
use super::values::{from_lua, to_lua, unexpected};
use crate::level::{Level, OptionValue};
use crate::problem::{Problem, Source};
use crate::rules::host::Host;
use crate::rules::media::MediaBudget;
use crate::rules::mod_files::ModFiles;
use crate::rules::model::{Mod, ModOption};
use crate::world::{self, Float, World};

/// How many files can be in the middle of a `require` at once.
const MAX_REQUIRE_DEPTH: usize = 32;
/// Lua's own libraries, which `require` gives too.
const LIBRARIES: [&str; 5] = ["coroutine", "math", "string", "table", "utf8"];

/// What the declaring functions share.
#[derive(Debug)]
pub struct ModRunner {
    pub host: Rc<Host>,
    level: Arc<Level>,
    files: ModFiles,
    /// Counts the pictures and sounds of the game and of all the mods so far.
    media: RefCell<MediaBudget>,
    /// Every function that a mod has handed over.
    pub callbacks: Table,
    lists: Rc<ChangedLists>,
    /// The mod that is loading.
    current: RefCell<Option<Mod>>,
    /// Its globals, and what `require` has given it. Nil marks a file that is still running.
    modules: RefCell<(Option<Table>, BTreeMap<PathBuf, Value>)>,
}

impl ModRunner {
    pub fn new(
        host: &Rc<Host>,
        level: &Arc<Level>,
        files: &ModFiles,
        sandbox: &Sandbox,
    ) -> mlua::Result<Rc<Self>> {
        let (current, modules) = Default::default();
        Ok(Rc::new(Self {
            host: host.clone(),
            level: level.clone(),
            files: files.clone(),
            media: RefCell::new(files.media_budget()),
            callbacks: sandbox.lua.create_table()?,
            lists: sandbox.lists.clone(),
            current,
            modules,
        }))
    }

    /// Adds the declaring functions to a sandbox.
    pub fn install(self: &Rc<Self>, sandbox: &Sandbox) -> mlua::Result<()> {
        let Sandbox { lua, globals, .. } = sandbox;
        let (loader, seal) = (self.clone(), sandbox.tool::<Function>("sealer", "option")?);
        globals.raw_set(
            "mod",
            lua.create_function(move |lua, args| seal.call::<Table>(loader.name_mod(lua, args)?))?,
        )?;
        let loader = self.clone();
        globals
            .raw_set("require", lua.create_function(move |lua, name: String| loader.require(lua, &name))?)?;
        assets::install(lua, globals, self)?;
        calls::install(lua, globals, self)
    }

    /// The mod that is loading, for a function that works only then.
    pub fn current(&self, function: &str) -> mlua::Result<RefMut<'_, Mod>> {
        RefMut::filter_map(self.current.borrow_mut(), Option::as_mut).map_err(|_| {
            mistake(
                format!("`{function}` works only while a mod loads"),
                "move it out of the hook, to the top level of the file",
            )
        })
    }

    pub fn run(&self, sandbox: &Sandbox, source: Arc<Source>) -> Result<Mod, Problem> {
        let place = self.host.sources.add(source.clone());
        let name = source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (needs, options, declarations) = Default::default();
        self.current.replace(Some(Mod { name, source: source.clone(), place, needs, options, declarations }));
        self.host.budget.refill_for_mod(source.text.len());
        let result = sandbox.tool("environment", ()).and_then(|environment: Table| {
            self.modules.replace((Some(environment.clone()), BTreeMap::new()));
            sandbox::compile(&sandbox.lua, &source.text, place, environment.clone())?.call::<()>(())?;
            sandbox.tool::<()>("freeze", environment)
        });
        let loaded = self.current.take().expect("only this function takes the mod");
        result.map(|()| loaded).map_err(|error| explain(&self.host.sources, &error, place))
    }

    /// Declares a mod's name, needs and options, for Lua's `mod(name, table)`. Returns the options' values.
    fn name_mod(&self, lua: &Lua, (name, spec): (String, Value)) -> mlua::Result<Table> {
        let spec = CheckedTable::new(&spec, "a mod", &["needs", "options"])?;
        let (values, world) = (lua.create_table()?, self.host.world.borrow());
        let mut options = Vec::new();
        for (key, declared) in spec.get("options", "a table")?.as_ref().map_or(Ok(Vec::new()), entries)? {
            let option = read_option(key, &declared, &world)?;
            let value = match option.value(&name, &self.level)? {
                OptionValue::One(value) => to_lua(Some(&value), &world, lua)?,
                OptionValue::List(names) => {
                    names.iter().map(ToString::to_string).collect::<Vec<_>>().into_lua(lua)?
                }
            };
            values.raw_set(option.name.as_str(), value)?;
            options.push(option);
        }
        let needs = spec.names("needs")?.unwrap_or_default();
        let mut current = self.current("mod")?;
        let place = running_line(lua).unwrap_or(current.place);
        if !current.needs.is_empty() || !current.options.is_empty() {
            self.host.sources.warn_at(
                place,
                "this `mod` discards the `needs` and `options` of an earlier one: call it once",
            );
        }
        if has_ignored_entries(&spec.value("needs")?) {
            self.host.sources.warn_at(place, IGNORED_ENTRIES);
        }
        if let Some(option) = options.iter().find(|option| option.ignores_choices()) {
            self.host
                .sources
                .warn_at(place, &format!("`choices` is ignored, as the option `{}` is a list", option.name));
        }
        current.place = place;
        (current.name, current.needs, current.options) = (name, needs, options);
        Ok(values)
    }

    /// Runs a file beside the mod, once, for Lua's `require(name)`.
    fn require(&self, lua: &Lua, name: &str) -> mlua::Result<Value> {
        let owner = self.current("require")?.source.clone();
        let environment = self.modules.borrow().0.clone().expect("a mod is loading");
        let name = name.strip_suffix(".lua").unwrap_or(name);
        let stem = if name.contains('/') { name.to_owned() } else { name.replace('.', "/") };
        let mut file = format!("{stem}.lua");
        let mut found = self.files.find_beside(&owner, &file)?;
        if found.is_none() {
            file = format!("{stem}/init.lua");
            found = self.files.find_beside(&owner, &file)?;
        }
        let Some((path, bytes)) = found else {
            if LIBRARIES.contains(&name) {
                return environment.get(name);
            }
            let message = format!("there is no file `{stem}.lua` or `{file}` beside this mod");
            return Err(mistake(message, "put the file in the mod's folder, or in a folder below that"));
        };
        match self.modules.borrow().1.get(&path) {
            Some(Value::Nil) => {
                return Err(mistake(
                    format!("`{file}` requires itself, directly or through other files"),
                    "move what they share into a third file",
                ));
            }
            Some(known) => return Ok(known.clone()),
            None => {}
        }
        if self.modules.borrow().1.values().filter(|value| value.is_nil()).count() >= MAX_REQUIRE_DEPTH {
            let message = format!("`require` is limited to {MAX_REQUIRE_DEPTH} files, one within another");
            return Err(mistake(message, "require them all from the mod's own file"));
        }
        spend(lua, &self.host, bytes.len() / 4)?;
        self.modules.borrow_mut().1.insert(path.clone(), Value::Nil);
        let source = Source::decode(&path, &bytes).0;
        let place = self.host.sources.add(source.clone());
        let result = sandbox::compile(lua, &source.text, place, environment)
            .and_then(|chunk| chunk.call::<Value>((name, file)));
        // A mod may catch the error, and try again.
        self.modules.borrow_mut().1.remove(&path);
        let value = result?;
        let value = if value.is_nil() { Value::Boolean(true) } else { value };
        self.modules.borrow_mut().1.insert(path, value.clone());
        Ok(value)
    }
}

fn read_option(name: String, declared: &mlua::Value, world: &World) -> mlua::Result<ModOption> {
    let spec =
        CheckedTable::new(declared, &format!("the option `{name}`"), &["default", "choices", "about"])?;
    let default = match spec.value("default")? {
        list @ mlua::Value::Table(_) => {
            OptionValue::List(names(&list)?.iter().map(|name| name.as_str().into()).collect())
        }
        // 1.0 must stay a fraction here, since it gives the type.
        mlua::Value::Number(number) => OptionValue::One(world::Value::Float(Float::new(number))),
        value => OptionValue::One(
            from_lua(&value, world)?
                .ok_or_else(|| unexpected(&format!("a `default` for `{name}`"), &value))?,
        ),
    };
    let about = spec.get("about", "text")?.unwrap_or_default();
    Ok(ModOption { name, default, choices: spec.names("choices")?.unwrap_or_default(), about })
}
