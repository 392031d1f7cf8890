//! The menu of settings. Choosing one gives it its next value.

use super::Choices;
use crate::app::profile::{Profile, Settings};
use crate::app::screens::Transition;
use crate::language::{Language, t};
use crate::render::Menu;

pub fn choices(profile: &Profile, has_warnings: bool) -> Choices<'static> {
    let now = profile.settings();
    let keys = profile.keys_file().map(|file| t!("settings-keys", path = file.display().to_string()));
    let switch = |is_on| Some(if is_on { t!("on") } else { t!("off") });
    let language = Language::ALL.get(now.language.map_or(0, |language| language as usize + 1)).copied();
    let mut choices = Choices::new(Menu {
        heading: t!("settings"),
        paragraphs: keys.into_iter().collect(),
        ..Menu::default()
    })
    .valued(
        t!("settings-language"),
        Some(now.language.map_or_else(|| t!("settings-system"), |language| language.name().into())),
        Transition::ChangeSettings(Settings { language, ..now }),
    )
    .valued(
        t!("settings-sound"),
        switch(!now.muted),
        Transition::ChangeSettings(Settings { muted: !now.muted, ..now }),
    )
    .valued(
        t!("settings-reduced-motion"),
        switch(now.reduced_motion),
        Transition::ChangeSettings(Settings { reduced_motion: !now.reduced_motion, ..now }),
    );
    if has_warnings {
        let change = Transition::ChangeSettings(Settings { warnings: !now.warnings, ..now });
        choices = choices.valued(t!("settings-warnings"), switch(now.warnings), change);
    }
    choices
        .valued(
            t!("settings-directions"),
            Some(if now.direction_buttons { t!("settings-always") } else { t!("settings-as-needed") }),
            Transition::ChangeSettings(Settings { direction_buttons: !now.direction_buttons, ..now }),
        )
        .item(t!("back"), Transition::Back)
}
