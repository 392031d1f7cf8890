//! Sokoban text: boards, with titles, notes and move records between them.

mod lines;
mod notes;
mod records;
mod rows;

use std::sync::Arc;

use super::board::Collector;
use super::{Level, Pack, Record, Rule};
use crate::problem::{Problem, Source};
use lines::{Line, Lines};
use notes::{Gap, Notes};
pub use rows::usual_glyph;

/// A level under the classic rules, as yet without a board.
pub fn level_at(source: &Arc<Source>, line: usize) -> Level {
    let rules = vec![Rule { name: "sokoban".into(), line: Some(line) }];
    Level { source: source.clone(), line, rules, ..Level::default() }
}

pub fn read(source: &Arc<Source>) -> Result<Pack, Problem> {
    let mut reader = Reader { source, collector: Collector::default(), level: None, gap: Gap::default() };
    let mut lines = Lines::new(&source.text);
    while let Some(line) = lines.peek() {
        if line.text.is_empty() {
            lines.next();
            reader.gap.push("");
        } else if let Some(length) = notes::comment_length(&lines) {
            reader.gap.comment(lines.by_ref().take(length));
        } else if rows::is_row(line.text) {
            reader.block(&rows::take_block(&mut lines))?;
        } else if reader.level.is_some() && (records::begins(line.text) || reader.is_at_solution(&lines)) {
            let start = lines.clone();
            let (moves, length) = records::take(&mut lines);
            if reader.gap.announces_solution() || records::is_record(&moves, reader.gap.is_parted(), &lines) {
                let label = reader.gap.take_label();
                reader.record(label, moves, line.number);
            } else {
                start.take(length).for_each(|line| reader.gap.push(line.text));
            }
        } else {
            lines.next();
            match records::on_one_line(line.text).filter(|_| reader.level.is_some()) {
                Some((label, moves)) => reader.record(label.into(), moves, line.number),
                None => reader.gap.push(line.text),
            }
        }
    }
    reader.close()?;
    Ok(reader.collector.pack)
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    collector: Collector,
    /// The last board, which notes and records may still be added to.
    level: Option<Level>,
    gap: Gap<'a>,
}

impl<'a> Reader<'a> {
    /// Under a solution's label, even mistyped moves are a record, so that `check` can report them.
    fn is_at_solution(&self, lines: &Lines) -> bool {
        self.gap.announces_solution() && records::resembles_moves(lines)
    }

    /// Takes in lines that look like rows.
    fn block(&mut self, block: &[Line<'a>]) -> Result<(), Problem> {
        let board = rows::find_board(block).unwrap_or(0..0);
        block[..board.start].iter().for_each(|line| self.gap.push_above_board(line.text));
        if !board.is_empty() {
            let mut level = level_at(self.source, block[board.start].number);
            level.title = self.gap.take_title(self.level.is_none());
            self.close()?;
            rows::lay(&block[board.clone()], &mut level, &mut self.collector)?;
            self.level = Some(level);
        }
        block[board.end..].iter().for_each(|line| self.gap.push(line.text));
        Ok(())
    }

    fn record(&mut self, label: String, moves: String, line: usize) {
        self.gap.begin_record();
        if moves.starts_with('[') {
            let warning = self.source.problem(line, "this record is reverse play, and is skipped");
            self.collector.pack.warnings.push(warning);
        } else if let Some(level) = &mut self.level {
            level.records.push(Record { must_win: records::names_solution(&label), label, moves, line });
        }
    }

    /// Gives the notes so far to the last board, or to the file if there is none yet.
    fn close(&mut self) -> Result<(), Problem> {
        let Notes { title, author, collection, text } = std::mem::take(&mut self.gap).finish();
        let Some(mut level) = self.level.take() else {
            let pack = &mut self.collector.pack;
            pack.title = collection.or(title).unwrap_or_default().into();
            (pack.author, pack.notes) = (author.unwrap_or_default().into(), text);
            return Ok(());
        };
        level.title = title.map_or(level.title, Into::into);
        (level.author, level.notes) = (author.unwrap_or_default().into(), text);
        self.collector.add(level)
    }
}
