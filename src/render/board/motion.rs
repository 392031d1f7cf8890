//! Draws what an animation has in motion.

use std::f32::consts::TAU;
use std::rc::Rc;
use std::time::Duration;

use super::animation::{Animation, Burst, Posed, SPARKLE};
use super::bodies::{self, Joined};
use super::joins::Joins;
use super::tiles::Tiles;
use crate::render::raster::Canvas;
use crate::render::theme::Colors;
use crate::render::widgets::Viewport;

/// How many sizes a look is drawn in as it grows or shrinks.
const SIZES: f32 = 10.0;
const SPARKS: usize = 10;

/// A moment in an animation.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    pub animation: &'a Rc<Animation>,
    pub time: Duration,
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
    let poses = bodies::join(motion.animation.poses(time, idle));
    for (id, joined) in tiles.identify(poses.iter().map(|joined| &joined.posed.look)).into_iter().zip(&poses)
    {
        let Joined { posed: Posed { look, pose, .. }, neighbors, pivot } = joined;
        let side = ((pose.size * SIZES).ceil() / SIZES * viewport.tile as f32).round();
        let (x, y) = viewport.pixel_at((pivot.0 + pose.shift.0, pivot.1 + pose.shift.1));
        // Only the corner of the pivot's cell is rounded, so that all the parts round it are rounded alike.
        let corner = |pixel: f32, pivot: f32, cell: i32| {
            (pixel - pivot.fract() * side).round() as i32 + (cell - pivot as i32) * side as i32
        };
        let stamp = tiles.stamp(id, look, Joins { body: *neighbors, ..Joins::default() }, side as i32);
        canvas.stamp(stamp, corner(x, pivot.0, pose.cell.x), corner(y, pivot.1, pose.cell.y));
    }
    for burst in &motion.animation.bursts {
        let share = (time - burst.start) / SPARKLE;
        if (0.0..1.0).contains(&share) {
            sparks(canvas, colors, viewport, burst, share);
        }
    }
}

fn sparks(canvas: &mut Canvas, colors: &Colors, viewport: Viewport, burst: &Burst, share: f32) {
    let (tints, reach, size) = match burst.cause {
        "explode" => (&[colors.fire][..], 1.5, 0.16),
        "win" => (&[colors.success, colors.accent, colors.moonlight, colors.pointed][..], 1.6, 0.11),
        _ => (&[colors.accent][..], 0.7, 0.06),
    };
    let ((x, y), tile, count) =
        (viewport.pixel_at(burst.place), viewport.tile as f32, SPARKS + 3 * (tints.len() - 1));
    for (spark, &color) in (0..count).zip(tints.iter().cycle()) {
        let (down, across) = (TAU * spark as f32 / count as f32).sin_cos();
        let flown = tile * (0.3 + reach * [1.0, 0.6, 0.8][spark % 3] * share * (2.0 - share));
        let fallen = tile * reach * share * share / 4.0;
        canvas.fill_circle(
            (x + across * flown, y + down * flown + fallen),
            tile * size * (1.0 - share),
            color,
        );
    }
}
