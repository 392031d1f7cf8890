//! Runs a level's mods, and those that they need.

use std::path::Path;

use super::claim::counting_mod;
use super::switch::{omit, switch_off};
use crate::level::Level;
use crate::problem::{Problem, Source, did_you_mean};
use crate::rules::host::Host;
use crate::rules::lua::Interpreter;
use crate::rules::mod_files::{ModFiles, is_bundled, is_path};
use crate::rules::model::{Mod, ModLine};

/// The declarations that every level starts with.
const PRELUDE: &str = include_str!("prelude.lua");

/// Finds and runs the mods of one level.
pub struct Loader<'a> {
    pub host: &'a Host,
    pub lua: &'a Interpreter,
    pub level: &'a Level,
    pub files: &'a ModFiles,
}

impl Loader<'_> {
    /// Loads everything, and returns the mods in the order of their names.
    pub fn load(&self) -> Result<Vec<Mod>, Problem> {
        let level = self.level;
        let mut mods = vec![self.lua.run(Source::new("<host>/prelude.lua", PRELUDE))?];
        let mut off = None;
        for rule in &level.puzzle.rules {
            let found = match (level.puzzle.embedded_mod_named(&rule.name), rule.line) {
                (Some(source), _) => Ok(source.clone()),
                (None, None) if is_path(&rule.name) => self.files.open(Path::new(&rule.name)),
                _ => self.files.find(&rule.name, &level.origin.source.path),
            };
            let source =
                found.map_err(|problem| level.problem(rule.line, problem.message()).advise_as(&problem))?;
            let loaded = self.lua.run(source)?;
            if level.puzzle.switched_off.as_ref() == Some(&rule.name) {
                off = Some(loaded.name.clone());
            }
            self.add(&mut mods, loaded)?;
        }
        let mut fetched = Vec::new();
        while let Some((name, place)) = unmet_need(&mods, &fetched) {
            let found = self.files.find(&name, &level.origin.source.path);
            let source = found
                .map_err(|problem| self.host.sources.problem(place, problem.message()).advise_as(&problem))?;
            self.add(&mut mods, self.lua.run(source)?)?;
            fetched.push(name);
        }
        mods.extend(counting_mod(level, self.lua)?);
        mods.sort_by(|a, b| a.name.cmp(&b.name));
        self.check_settings(&mods)?;
        if let Some(name) = off {
            switch_off(&mut mods, &name)?;
        }
        if let Some(part) = &level.puzzle.omitted {
            omit(&mut mods, part, self.host);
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
                    .sources
                    .problem(new.place, message)
                    .advise("rename one with `mod(\"name\")`, or use only one"));
            }
        }
        Ok(())
    }

    /// Refuses a setting that no option takes.
    fn check_settings(&self, mods: &[Mod]) -> Result<(), Problem> {
        let level = self.level;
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
