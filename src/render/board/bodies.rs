//! Keeps the parts of a body together while it moves.

use rustc_hash::{FxHashMap, FxHashSet};

use super::actor::Pose;
use super::animation::Posed;
use super::joins::Neighbors;
use crate::render::widgets::{BoardPoint, middle_of};
use crate::rules::look::Features;
use crate::world::{Pos, ThingId};

/// A look in motion, ready to draw.
pub struct Joined {
    pub posed: Posed,
    pub neighbors: Neighbors,
    /// The point that it shrinks towards. Parts that share one have no seam between them.
    pub pivot: BoardPoint,
}

/// The parts of a body that are moving alike.
#[derive(Default)]
struct Group {
    cells: FxHashSet<Pos>,
    /// The sums of their columns and rows.
    sum: (i64, i64),
}

/// The cells that the parts of a body are stepping out of and into.
#[derive(Default)]
struct Track {
    from: FxHashSet<Pos>,
    to: FxHashSet<Pos>,
    ways: FxHashSet<(i32, i32)>,
}

/// Joins each look to the other parts of its body, in the order in which to draw them.
pub fn join(poses: Vec<Posed>) -> Vec<Joined> {
    let (mut groups, mut tracks) = (FxHashMap::<_, Group>::default(), FxHashMap::<_, Track>::default());
    for posed in &poses {
        let Some(key) = Group::key(posed) else { continue };
        groups.entry(key).or_default().add(posed.pose.cell);
        if let Some(to) = posed.pose.heading() {
            tracks.entry(key.0).or_default().add(posed.pose.cell, to);
        }
    }
    let (mut ends, mut joined) = (Vec::new(), Vec::with_capacity(poses.len()));
    for posed in poses {
        let (cell, is_slab) = (posed.pose.cell, posed.look.has(Features::BODY));
        let chain =
            posed.body.and_then(|body| tracks.get(&body)).filter(|track| is_slab && track.ways.len() > 1);
        if let Some((track, to)) = chain.zip(posed.pose.heading()) {
            track.wind(posed, to, &mut ends, &mut joined);
        } else if let Some(group) = Group::key(&posed).map(|key| &groups[&key]) {
            let neighbors = Neighbors::of(cell, |pos| is_slab && group.cells.contains(&pos));
            joined.push(Joined { posed, neighbors, pivot: group.middle() });
        } else {
            joined.push(Joined::new(posed, Neighbors::default()));
        }
    }
    joined.splice(..0, ends);
    joined
}

impl Joined {
    fn new(posed: Posed, neighbors: Neighbors) -> Self {
        Self { pivot: middle_of(posed.pose.cell), posed, neighbors }
    }
}

impl Group {
    fn key(&Posed { pose, body, .. }: &Posed) -> Option<(ThingId, [i32; 3])> {
        Some((body?, [pose.shift.0, pose.shift.1, pose.size].map(|share| (share * 1000.0) as i32)))
    }

    fn add(&mut self, cell: Pos) {
        if self.cells.insert(cell) {
            self.sum = (self.sum.0 + i64::from(cell.x), self.sum.1 + i64::from(cell.y));
        }
    }

    fn middle(&self) -> BoardPoint {
        let mean = |sum: i64| sum as f32 / self.cells.len() as f32 + 0.5;
        (mean(self.sum.0), mean(self.sum.1))
    }
}

impl Track {
    fn add(&mut self, from: Pos, to: Pos) {
        self.from.insert(from);
        self.to.insert(to);
        self.ways.insert((to.x - from.x, to.y - from.y));
    }

    /// Places one part of a chain that goes round a bend. Its middle lies still, and its ends slide beneath that.
    fn wind(&self, posed: Posed, to: Pos, ends: &mut Vec<Joined>, middle: &mut Vec<Joined>) {
        let from = posed.pose.cell;
        if !self.from.contains(&to) {
            return ends.push(Joined::new(posed, Neighbors::of(to, |pos| pos == from)));
        }
        if !self.to.contains(&from) {
            ends.push(Joined::new(posed.clone(), Neighbors::of(from, |pos| pos == to)));
        }
        let neighbors = Neighbors::of(to, |pos| self.from.contains(&pos) || self.to.contains(&pos));
        middle.push(Joined::new(Posed { pose: Pose::at(to), ..posed }, neighbors));
    }
}
