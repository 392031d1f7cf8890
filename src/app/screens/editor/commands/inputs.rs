//! Rewrites stored moves for a board that has been turned or resized.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::level::Level;
use crate::level::drawing::Relocation;
use crate::level::moves::{self, Input};
use crate::rules::{Engine, ModFiles};
use crate::world::Pos;

/// What each input on the old board is on the new one.
pub struct Inputs {
    relocation: Relocation,
    /// By a piece's old number. Empty if either level does not load.
    pieces: Vec<Renumbered>,
    /// Whether piece 0 is selected when an attempt begins.
    starts_selected: bool,
}

struct Renumbered {
    number: u32,
    /// The new number of its body, if its old number was the one that stood for the body.
    body: Option<u32>,
}

impl Inputs {
    pub fn new(old: &Level, new: &Level, relocation: Relocation, mods: &ModFiles) -> Self {
        let (old, starts_selected) = pieces(old, mods).unwrap_or_default();
        let new = if old.is_empty() { Vec::new() } else { pieces(new, mods).unwrap_or_default().0 };
        let by_place: BTreeMap<_, _> = new.iter().map(|piece| (piece.place, piece)).collect();
        let renumber = |piece: &Piece| {
            let (pos, nth) = piece.place;
            let same =
                relocation.cell(pos).and_then(|pos| by_place.get(&(pos, nth)).copied()).unwrap_or(piece);
            Renumbered { number: same.number, body: (piece.body == piece.number).then_some(same.body) }
        };
        Self { relocation, pieces: old.iter().map(renumber).collect(), starts_selected }
    }

    /// Moves that cannot be read stay as they are.
    pub fn rewrite(&self, text: &str) -> String {
        // Moves that name a single part of a body depend on each part's own number.
        let names_parts = Cell::new(false);
        moves::rewrite(text, |input| {
            if let Input::Select(old) = input
                && self.pieces.get(old as usize).is_some_and(|piece| piece.body.is_none())
            {
                names_parts.set(true);
            }
            vec![input]
        });
        let number = |old: u32| {
            let piece = self.pieces.get(old as usize);
            piece.map_or(old, |piece| piece.body.filter(|_| !names_parts.get()).unwrap_or(piece.number))
        };
        let first = (self.starts_selected && number(0) != 0).then(|| Input::Select(number(0)));
        let rewritten = moves::rewrite(text, |input| match input {
            Input::Select(old) => vec![Input::Select(number(old))],
            Input::Restart => [input].into_iter().chain(first).collect(),
            _ => vec![self.relocated(input).unwrap_or(input)],
        });
        match (rewritten, first) {
            (None, _) => text.into(),
            (Some(moves), Some(first))
                if !moves.trim_start().starts_with('[') && !moves.trim().is_empty() =>
            {
                moves::write([(first, false)]) + &moves
            }
            // The piece that the moves begin with has become the one that is selected anyway.
            (Some(moves), Some(_)) => moves.strip_prefix("[0]").unwrap_or(&moves).into(),
            (Some(moves), None) => moves,
        }
    }

    /// `None` for an input that names no direction, and no cell that is left.
    fn relocated(&self, input: Input) -> Option<Input> {
        let cell = |x: u16, y: u16| {
            let pos = self.relocation.cell(Pos::new(x.into(), y.into()))?;
            u16::try_from(pos.x).ok().zip(u16::try_from(pos.y).ok())
        };
        match input {
            Input::Go(dir) => Some(Input::Go(self.relocation.dir(dir))),
            Input::Click { x, y } => cell(x, y).map(|(x, y)| Input::Click { x, y }),
            Input::RightClick { x, y } => cell(x, y).map(|(x, y)| Input::RightClick { x, y }),
            Input::Choose { x, y, choice } => cell(x, y).map(|(x, y)| Input::Choose { x, y, choice }),
            Input::Drag { x, y, dir } => {
                cell(x, y).map(|(x, y)| Input::Drag { x, y, dir: self.relocation.dir(dir) })
            }
            _ => None,
        }
    }
}

struct Piece {
    number: u32,
    /// The number that stands for its body.
    body: u32,
    /// The cell that the map gives it, and how many pieces in that cell come before it.
    place: (Pos, usize),
}

/// A level's pieces in order, and whether the first starts selected.
fn pieces(level: &Level, mods: &ModFiles) -> Option<(Vec<Piece>, bool)> {
    let mut engine = Engine::load(&Arc::new(level.clone()), mods).ok()?;
    let mut places = BTreeMap::new();
    {
        // The places are taken before the `start` hooks, which may move the pieces.
        let (world, mut counts) = (engine.world(), BTreeMap::new());
        for id in world.tagged(engine.book().selection?.kind) {
            let pos = world.grid.pos(world[id].cell?);
            places.insert(id, (pos, *counts.entry(pos).and_modify(|count| *count += 1).or_insert(0)));
        }
    }
    engine.begin(level).ok()?;
    let bodies = engine.piece_numbers();
    let piece = |(id, number)| {
        Some(Piece { number, body: bodies.get(id).copied().unwrap_or(number), place: *places.get(id)? })
    };
    let pieces = engine.pieces().iter().zip(0..).map(piece).collect::<Option<_>>()?;
    Some((pieces, engine.first_selection().is_some()))
}
