//! Pictures of a level, without a window.

use std::time::Duration;

use crate::controls::Keymap;
use crate::game::{Game, Scene};
use crate::level::Pack;
use crate::render::{AdviceView, Controls, Frame, Motion, Panel, Renderer, Toolbar, View};
use crate::solve;

pub struct OffscreenRenderer {
    pub size: (u32, u32),
    /// How long the looks of the next picture have idled. With `None` they are still.
    pub idle: Option<Duration>,
    scale: f32,
    /// The level's number, and how many its file has.
    place: (usize, usize),
    pack: String,
    keys: Keymap,
    renderer: Renderer,
    pixels: Vec<u8>,
}

impl OffscreenRenderer {
    pub fn new(pack: &Pack, number: usize, size: (u32, u32), scale: f32) -> Self {
        Self {
            size,
            idle: None,
            scale,
            place: (number, pack.levels.len()),
            pack: pack.title.clone(),
            keys: Keymap::default(),
            renderer: Renderer::default(),
            pixels: vec![0; size.0 as usize * size.1 as usize * 4],
        }
    }

    /// The RGBA pixels of a game that has this scene.
    pub fn render(&mut self, game: &mut Game, scene: &Scene, motion: Option<Motion>) -> &[u8] {
        let notice = game.take_notice().map(|notice| notice.text());
        let panel = Panel {
            pack: self.pack.clone(),
            ..Panel::new(game.level(), self.place.0, self.place.1, Some(game))
        };
        let advice = AdviceView { dead_boxes: solve::stuck(game), ..AdviceView::default() };
        let view = View {
            motion,
            idle: self.idle,
            toolbar: Toolbar::of(game),
            advice: Some(&advice),
            notice: notice.as_deref(),
            ..View::of(Some(scene), &panel)
        };
        let mut frame =
            Frame { pixels: &mut self.pixels, width: self.size.0, height: self.size.1, scale: self.scale };
        let keys = self.keys.with_mods(&game.pieces().controls());
        self.renderer.draw_level(&mut frame, Controls { keys: &keys, pointer: None }, &view);
        &self.pixels
    }
}
