//! A file's levels as they were last seen, which is how each keeps its key through edits and renames.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::LevelMatcher;
use crate::app::ports::records::{Identity, LevelKey, Listed};
use crate::app::ports::storage::{Result, Tables};

/// By how many of a new file's levels its origin is looked for.
const SAMPLE: usize = 64;

/// What is known of a file.
#[derive(Default)]
pub struct Roster {
    pub file: String,
    /// Empty for a file that is new, or that only version 1 has seen.
    pub levels: Vec<Listed>,
    /// The keys that have a play, the newest first.
    pub played: Vec<LevelKey>,
    pub bookmark: Option<LevelKey>,
}

impl Roster {
    pub fn read(tables: &dyn Tables, file: &str) -> Result<Self> {
        Ok(Self {
            file: file.into(),
            levels: tables.roster(file)?,
            played: tables.plays(file)?.into_iter().map(|(_, row)| row.key).collect(),
            bookmark: tables.bookmarks()?.into_iter().map(|mark| mark.key).find(|key| key.file == file),
        })
    }

    /// The file that some levels were moved or copied from, if this roster is not of them.
    pub fn origin(
        &self,
        tables: &dyn Tables,
        levels: &[Identity],
        exists: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        let (shared, known) = self.overlap(levels);
        if shared > 0 {
            return Ok(None);
        }
        let mut files = BTreeSet::new();
        for level in levels.iter().step_by(levels.len().div_ceil(SAMPLE).max(1)) {
            files.extend(tables.files_with(&level.puzzle)?);
        }
        let mut origins = Vec::new();
        for file in files.iter().filter(|file| **file != self.file && super::key::is_on_disk(file)) {
            let (other, is_moved) = (Self::read(tables, file)?, !exists(file));
            let (shared, all) = other.overlap(levels);
            // A file with a past of its own is no copy, and nor is one that only quotes a few levels.
            let is_copy = known == 0 && (2 * shared >= levels.len() || other.levels.is_empty());
            if shared > 0 && 2 * shared >= all && (is_moved || is_copy) {
                let latest = tables.plays(file)?.first().map(|(stamp, _)| *stamp);
                origins.push(((is_moved, shared, latest), other));
            }
        }
        Ok(origins.into_iter().max_by_key(|(rank, _)| *rank).map(|(_, roster)| roster))
    }

    /// The same under another file's name.
    pub fn renamed(mut self, file: &str) -> Self {
        for Listed { key, identity } in &mut self.levels {
            (key.file, identity.file) = (file.into(), file.into());
        }
        self.played.iter_mut().chain(&mut self.bookmark).for_each(|key| key.file = file.into());
        Self { file: file.into(), ..self }
    }

    /// The file's present levels, each with the key that it had or else a new one, and then those that
    /// have gone but have a play.
    pub fn updated(&self, levels: Vec<Identity>) -> Vec<Listed> {
        let (old, first_keys) = (self.known(), first_keys(&levels));
        let played: HashSet<_> = self.played.iter().collect();
        // Version 1 kept no roster, and its keys are those that the levels had when they were played.
        let is_unlisted = self.levels.is_empty();
        let mut keys: Vec<_> =
            first_keys.iter().map(|key| played.get(key).copied().filter(|_| is_unlisted)).collect();
        let exact: HashSet<_> = keys.iter().flatten().copied().collect();
        let rest: Vec<_> = old.iter().filter(|listed| !exact.contains(&listed.key)).collect();

        let identities: Vec<_> = rest.iter().map(|listed| listed.identity.clone()).collect();
        let (matcher, mut unmatched) = (LevelMatcher::new(&identities, &levels), Vec::new());
        for (index, listed) in rest.into_iter().enumerate() {
            match matcher.same(index).filter(|&at| keys[at].is_none()) {
                Some(at) => keys[at] = Some(&listed.key),
                None => unmatched.push(listed),
            }
        }
        let mut gone = Vec::new();
        for Listed { key, identity } in unmatched {
            let is_namesake = |&at: &usize| keys[at].is_none() && first_keys[at].level == key.level;
            match is_unlisted.then(|| (0..keys.len()).find(is_namesake)).flatten() {
                Some(at) => keys[at] = Some(key),
                None if played.contains(key) => gone.push(Listed {
                    key: key.clone(),
                    identity: Identity { is_gone: true, ..identity.clone() },
                }),
                None => {}
            }
        }

        let mut used: HashSet<_> = keys.iter().flatten().copied().chain(played).cloned().collect();
        let listed = levels.into_iter().zip(keys).zip(first_keys).map(|((identity, key), mut new)| {
            while key.is_none() && !used.insert(new.clone()) {
                new = LevelKey::new(&identity, new.title().1 + 1);
            }
            Listed { key: key.cloned().unwrap_or(new), identity }
        });
        listed.chain(gone).collect()
    }

    /// The listed levels, and then what the keys of other plays and the bookmark tell of theirs.
    fn known(&self) -> Vec<Listed> {
        let mut seen: HashSet<_> = self.levels.iter().map(|listed| &listed.key).collect();
        let unlisted = self.played.iter().chain(&self.bookmark).filter(|key| seen.insert(key)).map(|key| {
            let (file, title, puzzle) = (key.file.clone(), key.title().0.into(), key.puzzle.clone());
            let identity = Identity { file, title, puzzle, is_gone: true, ..Identity::default() };
            Listed { key: key.clone(), identity }
        });
        self.levels.iter().cloned().chain(unlisted).collect()
    }

    /// How many of the file's last levels are among some levels, title and all, and how many it had.
    fn overlap(&self, levels: &[Identity]) -> (usize, usize) {
        let present: HashSet<_> = levels.iter().map(|level| (&level.title, &level.puzzle)).collect();
        let mut known = self.known();
        known.retain(|listed| !listed.identity.is_gone || self.levels.is_empty());
        let is_shared = |old: &&Listed| present.contains(&(&old.identity.title, &old.identity.puzzle));
        (known.iter().filter(is_shared).count(), known.len())
    }
}

/// The keys of levels that are seen for the first time. Two windows arrive at the same.
fn first_keys(levels: &[Identity]) -> Vec<LevelKey> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut keys = Vec::new();
    for level in levels {
        let namesakes = counts.entry(&level.title).or_default();
        keys.push(LevelKey::new(level, *namesakes));
        *namesakes += 1;
    }
    keys
}
