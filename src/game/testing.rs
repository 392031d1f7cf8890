//! What the tests of rules and games have in common.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use super::{Game, Status};
use crate::files::MemoryFiles;
use crate::level::{Level, Rule, moves};
use crate::problem::Problem;
use crate::rules::{Engine, ModFiles};

/// A game on bundled mods. Rows are separated by `/`.
pub fn game(map: &str, rules: &[&str]) -> Game {
    Game::new(&Level::bare(map, rules), &ModFiles::bundled_only())
        .unwrap_or_else(|problem| panic!("{problem}"))
}

/// A game on bundled mods and one more, in a file `m.lua`.
pub fn modded(map: &str, rules: &[&str], lua: &str) -> Result<Game, Problem> {
    let (level, files) = with_mod(Level::bare(map, rules), [("m.lua", lua)]);
    Game::new(&level, &files)
}

/// A level with `m.lua` among its rules, and some files that include that one.
pub fn with_mod<P: AsRef<std::path::Path>, B: Into<Vec<u8>>>(
    mut level: Level,
    files: impl IntoIterator<Item = (P, B)>,
) -> (Level, ModFiles) {
    level.puzzle.rules.push(Rule { name: "mods/m.lua".into(), line: None });
    let files = files.into_iter().map(|(name, bytes)| (std::path::Path::new("mods").join(name), bytes));
    (level, ModFiles::new(Arc::new(MemoryFiles::of(files))))
}

/// A game with one more mod, in a real folder that may hold other files.
pub fn modded_in(folder: &std::path::Path, map: &str, rules: &[&str], lua: &str) -> Result<Game, Problem> {
    let path = folder.join("m.lua");
    std::fs::write(&path, lua).unwrap();
    let mut level = Level::bare(map, rules);
    level.puzzle.rules.push(Rule { name: path.display().to_string(), line: None });
    Game::new(&level, &ModFiles::on_disk().without_search())
}

/// A game on an engine that takes no short cuts.
pub fn reference(level: &Arc<Level>, files: &ModFiles) -> Game {
    let mut engine = Engine::load(level, files).unwrap();
    engine.make_reference();
    let opening = engine.begin(level).unwrap();
    Game::from_engine(level.clone(), files.clone(), engine, opening)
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
