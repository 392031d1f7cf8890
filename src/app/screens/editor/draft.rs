//! The level as the editor shows it, with the stroke that is being made.

use std::cell::RefCell;
use std::rc::Rc;

use crate::app::command::{Command, EditCommand};
use crate::app::model::Model;
use crate::app::workspace::{LevelEdit, LevelId};
use crate::game::{Sketch, Sketcher};
use crate::level::drawing::Drawing;
use crate::level::{self, Level, Overrides};
use crate::rules::ModFiles;

pub struct Draft {
    pub id: LevelId,
    /// As it was last committed, but for changes by `change`.
    level: Level,
    is_changed: bool,
    /// What strokes change.
    pub drawing: Drawing,
    /// The board of `level`.
    sent: Drawing,
    pub sketch: Sketch,
    /// The board of `sketch`.
    sketched: Drawing,
    pub mods: ModFiles,
    overrides: Overrides,
    /// Handed on from one draft to the next.
    pub sketcher: Rc<RefCell<Sketcher>>,
}

impl Draft {
    /// Of the level on show.
    pub fn new(model: &Model, sketcher: Rc<RefCell<Sketcher>>) -> Self {
        let playlist = &model.playlist;
        let level = level::drawable(playlist.level()).unwrap_or_else(|_| playlist.level().clone());
        Self::of(
            playlist.current_id(),
            level,
            playlist.library().mod_files(),
            playlist.overrides().clone(),
            sketcher,
        )
    }

    fn of(
        id: LevelId,
        level: Level,
        mods: ModFiles,
        overrides: Overrides,
        sketcher: Rc<RefCell<Sketcher>>,
    ) -> Self {
        let sketch = sketcher.borrow_mut().sketch(&overrides.apply(&level), &mods);
        let drawing = Drawing::new(&level, sketch.glyph_table.clone());
        let (sent, sketched) = (drawing.clone(), drawing.clone());
        Self { id, level, is_changed: false, drawing, sent, sketch, sketched, mods, overrides, sketcher }
    }

    /// The level without the stroke that is being made.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level, to change what is not its board.
    pub fn change(&mut self) -> &mut Level {
        self.is_changed = true;
        &mut self.level
    }

    /// The level with another board, and with what the command line adds.
    pub fn played_on(&self, drawing: &Drawing) -> Level {
        self.overrides.apply(&drawing.put_into(&self.level))
    }

    pub fn sketch_of(&self, drawing: &Drawing) -> Sketch {
        self.sketcher.borrow_mut().sketch(&self.played_on(drawing), &self.mods)
    }

    /// Brings the sketch up to date: once a frame, however many cells have been painted.
    pub fn refresh(&mut self) {
        if !self.drawing.is_like(&self.sketched) {
            (self.sketch, self.sketched) = (self.sketch_of(&self.drawing), self.drawing.clone());
        }
    }

    /// Takes back the stroke that is being made.
    pub fn revert(&mut self) {
        self.drawing = self.sent.clone();
    }

    /// The edit to make, if anything has changed.
    pub fn commit(&mut self) -> Command {
        let is_drawn = !self.drawing.is_like(&self.sent);
        if is_drawn {
            (self.level, self.sent) = (self.drawing.put_into(&self.level), self.drawing.clone());
        }
        let is_changed = self.is_changed;
        if is_changed {
            // Other rules have other glyphs.
            *self = Self::of(
                self.id,
                self.level.clone(),
                self.mods.clone(),
                self.overrides.clone(),
                self.sketcher.clone(),
            );
        }
        if !is_drawn && !is_changed {
            return Command::None;
        }
        EditCommand::Level(self.id, LevelEdit::Change(Box::new(self.level.clone()))).into()
    }
}
