//! Variants of Sokoban whose cells are not squares. Their boards use the same glyphs, so only a `Game:` line or the
//! file's extension tells them apart.

use std::path::Path;

use super::keys::uncommented;
use crate::level::Level;

/// Each variant's name, the shape of its cells, and the extension of its files.
const VARIANTS: [(&str, &str, Option<&str>); 3] = [
    ("Trioban", "triangles", Some("tsb")),
    ("Hexoban", "hexagons", Some("hsb")),
    ("Octoban", "octagons and squares", None),
];

#[derive(Clone, Copy, Default)]
pub enum GameType {
    #[default]
    Squares,
    Other {
        name: &'static str,
        cells: &'static str,
    },
}

impl GameType {
    pub fn of_file(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        let variant =
            VARIANTS.iter().find(|(.., own)| own.is_some_and(|own| extension.eq_ignore_ascii_case(own)));
        variant.map_or(Self::Squares, |&(name, cells, _)| Self::Other { name, cells })
    }

    /// Parses a declaration such as `Game: Trioban` or `Game=Sokoban`.
    pub fn of_line(line: &str) -> Option<Self> {
        let (key, value) = uncommented(line).split_once([':', '='])?;
        if !["game", "game type", "variant"].iter().any(|known| key.trim().eq_ignore_ascii_case(known)) {
            return None;
        }
        let has = |name: &str| {
            value.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(name))
        };
        let variant = VARIANTS.iter().find(|(name, ..)| has(name));
        variant
            .map(|&(name, cells, _)| Self::Other { name, cells })
            .or(has("Sokoban").then_some(Self::Squares))
    }

    /// Marks a level of this type as unusable, unless its cells are squares.
    pub fn check(self, level: &mut Level) {
        if let Self::Other { name, cells } = self {
            // This beats any other fault, which may only follow from reading the board as squares.
            level.origin.fault = None;
            level.fail(
                level.origin.line,
                format!("this is a {name} level, on {cells}, which Gridmoon does not play"),
            );
        }
    }
}

/// Decides which board each declaration in a Sokoban text is about.
#[derive(Default)]
pub struct GameTypes {
    /// Declared before the first board, for every board that declares none.
    of_file: GameType,
    /// Declared for the last board.
    of_board: Option<GameType>,
    /// Declared in a paragraph that heads the next board, if it turns out to touch that.
    undecided: Option<GameType>,
    has_board: bool,
    /// A blank line has come since the last board.
    is_parted: bool,
}

impl GameTypes {
    pub fn new(path: &Path) -> Self {
        Self { of_file: GameType::of_file(path), ..Self::default() }
    }

    pub fn text(&mut self, line: &str) {
        match GameType::of_line(line) {
            None => {}
            Some(declared) if !self.has_board => self.of_file = declared,
            declared if self.is_parted => self.undecided = declared,
            declared => self.of_board = declared,
        }
    }

    pub fn blank(&mut self) {
        self.of_board = self.undecided.take().or(self.of_board);
        self.is_parted = true;
    }

    /// Begins the next board, and returns the type of the previous one.
    pub fn board(&mut self) -> GameType {
        (self.has_board, self.is_parted) = (true, false);
        std::mem::replace(&mut self.of_board, self.undecided.take()).unwrap_or(self.of_file)
    }

    /// The type of the last board, at the end of the text.
    pub fn finish(&self) -> GameType {
        self.undecided.or(self.of_board).unwrap_or(self.of_file)
    }
}
