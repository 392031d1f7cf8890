//! A press of the mouse or a finger, from when it goes down until it is let go.

use std::time::{Duration, Instant};

use super::Held;
use crate::controls::Action;
use crate::render::{Point, Target};
use crate::world::Dir;

/// How far a press can stray and still be a click, in points.
const SLOP: f32 = 10.0;
/// How far a finger can slide on a button and still press it, in points.
const BUTTON_SLOP: f32 = 30.0;
/// In points.
const SHORTEST_SWIPE: f32 = 20.0;
/// A finger that is slower, in points a second, does not swipe.
const SLOWEST_SWIPE: f32 = 150.0;
/// Nor does one that moves for longer.
const SWIPE_TIME: Duration = Duration::from_millis(400);
/// How many times as far a swipe goes along its direction as across it, at the least.
const STRAIGHTNESS: f32 = 1.6;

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
    Move,
    Release,
    /// A second finger or button has gone down, which ends it without its effect.
    Cancel,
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
    pub pressed_at: Instant,
    /// When it first went too far to be a click.
    pub strayed_at: Option<Instant>,
}

impl Stroke {
    pub fn new(by: Presser, target: Option<Target>, at: Point, scale: f32, now: Instant) -> Self {
        Self {
            by,
            target,
            is_in_list: false,
            start: at,
            previous: at,
            at,
            scale,
            pressed_at: now,
            strayed_at: None,
        }
    }

    pub fn move_to(&mut self, at: Point, now: Instant) {
        (self.previous, self.at) = (self.at, at);
        if self.length() > SLOP {
            self.strayed_at.get_or_insert(now);
        }
    }

    /// From its start to a pixel, in points.
    pub fn distance_to(&self, (x, y): Point) -> f32 {
        ((x - self.start.0) as f32).hypot((y - self.start.1) as f32) / self.scale
    }

    /// From its start to where it is, in points.
    pub fn length(&self) -> f32 {
        self.distance_to(self.at)
    }

    /// Whether it has been too far from its start to be a click.
    pub fn has_strayed(&self) -> bool {
        self.strayed_at.is_some()
    }

    /// Whether it is a finger that has gone too far to mean the button that it went down on.
    pub fn has_slid_off(&self) -> bool {
        self.by.is_finger() && self.length() > BUTTON_SLOP
    }

    /// How long ago it strayed.
    pub fn time_moving(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.strayed_at.unwrap_or(now))
    }

    /// Whether it is a finger that is too slow for a swipe.
    pub fn is_slow(&self, now: Instant) -> bool {
        let time = self.time_moving(now);
        self.by.is_finger() && (time > SWIPE_TIME || self.length() < SLOWEST_SWIPE * time.as_secs_f32())
    }

    pub fn is_diagonal(&self) -> bool {
        let [dx, dy] = [self.at.0 - self.start.0, self.at.1 - self.start.1].map(|pixels| pixels.abs() as f32);
        dx.max(dy) < dx.min(dy) * STRAIGHTNESS
    }

    /// Its direction, if it is long, quick and straight enough for a swipe.
    pub fn swipe(&self, now: Instant) -> Option<Dir> {
        (self.length() >= SHORTEST_SWIPE && !self.is_slow(now) && !self.is_diagonal())
            .then(|| self.direction())
    }

    /// The action of its button, if that repeats while it is held. Such a button acts when it is pressed.
    pub fn repeating_action(&self) -> Option<Action> {
        match self.clicked()? {
            Target::Button(action) if Held::new(action, self.pressed_at).is_some() => Some(action),
            _ => None,
        }
    }

    /// The way that it has mostly gone.
    pub fn direction(&self) -> Dir {
        let (dx, dy) = (self.at.0 - self.start.0, self.at.1 - self.start.1);
        let across = if dx > 0 { Dir::Right } else { Dir::Left };
        let upright = if dy > 0 { Dir::Down } else { Dir::Up };
        if dx.abs() > dy.abs() { across } else { upright }
    }

    /// The button or item that it is pressing, if it is not for the screen to follow.
    pub fn clicked(&self) -> Option<Target> {
        self.target.filter(|&target| {
            !matches!(target, Target::Scrubber | Target::TextField)
                && (self.by == Presser::Mouse || self.by.is_finger())
        })
    }
}
