//! The sky and all of the board that stands still. It is kept, and only the cells that change are drawn again.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::View;
use crate::game::{Scene, Sprite};
use crate::render::board::{Animation, Still, Tiles, draw_scene, reach};
use crate::render::raster::{Area, Pixel};
use crate::render::widgets::{Ui, Unit, Viewport, sky};
use crate::rules::look::Features;

/// With more cells to redraw than this, all is drawn afresh.
const MAX_DIRTY_AREAS: usize = 200;

#[derive(Default)]
pub struct Backdrop {
    of: Option<BackdropKey>,
    is_unwalled: bool,
    pixels: Vec<Pixel>,
}

/// What a backdrop is a picture of.
struct BackdropKey {
    /// The window and the arena.
    places: ([Area; 2], Unit),
    viewport: Viewport,
    scene: Scene,
    /// What it moves is left out.
    animation: Option<Rc<Animation>>,
    idle: Option<Duration>,
}

impl Backdrop {
    pub fn draw(&mut self, ui: &mut Ui, tiles: &mut Tiles, view: &View) {
        let (window, arena) = (ui.canvas.area(), ui.hit_map.arena);
        let (Some(scene), Some(viewport)) = (view.scene, ui.hit_map.grid) else {
            return sky::draw(ui, window);
        };
        let (animation, idle) = (view.motion.map(|motion| motion.animation.clone()), view.idle_time());
        let subject = BackdropKey {
            places: ([window, arena], ui.unit),
            viewport,
            scene: scene.clone(),
            animation,
            idle,
        };
        let is_moving = |sprite: &Sprite| subject.animation.as_ref().is_some_and(|it| it.moves(sprite));
        let (still, areas) = match self.of.take().and_then(|old| old.differences(&subject)) {
            Some(areas) => {
                ui.canvas.pixels().copy_from_slice(&self.pixels);
                (Still { scene, viewport, idle, is_unwalled: self.is_unwalled }, areas)
            }
            None => (Still::new(scene, viewport, idle), vec![window]),
        };
        for &area in &areas {
            ui.canvas.clip(area);
            sky::draw(ui, window);
            ui.canvas.clip(area.overlap(arena));
            draw_scene(&mut ui.canvas, tiles, ui.theme, still, is_moving);
        }
        ui.canvas.clip(window);
        if !view.camera.is_gliding {
            self.keep(ui, &areas);
            (self.is_unwalled, self.of) = (still.is_unwalled, Some(subject));
        }
    }

    fn keep(&mut self, ui: &mut Ui, areas: &[Area]) {
        let (stride, drawn) = (ui.canvas.area().width, ui.canvas.pixels());
        self.pixels.resize(drawn.len(), Pixel::default());
        for area in areas.iter().filter(|area| area.width > 0) {
            for start in (area.y..area.bottom()).map(|y| (y * stride + area.x) as usize) {
                let row = start..start + area.width as usize;
                self.pixels[row.clone()].copy_from_slice(&drawn[row]);
            }
        }
    }
}

impl BackdropKey {
    /// The parts of the window in which another's picture may differ. `None` for all of it.
    fn differences(&self, new: &Self) -> Option<Vec<Area>> {
        let (viewport, [window, arena]) = (new.viewport, new.places.0);
        let (before, after) = (&self.scene, &new.scene);
        let is_same_board = Arc::ptr_eq(&before.floor, &after.floor)
            && (&before.thin_walls, before.rim, before.is_open)
                == (&after.thin_walls, after.rim, after.is_open);
        if (self.places, self.viewport) != (new.places, viewport) || !is_same_board {
            return None;
        }
        let (reach, is_upright) = (reach(before).max(reach(after)), viewport == viewport.upright());
        let whole = Area::new(0, 0, after.width as i32, after.height as i32);
        let seen = if is_upright { viewport.cells_in(arena).inset(-reach - 1, -reach - 1) } else { whole };
        let is_seen = |sprite: &&Sprite| seen.contains((sprite.pos.x, sprite.pos.y));

        let mut sprites = Vec::new();
        for y in before.sprites.rows_unlike(&after.sprites).filter(|y| (seen.y..seen.bottom()).contains(y)) {
            for (own, other) in [(before, after), (after, before)] {
                let cells = own.sprites.span(seen.x..seen.right(), y).chunk_by(|a, b| a.pos == b.pos);
                sprites.extend(cells.filter(|cell| *cell != other.sprites.at(cell[0].pos)).flatten());
            }
        }
        if self.animation.as_ref().map(Rc::as_ptr) != new.animation.as_ref().map(Rc::as_ptr) {
            for Self { scene, animation, .. } in [self, new] {
                let cells = animation.iter().flat_map(|animation| animation.cells());
                sprites.extend(cells.flat_map(|pos| scene.sprites.at(pos)).filter(is_seen));
            }
        }
        if self.idle != new.idle {
            sprites.extend(after.sprites.having(Features::IDLE).filter(is_seen));
        }
        // Walls shape the rim and the shadows. A turned scene costs its whole size each time that it is drawn.
        if sprites.iter().any(|sprite| sprite.look.has(Features::WALL) || !is_upright) {
            return None;
        }
        let mut cells: Vec<_> = sprites.iter().map(|sprite| sprite.pos).collect();
        cells.sort_unstable();
        cells.dedup();
        let spill = reach * viewport.tile;
        let areas: Vec<_> =
            cells.iter().map(|&pos| viewport.cell(pos).inset(-spill, -spill).overlap(window)).collect();
        let size = |area: &Area| i64::from(area.width) * i64::from(area.height);
        (areas.len() <= MAX_DIRTY_AREAS && areas.iter().map(size).sum::<i64>() < size(&window))
            .then_some(areas)
    }
}
