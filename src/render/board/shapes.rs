//! The outlines of figures.

use std::f32::consts::PI;

use ab_glyph::{Font, GlyphId, OutlineCurve};
use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::joins::Neighbors;
use crate::render::text::{Face, with_outlines};
use crate::rules::look::Shape;

/// How far along its tangents the handles of a quarter circle reach.
const HANDLE: f32 = 0.552_284_8;
/// The corners of a `Square`, as a share of its shorter side.
const SQUARE_RADIUS: f32 = 0.18;
/// The outer corners of a `Body` that has no margin, and the least that any has, as shares of a cell.
const BODY_RADIUS: (f32, f32) = (0.21, 0.06);
/// The most characters of a text figure. More could not be read in a cell.
const LONGEST_LABEL: usize = 64;

const DIAMOND: &[(i16, i16)] = &[(0, -50), (50, 0), (0, 50), (-50, 0)];
const TRIANGLE: &[(i16, i16)] = &[(0, -50), (50, 50), (-50, 50)];
const ARROW: &[(i16, i16)] = &[(0, -50), (50, 4), (18, 4), (18, 50), (-18, 50), (-18, 4), (-50, 4)];
const CHEVRON: &[(i16, i16)] = &[(0, -50), (50, 10), (50, 50), (0, -10), (-50, 50), (-50, 10)];
#[rustfmt::skip]
const CROSS: &[(i16, i16)] = &[
    (0, -15), (35, -50), (50, -35), (15, 0), (50, 35), (35, 50),
    (0, 15), (-35, 50), (-50, 35), (-15, 0), (-50, -35), (-35, -50),
];

/// The outline of a shape that fills a box.
pub fn shape(shape: Shape, frame: Rect) -> Option<Path> {
    match shape {
        Shape::Tile | Shape::Wall => Some(PathBuilder::from_rect(frame)),
        Shape::Square | Shape::Body => rounded(frame, [frame.width().min(frame.height()) * SQUARE_RADIUS; 4]),
        Shape::Circle => PathBuilder::from_oval(frame),
        Shape::Diamond => polygon(DIAMOND, frame),
        Shape::Triangle => polygon(TRIANGLE, frame),
        Shape::Arrow => polygon(ARROW, frame),
        Shape::Chevron => polygon(CHEVRON, frame),
        Shape::Cross => polygon(CROSS, frame),
        Shape::Star => star(frame),
        Shape::Arc => arc(frame),
    }
}

/// Joins corners that run from -50 to 50 across a box.
pub fn polygon(corners: &[(i16, i16)], frame: Rect) -> Option<Path> {
    let share = |hundredths| f32::from(hundredths) / 100.0 + 0.5;
    closed(corners.iter().map(|&(x, y)| (share(x), share(y))))?
        .transform(Transform::from_bbox(frame.to_non_zero_rect()?))
}

/// A box with a radius for each corner, clockwise from the top left.
pub fn rounded(frame: Rect, radii: [f32; 4]) -> Option<Path> {
    let (left, top, right, bottom) = (frame.left(), frame.top(), frame.right(), frame.bottom());
    // Each corner, and the way that the outline is heading when it gets there.
    let corners = [
        (left, top, 0.0, -1.0),
        (right, top, 1.0, 0.0),
        (right, bottom, 0.0, 1.0),
        (left, bottom, -1.0, 0.0),
    ];
    let mut path = PathBuilder::new();
    path.move_to(left, top + frame.height() / 2.0);
    for ((x, y, dx, dy), radius) in corners.into_iter().zip(radii) {
        let near = radius * (1.0 - HANDLE);
        path.line_to(x - dx * radius, y - dy * radius);
        path.cubic_to(
            x - dx * near,
            y - dy * near,
            x - dy * near,
            y + dx * near,
            x - dy * radius,
            y + dx * radius,
        );
    }
    path.close();
    path.finish()
}

/// One cell's part of the outline of a body. Towards its neighbours it runs on, well past the cell.
pub fn body(frame: Rect, side: f32, neighbors: Neighbors) -> Option<Path> {
    let widest = frame.width().min(frame.height()) / 2.0;
    let mut corners = Vec::new();
    for (dx, dy) in [(-1, -1), (1, -1), (1, 1), (-1, 1)] {
        // Along one axis: where the edge is, how far that is from the cell's, and a place beyond the cell.
        let end = |sign, start: f32, end: f32| match sign {
            ..0 => (start, start, -side),
            _ => (end, side - end, 2.0 * side),
        };
        let (x, margin_x, far_x) = end(dx, frame.left(), frame.right());
        let (y, margin_y, far_y) = end(dy, frame.top(), frame.bottom());
        let margin = margin_x.min(margin_y).max(0.0);
        match (neighbors.has(dx, 0), neighbors.has(0, dy)) {
            (false, false) => {
                corners.push((x, y, (side * BODY_RADIUS.0 - margin).max(side * BODY_RADIUS.1).min(widest)));
            }
            (true, false) => corners.push((far_x, y, 0.0)),
            (false, true) => corners.push((x, far_y, 0.0)),
            (true, true) if neighbors.has(dx, dy) => corners.push((far_x, far_y, 0.0)),
            (true, true) => {
                // An inner corner's curve must end within the cell, since the next one draws a straight edge.
                let mut notch = [(far_x, y, 0.0), (x, y, margin.min(side * BODY_RADIUS.0)), (x, far_y, 0.0)];
                if dx != dy {
                    notch.reverse();
                }
                corners.extend(notch);
            }
        }
    }
    rounded_polygon(&corners)
}

/// Joins corners, each with its radius, by level and upright lines.
fn rounded_polygon(corners: &[(f32, f32, f32)]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (at, &(x, y, radius)) in corners.iter().enumerate() {
        let towards = |other: usize, reach: f32| {
            let (to_x, to_y, _) = corners[other % corners.len()];
            let share = reach / (to_x - x).hypot(to_y - y).max(f32::EPSILON);
            (x + (to_x - x) * share, y + (to_y - y) * share)
        };
        let (before, after, near) = (at + corners.len() - 1, at + 1, radius * (1.0 - HANDLE));
        let [start, first, second, end] =
            [towards(before, radius), towards(before, near), towards(after, near), towards(after, radius)];
        if at == 0 {
            path.move_to(start.0, start.1);
        } else {
            path.line_to(start.0, start.1);
        }
        path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
    }
    path.close();
    path.finish()
}

/// A line of text, as large as fits a box and in its middle.
pub fn text(line: &str, frame: Rect) -> Option<Path> {
    let mut path = PathBuilder::new();
    for glyph in Face::Bold.shape(line).glyphs.iter().take(LONGEST_LABEL) {
        let outline =
            with_outlines(glyph.font, |font| font.outline(GlyphId(glyph.id)).zip(font.units_per_em()));
        let Some((outline, em)) = outline else { continue };
        // In thousandths of an em, since the rasteriser takes tiny shapes for empty ones.
        let at = |point: ab_glyph::Point| {
            (1000.0 * (glyph.at.0 + point.x / em), 1000.0 * (glyph.at.1 - point.y / em))
        };
        let mut pen = None;
        for curve in outline.curves {
            let (OutlineCurve::Line(from, to)
            | OutlineCurve::Quad(from, _, to)
            | OutlineCurve::Cubic(from, _, _, to)) = curve;
            if pen.replace(to) != Some(from) {
                path.move_to(at(from).0, at(from).1);
            }
            let (x, y) = at(to);
            match curve {
                OutlineCurve::Line(..) => path.line_to(x, y),
                OutlineCurve::Quad(_, a, _) => path.quad_to(at(a).0, at(a).1, x, y),
                OutlineCurve::Cubic(_, a, b, _) => path.cubic_to(at(a).0, at(a).1, at(b).0, at(b).1, x, y),
            }
        }
    }
    let path = path.finish()?;
    let ink = path.compute_tight_bounds()?;
    let scale = (frame.width() / ink.width()).min(frame.height() / ink.height());
    let (from, to) = (middle(ink), middle(frame));
    path.transform(
        Transform::from_translate(-from.0, -from.1).post_scale(scale, scale).post_translate(to.0, to.1),
    )
}

fn middle(frame: Rect) -> (f32, f32) {
    (frame.left() + frame.width() / 2.0, frame.top() + frame.height() / 2.0)
}

fn closed(mut corners: impl Iterator<Item = (f32, f32)>) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (x, y) = corners.next()?;
    path.move_to(x, y);
    for (x, y) in corners {
        path.line_to(x, y);
    }
    path.close();
    path.finish()
}

fn star(frame: Rect) -> Option<Path> {
    let path = closed((0..10).map(|corner| {
        let (sin, cos) = (corner as f32 * PI / 5.0).sin_cos();
        let reach = if corner % 2 == 0 { 1.0 } else { 0.46 };
        (sin * reach, -cos * reach)
    }))?;
    let to_unit = Transform::from_bbox(path.bounds().to_non_zero_rect()?).invert()?;
    path.transform(to_unit.post_concat(Transform::from_bbox(frame.to_non_zero_rect()?)))
}

/// Left open, so that its outline is a smile.
fn arc(frame: Rect) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(0.0, 0.0);
    path.cubic_to(0.0, HANDLE, 0.5 - HANDLE / 2.0, 1.0, 0.5, 1.0);
    path.cubic_to(0.5 + HANDLE / 2.0, 1.0, 1.0, HANDLE, 1.0, 0.0);
    path.finish()?.transform(Transform::from_bbox(frame.to_non_zero_rect()?))
}
