//! The picture of the level screen.

use std::time::Instant;

use super::{LevelScreen, is_study};
use crate::app::advisor::Advice;
use crate::app::session::Session;
use crate::language::t;
use crate::problem::Problem;
use crate::render::{Controls, Frame, HitMap, Panel, Renderer, Toolbar, View, Viewport};

/// The level screen at one moment. It only reads.
pub struct LevelView<'a> {
    pub screen: &'a LevelScreen,
    pub session: &'a Session,
    pub controls: Controls<'a>,
    pub now: Instant,
}

impl LevelView<'_> {
    pub fn draw(&self, renderer: &mut Renderer, frame: &mut Frame) -> HitMap {
        let last = &self.screen.viewpoint.drawn;
        let drawn = self.draw_after(last, renderer, frame);
        let pointed = |drawn| self.screen.pointed_cell_in(drawn, self.controls.pointer);
        // The board may have been refitted under the pointer.
        if pointed(&drawn) == pointed(last) { drawn } else { self.draw_after(&drawn, renderer, frame) }
    }

    /// `last` tells what the pointer is on.
    fn draw_after(&self, last: &HitMap, renderer: &mut Renderer, frame: &mut Frame) -> HitMap {
        let Self { screen, session, controls, now } = *self;
        let (play, is_live) = (screen.shown(session), screen.replay.is_none());
        let pointed = screen.pointed_cell_in(last, controls.pointer);
        let inspection = (screen.is_inspecting && is_live).then(|| play.inspection(pointed));
        let (advice, aim) = (self.advice().view(controls.keys), screen.aiming.towards(pointed));
        let searching = screen.aiming.is_sending().then(|| t!("searching"));
        let view = View {
            scene: play.scene(),
            motion: play.motion(now),
            idle: play.idle_time(now),
            camera: screen.viewpoint.camera(now),
            panel: &self.panel(),
            toolbar: self.toolbar(last),
            advice: is_live.then_some(&advice),
            aim: is_live.then_some(&aim),
            error: session.playlist.problem(),
            page: screen.reading.page(),
            inspection: inspection.as_ref(),
            notice: searching.as_deref().or(play.notice()).or(screen.warning.as_ref().map(Problem::message)),
        };
        renderer.draw_level(frame, controls, &view)
    }

    fn advice(&self) -> Advice {
        let Session { playlist, advisor, .. } = self.session;
        let game = playlist.play.game().filter(|game| !is_study(game));
        let mut advice =
            game.map(|game| advisor.advice(game).seen(self.screen.viewpoint.orientation)).unwrap_or_default();
        // Under other rules than the game's, the verdict gives nothing of the game away.
        advice.badge.take_if(|_| !playlist.manifest().offer.verdicts && playlist.overrides().is_empty());
        if playlist.play.shows_present() {
            advice
        } else {
            Advice { badge: advice.badge, ..Advice::default() }
        }
    }

    fn panel(&self) -> Panel {
        let Session { playlist, profile, .. } = self.session;
        let (play, current) = (self.screen.shown(self.session), playlist.current());
        let pack = playlist.library().packs().find(|(_, levels)| levels.contains(&current));
        let (pack, levels) = pack.unwrap_or_default();
        Panel {
            pack,
            is_hub: playlist.journey().is_hub(current),
            is_touched: self.screen.is_touched,
            is_hinted: play.hinted,
            is_replay: self.screen.replay.is_some(),
            best: profile.bests.as_ref().map(|bests| (bests.by_moves.moves, bests.by_pushes.pushes)),
            ..Panel::new(&playlist.translated_level(), current - levels.start + 1, levels.len(), play.game())
        }
    }

    fn toolbar(&self, last: &HitMap) -> Toolbar {
        let Self { screen, session, .. } = self;
        let usual = session.game().map(Toolbar::of).unwrap_or_default();
        Toolbar {
            has_directions: usual.has_directions
                || screen.is_touched
                || session.profile.settings().direction_buttons,
            has_zoom: screen.is_touched
                || screen.viewpoint.is_adjusted()
                || last.grid.is_some_and(Viewport::overflows),
            replay: screen.replay.as_ref().map(|replay| replay.scrubber()),
            ..usual
        }
    }
}
