//! Several fingers zoom and pan the board. From the second finger's press until the last is lifted, they do nothing else.

use std::collections::BTreeMap;

use crate::app::screens::Viewpoint;
use crate::render::{BoardPoint, Point};

#[derive(Default)]
pub struct Fingers {
    down: BTreeMap<u64, Point>,
    pinch: Option<Pinch>,
}

/// The board and the fingers when a finger last came or went.
struct Pinch {
    /// The place on the board that stays between the fingers.
    place: BoardPoint,
    tile: i32,
    spread: f32,
}

impl Fingers {
    pub fn is_empty(&self) -> bool {
        self.down.is_empty()
    }

    /// Adds a finger, and says whether another is down.
    pub fn press(&mut self, id: u64, at: Point, viewpoint: Option<&mut Viewpoint>) -> bool {
        self.down.insert(id, at);
        let has_others = self.down.len() > 1;
        self.pinch = if has_others { self.grip(viewpoint) } else { None };
        has_others
    }

    /// Moves a finger, and says whether it is part of a pinch.
    pub fn drag(&mut self, id: u64, at: Point, viewpoint: Option<&mut Viewpoint>) -> bool {
        let Some(finger) = self.down.get_mut(&id) else { return false };
        *finger = at;
        let (Some(pinch), Some(viewpoint), Some(centre)) = (&self.pinch, viewpoint, self.centre()) else {
            return false;
        };
        let tile = pinch.tile as f32 * self.spread(centre) / pinch.spread;
        viewpoint.show(pinch.place, centre, tile.round() as i32);
        true
    }

    pub fn release(&mut self, id: u64, viewpoint: Option<&mut Viewpoint>) {
        if self.down.remove(&id).is_some() && self.pinch.is_some() {
            self.pinch = self.grip(viewpoint);
        }
    }

    fn grip(&self, viewpoint: Option<&mut Viewpoint>) -> Option<Pinch> {
        let (grid, centre) = viewpoint?.drawn.grid.zip(self.centre())?;
        Some(Pinch { place: grid.place_at(centre), tile: grid.tile, spread: self.spread(centre) })
    }

    fn centre(&self) -> Option<Point> {
        let (x, y) = self.down.values().fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
        let count = self.down.len() as i32;
        x.checked_div(count).zip(y.checked_div(count))
    }

    /// The sum of the fingers' distances from their centre, and at least a pixel.
    fn spread(&self, (x, y): Point) -> f32 {
        self.down.values().map(|at| ((at.0 - x) as f32).hypot((at.1 - y) as f32)).sum::<f32>().max(1.0)
    }
}
