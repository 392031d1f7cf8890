//! The best solutions, which belong to a puzzle wherever it is filed.

use rusqlite::params;

use super::{Store, puzzle_key};
use crate::game::Game;
use crate::level::{Level, moves};
use crate::rules::ModFiles;

/// A win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    /// In the move notation.
    pub solution: String,
    pub moves: usize,
    pub pushes: usize,
    pub seed: u64,
    /// The player had help.
    pub hinted: bool,
}

impl Best {
    /// Whether it wins, with its counts, under the rules as they are now.
    fn holds(&self, level: &Level, files: &ModFiles) -> bool {
        let replay = || {
            let mut game = Game::new(&Level { seed: Some(self.seed), ..level.clone() }, files).ok()?;
            moves::parse(&self.solution)
                .ok()?
                .into_iter()
                .try_for_each(|input| game.play(input).map(drop))
                .ok()?;
            Some(game)
        };
        replay()
            .is_some_and(|game| game.is_won() && (game.moves(), game.pushes()) == (self.moves, self.pushes))
    }
}

/// The best wins of a puzzle. One without help beats any with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bests {
    pub by_moves: Best,
    pub by_pushes: Best,
}

impl Store {
    /// The best wins that still replay. The others are kept, since a mod may be changed back.
    pub fn bests(&mut self, level: &Level, files: &ModFiles) -> Option<Bests> {
        let mut wins: Vec<_> = self.wins(&puzzle_key(level)).into_iter().map(|(_, win)| win).collect();
        wins.dedup();
        wins.retain(|win| win.holds(level, files));
        let best = |rank: fn(&Best) -> (usize, usize)| {
            wins.iter().min_by_key(|win| (win.hinted, rank(win))).cloned()
        };
        Some(Bests {
            by_moves: best(|win| (win.moves, win.pushes))?,
            by_pushes: best(|win| (win.pushes, win.moves))?,
        })
    }

    /// Keeps a win where it beats the one stored, or that one no longer replays.
    pub fn keep_win(&mut self, level: &Level, files: &ModFiles, win: &Best) {
        let puzzle = puzzle_key(level);
        let stale: Vec<_> = self
            .wins(&puzzle)
            .into_iter()
            .filter(|(_, old)| old.hinted == win.hinted && !old.holds(level, files))
            .collect();
        self.attempt(|db| {
            for (measure, old) in &stale {
                db.execute(
                    "DELETE FROM bests WHERE puzzle = ? AND measure = ? AND solution = ?",
                    [&puzzle, measure, &old.solution],
                )?;
            }
            for (measure, tie) in [("moves", "pushes"), ("pushes", "moves")] {
                let upsert = format!(
                    "INSERT INTO bests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                     ON CONFLICT DO UPDATE SET moves = ?4, pushes = ?5, seed = ?6, solution = ?7
                     WHERE (excluded.{measure}, excluded.{tie}) < ({measure}, {tie})"
                );
                db.execute(
                    &upsert,
                    params![
                        puzzle,
                        measure,
                        win.hinted,
                        win.moves as i64,
                        win.pushes as i64,
                        win.seed.cast_signed(),
                        win.solution
                    ],
                )?;
            }
            Ok(())
        });
    }

    /// The stored wins of a puzzle, each with its measure.
    fn wins(&mut self, puzzle: &str) -> Vec<(String, Best)> {
        let wins = self.attempt(|db| {
            let mut query = db.prepare_cached("SELECT measure, solution, moves, pushes, seed, hinted FROM bests WHERE puzzle = ? ORDER BY hinted")?;
            let rows = query.query_map([puzzle], |row| {
                let (measure, solution, moves, pushes, seed, hinted): (_, _, u32, u32, i64, _) = row.try_into()?;
                Ok((measure, Best { solution, moves: moves as usize, pushes: pushes as usize, seed: seed.cast_unsigned(), hinted }))
            });
            rows?.collect()
        });
        wins.unwrap_or_default()
    }
}
