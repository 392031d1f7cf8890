//! What the player has solved and been told in each game. It is kept by the game's id, and so outlasts new versions.

use std::collections::HashMap;

use super::key::fnv1a;
use super::{Profile, shelf};
use crate::level::Level;

impl Profile {
    /// Whether an open level has been won in any version, or its puzzle in any file.
    pub fn has_solved(&mut self, game: &str, index: usize, level: &Level) -> bool {
        let name = self.solved_name(game, index, level);
        self.store.setting(&name).is_some() || shelf::has_win(&self.store, level)
    }

    pub fn keep_solved(&mut self, game: &str, index: usize, level: &Level) {
        let name = self.solved_name(game, index, level);
        self.store.set_setting(&name, "true");
    }

    /// Those of some open levels that have a saved play.
    pub fn begun(&mut self, levels: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut plays = HashMap::new();
        let has_play = |&index: &usize| {
            let key = self.level_key(index);
            let of_file = plays
                .entry(key.file.clone())
                .or_insert_with(|| self.store.read(|tables| tables.plays(&key.file)).unwrap_or_default());
            of_file.iter().any(|(_, play)| play.key == key)
        };
        levels.filter(has_play).collect()
    }

    pub fn has_heard(&self, game: &str, tale: &str) -> bool {
        self.store.setting(&told_name(game, tale)).is_some()
    }

    pub fn keep_heard(&mut self, game: &str, tale: &str) {
        self.store.set_setting(&told_name(game, tale), "true");
    }

    fn solved_name(&mut self, game: &str, index: usize, level: &Level) -> String {
        let by_key = |key: crate::app::ports::records::LevelKey| {
            format!("{}\n{}\n{}", key.file, key.level, key.puzzle)
        };
        format!("game:{game}:solved:{}", level.id.clone().unwrap_or_else(|| by_key(self.level_key(index))))
    }
}

fn told_name(game: &str, tale: &str) -> String {
    format!("game:{game}:told:{:032x}", fnv1a(tale.as_bytes()))
}
