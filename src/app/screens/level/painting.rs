//! What the level screen shows.

use std::mem;
use std::time::{Duration, Instant};

use super::LevelScreen;
use crate::app::event::Kind;
use crate::app::play::Play;
use crate::game::{Game, Scene};
use crate::language::t;
use crate::problem::Problem;
use crate::render::{Controls, Frame, HitMap, Panel, Point, Renderer, Toolbar, View};
use crate::world::Pos;

impl LevelScreen {
    /// Draws a frame, and says whether the next one will differ.
    pub(in crate::app::screens) fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        now: Instant,
    ) -> (HitMap, bool) {
        self.catch_up(now);
        self.inspect(0);
        let cell = self.pointed_cell(controls.pointer);
        let mut is_moving = self.paint(renderer, frame, controls, now);
        // The board has been refitted under the pointer.
        if self.pointed_cell(controls.pointer) != cell {
            is_moving = self.paint(renderer, frame, controls, now);
        }
        (self.drawn.clone(), is_moving)
    }

    /// The cell under the pointer, if the picture depends on it.
    pub(in crate::app::screens) fn pointed_cell(&self, pointer: Option<Point>) -> Option<Pos> {
        self.drawn.cell_at(pointer.filter(|_| self.inspecting || self.aiming.lifted().is_some())?)
    }

    /// The sounds that go with the last frame.
    pub(in crate::app::screens) fn take_sounds(&mut self) -> Vec<(Duration, &'static str)> {
        mem::take(&mut self.sounds)
    }

    /// The first position of any level.
    pub(in crate::app::screens) fn thumbnail(&self, index: usize) -> Result<Scene, Problem> {
        Game::new(&self.overrides.apply(&self.levels[index]), &self.library.mod_files())?.scene()
    }

    pub(super) fn focus(&self) -> Option<Pos> {
        self.aiming.cursor.or_else(|| self.shown().game()?.pieces().focus())
    }

    fn shown(&self) -> &Play {
        self.replay.as_ref().map_or(&self.play, |replay| &replay.play)
    }

    pub(super) fn shown_mut(&mut self) -> &mut Play {
        self.replay.as_mut().map_or(&mut self.play, |replay| &mut replay.play)
    }

    /// Sets going what the inputs since the last frame call for.
    fn catch_up(&mut self, now: Instant) {
        let (animation, is_still) = (self.shown_mut().update_scene(now), self.settings.reduced_motion);
        if is_still {
            self.shown_mut().stand_still();
        }
        let animation = animation.unwrap_or_else(|problem| {
            self.record(Kind::Error, Some(problem));
            None
        });
        let timed = |time| if is_still { Duration::ZERO } else { time };
        let length = timed(animation.as_ref().map(|animation| animation.length()).unwrap_or_default());
        if let Some(animation) = animation.filter(|_| !self.settings.muted) {
            self.sounds = animation.sounds.iter().map(|&(delay, name)| (timed(delay), name)).collect();
        }
        self.move_on_at = self.move_on_at.map(|at| at + length);
        self.viewpoint.follow(self.focus(), self.drawn.grid, now, length);
    }

    fn paint(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        now: Instant,
    ) -> bool {
        let (play, is_live) = (self.shown(), self.replay.is_none());
        let pointed = self.pointed_cell(controls.pointer);
        let inspection = (self.inspecting && is_live).then(|| play.inspection(pointed));
        let (advice, aim) = (self.advice().view(controls.keys), self.aiming.towards(pointed));
        let searching = self.aiming.is_sending().then(|| t!("searching"));
        let view = View {
            scene: play.scene(),
            motion: play.motion(now),
            camera: self.viewpoint.camera(now),
            panel: &self.panel(),
            toolbar: self.toolbar(),
            advice: is_live.then_some(&advice),
            aim: is_live.then_some(&aim),
            error: self.problem(),
            page: self.reading.page(),
            inspection: inspection.as_ref(),
            notice: searching.as_deref().or(play.notice()).or(self.warning.as_ref().map(Problem::message)),
        };
        let is_moving = view.motion.is_some() || view.camera.is_gliding;
        self.drawn = renderer.draw_level(frame, controls, &view);
        self.reading.left_over(self.drawn.left_over);
        is_moving
    }

    fn panel(&self) -> Panel {
        let (play, bests) = (self.shown(), self.progress.bests.as_ref());
        let pack = self.library.packs().find(|(_, levels)| levels.contains(&self.current));
        Panel {
            pack: pack.map(|(title, _)| title).unwrap_or_default(),
            is_hinted: play.hinted,
            is_replay: self.replay.is_some(),
            best: bests.map(|bests| (bests.by_moves.moves, bests.by_pushes.pushes)),
            ..Panel::new(&self.worded(), self.current + 1, self.levels.len(), play.game())
        }
    }

    fn toolbar(&self) -> Toolbar {
        let usual = self.play.game().map(Toolbar::of).unwrap_or_default();
        Toolbar {
            has_directions: usual.has_directions || self.is_touched || self.settings.direction_buttons,
            has_zoom: self.is_touched || self.viewpoint.is_adjusted() || self.can_pan(),
            replay: self.replay.as_ref().map(|replay| replay.scrubber()),
            ..usual
        }
    }
}
