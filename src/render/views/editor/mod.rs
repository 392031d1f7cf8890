//! The editor: tools at one side, the board in the middle, and a form at the other.

pub mod form;
pub mod marks;
pub mod toolbox;

use crate::controls::{Action, Editing};
use crate::game::Scene;
use crate::language::t;
use crate::render::board::{Still, Tiles, draw_scene};
use crate::render::raster::{Area, Side};
use crate::render::widgets::buttons::{self, Button};
use crate::render::widgets::{Camera, Emphasis, Layout, Target, Ui, Viewport, cards, sky};
use crate::world::Dir;
use form::FormView;
use marks::Marks;
use toolbox::Toolbox;

/// The side of the buttons that grow and shrink the board.
const EDGE_BUTTON: i32 = 24;

/// Everything that one frame of the editor shows.
pub struct EditorView<'a> {
    pub scene: &'a Scene,
    pub camera: Camera,
    pub toolbox: Toolbox<'a>,
    pub marks: Marks<'a>,
    pub form: FormView<'a>,
    pub notice: Option<&'a str>,
}

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, view: EditorView) {
    let mut layout = Layout::new(ui.canvas.area(), ui.unit, &ui.sizes);
    let side = layout.cut_inspector();
    let (arena, margin) = (layout.arena(None), ui.px(EDGE_BUTTON + 12));
    let viewport = ui.fit_board(view.scene, arena.inset(margin, margin)).under(view.camera);
    (ui.hit_map.grid, ui.hit_map.arena) = (Some(viewport), arena);
    sky::draw(ui, layout.stage);
    ui.canvas.clip(arena);
    draw_scene(&mut ui.canvas, tiles, ui.theme, Still::new(view.scene, viewport, None), |_| false);
    marks::draw(ui, viewport, &view.marks);
    ui.canvas.clip(ui.canvas.area());
    draw_edge_buttons(ui, viewport, arena);
    draw_toolbar(ui, layout.toolbar());
    toolbox::draw(ui, tiles, layout.panel, &view.toolbox);
    // A button with only a sign says what it does while the mouse is on it.
    let label = ui
        .pointed_action()
        .filter(|&action| action != Action::Edit && ui.is_pointed(layout.toolbar()))
        .map(Action::label);
    if let Some(notice) = label.as_deref().or(view.notice) {
        cards::toast(ui, arena, notice, ui.colors.edge);
    }
    form::draw(ui, tiles, side, view.form);
}

/// A pair at the middle of each side of the board that is in sight.
fn draw_edge_buttons(ui: &mut Ui, viewport: Viewport, arena: Area) {
    let (side, gap) = (ui.px(EDGE_BUTTON), ui.px(3));
    let frame = viewport.area.inset(-side - 3 * gap, -side - 3 * gap);
    for (dir, edge) in Dir::ALL.into_iter().zip(Side::ALL) {
        let strip = frame.strip(edge, side).overlap(arena);
        let (dx, dy) =
            if matches!(dir, Dir::Up | Dir::Down) { (side / 2 + gap, 0) } else { (0, side / 2 + gap) };
        let middle = strip.centered(side, side);
        for (sign, way, editing) in [("−", -1, Editing::Shrink(dir)), ("+", 1, Editing::Grow(dir))] {
            let area = Area { x: middle.x + way * dx, y: middle.y + way * dy, ..middle };
            if area.overlap(strip) == area {
                ui.button(area, sign, Target::Button(Action::Editing(editing)), Emphasis::Plain);
            }
        }
    }
}

fn draw_toolbar(ui: &mut Ui, area: Area) {
    let row = area.inset(ui.px(12), 0).strip(Side::Top, ui.px(ui.sizes.toolbar_button));
    let left = [
        Button::sign(Action::Editing(Editing::Mirror), "⇄"),
        Button::sign(Action::Editing(Editing::Flip), "⇅"),
        Button::sign(Action::Editing(Editing::Rotate), "↻"),
        Button::sign(Action::Undo, "↶"),
        Button::sign(Action::Redo, "↷"),
        Button::sign(Action::Zoom(-1), "−"),
        Button::sign(Action::Zoom(1), "+"),
        Button::sign(Action::Levels, "▦"),
    ];
    let play = Button { words: Some(t!("editor-play")), ..Button::sign(Action::Edit, "▶") };
    buttons::draw(ui, row, &left, &[play], Emphasis::Strong);
}
