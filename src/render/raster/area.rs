//! Rectangles of whole pixels.

/// A pixel: its column and its row.
pub type Point = (i32, i32);

/// An edge of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// A rectangle of pixels. Its sides are never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    /// The first column past it.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row past it.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Shrunk on the left and right by `dx`, and on the top and bottom by `dy`.
    pub fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)
    }

    /// An area of another size with the same middle.
    pub fn centered(self, width: i32, height: i32) -> Self {
        Self::new(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn middle(self) -> Point {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    /// What lies in both.
    pub fn overlap(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    /// The strip along the inside of one side, as deep as asked or as there is room for.
    pub fn strip(self, side: Side, depth: i32) -> Self {
        self.overlap(match side {
            Side::Top => Self { height: depth, ..self },
            Side::Right => Self { x: self.right() - depth, width: depth, ..self },
            Side::Bottom => Self { y: self.bottom() - depth, height: depth, ..self },
            Side::Left => Self { width: depth, ..self },
        })
    }

    /// Takes a strip off one side, and returns it.
    pub fn cut(&mut self, side: Side, depth: i32) -> Self {
        let strip = self.strip(side, depth);
        let left_over = match side {
            Side::Top | Side::Bottom => self.height - strip.height,
            Side::Left | Side::Right => self.width - strip.width,
        };
        *self = self.strip(side.opposite(), left_over);
        strip
    }
}
