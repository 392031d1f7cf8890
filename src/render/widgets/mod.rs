//! The parts that screens share: layout, buttons, cards, and where clicks land.

pub mod buttons;
pub mod cards;
mod hit_map;
mod icons;
pub mod key_legend;
mod layout;
pub mod move_text;
pub mod sheet;
pub mod sky;
mod ui;
mod viewport;

pub use cards::{ErrorCard, Page, PageCard};
pub use hit_map::{HitMap, Paging, Target};
pub use layout::{Layout, SCALES, Unit};
pub use ui::{Caches, Controls, Emphasis, Ui};
#[cfg(test)]
pub use viewport::TileLimits;
pub use viewport::{BoardPoint, Camera, Viewport, Zoom, middle_of};
