//! Levels and packs as plain data, whatever format they came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::text::TextForm;
use super::{Claim, ModPart, Test};
use crate::problem::{Problem, Source};
use crate::world::{Fields, Pos, ThinWall, Value};

/// The longest side of a board, in cells.
pub const MAX_SIDE: usize = 1024;

/// The levels of one file.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) notes: String,
    /// Never empty. A level that cannot be used keeps its place, with its `fault`.
    pub(crate) levels: Vec<Level>,
    /// Oddities of the file that do not stop play.
    pub(crate) warnings: Vec<Problem>,
    /// How its file stores text.
    pub(crate) form: TextForm,
    /// The generated manifest of a file that is a whole game. It names that file as its only pack.
    pub(crate) manifest: Option<Arc<Source>>,
}

impl Pack {
    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its levels, of which there is at least one. [`crate::Game::new`] says why one cannot be played.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }
}

/// One level: a puzzle, what its file says about it, and where it came from.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// A lasting name from its author, by which it is known through any edit.
    pub(crate) id: Option<String>,
    pub(crate) puzzle: Puzzle,
    pub(crate) description: Description,
    pub(crate) origin: Origin,
    /// The fewest moves known to win it.
    pub(crate) par: Option<usize>,
    pub(crate) records: Vec<Record>,
    pub(crate) tests: Vec<Test>,
    pub(crate) intent: Vec<Claim>,
}

/// All that bears on play: a board, and the names of its rules.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    pub rules: Vec<Rule>,
    /// A mod that was generated from the level's own file. It is what a rule with its file's stem refers to.
    pub embedded_mod: Option<Arc<Source>>,
    /// One of the rules whose things stay, but which does nothing.
    pub switched_off: Option<String>,
    /// A rule or hook that does nothing, or a kind whose things are left off the board.
    pub omitted: Option<ModPart>,
    /// A claim that loses the level as soon as it is met, for a search that is to avoid it.
    pub avoided: Option<Claim>,
    pub options: Vec<Setting>,
    pub seed: Option<u64>,
    /// The board, without common indentation or trailing spaces. Past a row's end lies the outside.
    pub rows: Vec<Row>,
    /// What glyphs stand for, beyond those that the mods declare.
    pub legend: Arc<BTreeMap<char, Vec<ThingSpec>>>,
    /// The legend is the reader's and not the author's, so a mod that declares one of its glyphs beats it.
    pub legend_yields: bool,
    /// Things put on the board by their coordinates, after those of the rows.
    pub placed: Vec<(Pos, ThingSpec)>,
    pub thin_walls: Vec<ThinWall>,
    /// The player's progress in the game that the level is played in, if any.
    pub standings: Option<Arc<Standings>>,
}

impl Puzzle {
    /// Adds a generated mod as the first of the rules, in place of an earlier one.
    pub fn embed_mod(&mut self, source: Arc<Source>) {
        let mut rules = std::mem::take(&mut self.rules);
        rules.retain(|rule| self.embedded_mod_named(&rule.name).is_none());
        let name = source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        rules.insert(0, Rule { name, line: Some(1) });
        (self.rules, self.embedded_mod) = (rules, Some(source));
    }

    /// The embedded mod, if this is the name that the rules have for it.
    pub fn embedded_mod_named(&self, name: &str) -> Option<&Arc<Source>> {
        self.embedded_mod.as_ref().filter(|source| source.path.file_stem().is_some_and(|stem| stem == name))
    }
}

/// How far the player has got with a level of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Standing {
    Locked,
    Open,
    Solved,
}

/// The player's progress with each level of a game, by the level's id.
pub type Standings = BTreeMap<String, Standing>;

/// A level's texts. Any may be empty.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub title: String,
    /// Its own author, else its pack's.
    pub author: String,
    pub notes: String,
    /// Small print, such as a licence.
    pub footnote: String,
    /// The author's answer in words, shown only on request and never checked.
    pub spoiler: String,
}

/// Where a level was read from, and how that went.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The file that holds it.
    pub source: Arc<Source>,
    /// The line that stands for the level as a whole: its first row, where it has rows.
    pub line: usize,
    /// In Sokoban text: the line at which its heading begins, else its board.
    pub first_line: usize,
    /// The level stands under a `[[level]]` heading.
    pub is_in_pack: bool,
    /// Why it cannot be played.
    pub fault: Option<Problem>,
}

impl Level {
    /// A level with no board yet, at a line of a file.
    pub(crate) fn new(source: Arc<Source>, line: usize, rules: Vec<Rule>) -> Self {
        let (origin, puzzle) =
            (Origin { source, line, ..Origin::default() }, Puzzle { rules, ..Puzzle::default() });
        Self { origin, puzzle, ..Self::default() }
    }

    /// A copy of the level with its randomness drawn from a seed. Without one, a level is played with seed 0.
    ///
    /// ```
    /// use gridmoon::{Game, ModFiles, Pack};
    ///
    /// let pack = Pack::parse("dice.toml".as_ref(), b"rules = ['sokoban', 'shuffle']\nmap = '@$$..'")?;
    /// let game = Game::new(&pack.levels()[0].with_seed(7), &ModFiles::bundled_only())?;
    /// assert_eq!(game.seed(), 7);
    /// # Ok::<(), gridmoon::Problem>(())
    /// ```
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { puzzle: Puzzle { seed: Some(seed), ..self.puzzle.clone() }, ..self.clone() }
    }

    /// The lasting name that its author gave it, if any.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.description.title
    }

    /// Its author or else its pack's, which may be empty.
    pub fn author(&self) -> &str {
        &self.description.author
    }

    /// The text of each row of the board.
    pub(crate) fn glyph_rows(&self) -> Vec<&str> {
        self.puzzle.rows.iter().map(|row| row.glyphs.as_str()).collect()
    }

    /// The length of its longest row.
    pub fn width(&self) -> usize {
        self.puzzle.rows.iter().map(|row| row.glyphs.chars().count()).max().unwrap_or(0)
    }

    /// The number of its rows.
    pub fn height(&self) -> usize {
        self.puzzle.rows.len()
    }

    /// A problem with the level as a whole.
    pub(crate) fn problem_at_start(&self, message: impl Into<String>) -> Problem {
        self.origin.source.problem(self.origin.line, message)
    }

    /// A problem at a line of its file, or with the command line.
    pub(crate) fn problem(&self, line: Option<usize>, message: impl Into<String>) -> Problem {
        match line {
            Some(line) => self.origin.source.problem(line, message),
            None => Problem::new(message),
        }
    }
}

/// One row of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// One character a cell. Space, `-` and `_` are floor.
    pub glyphs: String,
    pub line: usize,
}

/// Whether a glyph stands for an empty cell.
pub fn is_floor(glyph: char) -> bool {
    matches!(glyph, ' ' | '-' | '_')
}

/// A mod that a level asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// A mod's name, or a path that ends in `.lua`.
    pub name: String,
    /// The line that names the mod. `None` when it came from the command line.
    pub line: Option<usize>,
}

/// A value for one option of one mod. A later setting beats an earlier one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub mod_name: String,
    pub key: String,
    pub value: OptionValue,
    /// The line that sets the value. `None` when it came from the command line, where every value is text.
    pub line: Option<usize>,
}

/// What an option can be set to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    One(Value),
    List(Vec<Value>),
}

/// A thing as a level file describes it, before it is put on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThingSpec {
    pub kind: String,
    pub fields: Fields,
    pub line: usize,
}

impl ThingSpec {
    /// Whether two are the same but for where they were written.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.fields == other.fields
    }
}

/// Moves stored with a level: a solution or a saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub label: String,
    /// In the notation of [`super::moves`], not yet parsed.
    pub moves: String,
    /// The record stands under a `solution` key or label, so it is a fault if it does not win.
    pub must_win: bool,
    pub line: usize,
}
