//! The menu of settings. Choosing one gives it its next value.

use super::Choices;
use crate::app::ports::PlatformRequest;
use crate::app::profile::{Settings, Shading};
use crate::app::screens::{ScreenName, Transition};
use crate::app::session::{Edition, Session};
use crate::controls::Action;
use crate::language::{Language, t};
use crate::render::Menu;

const VOLUMES: [u16; 4] = [25, 50, 75, 100];
const SPEEDS: [u16; 4] = [50, 100, 150, 250];

pub fn choices(session: &Session) -> Choices<'_> {
    let now = session.profile.settings();
    let switch = |is_on| if is_on { t!("on") } else { t!("off") };
    let next = |steps: [u16; 4], value| steps.into_iter().find(|&step| step > value).unwrap_or(steps[0]);
    let language = Language::ALL.get(now.language.map_or(0, |language| language as usize + 1)).copied();
    let shading = Shading::ALL[(now.shading as usize + 1) % Shading::ALL.len()];
    let colours = match now.shading {
        Shading::Usual => t!("settings-colors-usual"),
        Shading::Light => t!("settings-colors-light"),
        Shading::HighContrast => t!("settings-colors-contrast"),
    };
    let mut rows = vec![
        (
            t!("settings-language"),
            now.language.map_or_else(|| t!("settings-system"), |it| it.name().into()),
            Settings { language, ..now },
        ),
        (t!("settings-sound"), switch(!now.muted), Settings { muted: !now.muted, ..now }),
        (
            t!("settings-reduced-motion"),
            switch(now.reduced_motion),
            Settings { reduced_motion: !now.reduced_motion, ..now },
        ),
    ];
    let warnings =
        (t!("settings-warnings"), switch(now.warnings), Settings { warnings: !now.warnings, ..now });
    rows.extend(session.offers(Action::ToggleWarnings).then_some(warnings));
    rows.extend([
        (
            t!("settings-directions"),
            if now.direction_buttons { t!("settings-always") } else { t!("settings-as-needed") },
            Settings { direction_buttons: !now.direction_buttons, ..now },
        ),
        (
            t!("settings-volume"),
            format!("{} %", now.volume),
            Settings { volume: next(VOLUMES, now.volume), ..now },
        ),
        (
            t!("settings-speed"),
            format!("{} %", now.speed),
            Settings { speed: next(SPEEDS, now.speed), ..now },
        ),
        (t!("settings-colors"), colours, Settings { shading, ..now }),
    ]);
    let menu =
        Choices::new(Menu { heading: t!("settings"), picture: session.play().scene(), ..Menu::default() });
    let is_page = session.edition == Edition::Page;
    rows.into_iter()
        .fold(menu, |menu, (label, value, settings)| {
            menu.valued(label, Some(value), Transition::ChangeSettings(settings))
        })
        .item(t!("settings-keys"), Transition::Open(ScreenName::Keys))
        .item_if(is_page, t!("progress-save-file"), Transition::Request(PlatformRequest::SaveProgressFile))
        .item_if(is_page, t!("progress-load-file"), Transition::Request(PlatformRequest::LoadProgressFile))
        .item(t!("back"), Transition::Back)
}
