//! Reduces a font to the glyphs that some characters need, with the tables that shape them.

use std::collections::BTreeSet;
use std::error::Error;

use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use subsetter::GlyphRemapper;
use write_fonts::FontBuilder;
use write_fonts::read::collections::IntSet;
use write_fonts::read::{FontRef, TableProvider};
use write_fonts::types::{GlyphId, Tag};

const CFF: Tag = Tag::new(b"CFF ");
/// Tables that the player needs and neither subsetter keeps: variable CFF outlines, and Apple's shaping.
const UNSUPPORTED: [Tag; 2] = [Tag::new(b"CFF2"), Tag::new(b"morx")];
/// Tables that the player does not read: colour glyphs, and those for vertical text.
const UNUSED: [&[u8; 4]; 9] =
    [b"COLR", b"CPAL", b"CBDT", b"CBLC", b"sbix", b"BASE", b"VORG", b"vhea", b"vmtx"];

/// Of a collection, it takes the first font. A font that cannot be reduced without loss is returned whole.
pub fn subset(bytes: &[u8], characters: &BTreeSet<char>) -> Result<Vec<u8>, Box<dyn Error>> {
    let font = FontRef::from_index(bytes, 0)?;
    if UNSUPPORTED.iter().any(|&tag| font.table_data(tag).is_some()) {
        return Ok(bytes.to_vec());
    }
    let features = DEFAULT_LAYOUT_FEATURES.iter().copied().collect();
    let glyphs = glyphs(&font, characters, &features)?;
    let plan = Plan::new(
        &glyphs,
        &IntSet::empty(),
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE,
        &DEFAULT_DROP_TABLES.iter().copied().chain(UNUSED.map(Tag::new)).collect(),
        &IntSet::all(),
        &features,
        // The names include the font's copyright and licence.
        &IntSet::all(),
        &IntSet::all(),
    );
    let reduced = skera::subset_font(&font, &plan)?;
    if font.table_data(CFF).is_none() {
        return Ok(reduced);
    }
    // `skera` leaves CFF outlines out, and `subsetter` the shaping tables. Both keep the glyphs in their order.
    let (reduced, ids) =
        (FontRef::new(&reduced)?, Vec::from_iter(glyphs.iter().map(|id| id.to_u32() as u16)));
    if usize::from(reduced.maxp()?.num_glyphs()) != ids.len() {
        return Ok(bytes.to_vec());
    }
    let outlines = subsetter::subset(bytes, 0, &GlyphRemapper::new_from_glyphs_sorted(&ids))?;
    let outlines = FontRef::new(&outlines)?.expect_data_for_tag(CFF)?;
    Ok(FontBuilder::new().add_raw(CFF, outlines.as_bytes()).copy_missing_tables(reduced).build())
}

/// The characters' glyphs, and all that shaping can put in their place.
fn glyphs(
    font: &FontRef,
    characters: &BTreeSet<char>,
    features: &IntSet<Tag>,
) -> Result<IntSet<GlyphId>, Box<dyn Error>> {
    // The subsetter panics on a table that is cut short.
    for record in font.table_directory().table_records() {
        font.expect_data_for_tag(record.tag())?;
    }
    let map = font.cmap()?;
    let mut glyphs: IntSet<_> =
        characters.iter().filter_map(|&character| map.map_codepoint(character)).collect();
    glyphs.insert(GlyphId::NOTDEF);
    if let Ok(table) = font.gsub() {
        let features = table.collect_features(&IntSet::all(), &IntSet::all(), features)?;
        table.closure_glyphs(&table.collect_lookups(&features)?, &mut glyphs)?;
    }
    Ok(glyphs)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use cosmic_text::fontdb::{Database, Source};
    use cosmic_text::{Attrs, AttrsList, FontSystem, ShapeLine, Shaping};

    use super::*;

    /// Each glyph's advance and offsets, and whether it is missing.
    fn shaped(font: Vec<u8>, text: &str) -> Vec<([f32; 3], bool)> {
        let mut fonts = Database::new();
        fonts.load_font_source(Source::Binary(Arc::new(font)));
        let mut fonts = FontSystem::new_with_locale_and_db("en".into(), fonts);
        let line = ShapeLine::new(&mut fonts, text, &AttrsList::new(&Attrs::new()), Shaping::Advanced, 1);
        let glyphs = line.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs);
        glyphs.map(|it| ([it.x_advance, it.x_offset, it.y_offset], it.glyph_id == 0)).collect()
    }

    #[test]
    fn a_subset_keeps_joining_ligatures_marks_and_kerning() {
        let (whole, text) = (dejavu::sans::regular(), "السَّلَامُ عليكم AVATAR office");
        let reduced = subset(whole, &text.chars().collect()).unwrap();
        assert!(reduced.len() < whole.len() / 10, "{}", reduced.len());
        assert_eq!(shaped(reduced.clone(), text), shaped(whole.to_vec(), text));
        assert!(shaped(reduced, "Ж")[0].1);
        assert!(subset(&whole[..whole.len() / 2], &text.chars().collect()).is_err());
    }
}
