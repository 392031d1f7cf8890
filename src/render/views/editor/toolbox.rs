//! The editor's tools and its palette.

use crate::controls::{Action, Editing, Tool};
use crate::game::Scene;
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::{Emphasis, Target, Ui, buttons};

/// The sides that a swatch may have. The first with which all fit is taken.
const SWATCH_SIDES: [i32; 4] = [54, 44, 36, 30];

pub struct Toolbox<'a> {
    pub title: &'a str,
    pub caption: &'a str,
    pub tool: Tool,
    pub swatches: &'a [Swatch],
    pub chosen: usize,
}

/// Something to paint with.
pub struct Swatch {
    pub glyph: Option<char>,
    pub name: String,
    /// One cell with it.
    pub scene: Scene,
}

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, panel: Area, toolbox: &Toolbox) {
    ui.canvas.fill(panel, ui.colors.panel);
    let mut rest = panel.inset(ui.px(14), ui.px(12));
    let is_wide = panel.width > panel.height;
    let mut column = if is_wide { rest.cut(Side::Left, rest.width / 2) } else { rest };
    ui.write(&mut column, toolbox.title, ui.style(Face::Bold, 17, ui.colors.text), 1);
    ui.write(&mut column, toolbox.caption, ui.style(Face::Regular, 12, ui.colors.text_faint), 1);
    ui.gap(&mut column, 8);
    let tools = Tool::ALL.map(|tool| (Editing::Use(tool), tool == toolbox.tool));
    let clipboard = [Editing::Copy, Editing::Cut, Editing::Paste].map(|editing| (editing, false));
    for (group, columns) in [(&tools[..], 2), (&clipboard[..], 3)] {
        buttons::draw_grid(ui, &mut column, group, columns, buttons::SMALL);
    }
    if is_wide {
        rest.cut(Side::Left, ui.px(12));
    }
    draw_palette(ui, tiles, if is_wide { rest } else { column }, toolbox);
}

fn draw_palette(ui: &mut Ui, tiles: &mut Tiles, mut room: Area, &Toolbox { swatches, chosen, .. }: &Toolbox) {
    let mut name_row = room.cut(Side::Top, ui.px(30));
    let grid = |side: i32| ((room.width / ui.px(side)).max(1), (room.height / ui.px(side)).max(1));
    let holds_all = |&(columns, rows): &(i32, i32)| (columns * rows) as usize >= swatches.len();
    let (columns, rows) = SWATCH_SIDES.map(grid).into_iter().find(holds_all).unwrap_or(grid(SWATCH_SIDES[3]));
    let (per_page, side) = ((columns * rows) as usize, (room.width / columns).min(room.height / rows));
    let (first, mut named) = (chosen / per_page * per_page, chosen);
    if swatches.len() > per_page {
        let next = Some(first + per_page).filter(|&next| next < swatches.len()).unwrap_or(0);
        let button = name_row.cut(Side::Right, ui.px(30)).inset(0, ui.px(3));
        ui.button(button, "›", Target::Button(Action::Editing(Editing::Swatch(next))), Emphasis::Plain);
    }
    for (at, (index, swatch)) in (0..).zip(swatches.iter().enumerate().skip(first).take(per_page)) {
        let area = Area::new(room.x + at % columns * side, room.y + at / columns * side, side, side);
        let is_pointed = ui.target(area, Target::Button(Action::Editing(Editing::Swatch(index))));
        named = if is_pointed { index } else { named };
        if index == chosen || is_pointed {
            ui.canvas.fill_rounded(
                area,
                ui.px(6),
                if index == chosen { ui.colors.accent } else { ui.colors.edge },
            );
        }
        let inside = area.inset(ui.px(4), ui.px(4));
        draw_thumbnail(ui, tiles, &swatch.scene, ui.fit_board(&swatch.scene, inside), inside);
        // On the smallest swatches a glyph hides most of the picture.
        if let Some(glyph) =
            swatch.glyph.filter(|_| side >= ui.px(SWATCH_SIDES[2]) || is_pointed || index == chosen)
        {
            let corner = inside.strip(Side::Bottom, ui.px(14)).strip(Side::Right, ui.px(12));
            ui.canvas.fill_rounded(corner, ui.px(3), ui.colors.shade);
            ui.centred(corner, &glyph.to_string(), ui.style(Face::Mono, 10, ui.colors.text));
        }
    }
    if let Some(swatch) = swatches.get(named) {
        ui.label(name_row, &swatch.name, ui.style(Face::Bold, 13, ui.colors.accent));
    }
}
