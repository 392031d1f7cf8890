//! One thing of an animation: where it is and how it looks over time.

use std::sync::Arc;
use std::time::Duration;

use crate::rules::look::{Features, Look};
use crate::world::{Dir, Pos, ThingId};

/// How far a thing leans into what stops it, in cells.
const LEAN: f32 = 0.1;
/// How long a mark takes to reach a new angle, in seconds.
const TURN: f32 = 0.15;
/// How many frames of a walk are shown on the way across one cell.
const FRAMES_A_CELL: f32 = 2.0;

/// A thing that is drawn anew in each frame.
#[derive(Clone, Debug)]
pub struct Actor {
    pub layer: i32,
    /// In the scene before, and in the one after.
    pub looks: [Vec<Arc<Look>>; 2],
    /// The body that it is a part of, in the scene before and in the one after.
    pub bodies: [Option<ThingId>; 2],
    /// Each with its start and its length, in seconds.
    pub tweens: Vec<(f32, f32, Tween)>,
    /// Where the tweens so far leave it.
    pub pos: Pos,
    /// Where it stands if it has none.
    pub last_seen: Pos,
    /// Whether one of its marks changes its angle.
    pub turns: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Tween {
    Step(Pos, Pos),
    /// Out of one cell and into another that is not next to it, each in a direction if it has one.
    Jump((Pos, Option<Dir>), (Pos, Option<Dir>)),
    Lean(Pos, Dir),
    Appear(Pos),
    Vanish(Pos),
}

/// Where a thing is drawn, and at what share of its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub cell: Pos,
    /// How far it is from that cell, in cells.
    pub shift: (f32, f32),
    pub size: f32,
    /// The frame of its walk, while it is on its way.
    pub stride: Option<i32>,
}

impl Pose {
    pub fn at(cell: Pos) -> Self {
        Self { cell, shift: (0.0, 0.0), size: 1.0, stride: None }
    }

    /// The cell that it is stepping into.
    pub fn heading(self) -> Option<Pos> {
        let sign = |shift: f32| i32::from(shift > 0.0) - i32::from(shift < 0.0);
        self.stride.map(|_| Pos::new(self.cell.x + sign(self.shift.0), self.cell.y + sign(self.shift.1)))
    }
}

impl Actor {
    /// When it has done all, and takes on the looks of the scene after.
    pub fn end(&self) -> f32 {
        let done = self.tweens.last().map_or(0.0, |(start, length, _)| start + length);
        if self.turns { done.max(self.start() + TURN) } else { done }
    }

    /// What is left of it after some seconds, with its times counted from then.
    pub fn rest_after(&self, time: f32) -> Option<Self> {
        let tweens = self.tweens.iter().map(|&(start, length, tween)| (start - time, length, tween));
        (self.end() > time && !self.tweens.is_empty())
            .then(|| Self { tweens: tweens.collect(), ..self.clone() })
    }

    fn start(&self) -> f32 {
        self.tweens.first().map_or(0.0, |&(start, ..)| start)
    }

    /// The wanted one of the two scenes, or the other if it is only in that.
    fn scene(&self, is_after: bool) -> usize {
        usize::from(is_after != self.looks[usize::from(is_after)].is_empty())
    }

    pub fn body(&self, is_after: bool) -> Option<ThingId> {
        self.bodies[self.scene(is_after)]
    }

    pub fn pose(&self, time: f32) -> Option<Pose> {
        let begun = self.tweens.partition_point(|&(start, ..)| start <= time);
        let Some(&(start, length, tween)) = self.tweens.get(begun.saturating_sub(1)) else {
            return (!self.looks[1].is_empty()).then_some(Pose::at(self.last_seen));
        };
        Some(tween.pose(((time - start) / length).clamp(0.0, 1.0))).filter(|pose| pose.size > 0.0)
    }

    /// Its looks at a time, each at its frame and its angle.
    pub fn looks(&self, time: f32, pose: Pose, idle: Option<Duration>) -> impl Iterator<Item = Arc<Look>> {
        let frame = move |look: &Arc<Look>| {
            let walking = pose.stride.filter(|_| look.has(Features::WALK)).map(|stride| look.walking(stride));
            let shown = walking.as_ref().unwrap_or(look);
            let idling = idle.filter(|_| shown.has(Features::IDLE)).map(|time| shown.idling(time));
            idling.or(walking).map_or_else(|| look.clone(), Arc::new)
        };
        let is_done = time >= self.end();
        let share = ((time - self.start()) / TURN).clamp(0.0, 1.0);
        // A face turns to where it is going before it sets off.
        let has_face = self.looks[1].iter().any(|look| look.has(Features::MOOD)) && !self.turns;
        self.looks[self.scene(is_done || has_face)].iter().enumerate().map(move |(at, look)| {
            match self.looks[1].get(at).filter(|_| self.turns && !is_done) {
                Some(after) => Arc::new(frame(look).turned_towards(&frame(after), share * (2.0 - share))),
                None => frame(look),
            }
        })
    }
}

impl Tween {
    /// The pose a share of the way through.
    fn pose(self, share: f32) -> Pose {
        let off = |cell: Pos, (dx, dy): (i32, i32), cells: f32, size: f32| Pose {
            shift: (dx as f32 * cells, dy as f32 * cells),
            size,
            ..Pose::at(cell)
        };
        let towards = |dir: Option<Dir>| dir.map_or((0, 0), Dir::delta);
        // Counted from the board's corner, so that each step takes up the walk where the last one left it.
        let stride = |from: Pos, (dx, dy): (i32, i32)| {
            (share > 0.0)
                .then(|| (((from.x * dx + from.y * dy) as f32 + share) * FRAMES_A_CELL).floor() as i32)
        };
        match self {
            Self::Step(_, to) | Self::Jump(_, (to, _)) if share >= 1.0 => Pose::at(to),
            Self::Step(from, to) => {
                let way = (to.x - from.x, to.y - from.y);
                Pose { stride: stride(from, (way.0.signum(), way.1.signum())), ..off(from, way, share, 1.0) }
            }
            Self::Jump((from, dir), _) if share < 0.5 => {
                off(from, towards(dir), 2.0 * share, 1.0 - 2.0 * share)
            }
            Self::Jump(_, (to, dir)) => off(to, towards(dir), 2.0 * share - 2.0, 2.0 * share - 1.0),
            Self::Lean(pos, dir) => off(pos, dir.delta(), 4.0 * LEAN * share * (1.0 - share), 1.0),
            Self::Appear(pos) => off(pos, (0, 0), 0.0, share * (2.0 - share)),
            Self::Vanish(pos) => off(pos, (0, 0), 0.0, 1.0 - share * share),
        }
    }
}
