//! How a thing is drawn, as plain data. Lengths are in hundredths of a cell, so looks can be hashed.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::world::{Cell, Dir, ThingId};

/// Red, green, blue and alpha, not premultiplied.
pub type Color = [u8; 4];

/// How far past each side of its cell a mark that overflows can be seen, in cells.
pub const MAX_OVERFLOW: i32 = 3;

/// Marks drawn over one another in one cell, first to last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    marks: Vec<Mark>,
    features: Features,
}

/// How the game stands, as far as a face would show it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mood {
    #[default]
    Calm,
    /// The last move pushed something.
    Pushing,
    Won,
    Lost,
}

impl Mood {
    pub const NAMED: [(&str, Self); 4] =
        [("calm", Self::Calm), ("pushing", Self::Pushing), ("won", Self::Won), ("lost", Self::Lost)];
}

/// Flags for what some marks need beyond a still picture of one cell, so that drawing can skip the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u8);

impl Features {
    pub const WALL: Self = Self(1);
    pub const BODY: Self = Self(2);
    pub const OVERFLOW: Self = Self(4);
    pub const ANGLE: Self = Self(8);
    pub const WALK: Self = Self(16);
    pub const IDLE: Self = Self(32);
    pub const MOOD: Self = Self(64);

    pub fn has(self, feature: Self) -> bool {
        self.0 & feature.0 != 0
    }
}

impl FromIterator<Self> for Features {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        Self(all.into_iter().fold(0, |bits, features| bits | features.0))
    }
}

impl Look {
    pub fn new(marks: Vec<Mark>) -> Self {
        let features = marks.iter().flat_map(Mark::with_frames).map(Mark::features).collect();
        Self { marks, features }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn features(&self) -> Features {
        self.features
    }

    pub fn has(&self, feature: Features) -> bool {
        self.features.has(feature)
    }

    /// Whether it is the look that `prelude.lua` gives walls, which a theme may replace.
    pub fn is_plain_wall(&self) -> bool {
        self.marks == [Mark { color: [0x57, 0x64, 0x9a, 0xff], ..Mark::of(Figure::Shape(Shape::Wall)) }]
    }

    /// The look in a mood, after a move in a direction, if there has been one.
    pub fn in_mood(&self, mood: Mood, heading: Option<Dir>) -> Self {
        let (across, down) = heading.map_or((0, 0), Dir::delta);
        let lean = |mark: &mut Mark| {
            let shift = |offset: i16, way: i32| offset.saturating_add(mark.lean.saturating_mul(way as i16));
            mark.offset = (shift(mark.offset.0, across), shift(mark.offset.1, down));
        };
        let mut marks: Vec<_> =
            self.marks.iter().filter(|mark| mark.when.is_none_or(|when| when == mood)).cloned().collect();
        for mark in &mut marks {
            lean(mark);
            for frame in mark.walk.iter_mut().chain(mark.idle.iter_mut().map(|(frame, _)| frame)) {
                lean(frame);
            }
        }
        Self::new(marks)
    }

    /// The look at one frame of a walk. Each mark's frames repeat.
    pub fn walking(&self, frame: i32) -> Self {
        self.map(|mark| mark.walk.get(frame.rem_euclid(mark.walk.len().max(1) as i32) as usize))
    }

    /// The look after it has idled for some time.
    pub fn idling(&self, time: Duration) -> Self {
        self.map(|mark| Some(mark.idle_frame(time)?.0))
    }

    /// How long it stays as it is after it has idled for some time, if it ever changes.
    pub fn idle_wait(&self, time: Duration) -> Option<Duration> {
        self.marks.iter().filter_map(|mark| Some(mark.idle_frame(time)?.1)).min()
    }

    /// Whether another look has one of its marks at another angle.
    pub fn turns_into(&self, other: &Self) -> bool {
        self.marks.iter().zip(&other.marks).any(|(from, to)| from.turn_to(to) != 0)
    }

    /// The look with its marks turned a share of the way to their angles in another.
    pub fn turned_towards(&self, other: &Self, share: f32) -> Self {
        let mut marks = self.marks.clone();
        for (mark, to) in marks.iter_mut().zip(&other.marks) {
            mark.angle = (mark.angle + (f32::from(mark.turn_to(to)) * share).round() as i16).rem_euclid(360);
        }
        Self::new(marks)
    }

    /// The look with some marks replaced by one of their frames.
    fn map<'a>(&'a self, frame: impl Fn(&'a Mark) -> Option<&'a Mark>) -> Self {
        Self::new(self.marks.iter().map(|mark| frame(mark).unwrap_or(mark).clone()).collect())
    }
}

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
    /// How much further it is turned: degrees clockwise, from 0 to 359.
    pub angle: i16,
    /// Whether it may reach past its cell.
    pub overflow: bool,
    /// The only mood in which it shows.
    pub when: Option<Mood>,
    /// How far it shifts in the direction of the last move.
    pub lean: i16,
    /// What takes its place while its thing moves.
    pub walk: Vec<Mark>,
    /// What takes its place while it idles, each for a time that is not zero.
    pub idle: Vec<(Mark, Duration)>,
}

impl Mark {
    /// A white figure that fills its cell.
    pub fn of(figure: Figure) -> Self {
        Self {
            figure,
            color: [0xff; 4],
            size: (100, 100),
            offset: (0, 0),
            stroke: None,
            dashed: false,
            dir: Dir::Up,
            angle: 0,
            overflow: false,
            when: None,
            lean: 0,
            walk: Vec::new(),
            idle: Vec::new(),
        }
    }

    /// The mark itself, and then each of its frames.
    pub fn with_frames(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.walk).chain(self.idle.iter().map(|(frame, _)| frame))
    }

    /// Whether it joins its neighbours, and so keeps to its cell and is never turned.
    pub fn is_joined(&self) -> bool {
        matches!(self.figure, Figure::Shape(Shape::Wall | Shape::Body))
    }

    fn features(&self) -> Features {
        let features = [
            (Features::WALL, self.figure == Figure::Shape(Shape::Wall)),
            (Features::BODY, self.figure == Figure::Shape(Shape::Body)),
            (Features::OVERFLOW, self.overflow),
            (Features::ANGLE, self.angle != 0),
            (Features::WALK, !self.walk.is_empty()),
            (Features::IDLE, !self.idle.is_empty()),
            (Features::MOOD, self.when.is_some() || self.lean != 0),
        ];
        features.into_iter().filter_map(|(feature, has)| has.then_some(feature)).collect()
    }

    /// The idle frame at a time, and how much longer it stays.
    fn idle_frame(&self, time: Duration) -> Option<(&Self, Duration)> {
        let round: Duration = self.idle.iter().map(|(_, length)| length).sum();
        let mut into = Duration::from_nanos(time.as_nanos().checked_rem(round.as_nanos())? as u64);
        for (frame, length) in &self.idle {
            if into < *length {
                return Some((frame, *length - into));
            }
            into -= *length;
        }
        None
    }

    /// The short way round to the angle of another mark, if that shows the same figure.
    fn turn_to(&self, other: &Self) -> i16 {
        let turn = 180 - (180 + self.angle - other.angle).rem_euclid(360);
        if turn != 0 && self.figure == other.figure { turn } else { 0 }
    }
}

/// What a mark shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Shape(Shape),
    /// Corners, from -50 to 50 across the box.
    Polygon(Vec<(i16, i16)>),
    /// One line, as large as fits the box. Only an angle turns it.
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
    /// A raised, rounded block that joins the other parts of its thing's body.
    Body,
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
    pub const NAMED: [(&str, Self); 12] = [
        ("tile", Self::Tile),
        ("wall", Self::Wall),
        ("body", Self::Body),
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

/// All that is to be seen of a position: by row, and in each cell by cell.
pub type Looks = Vec<Arc<[Shown]>>;

/// A look in a cell.
#[derive(Clone, Debug)]
pub struct Shown {
    pub thing: Option<ThingId>,
    /// The body that the thing is a part of.
    pub body: Option<ThingId>,
    pub cell: Cell,
    pub layer: i32,
    pub look: Arc<Look>,
}

/// The looks that have been read for one position, so that each is read once and equal ones are shared.
#[derive(Default)]
pub struct LookPool {
    /// The looks by the address of their Lua table, which is kept so that no other table can take the address.
    pub by_table: FxHashMap<usize, (Box<dyn Any>, Arc<Look>)>,
    pub known: FxHashSet<Arc<Look>>,
}
