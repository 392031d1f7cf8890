//! Arithmetic on colours.

use crate::rules::look::Color;

/// A colour with its alpha replaced.
pub const fn faded([red, green, blue, _]: Color, alpha: u8) -> Color {
    [red, green, blue, alpha]
}

/// The colour a share of the way from one to another, with the alpha of the first.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let channel = |at: usize| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share + 0.5) as u8;
    [channel(0), channel(1), channel(2), from[3]]
}
