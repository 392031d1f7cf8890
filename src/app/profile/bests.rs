//! The best solutions, which belong to a puzzle in whatever file it is.

use super::Store;
use crate::app::ports::records::{Best, StoredWin};
use crate::game::{Game, won_by};
use crate::level::{Level, puzzle_key};
use crate::rules::ModFiles;

impl Best {
    /// The win in a game.
    pub(super) fn of(game: &Game, hinted: bool) -> Self {
        let (moves, pushes, seed) = (game.moves(), game.pushes(), game.seed());
        Self { solution: game.notation(), moves, pushes, seed, hinted }
    }

    /// Lower is better.
    fn rank_by_moves(&self) -> (bool, usize, usize) {
        (self.hinted, self.moves, self.pushes)
    }

    fn rank_by_pushes(&self) -> (bool, usize, usize) {
        (self.hinted, self.pushes, self.moves)
    }

    /// Whether it wins, with its counts, under the rules as they are now.
    fn replays(&self, level: &Level, files: &ModFiles) -> bool {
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
        win.rank_by_moves() < self.by_moves.rank_by_moves()
            || win.rank_by_pushes() < self.by_pushes.rank_by_pushes()
    }

    /// The best of some wins, if there are any.
    pub fn of(wins: &[Best]) -> Option<Self> {
        let by_moves = wins.iter().min_by_key(|win| win.rank_by_moves())?.clone();
        Some(Self { by_moves, by_pushes: wins.iter().min_by_key(|win| win.rank_by_pushes())?.clone() })
    }
}

impl Store {
    /// The best wins that still replay. The others are kept, since a mod may be changed back.
    pub fn bests(&self, level: &Level, files: &ModFiles) -> Option<Bests> {
        Bests::of(&self.wins(level, files))
    }

    /// Whether a puzzle has a stored win. That it still replays is not checked, which makes this quick.
    pub fn has_win(&self, puzzle: &str) -> bool {
        !self.stored_wins(puzzle).is_empty()
    }

    /// The best wins that still replay: first those without help, and then those with.
    pub fn wins(&self, level: &Level, files: &ModFiles) -> Vec<Best> {
        let mut valid = self.stored_wins(&puzzle_key(level));
        valid.retain(|win| win.replays(level, files));
        let bests = valid.chunk_by(|a, b| a.hinted == b.hinted).filter_map(Bests::of);
        let mut wins: Vec<_> = bests.flat_map(|bests| [bests.by_moves, bests.by_pushes]).collect();
        wins.dedup();
        wins
    }

    /// Saves the win in a game if it beats those with as much help, and says whether it does.
    pub fn offer_win(&mut self, game: &Game, hinted: bool, files: &ModFiles) -> bool {
        let (win, mut rivals) = (Best::of(game, hinted), self.wins(game.level(), files));
        rivals.retain(|old| old.hinted == hinted);
        let is_better = Bests::of(&rivals).is_none_or(|bests| bests.are_beaten_by(&win));
        if is_better {
            self.save_win(game.level(), &win);
        }
        is_better
    }

    pub(super) fn save_win(&mut self, level: &Level, win: &Best) {
        let puzzle = puzzle_key(level);
        self.queue_win(&puzzle, win, &self.stored_wins(&puzzle));
        self.flush();
    }

    /// Queues a win to be written, in place of those of the puzzle's `others` that are no better by either count.
    pub(super) fn queue_win(&mut self, puzzle: &str, win: &Best, others: &[Best]) {
        for old in others {
            if old.hinted == win.hinted && old.moves >= win.moves && old.pushes >= win.pushes {
                self.delete(&StoredWin { puzzle: puzzle.into(), win: old.clone() });
            }
        }
        self.put(&StoredWin { puzzle: puzzle.into(), win: win.clone() });
    }

    fn stored_wins(&self, puzzle: &str) -> Vec<Best> {
        self.get::<StoredWin>(&[puzzle]).into_iter().map(|stored| stored.win).collect()
    }
}
