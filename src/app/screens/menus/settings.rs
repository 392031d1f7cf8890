//! The menus of settings and of keys.

use super::Choices;
use crate::app::command::{Command, MenuId};
use crate::app::model::{Edition, Model};
use crate::app::ports::PlatformRequest;
use crate::app::profile::{Settings, Shading};
use crate::controls::Action;
use crate::language::{Language, t};

const VOLUMES: [u16; 4] = [25, 50, 75, 100];
const SPEEDS: [u16; 4] = [50, 100, 150, 250];

/// Choosing a setting gives it its next value.
pub fn choices(model: &Model) -> Choices {
    let (now, mut menu) = (model.profile.settings(), Choices::new(t!("settings"), []));
    let mut add = |label, value, next| menu.add_with_value(label, value, Command::ChangeSettings(next));
    let switch = |is_on| if is_on { t!("on") } else { t!("off") };
    let next = |steps: [u16; 4], value| steps.into_iter().find(|&step| step > value).unwrap_or(steps[0]);

    let language = Language::ALL.get(now.language.map_or(0, |language| language as usize + 1)).copied();
    let name = now.language.map_or_else(|| t!("settings-system"), |language| language.name().into());
    add(t!("settings-language"), name, Settings { language, ..now });
    add(t!("settings-sound"), switch(!now.muted), Settings { muted: !now.muted, ..now });
    let reduced_motion = !now.reduced_motion;
    add(t!("settings-reduced-motion"), switch(now.reduced_motion), Settings { reduced_motion, ..now });
    if model.offers(Action::ToggleWarnings) {
        add(t!("settings-warnings"), switch(now.warnings), Settings { warnings: !now.warnings, ..now });
    }
    let directions = if now.direction_buttons { t!("settings-always") } else { t!("settings-as-needed") };
    add(t!("settings-directions"), directions, Settings { direction_buttons: !now.direction_buttons, ..now });
    add(
        t!("settings-volume"),
        format!("{} %", now.volume),
        Settings { volume: next(VOLUMES, now.volume), ..now },
    );
    add(t!("settings-speed"), format!("{} %", now.speed), Settings { speed: next(SPEEDS, now.speed), ..now });
    let colors = match now.shading {
        Shading::Usual => t!("settings-colors-usual"),
        Shading::Light => t!("settings-colors-light"),
        Shading::HighContrast => t!("settings-colors-contrast"),
    };
    let shading = Shading::ALL[(now.shading as usize + 1) % Shading::ALL.len()];
    add(t!("settings-colors"), colors, Settings { shading, ..now });

    menu.add(t!("settings-keys"), MenuId::Keys);
    if model.edition == Edition::Page {
        menu.add(t!("progress-save-file"), PlatformRequest::SaveProgressFile);
        menu.add(t!("progress-load-file"), PlatformRequest::LoadProgressFile);
    }
    menu.add(t!("back"), Command::Back);
    menu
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
    menu
}
