//! Tells from a game's declarations whether it is classic Sokoban.

use super::board::{Board, WALL};
use crate::game::{Game, Status};
use crate::rules::traits::{CONTROLLED, PUSHABLE, PUSHES, SLIDES, SOLID};
use crate::world::{Cell, Cover, Dir, Pos, Tag, Thing};

/// The part that a thing plays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Player,
    Box,
    Goal,
    Wall,
    Scenery,
}

impl Role {
    /// `None` for a thing that classic Sokoban does not have.
    fn of(thing: &Thing, cover: &Cover) -> Option<Self> {
        let [solid, controlled, pushes, pushable, slides] =
            [SOLID, CONTROLLED, PUSHES, PUSHABLE, SLIDES].map(|tag| thing.tags.has(tag));
        let (cargo, target) = (thing.tags.meets(&cover.with), thing.tags.meets(&cover.target));
        match (solid, controlled, pushable, cargo, target) {
            (true, true, false, false, false) if pushes && !slides => Some(Self::Player),
            (true, false, true, true, false) if !pushes && !slides => Some(Self::Box),
            (false, false, false, false, true) => Some(Self::Goal),
            (true, false, false, false, false) => Some(Self::Wall),
            (false, false, false, false, false) => Some(Self::Scenery),
            _ => None,
        }
    }
}

impl Board {
    /// A game's present position, if it is open and its rules declare exactly classic pushing.
    pub fn of(game: &Game) -> Option<Self> {
        if game.engine().book().is_plain() { Self::without_hooks(game) } else { None }
    }

    /// The same, were its hooks and pattern rules to do nothing.
    pub fn without_hooks(game: &Game) -> Option<Self> {
        let engine = game.engine();
        let (book, world) = (engine.book(), engine.world());
        let is_simple = !book.open_rim && book.selection.is_none() && book.objectives.len() == 1;
        if !is_simple || !engine.is_flat() || *game.status() != Status::Playing {
            return None;
        }
        let (cover, needed) = *engine.covers().first()?;
        let cast = world.things().map(|id| Some((Role::of(&world[id], cover)?, &world[id])));
        let cast: Vec<_> = cast.collect::<Option<_>>()?;
        let playing = |role| cast.iter().filter(move |part| part.0 == role).map(|part| part.1);

        // Suiting is equality of one field, so one box and one goal can stand for all.
        let (a_box, a_goal) = (playing(Role::Box).next()?, playing(Role::Goal).next()?);
        let all_suit = playing(Role::Box).all(|thing| cover.suits(thing, a_goal))
            && playing(Role::Goal).all(|goal| cover.suits(a_box, goal));

        let grid = &world.grid;
        let mut is_wall = vec![false; grid.size()];
        for cell in playing(Role::Wall).filter_map(|wall| wall.cell) {
            is_wall[cell.index()] = true;
        }
        let is_floor = |cell: &Cell| !is_wall[cell.index()] && !world.tags_at(*cell).has(Tag::OUTSIDE);
        let floor: Vec<_> = grid.cells().filter(is_floor).collect();
        let mut numbers = vec![WALL; grid.size()];
        for (cell, square) in floor.iter().zip(1..) {
            numbers[cell.index()] = square;
        }
        let square = |cell: Option<Cell>| cell.map_or(WALL, |cell| numbers[cell.index()]);

        // Things inside a wall, or two of a sort in one cell, are left to the real rules.
        let squares = |role| {
            let mut squares: Vec<_> = playing(role).map(|thing| square(thing.cell)).collect();
            squares.sort_unstable();
            (!squares.contains(&WALL) && squares.is_sorted_by(|a, b| a < b)).then_some(squares)
        };
        let (boxes, goals) = (squares(Role::Box)?, squares(Role::Goal)?);
        let [player] = squares(Role::Player)?[..] else { return None };
        let next = floor.iter().map(|&cell| Dir::ALL.map(|dir| square(grid.step(cell, dir))));
        if !all_suit || boxes.contains(&player) {
            return None;
        }
        Some(Self {
            next: std::iter::once([WALL; 4]).chain(next).collect(),
            places: std::iter::once(Pos::default()).chain(floor.iter().map(|&cell| grid.pos(cell))).collect(),
            goals,
            boxes,
            player,
            needed,
        })
    }
}
