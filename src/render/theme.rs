//! The colours and sizes of the interface. Those of things come from their mods.

use std::sync::Arc;

use super::raster::{contrast, mix};
use crate::render::text::GameFonts;
use crate::rules::look::{Bitmap, Color};

/// The least contrast between text and what is behind it, as in WCAG's level AA.
pub const TEXT_CONTRAST: f32 = 4.5;
/// The least side of what a finger has to hit, in points.
pub const TOUCH_TARGET: i32 = 44;

const BLACK: Color = rgb(0x000000);
const WHITE: Color = rgb(0xffffff);

/// How the interface looks. The default is a night sky.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theme {
    pub colors: Colors,
    pub sizes: Sizes,
    pub art: Art,
}

/// What a game puts in the place of plain colours and the usual fonts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    pub background: Option<Arc<Bitmap>>,
    pub floor: Option<Arc<Bitmap>>,
    pub wall: Option<Arc<Bitmap>>,
    pub fonts: GameFonts,
    pub is_starless: bool,
}

/// The few colours that all the others follow from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// At the top and at the bottom.
    pub background: [Color; 2],
    /// The two of the chequer.
    pub floor: [Color; 2],
    pub wall: Color,
    /// `None` for black or white, whichever shows.
    pub text: Option<Color>,
    pub accent: Color,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            background: [rgb(0x0c1022), rgb(0x1b2140)],
            floor: [rgb(0x56639f), rgb(0x5c6aa8)],
            wall: rgb(0x2c3463),
            text: None,
            accent: rgb(0xf3d58a),
        }
    }
}

impl Palette {
    /// Black and white, and a yellow.
    pub const STARK: Self = Self {
        background: [rgb(0x000000); 2],
        floor: [rgb(0x1c1c1c), rgb(0x282828)],
        wall: rgb(0xc4c4c4),
        text: Some(rgb(0xffffff)),
        accent: rgb(0xffe600),
    };

    /// The light theme's colours, with the hues of the dark one. The floor stays dark enough for pale things to show on it.
    pub fn lightened(self) -> Self {
        if is_light(self.background[0]) {
            return self;
        }
        let paled = |color, share| mix(color, rgb(0xffffff), share);
        Self {
            background: [paled(self.floor[0], 0.9), paled(self.floor[0], 0.76)],
            floor: self.floor.map(|color| paled(color, 0.16)),
            wall: paled(self.wall, 0.1),
            text: None,
            accent: mix(self.wall, self.floor[0], 0.35),
        }
    }
}

/// Every colour that does not come from a mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    pub sky_top: Color,
    pub sky_bottom: Color,
    /// Text would not show on all of the sky, and so is drawn on panels.
    pub needs_panels: bool,
    /// Stars, and the lit edges of walls.
    pub moonlight: Color,
    /// What shadows, and the fronts of walls, tend to.
    pub shade: Color,

    /// The two colours of the chequered floor.
    pub floor: [Color; 2],
    /// Of the walls that no mod has given a look.
    pub wall: Color,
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
    /// Text on `success`, `danger` and `hint`.
    pub text_dark: Color,
    pub on_accent: Color,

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
        Self::of(Palette::default())
    }
}

impl Colors {
    pub fn of(Palette { background: [top, bottom], floor, wall, text, accent }: Palette) -> Self {
        let (dark, light) = (rgb(0x10121f), rgb(0xf1f3fb));
        let against = |color| if contrast(color, dark) > contrast(color, light) { dark } else { light };
        let middle = mix(top, bottom, 0.5);
        let text = text.unwrap_or(against(middle));
        let (strongest, opposite) = (black_or_white_on(black_or_white_on(text)), black_or_white_on(text));
        let needs_panels = [top, bottom].into_iter().any(|sky| contrast(sky, strongest) < 8.0);
        // The colour that panels and buttons are derived from.
        let base = contrasting(middle, opposite, &[strongest], 10.0);
        // On a light ground, what is raised is lighter still, and a signal must be darker to show.
        let by_ground = |on_dark, on_light| if is_light(base) { on_light } else { on_dark };
        let raised = |share: f32| {
            by_ground(
                mix(base, mix(text, floor[0], 0.55), share),
                mix(base, rgb(0xffffff), 0.3 + 2.0 * share),
            )
        };
        let mut grounds = vec![base, raised(0.03), raised(0.14)];
        if !needs_panels {
            grounds.extend([top, bottom]);
        }
        let legible = |color| contrasting(color, strongest, &grounds, TEXT_CONTRAST);
        let text = contrasting(legible(text), strongest, &[raised(0.22)], TEXT_CONTRAST);
        let accent = legible(accent);
        let danger = by_ground(rgb(0xf2626e), rgb(0xc22a3c));
        Self {
            sky_top: top,
            sky_bottom: bottom,
            needs_panels,
            moonlight: rgb(0xeef2ff),
            shade: mix(rgb(0x05060e), top, 0.15),
            floor,
            wall,
            edge: mix(floor[0], text, 0.25),
            thin_wall: mix(against(floor[0]), floor[0], 0.15),
            panel: raised(0.03),
            raised: raised(0.14),
            button: raised(0.22),
            line: mix(base, text, 0.17),
            text,
            text_soft: legible(mix(text, base, 0.14)),
            text_faint: legible(mix(text, base, 0.3)),
            text_dark: by_ground(dark, light),
            on_accent: contrasting(against(accent), black_or_white_on(accent), &[accent], TEXT_CONTRAST),
            accent,
            pointed: by_ground(rgb(0x5fe3ff), rgb(0x00699e)),
            hint: by_ground(rgb(0xfff27a), rgb(0x7b2fc4)),
            success: legible(by_ground(rgb(0x86e0b5), rgb(0x14734a))),
            danger,
            fire: rgb(0xff9a4d),
            error_card: mix(raised(0.03), danger, 0.1),
            error_place: legible(mix(danger, text, 0.35)),
        }
    }
}

fn black_or_white_on(ground: Color) -> Color {
    if contrast(ground, BLACK) > contrast(ground, WHITE) { BLACK } else { WHITE }
}

/// A colour, moved towards another just far enough to have some contrast with all of the grounds.
fn contrasting(color: Color, towards: Color, grounds: &[Color], least: f32) -> Color {
    let mut steps = (0..50).map(|step| mix(color, towards, step as f32 / 50.0));
    steps.find(|&moved| grounds.iter().all(|&ground| contrast(moved, ground) >= least)).unwrap_or(towards)
}

fn is_light([red, green, blue, _]: Color) -> bool {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1350
}

pub const fn rgb(hex: u32) -> Color {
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
    /// The editor's tools, beside a board and above it.
    pub panel_width: i32,
    pub panel_height: i32,
    /// The bar with a level's title and counters.
    pub bar_height: i32,
    /// The column that replaces the bar on a phone that is held on its side.
    pub column_width: i32,
    /// The widest that the words below a board get.
    pub lesson_width: i32,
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
    /// The least side of a button, a row of a list or a link.
    pub least_target: i32,
}

impl Sizes {
    /// The sizes for a touch screen, where a point is never less than a logical pixel.
    pub fn for_touch(self) -> Self {
        Self {
            zoom: (self.zoom.0.max(1.0), self.zoom.1.max(1.0)),
            toolbar_height: 62,
            toolbar_button: 48,
            sheet_heading: TOUCH_TARGET,
            help_row: (self.help_row.0, TOUCH_TARGET),
            least_target: TOUCH_TARGET,
            ..self
        }
    }
}

impl Default for Sizes {
    fn default() -> Self {
        Self {
            usual_window: (1120.0, 630.0),
            zoom: (0.9, 1.6),
            panel_width: 248,
            panel_height: 240,
            bar_height: 62,
            column_width: 224,
            lesson_width: 640,
            inspector_width: 320,
            toolbar_height: 56,
            badge_room: 14,
            largest_tile: 120,
            legible_tile: (12, 32),
            wall_shadow: 12,
            rim_width: 5,
            thin_wall_reach: 6,
            card_radius: 10,
            card_width: 720,
            card_margin: 14,
            card_gap: 6,
            page_heading: 20,
            button_text: 14,
            toolbar_button: 42,
            toolbar_gap: 6,
            badge_height: 22,
            badge_gap: 6,
            key_height: 20,
            key_gap: 5,
            legend_gap: 10,
            inspector_text: 12,
            inspector_heading: 26,
            inspector_indent: 10,
            sheet: (1160, 760),
            sheet_heading: 38,
            help_row: (330, 27),
            pack_tab: (210, 52),
            level_cards: [(195, 165), (160, 150)],
            level_card_gap: 10,
            menu: (860, 470),
            menu_items_width: 320,
            menu_item: (44, 10),
            least_target: 28,
        }
    }
}
