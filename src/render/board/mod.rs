//! Draws a board: its floor, the looks of its things, and their animation.

mod animation;
mod marks;
mod motion;
mod scene;
mod shapes;
mod tiles;

pub use animation::Animation;
#[cfg(test)]
pub use animation::Burst;
pub use motion::{Motion, draw_motion};
pub use scene::draw_scene;
pub use tiles::Tiles;
