//! The screen on which a level is played.

use std::rc::Rc;

use super::advice::{self, AdviceView};
use super::animation::Animation;
use super::area::Area;
use super::cards::{self, ErrorCard, PageCard};
use super::grid::{Camera, Viewport, middle_of};
use super::hit_map::{HitMap, Target};
use super::inspector::{self, Inspection};
use super::layout::{Layout, Unit};
use super::motion::{self, Motion};
use super::panel::{self, Panel};
use super::stamp::Pixel;
use super::tiles::Tiles;
use super::toolbar::{self, Toolbar};
use super::ui::{Controls, Ui};
use super::{Frame, Renderer, board, palette, sky};
use crate::controls::Topic;
use crate::game::{Scene, Sprite, Status};
use crate::problem::Problem;
use crate::world::Pos;

/// An open text, from the first word to show to its end.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub topic: Topic,
    pub text: &'a str,
}

/// What the player has picked up or points at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    /// The cell of the box or the player that is to be sent somewhere.
    pub lifted: Option<Pos>,
    /// Where it can get to.
    pub reachable: Vec<Pos>,
    pub cursor: Option<Pos>,
}

/// Everything that one frame of a level shows.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// `None` while there has been no good version of the level.
    pub scene: Option<&'a Scene>,
    /// The way to that scene. An animation must always come with the same scene.
    pub motion: Option<Motion<'a>>,
    pub camera: Camera,
    pub panel: &'a Panel,
    pub toolbar: Toolbar,
    pub error: Option<&'a Problem>,
    /// An error takes its place.
    pub page: Option<Page<'a>>,
    /// `None` while the inspector is closed.
    pub inspection: Option<&'a Inspection<'a>>,
    pub advice: Option<&'a AdviceView>,
    pub aim: Option<&'a Aim>,
    /// A passing remark. It takes the place of the advice's tip.
    pub notice: Option<&'a str>,
}

impl<'a> View<'a> {
    /// A whole board at rest, and its panel.
    pub fn of(scene: Option<&'a Scene>, panel: &'a Panel) -> Self {
        Self {
            scene,
            motion: None,
            camera: Camera::default(),
            panel,
            toolbar: Toolbar::default(),
            error: None,
            page: None,
            inspection: None,
            advice: None,
            aim: None,
            notice: None,
        }
    }
}

/// All that stands still during an animation, so that its later frames start as a copy.
#[derive(Default)]
pub struct Backdrop {
    of: Option<(Rc<Animation>, Placing, Panel)>,
    pixels: Vec<Pixel>,
    targets: Vec<(Area, Target)>,
}

/// The window, the stage, the arena and the board.
type Placing = ([Area; 3], Unit, Option<Viewport>);

impl Renderer {
    /// Draws a level over the whole of a frame.
    pub fn draw_level(&mut self, frame: &mut Frame, controls: Controls, view: &View) -> HitMap {
        // A win or a loss is told once the board shows it.
        let in_suspense = view.motion.map(|_| Panel { status: Status::Playing, ..view.panel.clone() });
        let view = &View { panel: in_suspense.as_ref().unwrap_or(view.panel), ..*view };
        let mut ui = Ui::new(frame, &mut self.typesetter, controls);
        let mut layout = Layout::new(ui.canvas.area(), ui.unit);
        let inspector = view.inspection.map(|inspection| (layout.cut_inspector(), inspection));
        let card = view.error.map(|problem| ErrorCard::new(&ui, problem, &layout, view.scene.is_some()));
        let page = view.page.filter(|_| card.is_none()).map(|page| PageCard::new(&ui, page, &layout));
        let top = card.as_ref().map(ErrorCard::area).or(page.as_ref().map(|page| page.area));
        let room = layout.board_room(top);
        ui.drawn.grid = view
            .scene
            .map(|scene| Viewport::fit(scene.width, scene.height, room, ui.unit).under(view.camera));
        ui.drawn.arena = layout.arena(top);
        if ui.drawn.grid.is_some_and(Viewport::overflows) {
            ui.drawn.arena.height -= ui.px(10).min(ui.drawn.arena.height);
        }

        self.backdrop.draw(&mut ui, &mut self.tiles, &layout, view);
        draw_over_board(&mut ui, &mut self.tiles, view);
        if let Some((area, inspection)) = inspector {
            inspector::draw(&mut ui, area, inspection);
        }
        if matches!(view.panel.status, Status::Lost(_)) {
            ui.canvas.frame(layout.stage, ui.px(6), palette::DANGER);
        }
        toolbar::draw(&mut ui, layout.toolbar(), view.toolbar);
        if let Some(advice) = view.advice.filter(|_| top.is_none()) {
            advice::draw_badges(&mut ui, layout.stage, &advice.badges);
        }
        if let Some(card) = card {
            card.draw(&mut ui);
        }
        if let Some(page) = page {
            page.draw(&mut ui);
        }
        if let Some(notice) = view.notice {
            cards::toast(&mut ui, layout.arena(None), notice, palette::EDGE);
        } else if let Some(tip) = view.advice.and_then(|advice| advice.tip.as_ref()) {
            advice::draw_tip(&mut ui, layout.arena(None), tip);
        }
        ui.drawn
    }
}

impl Backdrop {
    fn draw(&mut self, ui: &mut Ui, tiles: &mut Tiles, layout: &Layout, view: &View) {
        let placing = ([ui.canvas.area(), layout.stage, ui.drawn.arena], ui.unit, ui.drawn.grid);
        let animation = view.motion.map(|motion| motion.animation);
        if let (Some(animation), Some((kept, placed, panel))) = (animation, &self.of)
            && Rc::ptr_eq(animation, kept)
            && (placing, view.panel) == (*placed, panel)
        {
            ui.canvas.pixels().copy_from_slice(&self.pixels);
            return ui.drawn.targets.clone_from(&self.targets);
        }
        sky::draw(ui, layout.stage);
        if let (Some(scene), Some(grid)) = (view.scene, ui.drawn.grid) {
            let is_moving = |sprite: &Sprite| animation.is_some_and(|animation| animation.moves(sprite));
            ui.canvas.clip(ui.drawn.arena);
            board::draw(&mut ui.canvas, tiles, scene, grid, is_moving);
            ui.canvas.clip(ui.canvas.area());
        }
        panel::draw(ui, layout.panel, view.panel, view.scene.map_or(&[], |scene| &scene.readouts));
        let worth_keeping = animation.filter(|_| !view.camera.is_gliding);
        self.of = worth_keeping.map(|animation| (animation.clone(), placing, view.panel.clone()));
        if self.of.is_some() {
            ui.canvas.pixels().clone_into(&mut self.pixels);
            self.targets.clone_from(&ui.drawn.targets);
        }
    }
}

fn draw_over_board(ui: &mut Ui, tiles: &mut Tiles, view: &View) {
    let Some(grid) = ui.drawn.grid else { return };
    ui.canvas.clip(ui.drawn.arena);
    match (view.motion, view.advice) {
        (Some(motion), _) => motion::draw(&mut ui.canvas, tiles, grid, motion),
        (None, Some(advice)) => advice::draw_marks(ui, grid, advice),
        (None, None) => {}
    }
    if let Some(aim) = view.aim {
        let in_sight = grid.cells_in(ui.drawn.arena);
        for &pos in aim.reachable.iter().filter(|pos| in_sight.contains((pos.x, pos.y))) {
            ui.canvas.fill_circle(grid.pixel_at(middle_of(pos)), grid.share(13) as f32, palette::SHADE);
            ui.canvas.fill_circle(grid.pixel_at(middle_of(pos)), grid.share(10) as f32, palette::ACCENT);
        }
        for (pos, color) in [(aim.lifted, palette::ACCENT), (aim.cursor, palette::TEXT)] {
            pos.into_iter().for_each(|pos| ui.canvas.frame(grid.cell(pos), grid.share(5), color));
        }
    }
    if let Some(cell) = view.inspection.and_then(|inspection| inspection.cell) {
        ui.canvas.frame(grid.cell(cell), ui.px(2), palette::POINTED);
    }
    ui.canvas.clip(ui.canvas.area());
}
