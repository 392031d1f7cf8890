//! Draws a board: its floor, the looks of its things, and their animation.

mod actor;
mod animation;
mod bodies;
mod cast;
mod joins;
mod marks;
mod motion;
mod moving;
mod rounds;
mod scene;
mod shapes;
mod tiles;

pub use animation::Animation;
#[cfg(test)]
pub use animation::Burst;
pub use motion::{Motion, draw_motion};
pub use moving::draw_moving;
pub use rounds::Rounds;
pub use scene::{Still, draw_scene, draw_thumbnail, reach};
pub use tiles::Tiles;
