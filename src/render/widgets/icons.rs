//! The signs that are drawn and not typeset, so that they look alike under any font.

use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::render::raster::Stamp;
use crate::rules::look::Color;

/// The side of the square that outlines are described in.
const GRID: f32 = 24.0;

/// Lines through points, in which a `~` marks the handle of a curve. A `;` lifts the pen.
fn outline(sign: &str) -> Option<&'static str> {
    Some(match sign {
        "☰" => "5,7 19,7; 5,12 19,12; 5,17 19,17",
        "↶" => "9,5 4,10 9,15; 4,10 14,10 ~20,10 20,15 ~20,20 14,20 12,20",
        "↷" => "15,5 20,10 15,15; 20,10 10,10 ~4,10 4,15 ~4,20 10,20 12,20",
        "↺" => "4,4 4,9 9,9; 4.5,9 ~7,4 12,4 ~20,4.5 20,12 ~19.5,20 12,20 ~7,20 5,16",
        "💡" => {
            "9,16 ~9,14.5 7.5,13 ~6,11.5 6,9 ~6.5,3 12,3 ~17.5,3 18,9 ~18,11.5 16.5,13 ~15,14.5 15,16 9,16; 10,20.5 14,20.5"
        }
        "←" => "11,5 4,12 11,19; 4,12 20,12",
        "→" => "13,5 20,12 13,19; 20,12 4,12",
        "↑" => "5,11 12,4 19,11; 12,4 12,20",
        "↓" => "5,13 12,20 19,13; 12,20 12,4",
        "‹" => "15,5 8,12 15,19",
        "›" => "9,5 16,12 9,19",
        "▶" => "8,5 19,12 8,19 8,5",
        "‖" => "8,6 8,18; 16,6 16,18",
        "✗" | "✕" => "6,6 18,18; 18,6 6,18",
        "+" => "12,5 12,19; 5,12 19,12",
        "−" => "5,12 19,12",
        "⚡" => "13.5,3 5,13.5 11.5,13.5 10.5,21 19,10.5 12.5,10.5 13.5,3",
        "⇥" => "14,4 20,4 20,20 14,20; 3,12 14,12; 10,8 14,12 10,16",
        "🔒" => "6,11 18,11 18,20 6,20 6,11; 8.5,11 8.5,8 ~8.5,4 12,4 ~15.5,4 15.5,8 15.5,11",
        _ => return None,
    })
}

pub fn is_icon(sign: &str) -> bool {
    outline(sign).is_some()
}

/// The picture of a sign, so many pixels square.
pub fn rasterise(sign: &str, side: i32, [red, green, blue, alpha]: Color) -> Option<Stamp> {
    let mut path = PathBuilder::new();
    for line in outline(sign)?.split(';') {
        let mut handle = None;
        for (index, word) in line.split_whitespace().enumerate() {
            let (x, y) = word.trim_start_matches('~').split_once(',')?;
            let (x, y) = (x.parse().ok()?, y.parse().ok()?);
            match handle.take() {
                _ if index == 0 => path.move_to(x, y),
                Some((handle_x, handle_y)) => path.quad_to(handle_x, handle_y, x, y),
                None if word.starts_with('~') => handle = Some((x, y)),
                None => path.line_to(x, y),
            }
        }
    }
    let (mut pixmap, mut paint, scale) =
        (Pixmap::new(side as u32, side as u32)?, Paint::default(), side as f32 / GRID);
    paint.set_color_rgba8(red, green, blue, alpha);
    let stroke =
        Stroke { width: 2.4, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    pixmap.stroke_path(&path.finish()?, &paint, &stroke, Transform::from_scale(scale, scale), None);
    Some(Stamp::new(side as usize, pixmap.data().as_chunks().0.to_vec(), (0, 0)))
}
