//! The screen on which a level is played.

pub mod advice;
mod arrangement;
mod backdrop;
mod bar;
pub mod inspector;
mod lesson;
pub mod panel;
pub mod picker;
pub mod toolbar;

use std::time::Duration;

use crate::game::{Scene, Status};
use crate::language::t;
use crate::problem::Problem;
use crate::render::board::{Motion, Tiles, draw_motion};
use crate::render::raster::{Area, Side};
use crate::render::widgets::{Camera, ErrorCard, Layout, Page, PageCard, Ui, Viewport, cards, middle_of};
use crate::world::Pos;
use advice::{AdviceView, Label};
use arrangement::Arrangement;
pub use backdrop::Backdrop;
use inspector::Inspection;
use lesson::Lesson;
use panel::{Panel, Readout};
use picker::Picker;
use toolbar::Toolbar;

/// The largest side of a cell of a board that is drawn alone, in points.
const LARGEST_LONE_TILE: i32 = 240;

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
    /// How long the looks have idled. With `None` they are still.
    pub idle: Option<Duration>,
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
    pub picker: Option<&'a Picker>,
    /// A passing remark. It takes the place of the advice's tip.
    pub notice: Option<&'a str>,
    /// What screen readers get in place of the scene's readouts.
    pub announced_readouts: Option<&'a [Readout]>,
    /// A badge for a clock that has stopped.
    pub stopped_clock: Option<&'a Label>,
}

impl<'a> View<'a> {
    /// A whole board at rest, and its panel.
    pub fn of(scene: Option<&'a Scene>, panel: &'a Panel) -> Self {
        Self {
            scene,
            motion: None,
            idle: None,
            camera: Camera::default(),
            panel,
            toolbar: Toolbar::default(),
            error: None,
            page: None,
            inspection: None,
            advice: None,
            aim: None,
            picker: None,
            notice: None,
            announced_readouts: None,
            stopped_clock: None,
        }
    }

    fn readouts(&self) -> &'a [Readout] {
        self.scene.map_or(&[], |scene| &scene.readouts)
    }

    /// The time of the idle frames. It stops during an animation, so that the backdrop can be kept.
    fn idle_time(&self) -> Option<Duration> {
        Some(self.idle?.saturating_sub(self.motion.map_or(Duration::ZERO, |motion| motion.time)))
    }
}

/// Draws a level over the whole of a frame.
pub fn draw(ui: &mut Ui, tiles: &mut Tiles, backdrop: &mut Backdrop, view: &View) {
    // A win or a loss is announced only once the board shows it.
    let in_suspense = view.motion.map(|_| Panel { status: Status::Playing, ..view.panel.clone() });
    let view = &View { panel: in_suspense.as_ref().unwrap_or(view.panel), ..*view };
    announce(ui, view);
    let Arrangement { layout, bar, lesson, inspector, lesson_column, toolbar_column } =
        Arrangement::new(ui, view);
    let card = view.error.map(|problem| ErrorCard::new(ui, problem, &layout, view.scene.is_some()));
    let page = view.page.filter(|_| card.is_none()).map(|page| PageCard::new(ui, page, &layout));
    let top = card.as_ref().map(ErrorCard::area).or(page.as_ref().map(|page| page.area));
    let room = layout.board_room(top);
    ui.hit_map.grid = view.scene.map(|scene| ui.fit_board(scene, room).under(view.camera));
    ui.hit_map.arena = ui.hit_map.grid.map_or(layout.arena(top), |grid| grid.crop(layout.arena(top)));
    if lesson_column.is_none() && ui.hit_map.grid.is_some_and(Viewport::overflows) {
        ui.hit_map.arena.height -= (lesson.height + ui.px(10)).min(ui.hit_map.arena.height);
    }

    backdrop.draw(ui, tiles, view);
    bar.draw(ui, layout.panel);
    draw_over_board(ui, tiles, view);
    if let Some((area, inspection)) = inspector.zip(view.inspection) {
        inspector::draw(ui, area, inspection);
    }
    if matches!(view.panel.status, Status::Lost(_)) {
        ui.canvas.frame(ui.canvas.area(), ui.px(4), ui.colors.danger);
    }
    match toolbar_column {
        Some(column) => toolbar::draw_column(ui, column, view.toolbar),
        None => toolbar::draw_rows(ui, layout.toolbar(), view.toolbar),
    }
    if top.is_none()
        && let Some(advice) = view.advice
    {
        // The verdict gives way, as a narrow window has no room for both.
        advice::draw_badges(
            ui,
            layout.stage,
            view.stopped_clock.map_or(&advice.badges, std::slice::from_ref),
        );
    }
    if let Some(card) = card {
        card.draw(ui);
    }
    if let Some(page) = page {
        page.draw(ui);
    }
    draw_words(ui, &layout, &lesson, lesson_column, view);
    if let Some(picker) = view.picker {
        picker::draw(ui, picker);
    }
}

/// Draws the board alone, as large as the frame allows.
pub fn draw_board(ui: &mut Ui, tiles: &mut Tiles, backdrop: &mut Backdrop, view: &View) {
    let window = ui.canvas.area();
    let margin = window.width.min(window.height) / 20;
    ui.sizes.largest_tile = LARGEST_LONE_TILE;
    ui.hit_map.grid = view.scene.map(|scene| ui.fit_board(scene, window.inset(margin, margin)));
    ui.hit_map.arena = ui.hit_map.grid.map_or(window, |grid| grid.crop(window));
    backdrop.draw(ui, tiles, view);
    draw_over_board(ui, tiles, view);
}

/// Gives screen readers the level's name and its lesson, even while a notice covers that.
fn announce(ui: &mut Ui, view: &View) {
    let Panel { number, count, title, notes, is_hub, .. } = view.panel;
    if !is_hub {
        ui.announce(&t!("pause-place", number = *number, count = *count));
    }
    let (_, captions) = panel::sort_readouts(view.announced_readouts.unwrap_or(view.readouts()));
    for text in [title, notes].into_iter().chain(&captions).chain(view.stopped_clock.map(|it| &it.text)) {
        ui.announce(&ui.keys.fill_in(text));
    }
}

/// The outcome, a notice or a tip takes the place of the lesson. Where there are two, one goes above the other.
fn draw_words(ui: &mut Ui, layout: &Layout, lesson: &Lesson, column: Option<Area>, view: &View) {
    let arena = layout.arena(None);
    let mut below = arena.strip(Side::Bottom, lesson.height);
    below.y = ui.hit_map.grid.map_or(below.y, |grid| below.y.min(grid.frame().bottom() + ui.px(18)));
    let room = column.unwrap_or(below);
    let is_over = lesson::draw_outcome(ui, room, view.panel);
    let bottom = below.y + if is_over { 0 } else { (lesson.height - ui.px(2)).min(ui.px(80)) };
    let above = column.unwrap_or(Area { height: (bottom - arena.y).max(0), ..arena });
    match (view.notice, view.advice.and_then(|advice| advice.tip.as_ref())) {
        (Some(notice), _) => _ = cards::toast(ui, above, &ui.keys.fill_in(notice), ui.colors.edge),
        (None, Some(tip)) => advice::draw_tip(ui, above, tip),
        (None, None) if !is_over => lesson.draw(ui, room),
        (None, None) => {}
    }
}

fn draw_over_board(ui: &mut Ui, tiles: &mut Tiles, view: &View) {
    let Some(viewport) = ui.hit_map.grid else { return };
    ui.canvas.clip(ui.hit_map.arena);
    match (view.motion, view.advice) {
        (Some(motion), _) => {
            draw_motion(&mut ui.canvas, tiles, ui.colors, viewport, motion, view.idle_time())
        }
        (None, Some(advice)) => advice::draw_marks(ui, viewport, advice),
        (None, None) => {}
    }
    if let Some(aim) = view.aim {
        let arena = ui.hit_map.arena;
        for &pos in aim.reachable.iter().filter(|&&pos| arena.contains(viewport.cell(pos).middle())) {
            ui.canvas.fill_circle(
                viewport.pixel_at(middle_of(pos)),
                viewport.share(13) as f32,
                ui.colors.shade,
            );
            ui.canvas.fill_circle(
                viewport.pixel_at(middle_of(pos)),
                viewport.share(10) as f32,
                ui.colors.accent,
            );
        }
        for (pos, color) in [(aim.lifted, ui.colors.accent), (aim.cursor, ui.colors.text)] {
            if let Some(pos) = pos {
                ui.canvas.frame(viewport.cell(pos), viewport.share(5), color);
            }
        }
    }
    if let Some(inspection) = view.inspection.filter(|_| view.motion.is_none()) {
        for area in inspection.fired.iter().map(|&pos| viewport.cell(pos)) {
            if ui.hit_map.arena.contains(area.middle()) {
                ui.canvas.frame(area.inset(ui.px(1), ui.px(1)), ui.px(2), ui.colors.accent);
            }
        }
    }
    if let Some(cell) = view.inspection.and_then(|inspection| inspection.cell) {
        ui.canvas.frame(viewport.cell(cell), ui.px(2), ui.colors.pointed);
    }
    ui.canvas.clip(ui.canvas.area());
}
