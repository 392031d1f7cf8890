//! A scene in, pixels out.

mod advice;
mod area;
mod board;
mod cache;
mod canvas;
mod cards;
mod hints;
mod inspector;
mod layout;
mod marks;
mod move_list;
mod palette;
mod panel;
mod shapes;
mod sky;
mod stamp;
mod strings;
#[cfg(test)]
mod tests;
mod text;
mod tiles;
mod ui;

use crate::game::{Scene, Status};
use crate::problem::Problem;
use crate::world::Pos;
use canvas::Canvas;
use cards::{ErrorCard, PageCard};
use layout::{Grid, Layout};
use text::Typesetter;
use tiles::Tiles;
use ui::Ui;

pub use advice::{Advice, Badge, Remark, Solvability, Tip};
pub use inspector::Inspection;
pub use layout::SCALES;
pub use panel::Panel;

/// The picture to draw into.
pub struct Frame<'a> {
    /// RGBA8, row by row. Every pixel is overwritten with an opaque one.
    pub pixels: &'a mut [u8],
    pub width: u32,
    pub height: u32,
    /// Pixels to a logical point.
    pub scale: f32,
}

/// A text that is opened on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Notes,
    Spoiler,
}

/// An open text, from the first word to show to its end.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub topic: Topic,
    pub text: &'a str,
}

/// What only drawing a frame tells.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    board: Option<Grid>,
    /// How many bytes at the end of the page's text did not fit.
    pub left_over: usize,
}

impl Drawn {
    /// The cell of the board that shows at a pixel.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<Pos> {
        self.board?.cell_at(x, y)
    }
}

/// Everything that one frame shows.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// `None` while there has been no good version of the level.
    pub scene: Option<&'a Scene>,
    pub panel: &'a Panel,
    pub error: Option<&'a Problem>,
    /// An error takes its place.
    pub page: Option<Page<'a>>,
    /// `None` while the inspector is closed.
    pub inspection: Option<&'a Inspection<'a>>,
    pub advice: &'a Advice,
    /// A passing remark. It takes the place of the advice's tip.
    pub notice: Option<&'a str>,
}

/// Draws frames. It holds only caches, so a picture never depends on the ones before it.
#[derive(Default)]
pub struct Renderer {
    tiles: Tiles,
    typesetter: Typesetter,
}

impl Renderer {
    /// Draws a view over the whole of a frame.
    pub fn draw(&mut self, frame: &mut Frame, view: &View) -> Drawn {
        let canvas = Canvas::new(frame.pixels, frame.width, frame.height);
        let mut layout = Layout::new(canvas.area(), frame.scale);
        let inspector = view.inspection.map(|inspection| (layout.cut_inspector(), inspection));
        let mut ui = Ui::new(canvas, &mut self.typesetter, layout.unit);
        sky::draw(&mut ui, layout.stage);

        let card = view.error.map(|problem| ErrorCard::new(&ui, problem, &layout, view.scene.is_some()));
        let page = view.page.filter(|_| card.is_none()).map(|page| PageCard::new(&ui, page, &layout));
        let board = view.scene.map(|scene| {
            let room =
                layout.board_room(card.as_ref().map(ErrorCard::area).or(page.as_ref().map(|page| page.area)));
            let grid = Grid::fit(scene.width, scene.height, room, layout.unit);
            board::draw(&mut ui.canvas, &mut self.tiles, scene, grid);
            advice::draw_marks(&mut ui, grid, view.advice);
            if let Some(cell) = view.inspection.and_then(|inspection| inspection.cell) {
                ui.canvas.frame(grid.cell(cell), ui.px(2), palette::POINTED);
            }
            grid
        });
        panel::draw(&mut ui, layout.panel, view.panel, view.scene.map_or(&[], |scene| &scene.readouts));
        if let Some((area, inspection)) = inspector {
            inspector::draw(&mut ui, area, inspection);
        }
        if matches!(view.panel.status, Status::Lost(_)) {
            ui.canvas.frame(layout.stage, ui.px(6), palette::DANGER);
        }
        if let Some(badge) = view.advice.badge.as_ref().filter(|_| card.is_none() && page.is_none()) {
            advice::draw_badge(&mut ui, layout.stage, badge);
        }
        if let Some(card) = card {
            card.draw(&mut ui);
        }
        if let Some(page) = &page {
            page.draw(&mut ui);
        }
        if let Some(notice) = view.notice {
            cards::toast(&mut ui, layout.stage, notice, palette::EDGE);
        } else if let Some(tip) = &view.advice.tip {
            advice::draw_tip(&mut ui, layout.stage, tip);
        }
        Drawn { board, left_over: page.map_or(0, |page| page.left_over) }
    }
}
