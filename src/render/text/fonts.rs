//! The fonts of this thread, and lines of text shaped in them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use ab_glyph::FontRef;
use cosmic_text::fontdb::{Database, ID, Source};
use cosmic_text::{
    Attrs, AttrsList, Buffer, Cursor, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping, Weight,
    Wrap,
};
use rustc_hash::FxHashMap;

const REGULAR: &[u8] = include_bytes!("../../../fonts/Quicksand-Medium.ttf");
const BOLD: &[u8] = include_bytes!("../../../fonts/Quicksand-Bold.ttf");
/// No more of a text than this is looked at, in characters. It is more than a screen holds.
pub const LONGEST_TEXT: usize = 4096;
/// How many glyphs the shaped lines may hold before they are forgotten.
const MOST_GLYPHS: usize = 40_000;

thread_local! {
    static FONTS: RefCell<Fonts> = RefCell::new(Fonts::new(None));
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
pub fn use_font(font: Option<&Arc<[u8]>>) {
    FONTS.set(Fonts::new(font));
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
    fn new(own: Option<&Arc<[u8]>>) -> Self {
        let mut database = Database::new();
        let mut load = |bytes: Arc<dyn AsRef<[u8]> + Send + Sync>| {
            let id = *database.load_font_source(Source::Binary(bytes)).first()?;
            database.face(id).and_then(|face| Some((face.families.first()?.0.clone(), face.weight)))
        };
        let own = own.and_then(|bytes| load(Arc::new(bytes.clone())));
        let mut embedded =
            |bytes: &'static [u8]| load(Arc::new(bytes)).expect("the embedded fonts are valid");
        // It has the signs and the scripts that the others lack.
        let fallback = embedded(dejavu::sans::regular());
        // A page has no inspector, and no room to spare.
        let mono =
            if cfg!(target_family = "wasm") { fallback } else { embedded(dejavu::sans_mono::regular()) };
        let [regular, bold] = [REGULAR, BOLD].map(embedded).map(|usual| own.clone().unwrap_or(usual));
        let families = [regular, bold, mono];
        let system = FontSystem::new_with_locale_and_db("en".into(), database);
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
        let mut placed: Vec<_> = shaped
            .layout(1.0, None, Wrap::None, None, None, Hinting::Disabled)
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
        Line { glyphs, clusters: clusters.collect() }
    }
}
