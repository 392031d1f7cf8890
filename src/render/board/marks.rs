//! Paints a look into the picture of one cell. What reaches past the cell is cut off.

use std::ops::Range;

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, Pixmap, PixmapPaint, Rect, Stroke, StrokeDash, Transform,
};

use super::shapes;
use crate::render::raster::{Pixel, Stamp, faded, mix, premultiply};
use crate::rules::look::{Bitmap, Color, Figure, Look, Mark, Shape};
use crate::world::Dir;

/// Below this side in pixels, rounding edges to pixels would change a look too much.
const SMALLEST_SNAPPED: f32 = 10.0;
/// The outer corners of walls, as a share of a cell.
const WALL_RADIUS: f32 = 0.16;
/// The height of a wall's front, as a share of a cell.
const WALL_FRONT: f32 = 0.2;
/// The lit edge of a wall's top, as a share of a cell.
const WALL_GLINT: f32 = 0.035;
/// The shortest dash and gap together, as a share of a cell.
const SHORTEST_DASH: f32 = 0.2;

/// By `Dir`, whether the next cell has the same wall.
pub type Joins = [bool; 4];

/// The colours of a theme that are mixed into walls.
#[derive(Clone, Copy)]
pub struct Lighting {
    pub shade: Color,
    pub moonlight: Color,
}

/// The picture of a look, `side` pixels square.
pub fn rasterise(look: &Look, joins: Joins, lighting: Lighting, side: u32) -> Stamp {
    let Some(mut pixmap) = Pixmap::new(side, side) else { return Stamp::default() };
    for mark in &look.0 {
        paint(&mut pixmap, mark, joins, lighting);
    }
    Stamp::new(side as usize, pixmap.data().as_chunks().0.to_vec(), (0, 0))
}

/// Gives `None` for a mark with no area, which shows nothing.
fn paint(pixmap: &mut Pixmap, mark: &Mark, joins: Joins, lighting: Lighting) -> Option<()> {
    let side = pixmap.width() as f32;
    let turn = quarter_turns(mark.dir, side);
    match &mark.figure {
        Figure::Shape(Shape::Wall) => wall(pixmap, mark.color, joins, lighting),
        Figure::Shape(shape) => figure(pixmap, mark, turn, |frame| shapes::shape(*shape, frame)),
        Figure::Polygon(corners) => figure(pixmap, mark, turn, |frame| shapes::polygon(corners, frame)),
        Figure::Text(line) => figure(pixmap, mark, Transform::identity(), |frame| shapes::text(line, frame)),
        Figure::Bitmap(bitmap) => {
            let scaled = resample(bitmap, frame(mark, side)?, pixmap.width())?;
            pixmap.draw_pixmap(0, 0, scaled.as_ref(), &PixmapPaint::default(), turn, None);
            Some(())
        }
    }
}

/// Turns about the middle of the cell, exactly, so that sharp edges stay sharp.
fn quarter_turns(dir: Dir, side: f32) -> Transform {
    let quarter = Transform::from_row(0.0, 1.0, -1.0, 0.0, side, 0.0);
    (0..dir as usize).fold(Transform::identity(), |turn, _| turn.post_concat(quarter))
}

/// Whether a mark has straight sides, which look best on the edges of pixels.
fn snaps(mark: &Mark, side: f32) -> bool {
    side >= SMALLEST_SNAPPED
        && matches!(mark.figure, Figure::Shape(Shape::Tile | Shape::Square) | Figure::Bitmap(_))
}

/// The box that a mark fills, in pixels.
fn frame(mark: &Mark, side: f32) -> Option<Rect> {
    let span = |size: i16, offset: i16| {
        let (size, offset) = (f32::from(size), f32::from(offset));
        // Measured from each end of the cell, so that a centred mark stays centred when rounded.
        let [before, after] = [offset, -offset].map(|offset| (50.0 + offset - size / 2.0) * side / 100.0);
        let (start, end) = (before.round(), side - after.round());
        (size > 0.0)
            .then(|| if snaps(mark, side) && start < end { (start, end) } else { (before, side - after) })
    };
    let ((left, right), (top, bottom)) =
        (span(mark.size.0, mark.offset.0)?, span(mark.size.1, mark.offset.1)?);
    Rect::from_ltrb(left, top, right, bottom)
}

fn figure(
    pixmap: &mut Pixmap,
    mark: &Mark,
    turn: Transform,
    outline: impl Fn(Rect) -> Option<Path>,
) -> Option<()> {
    let side = pixmap.width() as f32;
    let frame = frame(mark, side)?;
    let width = mark.stroke.map(|stroke| f32::from(stroke) * side / 100.0);
    if width.is_some_and(|width| width <= 0.0) {
        return None;
    }
    let width = width.map(|width| if snaps(mark, side) { width.round().max(1.0) } else { width });
    // An outline as wide as its box leaves no hole.
    let Some(width) = width.filter(|&width| width < frame.width().min(frame.height())) else {
        pixmap.fill_path(&outline(frame)?, &ink(mark.color), FillRule::Winding, turn, None);
        return Some(());
    };
    let period = (width * 4.0).max(side * SHORTEST_DASH);
    let stroke = Stroke {
        width,
        line_cap: if mark.dashed { LineCap::Butt } else { LineCap::Round },
        line_join: if mark.figure == Figure::Shape(Shape::Tile) { LineJoin::Miter } else { LineJoin::Round },
        dash: mark.dashed.then(|| StrokeDash::new(vec![period * 0.6, period * 0.4], 0.0)).flatten(),
        ..Stroke::default()
    };
    let path = outline(frame.inset(width / 2.0, width / 2.0)?)?;
    pixmap.stroke_path(&path, &ink(mark.color), &stroke, turn, None);
    Some(())
}

/// A block seen from above and a little in front. Where it joins another it runs on to the cell's edge.
fn wall(pixmap: &mut Pixmap, color: Color, [up, right, down, left]: Joins, lighting: Lighting) -> Option<()> {
    let side = pixmap.width() as f32;
    let unless = |joined: bool, share: f32| if joined { 0.0 } else { (side * share).round() };
    let radii =
        [up || left, up || right, down || right, down || left].map(|joined| unless(joined, WALL_RADIUS));
    let foot = side - unless(down, WALL_FRONT);
    let front = mix(color, lighting.shade, 0.45);
    let glint = mix(color, lighting.moonlight, 0.3);
    // Drawn opaque and faded as a whole, so that the faces of a glass wall do not show through each other.
    let mut block = Pixmap::new(pixmap.width(), pixmap.height())?;
    for (top, bottom, color) in
        [(0.0, side, front), (0.0, foot, glint), (unless(up, WALL_GLINT), foot, color)]
    {
        let face = shapes::rounded(Rect::from_ltrb(0.0, top, side, bottom)?, radii)?;
        block.fill_path(&face, &ink(faded(color, u8::MAX)), FillRule::Winding, Transform::identity(), None);
    }
    let fade = PixmapPaint { opacity: f32::from(color[3]) / 255.0, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, block.as_ref(), &fade, Transform::identity(), None);
    Some(())
}

/// Scales a bitmap into a box on a clear cell. Each pixel is the mean of those that it stands for.
fn resample(bitmap: &Bitmap, frame: Rect, side: u32) -> Option<Pixmap> {
    let sources = |at: usize, start: f32, length: f32, count: u32| -> Range<usize> {
        let step = count as f32 / length;
        let middle = (at as f32 + 0.5 - start) * step;
        if !(0.0..count as f32).contains(&middle) {
            return 0..0;
        }
        let reach = (step - 1.0).max(0.0) / 2.0;
        (middle - reach) as usize..((middle + reach) as usize + 1).min(count as usize)
    };
    let mut scaled = Pixmap::new(side, side)?;
    let (pixels, _) = scaled.data_mut().as_chunks_mut();
    for (at, pixel) in pixels.iter_mut().enumerate() {
        let columns = sources(at % side as usize, frame.left(), frame.width(), bitmap.width);
        let rows = sources(at / side as usize, frame.top(), frame.height(), bitmap.height);
        let indices = rows.flat_map(|y| columns.clone().map(move |x| y * bitmap.width as usize + x));
        *pixel = mean(indices.filter_map(|index| bitmap.pixels.get(index)));
    }
    Some(scaled)
}

fn mean<'a>(colors: impl Iterator<Item = &'a Color>) -> Pixel {
    let (mut sums, mut count) = ([0_u64; 4], 0);
    for &color in colors {
        sums.iter_mut().zip(premultiply(color, 1.0)).for_each(|(sum, channel)| *sum += u64::from(channel));
        count += 1;
    }
    sums.map(|sum| (sum / count.max(1)) as u8)
}

fn ink([red, green, blue, alpha]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
