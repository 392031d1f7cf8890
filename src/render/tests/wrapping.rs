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
