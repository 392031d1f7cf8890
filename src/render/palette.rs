//! Every colour that does not come from a mod.

use crate::rules::look::Color;

const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, u8::MAX]
}

/// The same colour, with another alpha.
pub const fn faded([red, green, blue, _]: Color, alpha: u8) -> Color {
    [red, green, blue, alpha]
}

/// The colour a share of the way from one to another, with the alpha of the first.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let channel = |at: usize| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share + 0.5) as u8;
    [channel(0), channel(1), channel(2), from[3]]
}

pub const SKY_TOP: Color = rgb(0x0c1022);
pub const SKY_BOTTOM: Color = rgb(0x171d38);
/// Stars, and the lit edges of walls.
pub const MOONLIGHT: Color = rgb(0xdfe7ff);
/// What shadows, and the fronts of walls, tend to.
pub const SHADE: Color = rgb(0x070914);

/// The two colours of the chequered floor.
pub const FLOOR: [Color; 2] = [rgb(0x222a48), rgb(0x262f4f)];
/// The line round floor that no wall closes in.
pub const EDGE: Color = rgb(0x56648f);
pub const THIN_WALL: Color = rgb(0xc3cdf0);

pub const PANEL: Color = rgb(0x11162b);
/// Counters, keys and toasts.
pub const RAISED: Color = rgb(0x1e2544);
pub const BUTTON: Color = rgb(0x252e55);
/// Dividers and borders.
pub const LINE: Color = rgb(0x2f3960);

pub const TEXT: Color = rgb(0xeef1fb);
pub const TEXT_SOFT: Color = rgb(0xb7c0de);
pub const TEXT_FAINT: Color = rgb(0x8691b8);
/// Text on `SUCCESS` and `DANGER`.
pub const TEXT_DARK: Color = rgb(0x0c1022);

pub const ACCENT: Color = rgb(0xf3d58a);
/// The line round the cell that is being inspected.
pub const POINTED: Color = rgb(0x5fe3ff);
/// What points out the next move.
pub const HINT: Color = rgb(0xfff27a);
pub const SUCCESS: Color = rgb(0x86e0b5);
pub const DANGER: Color = rgb(0xf2626e);
/// The sparks of an explosion.
pub const FIRE: Color = rgb(0xff9a4d);
pub const ERROR_CARD: Color = rgb(0x281a2e);
/// The file and line on an error card.
pub const ERROR_PLACE: Color = rgb(0xff9aa2);
