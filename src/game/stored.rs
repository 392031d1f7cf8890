//! Checks a level and the moves that its file stores.

use super::{Game, Status, level_tests};
use crate::level::{Level, Record, moves};
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::world::Dir;

/// What a check of one level found.
#[derive(Debug, Default)]
pub struct Findings {
    /// How many of the stored records win.
    pub solutions: usize,
    /// How many of its tests pass.
    pub tests: usize,
    pub faults: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// Loads a level with its rules, draws it, tries each key and replays its records and tests.
pub fn verify(level: &Level, files: &ModFiles) -> Findings {
    let mut findings = Findings::default();
    match Game::new(level, files).and_then(try_out) {
        Ok(game) => findings.warnings = game.warnings(),
        Err(problem) => return Findings { faults: vec![problem], ..findings },
    }
    for record in &level.records {
        match replay(level, files, record) {
            Ok(game) if matches!(game.status(), Status::Won(_)) => findings.solutions += 1,
            Ok(game) if record.must_win => {
                findings.faults.push(level.source.problem(record.line, shortfall(&game)))
            }
            Ok(_) => {}
            Err(problem) => findings.faults.push(problem),
        }
    }
    for test in &level.tests {
        match level_tests::run(level, files, test) {
            Ok(()) => findings.tests += 1,
            Err(problem) => findings.faults.push(problem),
        }
    }
    findings
}

/// Plays each key once from the start, so that hooks run even if the level stores no moves.
fn try_out(mut game: Game) -> Result<Game, Problem> {
    game.audit_every_turn();
    game.scene()?;
    for input in Dir::ALL.map(moves::Input::Go).into_iter().chain([moves::Input::Action]) {
        if game.play(input)? {
            game.undo()?;
        }
    }
    game.audit().map(|()| game)
}

fn replay(level: &Level, files: &ModFiles, record: &Record) -> Result<Game, Problem> {
    let here = |problem: Problem| match problem.line() {
        Some(_) => problem,
        None => {
            level.source.problem(record.line, problem.message()).advise(problem.advice().map(str::to_owned))
        }
    };
    let mut game = Game::new(level, files)?;
    game.audit_every_turn();
    for input in moves::parse(&record.moves).map_err(here)? {
        if record.must_win && matches!(input, moves::Input::Undo | moves::Input::Redo | moves::Input::Restart)
        {
            return Err(here(Problem::new("a stored solution cannot hold `z`, `y` or `!`")));
        }
        game.play(input).map_err(here)?;
    }
    game.scene()?;
    game.audit().map(|()| game)
}

fn shortfall(game: &Game) -> String {
    match game.status() {
        Status::Lost(reason) => format!("the solution loses at move {}: {reason}", game.moves()),
        _ => format!("the solution does not win: the level is still open after move {}", game.moves()),
    }
}
