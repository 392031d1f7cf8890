//! Converts the progress of release 2 to the present tables. No other code knows that format.
//!
//! The input is the JSON that a page of release 2 saved. A database is first queried into the same JSON.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use serde_json::Value;

use super::records::{
    Best, Board, Bookmark, HeardStory, PlayEdit, Preference, RecentCollection, Setup, Snapshot, SolvedLevel,
    StoredWin,
};
use super::storage::{Failure, Result, Tables};

#[derive(Deserialize)]
struct OldProgress {
    settings: BTreeMap<String, String>,
    /// By puzzle, each with the measure that it is best by.
    wins: BTreeMap<String, Vec<(String, OldWin)>>,
    /// The newest first.
    bookmarks: Vec<OldKey>,
    /// The levels of each file in their order, and then those that had left it.
    rosters: BTreeMap<String, Vec<OldLevel>>,
    /// The oldest first.
    plays: BTreeMap<i64, (OldPlay, Vec<OldEdit>)>,
}

/// A level's file, and the title and puzzle that it had when it was first seen.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
struct OldKey {
    file: String,
    level: String,
    puzzle: String,
}

#[derive(Deserialize)]
struct OldLevel {
    key: OldKey,
    identity: OldIdentity,
}

#[derive(Deserialize)]
struct OldIdentity {
    id: Option<String>,
    title: String,
    puzzle: String,
    board: String,
    is_gone: bool,
}

#[derive(Deserialize)]
struct OldWin {
    solution: String,
    moves: usize,
    pushes: usize,
    /// Unsigned in a page, and signed in a database.
    seed: i128,
    hinted: bool,
}

#[derive(Deserialize)]
struct OldPlay {
    key: OldKey,
    variant: Option<String>,
    setup: OldSetup,
}

#[derive(Deserialize)]
struct OldSetup {
    seed: i128,
    reshuffled: bool,
    hinted: bool,
}

#[derive(Deserialize)]
struct OldEdit {
    kept: [usize; 2],
    added: String,
}

pub fn from_release_2(json: Value, tables: &dyn Tables) -> Result<()> {
    let old: OldProgress = serde_json::from_value(json).map_err(|_| Failure::Damaged)?;
    let boards = convert_levels(&old, tables)?;
    for (key, number) in old.bookmarks.iter().rev().zip(1..) {
        let Board { file, level, puzzle, .. } = boards[key].clone();
        tables.put(&Bookmark { file, level, puzzle, number })?;
    }
    let mut number = 0;
    for (OldPlay { key, variant, setup }, edits) in old.plays.into_values() {
        let (Board { file, level, .. }, play) = (&boards[&key], number + 1);
        let setup = Setup { seed: setup.seed as u64, reshuffled: setup.reshuffled, hinted: setup.hinted };
        for OldEdit { kept: [kept_done, kept_undone], added } in edits {
            number += 1;
            let (file, level, variant) = (file.clone(), level.clone(), variant.clone().unwrap_or_default());
            tables.put(&PlayEdit {
                file,
                level,
                variant,
                number,
                play,
                setup,
                kept_done,
                kept_undone,
                added,
            })?;
        }
    }
    for (puzzle, wins) in old.wins {
        for (_, OldWin { solution, moves, pushes, seed, hinted }) in wins {
            let win = Best { solution, moves, pushes, seed: seed as u64, hinted };
            tables.put(&StoredWin { puzzle: puzzle.clone(), win })?;
        }
    }
    for (name, value) in &old.settings {
        convert_setting(name, value, &boards, tables)?;
    }
    Ok(())
}

/// Stores the boards, and gives the board of every old key in use. Its `file` and `level` are the new key.
fn convert_levels(old: &OldProgress, tables: &dyn Tables) -> Result<HashMap<OldKey, Board>> {
    let new_file = |file: &str| file.replacen("built-in:clipboard", "pasted text:clipboard", 1);
    let mut boards = HashMap::new();
    for (file, levels) in &old.rosters {
        let mut counts = HashMap::new();
        for (position, OldLevel { key, identity }) in levels.iter().enumerate() {
            let name = identity.id.as_ref().map_or(identity.puzzle.clone(), |id| format!("id:{id}"));
            let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let level = if *count == 1 { name } else { format!("{name}#{count}") };
            let (puzzle, title, map) =
                (identity.puzzle.clone(), identity.title.clone(), identity.board.clone());
            let board = Board { file: new_file(file), level, puzzle, position, title, map };
            if !identity.is_gone {
                tables.put(&board)?;
            } else if old.wins.contains_key(&board.puzzle) {
                tables.put(&Board { file: String::new(), level: board.puzzle.clone(), ..board.clone() })?;
            }
            boards.insert(key.clone(), board);
        }
    }
    // Release 1 listed no levels, so only the keys tell of them.
    for key in old.plays.values().map(|(play, _)| &play.key).chain(&old.bookmarks) {
        let (file, level, puzzle) = (new_file(&key.file), key.puzzle.clone(), key.puzzle.clone());
        let board = Board { file, level, puzzle, position: 0, title: String::new(), map: String::new() };
        if !old.rosters.contains_key(&key.file) {
            tables.put(&board)?;
        }
        boards.entry(key.clone()).or_insert(board);
    }
    Ok(boards)
}

/// Stores a setting, or the records that were packed into its name and value.
fn convert_setting(
    name: &str,
    value: &str,
    boards: &HashMap<OldKey, Board>,
    tables: &dyn Tables,
) -> Result<()> {
    let list = || serde_json::from_str::<Vec<Value>>(value).unwrap_or_default().into_iter();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let count = |value: &Value| value.as_u64().unwrap_or_default() as usize;
    match name.splitn(4, ':').collect::<Vec<_>>()[..] {
        ["recent"] => {
            for (item, number) in list().rev().zip(1..) {
                let (path, name) = (text(&item["path"]), text(&item["name"]));
                let (solved, count) = (count(&item["solved"]), count(&item["count"]));
                tables.put(&RecentCollection { path, name, solved, count, number })?;
            }
        }
        ["snapshots", puzzle] => {
            for (item, number) in list().zip(1..) {
                let (name, moves) = (text(&item["name"]), text(&item["moves"]));
                tables.put(&Snapshot { puzzle: puzzle.into(), name, moves, number, deleted: false })?;
            }
        }
        ["window_size"] => {
            for (name, value) in ["window_width", "window_height"].into_iter().zip(value.split('x')) {
                tables.put(&Preference { name: name.into(), value: value.into() })?;
            }
        }
        ["game", game, "told", story] => {
            tables.put(&HeardStory { game: game.into(), story: story.into() })?
        }
        ["game", game, "solved", id_or_key] => {
            let level = match id_or_key.split('\n').collect::<Vec<_>>()[..] {
                [file, ref title @ .., puzzle] if !title.is_empty() => {
                    let key = OldKey { file: file.into(), level: title.join("\n"), puzzle: puzzle.into() };
                    boards.get(&key).map_or(puzzle, |board| &board.level).to_owned()
                }
                _ => format!("id:{id_or_key}"),
            };
            tables.put(&SolvedLevel { game: game.into(), level })?;
        }
        _ => tables.put(&Preference { name: name.into(), value: value.into() })?,
    }
    Ok(())
}
