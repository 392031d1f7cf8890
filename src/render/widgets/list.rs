//! The scrolling list that menus, the browser, the help and the editor's form share.

use std::ops::Range;

use super::ui::Ui;
use crate::render::raster::{Area, Point, Side};

/// How far one notch of the wheel scrolls, in points.
const WHEEL_STEP: i32 = 60;
/// The width of the strip that holds the scroll bar, in points.
const BAR_WIDTH: i32 = 14;

/// A list's focus and scroll position. Its items stand in rows of one or more columns.
#[derive(Default)]
pub struct List {
    focus: usize,
    /// Whether the next frame scrolls the focus into view.
    reveals_focus: bool,
    /// How many pixels are scrolled out of view at the top.
    offset: i32,
    layout: ListLayout,
}

/// Where the last frame put a list.
#[derive(Default)]
struct ListLayout {
    area: Area,
    /// The scroll bar's part of the area. It is empty if all rows fit.
    bar: Area,
    items: Range<usize>,
    columns: usize,
    /// The top of each row, and then the bottom of the last, in pixels below the top of the first.
    edges: Vec<i32>,
    wheel_step: i32,
}

impl ListLayout {
    fn content_height(&self) -> i32 {
        self.edges.last().copied().unwrap_or(0)
    }

    /// The first item of the row at a height, or of the nearest row.
    fn item_at(&self, y: i32) -> usize {
        let y = y.min(self.content_height() - 1);
        self.items.start + self.edges.partition_point(|&top| top <= y).saturating_sub(1) * self.columns
    }

    /// From the top of an item's row to its bottom.
    fn span_of(&self, item: usize) -> Option<Range<i32>> {
        if !self.items.contains(&item) {
            return None;
        }
        let row = (item - self.items.start) / self.columns;
        Some(self.edges[row]..self.edges[row + 1])
    }
}

impl List {
    /// The item that keys act on.
    pub fn focus(&self) -> usize {
        self.focus
    }

    /// Moves the focus, and scrolls it into view.
    pub fn set_focus(&mut self, item: usize) {
        (self.focus, self.reveals_focus) = (item, true);
    }

    /// Moves the focus without scrolling, so that the list stays still under the mouse.
    pub fn hover(&mut self, item: usize) {
        self.focus = item;
    }

    pub fn columns(&self) -> usize {
        self.layout.columns.max(1)
    }

    /// How many items fit in view, if all rows are as high as the first.
    pub fn page_length(&self) -> usize {
        let rows = self.layout.edges.get(1).and_then(|&height| self.layout.area.height.checked_div(height));
        rows.unwrap_or(1).max(1) as usize * self.columns()
    }

    /// The items that are at least partly in view.
    pub fn visible(&self) -> Range<usize> {
        let layout = &self.layout;
        let end = layout.item_at(self.offset + layout.area.height - 1) + layout.columns;
        layout.item_at(self.offset)..end.min(layout.items.end)
    }

    pub fn contains(&self, at: Point) -> bool {
        self.layout.area.contains(at)
    }

    pub fn is_on_bar(&self, at: Point) -> bool {
        self.layout.bar.contains(at)
    }

    pub fn overflows(&self) -> bool {
        self.layout.content_height() > self.layout.area.height
    }

    /// Scrolls by some notches of the wheel. Positive ones go down.
    pub fn scroll(&mut self, notches: i32) {
        self.scroll_by(notches.saturating_mul(self.layout.wheel_step));
    }

    /// Follows a press that began at `start` and has moved `dy` pixels down. It holds the scroll bar or the rows.
    pub fn drag(&mut self, start: Point, dy: i32) {
        let ratio = self.layout.content_height() as f32 / self.layout.area.height as f32;
        self.scroll_by(if self.is_on_bar(start) { (dy as f32 * ratio) as i32 } else { -dy });
    }

    /// Scrolls down (1) or up (-1) by most of the view's height, and takes the focus along.
    pub fn turn_page(&mut self, direction: i32) {
        let height = self.layout.area.height;
        let (distance, top) =
            (direction * height * 7 / 8, self.layout.span_of(self.focus).unwrap_or_default().start);
        let item = self.layout.item_at(top.clamp(self.offset, self.offset + height) + distance);
        self.scroll_by(distance);
        if item != self.focus {
            self.set_focus(item);
        }
    }

    /// Scrolls down by some pixels, and says whether the list moved.
    pub fn scroll_by(&mut self, pixels: i32) -> bool {
        let hidden = self.layout.content_height() - self.layout.area.height;
        let offset = self.offset.saturating_add(pixels).min(hidden).max(0);
        std::mem::replace(&mut self.offset, offset) != offset
    }

    /// Arranges the items for `draw`. Each row is as high as its highest item.
    pub fn lay_out(
        &mut self,
        ui: &Ui,
        area: Area,
        items: Range<usize>,
        columns: usize,
        height_of: impl Fn(usize) -> i32,
    ) {
        let (mut edges, mut bottom) = (vec![0], 0);
        for first in items.clone().step_by(columns) {
            bottom += (first..items.end.min(first + columns)).map(&height_of).max().unwrap_or(0);
            edges.push(bottom);
        }
        if items.start != self.layout.items.start {
            self.offset = 0;
        }
        let bar = area.strip(Side::Right, if bottom > area.height { ui.px(BAR_WIDTH) } else { 0 });
        self.layout = ListLayout { area, bar, items, columns, edges, wheel_step: ui.px(WHEEL_STEP) };
        if std::mem::take(&mut self.reveals_focus)
            && let Some(span) = self.layout.span_of(self.focus)
        {
            self.offset = self.offset.max(span.end - area.height).min(span.start);
        }
        self.scroll_by(0);
    }

    /// Draws the scroll bar and the visible items, which are clipped to the list's area.
    pub fn draw(&self, ui: &mut Ui, mut draw_item: impl FnMut(&mut Ui, usize, Area)) {
        let ListLayout { area, bar, ref items, columns, .. } = self.layout;
        let (outer, width) = (ui.canvas.clip_area(), (area.width - bar.width) / columns as i32);
        ui.canvas.clip(area.overlap(outer));
        for item in self.visible() {
            let span = self.layout.span_of(item).unwrap_or_default();
            let x = area.x + ((item - items.start) % columns) as i32 * width;
            draw_item(
                ui,
                item,
                Area::new(x, area.y + span.start - self.offset, width, span.end - span.start),
            );
        }
        ui.canvas.clip(outer);
        if self.overflows() {
            let (track, content) = (bar.centered(ui.px(4), bar.height), self.layout.content_height() as f32);
            let height = (((area.height as f32).powi(2) / content) as i32).max(ui.px(16));
            let share = self.offset as f32 / (content - area.height as f32);
            let y = track.y + ((track.height - height) as f32 * share) as i32;
            ui.canvas.fill_rounded(track, track.width, ui.colors.line);
            ui.canvas.fill_rounded(Area { y, height, ..track }, track.width, ui.colors.text_faint);
        }
    }
}
