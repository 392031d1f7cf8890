//! The game as far as it has been read, and the names that it has declared.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::super::model::{Game, LegendEntry, Meaning, Object, ObjectId};
use super::colors::Palette;
use crate::problem::{Problem, Source, did_you_mean};

const MAX_OBJECTS: usize = 3000;
/// How many objects the legend, the sounds, the layers and the maps' cells can come to in all.
const MAX_REFERENCES: usize = 2_000_000;
/// Glyphs are not worth suggesting, and long names are slow to compare.
const SUGGESTED_LENGTH: Range<usize> = 2..100;

pub struct Reader {
    pub game: Game,
    pub palette: Palette,
    names: HashMap<String, Name>,
    references: usize,
}

struct Name {
    line: usize,
    /// An object's own name counts as a synonym.
    meaning: Meaning,
    objects: Vec<ObjectId>,
}

impl Reader {
    pub fn new(source: Arc<Source>) -> Self {
        let game = Game { source, ..Game::default() };
        Self { game, palette: Palette::default(), names: HashMap::new(), references: 0 }
    }

    pub fn problem(&self, line: usize, message: impl Into<String>) -> Problem {
        self.game.source.problem(line, message)
    }

    pub fn warn(&mut self, line: usize, message: impl Into<String>) {
        self.game.warnings.push((line, message.into()));
    }

    pub fn add_object(&mut self, object: Object) -> Result<ObjectId, Problem> {
        let (id, line) = (self.game.objects.len(), object.origin.line);
        if id == MAX_OBJECTS {
            return Err(self.problem(line, format!("a game can have at most {MAX_OBJECTS} objects")));
        }
        self.declare(&object.spelling, Name { line, meaning: Meaning::Synonym, objects: vec![id] })?;
        self.game.objects.push(object);
        Ok(id)
    }

    pub fn add_entry(&mut self, entry: LegendEntry) -> Result<(), Problem> {
        let name = Name { line: entry.origin.line, meaning: entry.meaning, objects: entry.objects.clone() };
        self.declare(&entry.spelling, name)?;
        self.game.legend.push(entry);
        Ok(())
    }

    fn declare(&mut self, spelling: &str, name: Name) -> Result<(), Problem> {
        if let Some(earlier) = self.names.get(&spelling.to_lowercase()) {
            let message = format!("`{spelling}` is already defined on line {}", earlier.line);
            return Err(self.problem(name.line, message).advise("letter case does not tell names apart"));
        }
        let mut signs = spelling.chars();
        if let (Some(sign), None) = (signs.next(), signs.next())
            && name.meaning != Meaning::Property
        {
            self.game.glyphs.insert(glyph(sign), name.objects.clone());
        }
        self.names.insert(spelling.to_lowercase(), name);
        Ok(())
    }

    /// The line that defines a name.
    pub fn line_of(&self, spelling: &str) -> Option<usize> {
        self.names.get(&spelling.to_lowercase()).map(|name| name.line)
    }

    /// What a name that is used on a line stands for.
    pub fn resolve(&mut self, line: usize, spelling: &str) -> Result<(Meaning, Vec<ObjectId>), Problem> {
        let Some(name) = self.names.get(&spelling.to_lowercase()) else {
            let advice = did_you_mean(
                spelling,
                self.names.keys().filter(|name| SUGGESTED_LENGTH.contains(&name.len())),
            );
            return Err(self
                .problem(line, format!("`{spelling}` is not defined above this line"))
                .advise(advice));
        };
        let found = (name.meaning, name.objects.clone());
        self.count_references(line, found.1.len())?;
        Ok(found)
    }

    pub fn count_references(&mut self, line: usize, count: usize) -> Result<(), Problem> {
        self.references += count;
        if self.references > MAX_REFERENCES {
            let message =
                format!("a game's names and maps can come to at most {MAX_REFERENCES} objects in all");
            return Err(self.problem(line, message));
        }
        Ok(())
    }
}

/// A map's character as a key of [`Game::glyphs`].
pub fn glyph(sign: char) -> char {
    sign.to_lowercase().next().unwrap_or(sign)
}
