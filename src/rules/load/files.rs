//! Where mods are looked for, and what has been read from there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::problem::{Problem, Source, did_you_mean};
use crate::rules::lua::bundled::BUNDLED;

/// The folder that errors name for a bundled mod.
const BUNDLED_FOLDER: &str = "<bundled>";
/// The largest file that a mod can be or load, in bytes.
const MAX_FILE: u64 = 16 << 20;

/// The bytes of a file, `None` if there is none, or why it cannot be read.
type Contents = Result<Option<Arc<[u8]>>, String>;

/// Finds and reads mods. Each path is read once, so all clones see the same version of it.
#[derive(Clone, Debug)]
pub struct ModFiles {
    on_disk: bool,
    seen: Arc<Mutex<BTreeMap<PathBuf, Contents>>>,
}

impl ModFiles {
    /// Looks beside the level file, then in the user's mod folder, then among the bundled mods.
    pub fn on_disk() -> Self {
        Self { on_disk: true, seen: Arc::default() }
    }

    /// Looks for names only among the bundled mods.
    pub fn bundled_only() -> Self {
        Self { on_disk: false, seen: Arc::default() }
    }

    /// Every path that has been looked at, found or not.
    pub(crate) fn consulted(&self) -> Vec<PathBuf> {
        self.seen().keys().cloned().collect()
    }

    /// Whether any of them is different now.
    pub(crate) fn changed(&self) -> bool {
        self.seen().iter().any(|(path, contents)| read(path) != *contents)
    }

    /// The mod that a level file names. It cannot be outside the level's folder and the mod folders.
    pub(crate) fn find(&self, name: &str, level_file: &Path) -> Result<Arc<Source>, Problem> {
        let folders = self.folders(level_file);
        if is_path(name) {
            let path = folder_of(level_file).join(name);
            if !self.on_disk || !is_within_reach(&path, level_file) {
                return Err(out_of_reach(name));
            }
            return self.open(&path);
        }
        let file = format!("{name}.lua");
        for folder in &folders {
            let path = folder.join(&file);
            if let Some(source) = self.source(&path)? {
                if !is_within_reach(&path, level_file) {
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

    /// A mod at a path that the user chose.
    pub(crate) fn open(&self, path: &Path) -> Result<Arc<Source>, Problem> {
        self.source(path)?.ok_or_else(|| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let siblings = mods_in(folder_of(path)).into_iter().map(|name| name + ".lua");
            Problem::new(format!("there is no file `{}`", path.display()))
                .advise(did_you_mean(&name, siblings))
        })
    }

    /// A file in a mod's own folder tree, with its path.
    pub(crate) fn beside(&self, owner: &Source, name: &str) -> Result<(PathBuf, Arc<[u8]>), Problem> {
        let (folder, path) = (folder_of(&owner.path), folder_of(&owner.path).join(name));
        let bytes = if is_bundled(&owner.path) {
            BUNDLED.get_file(name).map(|file| file.contents().into())
        } else if is_inside(&path, folder) || is_users_own(&path, folder) {
            self.bytes(&path)?
        } else {
            return Err(Problem::new(format!("`{name}` is outside the mod's folder"))
                .advise("put the file itself, not a link, beside the mod"));
        };
        Ok((path, bytes.ok_or_else(|| Problem::new(format!("there is no file `{name}` beside this mod")))?))
    }

    /// The names of all the mods that a level file could ask for, in order.
    pub(crate) fn names(&self, level_file: &Path) -> Vec<String> {
        let mut names: Vec<_> = self.folders(level_file).iter().flat_map(|folder| mods_in(folder)).collect();
        names.extend(BUNDLED.files().filter_map(|file| mod_name(file.path())));
        names.sort();
        names.dedup();
        names
    }

    fn folders(&self, level_file: &Path) -> Vec<PathBuf> {
        if !self.on_disk {
            return Vec::new();
        }
        let own = folder_of(level_file);
        [own.to_owned(), own.join("scripts"), above(own).join("scripts")]
            .into_iter()
            .chain(user_folder())
            .collect()
    }

    fn source(&self, path: &Path) -> Result<Option<Arc<Source>>, Problem> {
        Ok(self.bytes(path)?.map(|bytes| Source::decode(path, &bytes).0))
    }

    fn bytes(&self, path: &Path) -> Result<Option<Arc<[u8]>>, Problem> {
        let contents = self.seen().entry(path.to_owned()).or_insert_with(|| read(path)).clone();
        contents.map_err(|why| Problem::new(format!("cannot read `{}`: {why}", path.display())))
    }

    fn seen(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Contents>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where a user keeps mods for all levels.
pub fn user_folder() -> Option<PathBuf> {
    crate::folders::of_user().map(|dirs| dirs.data_dir().join("mods"))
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

fn read(path: &Path) -> Contents {
    match fs::metadata(path) {
        Ok(found) if found.is_file() && found.len() > MAX_FILE => {
            Err(format!("the limit is {} MiB", MAX_FILE >> 20))
        }
        Ok(found) if found.is_file() => {
            fs::read(path).map(|bytes| Some(bytes.into())).map_err(|error| error.to_string())
        }
        _ => Ok(None),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

fn mods_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries.filter_map(|entry| mod_name(&entry.path())).collect()
}

fn mod_name(path: &Path) -> Option<String> {
    (path.extension()? == "lua").then_some(path.file_stem()?.to_string_lossy().into_owned())
}

fn above(folder: &Path) -> PathBuf {
    if folder.file_name().is_some() { folder_of(folder).to_owned() } else { folder.join("..") }
}

/// Whether a level may load a file. A `scripts` folder that is a link leads out like any other.
fn is_within_reach(path: &Path, level_file: &Path) -> bool {
    let own = folder_of(level_file);
    let beside = resolve(&above(own)).zip(resolve(path));
    is_inside(path, own)
        || beside.is_some_and(|(above, path)| path.starts_with(above.join("scripts")))
        || user_folder().is_some_and(|folder| is_inside(path, &folder) || is_users_own(path, &folder))
}

/// Whether a path leads straight down from a folder among the user's mods, whose links are trusted.
fn is_users_own(path: &Path, folder: &Path) -> bool {
    user_folder().is_some_and(|own| folder.starts_with(own))
        && path.starts_with(folder)
        && path.components().all(|part| part != Component::ParentDir)
}

fn out_of_reach(name: &str) -> Problem {
    let advice =
        "put the file itself in the level's folder, in a `scripts` folder beside that, or in your mod folder";
    Problem::new(format!("`{name}` is outside the folders that a level can load from")).advise(advice)
}

/// Whether a path lies in a folder's tree, once links and `..` are followed.
fn is_inside(path: &Path, folder: &Path) -> bool {
    resolve(path).zip(resolve(folder)).is_some_and(|(path, folder)| path.starts_with(folder))
}

/// The real path, even of a file that is yet to be created.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = Path::new(".").join(path);
    let (known, real) = path.ancestors().find_map(|known| Some((known, known.canonicalize().ok()?)))?;
    let rest = path.strip_prefix(known).ok()?;
    rest.components().all(|part| matches!(part, Component::Normal(_))).then(|| real.join(rest))
}
