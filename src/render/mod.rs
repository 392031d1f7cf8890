//! Draws the screens into a buffer of pixels, and says where their buttons and cells are.

// Each part uses only those above it.

mod raster;

mod text;

mod theme;

mod widgets;

mod board;

mod views;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use board::{Animation, Motion, Rounds};
pub use raster::{Area, Frame, Point};
pub use text::{FontFile, GameFonts, is_font, missing_characters, use_fallback_font};
pub use theme::{Art, Colors, Palette, TOUCH_TARGET, Theme};
pub use views::browser::{BrowserView, LevelCard, PackTab};
pub use views::editor::EditorView;
pub use views::editor::form::{Control, FormView, Row};
pub use views::editor::marks::{Marks, Trail};
pub use views::editor::toolbox::{Swatch, Toolbox};
pub use views::health::{HealthBody, HealthCard, HealthView, Pane, Severity};
pub use views::help::Guide;
pub use views::level::advice::{AdviceView, Label, Tone};
pub use views::level::inspector::Inspection;
pub use views::level::panel::Panel;
pub use views::level::picker::Picker;
pub use views::level::toolbar::{Scrubber, Toolbar};
pub use views::level::{Aim, View};
pub use views::menu::{Item, Menu};
pub use views::story::StoryView;
pub use widgets::move_text::moves_in_signs;
pub use widgets::{
    BoardPoint, Camera, Controls, HitMap, List, Page, SCALES, Target, TextField, Viewport, Zoom, middle_of,
};

use crate::language::{self, Language};
use board::Tiles;
use views::level::Backdrop;
use widgets::{Caches, Ui};

/// Draws frames in one theme. All else that it holds is a cache, so a picture never depends on the ones before it.
pub struct Renderer {
    theme: Arc<Theme>,
    /// The language that the fonts were chosen for.
    language: Language,
    tiles: Tiles,
    caches: Caches,
    backdrop: Backdrop,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new(Theme::default())
    }
}

impl Renderer {
    pub fn new(theme: Theme) -> Self {
        let mut renderer = Self {
            theme: Arc::default(),
            language: Language::english(),
            tiles: Tiles::new(&Theme::default()),
            caches: Caches::default(),
            backdrop: Backdrop::default(),
        };
        renderer.set_theme(&Arc::new(theme));
        renderer
    }

    /// The caches hold the colours and glyphs of the old theme and language, and so are emptied if either differs.
    pub fn set_theme(&mut self, theme: &Arc<Theme>) {
        let language = language::in_use();
        if language != self.language || !Arc::ptr_eq(theme, &self.theme) && *theme != self.theme {
            if language != self.language || theme.art.fonts != self.theme.art.fonts {
                text::use_fonts(&theme.art.fonts, language);
            }
            self.language = language;
            (self.tiles, self.caches, self.backdrop) =
                (Tiles::new(theme), Caches::default(), Backdrop::default());
        }
        self.theme = theme.clone();
    }

    /// Lets the caches drop what recent frames have not used.
    pub fn begin_frame(&mut self) {
        self.tiles.begin_frame();
        self.caches.begin_frame();
    }

    /// Draws a page of a story.
    pub fn draw_story(&mut self, frame: &mut Frame, controls: Controls, story: &StoryView) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::story::draw(&mut ui, story);
        ui.hit_map
    }

    /// Draws a level in play.
    pub fn draw_level(&mut self, frame: &mut Frame, controls: Controls, view: &View) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::level::draw(&mut ui, &mut self.tiles, &mut self.backdrop, view);
        ui.hit_map
    }

    /// Draws a level's board with nothing around it.
    pub fn draw_board(&mut self, frame: &mut Frame, controls: Controls, view: &View) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::level::draw_board(&mut ui, &mut self.tiles, &mut self.backdrop, view);
        ui.hit_map
    }

    pub fn draw_menu(
        &mut self,
        frame: &mut Frame,
        controls: Controls,
        menu: &Menu,
        list: &mut List,
        field: Option<&mut TextField>,
    ) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::menu::draw(&mut ui, &mut self.tiles, menu, list, field);
        ui.hit_map
    }

    pub fn draw_browser(
        &mut self,
        frame: &mut Frame,
        controls: Controls,
        browser: &BrowserView,
        packs: &mut List,
        levels: &mut List,
    ) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::browser::draw(&mut ui, &mut self.tiles, browser, packs, levels);
        ui.hit_map
    }

    pub fn draw_health(
        &mut self,
        frame: &mut Frame,
        controls: Controls,
        view: &HealthView,
        list: &mut List,
    ) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::health::draw(&mut ui, &mut self.tiles, view, list);
        ui.hit_map
    }

    pub fn draw_editor(&mut self, frame: &mut Frame, controls: Controls, view: EditorView) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::editor::draw(&mut ui, &mut self.tiles, view);
        ui.hit_map
    }

    pub fn draw_help(
        &mut self,
        frame: &mut Frame,
        controls: Controls,
        guide: &Guide,
        list: &mut List,
    ) -> HitMap {
        let mut ui = Ui::new(frame, &self.theme, &mut self.caches, controls);
        views::help::draw(&mut ui, &mut self.tiles, guide, list);
        ui.hit_map
    }
}
