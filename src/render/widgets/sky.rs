//! The starry background, and the moon that is the logo.

use super::ui::Ui;
use crate::render::raster::{Area, faded, mix};

const STARS: u32 = 70;

/// Covers an area with a gradient and a few faint stars, the same every time.
pub fn draw(ui: &mut Ui, area: Area) {
    for row in 0..area.height {
        let color = mix(ui.colors.sky_top, ui.colors.sky_bottom, row as f32 / area.height as f32);
        ui.canvas.fill(Area { y: area.y + row, height: 1, ..area }, color);
    }
    let reach = ui.px(2);
    for star in 1..=STARS {
        let [across, down, brightness, _] = scramble(star).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let x = area.x + (across * area.width as f32) as i32;
        let y = area.y + (down * area.height as f32) as i32;
        let color = faded(ui.colors.moonlight, (24.0 + 110.0 * brightness * (1.0 - down)) as u8);
        let within = Area::new(x, y, 1, 1).inset(-reach, -reach).overlap(area);
        let radius = reach as f32 * (0.3 + 0.35 * brightness);
        ui.canvas.fill_disc(within, (x as f32 + 0.5, y as f32 + 0.5), radius, color);
    }
}

/// Bits with no pattern that the eye can find.
fn scramble(seed: u32) -> u32 {
    (0..3).fold(seed, |bits, _| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1))
}

/// Draws the game's sign: a moon with three craters, to fill a square.
pub fn draw_moon(ui: &mut Ui, square: Area) {
    let side = square.width as f32;
    let crater = mix(ui.colors.accent, ui.colors.shade, 0.2);
    for (x, y, radius, color) in [
        (0.5, 0.5, 0.5, ui.colors.accent),
        (0.34, 0.33, 0.12, crater),
        (0.68, 0.52, 0.08, crater),
        (0.45, 0.73, 0.06, crater),
    ] {
        ui.canvas.fill_circle((square.x as f32 + x * side, square.y as f32 + y * side), radius * side, color);
    }
}
