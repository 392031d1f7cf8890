//! Rewrites what a level's tests expect, for a board that has been turned or resized.
//!
//! A file does not say whether `[2, 1]` is a cell or a list, whether `"up"` is a direction or a text, or which glyph
//! a turned thing prints as. A test is played only to answer such questions.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use crate::game::{FieldValue, Game};
use crate::level::drawing::{Drawing, Relocation, Transform, is_same_pile};
use crate::level::{Expected, Level, Row, Test, Which, moves};
use crate::rules::ModFiles;
use crate::world::{Dir, Pos, Value};

/// The most inputs that are played for a test, since the window waits for them.
const MAX_PLAYED: usize = 10_000;

pub struct Expectations<'a> {
    pub old: &'a Level,
    pub new: &'a Level,
    /// The board of `old`.
    pub before: &'a Drawing,
    /// The board of `new`.
    pub after: &'a Drawing,
    pub relocation: Relocation,
    pub mods: &'a ModFiles,
}

impl Expectations<'_> {
    /// A test of the old level as one of the new level, on which its moves are `moves`.
    pub fn rewrite(&self, old: &Test, moves: String) -> Test {
        let mut test = Test { moves, ..old.clone() };
        if let Some(rows) = self.rows(old, &test) {
            test.rows = rows;
        }
        let game = LazyCell::new(|| self.play(self.old, old));
        for variable in &mut test.vars {
            variable.value = self.value(&variable.value, &|| game.as_ref()?.variable(&variable.name));
        }
        for thing in &mut test.things {
            for field in &mut thing.fields {
                let actual = || {
                    let things = game.as_ref()?.things();
                    let of_kind = things.iter().filter(|it| it.kind() == thing.which.kind);
                    let is_elsewhere = |(x, y)| thing.which.at != Some(Pos::new(x, y));
                    let values =
                        of_kind.filter_map(|it| Some((is_elsewhere(it.position()), it.field(&field.name)?)));
                    Some(values.min_by_key(|&(is_elsewhere, _)| is_elsewhere)?.1)
                };
                field.value = self.value(&field.value, &actual);
            }
            thing.which = self.which(&thing.which);
        }
        test
    }

    fn play(&self, level: &Level, test: &Test) -> Option<Game> {
        let inputs = moves::parse(&test.moves).ok().filter(|inputs| inputs.len() <= MAX_PLAYED)?;
        let mut game =
            Game::new(&level.with_seed(test.seed.or(level.puzzle.seed).unwrap_or(0)), self.mods).ok()?;
        game.play_all(&inputs).ok()?;
        Some(game)
    }

    fn cell(&self, pos: Pos) -> Pos {
        let moved = self.before.bounds().contains(pos).then(|| self.relocation.cell(pos));
        moved.flatten().unwrap_or(pos)
    }

    fn which(&self, which: &Which) -> Which {
        Which { kind: which.kind.clone(), at: which.at.map(|pos| self.cell(pos)) }
    }

    /// `actual` gives the value in play. Without one, whatever could be a cell or a direction is taken for one.
    fn value(&self, expected: &Expected, actual: &dyn Fn() -> Option<FieldValue>) -> Expected {
        match expected {
            Expected::Thing(which) => Expected::Thing(self.which(which)),
            Expected::Scalar(Value::Text(text)) => {
                match Dir::ALL.into_iter().find(|dir| dir.name() == &**text) {
                    Some(dir) if !matches!(actual(), Some(FieldValue::Text(_))) => {
                        Expected::Scalar(self.relocation.dir(dir).name().into())
                    }
                    _ => expected.clone(),
                }
            }
            Expected::List(items) => {
                if let [Expected::Scalar(Value::Int(x)), Expected::Scalar(Value::Int(y))] = items[..]
                    && let (Ok(x), Ok(y)) = (x.try_into(), y.try_into())
                    && !matches!(actual(), Some(FieldValue::List(_)))
                {
                    return Expected::cell(self.cell(Pos::new(x, y)));
                }
                let actual = LazyCell::new(actual);
                let item = |at: usize| match &*actual {
                    Some(FieldValue::List(items)) => items.get(at).cloned(),
                    _ => None,
                };
                Expected::List(
                    items.iter().enumerate().map(|(at, it)| self.value(it, &|| item(at))).collect(),
                )
            }
            _ => expected.clone(),
        }
    }

    /// The expected map. `None` if the test has none, or one of another size than the board.
    fn rows(&self, old: &Test, new: &Test) -> Option<Vec<Row>> {
        let width = old.rows.iter().map(|row| row.glyphs.chars().count()).max()?;
        // Columns of floor at the left were read as indentation.
        let indent = self.old.width().checked_sub(width).filter(|_| old.rows.len() == self.old.height())?;
        let games = LazyCell::new(|| {
            Some((printed(&self.play(self.old, old)?), printed(&self.play(self.new, new)?)))
        });
        let (glyph_table, mut map) = (self.after.glyph_table(), self.after.clone());
        for (row, y) in old.rows.iter().zip(0..) {
            let glyphs =
                std::iter::repeat_n(' ', indent).chain(row.glyphs.chars()).chain(std::iter::repeat(' '));
            for (glyph, from) in glyphs.zip((0..self.old.width() as i32).map(|x| Pos::new(x, y))) {
                let Some(to) = self.before.glyph(from).and(self.relocation.cell(from)) else { continue };
                let pile = glyph_table.glyphs.get(&glyph).map_or(&[][..], Vec::as_slice);
                let has_direction = !is_same_pile(pile, &glyph_table.transformed(pile, Transform::Rotate));
                if glyph != '?' && !has_direction {
                    map.set_glyph(to, glyph);
                    continue;
                }
                let as_played = games.as_ref().and_then(|(before, after)| {
                    let (was, now) = (before.get(&from)?, after.get(&to)?);
                    (was.glyph == glyph && was.kinds == now.kinds).then_some(now.glyph)
                });
                let turned = match self.relocation {
                    Relocation::Turned { transform, .. } => glyph_table.transformed(pile, transform),
                    _ => pile.to_vec(),
                };
                map.set_glyph(to, as_played.or(glyph_table.find(&turned).next()).unwrap_or(glyph));
            }
        }
        Some(
            map.row_texts()
                .into_iter()
                .zip(old.rows[0].line..)
                .map(|(glyphs, line)| Row { glyphs, line })
                .collect(),
        )
    }
}

/// A cell of a position.
struct Printed {
    glyph: char,
    /// Those of its things, sorted.
    kinds: Vec<String>,
}

fn printed(game: &Game) -> BTreeMap<Pos, Printed> {
    let mut cells = BTreeMap::new();
    for (row, y) in game.board().lines().zip(0..) {
        cells.extend(
            row.chars().zip(0..).map(|(glyph, x)| (Pos::new(x, y), Printed { glyph, kinds: Vec::new() })),
        );
    }
    for thing in game.things() {
        let (x, y) = thing.position();
        if let Some(cell) = cells.get_mut(&Pos::new(x, y)) {
            cell.kinds.push(thing.kind().into());
            cell.kinds.sort();
        }
    }
    cells
}
