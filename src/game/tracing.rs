//! The last turn, beat by beat.

use std::sync::Arc;

use super::history::Entry;
use super::{Game, Scene, Status, Timeline};
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::look::Looks;
use crate::rules::trace::{Happening, Trace};
use crate::rules::{Engine, ModFiles};

impl Game {
    /// A new game, with the timeline of its start. That is empty unless pattern rules run then.
    pub(crate) fn with_start_timeline(level: &Level, files: &ModFiles) -> Result<(Self, Timeline), Problem> {
        level.origin.fault.clone().map_or(Ok(()), Err)?;
        let level = Arc::new(level.clone());
        let mut engine = Engine::load(&level, files)?;
        let is_shown = engine.book().patterns.style.runs_at_start;
        engine.recorder().switch(is_shown);
        engine.recorder().open_trace();
        engine.round_looks().switch(is_shown);
        let opening = engine.begin(&level)?;
        let timeline = Timeline::of_start(&engine);
        engine.round_looks().switch(false);
        engine.recorder().switch(false);
        engine.recorder().clear_trace();
        Ok((Self::from_engine(level, files.clone(), engine, opening), timeline))
    }

    /// The board between two rounds of the last turn.
    pub(crate) fn scene_between_rounds(&self, looks: Looks) -> Result<Scene, Problem> {
        Scene::of(self, looks, &Status::Playing, &mut self.scenes.borrow_mut())
    }

    /// From now on, keeps a trace of each turn. That makes turns several times slower.
    pub(crate) fn start_tracing(&mut self) {
        self.engine.recorder().switch(true);
    }

    /// What the latest input did, even if it was no move or failed. Empty after undo and restart.
    pub(crate) fn trace(&self) -> Trace {
        self.engine.recorder().trace()
    }

    /// Makes the trace that of the last move in the history, by playing that move again.
    pub(crate) fn retrace(&mut self) -> Result<(), Problem> {
        self.start_tracing();
        let selected = self.selected;
        if let Some(entry) = self.take_back_move() {
            self.perform(entry)?;
        }
        self.select(selected);
        Ok(())
    }

    /// The board at the end of one beat of the trace.
    pub(crate) fn scene_at(&mut self, beat: usize) -> Result<Scene, Problem> {
        let Some((entry, moved)) = self.traced else { return self.scene() };
        let (selected, notice) = (self.selected, self.notice);
        if moved {
            self.take_back_move();
        }
        self.engine.recorder().want_snapshot(beat);
        // A turn that failed fails again, and is still worth looking at.
        let outcome = self.perform(entry);
        self.select(selected);
        self.notice = notice;
        match self.engine.recorder().take_snapshot() {
            Some(looks) => Scene::of(self, looks, self.status(), &mut Default::default()),
            None => outcome.and_then(|_| self.scene()),
        }
    }

    /// Plays something on a game that is tracing, and gives its timeline too.
    pub(crate) fn with_timeline<T>(&mut self, play: impl FnOnce(&mut Self) -> T) -> (T, Timeline) {
        self.timeline = Some(Timeline::default());
        self.engine.round_looks().switch(true);
        let result = play(self);
        self.engine.round_looks().switch(false);
        let (mut timeline, world) = (self.timeline.take().unwrap_or_default(), self.engine.world());
        let things =
            timeline.beats.iter().flatten().filter_map(Happening::thing).filter(|&id| world.is_present(id));
        timeline.rows = things.filter_map(|id| world[id].cell).map(|cell| world.grid.pos(cell).y).collect();
        (result, timeline)
    }

    /// The lines that the mods have printed since this was last asked, each after its `FILE:LINE`.
    #[inline]
    pub(crate) fn take_printed(&mut self) -> Vec<String> {
        self.engine.recorder().take_printed()
    }

    fn take_back_move(&mut self) -> Option<Entry> {
        let last = self.history.last(1).next()?;
        if last.input == Input::Restart { None } else { self.take_back() }
    }
}
