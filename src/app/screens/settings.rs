//! The menu of settings. Choosing one gives it its next value.

use super::menu::{Choice, Choices};
use crate::app::settings::Settings;
use crate::controls::Keymap;
use crate::language::{Language, t};
use crate::render::Menu;

pub fn choices(now: Settings) -> Choices<'static> {
    let keys = Keymap::file().map(|file| t!("settings-keys", path = file.display().to_string()));
    let switch = |is_on| Some(if is_on { t!("on") } else { t!("off") });
    let language = Language::ALL.get(now.language.map_or(0, |language| language as usize + 1)).copied();
    Choices::new(Menu { heading: t!("settings"), paragraphs: keys.into_iter().collect(), ..Menu::default() })
        .valued(
            t!("settings-language"),
            Some(now.language.map_or_else(|| t!("settings-system"), |language| language.name().into())),
            Choice::Set(Settings { language, ..now }),
        )
        .valued(t!("settings-sound"), switch(!now.muted), Choice::Set(Settings { muted: !now.muted, ..now }))
        .valued(
            t!("settings-reduced-motion"),
            switch(now.reduced_motion),
            Choice::Set(Settings { reduced_motion: !now.reduced_motion, ..now }),
        )
        .valued(
            t!("settings-warnings"),
            switch(now.warnings),
            Choice::Set(Settings { warnings: !now.warnings, ..now }),
        )
        .valued(
            t!("settings-directions"),
            Some(if now.direction_buttons { t!("settings-always") } else { t!("settings-as-needed") }),
            Choice::Set(Settings { direction_buttons: !now.direction_buttons, ..now }),
        )
        .item(t!("back"), Choice::Back)
}
