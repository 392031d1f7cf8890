//! The open level files, and the game that they make up, if they do.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::app::campaign::{Campaign, level_faults, mod_faults};
use crate::app::workspace::{Document, Refresh, Workspace};
use crate::files::Files;
use crate::game::verify;
use crate::language::{t, translated};
use crate::level::archive::Archive;
use crate::level::manifest::{BUILT_IN, FILE_NAME, Manifest};
use crate::level::{self, Level, Pack, Standing, Standings};
use crate::problem::Problem;
use crate::rules::ModFiles;

/// The levels of a game, a file, a folder or a paste, in one row. Never empty.
pub struct Library {
    /// The platform's files.
    disk: Arc<dyn Files>,
    /// Where its levels and their mods are read from: the disk, or an archive.
    source: Arc<dyn Files>,
    /// The file or folder that was opened. `None` for packs that are not on disk.
    root: Option<PathBuf>,
    campaign: Campaign,
    pub workspace: Workspace,
    /// The faults of the game as a whole.
    faults: Vec<Problem>,
}

impl Library {
    pub fn builtin(disk: Arc<dyn Files>) -> Self {
        Self::packed(disk, Archive::built_in()).expect("a test opens it")
    }

    /// The game in an archive.
    pub fn packed(disk: Arc<dyn Files>, archive: Archive) -> Result<Self, Problem> {
        let (source, root) = archive.mount(disk.clone());
        Ok(Self { disk, root: None, ..Self::read(source, &root, Some(root.join(FILE_NAME)), None)? })
    }

    /// Packs that are in no file. They can use only the bundled mods.
    pub fn of(disk: Arc<dyn Files>, packs: Vec<Pack>) -> Self {
        let (source, workspace) = (disk.clone(), Workspace::of(disk.clone(), packs));
        Self { disk, source, root: None, campaign: Campaign::plain(), workspace, faults: Vec::new() }
    }

    /// Opens a game, a file or a folder, in any encoding that the user has named.
    /// It fails only if a manifest does not load, or not one level file.
    pub fn open(
        disk: Arc<dyn Files>,
        root: &Path,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Problem> {
        let manifest = Manifest::find(&*disk, root);
        Self::read(disk, root, manifest, encoding)
    }

    fn read(
        source: Arc<dyn Files>,
        root: &Path,
        manifest: Option<PathBuf>,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Problem> {
        let campaign =
            manifest.map_or_else(|| Ok(Campaign::plain()), |path| Campaign::read(&source, &path))?;
        let paths = if campaign.manifest.is_game() {
            campaign.pack_paths()
        } else {
            level::files_in(&*source, root)?
        };
        let workspace = Workspace::open(source.clone(), &paths, encoding);
        let mut library =
            Self { root: Some(root.to_owned()), campaign, workspace, ..Self::of(source, Vec::new()) };
        library.find_faults();
        if library.documents().iter().all(|file| file.problem().is_some()) {
            let first =
                library.faults.pop().or(library.documents().first().and_then(Document::problem).cloned());
            return Err(first.unwrap_or_else(|| Problem::in_file(root, "this folder holds no level files")));
        }
        Ok(library)
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn is_game(&self) -> bool {
        self.campaign.manifest.is_game()
    }

    /// What is wrong with the game as a whole.
    pub fn faults(&self) -> &[Problem] {
        &self.faults
    }

    /// The game's faults, with those that take longer to find. `mods` has read the rules of its levels.
    pub fn audit(&self, mods: &ModFiles) -> Vec<Problem> {
        let is_loaded = self.documents().iter().all(|file| file.problem().is_none());
        let named = match self.all_open() {
            Some(ids) if is_loaded => mod_faults(mods, &ids),
            _ => Vec::new(),
        };
        let shown = self.campaign.showpiece.iter().flat_map(|level| verify(level, mods).faults).collect();
        [self.faults.clone(), shown, self.campaign.music_faults(), named].concat()
    }

    /// What mods are told when a game is checked.
    pub fn all_open(&self) -> Option<Arc<Standings>> {
        let ids = self.workspace.levels().filter_map(|open| open.level.id.clone());
        self.is_game().then(|| Arc::new(ids.map(|id| (id, Standing::Open)).collect()))
    }

    /// The paths of its level files.
    pub fn file_paths(&self) -> impl Iterator<Item = &Path> {
        self.documents().iter().map(Document::path)
    }

    /// The index of the level with a number, which counts from 1.
    pub fn index_of(&self, number: usize) -> Result<usize, Problem> {
        let count = self.documents().iter().map(|file| file.level_count()).sum();
        let index = number.checked_sub(1).filter(|&index| index < count);
        index.ok_or_else(|| Problem::new(format!("there is no level {number}: the last is {count}")))
    }

    pub fn disk(&self) -> Arc<dyn Files> {
        self.disk.clone()
    }

    pub fn levels(&self) -> Vec<Rc<Level>> {
        self.workspace.levels().map(|open| open.level).collect()
    }

    /// The title of each file, with the indices of its levels. In a plain folder, a row of files of one level each is one pack.
    pub fn packs(&self) -> impl Iterator<Item = (String, Range<usize>)> {
        self.documents()
            .chunk_by(|a, b| !self.is_game() && a.level_count() == 1 && b.level_count() == 1)
            .scan(0, |next, files| {
                let first = std::mem::replace(
                    next,
                    *next + files.iter().map(|file| file.level_count()).sum::<usize>(),
                );
                Some((if let [file] = files { self.words(&file.name()) } else { self.name() }, first..*next))
            })
    }

    /// The title of the pack that holds the level with an index, and the indices of its levels.
    pub fn pack_of(&self, index: usize) -> (String, Range<usize>) {
        self.packs().find(|(_, levels)| levels.contains(&index)).unwrap_or_default()
    }

    /// What the player knows these levels as.
    pub fn name(&self) -> String {
        let Manifest { title, id, .. } = &*self.campaign.manifest;
        match (self.documents(), &self.root) {
            _ if self.is_built_in() => t!("built-in-levels"),
            _ if self.is_game() => self.words(if title.is_empty() { id } else { title }),
            ([_, _, ..], Some(folder)) => {
                folder.file_name().unwrap_or(folder.as_os_str()).display().to_string()
            }
            (files, _) => files[0].name(),
        }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn is_on_disk(&self) -> bool {
        self.root.is_some()
    }

    pub fn is_built_in(&self) -> bool {
        !self.is_on_disk() && self.campaign.manifest.id == BUILT_IN
    }

    /// A text of a level, in the player's language if its game has that.
    pub fn words(&self, text: &str) -> String {
        if self.is_game() { translated(text) } else { text.to_owned() }
    }

    /// Why the file of a level no longer loads.
    pub fn problem(&self, level: &Level) -> Option<&Problem> {
        self.document_of(level)?.problem()
    }

    /// The warnings about the file of a level.
    pub fn warnings(&self, level: &Level) -> &[Problem] {
        self.document_of(level).map_or(&[], Document::warnings)
    }

    /// Whether edits of a level go to its own file.
    pub fn is_editable(&self, level: &Level) -> bool {
        self.is_on_disk() && self.document_of(level).is_some_and(Document::is_editable)
    }

    pub fn document_of(&self, level: &Level) -> Option<&Document> {
        self.workspace.document(&level.origin.source.path)
    }

    /// A fresh view of the mods that these levels may use.
    pub fn mod_files(&self) -> ModFiles {
        let mods = ModFiles::new(self.source.clone()).with_media_budget(self.campaign.media_budget);
        if self.is_on_disk() || self.is_game() { mods } else { mods.without_search() }
    }

    /// The files and the folder whose changes matter.
    pub fn paths(&self) -> Vec<PathBuf> {
        let Some(root) = &self.root else { return Vec::new() };
        self.file_paths()
            .map(Path::to_owned)
            .chain(self.campaign.files.consulted())
            .chain([root.clone()])
            .collect()
    }

    /// Whether `refresh` would find anything different.
    pub fn is_stale(&self, in_use: &Path) -> bool {
        let Some(root) = &self.root else { return false };
        self.campaign.files.changed() || self.workspace.is_stale(&self.listed(root, in_use))
    }

    /// Catches up with the disk.
    pub fn refresh(&mut self, in_use: &Path) -> Refresh {
        let Some(root) = &self.root else { return Refresh::Unchanged };
        let has_new_game = self.campaign.files.changed();
        if has_new_game {
            self.campaign = self.campaign.reread(&self.source);
        }
        let refresh = self.workspace.refresh(&self.listed(root, in_use));
        if has_new_game { Refresh::Changed } else { refresh }
    }

    /// Works out again what is wrong with the game, after its levels or its manifest have changed.
    pub fn find_faults(&mut self) {
        self.follow_embedded_manifest();
        self.faults = self.campaign.faults.clone();
        if self.is_game() {
            let is_missing = |pack: usize| self.source.entry(self.documents()[pack].path()).is_err();
            let of_levels = level_faults(&self.campaign, &self.levels(), is_missing);
            self.faults.extend(of_levels);
        }
    }

    /// Whether its game has a manifest in a file of its own.
    pub fn has_manifest_file(&self) -> bool {
        self.is_game() && !self.campaign.manifest.is_embedded
    }

    /// Takes up the manifest of a file that was opened by itself, if that file is a whole game.
    fn follow_embedded_manifest(&mut self) {
        if self.has_manifest_file() {
            return;
        }
        let alone = self.documents().first().filter(|file| Some(file.path()) == self.root());
        match alone.and_then(Document::manifest) {
            Some(source) if source.text == self.campaign.manifest.source.text => {}
            Some(source) => self.campaign = Campaign::embedded(source),
            None if self.is_game() || !self.campaign.faults.is_empty() => self.campaign = Campaign::plain(),
            None => {}
        }
    }

    /// The files that belong to the library now.
    fn listed(&self, root: &Path, in_use: &Path) -> Vec<PathBuf> {
        if self.has_manifest_file() {
            return self.campaign.pack_paths();
        }
        // Files that cannot be listed any more each report their own problem.
        let mut paths = level::files_in(&*self.disk, root)
            .unwrap_or_else(|_| self.file_paths().map(Path::to_owned).collect());
        // Unless it was renamed, the file in use stays: an editor may be about to write it anew.
        if !paths.iter().any(|path| path == in_use || self.workspace.document(path).is_none()) {
            let before = self.file_paths().take_while(|&path| path != in_use);
            paths.insert(
                before.filter(|&earlier| paths.iter().any(|path| path == earlier)).count(),
                in_use.to_owned(),
            );
        }
        paths
    }

    fn documents(&self) -> &[Document] {
        self.workspace.documents()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reload_keeps_the_named_encoding() {
        let (disk, path) = (crate::files::MemoryFiles::default(), PathBuf::from("a.sok"));
        disk.write(&path, b"\xc4\xe0\n@$.").unwrap();
        let mut library =
            Library::open(Arc::new(disk.clone()), &path, Some(encoding_rs::WINDOWS_1251)).unwrap();
        assert_eq!(library.levels()[0].description.title, "Да");
        disk.write(&path, b"\xcd\xe5\xf2\n@$.").unwrap();
        assert_eq!(library.refresh(&path), Refresh::Changed);
        assert_eq!(library.levels()[0].description.title, "Нет");
    }
}
