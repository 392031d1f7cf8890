//! Sokoban text: boards, with titles, notes and move records between them.

mod comments;
mod dialects;
mod edit;
mod game_type;
mod keys;
mod lines;
mod notes;
mod parts;
mod records;
pub mod reverse;
mod rows;
mod title_layout;
mod write;

use std::sync::Arc;

use super::{Editor, Format, Writer};
use crate::level::board::Collector;
use crate::level::{Level, Pack, Record, Rule};
use crate::problem::{Problem, Source};
pub use dialects::apply_dialect;
pub use game_type::GameType;
use game_type::GameTypes;
use lines::{Line, Lines};
use notes::{Gap, Notes};
use parts::Part;
pub use rows::usual_glyph;
use title_layout::TitleLayout;

pub static FORMAT: Format = Format {
    extensions: &["sok", "xsb", "sokomaze"],
    // A text that no format recognises is read as Sokoban all the same.
    recognises: |_| false,
    declared_encoding: |_| None,
    read,
    without_comments: comments::without_comments,
    writer: Some(Writer { extensions: &["sok", "xsb"], fit: write::fit, text: write::text }),
    editor: Some(Editor {
        extents: |pack| Some(edit::extents(pack)),
        apply: edit::apply,
        reads_as: crate::level::edit::reads_as,
        has_loose_comments: true,
    }),
};

/// A level under the classic rules, as yet without a board.
pub fn level_at(source: &Arc<Source>, line: usize) -> Level {
    let rules = vec![Rule { name: "sokoban".into(), line: Some(line) }];
    Level::new(source.clone(), line, rules)
}

/// The level that some rows are under the classic rules.
pub fn classic_level(rows: &str) -> Option<Level> {
    let mut level = level_at(&Source::new("board.xsb", rows), 1);
    Collector::default().lay(&mut level, rows.lines().zip(1..)).ok()?;
    apply_dialect(&mut level);
    level.origin.fault.is_none().then_some(level)
}

pub fn read(source: &Arc<Source>) -> Result<Pack, Problem> {
    let lines = Lines::new(&source.text);
    let layout = TitleLayout::of(lines.clone());
    let mut reader = Reader {
        source,
        layout,
        collector: Collector::default(),
        level: None,
        gap: Gap::at_start(),
        game_types: GameTypes::new(&source.path),
        set: None,
    };
    parts::split(lines, |part| reader.take(part))?;
    reader.close(reader.game_types.finish())?;
    Ok(reader.collector.pack)
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    layout: TitleLayout,
    collector: Collector,
    /// The last board, which notes and records may still be added to.
    level: Option<Level>,
    gap: Gap<'a>,
    game_types: GameTypes,
    /// The value of a `Set:` line before the first board.
    set: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, part: Part<'a, '_>) -> Result<(), Problem> {
        match part {
            Part::Blank => {
                self.game_types.blank();
                self.gap.blank();
            }
            Part::Text(line) => self.add_text(line),
            Part::Comment(lines) => self.gap.comment(lines),
            Part::Board(lines) => self.add_board(lines)?,
            Part::Record { label, moves, line } => self.add_record(label, moves, line),
        }
        Ok(())
    }

    fn add_text(&mut self, line: &'a str) {
        self.game_types.text(line);
        if self.level.is_none()
            && self.set.is_none()
            && let Some(value) = keys::value_of("set", line).filter(|value| !value.is_empty())
        {
            self.set = Some(keys::unquoted(value).unwrap_or(value));
        } else if self.layout.caption_under && self.gap.is_caption(line) {
            self.gap.caption(line);
        } else {
            self.gap.push(line);
        }
    }

    fn add_board(&mut self, lines: &[Line]) -> Result<(), Problem> {
        let (heading, first) = self.gap.take_heading(self.layout);
        let game_type = self.game_types.board();
        self.close(game_type)?;
        let mut level = level_at(self.source, lines[0].number);
        let line_of =
            |text: &str| self.source.line_of(text.as_ptr().addr() - self.source.text.as_ptr().addr());
        level.origin.first_line = first.map_or(lines[0].number, line_of);
        self.describe(&mut level, heading);
        match dialects::row_numbers(lines) {
            Some((line, message)) => level.fail(line, message),
            None => rows::lay(lines, &mut level, &mut self.collector)?,
        }
        apply_dialect(&mut level);
        self.level = Some(level);
        Ok(())
    }

    fn add_record(&mut self, label: Option<&'a str>, moves: String, line: usize) {
        let label = label.unwrap_or_else(|| self.gap.take_label());
        self.gap.begin_record();
        let forwards = if moves.starts_with('[') {
            self.level.as_ref().and_then(|level| reverse::record(level, &moves))
        } else {
            Some(moves)
        };
        let Some(moves) = forwards else {
            return self
                .collector
                .pack
                .warnings
                .push(self.source.problem(line, "this record is unfinished reverse play, and is skipped"));
        };
        if let Some(level) = &mut self.level {
            level.records.push(Record {
                must_win: records::names_solution(label),
                label: label.into(),
                moves,
                line,
            });
        }
    }

    /// Adds notes to a level. Their title and author beat those that it has.
    fn describe(&mut self, level: &mut Level, Notes { title, author, collection, text }: Notes) {
        let pack_title = if self.collector.pack.title.is_empty() { collection } else { None };
        let fields = [
            (&mut level.description.title, title),
            (&mut level.description.author, author),
            (&mut self.collector.pack.title, pack_title),
        ];
        for (field, value) in fields {
            if let Some(value) = value {
                *field = value.into();
            }
        }
        level.description.notes += &text;
    }

    /// Gives the notes so far to the last board, or to the file if there is none yet. `game_type` is that board's.
    fn close(&mut self, game_type: GameType) -> Result<(), Problem> {
        let notes = std::mem::take(&mut self.gap).finish();
        let Some(mut level) = self.level.take() else {
            let pack = &mut self.collector.pack;
            pack.title = notes.collection.or(self.set).or(notes.title).unwrap_or_default().into();
            (pack.author, pack.notes) =
                (notes.author.unwrap_or_default().into(), notes.text.trim_end().into());
            return Ok(());
        };
        self.describe(&mut level, notes);
        level.description.notes.truncate(level.description.notes.trim_end().len());
        game_type.check(&mut level);
        self.collector.add(level)
    }
}
