//! The browser: the packs down one side, and a page of one pack's levels.

use std::ops::Range;

use super::area::Area;
use super::grid::Viewport;
use super::hit_map::{HitMap, Paging, Target};
use super::text::Face;
use super::tiles::Tiles;
use super::ui::{Controls, Ui};
use super::{Frame, Renderer, board, palette, sheet};
use crate::controls::Action;
use crate::game::Scene;
use crate::language::t;
use crate::world::Dir;

/// A pack's tab, in points.
const TAB: (i32, i32) = (190, 52);
/// The least size of a level's card, in points: if that leaves room for the whole pack, and if not.
const CARDS: [(i32, i32); 2] = [(195, 165), (160, 150)];
/// Between two cards, in points.
const GAP: i32 = 10;

/// Everything that the browser shows.
pub struct BrowserView<'a> {
    pub packs: Vec<PackTab>,
    /// The index of the level that the keyboard is on. Its pack is the open one.
    pub focus: usize,
    /// Asked only for the levels on the page.
    pub card: &'a dyn Fn(usize) -> LevelCard<'a>,
}

pub struct PackTab {
    pub title: String,
    /// The indices of its levels.
    pub levels: Range<usize>,
    pub solved: usize,
}

pub struct LevelCard<'a> {
    pub title: String,
    /// `None` until it has been made, and for a level that does not load.
    pub scene: Option<&'a Scene>,
    pub is_broken: bool,
    pub par: Option<usize>,
    /// The player's fewest moves, and whether they had help.
    pub best: Option<(usize, bool)>,
}

impl Renderer {
    /// Draws the browser, and says which levels are on the page.
    pub fn draw_browser(
        &mut self,
        frame: &mut Frame,
        controls: Controls,
        browser: &BrowserView,
    ) -> (HitMap, Range<usize>) {
        let mut ui = Ui::new(frame, &mut self.typesetter, controls);
        let (heading, mut body) = sheet::open(&mut ui, &Action::Levels.label());
        let (open, gap) =
            (browser.packs.partition_point(|pack| pack.levels.end <= browser.focus), ui.px(GAP));
        let tabs = body.cut(Dir::Left, ui.px(TAB.0).min(body.width / 3));
        draw_tabs(&mut ui, tabs, &browser.packs, open);
        body.cut(Dir::Left, 2 * gap);

        let count = |room: i32, least: i32| ((room + gap) / (ui.px(least) + gap)).max(1);
        let [large, small] =
            CARDS.map(|(width, height)| (count(body.width, width), count(body.height, height)));
        let levels = &browser.packs[open].levels;
        let (columns, rows) = if levels.len() <= (large.0 * large.1) as usize { large } else { small };
        let (width, height) = ((body.width + gap) / columns, (body.height + gap) / rows);
        let paging = Paging { columns: columns as usize, per_page: (columns * rows) as usize };
        let page = sheet::turn_to(&mut ui, heading, paging, browser.focus - levels.start, levels.len());
        let page = levels.start + page.start..levels.start + page.end;
        for (at, index) in (0..).zip(page.clone()) {
            let (x, y) = (body.x + at % columns * width, body.y + at / columns * height);
            let area = Area::new(x, y, width - gap, height - gap);
            let (is_pointed, has_focus) = (ui.target(area, Target::Item(index)), index == browser.focus);
            if has_focus {
                ui.canvas.fill_rounded(area.inset(-ui.px(3), -ui.px(3)), ui.px(13), palette::ACCENT);
            }
            let (radius, fill) = (ui.px(10), if is_pointed { palette::RAISED } else { palette::PANEL });
            ui.canvas.fill_rounded(area, radius, palette::LINE);
            ui.canvas.fill_rounded(area.inset(ui.px(1), ui.px(1)), radius - ui.px(1), fill);
            (browser.card)(index).draw(&mut ui, &mut self.tiles, area, index + 1);
        }
        (ui.drawn, page)
    }
}

/// As many tabs as fit, with the open one's neighbours among them so that the mouse can reach all.
fn draw_tabs(ui: &mut Ui, mut column: Area, packs: &[PackTab], open: usize) {
    let room = (column.height / ui.px(TAB.1)).max(1) as usize;
    let first = open.saturating_sub(room / 2).min(packs.len().saturating_sub(room));
    if packs.len() > room {
        let (x, height) = (column.x + column.width + ui.px(5), room as i32 * ui.px(TAB.1) - ui.px(6));
        draw_scroll_bar(ui, Area::new(x, column.y, ui.px(4), height), first..first + room, packs.len());
    }
    for (index, pack) in packs.iter().enumerate().skip(first).take(room) {
        let tab = column.cut(Dir::Up, ui.px(TAB.1)).strip(Dir::Up, ui.px(TAB.1 - 6));
        if ui.target(tab, Target::Pack(index)) || index == open {
            ui.card(tab, palette::RAISED, if index == open { palette::EDGE } else { palette::LINE });
        }
        let mut inside = tab.inset(ui.px(12), ui.px(8));
        let track = inside.cut(Dir::Down, ui.px(3));
        let solved = (track.width as f32 * pack.solved as f32 / pack.levels.len() as f32) as i32;
        ui.canvas.fill_rounded(track, track.height, palette::LINE);
        ui.canvas.fill_rounded(track.strip(Dir::Left, solved), track.height, palette::SUCCESS);
        inside.cut(Dir::Down, ui.px(4));
        let (count, style) = (
            format!(" {}/{}", pack.solved, pack.levels.len()),
            ui.style(Face::Regular, 11, palette::TEXT_FAINT),
        );
        ui.label(inside.cut(Dir::Right, style.width(&count)), &count, style);
        let color = if index == open { palette::ACCENT } else { palette::TEXT_SOFT };
        ui.label(inside, &pack.title, ui.style(Face::Bold, 13, color));
    }
}

/// Shows which part of a list of `count` items is in sight.
fn draw_scroll_bar(ui: &mut Ui, track: Area, shown: Range<usize>, count: usize) {
    let length = ((track.height as f32 * shown.len() as f32 / count as f32) as i32).max(ui.px(12));
    let top = ((track.height - length) as f32 * shown.start as f32 / (count - shown.len()) as f32) as i32;
    ui.canvas.fill_rounded(track, track.width / 2, palette::LINE);
    let thumb = Area::new(track.x, track.y + top, track.width, length);
    ui.canvas.fill_rounded(thumb, track.width / 2, palette::TEXT_FAINT);
}

impl LevelCard<'_> {
    fn draw(&self, ui: &mut Ui, tiles: &mut Tiles, area: Area, number: usize) {
        let mut inside = area.inset(ui.px(10), ui.px(8));
        let (color, score) = match self.best {
            Some((moves, true)) => (palette::TEXT_SOFT, t!("browser-helped", moves = moves)),
            Some((moves, false)) if self.par.is_some_and(|par| moves <= par) => {
                (palette::ACCENT, t!("browser-at-par", moves = moves))
            }
            Some((moves, false)) => (palette::SUCCESS, t!("browser-solved", moves = moves)),
            None if self.is_broken => (palette::ERROR_PLACE, t!("browser-broken")),
            None => (palette::TEXT_FAINT, String::new()),
        };
        let (mut foot, faint) =
            (inside.cut(Dir::Down, ui.px(17)), ui.style(Face::Regular, 11, palette::TEXT_FAINT));
        let style = ui.style(Face::Bold, 11, color);
        ui.label(foot.cut(Dir::Left, style.width(&score)), &score, style);
        let par =
            self.par.map(|par| t!("browser-par", par = par)).filter(|par| faint.width(par) < foot.width);
        if let Some(par) = par {
            let side = if score.is_empty() { Dir::Left } else { Dir::Right };
            ui.label(foot.strip(side, faint.width(&par)), &par, faint);
        }
        let number = number.to_string();
        let title = if self.title == number { number } else { format!("{number}  {}", self.title) };
        ui.label(inside.cut(Dir::Down, ui.px(20)), &title, ui.style(Face::Bold, 12, palette::TEXT));
        if let Some(scene) = self.scene {
            let grid = Viewport::fit(scene.width, scene.height, inside.inset(0, ui.px(4)), ui.unit);
            board::draw(&mut ui.canvas, tiles, scene, grid, |_| false);
        }
    }
}
