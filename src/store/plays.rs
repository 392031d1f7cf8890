//! Where the player was: in each level, and in each file.

use rusqlite::{OptionalExtension, params};

use super::{LevelKey, Store, history};
use crate::game::{Entry, Log};
use crate::level::moves::Input;

/// A level as it was left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedPlay {
    pub seed: u64,
    /// The player has had help.
    pub hinted: bool,
    pub log: Log,
}

impl SavedPlay {
    /// Puts what another window played before this, as an earlier attempt that undo can reach.
    fn follow(&mut self, earlier: Self) {
        let mut done = earlier.log.done;
        if done.last().is_some_and(|entry| entry.input != Input::Restart) {
            done.push(Entry { input: Input::Restart, selected: earlier.log.selected, joined: false });
        }
        self.log.done.splice(..0, done);
    }
}

/// The rows of the newest play that fits: best by title and board, then by board, then by title.
const PLAYS: &str = "
    WITH newest AS (
        SELECT level, puzzle, seed FROM plays WHERE file = ?1 AND (level = ?2 OR puzzle = ?3 AND NOT ?5)
        ORDER BY level = ?2 AND (puzzle = ?3 OR ?4) DESC, puzzle = ?3 DESC, id DESC LIMIT 1
    )
    SELECT id, level = ?2 AND (puzzle = ?3 OR ?4), seed, hinted, history
    FROM plays JOIN newest USING (level, puzzle, seed) WHERE file = ?1 ORDER BY id DESC";

impl Store {
    /// How a level was left. If two windows played it, the later goes on from the earlier.
    pub fn play(&mut self, key: &LevelKey) -> Option<SavedPlay> {
        let rows: Vec<(i64, bool, i64, bool, String)> = self.attempt(|db| {
            db.prepare(PLAYS)?
                .query_map(params![key.file, key.level, key.puzzle, key.has_title(), key.has_twin], |row| {
                    row.try_into()
                })?
                .collect()
        })?;
        let (mut play, mut taken) = (None::<SavedPlay>, Vec::new());
        for (id, surely_its_own, seed, hinted, text) in rows {
            let Some(log) = history::read(&text) else { continue };
            let saved = SavedPlay { seed: seed.cast_unsigned(), hinted, log };
            match &mut play {
                Some(later) => later.follow(saved),
                None => play = Some(saved),
            }
            taken.extend(surely_its_own.then_some(id));
        }
        self.own_rows.insert((key.file.clone(), key.level.clone()), taken);
        play
    }

    /// Saves a level's play over what this window read or wrote of it, and over nothing else.
    pub fn keep_play(&mut self, key: &LevelKey, play: &SavedPlay) {
        let place = (key.file.clone(), key.level.clone());
        let old = self.own_rows.get(&place).cloned().unwrap_or_default();
        let new = self.attempt(|db| {
            old.iter().try_for_each(|id| db.execute("DELETE FROM plays WHERE id = ?", [id]).map(drop))?;
            let row = params![
                key.file,
                key.level,
                key.puzzle,
                play.seed.cast_signed(),
                play.hinted,
                history::write(&play.log)
            ];
            db.execute(
                "INSERT INTO plays (file, level, puzzle, seed, hinted, history) VALUES (?, ?, ?, ?, ?, ?)",
                row,
            )?;
            Ok(db.last_insert_rowid())
        });
        self.own_rows.insert(place, new.map_or(old, |id| vec![id]));
    }

    /// Notes the level that is open.
    pub fn keep_bookmark(&mut self, key: &LevelKey) {
        self.attempt(|db| {
            db.execute(
                "REPLACE INTO bookmarks (file, level, puzzle) VALUES (?, ?, ?)",
                [&key.file, &key.level, &key.puzzle],
            )
        });
    }

    /// The level that was open last in any of some files.
    pub fn bookmark(&mut self, files: &[String]) -> Option<LevelKey> {
        let marks = self.attempt(|db| {
            let mut query = db.prepare("SELECT id, level, puzzle FROM bookmarks WHERE file = ?")?;
            let key = |file: &String, (id, level, puzzle): (i64, _, _)| {
                (id, LevelKey { file: file.clone(), level, puzzle, has_twin: false })
            };
            files
                .iter()
                .map(|file| query.query_row([file], |row| Ok(key(file, row.try_into()?))).optional())
                .collect::<Result<Vec<_>, _>>()
        })?;
        marks.into_iter().flatten().max_by_key(|(id, _)| *id).map(|(_, key)| key)
    }
}
