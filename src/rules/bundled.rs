//! The mods that come with the program, and advice that names the one which a level lacks.

use include_dir::{Dir, include_dir};

use crate::problem::did_you_mean;

pub static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// Advice for a kind or trait that the rules do not have.
pub fn advise_on_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mods = mods_with(&[format!("kind(\"{name}\""), format!("trait(\"{name}\"")]);
    mods.map(|mods| format!("add the mod {mods} to the level's `rules`, or to a mod's `needs`"))
        .or_else(|| did_you_mean(name, known))
}

/// The bundled mods that spell out a glyph, in words.
pub fn mods_with_glyph(glyph: char) -> Option<String> {
    mods_with(&[format!("glyph = \"{glyph}\""), format!("glyph(\"{glyph}\"")])
}

/// The mods whose source holds one of some calls, in words. Running them all would take too long.
fn mods_with(calls: &[String]) -> Option<String> {
    let has_call = |text: &str| calls.iter().any(|call| text.contains(call));
    let files = BUNDLED.files().filter(|file| file.contents_utf8().is_some_and(has_call));
    let names: Vec<_> =
        files.filter_map(|file| Some(format!("`{}`", file.path().file_stem()?.display()))).collect();
    (!names.is_empty()).then(|| names.join(" or "))
}
