//! A cache of looks, each rasterised as the picture of one cell.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::joins::Joins;
use super::marks::{self, Lighting};
use crate::render::raster::{Cache, Stamp};
use crate::render::theme::Theme;
use crate::rules::look::{Bitmap, Figure, Look, Mark, Shape};

const STAMP_CACHE_BYTES: usize = 64 << 20;
/// How much the looks that have been seen may hold before they are forgotten.
const KNOWN_LOOK_BYTES: usize = 32 << 20;

/// Stands for all the looks that are equal to one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LookId(u32);

const FLOOR: LookId = LookId(u32::MAX);

/// The pictures of the looks in use.
pub struct Tiles {
    /// Never changes, since the stamps are drawn with it.
    lighting: Lighting,
    /// The theme's, in the place of the plain wall.
    wall: Look,
    known: FxHashMap<Arc<Look>, LookId>,
    known_bytes: usize,
    stamps: Cache<(LookId, Joins, i32), STAMP_CACHE_BYTES>,
}

impl Tiles {
    pub fn new(Theme { colors, art, .. }: &Theme) -> Self {
        let lighting = Lighting { shade: colors.shade, moonlight: colors.moonlight };
        let wall = art.wall.clone().map_or(Figure::Shape(Shape::Wall), Figure::Bitmap);
        let wall = Look::new(vec![Mark { color: colors.wall, ..Mark::of(wall) }]);
        Self { lighting, wall, known: FxHashMap::default(), known_bytes: 0, stamps: Cache::default() }
    }

    pub fn begin_frame(&mut self) {
        self.stamps.begin_frame();
    }

    /// The picture of a theme's floor in a cell that is `side` pixels square.
    pub fn floor(&mut self, picture: &Arc<Bitmap>, side: i32) -> &Stamp {
        self.stamps.get((FLOOR, Joins::default(), side), || {
            let look = Look::new(vec![Mark::of(Figure::Bitmap(picture.clone()))]);
            marks::rasterise(&look, Joins::default(), self.lighting, side as u32).unwrap_or_default()
        })
    }

    /// The id of each look. They hold until the next call.
    pub fn identify<'a>(&mut self, looks: impl Iterator<Item = &'a Arc<Look>>) -> Vec<LookId> {
        if self.known_bytes > KNOWN_LOOK_BYTES {
            (self.known, self.known_bytes, self.stamps) = Default::default();
        }
        // Hashing an address is far cheaper than hashing a look, and most sprites share theirs.
        let mut by_address = FxHashMap::default();
        looks.map(|look| *by_address.entry(Arc::as_ptr(look)).or_insert_with(|| self.id(look))).collect()
    }

    /// The picture of a look in a cell that is `side` pixels square.
    pub fn stamp(&mut self, id: LookId, look: &Look, joins: Joins, side: i32) -> &Stamp {
        self.stamps.get((id, joins, side), || {
            let look = if look.is_plain_wall() { &self.wall } else { look };
            marks::rasterise(look, joins, self.lighting, side as u32).unwrap_or_default()
        })
    }

    fn id(&mut self, look: &Arc<Look>) -> LookId {
        let number = self.known.len() as u32;
        *self.known.entry(Arc::clone(look)).or_insert_with(|| {
            self.known_bytes +=
                size_of::<Look>() + look.marks().iter().flat_map(Mark::with_frames).map(bytes).sum::<usize>();
            LookId(number)
        })
    }
}

fn bytes(mark: &Mark) -> usize {
    let held = match &mark.figure {
        Figure::Shape(_) => 0,
        Figure::Polygon(corners) => size_of_val(&corners[..]),
        Figure::Text(text) => text.len(),
        Figure::Bitmap(bitmap) => size_of_val(&bitmap.pixels[..]),
    };
    size_of::<Mark>() + held
}
