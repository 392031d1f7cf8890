//! The best solutions, which belong to a puzzle wherever it is filed.

use rusqlite::{Row, params};

use super::{Store, puzzle_key};
use crate::game::won_by;
use crate::level::Level;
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
        won_by(&Level { seed: Some(self.seed), ..level.clone() }, files, &self.solution)
            .is_some_and(|game| (game.moves(), game.pushes()) == (self.moves, self.pushes))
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
        const WINS: &str = "SELECT measure, solution, moves, pushes, seed, hinted FROM bests WHERE puzzle = ? ORDER BY hinted";
        let read = |row: &Row| {
            let (measure, solution, moves, pushes, seed, hinted): (_, _, u32, u32, i64, _) =
                row.try_into()?;
            let (moves, pushes) = (moves as usize, pushes as usize);
            Ok((measure, Best { solution, moves, pushes, seed: seed.cast_unsigned(), hinted }))
        };
        let wins = self.attempt(|db| db.prepare_cached(WINS)?.query_map([puzzle], read)?.collect());
        wins.unwrap_or_default()
    }
}
