//! The pack that holds the user's new levels, and their copies of those that cannot be edited in place.

use std::mem;
use std::path::{Path, PathBuf};

use crate::app::model::Model;
use crate::app::playlist::Library;
use crate::files;
use crate::game::Sketch;
use crate::language::t;
use crate::level::{self, Level, Pack};
use crate::problem::{Problem, Source};

/// A level without what is only true of the original.
pub fn as_copy(level: &Level) -> Result<Level, Problem> {
    let mut copy =
        Level { id: None, par: None, records: Vec::new(), tests: Vec::new(), ..level::drawable(level)? };
    if let Some(rules) = &level.puzzle.embedded_mod {
        copy.puzzle.embed_mod(Source::new(name_of_copy(rules), &rules.text));
    }
    for rule in &mut copy.puzzle.rules {
        rule.name = rule.name.trim_start_matches("../").to_owned();
    }
    Ok(copy)
}

/// The file name for a copy of an embedded mod. Each version of a game's rules has its own.
fn name_of_copy(rules: &Source) -> String {
    format!("rules-{:08x}.lua", level::fnv1a(rules.text.as_bytes()) as u32)
}

/// Opens the pack. If it does not exist yet, it is made of `levels`, which are then taken.
pub fn open(model: &Model, levels: &mut Vec<Level>) -> Result<Library, Problem> {
    let (files, path) = (model.playlist.library().disk(), path(model)?);
    if files.entry(&path).is_err() {
        let pack = Pack { title: t!("my-levels"), levels: mem::take(levels), ..Pack::default() };
        files::create(&*files, &path, level::write(&pack, &path)?.0.as_bytes())?;
    }
    Library::open(files, &path, None)
}

/// Copies what a level loads from beside its file to beside the pack.
pub fn copy_mods(model: &Model, level: &Level) -> Result<(), Problem> {
    let (files, mods) = (&*model.playlist.library().disk(), model.playlist.library().mod_files());
    // Loading the level records which files it needs.
    Sketch::new(level, &mods);
    let (from, to) = (level.origin.source.path.with_file_name(""), path(model)?);
    let is_shared = |path: &Path| files.mod_folder().is_some_and(|folder| path.starts_with(folder));
    let authors = mods.mod_folder().unwrap_or(from.clone());
    let embedded = level.puzzle.embedded_mod.as_ref();
    let embedded = embedded.map(|rules| (from.join(name_of_copy(rules)), rules.text.as_bytes().into()));
    for (path, bytes) in mods.loaded().into_iter().filter(|(path, _)| !is_shared(path)).chain(embedded) {
        let name = [&from, &authors, from.parent().unwrap_or(&from)]
            .iter()
            .find_map(|folder| path.strip_prefix(folder).ok())
            .unwrap_or(&path);
        let copy = to.with_file_name(name.strip_prefix("..").unwrap_or(name));
        match files.read(&copy, u64::MAX) {
            Ok(old) if *old == *bytes => {}
            Ok(_) => {
                let message = format!("this differs from {}, which the level needs", path.display());
                return Err(Problem::in_file(&copy, message).advise("rename one of them"));
            }
            Err(_) => files::create(files, &copy, &bytes)?,
        }
    }
    Ok(())
}

fn path(model: &Model) -> Result<PathBuf, Problem> {
    model.own_pack().ok_or_else(|| Problem::new("there is no home folder to keep your own levels in"))
}
