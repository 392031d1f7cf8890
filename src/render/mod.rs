//! A scene and a time in, pixels out. Each screen is a method of [`Renderer`], in a file of its own.

mod advice;
mod animation;
mod area;
mod board;
mod browser;
mod cache;
mod canvas;
mod cards;
mod grid;
mod help;
mod hints;
mod hit_map;
mod inspector;
mod layout;
mod level;
mod marks;
mod menu;
mod motion;
mod move_list;
mod palette;
mod panel;
mod shapes;
mod sheet;
mod sky;
mod stamp;
mod strings;
#[cfg(test)]
mod tests;
mod text;
mod tiles;
mod toolbar;
mod ui;

pub use advice::{AdviceView, Label, Tone};
pub use animation::Animation;
pub use area::Point;
pub use browser::{BrowserView, LevelCard, PackTab};
pub use grid::{BoardPoint, Camera, Viewport, Zoom, middle_of};
pub use hit_map::{HitMap, Paging, Target};
pub use inspector::Inspection;
pub use layout::SCALES;
pub use level::{Aim, Page, View};
pub use menu::{Item, Menu};
pub use motion::Motion;
pub use panel::Panel;
pub use strings::moves_in_signs;
pub use toolbar::{Scrubber, Toolbar};
pub use ui::Controls;

/// The picture to draw into.
pub struct Frame<'a> {
    /// RGBA8, row by row. Every pixel is overwritten with an opaque one.
    pub pixels: &'a mut [u8],
    pub width: u32,
    pub height: u32,
    /// Pixels to a logical point.
    pub scale: f32,
}

/// Draws frames. It holds only caches, so a picture never depends on the ones before it.
#[derive(Default)]
pub struct Renderer {
    tiles: tiles::Tiles,
    typesetter: text::Typesetter,
    backdrop: level::Backdrop,
}
