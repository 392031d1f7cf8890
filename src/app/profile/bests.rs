//! The best solutions, which belong to a puzzle wherever it is filed.

use super::{Store, puzzle_key};
use crate::app::ports::records::{Best, Measure};
use crate::app::ports::storage::{Result, Tables};
use crate::game::{Game, won_by};
use crate::level::Level;
use crate::rules::ModFiles;

impl Best {
    /// The win in a game.
    pub(super) fn of(game: &Game, hinted: bool) -> Self {
        let (moves, pushes, seed) = (game.moves(), game.pushes(), game.seed());
        Self { solution: game.notation(), moves, pushes, seed, hinted }
    }

    /// Whether it wins, with its counts, under the rules as they are now.
    fn holds(&self, level: &Level, files: &ModFiles) -> bool {
        won_by(&level.with_seed(self.seed), files, &self.solution)
            .is_some_and(|game| (game.moves(), game.pushes()) == (self.moves, self.pushes))
    }
}

/// The best wins of a puzzle. One without help beats any with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bests {
    pub by_moves: Best,
    pub by_pushes: Best,
}

impl Bests {
    /// Whether a win improves on either. Its solution is not looked at.
    pub fn are_beaten_by(&self, win: &Best) -> bool {
        win.rank(Measure::Moves) < self.by_moves.rank(Measure::Moves)
            || win.rank(Measure::Pushes) < self.by_pushes.rank(Measure::Pushes)
    }

    /// The best of some wins, if there are any.
    pub fn of(wins: &[Best]) -> Option<Self> {
        let best = |measure| wins.iter().min_by_key(|win| win.rank(measure)).cloned();
        Some(Self { by_moves: best(Measure::Moves)?, by_pushes: best(Measure::Pushes)? })
    }
}

/// A win that is yet to be written.
#[derive(Debug)]
pub struct NewWin {
    puzzle: String,
    win: Best,
    /// Stored wins that look better, but no longer replay.
    stale: Vec<Best>,
}

impl NewWin {
    pub fn write(&self, tables: &dyn Tables) -> Result<()> {
        let stored = tables.wins(&self.puzzle)?;
        for measure in [Measure::Moves, Measure::Pushes] {
            let stands = |(by, old): &(Measure, Best)| {
                *by == measure && old.outranks(&self.win, measure) && !self.stale.contains(old)
            };
            if !stored.iter().any(stands) {
                tables.put_win(&self.puzzle, measure, &self.win)?;
            }
        }
        Ok(())
    }
}

impl Store {
    /// The best wins that still replay. The others are kept, since a mod may be changed back.
    pub fn bests(&self, level: &Level, files: &ModFiles) -> Option<Bests> {
        Bests::of(&self.wins(level, files))
    }

    /// Keeps the win in a game, and says whether it beats those with as much help.
    pub fn offer_win(&mut self, game: &Game, hinted: bool, files: &ModFiles) -> bool {
        let win = Best::of(game, hinted);
        let rivals: Vec<_> =
            self.wins(game.level(), files).into_iter().filter(|old| old.hinted == hinted).collect();
        let is_better = Bests::of(&rivals).is_none_or(|bests| bests.are_beaten_by(&win));
        if is_better {
            self.keep_win(game.level(), files, &win);
        }
        is_better
    }

    /// All that still replay, with help and without.
    pub fn wins(&self, level: &Level, files: &ModFiles) -> Vec<Best> {
        let puzzle = puzzle_key(level);
        let stored = self.read(|tables| tables.wins(&puzzle)).unwrap_or_default();
        let pending = self.pending.wins.iter().filter(|new| new.puzzle == puzzle).map(|new| new.win.clone());
        let mut wins: Vec<_> = stored.into_iter().map(|(_, win)| win).chain(pending).collect();
        wins.dedup();
        wins.retain(|win| win.holds(level, files));
        wins
    }

    /// Keeps a win where it beats the one stored, or that one no longer replays.
    pub fn keep_win(&mut self, level: &Level, files: &ModFiles, win: &Best) {
        let puzzle = puzzle_key(level);
        let mut stored = self.read(|tables| tables.wins(&puzzle)).unwrap_or_default();
        stored.retain(|(measure, old)| old.outranks(win, *measure) && !old.holds(level, files));
        let stale = stored.into_iter().map(|(_, old)| old).collect();
        self.queue_win(puzzle, win.clone(), stale);
        self.flush();
    }

    /// Adds a win to the next write. `stale` has the puzzle's stored wins that no longer replay.
    pub(super) fn queue_win(&mut self, puzzle: String, win: Best, stale: Vec<Best>) {
        self.pending.wins.push(NewWin { puzzle, win, stale });
    }
}
