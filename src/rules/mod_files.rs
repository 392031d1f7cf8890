//! Where mods are looked for, and what has been read from there.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use include_dir::{Dir, include_dir};

use super::media::MediaBudget;
use crate::files::{Entry, Files, MemoryFiles};
use crate::problem::{Problem, Source, did_you_mean};

/// The mods that come with the program.
static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
/// The folder that errors name for a bundled mod.
const BUNDLED_FOLDER: &str = "<bundled>";
/// The largest file that a mod can be or load, in bytes.
const MAX_FILE: u64 = 16 << 20;
/// The largest sound or font. Ten minutes of music at CD quality fit.
const MAX_LARGE_FILE: u64 = 128 << 20;
const LARGE_EXTENSIONS: [&str; 5] = ["wav", "ogg", "ttf", "otf", "ttc"];

/// The bytes of a file, `None` if there is none, or why it cannot be read.
type Contents = Result<Option<Arc<[u8]>>, String>;
/// The path and the bytes of a file.
type FoundFile = (PathBuf, Arc<[u8]>);

/// Finds and reads mods. Each path is read once, so all clones see the same version of it.
#[derive(Clone, Debug)]
pub struct ModFiles {
    files: Arc<dyn Files>,
    /// Whether a level can name mods other than the bundled ones.
    searches: bool,
    seen: Arc<Mutex<BTreeMap<PathBuf, Contents>>>,
    /// What the game's own pictures and sounds leave for those of a level's mods.
    media_budget: MediaBudget,
}

impl ModFiles {
    /// Looks beside the level file, then in the user's mod folder, then among the bundled mods.
    pub(crate) fn new(files: Arc<dyn Files>) -> Self {
        Self { files, searches: true, seen: Arc::default(), media_budget: MediaBudget::default() }
    }

    /// Looks for names only among the bundled mods.
    pub fn bundled_only() -> Self {
        Self::new(Arc::new(MemoryFiles::default())).without_search()
    }

    /// Stops looking for mods in folders, for levels that are in none. A path that the user chose is still read.
    pub(crate) fn without_search(self) -> Self {
        Self { searches: false, ..self }
    }

    pub(crate) fn with_media_budget(self, media_budget: MediaBudget) -> Self {
        Self { media_budget, ..self }
    }

    pub(crate) fn media_budget(&self) -> MediaBudget {
        self.media_budget
    }

    /// Where the mods for all levels are kept.
    pub(crate) fn mod_folder(&self) -> Option<PathBuf> {
        self.files.mod_folder()
    }

    /// Every path that has been looked at, found or not.
    pub(crate) fn consulted(&self) -> Vec<PathBuf> {
        self.seen().keys().cloned().collect()
    }

    /// The files that have been found, with their content.
    pub(crate) fn loaded(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        self.seen()
            .iter()
            .filter_map(|(path, contents)| Some((path.clone(), contents.clone().ok()??)))
            .collect()
    }

    /// Whether any path that has been looked at has other content now.
    pub(crate) fn changed(&self) -> bool {
        self.seen().iter().any(|(path, contents)| read(&*self.files, path) != *contents)
    }

    /// Finds the mod that a level file names. It cannot be outside the level's folder and the mod folders.
    pub(crate) fn find(&self, name: &str, level_file: &Path) -> Result<Arc<Source>, Problem> {
        let folders = self.folders(level_file);
        if is_path(name) {
            let path = folder_of(level_file).join(name);
            if !self.searches || !is_within_reach(&*self.files, &path, level_file) {
                return Err(out_of_reach(name));
            }
            return self.open(&path);
        }
        let file = format!("{name}.lua");
        for folder in &folders {
            let path = folder.join(&file);
            if let Some(source) = self.source(&path)? {
                if !is_within_reach(&*self.files, &path, level_file) {
                    return Err(out_of_reach(&file));
                }
                return Ok(source);
            }
        }
        let unknown = || {
            Problem::new(format!("unknown mod `{name}`")).advise(did_you_mean(name, self.names(level_file)))
        };
        bundled(&file).ok_or_else(unknown)
    }

    /// Reads a mod at a path that the user chose.
    pub(crate) fn open(&self, path: &Path) -> Result<Arc<Source>, Problem> {
        Ok(Source::decode(path, &self.open_bytes(path)?).0)
    }

    /// Reads a file at a path that the user chose.
    pub(crate) fn open_bytes(&self, path: &Path) -> Result<Arc<[u8]>, Problem> {
        self.bytes(path)?.ok_or_else(|| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let siblings = mods_in(&*self.files, folder_of(path)).into_iter().map(|name| name + ".lua");
            Problem::new(format!("there is no file `{}`", path.display()))
                .advise(did_you_mean(&name, siblings))
        })
    }

    /// Reads a file in a mod's own folder tree, with its path.
    pub(crate) fn beside(&self, owner: &Source, name: &str) -> Result<FoundFile, Problem> {
        self.find_beside(owner, name)?
            .ok_or_else(|| Problem::new(format!("there is no file `{name}` beside this mod")))
    }

    /// Reads a file in a mod's own folder tree with its path, or `None` if there is none.
    pub(crate) fn find_beside(&self, owner: &Source, name: &str) -> Result<Option<FoundFile>, Problem> {
        let (folder, path) = (folder_of(&owner.path), folder_of(&owner.path).join(name));
        let bytes = if is_bundled(&owner.path) {
            BUNDLED.get_file(name).map(|file| file.contents().into())
        } else if is_inside(&*self.files, &path, folder) || is_users_own(&*self.files, &path, folder) {
            self.bytes(&path)?
        } else {
            return Err(Problem::new(format!("`{name}` is outside the mod's folder"))
                .advise("put the file itself, not a link, beside the mod"));
        };
        Ok(bytes.map(|bytes| (path, bytes)))
    }

    /// Reads a file in a folder's tree, unless there is none or a link leads out.
    pub(crate) fn inside(&self, folder: &Path, name: &str) -> Result<Option<Arc<[u8]>>, Problem> {
        let path = folder.join(name);
        if is_inside(&*self.files, &path, folder) { self.bytes(&path) } else { Ok(None) }
    }

    /// The names of all the mods that a level file could ask for, in order.
    pub(crate) fn names(&self, level_file: &Path) -> Vec<String> {
        let mut names: Vec<_> =
            self.folders(level_file).iter().flat_map(|folder| mods_in(&*self.files, folder)).collect();
        names.extend(BUNDLED.files().filter_map(|file| mod_name(file.path())));
        names.sort();
        names.dedup();
        names
    }

    fn folders(&self, level_file: &Path) -> Vec<PathBuf> {
        if !self.searches {
            return Vec::new();
        }
        let own = folder_of(level_file);
        [own.to_owned(), own.join("scripts"), above(own).join("scripts")]
            .into_iter()
            .chain(self.files.mod_folder())
            .collect()
    }

    fn source(&self, path: &Path) -> Result<Option<Arc<Source>>, Problem> {
        Ok(self.bytes(path)?.map(|bytes| Source::decode(path, &bytes).0))
    }

    fn bytes(&self, path: &Path) -> Result<Option<Arc<[u8]>>, Problem> {
        let contents = self.seen().entry(path.to_owned()).or_insert_with(|| read(&*self.files, path)).clone();
        contents.map_err(|why| Problem::new(format!("cannot read `{}`: {why}", path.display())))
    }

    fn seen(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Contents>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a rule names a file, not a mod.
pub fn is_path(name: &str) -> bool {
    name.to_lowercase().ends_with(".lua") || name.contains(['/', '\\'])
}

pub fn is_bundled(path: &Path) -> bool {
    path.starts_with(BUNDLED_FOLDER)
}

fn bundled(file: &str) -> Option<Arc<Source>> {
    Some(Source::decode(Path::new(BUNDLED_FOLDER).join(file), BUNDLED.get_file(file)?.contents()).0)
}

fn read(files: &dyn Files, path: &Path) -> Contents {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let limit =
        if LARGE_EXTENSIONS.iter().any(|&large| extension == large) { MAX_LARGE_FILE } else { MAX_FILE };
    match files.entry(path) {
        Ok(Entry::File { size, .. }) if size > limit => Err(format!("the limit is {} MiB", limit >> 20)),
        Ok(Entry::File { .. }) => {
            files.read(path, limit).map(|bytes| Some(bytes.into())).map_err(|error| error.to_string())
        }
        _ => Ok(None),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

fn mods_in(files: &dyn Files, folder: &Path) -> Vec<String> {
    files
        .list(&Path::new(".").join(folder))
        .unwrap_or_default()
        .iter()
        .filter_map(|path| mod_name(path))
        .collect()
}

fn mod_name(path: &Path) -> Option<String> {
    (path.extension()? == "lua").then_some(path.file_stem()?.to_string_lossy().into_owned())
}

fn above(folder: &Path) -> PathBuf {
    if folder.file_name().is_some() { folder_of(folder).to_owned() } else { folder.join("..") }
}

/// Whether a level may load a file. A `scripts` folder that is a link leads out like any other.
fn is_within_reach(files: &dyn Files, path: &Path, level_file: &Path) -> bool {
    let own = folder_of(level_file);
    let beside = resolve(files, &above(own)).zip(resolve(files, path));
    is_inside(files, path, own)
        || beside.is_some_and(|(above, path)| path.starts_with(above.join("scripts")))
        || files
            .mod_folder()
            .is_some_and(|folder| is_inside(files, path, &folder) || is_users_own(files, path, &folder))
}

/// Whether a path leads straight down from a folder among the user's mods, whose links are trusted.
fn is_users_own(files: &dyn Files, path: &Path, folder: &Path) -> bool {
    files.mod_folder().is_some_and(|own| folder.starts_with(own))
        && path.starts_with(folder)
        && path.components().all(|part| part != Component::ParentDir)
}

fn out_of_reach(name: &str) -> Problem {
    let advice =
        "put the file itself in the level's folder, in a `scripts` folder beside that, or in your mod folder";
    Problem::new(format!("`{name}` is outside the folders that a level can load from")).advise(advice)
}

/// Whether a path lies in a folder's tree, once links and `..` are followed.
fn is_inside(files: &dyn Files, path: &Path, folder: &Path) -> bool {
    resolve(files, path).zip(resolve(files, folder)).is_some_and(|(path, folder)| path.starts_with(folder))
}

/// The real path, even of a file that is yet to be created.
fn resolve(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    let path = Path::new(".").join(path);
    let (known, real) = path.ancestors().find_map(|known| Some((known, files.real_path(known).ok()?)))?;
    let rest = path.strip_prefix(known).ok()?;
    rest.components().all(|part| matches!(part, Component::Normal(_))).then(|| real.join(rest))
}
