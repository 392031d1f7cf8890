//! What the editor draws over the board.

use std::collections::BTreeSet;

use crate::level::drawing::Region;
use crate::render::raster::{Area, faded};
use crate::render::widgets::{Ui, Viewport};
use crate::rules::look::Color;
use crate::world::{Dir, Pos};

/// Steps, each from a cell in a direction.
pub type Trail = Vec<(Pos, Dir)>;

pub struct Marks<'a> {
    pub cursor: Pos,
    pub selection: Option<Region>,
    pub locked: &'a BTreeSet<Pos>,
    pub unused: Vec<Pos>,
    pub solution: Option<&'a Trail>,
    pub own_play: Option<&'a Trail>,
}

pub fn draw(ui: &mut Ui, viewport: Viewport, marks: &Marks) {
    for &pos in marks.locked {
        let cell = viewport.cell(pos);
        ui.canvas.fill(cell, faded(ui.colors.shade, 110));
        ui.canvas.frame(
            cell.inset(viewport.share(6), viewport.share(6)),
            viewport.share(3),
            ui.colors.text_faint,
        );
    }
    for &pos in &marks.unused {
        ui.canvas.fill(viewport.cell(pos), faded(ui.colors.danger, 70));
        ui.sign(viewport.cell(pos).inset(viewport.share(22), viewport.share(22)), "✗", ui.colors.error_place);
    }
    for (trail, offset, color) in
        [(marks.own_play, 26, ui.colors.pointed), (marks.solution, 9, ui.colors.hint)]
    {
        for &step in trail.into_iter().flatten() {
            draw_arrow(ui, viewport, step, offset, color);
        }
    }
    if let Some(region) = marks.selection {
        let (first, last) = (viewport.cell(region.corner), viewport.cell(region.last()));
        let area = Area::new(first.x, first.y, last.right() - first.x, last.bottom() - first.y);
        ui.canvas.fill(area, faded(ui.colors.accent, 36));
        ui.canvas.frame(area, ui.px(2), ui.colors.accent);
    }
    if let Some(pos) = ui.pointed_cell() {
        ui.canvas.fill(viewport.cell(pos), faded(ui.colors.text, 40));
    }
    ui.canvas.frame(viewport.cell(marks.cursor), ui.px(2).min(viewport.share(15)), ui.colors.text);
}

/// An arrow keeps to its right, by some hundredths of a cell, so that a way back shows beside it.
fn draw_arrow(ui: &mut Ui, viewport: Viewport, (from, dir): (Pos, Dir), offset: i32, color: Color) {
    let ((dx, dy), (x, y)) = (dir.delta(), viewport.cell(from).middle());
    let (offset, head, end) = (viewport.share(offset), viewport.share(17), viewport.share(84));
    let half = viewport.share(5) / 2;
    // The bar from `near` to `far` along the arrow, which reaches so far to each side.
    let bar = |near: i32, far: i32, reach: i32| {
        let corner = |along: i32, aside: i32| (x + dx * along - dy * aside, y + dy * along + dx * aside);
        let (a, b) = (corner(near, offset - reach), corner(far, offset + reach));
        Area::new(a.0.min(b.0), a.1.min(b.1), (a.0 - b.0).abs() + 1, (a.1 - b.1).abs() + 1)
    };
    ui.canvas.fill(bar(viewport.share(14), end - head, half), color);
    for back in 0..head {
        ui.canvas.fill(bar(end - back, end - back, back / 2), color);
    }
}
