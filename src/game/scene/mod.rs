//! What a position looks like, with no trace of the rules that led to it.

mod camera;
mod floor;
mod sprites;

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::{Game, Status, ThingInfo};
use crate::level::Level;
use crate::level::drawing::Region;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::look::{Features, Looks, Mood, Rim, Shown};
use crate::rules::{Display, Engine};
use crate::world::{Dir, Orientation, Pos, ThinWall};
use floor::Floor;
pub use sprites::{Sprite, Sprites};

/// Everything needed to draw a board. Its clones, and the next position's, share what is the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: usize,
    pub height: usize,
    /// Row by row: whether the cell is part of the level, and not the blank around its walls.
    pub floor: Arc<[bool]>,
    /// The floor and its rim are not drawn, so the background shows between the sprites.
    pub hides_floor: bool,
    pub sprites: Sprites,
    /// What their looks have between them.
    pub features: Features,
    pub thin_walls: Vec<ThinWall>,
    /// A line that a mod wants round the floor, in place of the plain edge.
    pub rim: Option<Rim>,
    /// Things can step off its edge.
    pub is_open: bool,
    /// The only part of the board that shows, if the rules have a camera.
    pub camera: Option<Region>,
    pub display: Display,
    /// What the mods put in the panel: counters, which have a label, and lines of text.
    pub readouts: Vec<(Option<String>, String)>,
}

/// What the last scene was made from, so that the next costs only the rows that have changed.
#[derive(Debug, Default)]
pub(super) struct SceneCache {
    looks: Looks,
    floor: Option<Floor>,
    sprites: Sprites,
    camera: Option<Region>,
}

impl Scene {
    /// A game's board with some looks on it.
    pub(super) fn of(
        game: &Game,
        looks: Looks,
        status: &Status,
        cache: &mut SceneCache,
    ) -> Result<Self, Problem> {
        let readouts = game.engine.readouts()?;
        let mut attempt = game.history.played.iter().rev().take(game.steps());
        let last = attempt.find(|played| played.input != Input::Tick);
        let mood = match status {
            Status::Won(_) => Mood::Won,
            Status::Lost(_) => Mood::Lost,
            Status::Playing if last.is_some_and(|played| played.pushed) => Mood::Pushing,
            Status::Playing => Mood::Calm,
        };
        let heading =
            last.and_then(
                |played| {
                    if let Input::Go(dir) = played.input { Some(game.seen_as.dir(dir)) } else { None }
                },
            );
        let hides_margin = !game.engine.book().open_rim;
        let scene = cache.scene(&game.engine, &game.level, looks, hides_margin, (mood, heading));
        cache.camera = camera::region(&scene, &game.engine, cache.camera);
        Ok(Self { readouts, camera: cache.camera, ..scene })
    }

    /// The scene with its cells turned. The looks stay upright, so this suits only rules in which none points anywhere.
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
        let moved = |sprite: &Sprite| Sprite { pos: orientation.pos(sprite.pos, size), ..sprite.clone() };
        turned.sprites = self.sprites.iter().map(moved).collect();
        for wall in &mut turned.thin_walls {
            *wall = ThinWall { pos: orientation.pos(wall.pos, size), side: orientation.dir(wall.side) };
        }
        turned
    }

    /// Each kind of thing in it, with a picture of the first.
    pub fn legend(&self, game: &Game) -> Vec<(String, Self)> {
        let mut legend: Vec<(String, Self)> = Vec::new();
        let (world, mut seen) = (game.engine.world(), FxHashSet::default());
        for sprite in self.sprites.layered(0..self.width as i32, 0..self.height as i32).into_iter().rev() {
            let Some(thing) = sprite.thing else { continue };
            if !seen.insert(world[thing].kind) {
                continue;
            }
            let Some(info) = ThingInfo::of(&world, thing) else { continue };
            let own = self.sprites.at(sprite.pos).iter().filter(|sprite| sprite.thing == Some(thing));
            let sprites = own.map(|sprite| Sprite { pos: Pos::new(0, 0), ..sprite.clone() }).collect();
            legend.push((
                info.kind().into(),
                Self {
                    width: 1,
                    height: 1,
                    floor: [true].into(),
                    hides_floor: self.hides_floor,
                    display: self.display,
                    sprites,
                    features: self.features,
                    ..Self::default()
                },
            ));
        }
        legend
    }

    /// How long the picture stays as it is after it has idled for some time, if it ever changes.
    pub fn idle_wait(&self, time: Duration) -> Option<Duration> {
        self.sprites.having(Features::IDLE).filter_map(|sprite| sprite.look.idle_wait(time)).min()
    }
}

impl SceneCache {
    /// A board alone, perhaps without what lies in the margin round its walls.
    pub fn scene(
        &mut self,
        engine: &Engine,
        level: &Level,
        looks: Looks,
        hides_margin: bool,
        (mood, heading): (Mood, Option<Dir>),
    ) -> Scene {
        let world = engine.world();
        let is_new = |&y: &usize| self.looks.get(y).is_none_or(|old| !Arc::ptr_eq(old, &looks[y]));
        let mut rows: Vec<_> = (0..looks.len()).filter(is_new).collect();
        if self.floor.as_mut().is_some_and(|floor| floor.follow(&world, &rows)) {
            rows.extend(self.sprites.rows_having(Features::MOOD));
            rows.sort_unstable();
            rows.dedup();
        } else {
            (self.floor, rows) = (None, (0..looks.len()).collect());
        }
        let floor = self.floor.get_or_insert_with(|| Floor::of(&world, hides_margin));
        let sprite = |&Shown { thing, body, cell, layer, ref look }: &Shown| Sprite {
            thing,
            body,
            pos: world.grid.pos(cell),
            layer,
            look: if look.has(Features::MOOD) { Arc::new(look.in_mood(mood, heading)) } else { look.clone() },
        };
        for y in rows {
            let visible = looks[y].iter().filter(|shown| !floor.is_margin(shown.cell));
            let features = visible.clone().map(|shown| shown.look.features()).collect();
            self.sprites.set_row(y, visible.map(sprite).collect(), features);
        }
        self.looks = looks;
        Scene {
            width: world.grid.width(),
            height: world.grid.height(),
            floor: floor.shown.clone(),
            hides_floor: engine.book().hides_floor,
            sprites: self.sprites.clone(),
            features: self.sprites.features(),
            thin_walls: level.puzzle.thin_walls.clone(),
            rim: engine.book().rim,
            is_open: engine.book().open_rim,
            camera: None,
            display: engine.book().display,
            readouts: Vec::new(),
        }
    }
}
