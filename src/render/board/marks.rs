//! Paints a look into a picture. What reaches past the cell is cut off, unless its mark overflows.

use std::ops::Range;

use tiny_skia::{
    FillRule, FilterQuality, IntRect, LineCap, LineJoin, Paint, Path, Pixmap, PixmapPaint, Rect, Stroke,
    StrokeDash, Transform,
};

use super::joins::{Joins, Neighbors};
use super::shapes;
use crate::render::raster::{Pixel, Stamp, faded, mix, premultiply};
use crate::rules::look::{Bitmap, Color, Figure, Look, MAX_OVERFLOW, Mark, Shape};

/// Below this side in pixels, rounding edges to pixels would change a look too much.
const SMALLEST_SNAPPED: f32 = 10.0;
/// The outer corners of walls, as a share of a cell.
const WALL_RADIUS: f32 = 0.2;
/// A wall that stands alone is a round pillar, so that it is not taken for a box.
const PILLAR_RADIUS: f32 = 0.4;
/// The stones of a wall: left, top, width and height, as shares of a cell.
const STONES: [[f32; 4]; 3] = [[0.08, 0.12, 0.46, 0.24], [0.62, 0.12, 0.3, 0.24], [0.28, 0.46, 0.5, 0.24]];
/// The height of a wall's front, as a share of a cell.
const WALL_FRONT: f32 = 0.2;
/// The lit edge of a wall's top, as a share of a cell.
const WALL_GLINT: f32 = 0.035;
/// The height of a body's front, as a share of a cell.
const BODY_FRONT: f32 = 0.09;
/// The shortest dash and gap together, as a share of a cell.
const SHORTEST_DASH: f32 = 0.2;

/// The colours of a theme that are mixed into walls and bodies.
#[derive(Clone, Copy)]
pub struct Lighting {
    pub shade: Color,
    pub moonlight: Color,
}

/// A picture that holds a cell.
struct Surface {
    pixmap: Pixmap,
    /// What it shows, in pixels from the cell's top left corner.
    bounds: IntRect,
    /// The side of the cell.
    side: f32,
}

/// The picture of a look in a cell that is `side` pixels square.
pub fn rasterise(look: &Look, joins: Joins, lighting: Lighting, side: u32) -> Option<Stamp> {
    let cell = IntRect::from_xywh(0, 0, side, side)?;
    let overflows = |mark: &Mark| mark.overflow && !mark.is_joined();
    let extents =
        look.marks().iter().filter(|mark| overflows(mark)).filter_map(|mark| extent(mark, side as f32));
    let bounds = extents.fold(cell.to_rect(), |all, extent| all.join(&extent).unwrap_or(all));
    let mut surface = Surface::new(within_reach(bounds, side as f32)?, side as f32)?;
    for mark in look.marks() {
        if overflows(mark) || surface.bounds == cell {
            paint(&mut surface, mark, joins, lighting);
        } else {
            let mut cut = Surface::new(cell, side as f32)?;
            paint(&mut cut, mark, joins, lighting);
            surface.draw(&cut, &PixmapPaint::default(), Transform::identity());
        }
    }
    let Surface { pixmap, bounds, .. } = surface;
    Some(Stamp::new(bounds.width() as usize, pixmap.data().as_chunks().0.to_vec(), (bounds.x(), bounds.y())))
}

impl Surface {
    fn new(bounds: IntRect, side: f32) -> Option<Self> {
        Some(Self { pixmap: Pixmap::new(bounds.width(), bounds.height())?, bounds, side })
    }

    /// A turn about the cell, followed by the shift from the cell's pixels to the picture's.
    fn placed(&self, turn: Transform) -> Transform {
        turn.post_translate(-self.bounds.x() as f32, -self.bounds.y() as f32)
    }

    fn fill(&mut self, path: &Path, color: Color, turn: Transform) {
        self.pixmap.fill_path(path, &ink(color), FillRule::Winding, self.placed(turn), None);
    }

    fn draw(&mut self, other: &Self, paint: &PixmapPaint, turn: Transform) {
        let (x, y) = (other.bounds.x(), other.bounds.y());
        self.pixmap.draw_pixmap(x, y, other.pixmap.as_ref(), paint, self.placed(turn), None);
    }

    /// Draws faces opaque and fades them as a whole, so that those of a glass block do not show through each other.
    fn block(&mut self, faces: &[(Option<Path>, Color)], alpha: u8) -> Option<()> {
        let mut block = Self::new(self.bounds, self.side)?;
        for (face, color) in faces {
            block.fill(face.as_ref()?, faded(*color, u8::MAX), Transform::identity());
        }
        let fade = PixmapPaint { opacity: f32::from(alpha) / 255.0, ..PixmapPaint::default() };
        self.draw(&block, &fade, Transform::identity());
        Some(())
    }
}

/// The pixels of a box that an overflowing mark can reach.
fn within_reach(bounds: Rect, side: f32) -> Option<IntRect> {
    let reach = side * MAX_OVERFLOW as f32;
    bounds.intersect(&Rect::from_ltrb(-reach, -reach, side + reach, side + reach)?)?.round_out()
}

/// A box round all that a mark paints.
fn extent(mark: &Mark, side: f32) -> Option<Rect> {
    let frame = frame(mark, side)?;
    let bounds = match &mark.figure {
        Figure::Polygon(corners) => shapes::polygon(corners, frame)?.bounds().join(&frame)?,
        _ => frame,
    };
    bounds.transform(turn(mark, side))
}

/// Gives `None` for a mark with no area, which shows nothing.
fn paint(surface: &mut Surface, mark: &Mark, joins: Joins, lighting: Lighting) -> Option<()> {
    let side = surface.side;
    match &mark.figure {
        Figure::Shape(Shape::Wall) => wall(surface, mark.color, joins.wall, lighting),
        Figure::Shape(Shape::Body) if mark.stroke.is_none() => body(surface, mark, joins.body, lighting),
        Figure::Shape(Shape::Body) => figure(surface, mark, |frame| shapes::body(frame, side, joins.body)),
        Figure::Shape(shape) => figure(surface, mark, |frame| shapes::shape(*shape, frame)),
        Figure::Polygon(corners) => figure(surface, mark, |frame| shapes::polygon(corners, frame)),
        Figure::Text(line) => figure(surface, mark, |frame| shapes::text(line, frame)),
        Figure::Bitmap(bitmap) => {
            let frame = frame(mark, side)?;
            // The clear margin gives a slanted picture smooth edges.
            let whole = within_reach(frame.outset(1.0, 1.0)?, side)?;
            let bounds = if mark.overflow || mark.angle != 0 {
                whole
            } else {
                IntRect::from_xywh(0, 0, side as u32, side as u32)?
            };
            let quality = if mark.angle % 90 == 0 { FilterQuality::Nearest } else { FilterQuality::Bilinear };
            let scaled = resample(bitmap, frame, Surface::new(bounds, side)?);
            surface.draw(&scaled, &PixmapPaint { quality, ..PixmapPaint::default() }, turn(mark, side));
            Some(())
        }
    }
}

/// Turns about the middle of the cell. Quarters are exact, so that sharp edges stay sharp.
fn turn(mark: &Mark, side: f32) -> Transform {
    let degrees = match mark.figure {
        _ if mark.is_joined() => 0,
        Figure::Text(_) => mark.angle,
        _ => mark.angle + mark.dir as i16 * 90,
    };
    let rest = Transform::from_rotate_at(f32::from(degrees % 90), side / 2.0, side / 2.0);
    let quarter = Transform::from_row(0.0, 1.0, -1.0, 0.0, side, 0.0);
    (0..degrees / 90).fold(rest, |turn, _| turn.post_concat(quarter))
}

/// Whether a mark has straight sides, which look best on the edges of pixels.
fn snaps(mark: &Mark, side: f32) -> bool {
    side >= SMALLEST_SNAPPED
        && matches!(mark.figure, Figure::Shape(Shape::Tile | Shape::Square | Shape::Body) | Figure::Bitmap(_))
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

fn figure(surface: &mut Surface, mark: &Mark, outline: impl Fn(Rect) -> Option<Path>) -> Option<()> {
    let (side, turn) = (surface.side, turn(mark, surface.side));
    let frame = frame(mark, side)?;
    let width = mark.stroke.map(|stroke| f32::from(stroke) * side / 100.0);
    if width.is_some_and(|width| width <= 0.0) {
        return None;
    }
    let width = width.map(|width| if snaps(mark, side) { width.round().max(1.0) } else { width });
    // An outline as wide as its box leaves no hole.
    let Some(width) = width.filter(|&width| width < frame.width().min(frame.height())) else {
        surface.fill(&outline(frame)?, mark.color, turn);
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
    surface.pixmap.stroke_path(&path, &ink(mark.color), &stroke, surface.placed(turn), None);
    Some(())
}

/// A block seen from above and a little in front. Where it joins another it runs on to the cell's edge.
fn wall(
    surface: &mut Surface,
    color: Color,
    [up, right, down, left]: [bool; 4],
    lighting: Lighting,
) -> Option<()> {
    let side = surface.side;
    let unless = |joined: bool, share: f32| if joined { 0.0 } else { (side * share).round() };
    let is_alone = !(up || right || down || left);
    let radius = if is_alone { PILLAR_RADIUS } else { WALL_RADIUS };
    let radii = [up || left, up || right, down || right, down || left].map(|joined| unless(joined, radius));
    let foot = side - unless(down, WALL_FRONT);
    let front = mix(color, lighting.shade, 0.45);
    let glint = mix(color, lighting.moonlight, 0.3);
    let face = |top, bottom| shapes::rounded(Rect::from_ltrb(0.0, top, side, bottom)?, radii);
    let faces =
        [(face(0.0, side), front), (face(0.0, foot), glint), (face(unless(up, WALL_GLINT), foot), color)];
    surface.block(&faces, color[3])?;
    let stones = if is_alone { &[[0.24, 0.18, 0.52, 0.44]][..] } else { &STONES };
    for [x, y, width, height] in stones
        .iter()
        .filter(|_| side >= SMALLEST_SNAPPED)
        .map(|stone| stone.map(|share| (share * side).round()))
    {
        let stone = shapes::rounded(
            Rect::from_xywh(x, y, width, height)?,
            [height * if is_alone { 0.5 } else { 0.3 }; 4],
        )?;
        surface.fill(&stone, faded(lighting.moonlight, color[3] / 20), Transform::identity());
    }
    Some(())
}

/// One cell of a slab, seen like a wall.
fn body(surface: &mut Surface, mark: &Mark, neighbors: Neighbors, lighting: Lighting) -> Option<()> {
    let (side, whole) = (surface.side, frame(mark, surface.side)?);
    let foot = whole.bottom() - (side * BODY_FRONT).round().min(whole.height() / 2.0);
    let top = Rect::from_ltrb(whole.left(), whole.top(), whole.right(), foot)?;
    let faces = [(whole, mix(mark.color, lighting.shade, 0.4)), (top, mark.color)];
    surface.block(&faces.map(|(frame, color)| (shapes::body(frame, side, neighbors), color)), mark.color[3])
}

/// Scales a bitmap into a box on a clear surface. Each pixel is the mean of those that it stands for.
fn resample(bitmap: &Bitmap, frame: Rect, mut scaled: Surface) -> Surface {
    let sources = |at: usize, start: f32, length: f32, count: u32| -> Range<usize> {
        let step = count as f32 / length;
        let middle = (at as f32 + 0.5 - start) * step;
        if !(0.0..count as f32).contains(&middle) {
            return 0..0;
        }
        let reach = (step - 1.0).max(0.0) / 2.0;
        (middle - reach) as usize..((middle + reach) as usize + 1).min(count as usize)
    };
    let (left, top) = (frame.left() - scaled.bounds.x() as f32, frame.top() - scaled.bounds.y() as f32);
    let width = scaled.bounds.width() as usize;
    let (pixels, _) = scaled.pixmap.data_mut().as_chunks_mut();
    for (at, pixel) in pixels.iter_mut().enumerate() {
        let columns = sources(at % width, left, frame.width(), bitmap.width);
        let rows = sources(at / width, top, frame.height(), bitmap.height);
        let indices = rows.flat_map(|y| columns.clone().map(move |x| y * bitmap.width as usize + x));
        *pixel = mean(indices.filter_map(|index| bitmap.pixels.get(index)));
    }
    scaled
}

fn mean<'a>(colors: impl Iterator<Item = &'a Color>) -> Pixel {
    let (mut sums, mut count) = ([0_u64; 4], 0);
    for &color in colors {
        for (sum, channel) in sums.iter_mut().zip(premultiply(color, 1.0)) {
            *sum += u64::from(channel);
        }
        count += 1;
    }
    sums.map(|sum| (sum / count.max(1)) as u8)
}

fn ink([red, green, blue, alpha]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
