//! Finds an exported game's progress in the storage of its earlier exports, and copies it to the game's own.
//!
//! A game with a manifest has the same id in every version. An exported pack's id is a digest of its levels, so its
//! earlier versions are recognised by the levels that they have in common with it.

use std::collections::BTreeSet;
use std::path::Path;

use super::Library;
use super::ports::storage::{Access, Result, Storage, Tables, Wait};
use super::profile::{fnv1a, puzzle_key};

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
        own.transact(Access::Write, Wait::Patiently, &mut |into| {
            for (index, source) in sources.iter_mut().enumerate() {
                source.run(Access::Read, Wait::Patiently, |from| {
                    self.puzzles.iter().try_for_each(|puzzle| copy_wins(puzzle, from, into))?;
                    match &latest {
                        Some((version, at)) if *at == index => self.copy(&version.id, from, into),
                        _ => Ok(()),
                    }
                })?;
            }
            let earlier = latest.as_ref().map_or(0, |(version, _)| version.generation);
            into.put_setting(&generation_name(&self.id), &earlier.saturating_add(1).to_string())
        })?;
        Ok(latest.is_some())
    }

    /// A pack counts as a version of this one if at least half of the levels of the smaller are in both.
    fn versions(&self, tables: &dyn Tables) -> Result<Vec<Version>> {
        let bookmarks = tables.bookmarks()?;
        let ids: BTreeSet<_> =
            bookmarks.iter().filter_map(|mark| Some(mark.key.file.split_once(':')?.0)).collect();
        let mut versions = Vec::new();
        for id in ids.into_iter().filter(|&id| id == self.id || is_pack_id(id) && is_pack_id(&self.id)) {
            let mut puzzles = BTreeSet::new();
            for file in &self.files {
                let roster = tables.roster(&format!("{id}:{file}"))?;
                puzzles.extend(
                    roster.into_iter().filter(|it| !it.identity.is_gone).map(|it| it.identity.puzzle),
                );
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

    /// Copies the player's settings, and the records of the version with `old_id` under the game's id.
    fn copy(&self, old_id: &str, from: &dyn Tables, into: &dyn Tables) -> Result<()> {
        let renamed = |name: &str| name.replace(old_id, &self.id);
        for (name, value) in from.settings()? {
            let is_other_games = name.starts_with("game:") && !name.starts_with(&format!("game:{old_id}:"));
            if !is_other_games && into.setting(&renamed(&name))?.is_none() {
                into.put_setting(&renamed(&name), &value)?;
            }
        }
        for mut bookmark in from.bookmarks()?.into_iter().rev() {
            let (old_file, file) = (bookmark.key.file.clone(), renamed(&bookmark.key.file));
            let is_games = old_file.starts_with(&format!("{old_id}:"));
            let is_own_levels = self.has_editor && Path::new(&old_file).is_absolute();
            if !(is_games || is_own_levels) || !into.plays(&file)?.is_empty() {
                continue;
            }
            bookmark.key.file.clone_from(&file);
            into.put_bookmark(&bookmark.key)?;
            let mut roster = from.roster(&old_file)?;
            for listed in &mut roster {
                (listed.key.file, listed.identity.file) = (file.clone(), file.clone());
                copy_wins(&listed.identity.puzzle, from, into)?;
            }
            into.put_roster(&file, &roster)?;
            for (stamp, mut row) in from.plays(&old_file)?.into_iter().rev() {
                row.key.file.clone_from(&file);
                let mut copy = None;
                for edit in from.edits(stamp)? {
                    copy = Some(into.put_play(copy, &row, &edit)?);
                }
            }
        }
        Ok(())
    }
}

fn copy_wins(puzzle: &str, from: &dyn Tables, into: &dyn Tables) -> Result<()> {
    for (measure, win) in from.wins(puzzle)? {
        if !into.wins(puzzle)?.iter().any(|(by, old)| *by == measure && old.outranks(&win, measure)) {
            into.put_win(puzzle, measure, &win)?;
        }
    }
    Ok(())
}

fn generation_name(id: &str) -> String {
    format!("game:{id}:generation")
}

fn generation(tables: &dyn Tables, id: &str) -> Result<u32> {
    Ok(tables.setting(&generation_name(id))?.and_then(|text| text.parse().ok()).unwrap_or(0))
}
