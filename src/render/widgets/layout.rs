//! Where the panel, the board and the buttons go.

use crate::render::raster::{Area, Side};
use crate::render::theme::Sizes;

/// The scale factors that are honoured.
pub const SCALES: (f32, f32) = (0.25, 8.0);

/// Pixels to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(f32);

impl Unit {
    pub fn of(window: Area, scale: f32, sizes: &Sizes) -> Self {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(SCALES.0, SCALES.1) };
        let (long, short) = (window.width.max(window.height), window.width.min(window.height));
        let zoom = (long as f32 / sizes.usual_window.0).min(short as f32 / sizes.usual_window.1) / scale;
        Self(scale * zoom.clamp(sizes.zoom.0, sizes.zoom.1))
    }

    /// A length in whole pixels, and at least one.
    pub fn px(self, points: i32) -> i32 {
        ((points as f32 * self.0).round() as i32).max(1)
    }
}

/// The parts of a window in play.
pub struct Layout {
    pub unit: Unit,
    pub panel: Area,
    /// All that the panel leaves.
    pub stage: Area,
    /// How much of the stage the words below the board take.
    pub lesson_height: i32,
    /// How much of the stage the buttons take.
    pub toolbar_height: i32,
    sizes: Sizes,
}

impl Layout {
    /// With a panel of some depth along one side.
    pub fn with_panel(window: Area, side: Side, depth: i32, unit: Unit, sizes: &Sizes) -> Self {
        let mut stage = window;
        let panel = stage.cut(side, depth);
        Self {
            unit,
            panel,
            stage,
            lesson_height: 0,
            toolbar_height: unit.px(sizes.toolbar_height),
            sizes: *sizes,
        }
    }

    /// With a panel for tools.
    pub fn new(window: Area, unit: Unit, sizes: &Sizes) -> Self {
        let (side, depth) = if window.width >= window.height {
            (Side::Left, unit.px(sizes.panel_width).min(window.width * 2 / 5))
        } else {
            (Side::Top, unit.px(sizes.panel_height).min(window.height * 2 / 5))
        };
        Self::with_panel(window, side, depth, unit, sizes)
    }

    /// Takes the inspector's room from the stage.
    pub fn cut_inspector(&mut self) -> Area {
        if self.stage.right() >= self.stage.bottom() {
            self.stage.cut(Side::Right, self.unit.px(self.sizes.inspector_width).min(self.stage.width / 2))
        } else {
            self.stage.cut(Side::Bottom, self.stage.height / 2)
        }
    }

    /// The foot of the stage, where the buttons are.
    pub fn toolbar(&self) -> Area {
        self.stage.strip(Side::Bottom, self.toolbar_height)
    }

    /// The stage above the buttons and below any card at its top.
    pub fn arena(&self, card: Option<Area>) -> Area {
        let mut arena = self.stage;
        arena.cut(Side::Bottom, self.toolbar().height);
        arena.cut(Side::Top, card.map_or(0, |card| card.bottom() - arena.y));
        arena
    }

    /// What a whole board may fill: the arena less the lesson and a margin.
    pub fn board_room(&self, card: Option<Area>) -> Area {
        let mut room = self.arena(card);
        room.cut(Side::Bottom, self.lesson_height);
        if card.is_none() {
            room.cut(Side::Top, self.unit.px(self.sizes.badge_room));
        }
        let margin = room.width.min(room.height) / 28;
        room.inset(margin, margin)
    }
}
