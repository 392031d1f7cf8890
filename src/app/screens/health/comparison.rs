//! One level's stored solution, played beside the wins that the searches have found.

use std::time::Instant;

use crate::app::model::Model;
use crate::app::model::health::HealthReport;
use crate::app::screens::showpiece::Showpiece;
use crate::game::Game;
use crate::language::t;
use crate::level::moves;
use crate::render::Pane;

#[derive(Default)]
pub struct Comparison {
    /// The revision of the level that is being played.
    revision: usize,
    /// The caption and the moves of each playback.
    lines: Vec<(String, String)>,
    playbacks: Vec<Showpiece>,
}

impl Comparison {
    /// Before a frame: plays the moves that are due, from the start if the report has changed.
    pub fn update(&mut self, report: &HealthReport, model: &Model) {
        let lines = lines_of(report);
        if lines != self.lines || report.revision != self.revision {
            let mut level = report.level.with_seed(report.level.puzzle.seed.unwrap_or(0));
            level.puzzle.standings = model.playlist.library().all_open();
            let files = model.playlist.library().mod_files();
            let playback = |(_, text): &(String, String)| {
                let steps = Game::new(&level, &files).map(|mut game| {
                    // A solution that no longer works is shown as far as it goes.
                    game.play_all(&moves::parse(text).unwrap_or_default()).ok();
                    game.attempt()
                });
                Showpiece::new(level.clone(), files.clone(), steps.unwrap_or_default())
            };
            *self =
                Self { revision: report.revision, playbacks: lines.iter().map(playback).collect(), lines };
        }
        for playback in &mut self.playbacks {
            playback.update(model.now, model.profile.settings().reduced_motion);
        }
    }

    pub fn panes(&self, now: Instant) -> Vec<Pane<'_>> {
        let mut panes = Vec::new();
        for ((caption, _), playback) in self.lines.iter().zip(&self.playbacks) {
            let play = playback.play();
            panes.push(Pane { caption, scene: play.scene(), motion: play.motion(now) });
        }
        panes
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.playbacks.iter().filter_map(|playback| playback.next_frame(now)).min()
    }
}

fn lines_of(report: &HealthReport) -> Vec<(String, String)> {
    let (stored, best) = (report.stored(), report.new_best());
    let failing = report.level.records.iter().find(|it| it.must_win && report.has_lost_solution());
    let mut lines = vec![match (stored, failing) {
        (Some(win), _) => (t!("health-stored", moves = win.moves), win.text.to_owned()),
        (None, Some(record)) => (t!("health-stored-fails"), record.moves.clone()),
        (None, None) => (t!("health-unstored"), String::new()),
    }];
    if let Some(win) = best.filter(|best| stored.is_none_or(|stored| best.moves < stored.moves)) {
        lines.push((t!("health-found", moves = win.moves), win.text.into()));
    }
    if let Some((claim, win)) = report.avoided_claim() {
        lines.push((t!("health-avoiding", line = claim.line, moves = win.moves), win.text.into()));
    }
    lines
}
