mod geometry;
mod value;

pub use geometry::{Dir, Pos, ThinWall};
pub use value::{Fields, Float, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub u32);
