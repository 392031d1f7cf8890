//! Checks a level and the moves that its file stores.

use std::sync::Arc;

use super::{Game, Status, level_tests};
use crate::level::edit::Update;
use crate::level::{Level, Record, moves};
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};
use crate::world::Dir;

/// What a check of one level found.
#[derive(Debug, Default)]
pub struct Findings {
    /// How many of the stored records win.
    pub solutions: usize,
    /// The moves of the shortest of those.
    pub fewest_moves: Option<usize>,
    /// How many of its tests pass.
    pub tests: usize,
    pub faults: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// Loads a level with its rules, draws it, tries each key and replays its records and tests.
pub fn verify(level: &Level, files: &ModFiles) -> Findings {
    verify_with(&Arc::new(level.clone()), &mut EngineCache::new(files))
}

/// Verifies one of many levels, which may share their rules.
pub fn verify_with(level: &Arc<Level>, engines: &mut EngineCache) -> Findings {
    let mut findings = Findings::default();
    match Game::with_cached(engines, level, |game| {
        try_each_key(game).map(|()| (game.warnings(), game.is_won()))
    }) {
        Ok((warnings, is_won)) => {
            findings.warnings = warnings;
            if is_won {
                findings
                    .warnings
                    .push(level.origin.source.problem(level.origin.line, "the level is won at its start"));
            }
        }
        Err(problem) => return Findings { faults: vec![problem], ..findings },
    }
    for record in &level.records {
        let here = |message| level.origin.source.problem(record.line, message);
        let outcome = Game::with_cached(engines, level, |game| {
            let left = replay(game, record)?;
            if game.is_won() {
                findings.solutions += 1;
                findings.fewest_moves = Some(game.moves().min(findings.fewest_moves.unwrap_or(usize::MAX)));
            }
            if record.must_win && !game.is_won() {
                return Err(here(why_not_won(game)));
            }
            if record.must_win && left > 0 {
                findings
                    .warnings
                    .push(here(format!("the solution wins at move {}, with {left} left over", game.moves())));
            }
            Ok(())
        });
        findings.faults.extend(outcome.err());
    }
    for test in &level.tests {
        match level_tests::run(level, engines, test) {
            Ok(()) => findings.tests += 1,
            Err(problem) => findings.faults.push(problem),
        }
    }
    findings
}

/// Plays each key and a tick once from the start, so that hooks run even if the level stores no moves.
fn try_each_key(game: &mut Game) -> Result<(), Problem> {
    game.audit_every_turn();
    game.scene()?;
    for input in Dir::ALL.map(moves::Input::Go).into_iter().chain([moves::Input::Action, moves::Input::Tick])
    {
        if game.play(input)? {
            game.undo()?;
        }
    }
    game.audit()
}

/// Plays `moves` on a new game, and returns that game if they would do as the level's stored solution.
pub fn won_by(level: &Level, files: &ModFiles, moves: &str) -> Option<Game> {
    let mut game = Game::new(level, files).ok()?;
    wins(&mut game, moves).then_some(game)
}

/// Plays `moves` with cached rules and, if they win, returns what `read` takes from the game.
pub fn won_with<T>(
    level: &Arc<Level>,
    engines: &mut EngineCache,
    moves: &str,
    read: impl FnOnce(&Game) -> T,
) -> Option<T> {
    Game::with_cached(engines, level, |game| Ok(if wins(game, moves) { Some(read(game)) } else { None }))
        .ok()?
}

fn wins(game: &mut Game, moves: &str) -> bool {
    let line = game.level().origin.line;
    let record = Record { label: String::new(), moves: moves.into(), must_win: true, line };
    replay(game, &record).is_ok() && game.is_won()
}

/// Plays the level's records until one wins under its present rules and seed, and returns that game.
pub fn stored_win(level: &Level, files: &ModFiles) -> Option<Game> {
    level.records.iter().find_map(|record| won_by(level, files, &record.moves))
}

/// What a new solution minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    Moves,
    /// No solution has fewer moves.
    ProvenMoves,
    Pushes,
}

/// The update that stores a solution where it beats the level's own. `None` unless `text` wins in `moves` moves.
pub fn improvement(
    index: usize,
    level: &Level,
    files: &ModFiles,
    (text, moves): (&str, usize),
    criterion: Criterion,
) -> Option<Update> {
    let mut is_random = false;
    let mut length = |text: &str| {
        let game = won_by(level, files, text)?;
        is_random |= game.engine.world().has_drawn_random();
        Some((game.moves(), game.pushes()))
    };
    let (_, pushes) = length(text).filter(|new| new.0 == moves)?;
    let records = level.records.iter().filter(|record| record.must_win);
    let stored: Vec<_> = records.map(|record| length(&record.moves)).collect();
    let is_better = |&old: &(usize, usize)| match criterion {
        Criterion::Pushes => (pushes, moves) < (old.1, old.0),
        Criterion::Moves | Criterion::ProvenMoves => moves < old.0,
    };
    let best = stored.iter().flatten().fold(moves, |best, old| best.min(old.0));
    let was_edited = !stored.is_empty() && stored.iter().all(Option::is_none);
    let par_stands = |par| par == best || par < best && !was_edited && criterion != Criterion::ProvenMoves;
    Some(Update {
        index,
        solution: stored.iter().flatten().all(is_better).then(|| text.into()),
        dropped: (0..stored.len()).filter(|&place| stored[place].is_none()).collect(),
        par: (!level.par.is_some_and(par_stands)).then_some(best),
        // Without one the moves were checked with seed 0, but the window would draw its own.
        seed: (is_random && level.puzzle.seed.is_none()).then_some(0),
    })
}

/// Plays a record on a new game, and says how many of its moves came after a win.
fn replay(game: &mut Game, record: &Record) -> Result<usize, Problem> {
    let level = game.level().clone();
    let here = |problem: Problem| match problem.line() {
        Some(_) => problem,
        None => level.origin.source.problem(record.line, problem.message()).advise_as(&problem),
    };
    let mut left = 0;
    game.audit_every_turn();
    for input in moves::parse(&record.moves).map_err(here)? {
        if record.must_win && input.is_history() {
            return Err(here(Problem::new("a stored solution cannot hold `z`, `y` or `!`")));
        }
        left +=
            usize::from(game.is_won() && !matches!(input, moves::Input::Select(_) | moves::Input::Deselect));
        game.play(input).map_err(here)?;
    }
    game.scene()?;
    game.audit().map(|()| left)
}

fn why_not_won(game: &Game) -> String {
    match game.status() {
        Status::Lost(reason) => format!("the solution loses at move {}: {reason}", game.moves()),
        _ => format!("the solution does not win: the level is still open after move {}", game.moves()),
    }
}
