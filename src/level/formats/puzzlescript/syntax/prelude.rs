//! The settings before the first heading.

use super::super::model::{Color, Setting};
use super::colors::{Palette, unknown_color};
use super::forks;
use super::lines::{Line, split_name, trim};
use super::reader::Reader;
use crate::problem::{Problem, did_you_mean};

const WITH_VALUE: &str = "again_interval author background_color color_palette flickscreen homepage \
                          key_repeat_interval realtime_interval text_color title youtube zoomscreen";
const FLAGS: &str = "debug noaction norepeat_action norestart noundo require_player_movement \
                     run_rules_on_level_start scanline throttle_movement verbose_logging";

pub fn read(reader: &mut Reader, lines: &[Line]) -> Result<(), Problem> {
    for line in lines.iter().filter(|line| !line.pieces.is_empty()) {
        read_setting(reader, line)?;
    }
    if let Some(Setting { line, value, .. }) = reader.game.prelude.get("color_palette") {
        let unknown = || reader.problem(*line, format!("unknown palette `{value}`"));
        reader.palette =
            Palette::parse(value).ok_or_else(|| unknown().advise(did_you_mean(value, Palette::names())))?;
    }
    reader.game.prelude.background_color = color(reader, "background_color")?;
    reader.game.prelude.text_color = color(reader, "text_color")?;
    Ok(())
}

fn read_setting(reader: &mut Reader, line: &Line) -> Result<(), Problem> {
    let number = line.origin.line;
    let (key, value) = split_name(line.first());
    let (key, mut value) = (key.to_lowercase(), trim(value).to_owned());
    if FLAGS.split(' ').any(|flag| flag == key) {
        if !value.is_empty() {
            reader.warn(number, format!("`{key}` takes no value, so `{value}` is ignored"));
            value.clear();
        }
    } else if !WITH_VALUE.split(' ').any(|known| known == key) {
        forks::check_setting(reader, line)?;
        let advice = did_you_mean(&key, WITH_VALUE.split(' ').chain(FLAGS.split(' ')));
        let word = if key.is_empty() { &value } else { &key };
        return Err(reader
            .problem(number, format!("unknown setting `{word}` before OBJECTS"))
            .advise(advice));
    } else if value.is_empty() {
        return Err(reader.problem(number, format!("`{key}` needs a value after it")));
    } else if line.pieces.len() > 1 {
        reader.warn(number, "a comment ends the value, so the text after it is ignored");
    }
    reader.game.prelude.settings.retain(|setting| setting.key != key);
    if matches!(key.as_str(), "flickscreen" | "zoomscreen") {
        let Some(size) = screen_size(&value) else {
            reader.warn(number, format!("`{key}` is ignored, because it needs a size such as `12x9`"));
            return Ok(());
        };
        value = size;
    }
    reader.game.prelude.settings.push(Setting { line: number, key, value });
    Ok(())
}

/// Writes a size as `WxH`, without spaces.
fn screen_size(text: &str) -> Option<String> {
    let (width, height) = text.split_once(['x', 'X'])?;
    let side = |text| trim(text).parse::<std::num::NonZeroU32>().ok();
    Some(format!("{}x{}", side(width)?, side(height)?))
}

fn color(reader: &Reader, key: &str) -> Result<Option<Color>, Problem> {
    let Some(Setting { line, value, .. }) = reader.game.prelude.get(key) else { return Ok(None) };
    match reader.palette.colors(value).as_deref() {
        Some(&[color]) => Ok(Some(color)),
        _ => Err(unknown_color(reader, *line, value)),
    }
}
