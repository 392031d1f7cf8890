//! How a game or one of its packs looks and sounds.

use std::collections::HashMap;
use std::sync::Arc;

use super::assets::Assets;
use crate::level::manifest::{Paint, SoundSpec, ThemeSpec};
use crate::problem::did_you_mean;
use crate::render::{Art, Colors, GameFonts, Palette, Theme};
use crate::rules::sounds::{SoundStyle, built_in_sounds};
use crate::rules::trace::Sound;
use crate::rules::{MediaBudget, decode_sound};

/// In seconds.
const LONGEST_MUSIC: usize = 600;

pub struct Style {
    /// Its own, by day, and in high contrast.
    pub themes: [Arc<Theme>; 3],
    pub music: Option<Music>,
    /// By the name of the sound that each replaces. `None` is silence.
    sounds: HashMap<String, Option<Sound>>,
}

/// A WAV or Ogg Vorbis file. Decoding it is slow, and so is left to the platform.
#[derive(Clone, Debug, Eq)]
pub struct Music(pub Arc<[u8]>);

impl Music {
    /// It has a budget of its own, since only one piece is decoded at a time.
    pub fn samples(&self) -> Result<Vec<i16>, String> {
        Ok(decode_sound(&self.0, LONGEST_MUSIC, &mut MediaBudget::default())?.samples)
    }
}

impl PartialEq for Music {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Style {
    pub(super) fn new(spec: &ThemeSpec, assets: &mut Assets) -> Self {
        let usual = Palette::default();
        let palette = Palette {
            background: spec.background.colors.unwrap_or(usual.background),
            floor: spec.floor.colors.unwrap_or(usual.floor),
            wall: spec.wall.colors.map_or(usual.wall, |[color, _]| color),
            text: spec.text,
            accent: spec.accent.unwrap_or(usual.accent),
        };
        let mut picture = |paint: &Paint| assets.picture(paint.picture.as_ref()?);
        let [background, floor, wall] = [&spec.background, &spec.floor, &spec.wall].map(&mut picture);
        let fonts = fonts(spec, assets);
        let has_own_sky = spec.background.colors.is_some() || background.is_some();
        let art = Art { background, floor, wall, fonts, is_starless: !spec.stars.unwrap_or(!has_own_sky) };
        let bare = Art { fonts: art.fonts.clone(), is_starless: true, ..Art::default() };
        let by_day = if palette.lightened() == palette {
            art.clone()
        } else {
            Art { background: None, is_starless: true, ..art.clone() }
        };
        let theme = |(palette, art)| Arc::new(Theme { colors: Colors::of(palette), art, ..Theme::default() });
        Self {
            themes: [(palette, art), (palette.lightened(), by_day), (Palette::STARK, bare)].map(theme),
            music: spec
                .music
                .as_ref()
                .and_then(|name| assets.read(name, "music", |bytes, _| Ok(Music(bytes)))),
            sounds: sounds(spec, assets),
        }
    }

    /// What is heard in place of a sound, if anything.
    pub fn sound(&self, sound: Sound) -> Option<Sound> {
        match sound {
            Sound::Named(name) if let Some(replacement) = self.sounds.get(name) => replacement.clone(),
            _ => Some(sound),
        }
    }
}

fn fonts(spec: &ThemeSpec, assets: &mut Assets) -> GameFonts {
    let manifest = assets.manifest;
    for name in manifest.themes().flat_map(|theme| &theme.font) {
        assets.font(name);
    }
    let translations = manifest.translations.iter();
    GameFonts {
        of_theme: spec.font.as_ref().and_then(|name| assets.font(name)),
        of_languages: translations
            .filter_map(|it| Some((it.language, assets.font(it.font.as_ref()?)?)))
            .collect(),
        all: assets.fonts.iter().map(|(_, font)| font.clone()).collect(),
    }
}

fn sounds(spec: &ThemeSpec, assets: &mut Assets) -> HashMap<String, Option<Sound>> {
    let mut sounds = HashMap::new();
    for (sound, SoundSpec { name, seed }) in &spec.sounds {
        if built_in_sounds().all(|known| known != sound) {
            let problem = assets.manifest.problem(name, format!("there is no sound `{sound}` to replace"));
            assets.note(problem.advise(did_you_mean(sound, built_in_sounds())));
        }
        match (*seed, SoundStyle::named(&name.text)) {
            (None, _) if name.text.is_empty() => sounds.extend([(sound.clone(), None)]),
            (None, _) => {
                sounds.extend(assets.clip(name).map(|clip| (sound.clone(), Some(Sound::Clip(clip)))))
            }
            (Some(seed), Some(style)) => sounds.extend([(sound.clone(), Some(Sound::Seeded(style, seed)))]),
            (Some(_), None) => {
                let problem = assets.manifest.problem(name, format!("unknown sound style `{}`", name.text));
                assets.note(problem.advise(did_you_mean(&name.text, SoundStyle::names())));
            }
        }
    }
    sounds
}
