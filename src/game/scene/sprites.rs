//! The sprites of a scene, kept by rows so that a part of a large board is quick to find and to replace.

use std::ops::Range;
use std::sync::Arc;

use crate::rules::look::{Features, Look};
use crate::world::{Pos, ThingId};

/// One look in one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// The thing that is shown. `None` for a look that belongs to the cell itself.
    pub thing: Option<ThingId>,
    /// The body that the thing is a part of.
    pub body: Option<ThingId>,
    pub pos: Pos,
    /// Higher layers are drawn later. Solid things default to 10, others to 0.
    pub layer: i32,
    /// Things that look alike usually share one `Arc`.
    pub look: Arc<Look>,
}

/// The sprites of each row from left to right, with the union of their looks' features.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprites(Vec<(Arc<[Sprite]>, Features)>);

impl Sprites {
    /// All sprites, row by row and from left to right.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Sprite> {
        self.0.iter().flat_map(|(row, _)| row.iter())
    }

    pub fn row(&self, y: i32) -> &[Sprite] {
        self.0.get(y as usize).map_or(&[], |(row, _)| row)
    }

    /// The sprites in some columns of a row.
    pub fn span(&self, columns: Range<i32>, y: i32) -> &[Sprite] {
        let from = &self.row(y)[self.row(y).partition_point(|sprite| sprite.pos.x < columns.start)..];
        &from[..from.partition_point(|sprite| sprite.pos.x < columns.end)]
    }

    pub fn at(&self, Pos { x, y }: Pos) -> &[Sprite] {
        self.span(x..x + 1, y)
    }

    /// The sprites in a rectangle, bottom layer first.
    pub fn layered(&self, columns: Range<i32>, rows: Range<i32>) -> Vec<&Sprite> {
        let mut sprites: Vec<_> = rows.flat_map(|y| self.span(columns.clone(), y)).collect();
        sprites.sort_by_key(|sprite| sprite.layer);
        sprites
    }

    pub fn having(&self, feature: Features) -> impl Iterator<Item = &Sprite> {
        self.rows_having(feature)
            .flat_map(|y| self.row(y as i32))
            .filter(move |sprite| sprite.look.has(feature))
    }

    /// The rows that are not shared with `others`, and may therefore differ.
    pub fn rows_unlike(&self, others: &Self) -> impl Iterator<Item = i32> {
        (0..self.0.len().max(others.0.len()) as i32).filter(|&y| !std::ptr::eq(self.row(y), others.row(y)))
    }

    pub(super) fn rows_having(&self, feature: Features) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&y| self.0[y].1.has(feature))
    }

    pub(super) fn features(&self) -> Features {
        self.0.iter().map(|(_, features)| *features).collect()
    }

    pub(super) fn set_row(&mut self, y: usize, sprites: Arc<[Sprite]>, features: Features) {
        self.0.resize(self.0.len().max(y + 1), Default::default());
        self.0[y] = (sprites, features);
    }
}

impl FromIterator<Sprite> for Sprites {
    fn from_iter<I: IntoIterator<Item = Sprite>>(sprites: I) -> Self {
        let (mut sprites, mut rows) = (Vec::from_iter(sprites), Self::default());
        sprites.sort_by_key(|sprite| (sprite.pos.y, sprite.pos.x));
        for row in sprites.chunk_by(|a, b| a.pos.y == b.pos.y) {
            rows.set_row(
                row[0].pos.y as usize,
                row.into(),
                row.iter().map(|it| it.look.features()).collect(),
            );
        }
        rows
    }
}
