//! The background.

use super::ui::Ui;
use crate::render::raster::{Area, faded, fitted, mix};

const STARS: u32 = 70;

/// Covers an area with the theme's picture, or with a gradient and a few faint stars, the same every time.
pub fn draw(ui: &mut Ui, area: Area) {
    let seen = ui.canvas.clip_area().overlap(area);
    for row in seen.y - area.y..seen.bottom() - area.y {
        let color = mix(ui.colors.sky_top, ui.colors.sky_bottom, row as f32 / area.height as f32);
        ui.canvas.fill(Area { y: area.y + row, height: 1, ..area }, color);
    }
    if let Some(picture) = &ui.theme.art.background {
        let seen = ui.canvas.clip_area();
        ui.canvas.clip(area.overlap(seen));
        ui.picture(fitted(picture, area, true), picture);
        return ui.canvas.clip(seen);
    }
    if ui.theme.art.is_starless {
        return;
    }
    let reach = ui.px(2);
    for star in 1..=STARS {
        let [across, down, brightness, _] = hash(star).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let x = area.x + (across * area.width as f32) as i32;
        let y = area.y + (down * area.height as f32) as i32;
        let color = faded(ui.colors.moonlight, (24.0 + 110.0 * brightness * (1.0 - down)) as u8);
        let within = Area::new(x, y, 1, 1).inset(-reach, -reach).overlap(area);
        let radius = reach as f32 * (0.3 + 0.35 * brightness);
        ui.canvas.fill_disc(within, (x as f32 + 0.5, y as f32 + 0.5), radius, color);
    }
}

/// Bits with no pattern that the eye can find.
fn hash(seed: u32) -> u32 {
    (0..3).fold(seed, |bits, _| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1))
}
