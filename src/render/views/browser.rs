//! The browser: the packs down one side, and one pack's levels.

use std::ops::Range;

use crate::controls::{Action, Editing};
use crate::game::Scene;
use crate::language::t;
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::{List, Target, Ui, buttons, cards, sheet};
use crate::rules::look::Color;

/// Everything that the browser shows.
pub struct BrowserView<'a> {
    pub packs: Vec<PackTab>,
    /// Called only for the levels in view.
    pub card: &'a dyn Fn(usize) -> LevelCard<'a>,
    /// What can be done with the level in focus.
    pub commands: &'a [Editing],
    pub notice: Option<&'a str>,
}

pub struct PackTab {
    pub title: String,
    /// The indices of its levels.
    pub levels: Range<usize>,
    pub solved: usize,
    /// None of its levels is open.
    pub is_locked: bool,
}

pub struct LevelCard<'a> {
    pub title: String,
    /// `None` until it has been made, and for a level that does not load.
    pub scene: Option<&'a Scene>,
    pub is_broken: bool,
    /// It then has no title, scene or par.
    pub is_locked: bool,
    pub par: Option<usize>,
    /// The player's fewest moves, and whether they had help.
    pub best: Option<(usize, bool)>,
}

/// The focus of `list` is the index of the chosen level. That level's pack is the open one.
pub fn draw(ui: &mut Ui, tiles: &mut Tiles, browser: &BrowserView, pack_list: &mut List, list: &mut List) {
    let mut body = sheet::open(ui, &Action::Levels.label());
    let gap = ui.px(ui.sizes.level_card_gap);
    let open = browser.packs.partition_point(|pack| pack.levels.end <= list.focus());
    let tabs = body.cut(Side::Left, ui.px(ui.sizes.pack_tab.0).min(body.width / 3));
    draw_tabs(ui, tabs, &browser.packs, open, pack_list);
    body.cut(Side::Left, 2 * gap);
    let commands: Vec<_> = browser.commands.iter().map(|&command| (command, false)).collect();
    let mut foot = body.cut(Side::Bottom, ui.px(38)).strip(Side::Bottom, ui.px(28));
    foot.width = foot.width.min(commands.len() as i32 * ui.px(150));
    buttons::draw_grid(ui, &mut foot, &commands, commands.len().max(1));

    let count = |room: i32, least: i32| ((room + gap) / (ui.px(least) + gap)).max(1);
    let [large, small] =
        ui.sizes.level_cards.map(|(width, height)| (count(body.width, width), count(body.height, height)));
    let levels = &browser.packs[open].levels;
    let (columns, rows) = if levels.len() <= (large.0 * large.1) as usize { large } else { small };
    // The focus ring is drawn in the gap around a card.
    let area = body.inset(-gap / 2, -gap / 2);
    list.lay_out(ui, area, levels.clone(), columns as usize, |_| area.height / rows);
    list.draw(ui, |ui, index, cell| {
        let area = cell.inset(gap / 2, gap / 2);
        let (is_pointed, has_focus) = (ui.target(area, Target::Item(index)), index == list.focus());
        if has_focus {
            ui.canvas.fill_rounded(area.inset(-ui.px(3), -ui.px(3)), ui.px(13), ui.colors.accent);
        }
        let (radius, fill) = (ui.px(10), if is_pointed { ui.colors.raised } else { ui.colors.panel });
        ui.canvas.fill_rounded(area, radius, ui.colors.line);
        ui.canvas.fill_rounded(area.inset(ui.px(1), ui.px(1)), radius - ui.px(1), fill);
        let card = (browser.card)(index);
        card.draw(ui, tiles, area, index - levels.start + 1);
        let place = format!("{} {}", browser.packs[open].title, index - levels.start + 1);
        ui.name(Target::Item(index), &[&place, &card.title, &card.score(ui).1], has_focus);
        if !commands.is_empty() {
            draw_choice(ui, area, index, has_focus);
        }
    });
    if let Some(notice) = browser.notice {
        cards::toast(ui, body, notice, ui.colors.edge);
    }
}

/// Draws the radio button in the top left corner of a level's card.
fn draw_choice(ui: &mut Ui, card: Area, index: usize, is_chosen: bool) {
    let corner = Area::new(card.x, card.y, ui.px(32), ui.px(32));
    let is_lit = ui.target(corner, Target::Choice(index)) || is_chosen;
    let ring = if is_lit { ui.colors.accent } else { ui.colors.text_faint };
    let dot = is_chosen.then_some((8, ui.colors.accent));
    for (diameter, color) in [(22, ui.colors.panel), (18, ring), (14, ui.colors.panel)].into_iter().chain(dot)
    {
        let size = ui.px(diameter);
        ui.canvas.fill_rounded(corner.centered(size, size), size / 2, color);
    }
}

fn draw_tabs(ui: &mut Ui, column: Area, packs: &[PackTab], open: usize, list: &mut List) {
    if list.focus() != open {
        list.set_focus(open);
    }
    list.lay_out(ui, column, 0..packs.len(), 1, |_| ui.px(ui.sizes.pack_tab.1));
    list.draw(ui, |ui, index, row| {
        let (pack, tab) = (&packs[index], row.strip(Side::Top, row.height - ui.px(6)));
        if ui.target(tab, Target::Pack(index)) || index == open {
            ui.card(tab, ui.colors.raised, if index == open { ui.colors.edge } else { ui.colors.line });
        }
        let count = format!("{}/{}", pack.solved, pack.levels.len());
        let standing = if pack.is_locked { &t!("browser-locked") } else { &count };
        ui.name(Target::Pack(index), &[&pack.title, standing], false);
        let mut inside = tab.inset(ui.px(12), ui.px(8));
        let track = inside.cut(Side::Bottom, ui.px(3));
        let solved = (track.width as f32 * pack.solved as f32 / pack.levels.len() as f32) as i32;
        ui.canvas.fill_rounded(track, track.height, ui.colors.line);
        ui.canvas.fill_rounded(track.strip(Side::Left, solved), track.height, ui.colors.success);
        inside.cut(Side::Bottom, ui.px(4));
        let style = ui.style(Face::Regular, 11, ui.colors.text_faint);
        if pack.is_locked {
            ui.sign(inside.cut(Side::Right, ui.px(18)).centered(ui.px(18), ui.px(18)), "🔒", style.color);
        } else {
            ui.label(inside.cut(Side::Right, style.width(&count)), &count, style);
        }
        inside.cut(Side::Right, ui.px(3));
        let color = if index == open { ui.colors.accent } else { ui.colors.text_soft };
        ui.label(inside, &pack.title, ui.style(Face::Bold, 13, color));
    });
}

impl LevelCard<'_> {
    /// How the level stands, and the colour of those words.
    fn score(&self, ui: &Ui) -> (Color, String) {
        match self.best {
            Some((moves, true)) => (ui.colors.text_soft, t!("browser-helped", moves = moves)),
            Some((moves, false)) if self.par.is_some_and(|par| moves <= par) => {
                (ui.colors.accent, t!("browser-at-par", moves = moves))
            }
            Some((moves, false)) => (ui.colors.success, t!("browser-solved", moves = moves)),
            None if self.is_locked => (ui.colors.text_faint, t!("browser-locked")),
            None if self.is_broken => (ui.colors.error_place, t!("browser-broken")),
            None => (ui.colors.text_faint, String::new()),
        }
    }

    fn draw(&self, ui: &mut Ui, tiles: &mut Tiles, area: Area, number: usize) {
        let mut inside = area.inset(ui.px(10), ui.px(8));
        let (color, score) = self.score(ui);
        let (mut foot, faint) =
            (inside.cut(Side::Bottom, ui.px(17)), ui.style(Face::Regular, 11, ui.colors.text_faint));
        let style = ui.style(Face::Bold, 11, color);
        ui.label(foot.cut(Side::Left, style.width(&score)), &score, style);
        let par =
            self.par.map(|par| t!("browser-par", par = par)).filter(|par| faint.width(par) < foot.width);
        if let Some(par) = par {
            let side = if score.is_empty() { Side::Left } else { Side::Right };
            ui.label(foot.strip(side, faint.width(&par)), &par, faint);
        }
        let number = number.to_string();
        let title = if self.title == number { number } else { format!("{number}  {}", self.title) };
        ui.label(inside.cut(Side::Bottom, ui.px(20)), &title, ui.style(Face::Bold, 12, ui.colors.text));
        if self.is_locked {
            ui.sign(inside.centered(ui.px(44), ui.px(44)), "🔒", ui.colors.line);
        }
        if let Some(scene) = self.scene {
            let viewport = ui.fit_board(scene.width, scene.height, inside.inset(0, ui.px(4)));
            draw_thumbnail(ui, tiles, scene, viewport, inside);
        }
    }
}
