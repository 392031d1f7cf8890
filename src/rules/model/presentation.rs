//! What mods declare about how a level is shown and how its keys repeat. None of it changes a position.

use std::time::Duration;

use crate::level::drawing::Region;
use crate::world::Pos;

/// What `camera` declares: the part of the board that shows, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CameraSpec {
    pub width: i32,
    pub height: i32,
    /// The board is divided into screens of that size. Otherwise the player is kept in the middle.
    pub flicks: bool,
}

impl CameraSpec {
    /// The cells that show while the player is at `focus`. The last screen of a row or column may reach past the board.
    pub fn region(self, focus: Pos, (columns, rows): (usize, usize)) -> Region {
        let span = |focus: i32, wanted: i32, cells: usize| {
            let length = wanted.min(cells as i32).max(1);
            let centred = (focus - length / 2).min(cells as i32 - length).max(0);
            (if self.flicks { focus / length * length } else { centred }, length)
        };
        let ((x, width), (y, height)) =
            (span(focus.x, self.width, columns), span(focus.y, self.height, rows));
        Region { corner: Pos::new(x, y), width, height }
    }
}

/// What `display` declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Display {
    /// The side of a cell on the screen is a multiple of this, where there is room.
    pub pixels: Option<i32>,
    /// A turn's result is shown at once, without animation.
    pub is_instant: bool,
}

/// What `key_repeat` declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyRepeat {
    /// The time between two repeats of a held direction.
    pub interval: Duration,
    /// Pressing a direction again is no faster than holding it.
    pub is_throttled: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_flicks_between_screens_or_follows_as_far_as_the_edges() {
        for (flicks, x, expected) in
            [(true, 3, 0), (true, 4, 4), (true, 9, 8), (false, 1, 0), (false, 5, 3), (false, 9, 6)]
        {
            let region = CameraSpec { width: 4, height: 9, flicks }.region(Pos::new(x, 2), (10, 3));
            assert_eq!(region, Region { corner: Pos::new(expected, 0), width: 4, height: 3 });
        }
    }
}
