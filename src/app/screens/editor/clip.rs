//! Copies parts of boards, also to and from other programs as text.

use crate::app::command::Command;
use crate::app::model::Model;
use crate::language::t;
use crate::level::drawing::Drawing;
use crate::level::{Level, MAX_SIDE, Row, is_floor};

/// What was last copied, with its text. It keeps the legend and the thin walls that the text lacks.
#[derive(Default)]
pub struct Clip(Option<(String, Drawing)>);

impl Clip {
    /// Without a clipboard, pasting still works within the editor.
    pub fn copy(&mut self, piece: Drawing) -> Command {
        let text = piece.row_texts().join("\n");
        self.0 = Some((text.clone(), piece));
        Command::Copy { text, notice: None }
    }

    /// What there is to paste on a board, or why there is nothing.
    pub fn paste(&self, board: &Drawing, model: &Model) -> Result<Drawing, String> {
        let text = match (model.platform.clipboard_text(), &self.0) {
            (Ok(text), Some((copied, piece))) if text == *copied => return Ok(piece.clone()),
            (Err(_), Some((_, piece))) => return Ok(piece.clone()),
            (text, _) => text?,
        };
        let mut level = Level::default();
        let rows = text.trim_end().lines().skip_while(|row| row.trim().is_empty());
        level.puzzle.rows = rows.map(|row| Row { glyphs: row.trim_end().into(), line: 0 }).collect();
        let mut glyphs = level.puzzle.rows.iter().flat_map(|row| row.glyphs.chars());
        let is_known = glyphs.all(|glyph| is_floor(glyph) || board.glyph_table().glyphs.contains_key(&glyph));
        let fits = (1..=MAX_SIDE).contains(&level.width().max(level.height()));
        if is_known && fits {
            Ok(Drawing::new(&level, board.glyph_table().clone()))
        } else {
            Err(t!("editor-no-board"))
        }
    }
}
