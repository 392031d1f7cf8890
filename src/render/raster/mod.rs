//! Pixels: rectangles, colours, a canvas and cached pictures.

mod area;
mod cache;
mod canvas;
mod color;
mod pictures;
mod stamp;

pub use area::{Area, Point, Side};
pub use cache::Cache;
pub use canvas::{Canvas, Frame};
pub use color::{contrast, faded, mix};
pub use pictures::{Pictures, fitted};
pub use stamp::{Pixel, Stamp, premultiply};
