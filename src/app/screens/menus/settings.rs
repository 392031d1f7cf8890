//! The menus of settings and of keys.

use super::Choices;
use crate::app::command::{Command, MenuId};
use crate::app::model::{Edition, Model};
use crate::app::ports::PlatformRequest;
use crate::app::profile::{Settings, Shading};
use crate::controls::Action;
use crate::language::t;

const OFF_ON: [bool; 2] = [false, true];
const VOLUMES: [u16; 4] = [25, 50, 75, 100];
const SPEEDS: [u16; 4] = [50, 100, 150, 250];

pub fn choices(model: &Model) -> Choices {
    let (now, mut menu) = (model.profile.settings(), Choices::new(t!("settings"), []));
    let switch = |is_on| if is_on { t!("on") } else { t!("off") };

    let translations = &model.playlist.library().campaign().translations;
    let offered = translations.offered();
    if offered.len() > 1 {
        // The stored language may be another game's.
        let chosen = now.language.and_then(|language| language.nearest(&offered));
        let name = chosen.map_or_else(|| t!("settings-system"), |language| translations.name_of(language));
        let languages = [None].into_iter().chain(offered.into_iter().map(Some));
        let values = languages.map(|language| Settings { language, ..now });
        menu.add_setting(t!("settings-language"), name, Settings { language: chosen, ..now }, values);
    }
    let values = OFF_ON.map(|is_on| Settings { muted: !is_on, ..now });
    menu.add_setting(t!("settings-sound"), switch(!now.muted), now, values);
    let values = OFF_ON.map(|reduced_motion| Settings { reduced_motion, ..now });
    menu.add_setting(t!("settings-reduced-motion"), switch(now.reduced_motion), now, values);
    if model.offers(Action::ToggleWarnings) {
        let values = OFF_ON.map(|warnings| Settings { warnings, ..now });
        menu.add_setting(t!("settings-warnings"), switch(now.warnings), now, values);
    }
    let directions = if now.direction_buttons { t!("settings-always") } else { t!("settings-as-needed") };
    let values = OFF_ON.map(|direction_buttons| Settings { direction_buttons, ..now });
    menu.add_setting(t!("settings-directions"), directions, now, values);
    let values = VOLUMES.map(|volume| Settings { volume, ..now });
    menu.add_setting(t!("settings-volume"), format!("{} %", now.volume), now, values);
    let values = SPEEDS.map(|speed| Settings { speed, ..now });
    menu.add_setting(t!("settings-speed"), format!("{} %", now.speed), now, values);
    let colors = match now.shading {
        Shading::Usual => t!("settings-colors-usual"),
        Shading::Light => t!("settings-colors-light"),
        Shading::HighContrast => t!("settings-colors-contrast"),
    };
    menu.add_setting(
        t!("settings-colors"),
        colors,
        now,
        Shading::ALL.map(|shading| Settings { shading, ..now }),
    );

    menu.add(t!("settings-keys"), MenuId::Keys);
    if model.edition == Edition::Page {
        menu.add(t!("progress-save-file"), PlatformRequest::SaveProgressFile);
        menu.add(t!("progress-load-file"), PlatformRequest::LoadProgressFile);
    }
    menu.add(t!("back"), Command::Back);
    menu
}

impl Choices {
    /// Left and Right step through the values and stop at the ends. Choosing the item goes round them.
    fn add_setting(
        &mut self,
        label: String,
        shown: String,
        now: Settings,
        values: impl IntoIterator<Item = Settings>,
    ) {
        let values: Vec<_> = values.into_iter().collect();
        let at = values.iter().position(|value| *value == now).unwrap_or(0);
        self.steps
            .insert(self.items.len(), [values[at.saturating_sub(1)], values[(at + 1).min(values.len() - 1)]]);
        self.add_with_value(label, shown, Command::ChangeSettings(values[(at + 1) % values.len()]));
    }
}

/// Each action with its keys. `waiting` is the one that has been chosen to get a new key.
pub fn keys(waiting: Option<Action>, model: &Model) -> Choices {
    let how = waiting.map_or_else(|| t!("keys-how"), |action| t!("keys-waiting", action = action.label()));
    let mut menu = Choices::new(t!("settings-keys"), [how]);
    menu.add(t!("back"), Command::Back);
    for action in Action::all().filter(|&action| model.offers(action)) {
        let names = model.profile.keymap().names(action).collect::<Vec<_>>().join("  ");
        menu.add_with_value(
            action.label(),
            if waiting == Some(action) { "…".into() } else { names },
            Command::Perform(action),
        );
    }
    menu.add(t!("keys-reset"), Command::ResetKeys);
    menu
}
