mod boards;
mod caching;
mod looks;
mod mending;
mod surroundings;
mod theme;
mod wrapping;

use std::sync::Arc;

use super::raster::{Area, Cache, Side, Stamp, mix};
use super::text::{Face, Style};
use super::theme::{Colors, Sizes};
use super::widgets::{Layout, TileLimits, Unit};
use super::*;
use crate::controls::{Keymap, Topic};
use crate::game::{Scene, Sprite, Status};
use crate::level::moves::Input;
use crate::problem::{Problem, Source};
use crate::rules::look::{Bitmap, Color, Figure, Look, Mark, Rim, Shape};
use crate::world::{Dir, Pos, ThinWall};

const RED: Color = [255, 0, 0, 255];
const BLUE: Color = [0, 0, 255, 255];
const WINDOW: (u32, u32, f32) = (640, 360, 1.0);

/// A drawn frame, with where its parts should be.
struct Picture {
    pixels: Vec<u8>,
    width: u32,
    layout: Layout,
    viewport: Viewport,
}

impl Picture {
    fn draw(renderer: &mut Renderer, view: &View, (width, height, scale): (u32, u32, f32)) -> Self {
        let mut pixels = vec![0; width as usize * height as usize * 4];
        let controls = Controls { keys: &Keymap::default(), pointer: None };
        let hits =
            renderer.draw_level(&mut Frame { pixels: &mut pixels, width, height, scale }, controls, view);
        let layout = layout(width as i32, height as i32, scale);
        let viewport = hits.grid.unwrap_or(Viewport::fit(0, 0, layout.stage, limits(&layout)));
        Self { pixels, width, layout, viewport }
    }

    fn of(view: &View) -> Self {
        Self::draw(&mut Renderer::default(), view, WINDOW)
    }

    fn of_scene(scene: &Scene) -> Self {
        Self::of(&view(scene, &Panel::default()))
    }

    fn pixel(&self, x: i32, y: i32) -> Color {
        self.pixels.as_chunks().0[(y * self.width as i32 + x) as usize]
    }

    /// The pixel some hundredths of a cell from the board's top left corner.
    fn on_board(&self, x: i32, y: i32) -> Color {
        let Viewport { area, tile, .. } = self.viewport;
        self.pixel(area.x + x * tile / 100, area.y + y * tile / 100)
    }

    fn within(&self, area: Area) -> Vec<Color> {
        (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| self.pixel(x, y))).collect()
    }

    fn count(&self, area: Area, color: Color) -> usize {
        self.within(area).into_iter().filter(|&pixel| pixel == color).count()
    }
}

fn view<'a>(scene: &'a Scene, panel: &'a Panel) -> View<'a> {
    View::of(Some(scene), panel)
}

fn layout(width: i32, height: i32, scale: f32) -> Layout {
    let window = Area::new(0, 0, width, height);
    let sizes = Sizes::default();
    let unit = Unit::of(window, scale, &sizes);
    Layout::with_panel(window, Side::Top, unit.px(sizes.bar_height).min(height / 3), unit, &sizes)
}

fn limits(layout: &Layout) -> TileLimits {
    TileLimits::new(layout.unit, &Sizes::default())
}

fn colors() -> Colors {
    Colors::default()
}

fn mark(figure: Figure) -> Mark {
    Mark { color: RED, ..Mark::of(figure) }
}

fn shape(shape: Shape) -> Mark {
    mark(Figure::Shape(shape))
}

fn bitmap(width: u32, height: u32, colors: &[Color]) -> Mark {
    let pixels = colors.iter().copied().cycle().take((width * height) as usize).collect();
    mark(Figure::Bitmap(Arc::new(Bitmap { width, height, pixels })))
}

/// Changes a scene's sprites, which come as one reads.
fn edit(scene: &mut Scene, change: impl FnOnce(&mut [Sprite])) {
    let mut sprites: Vec<_> = scene.sprites.iter().cloned().collect();
    change(&mut sprites);
    scene.sprites = sprites.into_iter().collect();
}

/// A floor with the same mark in some cells, each under an `Arc` of its own.
fn scene(width: usize, height: usize, mark: &Mark, cells: &[(i32, i32)]) -> Scene {
    let sprite = |&(x, y): &(i32, i32)| Sprite {
        thing: None,
        body: None,
        pos: Pos::new(x, y),
        layer: 0,
        look: Arc::new(Look::new(vec![mark.clone()])),
    };
    let sprites = cells.iter().map(sprite).collect();
    let features = Look::new(vec![mark.clone()]).features();
    Scene { width, height, floor: vec![true; width * height].into(), sprites, features, ..Scene::default() }
}

fn every_figure() -> Vec<Mark> {
    let others = [
        mark(Figure::Polygon(vec![(-50, -50), (50, 0), (-20, 50)])),
        mark(Figure::Text("ñ7".into())),
        bitmap(2, 2, &[RED, BLUE, BLUE]),
    ];
    Shape::NAMED.iter().map(|&(_, named)| shape(named)).chain(others).collect()
}

fn problem(message: &str) -> Problem {
    Source::new("mods/ice.lua", "one\ntwo(").problem(2, message).advise("close the bracket")
}
