//! The pack that holds the user's new levels, and their copies of those that cannot be edited in place.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::playlist::Library;
use crate::files::{self, Files};
use crate::game::Sketch;
use crate::language::t;
use crate::level::{self, Level, Origin, Pack, Puzzle};
use crate::problem::Problem;
use crate::rules::ModFiles;

const BLANK: &str =
    "map = '''\n#########\n#       #\n#       #\n# @ $ . #\n#       #\n#       #\n#########\n'''";

/// Where that pack is, whether or not it exists yet.
pub fn own_pack(files: &dyn Files) -> Option<PathBuf> {
    files.user_folder().map(|folder| folder.join("levels").join("my-levels.toml"))
}

/// A small room to start from.
pub fn blank() -> Level {
    let mut level =
        Pack::parse(Path::new("new.toml"), BLANK.as_bytes()).expect("a test opens it").levels.remove(0);
    level.description.title = t!("editor-new-level");
    level
}

/// That room under the rules of another level. It is empty unless they have Sokoban's things.
pub fn blank_like(level: &Level) -> Level {
    let mut blank = Level { origin: Origin { fault: None, ..level.origin.clone() }, ..blank() };
    let Puzzle { rules, options, legend, .. } = level.puzzle.clone();
    if rules.iter().all(|rule| rule.name != "sokoban") {
        blank.puzzle.rows.iter_mut().for_each(|row| row.glyphs = row.glyphs.replace(['@', '$', '.'], " "));
    }
    blank.puzzle = Puzzle { rules, options, legend, ..blank.puzzle };
    blank
}

/// A level without what is only true of the original.
pub fn as_copy(level: &Level) -> Result<Level, Problem> {
    let mut copy =
        Level { id: None, par: None, records: Vec::new(), tests: Vec::new(), ..level::drawable(level)? };
    for rule in &mut copy.puzzle.rules {
        rule.name = rule.name.trim_start_matches("../").to_owned();
    }
    Ok(copy)
}

/// Opens the pack. If it does not exist yet, it is made of `levels`, which are then taken.
pub fn open(files: Arc<dyn Files>, levels: &mut Vec<Level>) -> Result<Library, Problem> {
    let path = own_pack(&*files).ok_or_else(no_folder)?;
    if files.entry(&path).is_err() {
        let pack = Pack { title: t!("my-levels"), levels: mem::take(levels), ..Pack::default() };
        files::create(&*files, &path, level::write(&pack, &path)?.0.as_bytes())?;
    }
    Library::open(files, &path, None)
}

/// Copies what a level loads from beside its file to beside the pack. `mods` has read nothing yet.
pub fn copy_mods(files: &dyn Files, level: &Level, mods: &ModFiles) -> Result<(), Problem> {
    Sketch::new(level, mods);
    let (from, to) = (level.origin.source.path.with_file_name(""), own_pack(files).ok_or_else(no_folder)?);
    let is_shared = |path: &Path| files.mod_folder().is_some_and(|folder| path.starts_with(folder));
    let authors = mods.mod_folder().unwrap_or(from.clone());
    for (path, bytes) in mods.loaded().into_iter().filter(|(path, _)| !is_shared(path)) {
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

fn no_folder() -> Problem {
    Problem::new("there is no home folder to keep your own levels in")
}
