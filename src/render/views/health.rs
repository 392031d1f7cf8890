//! The health board: a card for each level, or one level's wins side by side.

use crate::controls::{Action, Editing};
use crate::game::Scene;
use crate::render::board::{Motion, Tiles, draw_moving, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::{List, Target, Ui, buttons, cards, sheet};
use crate::rules::look::Color;

/// The height of a line of text on a card, in points.
const LINE: i32 = 18;

pub struct HealthView<'a> {
    pub summary: String,
    pub body: HealthBody<'a>,
    /// The buttons, each of which may be lit.
    pub commands: Vec<(Editing, bool)>,
    pub notice: Option<String>,
}

pub enum HealthBody<'a> {
    /// `card` is called only for the places in view.
    Board {
        count: usize,
        card: &'a dyn Fn(usize) -> HealthCard<'a>,
    },
    Level(HealthCard<'a>, Vec<Pane<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Good,
    Neutral,
    Broken,
}

pub struct HealthCard<'a> {
    pub title: String,
    pub scene: Option<&'a Scene>,
    pub severity: Severity,
    pub health: (Severity, String),
    pub par: String,
    pub intent: (Severity, String),
}

/// A playback under its caption.
pub struct Pane<'a> {
    pub caption: &'a str,
    pub scene: Option<&'a Scene>,
    pub motion: Option<Motion<'a>>,
}

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, view: &HealthView, list: &mut List) {
    let mut body = sheet::open(ui, &Action::Health.label());
    let (gap, height) = (ui.px(ui.sizes.level_card_gap), ui.sizes.least_target.max(buttons::SMALL));
    let mut foot = body.cut(Side::Bottom, ui.px(height));
    body.cut(Side::Bottom, gap);
    if !view.commands.is_empty() {
        let count = view.commands.len();
        let mut row = foot.cut(Side::Right, (count as i32 * ui.px(170)).min(foot.width * 2 / 3));
        buttons::draw_grid(ui, &mut row, &view.commands, count, height);
    }
    ui.label(foot, &view.summary, ui.style(Face::Bold, 13, ui.colors.text_soft));
    match &view.body {
        HealthBody::Board { count, card } => {
            let (area, (width, height)) = (body.inset(-gap / 2, -gap / 2), ui.sizes.level_cards[0]);
            let (columns, rows) = ((area.width / ui.px(width)).max(1), (area.height / ui.px(height)).max(1));
            list.lay_out(ui, area, 0..*count, columns as usize, |_| area.height / rows);
            list.draw(ui, |ui, place, cell| {
                card(place).draw(ui, tiles, cell.inset(gap / 2, gap / 2), place, place == list.focus());
            });
        }
        HealthBody::Level(card, panes) => {
            let mut room = body;
            let head = room.cut(Side::Top, 3 * ui.px(LINE));
            card.draw_words(ui, head.strip(Side::Left, ui.px(280)));
            ui.announce(&card.parts().join(" "));
            room.cut(Side::Top, gap);
            let (side, length) =
                if room.width >= room.height { (Side::Left, room.width) } else { (Side::Top, room.height) };
            for pane in panes {
                pane.draw(ui, tiles, room.cut(side, (length + gap) / panes.len() as i32 - gap));
                room.cut(side, gap);
            }
        }
    }
    if let Some(notice) = &view.notice {
        cards::toast(ui, body, notice, ui.colors.edge);
    }
}

impl Severity {
    fn color(self, ui: &Ui) -> Color {
        match self {
            Self::Good => ui.colors.success,
            Self::Neutral => ui.colors.text_soft,
            Self::Broken => ui.colors.error_place,
        }
    }
}

impl HealthCard<'_> {
    fn parts(&self) -> [&str; 4] {
        [&self.title, &self.health.1, &self.par, &self.intent.1]
    }

    fn draw(&self, ui: &mut Ui, tiles: &mut Tiles, area: Area, place: usize, has_focus: bool) {
        let fill = if ui.target(area, Target::Item(place)) { ui.colors.raised } else { ui.colors.panel };
        ui.name(Target::Item(place), &self.parts(), has_focus);
        if has_focus {
            ui.canvas.fill_rounded(area.inset(-ui.px(3), -ui.px(3)), ui.px(13), ui.colors.accent);
        }
        let (border, color) =
            if self.severity == Severity::Broken { (3, ui.colors.danger) } else { (1, ui.colors.line) };
        ui.canvas.fill_rounded(area, ui.px(10), color);
        ui.canvas.fill_rounded(area.inset(ui.px(border), ui.px(border)), ui.px(10 - border), fill);
        let mut inside = area.inset(ui.px(10), ui.px(8));
        let words = inside.cut(Side::Bottom, 3 * ui.px(LINE));
        self.draw_words(ui, words);
        if let Some(scene) = self.scene {
            let viewport = ui.fit_board(scene, inside.inset(0, ui.px(4)));
            draw_thumbnail(ui, tiles, scene, viewport, inside);
        }
    }

    /// Draws three lines: the title, the health with the par, and the intent.
    fn draw_words(&self, ui: &mut Ui, mut area: Area) {
        let [title, mut health, intent] = [(); 3].map(|()| area.cut(Side::Top, ui.px(LINE)));
        ui.label(title, &self.title, ui.style(Face::Bold, 12, ui.colors.text));
        let style = ui.style(Face::Regular, 11, ui.colors.text_soft);
        ui.label(health.cut(Side::Right, style.width(&self.par)), &self.par, style);
        for (row, (severity, text)) in [(health, &self.health), (intent, &self.intent)] {
            ui.label(row, text, ui.style(Face::Bold, 11, severity.color(ui)));
        }
    }
}

impl Pane<'_> {
    fn draw(&self, ui: &mut Ui, tiles: &mut Tiles, area: Area) {
        ui.card(area, ui.colors.panel, ui.colors.line);
        let mut inside = area.inset(ui.px(14), ui.px(10));
        let mut caption = inside.cut(Side::Top, ui.px(40));
        ui.write(&mut caption, self.caption, ui.style(Face::Bold, 13, ui.colors.text), 2);
        ui.announce(self.caption);
        if let Some(scene) = self.scene {
            draw_moving(ui, tiles, scene, inside, self.motion, None);
        }
    }
}
