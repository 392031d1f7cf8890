//! Draws what an animation has in motion.

use std::f32::consts::TAU;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::animation::{Animation, Burst, Posed, SPARKLE};
use super::joins::{Joins, Neighbors};
use super::tiles::Tiles;
use crate::render::raster::Canvas;
use crate::render::theme::Colors;
use crate::render::widgets::{BoardPoint, Viewport};
use crate::rules::look::Features;
use crate::world::{Pos, ThingId};

/// How many sizes a look is drawn in as it grows or shrinks.
const SIZES: f32 = 10.0;
const SPARKS: usize = 10;

/// A moment in an animation.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    pub animation: &'a Rc<Animation>,
    pub time: Duration,
}

/// The parts of a body that are moving alike, and so are drawn as one.
#[derive(Default)]
struct Group {
    cells: FxHashSet<Pos>,
    /// The sums of their columns and rows.
    sum: (i64, i64),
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

pub fn draw_motion(
    canvas: &mut Canvas,
    tiles: &mut Tiles,
    colors: &Colors,
    viewport: Viewport,
    motion: Motion,
    idle: Option<Duration>,
) {
    let time = motion.time.as_secs_f32();
    let poses = motion.animation.poses(time, idle);
    let mut groups = FxHashMap::<_, Group>::default();
    for posed in &poses {
        if let Some(key) = Group::key(posed) {
            groups.entry(key).or_default().add(posed.pose.cell);
        }
    }
    for (id, posed) in tiles.identify(poses.iter().map(|posed| &posed.look)).into_iter().zip(&poses) {
        let Posed { look, pose, .. } = posed;
        let side = ((pose.size * SIZES).ceil() / SIZES * viewport.tile as f32).round();
        let mut joins = Joins::default();
        let (x, y) = match Group::key(posed).map(|key| &groups[&key]) {
            Some(group) => {
                if look.has(Features::BODY) {
                    joins.body = Neighbors::of(pose.cell, |pos| group.cells.contains(&pos));
                }
                // All are placed from one pixel, so that rounding opens no seam, and shrink towards one middle.
                let middle = group.middle();
                let (x, y) = viewport.pixel_at((middle.0 + pose.shift.0, middle.1 + pose.shift.1));
                let corner =
                    |pixel: f32, middle: f32, cell: i32| (pixel - middle * side).round() + cell as f32 * side;
                (corner(x, middle.0, pose.cell.x), corner(y, middle.1, pose.cell.y))
            }
            None => {
                let (x, y) = viewport.pixel_at(pose.place());
                ((x - side / 2.0).round(), (y - side / 2.0).round())
            }
        };
        canvas.stamp(tiles.stamp(id, look, joins, side as i32), x as i32, y as i32);
    }
    for burst in &motion.animation.bursts {
        let share = (time - burst.start) / SPARKLE;
        if (0.0..1.0).contains(&share) {
            sparks(canvas, colors, viewport, burst, share);
        }
    }
}

fn sparks(canvas: &mut Canvas, colors: &Colors, viewport: Viewport, burst: &Burst, share: f32) {
    let (color, reach, size) = match burst.cause {
        "explode" => (colors.fire, 1.5, 0.16),
        "win" => (colors.success, 1.1, 0.08),
        _ => (colors.accent, 0.7, 0.06),
    };
    let ((x, y), tile) = (viewport.pixel_at(burst.place), viewport.tile as f32);
    for spark in 0..SPARKS {
        let (down, across) = (TAU * spark as f32 / SPARKS as f32).sin_cos();
        let flown = tile * (0.3 + reach * [1.0, 0.65][spark % 2] * share * (2.0 - share));
        canvas.fill_circle((x + across * flown, y + down * flown), tile * size * (1.0 - share), color);
    }
}
