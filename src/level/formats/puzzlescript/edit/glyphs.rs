//! Finds the game's glyphs for the cells of an edited level, and declares those that are missing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::super::model::{Game, Map, ObjectId};
use super::{end_of_comments, indent};
use crate::level::Level;
use crate::level::drawing::spare_glyphs;
use crate::level::edit::text::{Splice, line_at, line_end};

/// The signs that can be new glyphs, when the ASCII letters and digits are taken.
const SIGNS: &str = "#@*$%&!?~:;/";

/// The objects of a cell.
type Cell = BTreeSet<ObjectId>;

/// All glyphs are in small letters here, as in the model.
pub struct Glyphs<'a> {
    game: &'a Game,
    meanings: BTreeMap<char, Cell>,
    /// How the maps write each glyph, or else how it is declared.
    spellings: BTreeMap<char, char>,
    /// The glyphs that the legend lacks.
    added: Vec<char>,
}

impl<'a> Glyphs<'a> {
    pub fn new(game: &'a Game) -> Self {
        let meanings = game.glyphs.iter().map(|(&glyph, objects)| (glyph, objects.iter().copied().collect()));
        let declared =
            game.legend.iter().filter_map(|it| Some((it.name.parse().ok()?, it.spelling.parse().ok()?)));
        let mut spellings = BTreeMap::from_iter(declared);
        for map in game.maps() {
            for (row, bytes) in map.rows.iter().zip(&map.row_bytes) {
                spellings.extend(row.iter().copied().zip(game.source.text[bytes.clone()].chars()));
            }
        }
        Self { game, meanings: meanings.collect(), spellings, added: Vec::new() }
    }

    pub fn spelling(&self, glyph: char) -> char {
        self.spellings.get(&glyph).copied().unwrap_or(glyph)
    }

    pub fn spell(&self, row: &[char]) -> String {
        row.iter().map(|&glyph| self.spelling(glyph)).collect()
    }

    /// A level's board in the game's glyphs. Of several that fit a cell, it takes the one that the level has, or else the
    /// one that `old` has there. `None` unless the board is a rectangle of the game's objects, on backgrounds.
    pub fn rows(&mut self, level: &Level, old: &Map) -> Option<Vec<Vec<char>>> {
        let cells = self.cells(level)?;
        let corner = &cells[&level.puzzle.rows.first()?.glyphs.chars().next()?];
        let background = self.background_of(corner)?;
        let mut rows = Vec::new();
        for (y, row) in level.puzzle.rows.iter().enumerate() {
            let mut glyphs = Vec::new();
            for (x, own) in row.glyphs.chars().enumerate() {
                let was = old.rows.get(y).and_then(|row| row.get(x)).copied();
                glyphs.push(self.glyph_for(&cells[&own], Some(background), own.to_lowercase().chain(was))?);
            }
            rows.push(glyphs);
        }
        // Glyphs without a background get the map's first, going down the columns.
        let mut by_column = (0..rows[0].len()).flat_map(|x| rows.iter().filter_map(move |row| row.get(x)));
        let first = by_column.find_map(|glyph| self.background_of(&self.meanings[glyph]));
        if first.unwrap_or(self.game.background) != background {
            rows[0][0] = self.glyph_for(corner, None, [].into_iter())?;
        }
        rows.iter().all(|row| row.len() == rows[0].len()).then_some(rows)
    }

    /// What each of the glyphs that a level uses stands for.
    fn cells(&self, level: &Level) -> Option<BTreeMap<char, Cell>> {
        let used: BTreeSet<_> = level.puzzle.rows.iter().flat_map(|row| row.glyphs.chars()).collect();
        let id = |kind: &String| self.game.objects.iter().position(|object| object.name == *kind);
        let cell = |glyph| -> Option<Cell> {
            level.puzzle.legend.get(&glyph)?.iter().map(|thing| id(&thing.kind)).collect()
        };
        used.into_iter().map(|glyph| Some((glyph, cell(glyph)?))).collect()
    }

    fn background_of(&self, cell: &Cell) -> Option<ObjectId> {
        let layer = |id: ObjectId| self.game.objects[id].layer;
        cell.iter().copied().find(|&id| layer(id) == layer(self.game.background))
    }

    /// A glyph for a cell, which is added if there is none. It may leave out the `implied` background.
    fn glyph_for(
        &mut self,
        cell: &Cell,
        implied: Option<ObjectId>,
        preferred: impl Iterator<Item = char>,
    ) -> Option<char> {
        let stated = || cell.iter().filter(|&&id| Some(id) != implied);
        let fits =
            |glyph: &char| self.meanings.get(glyph).is_some_and(|own| own == cell || own.iter().eq(stated()));
        if let Some(glyph) = preferred.chain(self.meanings.keys().copied()).find(fits) {
            return Some(glyph);
        }
        let meaning = if cell.len() == 1 { cell.clone() } else { stated().copied().collect() };
        let glyph = self.spare(&meaning)?;
        self.meanings.insert(glyph, meaning);
        self.added.push(glyph);
        Some(glyph)
    }

    /// A character that names nothing yet, if possible the initial of one of the objects.
    fn spare(&self, cell: &Cell) -> Option<char> {
        let Game { objects, legend, .. } = self.game;
        let names = objects.iter().map(|it| &it.name).chain(legend.iter().map(|it| &it.name));
        let taken: BTreeSet<char> = names.filter_map(|name| name.parse().ok()).collect();
        let initials = cell.iter().rev().filter_map(|&id| objects[id].name.chars().next());
        let ascii =
            initials.chain(spare_glyphs().take_while(char::is_ascii)).filter(char::is_ascii_alphanumeric);
        // In a rule, `v` is a direction.
        let is_free = |glyph: &char| {
            *glyph != 'v'
                && !glyph.is_uppercase()
                && !taken.contains(glyph)
                && !self.meanings.contains_key(glyph)
        };
        ascii.chain(SIGNS.chars()).chain(spare_glyphs()).find(is_free)
    }

    /// The splices that declare the added glyphs. `None` if the game has no LEGEND section to hold them.
    pub fn legend_lines(&self) -> Option<Vec<Splice>> {
        if self.added.is_empty() {
            return Some(Vec::new());
        }
        let (text, line) = (&self.game.source.text, self.last_legend_line()?);
        let margin = indent(text, line.end - text[line.clone()].trim_start().len());
        let end = end_of_comments(text, line.start);
        let declare = |glyph: &char| {
            let names = self.meanings[glyph].iter().map(|&id| self.game.objects[id].spelling.as_str());
            (end..end, format!("{}{margin}{glyph} = {}", line_end(text), Vec::from_iter(names).join(" and ")))
        };
        Some(self.added.iter().map(declare).collect())
    }

    /// The line of the LEGEND section's last glyph, else of its last name, else the last of its heading.
    fn last_legend_line(&self) -> Option<Range<usize>> {
        let source = &self.game.source;
        let line = |number| line_at(&source.text, source.start_of(number));
        // Objects can have glyphs too, in their own section.
        let last_object = self.game.objects.iter().map(|object| object.origin.line).max()?;
        let entries = self.game.legend.iter().filter(|entry| entry.origin.line > last_object);
        if let Some(entry) = entries.max_by_key(|it| (it.name.chars().count() == 1, it.origin.line)) {
            return Some(line(entry.origin.line));
        }
        let mut lines = source.text.lines().map(str::trim).zip(1..).skip(last_object);
        let (_, heading) = lines.find(|(text, _)| text.eq_ignore_ascii_case("legend"))?;
        let underline = lines.next().filter(|(text, _)| text.starts_with('='));
        Some(line(underline.map_or(heading, |(_, number)| number)))
    }
}
