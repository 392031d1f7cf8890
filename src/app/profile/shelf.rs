//! What the player has put by: the collections that they have opened, and their snapshots.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Store, puzzle_key};
use crate::level::Level;

const MOST_RECENT: usize = 30;

/// These two are stored as JSON among the settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recent {
    pub path: String,
    pub name: String,
    pub solved: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub name: String,
    /// From the level's start.
    pub moves: String,
}

/// The latest first.
pub fn recent(store: &Store) -> Vec<Recent> {
    list(store, "recent")
}

pub fn keep_recent(store: &mut Store, latest: Recent) {
    let mut recent = recent(store);
    recent.retain(|other| other.path != latest.path);
    recent.insert(0, latest);
    recent.truncate(MOST_RECENT);
    keep_list(store, "recent", &recent);
}

pub fn snapshots(store: &Store, level: &Level) -> Vec<Snapshot> {
    list(store, &format!("snapshots:{}", puzzle_key(level)))
}

pub fn keep_snapshots(store: &mut Store, level: &Level, snapshots: &[Snapshot]) {
    keep_list(store, &format!("snapshots:{}", puzzle_key(level)), snapshots);
}

/// Whether any win is stored. That it still replays is not checked, which makes this quick.
pub fn has_win(store: &Store, level: &Level) -> bool {
    let puzzle = puzzle_key(level);
    store.read(|tables| tables.wins(&puzzle)).is_some_and(|wins| !wins.is_empty())
}

fn list<T: DeserializeOwned>(store: &Store, name: &str) -> Vec<T> {
    store.setting(name).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

fn keep_list<T: Serialize>(store: &mut Store, name: &str, list: &[T]) {
    serde_json::to_string(list).into_iter().for_each(|text| store.set_setting(name, &text));
}
