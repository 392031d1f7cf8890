//! A scene in, pixels out.

mod area;
mod board;
mod cache;
mod canvas;
mod cards;
mod layout;
mod marks;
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
use canvas::Canvas;
use cards::ErrorCard;
use layout::{Grid, Layout};
use text::Typesetter;
use tiles::Tiles;
use ui::Ui;

pub use layout::SCALES;

/// The picture to draw into.
pub struct Frame<'a> {
    /// RGBA8, row by row. Every pixel is overwritten with an opaque one.
    pub pixels: &'a mut [u8],
    pub width: u32,
    pub height: u32,
    /// Pixels to a logical point.
    pub scale: f32,
}

/// What is said beside the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    pub title: String,
    pub author: String,
    pub notes: String,
    /// The level's place in its file, from 1.
    pub number: usize,
    /// How many levels the file has.
    pub count: usize,
    pub moves: usize,
    pub pushes: usize,
    pub status: Status,
}

/// Everything that one frame shows.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// `None` while there has been no good version of the level.
    pub scene: Option<&'a Scene>,
    pub panel: &'a Panel,
    pub error: Option<&'a Problem>,
    /// A passing remark.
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
    pub fn draw(&mut self, frame: &mut Frame, view: &View) {
        let canvas = Canvas::new(frame.pixels, frame.width, frame.height);
        let layout = Layout::new(canvas.area(), frame.scale);
        let mut ui = Ui::new(canvas, &mut self.typesetter, layout.unit);
        sky::draw(&mut ui, layout.stage);

        let card = view.error.map(|problem| ErrorCard::new(&ui, problem, &layout, view.scene.is_some()));
        if let Some(scene) = view.scene {
            let room = layout.board_room(card.as_ref().map(ErrorCard::area));
            let grid = Grid::fit(scene.width, scene.height, room, layout.unit);
            board::draw(&mut ui.canvas, &mut self.tiles, scene, grid);
        }
        panel::draw(&mut ui, layout.panel, view.panel);
        if matches!(view.panel.status, Status::Lost(_)) {
            ui.canvas.frame(layout.stage, ui.px(4), palette::DANGER);
        }
        if let Some(card) = card {
            card.draw(&mut ui);
        }
        if let Some(notice) = view.notice {
            cards::toast(&mut ui, layout.stage, notice);
        }
    }
}
