//! What the player can set, and how it is stored.

use super::Store;
use crate::app::ports::records::Preference;
use crate::language::Language;

/// The player's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// `None` follows the system.
    pub language: Option<Language>,
    /// Things jump to their places, and nothing else moves.
    pub reduced_motion: bool,
    pub muted: bool,
    /// In percent of the usual volume.
    pub volume: u16,
    /// In percent of the usual speed of animation.
    pub speed: u16,
    pub shading: Shading,
    /// Whether dead ends are pointed out.
    pub warnings: bool,
    /// The direction buttons show even where the mouse can do without them.
    pub direction_buttons: bool,
}

/// Which colours a game is shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    /// The game's own.
    Usual,
    Light,
    HighContrast,
}

impl Shading {
    pub const ALL: [Self; 3] = [Self::Usual, Self::Light, Self::HighContrast];

    fn name(self) -> &'static str {
        ["usual", "light", "high contrast"][self as usize]
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            reduced_motion: false,
            muted: false,
            volume: 100,
            speed: 100,
            shading: Shading::Usual,
            warnings: true,
            direction_buttons: false,
        }
    }
}

impl Settings {
    pub fn load(store: &mut Store) -> Self {
        let language = store.setting("language").as_deref().and_then(Language::parse);
        let shading =
            store.setting("shading").and_then(|name| Shading::ALL.into_iter().find(|it| it.name() == name));
        let [volume, speed] = ["volume", "speed"].map(|name| {
            store.setting(name).and_then(|text| text.parse().ok()).unwrap_or(100_u16).clamp(10, 400)
        });
        let flag = |name, usual| store.setting(name).and_then(|text| text.parse().ok()).unwrap_or(usual);
        let usual = Self::default();
        Self {
            language,
            volume,
            speed,
            shading: shading.unwrap_or(usual.shading),
            reduced_motion: flag("reduced_motion", usual.reduced_motion),
            muted: flag("muted", usual.muted),
            warnings: flag("warnings", usual.warnings),
            direction_buttons: flag("direction_buttons", usual.direction_buttons),
        }
    }

    /// Stores what differs from before, so that another window's other choices stand.
    pub fn save_changes(self, before: Self, store: &mut Store) {
        for ((name, value), (_, old)) in self.as_text().into_iter().zip(before.as_text()) {
            if value != old {
                store.set_setting(name, &value);
            }
        }
    }

    fn as_text(self) -> [(&'static str, String); 8] {
        [
            ("language", self.language.as_ref().map_or("", Language::tag).to_owned()),
            ("reduced_motion", self.reduced_motion.to_string()),
            ("volume", self.volume.to_string()),
            ("speed", self.speed.to_string()),
            ("shading", self.shading.name().to_owned()),
            ("muted", self.muted.to_string()),
            ("warnings", self.warnings.to_string()),
            ("direction_buttons", self.direction_buttons.to_string()),
        ]
    }
}

impl Store {
    pub fn setting(&self, name: &str) -> Option<String> {
        Some(self.get::<Preference>(&[name]).pop()?.value)
    }

    pub fn set_setting(&mut self, name: &str, value: &str) {
        self.put(&Preference { name: name.into(), value: value.into() });
        self.flush();
    }

    /// The size that the window had when it was last closed, in points.
    pub fn window_size(&self) -> Option<(u32, u32)> {
        Some((self.setting("window_width")?.parse().ok()?, self.setting("window_height")?.parse().ok()?))
    }

    pub fn set_window_size(&mut self, (width, height): (u32, u32)) {
        self.set_setting("window_width", &width.to_string());
        self.set_setting("window_height", &height.to_string());
    }
}
