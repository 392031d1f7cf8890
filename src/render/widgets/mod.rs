//! The parts that screens share: layout, the list, the text field, buttons, cards, and where clicks land.

mod button_rows;
pub mod buttons;
pub mod cards;
mod hit_map;
mod icons;
pub mod key_legend;
mod layout;
mod list;
pub mod move_text;
mod outline;
pub mod sheet;
pub mod sky;
mod text_field;
mod ui;
mod viewport;

pub use button_rows::ButtonRows;
pub use cards::{ErrorCard, Page, PageCard};
pub use hit_map::{HitMap, Target};
pub use layout::{Layout, SCALES, Unit};
pub use list::List;
pub use text_field::{FIELD_PADDING, TextField};
pub use ui::{Caches, Controls, Emphasis, Ui};
#[cfg(test)]
pub use viewport::TileLimits;
pub use viewport::{BoardPoint, Camera, Viewport, Zoom, middle_of};
