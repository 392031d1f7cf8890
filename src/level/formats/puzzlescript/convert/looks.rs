//! An object's colors and sprite as a look in Lua.

use super::lua;
use crate::level::formats::puzzlescript::model::{Color, Object};

/// The value of `look` in the object's `kind`. Lines after the first are indented for a key of that table.
pub fn look(object: &Object) -> String {
    if object.sprite.is_empty() {
        return format!("{{ sprite = \"#\", color = {} }}", lua::string(&hex(object.colors[0])));
    }
    let colors = object.colors.iter().take(10).enumerate();
    let palette = lua::table(colors.map(|(digit, &color)| format!("[\"{digit}\"] = \"{}\"", hex(color))));
    let mut text = format!("{{\n    palette = {palette},\n    sprite = [[\n");
    for row in &object.sprite {
        let pixels = row.iter().map(|pixel| pixel.map_or('.', |digit| char::from(b'0' + digit)));
        text += &format!("      {}\n", String::from_iter(pixels));
    }
    text + "    ]],\n  }"
}

/// A color as `#rrggbb`, or as `#rrggbbaa` unless it is opaque.
pub fn hex([red, green, blue, opacity]: Color) -> String {
    let opacity = if opacity == u8::MAX { String::new() } else { format!("{opacity:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{opacity}")
}
