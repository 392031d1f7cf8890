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

/// The contrast ratio of WCAG 2, from 1 to 21.
pub fn contrast(one: Color, other: Color) -> f32 {
    let [one, other] = [one, other].map(|color| luminance(color) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(color: Color) -> f32 {
    let [red, green, blue, _] = color.map(|channel| match f32::from(channel) / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
