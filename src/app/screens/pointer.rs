//! A press of the mouse or a finger, from when it goes down until it is let go.

use crate::render::{Point, Target};
use crate::world::Dir;

/// How far a press can stray and still be a click, in points.
const SLOP: f32 = 10.0;

/// What presses on the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Presser {
    Mouse,
    /// It pans, unless it stays put and the rules have right clicks.
    RightButton,
    /// The middle button, or any further one. It pans.
    OtherButton,
    Finger(u64),
}

impl Presser {
    pub fn is_finger(self) -> bool {
        matches!(self, Self::Finger(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Press,
    /// A second finger or button has gone down beside it.
    SecondPress,
    Move,
    Release,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub by: Presser,
    /// What it went down on.
    pub target: Option<Target>,
    /// It began in a list. It then scrolls the list, or clicks when it is released.
    pub is_in_list: bool,
    pub start: Point,
    /// Where it was before its last move, and where it is.
    pub previous: Point,
    pub at: Point,
    /// Pixels to a point.
    pub scale: f32,
}

impl Stroke {
    /// Whether it is too far from its start to be a click.
    pub fn has_strayed(&self) -> bool {
        ((self.at.0 - self.start.0) as f32).hypot((self.at.1 - self.start.1) as f32) > SLOP * self.scale
    }

    /// The way that it has mostly gone.
    pub fn direction(&self) -> Dir {
        let (dx, dy) = (self.at.0 - self.start.0, self.at.1 - self.start.1);
        let across = if dx > 0 { Dir::Right } else { Dir::Left };
        let upright = if dy > 0 { Dir::Down } else { Dir::Up };
        if dx.abs() > dy.abs() { across } else { upright }
    }

    /// The button or item that it has clicked, if it is not for the screen to follow.
    pub fn clicked(&self) -> Option<Target> {
        self.target.filter(|&target| {
            !matches!(target, Target::Scrubber | Target::TextField)
                && (self.by == Presser::Mouse || self.by.is_finger())
        })
    }
}
