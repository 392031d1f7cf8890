//! A level's pack, title and counters.

use super::panel::{Panel, Readout, sort_readouts};
use crate::language::t;
use crate::level::manifest::Part;
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph, Style};
use crate::render::widgets::Ui;

/// To the left and right of the bar's texts, above them, and between two counters. In points.
const MARGIN: i32 = 18;
const TOP: i32 = 14;
const COUNTER_GAP: i32 = 14;

/// A counter's name and its value.
type Counter = (String, String);

/// It is measured before the board is placed.
pub struct Bar {
    /// The line with the level's number, pack and author, and then its title.
    paragraphs: [Paragraph; 2],
    /// In rows.
    counters: Vec<Vec<Counter>>,
    /// The counters are below the title, and not beside it.
    is_stacked: bool,
    pub height: i32,
}

impl Bar {
    pub fn new(ui: &Ui, width: i32, panel: &Panel, readouts: &[Readout]) -> Self {
        let width = width - 2 * ui.px(MARGIN);
        let (heading, title, counters) = (heading(panel), title(panel), counters(panel, readouts));
        let styles = [ui.style(Face::Bold, 12, ui.colors.accent), ui.style(Face::Bold, 22, ui.colors.text)];
        let beside = width - row_width(ui, &counters);
        let is_stacked =
            width < ui.px(460) || styles[0].width(&heading).max(styles[1].width(&title)) > beside;
        let mut title_style = styles[1];
        while title_style.size > ui.px(18) && title_style.width(&title) > width {
            title_style.size -= 1;
        }
        let paragraphs = [styles[0].wrap(&heading, width, 4), title_style.wrap(&title, width, 3)];
        let mut rows: Vec<Vec<_>> = Vec::new();
        for counter in counters {
            match rows.last_mut() {
                Some(row)
                    if row_width(ui, row) + counter_width(ui, &counter) <= width + ui.px(COUNTER_GAP) =>
                {
                    row.push(counter)
                }
                _ => rows.push(vec![counter]),
            }
        }
        let written: i32 = paragraphs.iter().map(Paragraph::height).sum();
        let height = match written + rows.len() as i32 * counter_height(ui) {
            0 => 0,
            height if is_stacked => height + ui.px(TOP + 6),
            _ => ui.px(ui.sizes.bar_height),
        };
        Self { paragraphs, counters: rows, is_stacked, height }
    }

    pub fn draw(&self, ui: &mut Ui, area: Area) {
        let mut room = area.inset(ui.px(MARGIN), 0);
        room.cut(Side::Top, ui.px(TOP));
        if self.height > 0 {
            ui.back_text(Area {
                y: room.y - ui.px(7),
                height: room.height + ui.px(7),
                ..room.inset(-ui.px(10), 0)
            });
        }
        if self.is_stacked {
            for paragraph in &self.paragraphs {
                let mut area = room.cut(Side::Top, paragraph.height());
                ui.centred_paragraph(&mut area, paragraph);
            }
            ui.gap(&mut room, 4);
            for counters in &self.counters {
                let row = room.cut(Side::Top, counter_height(ui));
                draw_counters(ui, row.centered(row_width(ui, counters), row.height), counters);
            }
            return;
        }
        for counters in &self.counters {
            let width = row_width(ui, counters);
            let row = room.cut(Side::Right, width);
            draw_counters(ui, Area { x: row.x + ui.px(COUNTER_GAP / 2), ..row }, counters);
        }
        for paragraph in &self.paragraphs {
            for line in &paragraph.lines {
                ui.label(room.cut(Side::Top, paragraph.style.line_height()), line, paragraph.style);
            }
        }
    }
}

fn heading(panel: &Panel) -> String {
    if !panel.show.has(Part::Pack) {
        return String::new();
    }
    let place = (panel.count > 1).then(|| format!("{}/{}", panel.number, panel.count));
    let by = (!panel.author.is_empty()).then(|| t!("by", author = &panel.author));
    let pack = Some(panel.pack.clone()).filter(|pack| !pack.is_empty() && *pack != panel.title);
    [place, pack, by].into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

fn title(panel: &Panel) -> String {
    if !panel.show.has(Part::Title) {
        String::new()
    } else if panel.title.is_empty() && panel.number > 0 {
        t!("untitled", number = panel.number)
    } else {
        panel.title.clone()
    }
}

fn counters(panel: &Panel, readouts: &[Readout]) -> Vec<Counter> {
    let own = [
        (Part::Moves, t!("count-moves"), Some(panel.moves)),
        (Part::Pushes, t!("count-pushes"), panel.pushes),
        (Part::Par, t!("count-par"), panel.par),
        (Part::Best, t!("count-best"), panel.best.map(|(moves, _)| moves)),
    ];
    let shown = own.into_iter().filter(|(part, ..)| !panel.is_hub && panel.show.has(*part));
    shown
        .filter_map(|(_, name, count)| Some((name, count?.to_string())))
        .chain(sort_readouts(readouts).0)
        .collect()
}

/// Those of a counter's name and of its value.
fn counter_styles(ui: &Ui) -> [Style; 2] {
    [ui.style(Face::Bold, 11, ui.colors.text_faint), ui.style(Face::Bold, 20, ui.colors.text)]
}

fn counter_width(ui: &Ui, (name, value): &Counter) -> i32 {
    let [small, large] = counter_styles(ui);
    small.width(name).max(large.width(value)) + ui.px(COUNTER_GAP)
}

fn counter_height(ui: &Ui) -> i32 {
    counter_styles(ui).map(Style::line_height).iter().sum()
}

fn row_width(ui: &Ui, counters: &[Counter]) -> i32 {
    counters.iter().map(|counter| counter_width(ui, counter)).sum()
}

fn draw_counters(ui: &mut Ui, mut row: Area, counters: &[Counter]) {
    let [small, large] = counter_styles(ui);
    for counter in counters {
        let mut column = row.cut(Side::Left, counter_width(ui, counter));
        ui.centred(column.cut(Side::Top, small.line_height()), &counter.0, small);
        ui.centred(column, &counter.1, large);
    }
}
