//! Editable text with a caret and a selection, on cosmic-text's editor.

use cosmic_text::{Action, Buffer, Cursor, Edit, Editor, Metrics, Motion, Selection};

use super::hit_map::Target;
use super::ui::Ui;
use crate::controls::Press;
use crate::render::raster::{Area, Point};
use crate::render::text::{Glyph, Style, shape_buffer, with_font_system};

/// The space at the left and right of a field's text, in points.
pub const FIELD_PADDING: i32 = 8;

#[derive(Clone)]
pub struct TextField {
    editor: Editor<'static>,
    /// The most characters of a single-line field. `None` for one with any number of lines.
    limit: Option<usize>,
    /// Where the text that an input method is still composing starts. It ends at the caret.
    preedit_start: Option<Cursor>,
    /// Where the last frame put the top left corner of the text.
    origin: Point,
}

impl TextField {
    /// The caret starts at the end of the text.
    pub fn new(text: &str, limit: Option<usize>) -> Self {
        let buffer = with_font_system(|fonts| Buffer::new(fonts, Metrics::new(1.0, 1.0)));
        let mut field = Self { editor: Editor::new(buffer), limit, preedit_start: None, origin: (0, 0) };
        field.insert(text);
        field
    }

    pub fn text(&self) -> String {
        self.editor
            .with_buffer(|buffer| buffer.lines.iter().map(|line| line.text()).collect::<Vec<_>>().join("\n"))
    }

    pub fn selected_text(&self) -> Option<String> {
        self.editor.copy_selection().filter(|text| !text.is_empty())
    }

    /// Replaces the selection, or inserts at the caret.
    pub fn insert(&mut self, text: &str) {
        self.set_preedit("");
        self.editor.delete_selection();
        let room = self.limit.map_or(usize::MAX, |limit| limit.saturating_sub(self.text().chars().count()));
        // The shaper cannot take a line with a paragraph separator in it.
        let printable = |character: char| match character {
            '\n' | '\t' if self.limit.is_none() => character,
            _ if character.is_control() || character == '\u{2029}' => ' ',
            _ => character,
        };
        let text: String = text.replace('\r', "").chars().map(printable).take(room).collect();
        self.editor.insert_string(&text, None);
    }

    /// Replaces the text that an input method is composing.
    pub fn set_preedit(&mut self, text: &str) {
        if let Some(start) = self.preedit_start.take() {
            self.editor.set_selection(Selection::Normal(start));
            self.editor.delete_selection();
        }
        if !text.is_empty() {
            let start = self.editor.selection_bounds().map_or(self.editor.cursor(), |(start, _)| start);
            self.insert(text);
            self.preedit_start = Some(start);
        }
    }

    pub fn select_all(&mut self) {
        self.move_caret(Action::Motion(Motion::BufferStart), false);
        self.move_caret(Action::Motion(Motion::BufferEnd), true);
    }

    /// Handles a key that types, deletes or moves the caret, and says whether it was one.
    pub fn handle_key(&mut self, press: &Press) -> bool {
        let motion = match (&*press.label, press.ctrl) {
            _ if !press.text.is_empty() => {
                self.insert(&press.text);
                return true;
            }
            ("Left", false) => Motion::Left,
            ("Right", false) => Motion::Right,
            ("Left", true) => Motion::LeftWord,
            ("Right", true) => Motion::RightWord,
            ("Backspace", false) => Motion::Previous,
            ("Delete", false) => Motion::Next,
            ("Backspace", true) => Motion::PreviousWord,
            ("Delete", true) => Motion::NextWord,
            ("Home", _) => Motion::BufferStart,
            ("End", _) => Motion::BufferEnd,
            // Plain Up and Down move the focus of the list that the field belongs to.
            ("Up", ctrl) if ctrl || press.shift => Motion::Up,
            ("Down", ctrl) if ctrl || press.shift => Motion::Down,
            // A dead key has no label, and its text comes with the next key.
            (label, _) => return label.is_empty(),
        };
        match (&*press.label, self.editor.selection_bounds().filter(|(start, end)| start != end)) {
            ("Backspace" | "Delete", selection) => {
                if selection.is_none() {
                    self.move_caret(Action::Motion(motion), true);
                }
                self.insert("");
            }
            ("Left" | "Right", Some((start, end))) if !press.shift => {
                self.editor.set_cursor(if press.label == "Left" { start } else { end });
                self.editor.set_selection(Selection::None);
            }
            _ => self.move_caret(Action::Motion(motion), press.shift),
        }
        true
    }

    /// Puts the caret at a pixel of the window.
    pub fn point(&mut self, at: Point, selects: bool) {
        self.move_caret(Action::Drag { x: at.0 - self.origin.0, y: at.1 - self.origin.1 }, selects);
    }

    fn move_caret(&mut self, movement: Action, selects: bool) {
        self.set_preedit("");
        if self.editor.selection() == Selection::None {
            self.editor.set_selection(Selection::Normal(self.editor.cursor()));
        }
        with_font_system(|fonts| self.editor.action(fonts, movement));
        if !selects {
            self.editor.set_selection(Selection::None);
        }
    }

    /// Wraps the text for a field of a width, scrolls to the caret, and returns the height of the lines in view.
    pub fn lay_out(&mut self, ui: &Ui, style: Style, width: i32, most_lines: i32) -> i32 {
        let (caret, width) = (self.editor.cursor(), width - 2 * ui.px(FIELD_PADDING));
        self.editor.with_buffer_mut(|buffer| {
            buffer.set_metrics(Metrics::new(style.size as f32, style.line_height() as f32));
            buffer.set_size(Some(width.max(1) as f32), Some((most_lines * style.line_height()) as f32));
            shape_buffer(buffer, style.face, caret);
            (buffer.layout_runs().count() as i32).clamp(1, most_lines) * style.line_height()
        })
    }

    /// Draws the field as `lay_out` has arranged it, with the `height` that it returned.
    pub fn draw(&mut self, ui: &mut Ui, area: Area, style: Style, height: i32) {
        ui.target(area, Target::TextField);
        ui.card(area, ui.colors.sky_top, ui.colors.accent);
        let (inside, outer) =
            (area.centered(area.width - 2 * ui.px(FIELD_PADDING), height), ui.canvas.clip_area());
        self.origin = (inside.x, inside.y);
        ui.canvas.clip(inside.inset(-ui.px(2), 0).overlap(outer));
        let (caret, line_height, thin) = (self.editor.cursor(), style.line_height(), ui.px(1));
        // The selection has a background, and the text that is being composed has an underline.
        let marks = [
            (self.editor.selection_bounds(), line_height, ui.colors.edge),
            (self.preedit_start.map(|start| (start, caret)), thin, style.color),
        ];
        self.editor.with_buffer(|buffer| {
            for run in buffer.layout_runs() {
                let top = inside.y + run.line_top as i32;
                for (bounds, height, color) in marks {
                    let Some((start, end)) = bounds else { continue };
                    if (start.line..=end.line).contains(&run.line_i) {
                        for (x, width) in run.highlight(start, end) {
                            let y = top + line_height - height;
                            ui.canvas
                                .fill(Area::new(inside.x + x as i32, y, width.ceil() as i32, height), color);
                        }
                    }
                }
                let glyphs: Vec<_> = run.glyphs.iter().map(|glyph| Glyph::new(glyph, 0.0)).collect();
                ui.glyphs(&glyphs, style, (inside.x, top));
            }
        });
        let (x, y) = self.editor.cursor_position().unwrap_or_default();
        let caret = Area::new(inside.x + x, inside.y + y, thin, line_height);
        ui.canvas.fill(caret, ui.colors.accent);
        ui.canvas.clip(outer);
        ui.hit_map.caret = Some(caret);
    }
}
