//! From a level's list of mods to a rulebook and a populated world.

mod board;
mod catalog;
mod claim;
mod ignored;
mod legend;
mod loader;
mod merge;
mod patterns;
mod switch;

use std::rc::Rc;
use std::sync::Arc;

pub use catalog::Listing;
pub use legend::Legend;

use super::host::Host;
use super::lua::Interpreter;
use super::mod_files::{ModFiles, is_bundled};
use super::model::{Mod, ModOption, Rulebook};
use crate::level::{Level, ModPart, Puzzle};
use crate::problem::Problem;
use crate::world::{Vocabulary, World};
use board::populate;
use loader::Loader;

/// Runs a level's mods, and places its things. No hook has run yet.
pub fn load(
    level: &Arc<Level>,
    files: &ModFiles,
) -> Result<(Rc<Host>, Interpreter, LoadedMods, Legend), Problem> {
    let host = Rc::new(Host::new(level.width() * level.height()));
    let lua = Interpreter::new(&host, level, files)?;
    let mods = Loader { host: &host, lua: &lua, level, files }.load()?;
    let (book, vocabulary) = merge::merge(&mods, level, &host)?;
    let glyphs = Legend::of_mods(&mods, &host, &book, &vocabulary)?;
    let loaded = LoadedMods { level: level.clone(), mods, glyphs, warnings: host.sources.warnings().len() };
    let (legend, world) = loaded.build_world(level, &host, &book, vocabulary)?;
    host.begin(book, world);
    Ok((host, lua, loaded, legend))
}

/// The options that a level's mods declare, each with the name of its mod.
pub fn declared_options(level: &Arc<Level>, files: &ModFiles) -> Result<Vec<(String, ModOption)>, Problem> {
    let host = Rc::new(Host::new(level.width() * level.height()));
    let lua = Interpreter::new(&host, level, files)?;
    let mods = Loader { host: &host, lua: &lua, level, files }.load()?;
    Ok(mods.iter().flat_map(|it| it.options.iter().map(|option| (it.name.clone(), option.clone()))).collect())
}

/// What is kept of a load, to build other boards under the same rules.
#[derive(Debug)]
pub struct LoadedMods {
    /// The level that the mods were run for.
    level: Arc<Level>,
    mods: Vec<Mod>,
    glyphs: Legend,
    /// How many warnings the mods had given by then.
    warnings: usize,
}

impl LoadedMods {
    pub fn build_world(
        &self,
        level: &Level,
        host: &Host,
        book: &Rulebook,
        vocabulary: Vocabulary,
    ) -> Result<(Legend, World), Problem> {
        host.sources.keep_warnings(self.warnings);
        ignored::Merged { mods: &self.mods, level, book, vocabulary: &vocabulary }.warn_of_ignored(host);
        let legend = self.glyphs.with_own(level, book, &vocabulary)?;
        let world = populate(level, book, &legend, vocabulary)?;
        Ok((legend, world))
    }

    pub fn own_parts(&self, host: &Host) -> Vec<ModPart> {
        switch::own_parts(&self.mods, host)
    }

    /// Whether all its mods come with the program. The first is always the built-in prelude.
    pub fn is_bundled(&self) -> bool {
        self.mods[1..].iter().all(|it| is_bundled(&it.source.path))
    }

    /// Whether loading another level's mods would give the same.
    pub fn can_be_reused_for(&self, level: &Level) -> bool {
        let (own, other) = (&self.level.puzzle, &level.puzzle);
        let size = |level: &Level| (level.width(), level.height());
        Arc::ptr_eq(&self.level.origin.source, &level.origin.source)
            && rules(own).eq(rules(other))
            && options(own).eq(options(other))
            && (&own.switched_off, &own.standings) == (&other.switched_off, &other.standings)
            && (&own.avoided, &own.omitted) == (&other.avoided, &other.omitted)
            && qualified_kinds(own).eq(qualified_kinds(other))
            && (self.ignore_size() || size(&self.level) == size(level))
    }

    /// Whether no mod reads the board's size. A user's might, but no bundled or generated one does.
    fn ignore_size(&self) -> bool {
        let embedded = self.level.puzzle.embedded_mod.as_ref();
        let is_embedded = |source| embedded.is_some_and(|embedded| Arc::ptr_eq(embedded, source));
        self.mods[1..].iter().all(|it| is_bundled(&it.source.path) || is_embedded(&it.source))
    }
}

fn rules(puzzle: &Puzzle) -> impl Iterator<Item = impl PartialEq> {
    puzzle.rules.iter().map(|rule| (&rule.name, rule.line.is_some()))
}

fn options(puzzle: &Puzzle) -> impl Iterator<Item = impl PartialEq> {
    puzzle.options.iter().map(|it| (&it.mod_name, &it.key, &it.value, it.line.is_some()))
}

/// The names such as `ice.ice`, which settle a clash between mods.
fn qualified_kinds(puzzle: &Puzzle) -> impl Iterator<Item = &String> {
    puzzle.legend.values().flatten().map(|spec| &spec.kind).filter(|kind| kind.contains('.'))
}
