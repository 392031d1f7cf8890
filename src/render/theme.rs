//! The colours and sizes of the interface. Those of things come from their mods.

use crate::rules::look::Color;

/// How the interface looks. The default is a night sky.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Theme {
    pub colors: Colors,
    pub sizes: Sizes,
}

/// Every colour that does not come from a mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    pub sky_top: Color,
    pub sky_bottom: Color,
    /// Stars, and the lit edges of walls.
    pub moonlight: Color,
    /// What shadows, and the fronts of walls, tend to.
    pub shade: Color,

    /// The two colours of the chequered floor.
    pub floor: [Color; 2],
    /// The line round floor that no wall closes in.
    pub edge: Color,
    pub thin_wall: Color,

    pub panel: Color,
    /// Counters, keys and toasts.
    pub raised: Color,
    pub button: Color,
    /// Dividers and borders.
    pub line: Color,

    pub text: Color,
    pub text_soft: Color,
    pub text_faint: Color,
    /// Text on `success`, `danger` and `accent`.
    pub text_dark: Color,

    pub accent: Color,
    /// The line round the cell that is being inspected.
    pub pointed: Color,
    /// What points out the next move.
    pub hint: Color,
    pub success: Color,
    pub danger: Color,
    /// The sparks of an explosion.
    pub fire: Color,
    pub error_card: Color,
    /// The file and line on an error card.
    pub error_place: Color,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            sky_top: rgb(0x0c1022),
            sky_bottom: rgb(0x171d38),
            moonlight: rgb(0xdfe7ff),
            shade: rgb(0x070914),
            floor: [rgb(0x222a48), rgb(0x262f4f)],
            edge: rgb(0x56648f),
            thin_wall: rgb(0xc3cdf0),
            panel: rgb(0x11162b),
            raised: rgb(0x1e2544),
            button: rgb(0x252e55),
            line: rgb(0x2f3960),
            text: rgb(0xeef1fb),
            text_soft: rgb(0xb7c0de),
            text_faint: rgb(0x8691b8),
            text_dark: rgb(0x0c1022),
            accent: rgb(0xf3d58a),
            pointed: rgb(0x5fe3ff),
            hint: rgb(0xfff27a),
            success: rgb(0x86e0b5),
            danger: rgb(0xf2626e),
            fire: rgb(0xff9a4d),
            error_card: rgb(0x281a2e),
            error_place: rgb(0xff9aa2),
        }
    }
}

const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, u8::MAX]
}

/// Lengths, in points unless they say otherwise. A size is a width and a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sizes {
    /// The window at which a point is one logical pixel. Larger and smaller ones zoom, within limits.
    pub usual_window: (f32, f32),
    /// The least and the most that a window's size zooms by.
    pub zoom: (f32, f32),
    /// The panel beside a board.
    pub panel_width: i32,
    /// The panel above a board.
    pub panel_height: i32,
    /// The height below which the panel saves room.
    pub roomy_panel_height: i32,
    /// The inspector beside a board.
    pub inspector_width: i32,
    /// The row of buttons below a board.
    pub toolbar_height: i32,
    /// What the badges need above a board.
    pub badge_room: i32,
    /// The largest side of a cell, so that a small level does not fill the window.
    pub largest_tile: i32,
    /// The side of a cell below which a board is hard to play, and the side that it then gets.
    pub legible_tile: (i32, i32),
    /// How far a wall's shadow reaches, in hundredths of a cell.
    pub wall_shadow: i32,
    /// The line round the floor, in hundredths of a cell.
    pub rim_width: i32,
    /// Half of a thin wall, in hundredths of a cell.
    pub thin_wall_reach: i32,
    /// The corners of cards.
    pub card_radius: i32,
    /// The widest that a card gets.
    pub card_width: i32,
    /// Between a card and the edge of the stage, and between its border and its text.
    pub card_margin: i32,
    /// Between the parts of a card.
    pub card_gap: i32,
    /// The row that names a page of text and its key.
    pub page_heading: i32,
    /// The text on buttons.
    pub button_text: i32,
    /// The height of a button in the toolbar, and its least width.
    pub toolbar_button: i32,
    /// Between two such buttons.
    pub toolbar_gap: i32,
    /// The height of a badge.
    pub badge_height: i32,
    /// Around and between badges.
    pub badge_gap: i32,
    /// The height of a key in the legend.
    pub key_height: i32,
    /// Above each row of the legend, and between a key and its action.
    pub key_gap: i32,
    /// Between two entries in a row of the legend.
    pub legend_gap: i32,
    /// The text of the move list.
    pub move_text: i32,
    /// The inspector's text.
    pub inspector_text: i32,
    /// The height of a heading in the inspector.
    pub inspector_heading: i32,
    /// How far the inspector indents details.
    pub inspector_indent: i32,
    /// The most that the browser or the help takes of the window.
    pub sheet: (i32, i32),
    /// The row of their heading.
    pub sheet_heading: i32,
    /// The least width of a column of the help, and the height of a row.
    pub help_row: (i32, i32),
    /// A pack's tab in the browser.
    pub pack_tab: (i32, i32),
    /// The least size of a level's card: if that leaves room for the whole pack, and if not.
    pub level_cards: [(i32, i32); 2],
    /// Between two such cards.
    pub level_card_gap: i32,
    /// The most that a menu takes of the window.
    pub menu: (i32, i32),
    /// The column of a menu's items.
    pub menu_items_width: i32,
    /// An item of a menu, and the gap below it.
    pub menu_item: (i32, i32),
}

impl Default for Sizes {
    fn default() -> Self {
        Self {
            usual_window: (1120.0, 630.0),
            zoom: (0.82, 1.6),
            panel_width: 248,
            panel_height: 240,
            roomy_panel_height: 480,
            inspector_width: 320,
            toolbar_height: 54,
            badge_room: 34,
            largest_tile: 88,
            legible_tile: (12, 32),
            wall_shadow: 12,
            rim_width: 5,
            thin_wall_reach: 6,
            card_radius: 10,
            card_width: 720,
            card_margin: 14,
            card_gap: 6,
            page_heading: 20,
            button_text: 13,
            toolbar_button: 38,
            toolbar_gap: 6,
            badge_height: 22,
            badge_gap: 6,
            key_height: 20,
            key_gap: 5,
            legend_gap: 10,
            move_text: 13,
            inspector_text: 12,
            inspector_heading: 26,
            inspector_indent: 10,
            sheet: (1160, 760),
            sheet_heading: 38,
            help_row: (330, 27),
            pack_tab: (190, 52),
            level_cards: [(195, 165), (160, 150)],
            level_card_gap: 10,
            menu: (860, 470),
            menu_items_width: 320,
            menu_item: (44, 10),
        }
    }
}
