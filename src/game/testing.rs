//! What the tests of rules and games have in common.

use std::fs;
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use super::{Game, Status};
use crate::level::{Level, Rule, moves};
use crate::problem::Problem;
use crate::rules::ModFiles;

/// A game on bundled mods. Rows are separated by `/`.
pub fn game(map: &str, rules: &[&str]) -> Game {
    Game::new(&Level::bare(map, rules), &ModFiles::bundled_only())
        .unwrap_or_else(|problem| panic!("{problem}"))
}

/// A game on bundled mods and one more, in a file `m.lua`.
pub fn modded(map: &str, rules: &[&str], lua: &str) -> Result<Game, Problem> {
    modded_in(tempfile::tempdir().unwrap().path(), map, rules, lua)
}

/// The same in a folder that may hold other files.
pub fn modded_in(folder: &Path, map: &str, rules: &[&str], lua: &str) -> Result<Game, Problem> {
    let path = folder.join("m.lua");
    fs::write(&path, lua).unwrap();
    let mut level = Level::bare(map, rules);
    level.rules.push(Rule { name: path.display().to_string(), line: None });
    Game::new(&level, &ModFiles::bundled_only())
}

pub fn play(game: &mut Game, inputs: &str) -> Result<(), Problem> {
    game.play_all(&moves::parse(inputs)?)
}

/// The board on one line, the counts of moves and pushes, and the status unless it is open.
pub fn summary(game: &Game) -> String {
    let status = match game.status() {
        Status::Playing => "",
        Status::Won(_) => " won",
        Status::Lost(_) => " lost",
    };
    format!("{} {}/{}{status}", game.board().trim_end().replace('\n', "/"), game.moves(), game.pushes())
}

/// Quick, and the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
