//! The functions that declare how a level is shown and how its keys repeat.

use std::ops::RangeInclusive;
use std::time::Duration;

use mlua::Value;

use super::calls::{Call, Declaring};
use crate::rules::lua::checked_table::CheckedTable;
use crate::rules::lua::errors::mistake;
use crate::rules::model::{CameraSpec, Declaration, Display, KeyRepeat};

/// The sides that a camera can have, in cells.
const CAMERA_SIDES: RangeInclusive<f64> = 1.0..=10_000.0;
const CELL_PIXELS: RangeInclusive<f64> = 1.0..=512.0;
const REPEAT_SECONDS: RangeInclusive<f64> = 0.01..=60.0;

pub fn install(api: &Declaring) -> mlua::Result<()> {
    api.define("camera", 1, camera)?;
    api.define("display", 1, display)?;
    api.define("key_repeat", 1, key_repeat)
}

fn camera(call: &Call, spec: Value) -> mlua::Result<()> {
    let spec = CheckedTable::new(&spec, "a camera", &["width", "height", "mode"])?;
    call.declare(Declaration::Camera(CameraSpec {
        width: number(&spec, "width", CAMERA_SIDES)? as i32,
        height: number(&spec, "height", CAMERA_SIDES)? as i32,
        flicks: spec.choice("mode", &[("follow", false), ("flick", true)])? == Some(true),
    }))
}

fn display(call: &Call, spec: Value) -> mlua::Result<()> {
    let spec = CheckedTable::new(&spec, "`display`", &["pixels", "animate"])?;
    let pixels = if spec.has("pixels") { Some(number(&spec, "pixels", CELL_PIXELS)? as i32) } else { None };
    let is_instant = spec.has("animate") && !spec.flag("animate")?;
    call.declare(Declaration::Display(Display { pixels, is_instant }))
}

fn key_repeat(call: &Call, spec: Value) -> mlua::Result<()> {
    let spec = CheckedTable::new(&spec, "`key_repeat`", &["seconds", "throttle"])?;
    call.declare(Declaration::KeyRepeat(KeyRepeat {
        interval: Duration::from_secs_f64(number(&spec, "seconds", REPEAT_SECONDS)?),
        is_throttled: spec.flag("throttle")?,
    }))
}

/// Reads a number that must be there, and within a range.
fn number(spec: &CheckedTable, key: &str, range: RangeInclusive<f64>) -> mlua::Result<f64> {
    match spec.get::<f64>(key, "a number")? {
        Some(number) if range.contains(&number) => Ok(number),
        _ => {
            Err(mistake(format!("`{key}` must be a number from {} to {}", range.start(), range.end()), None))
        }
    }
}
