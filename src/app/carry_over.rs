//! Finds an exported game's progress in the storage of its earlier exports, and copies it to the game's own.
//!
//! A game with a manifest has the same id in every version. An exported pack's id is a digest of its levels, so its
//! earlier versions are recognised by the levels that they have in common with it.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::Library;
use super::ports::MemoryStorage;
use super::ports::records::{Board, Bookmark, CarriedOver, Record, StoredWin, TABLES};
use super::ports::storage::{Access, Result, Storage, Tables, Wait};
use crate::level::{fnv1a, puzzle_key};

/// The id of an export that has no manifest, from a text that describes its levels.
pub fn pack_id(description: &str) -> String {
    format!("pack-{:032x}", fnv1a(description.as_bytes()))
}

/// Whether an id is one that [`pack_id`] makes.
pub fn is_pack_id(id: &str) -> bool {
    id.strip_prefix("pack-")
        .is_some_and(|digest| digest.len() == 32 && u128::from_str_radix(digest, 16).is_ok())
}

/// What identifies the progress of an exported game.
pub struct CarryOver {
    id: String,
    /// The paths of its level files within the game.
    files: BTreeSet<String>,
    puzzles: BTreeSet<String>,
    /// The game offers the editor, so its player may have levels of their own on disk.
    has_editor: bool,
}

/// A version of the game that has progress in some storage. The greatest is the one to continue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Version {
    /// How many times its progress has been carried over.
    generation: u32,
    shared_levels: usize,
    id: String,
}

impl CarryOver {
    pub fn to(game: &Library) -> Self {
        let manifest = &game.campaign().manifest;
        let name = |path: &Path| path.strip_prefix(manifest.folder()).unwrap_or(path).display().to_string();
        Self {
            id: manifest.id.clone(),
            files: game.file_paths().map(name).collect(),
            puzzles: game.levels().iter().map(|level| puzzle_key(level)).collect(),
            has_editor: manifest.offer.editor,
        }
    }

    /// Whether a game's own storage has had its progress carried over.
    pub fn is_done(id: &str, own: &mut (dyn Storage + 'static)) -> Result<bool> {
        Ok(own.run(Access::Read, Wait::Patiently, |tables| generation(tables, id))? > 0)
    }

    /// Copies the wins of the game's puzzles from all the sources, and the rest from its latest version among them.
    /// It says whether there was such a version. What `own` has already stays.
    pub fn run(&self, sources: &mut [Box<dyn Storage>], own: &mut (dyn Storage + 'static)) -> Result<bool> {
        let mut versions = Vec::new();
        for (index, source) in sources.iter_mut().enumerate() {
            let found = source.run(Access::Read, Wait::Patiently, |tables| self.versions(tables))?;
            versions.extend(found.into_iter().map(|version| (version, index)));
        }
        let latest = versions.into_iter().max();
        let carried: &dyn Tables = &MemoryStorage::default();
        let mut earlier = 0;
        if let Some((version, index)) = &latest {
            sources[*index]
                .run(Access::Read, Wait::Patiently, |from| self.copy(&version.id, from, carried))?;
            earlier = version.generation;
        }
        let mut puzzles: HashSet<_> =
            carried.get::<Board>(&[])?.into_iter().map(|board| board.puzzle).collect();
        puzzles.extend(self.puzzles.iter().cloned());
        for source in sources {
            for win in source.run(Access::Read, Wait::Patiently, |from| from.get::<StoredWin>(&[]))? {
                if puzzles.contains(&win.puzzle) {
                    carried.put(&win)?;
                }
            }
        }
        carried.put(&CarriedOver { game: self.id.clone(), generation: earlier.saturating_add(1) })?;
        own.run(Access::Write, Wait::Patiently, |into| into.add_missing(carried))?;
        Ok(latest.is_some())
    }

    /// A pack counts as a version of this one if at least half of the levels of the smaller are in both.
    fn versions(&self, tables: &dyn Tables) -> Result<Vec<Version>> {
        let bookmarks = tables.get::<Bookmark>(&[])?;
        let ids: BTreeSet<_> =
            bookmarks.iter().filter_map(|mark| Some(mark.file.split_once(':')?.0)).collect();
        let mut versions = Vec::new();
        for id in ids.into_iter().filter(|&id| id == self.id || is_pack_id(id) && is_pack_id(&self.id)) {
            let mut puzzles = BTreeSet::new();
            for file in &self.files {
                let boards = tables.get::<Board>(&[&format!("{id}:{file}")])?;
                puzzles.extend(boards.into_iter().map(|board| board.puzzle));
            }
            let shared_levels = puzzles.intersection(&self.puzzles).count();
            if id == self.id
                || shared_levels > 0 && 2 * shared_levels >= puzzles.len().min(self.puzzles.len())
            {
                versions.push(Version { generation: generation(tables, id)?, shared_levels, id: id.into() });
            }
        }
        Ok(versions)
    }

    /// Copies the records of the version with `old_id` under the game's id, and those that belong to no game.
    fn copy(&self, old_id: &str, from: &dyn Tables, into: &dyn Tables) -> Result<()> {
        for table in TABLES.iter().filter(|table| table.name != StoredWin::TABLE.name) {
            for mut row in from.select(table, &[])? {
                if let Some(game) = row["game"].as_str() {
                    if game != old_id {
                        continue;
                    }
                    row["game"] = self.id.clone().into();
                } else if let Some(file) = row["file"].as_str() {
                    match file.split_once(':') {
                        Some((id, path)) if id == old_id => {
                            row["file"] = format!("{}:{path}", self.id).into()
                        }
                        _ if self.has_editor && Path::new(file).is_absolute() => {}
                        _ => continue,
                    }
                }
                into.replace(table, row)?;
            }
        }
        Ok(())
    }
}

fn generation(tables: &dyn Tables, id: &str) -> Result<u32> {
    Ok(tables.get::<CarriedOver>(&[id])?.pop().map_or(0, |record| record.generation))
}
