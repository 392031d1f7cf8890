//! How a thing is drawn, as plain data. Lengths are in hundredths of a cell, so looks can be hashed.

use std::any::Any;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::world::{Cell, Dir, ThingId};

/// Red, green, blue and alpha, not premultiplied.
pub type Color = [u8; 4];

/// Marks drawn over one another in one cell, first to last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look(pub Vec<Mark>);

/// One figure of a look.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub figure: Figure,
    /// Bitmaps keep their own colours.
    pub color: Color,
    /// The width and height of the box that the figure fills.
    pub size: (i16, i16),
    /// From the middle of the cell to the middle of that box.
    pub offset: (i16, i16),
    /// The width of its outline, inside the box. Without one the shape is filled.
    pub stroke: Option<i16>,
    /// Whether the outline is dashed.
    pub dashed: bool,
    /// Marks are described facing up, and turned about the middle of the cell to face this way.
    pub dir: Dir,
}

/// What a mark shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Shape(Shape),
    /// Corners, from -50 to 50 across the box.
    Polygon(Vec<(i16, i16)>),
    /// One line, as large as fits the box. It is never turned.
    Text(String),
    /// Scaled to the box with hard pixel edges when it grows, and smoothly when it shrinks.
    Bitmap(Arc<Bitmap>),
}

/// The shapes that a mod can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A rectangle with sharp corners.
    Tile,
    /// A raised block that fills the cell and joins its neighbours of the same look.
    Wall,
    /// A rectangle with rounded corners.
    Square,
    Circle,
    Diamond,
    Triangle,
    Arrow,
    Chevron,
    /// A diagonal cross.
    Cross,
    Star,
    /// The lower half of an ellipse: a smile when outlined.
    Arc,
}

impl Shape {
    /// Every shape, under its name in Lua.
    pub const NAMED: [(&str, Self); 11] = [
        ("tile", Self::Tile),
        ("wall", Self::Wall),
        ("square", Self::Square),
        ("circle", Self::Circle),
        ("diamond", Self::Diamond),
        ("triangle", Self::Triangle),
        ("arrow", Self::Arrow),
        ("chevron", Self::Chevron),
        ("cross", Self::Cross),
        ("star", Self::Star),
        ("arc", Self::Arc),
    ];
}

/// A sprite written as text, or a decoded PNG file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Row by row.
    pub pixels: Vec<Color>,
}

/// The line drawn round the edge of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rim {
    pub color: Color,
    pub dashed: bool,
}

/// A look in a cell.
#[derive(Clone, Debug)]
pub struct Shown {
    pub thing: Option<ThingId>,
    pub cell: Cell,
    pub layer: i32,
    pub look: Arc<Look>,
}

/// The looks that have been read for one position, so that each is read once and equal ones are shared.
#[derive(Default)]
pub struct LookPool {
    /// By the address of its table, which is kept so that no other table can take the address.
    pub by_table: FxHashMap<usize, (Box<dyn Any>, Arc<Look>)>,
    pub known: FxHashSet<Arc<Look>>,
}
