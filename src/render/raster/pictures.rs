//! Pictures scaled to the sizes at which they were last drawn.

use std::sync::Arc;

use tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

use super::area::Area;
use super::canvas::Canvas;
use super::stamp::{Stamp, premultiply};
use crate::rules::look::Bitmap;

/// A screen has a background and a picture or two.
const KEPT: usize = 4;

#[derive(Default)]
pub struct Pictures(Vec<(Arc<Bitmap>, (i32, i32), Stamp)>);

impl Pictures {
    /// Draws a picture so that it fills an area.
    pub fn draw(&mut self, canvas: &mut Canvas, picture: &Arc<Bitmap>, area: Area) {
        let size = (area.width, area.height);
        let known = self.0.iter().position(|(other, drawn, _)| Arc::ptr_eq(other, picture) && *drawn == size);
        let entry = match known {
            Some(index) => self.0.remove(index),
            None => (picture.clone(), size, scaled(picture, size).unwrap_or_default()),
        };
        canvas.stamp(&entry.2, area.x, area.y);
        self.0.insert(0, entry);
        self.0.truncate(KEPT);
    }
}

/// The largest area of a picture's shape within a room, or with `covers` the smallest round it.
pub fn fitted(picture: &Bitmap, room: Area, covers: bool) -> Area {
    let (across, down) =
        (room.width as f32 / picture.width as f32, room.height as f32 / picture.height as f32);
    let scale = if covers { across.max(down) } else { across.min(down) };
    // A thin strip would otherwise cover the room with millions of pixels that nobody sees.
    let side = |pixels: u32, room: i32| ((pixels as f32 * scale).ceil() as i32).min(4 * room);
    room.centered(side(picture.width, room.width), side(picture.height, room.height))
}

/// Pixel art keeps its hard edges.
fn scaled(picture: &Bitmap, (width, height): (i32, i32)) -> Option<Stamp> {
    let bytes = picture.pixels.iter().flat_map(|&pixel| premultiply(pixel, 1.0)).collect();
    let source = Pixmap::from_vec(bytes, IntSize::from_wh(picture.width, picture.height)?)?;
    let (across, down) = (width as f32 / picture.width as f32, height as f32 / picture.height as f32);
    let quality = if across >= 3.0 { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let mut target = Pixmap::new(width as u32, height as u32)?;
    target.draw_pixmap(
        0,
        0,
        source.as_ref(),
        &PixmapPaint { quality, ..PixmapPaint::default() },
        Transform::from_scale(across, down),
        None,
    );
    Some(Stamp::new(width as usize, target.data().as_chunks().0.to_vec(), (0, 0)))
}
