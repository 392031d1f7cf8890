//! Momentum: a list scrolls on after the finger has left it, ever more slowly.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::app::screens::Stroke;
use crate::render::{List, Point};

/// The last part of a stroke, over which its speed is measured.
const WINDOW: Duration = Duration::from_millis(100);
/// The seconds in which the speed falls to 1/e.
const DECAY: f32 = 0.4;
/// In points a second. A list stops below the first speed, and never goes faster than the second.
const SPEEDS: (f32, f32) = (20.0, 6000.0);
/// Above this speed, in points a second, a touch only stops the list.
const FAST: f32 = 60.0;

/// The latest heights of a stroke, oldest first.
#[derive(Default)]
pub struct Trail(VecDeque<(i32, Instant)>);

impl Trail {
    pub fn add(&mut self, (_, y): Point, now: Instant) {
        self.0.push_back((y, now));
        while self.0.len() > 2 && self.0[0].1 + WINDOW < now {
            self.0.pop_front();
        }
    }

    /// In pixels a second, downwards. `None` if the stroke has come to rest.
    fn velocity(&self, now: Instant) -> Option<f32> {
        let (&(from, began), &(to, ended)) = self.0.front().zip(self.0.back())?;
        (began < ended && now <= ended + WINDOW).then(|| (to - from) as f32 / (ended - began).as_secs_f32())
    }
}

pub struct Fling {
    /// Where the stroke began, which says which list it is.
    pub start: Point,
    released: Instant,
    /// At the release, in points a second, downwards.
    velocity: f32,
    /// Pixels to a point.
    scale: f32,
    /// How many pixels the list has been moved so far.
    moved: i32,
}

impl Fling {
    pub fn new(stroke: &Stroke, trail: &Trail, now: Instant) -> Option<Self> {
        let velocity = (trail.velocity(now)? / stroke.scale).clamp(-SPEEDS.1, SPEEDS.1);
        let fling = Self { start: stroke.start, released: now, velocity, scale: stroke.scale, moved: 0 };
        fling.is_fast(now).then_some(fling)
    }

    pub fn is_fast(&self, now: Instant) -> bool {
        self.velocity_at(now).abs() > FAST
    }

    /// Moves the list to where it is by now, and says whether it goes on.
    pub fn advance(&mut self, list: &mut List, now: Instant) -> bool {
        let velocity = self.velocity_at(now);
        let distance = ((self.velocity - velocity) * DECAY * self.scale) as i32;
        let step = distance - std::mem::replace(&mut self.moved, distance);
        (step == 0 || list.scroll_by(-step)) && velocity.abs() > SPEEDS.0
    }

    fn velocity_at(&self, now: Instant) -> f32 {
        self.velocity * (-now.saturating_duration_since(self.released).as_secs_f32() / DECAY).exp()
    }
}
