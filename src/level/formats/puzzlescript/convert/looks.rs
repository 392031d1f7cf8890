//! How the game looks, in Lua: each object's sprite, and what the prelude says of the screen and the keys.

use super::generated::Generated;
use super::lua;
use crate::level::formats::puzzlescript::model::{Color, Game, Object};

/// The side of a sprite, in pixels.
const SPRITE_SIDE: usize = 5;
/// How often PuzzleScript repeats a held key, in seconds.
const USUAL_REPEAT_SECONDS: f64 = 0.15;

/// Declares the pixels, the camera and the pace of the keys.
pub fn write_presentation(game: &Game, out: &mut Generated) {
    let prelude = &game.prelude;
    out.push(1, "extend(\"floor\", { traits = \"hidden\" })");
    // A picture is often several objects that rules remove and make anew, so sliding some of them would tear it.
    let pixels = if has_scanlines(game) { 2 * SPRITE_SIDE } else { SPRITE_SIDE };
    out.push(1, format!("display({{ pixels = {pixels}, animate = false }})"));
    let camera = |key, mode| {
        let setting = prelude.get(key)?;
        Some((setting.line, screen_size(&setting.value)?, mode))
    };
    if let Some((line, [width, height], mode)) =
        camera("flickscreen", "flick").or(camera("zoomscreen", "follow"))
    {
        out.push(line, format!("camera({{ width = {width}, height = {height}, mode = \"{mode}\" }})"));
    }
    let paced = ["key_repeat_interval", "throttle_movement", "realtime_interval"];
    if let Some(first) = paced.into_iter().find_map(|key| prelude.get(key)) {
        let seconds =
            first.value.trim().parse().ok().filter(|it: &f64| first.key == paced[0] && it.is_finite());
        let mut spec =
            vec![format!("seconds = {}", seconds.unwrap_or(USUAL_REPEAT_SECONDS).clamp(0.01, 60.0))];
        spec.extend(prelude.get("throttle_movement").map(|_| "throttle = true".to_owned()));
        out.push(first.line, format!("key_repeat({})", lua::table(spec)));
    }
}

/// Reads `WxH`.
fn screen_size(text: &str) -> Option<[u32; 2]> {
    let mut sides = text.split(['x', 'X']).map(|side| {
        let digits = side.trim_start().split(|sign: char| !sign.is_ascii_digit()).next()?;
        Some(digits.parse::<u32>().ok()?.clamp(1, 10_000))
    });
    Some([sides.next()??, sides.next()??])
}

fn has_scanlines(game: &Game) -> bool {
    game.prelude.get("scanline").is_some()
}

/// The value of `look` in the object's `kind`. Lines after the first are indented for a key of that table.
pub fn look(game: &Game, object: &Object) -> String {
    let square = vec![vec![Some(0); SPRITE_SIDE]; SPRITE_SIDE];
    let rows = match &object.sprite[..] {
        [] if has_scanlines(game) => &square,
        [] => return format!("{{ sprite = \"#\", color = {} }}", lua::string(&hex(object.colors[0]))),
        rows => rows,
    };
    let colors = object.colors.iter().take(10).enumerate();
    let palette = lua::table(colors.map(|(digit, &color)| format!("[\"{digit}\"] = \"{}\"", hex(color))));
    let mut text = format!("{{\n    palette = {palette},\n    sprite = [[\n");
    for row in rows {
        let pixels = row.iter().map(|pixel| pixel.map_or('.', |digit| char::from(b'0' + digit)));
        text += &format!("      {}\n", String::from_iter(pixels));
        if has_scanlines(game) {
            text += &format!("      {}\n", ".".repeat(row.len()));
        }
    }
    text + "    ]],\n  }"
}

/// A color as `#rrggbb`, or as `#rrggbbaa` unless it is opaque.
pub fn hex([red, green, blue, opacity]: Color) -> String {
    let opacity = if opacity == u8::MAX { String::new() } else { format!("{opacity:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{opacity}")
}
