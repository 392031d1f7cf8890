//! What a position looks like, with no trace of the rules that led to it.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::{Game, Status, ThingInfo};
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::look::{Features, Look, Mood, Rim};
use crate::rules::traits::WALL;
use crate::rules::{Engine, Shown};
use crate::world::{Cell, Dir, Orientation, Pos, Tag, ThinWall, ThingId, World};

/// Everything needed to draw a board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: usize,
    pub height: usize,
    /// Row by row: whether the cell is part of the level, and not the blank around its walls.
    pub floor: Vec<bool>,
    /// Bottom layer first. Things that look alike usually share one `Arc`.
    pub sprites: Vec<Sprite>,
    /// What their looks have between them.
    pub features: Features,
    pub thin_walls: Vec<ThinWall>,
    /// A line that a mod wants round the floor, in place of the plain edge.
    pub rim: Option<Rim>,
    /// Things can step off its edge.
    pub is_open: bool,
    /// What the mods put in the panel: counters, which have a label, and lines of text.
    pub readouts: Vec<(Option<String>, String)>,
}

/// One look in one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// `None` for a look that belongs to the cell itself.
    pub thing: Option<ThingId>,
    /// The body that the thing is a part of.
    pub body: Option<ThingId>,
    pub pos: Pos,
    /// Higher layers are drawn later. Solid things default to 10, others to 0.
    pub layer: i32,
    pub look: Arc<Look>,
}

impl Scene {
    /// A game's board with some looks on it.
    pub(super) fn of(game: &Game, looks: Vec<Shown>) -> Result<Self, Problem> {
        let readouts = game.engine.readouts()?;
        let blank = (!game.engine.book().open_rim).then(|| blank_cells(&game.engine.world()));
        let last = game.history.played.last().filter(|_| game.steps() > 0);
        let mood = match game.status() {
            Status::Won(_) => Mood::Won,
            Status::Lost(_) => Mood::Lost,
            Status::Playing if last.is_some_and(|played| played.pushed) => Mood::Pushing,
            Status::Playing => Mood::Calm,
        };
        let heading = last.and_then(|played| {
            if let Input::Go(dir) = played.entry.input { Some(game.seen_as.dir(dir)) } else { None }
        });
        Ok(Self { readouts, ..Self::of_board(&game.engine, &game.level, looks, blank, (mood, heading)) })
    }

    /// With its cells turned. The looks stay upright, so this suits only rules in which none points anywhere.
    pub fn turned(&self, orientation: Orientation) -> Self {
        let (size, (width, height)) =
            ((self.width, self.height), orientation.size((self.width, self.height)));
        let was_floor = |at: usize| {
            let pos =
                orientation.undone().pos(Pos::new((at % width) as i32, (at / width) as i32), (width, height));
            self.floor[pos.y as usize * self.width + pos.x as usize]
        };
        let mut turned =
            Self { width, height, floor: (0..width * height).map(was_floor).collect(), ..self.clone() };
        turned.sprites.iter_mut().for_each(|sprite| sprite.pos = orientation.pos(sprite.pos, size));
        turned.thin_walls.iter_mut().for_each(|wall| {
            *wall = ThinWall { pos: orientation.pos(wall.pos, size), side: orientation.dir(wall.side) }
        });
        turned
    }

    /// Each kind of thing in it, with a picture of the first.
    pub fn legend(&self, game: &Game) -> Vec<(String, Self)> {
        let mut legend: Vec<(String, Self)> = Vec::new();
        let (world, mut seen) = (game.engine.world(), FxHashSet::default());
        for thing in self.sprites.iter().rev().filter_map(|sprite| sprite.thing) {
            let Some(info) = seen.insert(world[thing].kind).then(|| ThingInfo::of(&world, thing)).flatten()
            else {
                continue;
            };
            let own = self.sprites.iter().filter(|sprite| sprite.thing == Some(thing));
            let sprites = own.map(|sprite| Sprite { pos: Pos::new(0, 0), ..sprite.clone() }).collect();
            legend.push((
                info.kind().into(),
                Self {
                    width: 1,
                    height: 1,
                    floor: vec![true],
                    sprites,
                    features: self.features,
                    ..Self::default()
                },
            ));
        }
        legend
    }

    /// A board alone, perhaps with some of its cells left blank.
    pub(super) fn of_board(
        engine: &Engine,
        level: &Level,
        looks: Vec<Shown>,
        blank: Option<Vec<bool>>,
        (mood, heading): (Mood, Option<Dir>),
    ) -> Self {
        let world = engine.world();
        let blank = blank.unwrap_or_else(|| vec![false; world.grid.size()]);
        let features = looks.iter().map(|shown| shown.look.features()).collect();
        let visible = looks.into_iter().filter(|shown| !blank[shown.cell.index()]);
        let sprites = visible.map(|shown| Sprite {
            thing: shown.thing,
            body: shown.body,
            pos: world.grid.pos(shown.cell),
            layer: shown.layer,
            look: if shown.look.has(Features::MOOD) {
                Arc::new(shown.look.in_mood(mood, heading))
            } else {
                shown.look
            },
        });
        Self {
            width: world.grid.width(),
            height: world.grid.height(),
            floor: world
                .grid
                .cells()
                .map(|cell| !blank[cell.index()] && !world.ground(cell).has(Tag::OUTSIDE))
                .collect(),
            sprites: sprites.collect(),
            features,
            thin_walls: level.puzzle.thin_walls.clone(),
            rim: engine.book().rim,
            is_open: engine.book().open_rim,
            readouts: Vec::new(),
        }
    }

    /// How long the picture stays as it is after it has idled for some time, if it ever changes.
    pub fn idle_wait(&self, time: Duration) -> Option<Duration> {
        if !self.features.has(Features::IDLE) {
            return None;
        }
        let idlers = self.sprites.iter().filter(|sprite| sprite.look.has(Features::IDLE));
        idlers.filter_map(|sprite| sprite.look.idle_wait(time)).min()
    }
}

/// By cell: whether it lies in a walled-off region with nothing in it, such as the margin of a map.
fn blank_cells(world: &World) -> Vec<bool> {
    let is_open = |cell: Cell| !world.tags_at(cell).has(WALL) && !world.ground(cell).has(Tag::OUTSIDE);
    let mut blank = vec![false; world.grid.size()];
    world.grid.cells().for_each(|cell| blank[cell.index()] = is_open(cell));
    let mut reached: Vec<_> =
        world.things().filter(|&id| world[id].kind != WALL).filter_map(|id| world[id].cell).collect();
    while let Some(cell) = reached.pop() {
        if std::mem::take(&mut blank[cell.index()]) {
            reached.extend(
                Dir::ALL.into_iter().filter_map(|dir| world.grid.cell(world.grid.pos(cell).next(dir))),
            );
        }
    }
    blank
}
