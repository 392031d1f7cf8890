//! The browser: the packs down one side, and one pack's levels.

use std::ops::Range;

use crate::controls::{Action, Editing};
use crate::game::Scene;
use crate::language::t;
use crate::level::manifest::{Part, Show};
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph};
use crate::render::widgets::{Emphasis, List, Target, Ui, buttons, cards, sheet};
use crate::rules::look::Color;

/// A browser that is narrower than this, in points, has no column of packs.
const NARROW: i32 = 480;

/// Everything that the browser shows.
pub struct BrowserView<'a> {
    pub packs: Vec<PackTab>,
    /// Called only for the levels in view.
    pub card: &'a dyn Fn(usize) -> LevelCard<'a>,
    /// What can be done with the level in focus.
    pub commands: &'a [Editing],
    pub notice: Option<&'a str>,
    pub show: Show,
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
    let tabs = if body.width < ui.px(NARROW) {
        draw_pack_switch(ui, &mut body, &browser.packs, open);
        Area::default()
    } else {
        let tabs = body.cut(Side::Left, ui.px(ui.sizes.pack_tab.0).min(body.width / 3));
        body.cut(Side::Left, 2 * gap);
        tabs
    };
    draw_tabs(ui, tabs, &browser.packs, open, pack_list);
    let commands: Vec<_> = browser.commands.iter().map(|&command| (command, false)).collect();
    if !commands.is_empty() {
        let columns = commands.len().min((body.width / ui.px(90)).max(1) as usize);
        let (height, rows) = (ui.sizes.least_target, commands.len().div_ceil(columns) as i32);
        let mut foot = body.cut(Side::Bottom, rows * (ui.px(height) + ui.px(4)));
        foot.width = foot.width.min(columns as i32 * ui.px(150));
        buttons::draw_grid(ui, &mut foot, &commands, columns, height);
        body.cut(Side::Bottom, gap);
    }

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
        card.draw(ui, tiles, area, index - levels.start + 1, browser.show);
        let place = format!("{} {}", browser.packs[open].title, index - levels.start + 1);
        ui.name(Target::Item(index), &[&place, &card.title, &card.score(ui, browser.show).1], has_focus);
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
    let (corner, side) =
        (Area::new(card.x, card.y, ui.px(32), ui.px(32)), ui.px(ui.sizes.least_target.max(32)));
    let is_lit = ui.target(Area { width: side, height: side, ..corner }, Target::Choice(index)) || is_chosen;
    let ring = if is_lit { ui.colors.accent } else { ui.colors.text_faint };
    let dot = is_chosen.then_some((8, ui.colors.accent));
    for (diameter, color) in [(22, ui.colors.panel), (18, ring), (14, ui.colors.panel)].into_iter().chain(dot)
    {
        let size = ui.px(diameter);
        ui.canvas.fill_rounded(corner.centered(size, size), size / 2, color);
    }
}

/// Takes the open pack's tab, between buttons for the packs before and after it, off the top of a column.
fn draw_pack_switch(ui: &mut Ui, column: &mut Area, packs: &[PackTab], open: usize) {
    let (side, gap) = (ui.px(44), ui.px(6));
    let height = packs[open].height(ui, column.width - 2 * (side + gap));
    let mut row = column.cut(Side::Top, height);
    ui.gap(column, 12);
    if packs.len() > 1 {
        for (end, sign, step) in [(Side::Left, "‹", packs.len() - 1), (Side::Right, "›", 1)] {
            let other = (open + step) % packs.len();
            ui.button(row.cut(end, side), sign, Target::Pack(other), Emphasis::Plain);
            packs[other].name(ui, other);
            row.cut(end, gap);
        }
    }
    packs[open].draw(ui, row, true);
}

fn draw_tabs(ui: &mut Ui, column: Area, packs: &[PackTab], open: usize, list: &mut List) {
    if list.focus() != open {
        list.set_focus(open);
    }
    // The scroll bar may take some of the width.
    let (gap, width) = (ui.px(6), column.width - ui.px(14));
    let count = if column.width > 0 { packs.len() } else { 0 };
    list.lay_out(ui, column, 0..count, 1, |index| packs[index].height(ui, width) + gap);
    list.draw(ui, |ui, index, row| {
        let tab = row.strip(Side::Top, row.height - gap);
        packs[index].name(ui, index);
        if ui.target(tab, Target::Pack(index)) && index != open {
            ui.card(tab, ui.colors.raised, ui.colors.line);
        }
        packs[index].draw(ui, tab, index == open);
    });
}

impl PackTab {
    fn count(&self) -> String {
        format!("{}/{}", self.solved, self.levels.len())
    }

    /// Labels its target for screen readers.
    fn name(&self, ui: &mut Ui, index: usize) {
        let standing = if self.is_locked { t!("browser-locked") } else { self.count() };
        ui.name(Target::Pack(index), &[&self.title, &standing], false);
    }

    /// Its title and its count of solved levels, for a tab of some width.
    fn texts(&self, ui: &Ui, width: i32) -> [Paragraph; 2] {
        let width = width - 2 * ui.px(12);
        let count = ui.style(Face::Regular, 11, ui.colors.text_faint).wrap(&self.count(), width, 1);
        let style = ui.style(Face::Bold, 13, ui.colors.text_soft);
        [style.wrap(&self.title, width - count.width() - ui.px(6), 6), count]
    }

    fn height(&self, ui: &Ui, width: i32) -> i32 {
        (self.texts(ui, width)[0].height() + ui.px(24)).max(ui.px(ui.sizes.pack_tab.1 - 6))
    }

    fn draw(&self, ui: &mut Ui, tab: Area, is_open: bool) {
        let [mut title, count] = self.texts(ui, tab.width);
        if is_open {
            ui.card(tab, ui.colors.raised, ui.colors.edge);
            title.style.color = ui.colors.accent;
        }
        let mut inside = tab.inset(ui.px(12), ui.px(8));
        let track = inside.cut(Side::Bottom, ui.px(3));
        let solved = (track.width as f32 * self.solved as f32 / self.levels.len() as f32) as i32;
        ui.canvas.fill_rounded(track, track.height, if is_open { ui.colors.panel } else { ui.colors.line });
        ui.canvas.fill_rounded(track.strip(Side::Left, solved), track.height, ui.colors.success);
        inside.cut(Side::Bottom, ui.px(3));
        let corner = inside.cut(Side::Right, count.width());
        if self.is_locked {
            ui.sign(corner.centered(ui.px(18), ui.px(18)), "🔒", count.style.color);
        } else {
            ui.paragraph(&mut corner.centered(corner.width, count.height()), &count);
        }
        ui.paragraph(&mut inside.centered(inside.width, title.height()), &title);
    }
}

impl LevelCard<'_> {
    /// How the level stands, and the colour of those words.
    fn score(&self, ui: &Ui, show: Show) -> (Color, String) {
        let par = self.par.filter(|_| show.has(Part::Par));
        match self.best.map(|(moves, is_helped)| (moves, is_helped && show.has(Part::HelpedBadge))) {
            Some((_, true)) if !show.has(Part::Best) => (ui.colors.text_soft, t!("won-with-help")),
            Some(_) if !show.has(Part::Best) => (ui.colors.success, t!("won")),
            Some((moves, true)) => (ui.colors.text_soft, t!("browser-helped", moves = moves)),
            Some((moves, false)) if par.is_some_and(|par| moves <= par) => {
                (ui.colors.accent, t!("browser-at-par", moves = moves))
            }
            Some((moves, false)) => (ui.colors.success, t!("browser-solved", moves = moves)),
            None if self.is_locked => (ui.colors.text_faint, t!("browser-locked")),
            None if self.is_broken => (ui.colors.error_place, t!("browser-broken")),
            None => (ui.colors.text_faint, String::new()),
        }
    }

    fn draw(&self, ui: &mut Ui, tiles: &mut Tiles, area: Area, number: usize, show: Show) {
        let mut inside = area.inset(ui.px(10), ui.px(8));
        let (color, score) = self.score(ui, show);
        let (mut foot, faint) =
            (inside.cut(Side::Bottom, ui.px(17)), ui.style(Face::Regular, 11, ui.colors.text_faint));
        let style = ui.style(Face::Bold, 11, color);
        ui.label(foot.cut(Side::Left, style.width(&score)), &score, style);
        let par = self
            .par
            .filter(|_| show.has(Part::Par))
            .map(|par| t!("browser-par", par = par))
            .filter(|par| faint.width(par) < foot.width);
        if let Some(par) = par {
            let side = if score.is_empty() { Side::Left } else { Side::Right };
            ui.label(foot.strip(side, faint.width(&par)), &par, faint);
        }
        let number = number.to_string();
        let title = if self.title == number { number } else { format!("{number}  {}", self.title) };
        let title = ui.style(Face::Bold, 12, ui.colors.text).wrap(&title, inside.width, 3);
        ui.paragraph(&mut inside.cut(Side::Bottom, title.height()), &title);
        if self.is_locked {
            ui.sign(inside.centered(ui.px(44), ui.px(44)), "🔒", ui.colors.text_faint);
        }
        if let Some(scene) = self.scene {
            let viewport = ui.fit_board(scene, inside.inset(0, ui.px(4)));
            draw_thumbnail(ui, tiles, scene, viewport, inside);
        }
    }
}
