//! A small board in motion, as part of another screen.

use std::time::Duration;

use super::{Motion, Still, Tiles, draw_motion, draw_scene};
use crate::game::Scene;
use crate::render::raster::Area;
use crate::render::widgets::Ui;

/// Fits a scene into an area, with any animation that leads to it.
pub fn draw_moving(
    ui: &mut Ui,
    tiles: &mut Tiles,
    scene: &Scene,
    area: Area,
    motion: Option<Motion>,
    idle: Option<Duration>,
) {
    let viewport = ui.fit_board(scene, area);
    let (seen, margin) = (ui.canvas.clip_area(), viewport.tile / 3);
    ui.canvas.clip(viewport.crop(area.inset(-margin, -margin).overlap(seen)));
    draw_scene(&mut ui.canvas, tiles, ui.theme, Still::new(scene, viewport, idle), |sprite| {
        motion.is_some_and(|motion| motion.animation.moves(sprite))
    });
    ui.canvas.clip(seen);
    if let Some(motion) = motion {
        draw_motion(&mut ui.canvas, tiles, ui.colors, viewport, motion, idle);
    }
}
