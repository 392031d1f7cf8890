//! A game's manifest as plain data: its packs, what unlocks their levels, its story and its theme.

mod read;
mod show;
#[cfg(test)]
mod tests;
mod unlock;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use read::translation;
pub use show::{Part, Show};
pub use unlock::{Condition, Stop};

use super::Pack;
use crate::files::{Entry, Files};
use crate::language::Language;
use crate::problem::{Problem, Source};

pub const FILE_NAME: &str = "game.toml";
/// The id of the game that comes with the program.
pub const BUILT_IN: &str = "built-in";

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub source: Arc<Source>,
    /// It was generated from a level file that is a whole game, and is in no file itself.
    pub is_embedded: bool,
    /// What progress is kept under.
    pub id: String,
    pub title: String,
    pub author: String,
    /// A line for the title screen.
    pub about: String,
    pub logo: Option<Name>,
    /// The file of a level that plays itself on the title screen.
    pub showpiece: Option<Name>,
    pub credits: String,
    pub ending: Story,
    /// The level whose win ends the game, if that is not the last.
    pub finale: Option<Name>,
    pub offer: Offer,
    pub show: Show,
    pub theme: ThemeSpec,
    /// The language that the game is written in, if it says so.
    pub language: Option<Language>,
    pub translations: Vec<TranslationSpec>,
    /// Never empty.
    pub packs: Vec<PackSpec>,
    /// By id, each with the line of its heading.
    pub levels: BTreeMap<String, (usize, Terms)>,
}

/// The name of a file or the id of a level, with its line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub line: usize,
}

/// What a game has for one language.
#[derive(Clone, Debug)]
pub struct TranslationSpec {
    pub language: Language,
    pub line: usize,
    /// In place of the language's usual name.
    pub name: Option<String>,
    /// A TOML file of the game's texts.
    pub texts: Option<Name>,
    /// A Fluent file of the interface's messages.
    pub interface: Option<Name>,
    pub font: Option<Name>,
}

pub type Story = Vec<Page>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub text: String,
    pub picture: Option<Name>,
}

/// Which of the program's aids the player gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub hints: bool,
    pub verdicts: bool,
    pub warnings: bool,
    pub editor: bool,
}

impl Offer {
    /// For levels that are in no game.
    pub const ALL: Self = Self { hints: true, verdicts: true, warnings: true, editor: true };
}

impl Default for Offer {
    fn default() -> Self {
        Self { hints: true, verdicts: false, warnings: true, editor: false }
    }
}

/// What a pack or a level waits for, and what is told before and after it.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub needs: Vec<Name>,
    /// How many of those must be solved, if not all.
    pub needed: Option<usize>,
    pub before: Story,
    pub after: Story,
}

/// A pack, with the game's defaults filled in.
#[derive(Clone, Debug, Default)]
pub struct PackSpec {
    pub file: Name,
    pub terms: Terms,
    /// How many earlier levels may be unsolved. `None` if all its levels are open.
    pub skips: Option<usize>,
    /// The levels of earlier packs do not count among those.
    pub starts_afresh: bool,
    /// The level that its wins lead back to.
    pub hub: Option<Name>,
    /// A win leads on to its next level, and only the last to the hub.
    pub is_onward: bool,
    pub theme: ThemeSpec,
}

/// What a theme says. Whatever it leaves out stays as usual.
#[derive(Clone, Debug, Default)]
pub struct ThemeSpec {
    pub background: Paint,
    pub floor: Paint,
    pub wall: Paint,
    pub text: Option<[u8; 4]>,
    pub accent: Option<[u8; 4]>,
    pub stars: Option<bool>,
    pub font: Option<Name>,
    pub music: Option<Name>,
    /// By the name of the sound that each replaces.
    pub sounds: BTreeMap<String, SoundSpec>,
}

/// A sound file, or a style and a seed.
#[derive(Clone, Debug)]
pub struct SoundSpec {
    /// Of the style if there is a seed, and else of the file. An empty one stands for silence.
    pub name: Name,
    pub seed: Option<u32>,
}

/// Colours, a picture, or a picture over colours.
#[derive(Clone, Debug, Default)]
pub struct Paint {
    pub colors: Option<[[u8; 4]; 2]>,
    pub picture: Option<Name>,
}

impl Manifest {
    /// The manifest of the game at a path, which is its folder or that file. A level file of that name is none.
    pub fn find(files: &dyn Files, path: &Path) -> Option<PathBuf> {
        let file = if path.ends_with(FILE_NAME) { path.to_owned() } else { path.join(FILE_NAME) };
        let is_file = matches!(files.entry(&file), Ok(Entry::File { .. }));
        (is_file && Pack::read(files, &file, None).is_err()).then_some(file)
    }

    /// For levels that are in no game: one open pack, with every aid.
    pub fn plain() -> Self {
        Self { offer: Offer::ALL, packs: vec![PackSpec::default()], ..Self::default() }
    }

    /// Reads the manifest that a level file carries. Whoever opens such a file is taken for its author, and gets every
    /// level, the editor and the verdicts. An export has the manifest as it is written.
    pub fn embedded(source: &Arc<Source>) -> Result<Self, Problem> {
        let mut manifest = Self { is_embedded: true, ..Self::read(source)? };
        manifest.offer = Offer { warnings: manifest.offer.warnings, ..Offer::ALL };
        for pack in &mut manifest.packs {
            pack.skips = None;
        }
        Ok(manifest)
    }

    pub fn is_game(&self) -> bool {
        !self.id.is_empty()
    }

    pub fn folder(&self) -> &Path {
        self.source.path.parent().unwrap_or(Path::new(""))
    }

    pub fn problem(&self, name: &Name, message: impl Into<String>) -> Problem {
        self.source.problem(name.line, message)
    }

    pub fn is_hub(&self, id: &str) -> bool {
        self.packs.iter().any(|pack| pack.hub.as_ref().is_some_and(|hub| hub.text == id))
    }

    pub fn terms_of(&self, id: Option<&str>) -> Option<&Terms> {
        self.levels.get(id?).map(|(_, terms)| terms)
    }

    /// Those of every pack, and of every level that has any.
    pub fn all_terms(&self) -> impl Iterator<Item = &Terms> {
        self.packs.iter().map(|pack| &pack.terms).chain(self.levels.values().map(|(_, terms)| terms))
    }

    /// The pages of all its stories.
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.all_terms().flat_map(|terms| [&terms.before, &terms.after]).chain([&self.ending]).flatten()
    }

    /// The game's theme, and each pack's.
    pub fn themes(&self) -> impl Iterator<Item = &ThemeSpec> {
        [&self.theme].into_iter().chain(self.packs.iter().map(|pack| &pack.theme))
    }

    /// Every place where it names a level.
    pub fn ids(&self) -> impl Iterator<Item = Name> {
        let hubs = self.packs.iter().filter_map(|pack| pack.hub.as_ref());
        let named = self.all_terms().flat_map(|terms| &terms.needs).chain(hubs).chain(&self.finale);
        named.cloned().chain(self.levels.iter().map(|(id, &(line, _))| Name { text: id.clone(), line }))
    }
}
