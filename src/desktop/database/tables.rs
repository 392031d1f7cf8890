//! The SQL for each of the storage port's reads and writes.

use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use crate::app::ports::records::{
    Best, Bookmark, Edit, Identity, LevelKey, Listed, Measure, PlayRow, Setup, Stamp,
};
use crate::app::ports::storage::{Result, Tables};

/// The database within one transaction.
pub struct SqlTables<'a>(pub &'a Connection);

impl Tables for SqlTables<'_> {
    fn setting(&self, name: &str) -> Result<Option<String>> {
        Ok(self.rows("SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0))?.pop())
    }

    fn settings(&self) -> Result<Vec<(String, String)>> {
        self.rows("SELECT name, value FROM settings ORDER BY name", [], |row| row.try_into())
    }

    fn put_setting(&self, name: &str, value: &str) -> Result<()> {
        self.run("REPLACE INTO settings VALUES (?, ?)", [name, value])
    }

    fn wins(&self, puzzle: &str) -> Result<Vec<(Measure, Best)>> {
        let sql = "SELECT measure = 'moves', solution, moves, pushes, seed, hinted FROM bests
                   WHERE puzzle = ? ORDER BY hinted";
        self.rows(sql, [puzzle], |row| {
            let (by_moves, solution, moves, pushes, seed, hinted): (bool, _, u32, u32, i64, _) =
                row.try_into()?;
            let (moves, pushes, seed) = (moves as usize, pushes as usize, seed.cast_unsigned());
            let measure = if by_moves { Measure::Moves } else { Measure::Pushes };
            Ok((measure, Best { solution, moves, pushes, seed, hinted }))
        })
    }

    fn put_win(&self, puzzle: &str, measure: Measure, win: &Best) -> Result<()> {
        let measure = if measure == Measure::Moves { "moves" } else { "pushes" };
        let (moves, pushes, seed) = (win.moves as i64, win.pushes as i64, win.seed.cast_signed());
        let row = params![puzzle, measure, win.hinted, moves, pushes, seed, win.solution];
        self.run("REPLACE INTO bests VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    }

    fn bookmarks(&self) -> Result<Vec<Bookmark>> {
        let sql = "SELECT file, level, puzzle, coalesce(last_puzzle, puzzle)
                   FROM bookmarks LEFT JOIN levels USING (file, level, puzzle) ORDER BY bookmarks.id DESC";
        self.rows(sql, [], |row| Ok(Bookmark { key: key(row)?, puzzle: row.get(3)? }))
    }

    fn put_bookmark(&self, key: &LevelKey) -> Result<()> {
        let sql = "REPLACE INTO bookmarks (file, level, puzzle) VALUES (?, ?, ?)";
        self.run(sql, [&key.file, &key.level, &key.puzzle])
    }

    fn delete_bookmark(&self, file: &str) -> Result<()> {
        self.run("DELETE FROM bookmarks WHERE file = ?", [file])
    }

    fn roster(&self, file: &str) -> Result<Vec<Listed>> {
        let sql = "SELECT file, level, puzzle, id, title, last_puzzle, board, is_gone FROM levels
                   WHERE file = ? ORDER BY position";
        self.rows(sql, [file], |row| {
            let (file, _, _, id, title, puzzle, board, is_gone): (_, String, String, _, _, _, _, _) =
                row.try_into()?;
            Ok(Listed { key: key(row)?, identity: Identity { id, file, title, puzzle, board, is_gone } })
        })
    }

    fn put_roster(&self, file: &str, roster: &[Listed]) -> Result<()> {
        self.run("DELETE FROM levels WHERE file = ?", [file])?;
        for (Listed { key, identity }, position) in roster.iter().zip(0_i64..) {
            let Identity { id, title, puzzle, board, is_gone, .. } = identity;
            let row = params![file, position, key.level, key.puzzle, id, title, puzzle, board, is_gone];
            self.run("INSERT INTO levels VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    fn files_with(&self, puzzle: &str) -> Result<Vec<String>> {
        let sql = "SELECT file FROM levels WHERE last_puzzle = ?1
                   UNION SELECT file FROM plays WHERE puzzle = ?1 UNION SELECT file FROM bookmarks WHERE puzzle = ?1";
        self.rows(sql, [puzzle], |row| row.get(0))
    }

    fn plays(&self, file: &str) -> Result<Vec<(Stamp, PlayRow)>> {
        let sql = "SELECT file, level, puzzle, variant, seed, reshuffled, hinted, stamp FROM plays
                   WHERE file = ? ORDER BY stamp DESC";
        self.rows(sql, [file], |row| {
            let seed = row.get::<_, i64>(4)?.cast_unsigned();
            let setup = Setup { seed, reshuffled: row.get(5)?, hinted: row.get(6)? };
            Ok((row.get(7)?, PlayRow { key: key(row)?, variant: row.get(3)?, setup }))
        })
    }

    fn edits(&self, stamp: Stamp) -> Result<Vec<Edit>> {
        let sql = "SELECT kept_done, kept_undone, added FROM edits JOIN plays ON play = plays.id
                   WHERE stamp = ? ORDER BY edits.id";
        self.rows(sql, [stamp], |row| {
            let (done, undone, added): (u32, u32, _) = row.try_into()?;
            Ok(Edit { kept: [done as usize, undone as usize], added })
        })
    }

    fn has_play(&self, stamp: Stamp) -> Result<bool> {
        Ok(self.play_id(Some(stamp))?.is_some())
    }

    fn put_play(&self, stamp: Option<Stamp>, play: &PlayRow, edit: &Edit) -> Result<Stamp> {
        let next: Stamp =
            self.0.query_row("SELECT coalesce(max(stamp), 0) + 1 FROM plays", [], |row| row.get(0))?;
        let (LevelKey { file, level, puzzle }, Setup { seed, reshuffled, hinted }) = (&play.key, play.setup);
        let id = self.play_id(stamp)?;
        self.run(
            "REPLACE INTO plays (id, file, level, puzzle, variant, seed, reshuffled, hinted, stamp)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, file, level, puzzle, play.variant, seed.cast_signed(), reshuffled, hinted, next],
        )?;
        let row = params![self.0.last_insert_rowid(), edit.kept[0] as i64, edit.kept[1] as i64, edit.added];
        self.run("INSERT INTO edits (play, kept_done, kept_undone, added) VALUES (?, ?, ?, ?)", row)?;
        Ok(next)
    }

    fn delete_play(&self, stamp: Stamp) -> Result<()> {
        self.run("DELETE FROM edits WHERE play = ?", [self.play_id(Some(stamp))?])?;
        self.run("DELETE FROM plays WHERE stamp = ?", [stamp])
    }
}

impl SqlTables<'_> {
    fn play_id(&self, stamp: Option<Stamp>) -> Result<Option<i64>> {
        Ok(self.0.query_row("SELECT id FROM plays WHERE stamp = ?", [stamp], |row| row.get(0)).optional()?)
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<rusqlite::Result<_>>()?)
    }

    fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}

/// From a row's first three columns.
fn key(row: &Row) -> rusqlite::Result<LevelKey> {
    Ok(LevelKey { file: row.get(0)?, level: row.get(1)?, puzzle: row.get(2)? })
}
