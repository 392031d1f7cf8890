//! Where the bar, the lesson and the toolbar go around a board.

use super::View;
use super::bar::Bar;
use super::lesson::Lesson;
use super::toolbar;
use crate::controls::Device;
use crate::render::raster::{Area, Side};
use crate::render::widgets::{Layout, Ui};

/// A touch screen that is lower than this, in points, has no room for rows above and below the board.
const LOW_SCREEN: i32 = 500;

pub struct Arrangement {
    pub layout: Layout,
    pub bar: Bar,
    pub lesson: Lesson,
    pub inspector: Option<Area>,
    /// Where the lesson is, if it is beside the board.
    pub lesson_column: Option<Area>,
    /// Where the toolbar is, if it is beside the board.
    pub toolbar_column: Option<Area>,
}

impl Arrangement {
    pub fn new(ui: &Ui, view: &View) -> Self {
        let window = ui.canvas.area();
        let is_low = window.height < ui.px(LOW_SCREEN) && window.width > window.height * 3 / 2;
        if ui.keys.device == Device::Touch && is_low && view.inspection.is_none() {
            Self::in_columns(ui, view)
        } else {
            Self::in_rows(ui, view)
        }
    }

    fn in_rows(ui: &Ui, view: &View) -> Self {
        let window = ui.canvas.area();
        let bar = Bar::new(ui, window.width, view.panel, view.readouts());
        let mut layout =
            Layout::with_panel(window, Side::Top, bar.height.min(window.height / 3), ui.unit, &ui.sizes);
        let inspector = view.inspection.map(|_| layout.cut_inspector());
        let room = layout.stage.strip(Side::Bottom, layout.stage.height / 3);
        let lesson = Lesson::new(ui, room, view.panel, view.readouts());
        layout.lesson_height = lesson.height;
        layout.toolbar_height = toolbar::height(ui, layout.stage, view.toolbar);
        Self { layout, bar, lesson, inspector, lesson_column: None, toolbar_column: None }
    }

    /// The words are to the left of the board, and the buttons to its right.
    fn in_columns(ui: &Ui, view: &View) -> Self {
        let (window, width) = (ui.canvas.area(), ui.px(ui.sizes.column_width));
        let bar = Bar::new(ui, width, view.panel, view.readouts());
        let mut layout = Layout::with_panel(window, Side::Left, width, ui.unit, &ui.sizes);
        let mut column = layout.panel;
        layout.panel = column.cut(Side::Top, bar.height.min(window.height / 2));
        let column = column.inset(0, ui.px(12));
        let lesson = Lesson::new(ui, column, view.panel, view.readouts());
        let mut toolbar_column = None;
        if view.toolbar.replay.is_some() {
            layout.toolbar_height = toolbar::height(ui, layout.stage, view.toolbar);
        } else {
            toolbar_column =
                Some(layout.stage.cut(Side::Right, toolbar::width(ui, layout.stage, view.toolbar)));
            layout.toolbar_height = 0;
        }
        Self { layout, bar, lesson, inspector: None, lesson_column: Some(column), toolbar_column }
    }
}
