//! A selected rectangle of the board, which can be moved and turned over what lies below it.

use crate::level::drawing::{Drawing, Region, Transform};
use crate::world::Pos;

#[derive(Clone)]
pub struct Selection {
    pub region: Region,
    floating: Option<Floating>,
}

/// A selection that has been lifted off the board, so that what it passes over is not lost.
#[derive(Clone)]
struct Floating {
    below: Drawing,
    piece: Drawing,
    /// The two together. Once the board differs from this, the piece has landed.
    shown: Drawing,
}

impl Selection {
    pub fn new(region: Region) -> Self {
        Self { region, floating: None }
    }

    /// Lays a piece on the board, which grows if it must.
    pub fn paste(drawing: &mut Drawing, piece: Drawing, corner: Pos) -> Self {
        drawing.make_room(piece.bounds());
        let mut selection = Self::new(Region { corner, ..piece.bounds() });
        selection.lay(drawing.clone(), piece, drawing);
        selection
    }

    pub fn move_to(&mut self, corner: Pos, drawing: &mut Drawing) {
        if corner != self.region.corner {
            let (below, piece) = self.lift(drawing);
            self.region.corner = corner;
            self.lay(below, piece, drawing);
        }
    }

    pub fn transform(&mut self, transform: Transform, drawing: &mut Drawing) {
        let (mut below, piece) = self.lift(drawing);
        let piece = piece.transformed(transform);
        below.make_room(piece.bounds());
        self.lay(below, piece, drawing);
    }

    fn lift(&mut self, drawing: &Drawing) -> (Drawing, Drawing) {
        if let Some(Floating { below, piece, .. }) =
            self.floating.take().filter(|it| it.shown.is_like(drawing))
        {
            return (below, piece);
        }
        let mut below = drawing.clone();
        below.clear(self.region);
        (below, drawing.copy(self.region))
    }

    /// No part of the piece is let off the board.
    fn lay(&mut self, below: Drawing, piece: Drawing, drawing: &mut Drawing) {
        let (board, size) = (below.bounds(), piece.bounds());
        let corners =
            Region { width: board.width - size.width + 1, height: board.height - size.height + 1, ..board };
        self.region = Region { corner: corners.nearest(self.region.corner), ..size };
        *drawing = below.clone();
        drawing.paste(&piece, self.region.corner);
        self.floating = Some(Floating { below, piece, shown: drawing.clone() });
    }
}
