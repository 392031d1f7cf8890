//! Pictures of a level, without a window.

use std::time::Duration;

use super::subject::Surroundings;
use crate::controls::Keymap;
use crate::game::{Game, Scene};
use crate::render::{AdviceView, Controls, Frame, Motion, Panel, Renderer, Toolbar, View};
use crate::solve;

pub struct OffscreenRenderer {
    pub size: (u32, u32),
    /// How long the looks of the next picture have idled. With `None` they are still.
    pub idle: Option<Duration>,
    scale: f32,
    surroundings: Surroundings,
    is_board_alone: bool,
    keys: Keymap,
    renderer: Renderer,
    pixels: Vec<u8>,
}

impl OffscreenRenderer {
    pub fn new(surroundings: Surroundings, is_board_alone: bool, size: (u32, u32), scale: f32) -> Self {
        Self {
            size,
            idle: None,
            scale,
            keys: Keymap::default(),
            renderer: Renderer::new((*surroundings.theme).clone()),
            surroundings,
            is_board_alone,
            pixels: vec![0; size.0 as usize * size.1 as usize * 4],
        }
    }

    /// The RGBA pixels of a game that has this scene.
    pub fn render(&mut self, game: &mut Game, scene: &Scene, motion: Option<Motion>) -> &[u8] {
        let notice = game.take_notice().map(|notice| notice.text());
        let Surroundings { ref pack, place, is_hub, ref manifest, .. } = self.surroundings;
        let panel = Panel {
            pack: pack.clone(),
            is_hub,
            show: manifest.show,
            ..Panel::new(game.level(), place.0, place.1, Some(game))
        };
        let advice = AdviceView { dead_boxes: solve::stuck(game), ..AdviceView::default() };
        let usual = Toolbar::of(game, manifest.show);
        let view = View {
            motion,
            idle: self.idle,
            toolbar: Toolbar { has_hint: usual.has_hint && manifest.offer.hints, ..usual },
            advice: Some(&advice).filter(|_| manifest.offer.warnings && !self.is_board_alone),
            notice: notice.as_deref(),
            ..View::of(Some(scene), &panel)
        };
        let mut frame =
            Frame { pixels: &mut self.pixels, width: self.size.0, height: self.size.1, scale: self.scale };
        let mut keys = self.keys.with_mods(&game.pieces().controls());
        keys.is_on_hub = is_hub;
        let draw = if self.is_board_alone { Renderer::draw_board } else { Renderer::draw_level };
        draw(&mut self.renderer, &mut frame, Controls { keys: &keys, pointer: None }, &view);
        &self.pixels
    }
}
