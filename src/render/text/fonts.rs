//! The fonts of this thread, and lines of text shaped in them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use ab_glyph::FontRef;
use cosmic_text::fontdb::{Database, FaceInfo, ID, Source};
use cosmic_text::{
    Attrs, AttrsList, Buffer, Cursor, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping, Weight,
    Wrap,
};
use rustc_hash::FxHashMap;

use crate::language::Language;

const REGULAR: &[u8] = include_bytes!("../../../fonts/Quicksand-Medium.ttf");
const BOLD: &[u8] = include_bytes!("../../../fonts/Quicksand-Bold.ttf");
/// No more of a text than this is looked at, in characters. It is more than a screen holds.
pub const LONGEST_TEXT: usize = 4096;
/// How many glyphs the shaped lines may hold before they are forgotten.
const MOST_GLYPHS: usize = 40_000;

thread_local! {
    static FONTS: RefCell<Fonts> = RefCell::new(Fonts::new(&GameFonts::default(), Language::english()));
    /// A page's part of the fallback font. Other programs embed all of it.
    static PAGE_FALLBACK: RefCell<Option<FontFile>> = const { RefCell::new(None) };
}

pub type FontFile = Arc<[u8]>;
type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A game's own fonts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameFonts {
    pub of_theme: Option<FontFile>,
    /// Each takes the place of the theme's while its language is in use.
    pub of_languages: Vec<(Language, FontFile)>,
    /// Any of them supplies a character that the main font lacks.
    pub all: Vec<FontFile>,
}

/// What a font is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    Mono,
}

/// A shaped line. Its lengths are in ems.
#[derive(Default)]
pub struct Line {
    pub glyphs: Vec<Glyph>,
    /// In the order of the text: where a cluster ends in it, and the width up to there.
    pub clusters: Vec<(usize, f32)>,
    pub is_right_to_left: bool,
}

pub struct Glyph {
    pub font: ID,
    pub id: u16,
    /// From the start of the baseline, to the right and down.
    pub at: (f32, f32),
}

impl Glyph {
    /// `left` is where the glyph's line starts.
    pub fn new(glyph: &LayoutGlyph, left: f32) -> Self {
        let (x, y) = ((glyph.x - left) / glyph.font_size, glyph.y / glyph.font_size);
        Self { font: glyph.font_id, id: glyph.glyph_id, at: (x + glyph.x_offset, y - glyph.y_offset) }
    }
}

struct Fonts {
    system: FontSystem,
    /// By face.
    families: [(String, Weight); 3],
    has_system_fonts: bool,
    lines: [FxHashMap<String, Rc<Line>>; 3],
    glyphs: usize,
}

impl Face {
    pub fn shape(self, line: &str) -> Rc<Line> {
        FONTS.with_borrow_mut(|fonts| fonts.line(self, line))
    }
}

/// Sets all text but code in a game's own font, or again in the usual ones.
pub fn use_fonts(game: &GameFonts, language: Language) {
    FONTS.set(Fonts::new(game, language));
}

/// Gives a page its fallback font, before any text is shaped.
pub fn use_fallback_font(font: FontFile) {
    PAGE_FALLBACK.set(Some(font));
}

/// The characters that a page with these fonts would draw as boxes.
pub fn missing_characters(fonts: Vec<FontFile>, characters: impl Iterator<Item = char>) -> Vec<char> {
    let mut fonts = Fonts::with_fallbacks(
        &GameFonts { all: fonts, ..GameFonts::default() },
        Language::english(),
        Vec::new(),
    );
    let mut is_missing =
        |text: &str| fonts.shape(Face::Regular, text).glyphs.iter().any(|glyph| glyph.id == 0);
    characters.filter(|character| is_missing(&character.to_string())).collect()
}

pub fn is_font(bytes: &[u8]) -> bool {
    FontRef::try_from_slice(bytes).is_ok()
}

/// Lends the outlines of the font that a glyph is of.
pub fn with_outlines<T>(font: ID, work: impl FnOnce(&FontRef) -> Option<T>) -> Option<T> {
    let parsed = |bytes: &[u8], index| work(&FontRef::try_from_slice_and_index(bytes, index).ok()?);
    FONTS.with_borrow(|fonts| fonts.system.db().with_face_data(font, parsed))?
}

pub fn with_font_system<T>(work: impl FnOnce(&mut FontSystem) -> T) -> T {
    FONTS.with_borrow_mut(|fonts| work(&mut fonts.system))
}

/// Shapes a text field's lines in a face, and scrolls them to the caret.
pub fn shape_buffer(buffer: &mut Buffer, face: Face, caret: Cursor) {
    FONTS.with_borrow_mut(|fonts| {
        for line in &mut buffer.lines {
            // This loads the system's fonts if the line needs them.
            fonts.line(face, line.text());
            line.set_attrs_list(fonts.attributes(face));
        }
        buffer.shape_until_cursor(&mut fonts.system, caret, false);
    });
}

impl Fonts {
    fn new(game: &GameFonts, language: Language) -> Self {
        let fallbacks: Vec<FontBytes> = if cfg!(target_family = "wasm") {
            PAGE_FALLBACK
                .with_borrow(|font| font.iter().map(|font| Arc::new(font.clone()) as FontBytes).collect())
        } else {
            vec![Arc::new(dejavu::sans::regular()), Arc::new(dejavu::sans_mono::regular())]
        };
        Self::with_fallbacks(game, language, fallbacks)
    }

    /// The fallbacks have the signs and the scripts that the other fonts lack. The last is also the font for code.
    fn with_fallbacks(game: &GameFonts, language: Language, fallbacks: Vec<FontBytes>) -> Self {
        let mut database = Database::new();
        let mut load = |bytes: FontBytes, weight: Option<Weight>| {
            let mut file = Database::new();
            file.load_font_source(Source::Binary(bytes));
            let face = file.faces().next()?;
            let (family, weight) = (face.families.first()?.0.clone(), weight.unwrap_or(face.weight));
            database.push_face_info(FaceInfo { weight, ..face.clone() });
            Some((family, weight))
        };
        let of_language =
            game.of_languages.iter().find(|(other, _)| *other == language).map(|(_, font)| font);
        let main = of_language.or(game.of_theme.as_ref());
        let own = main.and_then(|font| load(Arc::new(font.clone()), None));
        for font in game.all.iter().filter(|&font| Some(font) != main) {
            load(Arc::new(font.clone()), None);
        }
        // The system's font for a script is used only if it has the weight that is asked for, and few have Medium.
        let [regular, bold] = [(REGULAR, Weight::NORMAL), (BOLD, Weight::BOLD)].map(|(bytes, weight)| {
            let usual = load(Arc::new(bytes), Some(weight)).expect("the embedded fonts are valid");
            own.clone().unwrap_or(usual)
        });
        let mut mono = regular.clone();
        for bytes in fallbacks {
            mono = load(bytes, None).unwrap_or(mono);
        }
        // The shaper picks the system's font for Chinese characters by these names.
        let locale =
            if language.script().as_deref() == Some("Hant") { "zh-TW".into() } else { language.primary() };
        let (system, families) =
            (FontSystem::new_with_locale_and_db(locale, database), [regular, bold, mono]);
        Self { system, families, has_system_fonts: false, lines: Default::default(), glyphs: 0 }
    }

    fn line(&mut self, face: Face, text: &str) -> Rc<Line> {
        let text = &text[..text.char_indices().nth(LONGEST_TEXT).map_or(text.len(), |(end, _)| end)];
        if let Some(known) = self.lines[face as usize].get(text) {
            return known.clone();
        }
        let mut line = self.shape(face, text);
        // Finding the system's fonts is slow, so it waits until a character is missing.
        if cfg!(feature = "desktop")
            && !self.has_system_fonts
            && line.glyphs.iter().any(|glyph| glyph.id == 0)
        {
            self.has_system_fonts = true;
            self.system.db_mut().load_system_fonts();
            line = self.shape(face, text);
        }
        self.glyphs += 1 + line.glyphs.len();
        if self.glyphs > MOST_GLYPHS {
            (self.lines, self.glyphs) = Default::default();
        }
        self.lines[face as usize].entry(text.into()).or_insert(Rc::new(line)).clone()
    }

    fn attributes(&self, face: Face) -> AttrsList {
        let (family, weight) = &self.families[face as usize];
        AttrsList::new(&Attrs::new().family(Family::Name(family)).weight(*weight))
    }

    fn shape(&mut self, face: Face, text: &str) -> Line {
        // The shaper takes one paragraph. The spaces keep every other character at its offset.
        let breaks = |sign: char| sign.is_control() || sign == '\u{2029}';
        let text: String = text
            .chars()
            .flat_map(|sign| {
                if breaks(sign) {
                    std::iter::repeat_n(' ', sign.len_utf8())
                } else {
                    std::iter::repeat_n(sign, 1)
                }
            })
            .collect();
        let attributes = self.attributes(face);
        let shaped = ShapeLine::new(&mut self.system, &text, &attributes, Shaping::Advanced, 1);
        // With no width, nothing wraps. `Wrap::None` would drop a number that begins a right-to-left line.
        let mut placed: Vec<_> = shaped
            .layout(1.0, None, Wrap::Word, None, None, Hinting::Disabled)
            .into_iter()
            .flat_map(|line| line.glyphs)
            .collect();
        let left = placed.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
        let glyphs = placed.iter().map(|glyph| Glyph::new(glyph, left)).collect();
        placed.sort_by_key(|glyph| glyph.end);
        let clusters = placed.iter().scan(0.0, |width, glyph| {
            *width += glyph.w;
            Some((glyph.end, *width))
        });
        Line { glyphs, clusters: clusters.collect(), is_right_to_left: shaped.rtl }
    }
}
