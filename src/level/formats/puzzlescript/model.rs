//! A PuzzleScript game as plain data. Every name outside the rules has been checked and resolved to objects.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::problem::Source;

/// An index into [`Game::objects`].
pub type ObjectId = usize;

/// Red, green, blue and opacity.
pub type Color = [u8; 4];

#[derive(Default)]
pub struct Game {
    /// The text that lines and byte ranges refer to: the file itself, or the source taken out of an exported page.
    pub source: Arc<Source>,
    pub prelude: Prelude,
    pub objects: Vec<Object>,
    /// In the order of their declarations. An object's glyphs and further names are synonyms here too.
    pub legend: Vec<LegendEntry>,
    pub sounds: Vec<Sound>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub rules: Vec<Rule>,
    pub win_conditions: Vec<WinCondition>,
    /// The LEVELS section in order.
    pub levels: Vec<Level>,
    /// What each character of a map stands for, by the character in small letters.
    pub glyphs: BTreeMap<char, Vec<ObjectId>>,
    /// The object that is put on the background's layer where nothing else applies. [`Map::cells`] already have it.
    pub background: ObjectId,
    /// What PuzzleScript tolerates but the author should know, each with its line.
    pub warnings: Vec<(usize, String)>,
}

/// Where an item stands in the source, and what the author wrote about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// Counted from 1.
    pub line: usize,
    /// The lines of the comments since the previous item and on the item's own lines, without the outer parentheses.
    pub comments: Vec<String>,
}

#[derive(Default)]
pub struct Prelude {
    /// Each key once, with its last value.
    pub settings: Vec<Setting>,
    pub background_color: Option<Color>,
    pub text_color: Option<Color>,
    /// The comments before the first section.
    pub comments: Vec<String>,
}

pub struct Setting {
    pub line: usize,
    /// In small letters.
    pub key: String,
    /// As written, but a screen size is always `WxH`. Empty for a flag such as `noundo`.
    pub value: String,
}

pub struct Object {
    pub origin: Origin,
    /// In small letters, as are all names here.
    pub name: String,
    /// The name as the author wrote it.
    pub spelling: String,
    /// Looked up in the game's palette. There is at least one.
    pub colors: Vec<Color>,
    /// Five rows of five pixels, each an index into `colors`. Empty for a square of the first color.
    pub sprite: Vec<Vec<Option<u8>>>,
    /// An index into [`Game::layers`].
    pub layer: usize,
}

pub struct LegendEntry {
    pub origin: Origin,
    pub name: String,
    pub spelling: String,
    pub meaning: Meaning,
    /// The names to the right of `=`.
    pub parts: Vec<String>,
    /// The objects that the parts come to, each once.
    pub objects: Vec<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// Another name for one object.
    Synonym,
    /// Any of several objects: `a or b`, or another name for that.
    Property,
    /// All of several objects: `a and b`, or another name for that.
    Aggregate,
}

pub struct Sound {
    pub origin: Origin,
    pub trigger: Trigger,
    /// Its last two digits choose the style.
    pub seed: u64,
}

#[derive(Debug, PartialEq)]
pub enum Trigger {
    /// `sfx0` to `sfx10`, `undo`, `endlevel` and so on.
    Event(String),
    /// `verb` is `create`, `destroy`, `move`, `cantmove` or `action`. No directions means all of them.
    Object { name: String, objects: Vec<ObjectId>, verb: String, directions: Vec<String> },
}

pub struct Layer {
    pub origin: Origin,
    /// As listed, so with properties.
    pub names: Vec<String>,
    /// An object that is listed in several layers belongs to the last alone, so this may be empty.
    pub objects: Vec<ObjectId>,
}

/// A rule, `startloop` or `endloop`.
pub struct Rule {
    pub origin: Origin,
    /// One line in the author's spelling, without comments.
    pub text: String,
}

pub struct WinCondition {
    pub origin: Origin,
    pub quantifier: Quantifier,
    pub subject: String,
    pub on: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantifier {
    All,
    /// Also written `any`.
    Some,
    No,
}

pub enum Level {
    Map(Map),
    Message { origin: Origin, text: String },
}

pub struct Map {
    pub origin: Origin,
    /// The glyphs in small letters. All rows are equally long.
    pub rows: Vec<Vec<char>>,
    /// The objects of each cell by row and column: at most one a layer, and always one on the background's layer.
    pub cells: Vec<Vec<Vec<ObjectId>>>,
    /// The bytes of each row as written, from its first glyph to its last.
    pub row_bytes: Vec<Range<usize>>,
}

impl Game {
    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        self.levels.iter().filter_map(|level| match level {
            Level::Map(map) => Some(map),
            Level::Message { .. } => None,
        })
    }
}

impl Prelude {
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }
}
