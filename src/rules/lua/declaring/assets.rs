//! The functions that load pictures and sounds from beside a mod.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Lua, Table, Value};

use super::ModRunner;
use crate::rules::lua::bitmaps::{Image, MAX_SHEET_SIDE, MAX_SIDE};
use crate::rules::lua::errors::mistake;
use crate::rules::lua::sandbox::spend;
use crate::rules::lua::sounds::{lacks_seed, read_seeded};
use crate::rules::lua::values::unexpected;
use crate::rules::media::{DecodedSound, MAX_SOUND_SECONDS, decode_sound, read_png};
use crate::rules::model::look::Bitmap;
use crate::rules::model::sounds::SoundStyle;
use crate::rules::model::trace::{Clip, Sound};

pub fn install(lua: &Lua, globals: &Table, runner: &Rc<ModRunner>) -> mlua::Result<()> {
    let loader = runner.clone();
    let image =
        move |lua: &Lua, name: String| load_picture(&loader, lua, "image", &name, MAX_SIDE).map(Image::whole);
    globals.raw_set("image", lua.create_function(image)?)?;
    let loader = runner.clone();
    globals.raw_set("sheet", lua.create_function(move |lua, args| load_sheet(&loader, lua, args))?)?;
    let loader = runner.clone();
    globals.raw_set("audio", lua.create_function(move |lua, args| load_sound(&loader, lua, args))?)
}

/// Reads the bytes of a file beside the mod that is loading.
fn read(runner: &ModRunner, lua: &Lua, function: &str, name: &str) -> mlua::Result<Arc<[u8]>> {
    let (_, bytes) = runner.files.beside(&runner.current(function)?.source, name)?;
    spend(lua, &runner.host, bytes.len() / 4)?;
    Ok(bytes)
}

fn load_picture(
    runner: &ModRunner,
    lua: &Lua,
    function: &str,
    name: &str,
    max_side: usize,
) -> mlua::Result<Bitmap> {
    let bytes = read(runner, lua, function, name)?;
    let bitmap = read_png(&bytes, max_side, &mut runner.media.borrow_mut()).map_err(|why| {
        mistake(format!("cannot use `{name}` as a PNG image: {why}"), "save it again as a small PNG file")
    })?;
    spend(lua, &runner.host, bitmap.pixels.len())?;
    Ok(bitmap)
}

/// Loads a PNG file and cuts it into tiles, for Lua's `sheet(name, width, height)`.
fn load_sheet(
    runner: &ModRunner,
    lua: &Lua,
    (name, width, height): (String, Value, Value),
) -> mlua::Result<Image> {
    let side = |value: &Value| {
        let side = value.as_f64().or(value.as_integer().map(|side| side as f64));
        let side = side.filter(|side| side.fract() == 0.0 && (1.0..=MAX_SIDE as f64).contains(side));
        side.map(|side| side as usize)
            .ok_or_else(|| unexpected(&format!("the side of a tile, from 1 to {MAX_SIDE} pixels"), value))
    };
    let size = (side(&width)?, side(if height.is_nil() { &width } else { &height })?);
    Image::cut(&load_picture(runner, lua, "sheet", &name, MAX_SHEET_SIDE)?, size).map_err(|why| {
        let advice = "give the width and height of one tile, and save the sheet without margins or gaps";
        mistake(format!("cannot use `{name}` as a sprite sheet: {why}"), advice)
    })
}

/// Loads and decodes a sound file beside the mod, for Lua's `audio(file)`. `audio(style, seed)` needs no file.
fn load_sound(runner: &ModRunner, lua: &Lua, (file, seed): (String, Value)) -> mlua::Result<Sound> {
    if !seed.is_nil() {
        return read_seeded(&file, &seed);
    }
    if SoundStyle::named(&file).is_some()
        && runner.files.find_beside(&runner.current("audio")?.source, &file)?.is_none()
    {
        return Err(lacks_seed(&file));
    }
    let bytes = read(runner, lua, "audio", &file)?;
    let DecodedSound { samples, file_samples } =
        decode_sound(&bytes, MAX_SOUND_SECONDS, &mut runner.media.borrow_mut()).map_err(|why| {
            let advice = format!("save it as PCM WAV or Ogg Vorbis, of at most {MAX_SOUND_SECONDS} seconds");
            mistake(format!("cannot use `{file}` as a sound: {why}"), advice)
        })?;
    spend(lua, &runner.host, samples.len().max(file_samples / 4))?;
    Ok(Sound::Clip(Arc::new(Clip { file, samples })))
}
