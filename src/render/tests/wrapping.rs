//! Breaking text into lines.

use super::*;

#[test]
fn text_wraps_and_ends_in_an_ellipsis() {
    let style = Style { face: Face::Mono, size: 20, color: RED };
    let width = style.width("12345678") + style.size / 4;
    let check =
        |text, most_lines, lines: &[&str]| assert_eq!(style.wrap(text, width, most_lines).lines, lines);
    check("", 3, &[]);
    check("one", 0, &[]);
    check("one more line", 3, &["one more", "line"]);
    check("one two three", 1, &["one two…"]);
    check("ñññññññññññ", 3, &["ññññññññ", "ñññ"]);
    check("a\r\n\r\nb\n", 3, &["a", "", "b"]);
    check("one-syllable", 2, &["one-", "syllable"]);
    check("a\nb\nc", 2, &["a", "b…"]);
    assert_eq!(style.tail("mods/ice.lua", width), "…ice.lua");
    for width in [-9, 0, 1] {
        assert_eq!(style.wrap("añ b\n\nc", width, 99).lines, ["a", "ñ", "b", "", "c"]);
        assert_eq!(style.page("añ b", width, 2).1, "b");
    }
}

#[test]
fn japanese_breaks_between_characters_but_not_before_punctuation() {
    let style = Style { face: Face::Regular, size: 20, color: RED };
    let width = style.width("A 箱を押す") + 2;
    assert_eq!(style.wrap("A 箱を押す。", width, 9).lines, ["A 箱を押", "す。"]);
}

#[test]
fn each_line_keeps_the_direction_of_its_paragraph() {
    let style = Style { face: Face::Regular, size: 20, color: RED };
    let directions = |text| {
        let lines = style.wrap(text, style.width("Gridmoon") + 2, 9).lines;
        Vec::from_iter(lines.iter().map(|line| style.face.shape(line).is_right_to_left))
    };
    assert_eq!(directions("שלום Gridmoon 12\nGridmoon שלום"), [true, true, true, false, false]);
    // The first word is at the right, and a number is still read from the left.
    let ids = |text| Vec::from_iter(style.face.shape(text).glyphs.iter().map(|glyph| glyph.id));
    for (text, from_the_left) in [("אב 12", ["1", "2", " ", "ב", "א"]), ("12 אב", ["ב", "א", " ", "1", "2"])]
    {
        let mut placed =
            Vec::from_iter(style.face.shape(text).glyphs.iter().map(|glyph| (glyph.at.0, glyph.id)));
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(Vec::from_iter(placed.iter().map(|it| it.1)), from_the_left.map(ids).concat(), "{text}");
    }
}
