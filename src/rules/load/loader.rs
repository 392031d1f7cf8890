//! Runs a level's mods, and those that they need, each with globals of its own.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Lua, Table, Value};

use super::declared::Mod;
use super::files::{ModFiles, is_bundled, is_path};
use super::options::ModOption;
use super::switch::switch_off;
use crate::level::Level;
use crate::problem::{Problem, Source, did_you_mean};
use crate::rules::host::Host;
use crate::rules::lua::bitmaps::{Image, read_png};
use crate::rules::lua::spec::{STRAYS, Spec, entries, has_strays};
use crate::rules::lua::{self, ModLine, Sandbox, mistake, sandbox, warn_at};

/// The declarations that every level starts with.
const PRELUDE: &str = include_str!("prelude.lua");
/// How many files can be in the middle of a `require` at once.
const MAX_REQUIRE_DEPTH: usize = 32;

/// What the declaring functions share.
pub struct Loader {
    pub host: Rc<Host>,
    level: Arc<Level>,
    files: ModFiles,
    /// The mod that is loading.
    current: RefCell<Option<Mod>>,
    /// Its globals, and what `require` has given it. Nil marks a file that is still running.
    modules: RefCell<(Option<Table>, BTreeMap<PathBuf, Value>)>,
}

impl Loader {
    pub fn new(host: &Rc<Host>, level: &Arc<Level>, files: &ModFiles) -> Rc<Self> {
        let (current, modules) = Default::default();
        Rc::new(Self { host: host.clone(), level: level.clone(), files: files.clone(), current, modules })
    }

    /// A Lua state with the whole API, for a board of some size.
    pub fn sandbox(self: &Rc<Self>, size: (usize, usize)) -> Result<(Sandbox, Table), Problem> {
        let prepare = || {
            let sandbox = Sandbox::new(&self.host)?;
            self.install(&sandbox)?;
            let scratch = lua::install(&sandbox, &self.host, size)?;
            Ok((sandbox, scratch))
        };
        prepare().map_err(|error: mlua::Error| Problem::new(format!("cannot start Lua: {error}")))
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
        let loader = self.clone();
        globals.raw_set("image", lua.create_function(move |lua, name: String| loader.image(lua, &name))?)?;
        super::declare::install(lua, globals, self)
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

    /// Loads everything, and returns the mods in the order of their names.
    pub fn load(&self, sandbox: &Sandbox) -> Result<Vec<Mod>, Problem> {
        let level = &self.level;
        let mut mods = vec![self.run(sandbox, Source::new("<host>/prelude.lua", PRELUDE))?];
        let mut off = None;
        for rule in &level.puzzle.rules {
            let found = match rule.line {
                None if is_path(&rule.name) => self.files.open(Path::new(&rule.name)),
                _ => self.files.find(&rule.name, &level.origin.source.path),
            };
            let source =
                found.map_err(|problem| level.problem(rule.line, problem.message()).advise_as(&problem))?;
            let loaded = self.run(sandbox, source)?;
            if level.puzzle.switched_off.as_ref() == Some(&rule.name) {
                off = Some(loaded.name.clone());
            }
            self.add(&mut mods, loaded)?;
        }
        let mut fetched = Vec::new();
        while let Some((name, place)) = unmet_need(&mods, &fetched) {
            let found = self.files.find(&name, &level.origin.source.path);
            let source =
                found.map_err(|problem| self.host.problem(place, problem.message()).advise_as(&problem))?;
            self.add(&mut mods, self.run(sandbox, source)?)?;
            fetched.push(name);
        }
        mods.sort_by(|a, b| a.name.cmp(&b.name));
        self.check_settings(&mods)?;
        if let Some(name) = off {
            switch_off(&mut mods, &name)?;
        }
        Ok(mods)
    }

    /// Adds a mod. One that is named twice counts once, and a copy stands in for the bundled one.
    fn add(&self, mods: &mut Vec<Mod>, new: Mod) -> Result<(), Problem> {
        match mods.iter_mut().find(|known| known.name == new.name) {
            None => mods.push(new),
            Some(known) if is_bundled(&known.source.path) => *known = new,
            Some(known) if is_bundled(&new.source.path) || known.source.text == new.source.text => {}
            Some(known) => {
                let message =
                    format!("`{}` is also the name of the mod in {}", new.name, known.source.path.display());
                return Err(self
                    .host
                    .problem(new.place, message)
                    .advise("rename one with `mod(\"name\")`, or use only one"));
            }
        }
        Ok(())
    }

    fn run(&self, sandbox: &Sandbox, source: Arc<Source>) -> Result<Mod, Problem> {
        let (place, chunk) = self.host.sources.borrow_mut().add(source.clone());
        let name = source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (needs, options, declarations) = Default::default();
        self.current.replace(Some(Mod { name, source: source.clone(), place, needs, options, declarations }));
        self.host.budget.refill();
        let result = sandbox.tool("environment", ()).and_then(|environment: Table| {
            self.modules.replace((Some(environment.clone()), BTreeMap::new()));
            sandbox::compile(&sandbox.lua, &source.text, chunk, environment.clone())?.call::<()>(())?;
            sandbox.tool::<()>("freeze", environment)
        });
        let loaded = self.current.take().expect("only this function takes the mod");
        result.map(|()| loaded).map_err(|error| self.host.sources.borrow().explain(&error, place))
    }

    /// `mod(name, spec)`: returns the values of its options.
    fn name_mod(&self, lua: &Lua, (name, spec): (String, Value)) -> mlua::Result<Table> {
        let spec = Spec::new(&spec, "a mod", &["needs", "options"])?;
        let (values, world) = (lua.create_table()?, self.host.world.borrow());
        let mut options = Vec::new();
        for (key, declared) in spec.get("options", "a table")?.as_ref().map_or(Ok(Vec::new()), entries)? {
            let option = ModOption::read(key, &declared, &world.grid)?;
            values.raw_set(option.name.as_str(), option.value(&name, &self.level, &world.grid, lua)?)?;
            options.push(option);
        }
        let needs = spec.names("needs")?.unwrap_or_default();
        let mut current = self.current("mod")?;
        let place = ModLine::of_caller(lua).unwrap_or(current.place);
        if !current.needs.is_empty() || !current.options.is_empty() {
            warn_at(
                &self.host,
                place,
                "this `mod` discards the `needs` and `options` of an earlier one: call it once",
            );
        }
        if has_strays(&spec.value("needs")?) {
            warn_at(&self.host, place, STRAYS);
        }
        if let Some(option) = options.iter().find(|option| option.ignores_choices()) {
            warn_at(
                &self.host,
                place,
                &format!("`choices` is ignored, as the option `{}` is a list", option.name),
            );
        }
        current.place = place;
        (current.name, current.needs, current.options) = (name, needs, options);
        Ok(values)
    }

    /// `require(name)`: runs a file beside the mod, once.
    fn require(&self, lua: &Lua, name: &str) -> mlua::Result<Value> {
        let name = name.strip_suffix(".lua").unwrap_or(name);
        let file = if name.contains('/') {
            format!("{name}.lua")
        } else {
            format!("{}.lua", name.replace('.', "/"))
        };
        let (path, bytes) = self.files.beside(&self.current("require")?.source, &file)?;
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
        sandbox::spend(lua, &self.host, bytes.len() / 4)?;
        self.modules.borrow_mut().1.insert(path.clone(), Value::Nil);
        let source = Source::decode(&path, &bytes).0;
        let (_, chunk) = self.host.sources.borrow_mut().add(source.clone());
        let environment = self.modules.borrow().0.clone().expect("a mod is loading");
        let value: Value = sandbox::compile(lua, &source.text, chunk, environment)?.call(())?;
        let value = if value.is_nil() { Value::Boolean(true) } else { value };
        self.modules.borrow_mut().1.insert(path, value.clone());
        Ok(value)
    }

    /// `image(name)`: loads a PNG file beside the mod.
    fn image(&self, lua: &Lua, name: &str) -> mlua::Result<Image> {
        let (_, bytes) = self.files.beside(&self.current("image")?.source, name)?;
        let bitmap = read_png(&bytes).map_err(|why| {
            mistake(format!("cannot use `{name}` as a PNG image: {why}"), "save it again as a small PNG file")
        })?;
        sandbox::spend(lua, &self.host, bitmap.pixels.len() + bytes.len() / 4)?;
        Ok(Image(Arc::new(bitmap)))
    }

    /// Refuses a setting that no option takes.
    fn check_settings(&self, mods: &[Mod]) -> Result<(), Problem> {
        let level = &self.level;
        for setting in &level.puzzle.options {
            let (name, key) = (&setting.mod_name, &setting.key);
            match mods.iter().find(|loaded| loaded.name == *name) {
                Some(loaded) if loaded.options.iter().all(|option| option.name != *key) => {
                    let advice = did_you_mean(key, loaded.options.iter().map(|option| &option.name));
                    return Err(level
                        .problem(setting.line, format!("the mod `{name}` has no option `{key}`"))
                        .advise(advice));
                }
                Some(_) => {}
                // A pack's options may be meant for the mods of its other levels.
                None if setting.line.is_some() && self.is_a_mod(name) => {}
                None => {
                    let advice = match self.is_a_mod(name) {
                        true => Some(format!("add the mod `{name}` to the level's `rules`, or with `--mod`")),
                        false => did_you_mean(name, mods.iter().skip(1).map(|loaded| &loaded.name)),
                    };
                    return Err(level
                        .problem(
                            setting.line,
                            format!("an option is set for `{name}`, which is not among the rules"),
                        )
                        .advise(advice));
                }
            }
        }
        Ok(())
    }

    fn is_a_mod(&self, name: &str) -> bool {
        let source = &self.level.origin.source;
        self.files.find(name, &source.path).is_ok() || source.text.contains(&format!("{name}.lua"))
    }
}

/// A mod that is needed but not loaded, and where it is asked for.
fn unmet_need(mods: &[Mod], fetched: &[String]) -> Option<(String, ModLine)> {
    let needs = mods.iter().flat_map(|loaded| loaded.needs.iter().map(|name| (name, loaded.place)));
    let mut unmet =
        needs.filter(|(name, _)| !fetched.contains(name) && mods.iter().all(|loaded| loaded.name != **name));
    unmet.next().map(|(name, place)| (name.clone(), place))
}
