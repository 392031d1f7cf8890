//! The expected values are what PuzzleScript makes of the same texts.

use super::super::model::{Game, Level, Meaning, Quantifier, Trigger};
use super::{parse, recognises, without_comments};
use crate::problem::{Problem, Source};

const GAME: &str = "\
title Hay Day
========
OBJECTS
========
Background
black

Fence
red #00f
00000
01110
0...0
01110
00000

Player P
blue

Hay
orange

Barn
green

LEGEND
. = Background
# = Fence
* = Hay
O = Barn
@ = Hay and Barn
Solid = Fence or Hay
SOUNDS
Hay move 123
COLLISIONLAYERS
Background
Barn
Player, Solid
RULES
[ > Player | Hay ] -> [ > Player | > Hay ]
WINCONDITIONS
all Barn on Hay
LEVELS
#P*
.O@
";
const MAP: &str = "#P*\n.O@";
const RULE: &str = "[ > Player | Hay ] -> [ > Player | > Hay ]";

fn read(text: &str) -> Result<Game, Problem> {
    parse(&Source::new("game.txt", text))
}

/// The sample game with the first occurrence of a text replaced.
fn changed(old: &str, new: &str) -> String {
    assert!(GAME.contains(old), "{old}");
    GAME.replacen(old, new, 1)
}

fn game(old: &str, new: &str) -> Game {
    read(&changed(old, new)).unwrap_or_else(|problem| panic!("{new}: {problem}"))
}

fn refusal(text: &str) -> Problem {
    read(text).err().unwrap_or_else(|| panic!("accepted: {text}"))
}

/// The levels, with `/` between rows and `;` between levels.
fn levels(game: &Game) -> String {
    let show = |level: &Level| match level {
        Level::Map(map) => map.rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/"),
        Level::Message { text, .. } => format!("<{text}>"),
    };
    game.levels.iter().map(show).collect::<Vec<_>>().join(";")
}

/// What a game means, whatever its spelling and its comments.
fn meaning(game: &Game) -> String {
    let objects: Vec<_> =
        game.objects.iter().map(|it| (&it.name, &it.colors, &it.sprite, it.layer)).collect();
    let rules: Vec<_> = game.rules.iter().map(|rule| rule.text.to_lowercase()).collect();
    let maps: Vec<_> = game.maps().map(|map| &map.cells).collect();
    format!("{objects:?} {rules:?} {maps:?} {} {}", game.sounds.len(), game.win_conditions.len())
}

#[test]
fn every_section_is_read() {
    let game = game("Hay\norange", "(It can be pushed.)\nHay\norange (as straw)");
    assert_eq!(game.prelude.get("title").unwrap().value, "Hay Day");
    let (fence, hay) = (&game.objects[1], &game.objects[3]);
    assert_eq!(fence.colors, [[0xbe, 0x26, 0x33, 0xff], [0, 0, 0xff, 0xff]]);
    assert_eq!(fence.sprite[2], [Some(0), None, None, None, Some(0)]);
    assert_eq!((&*hay.name, &*hay.spelling, hay.layer, hay.origin.line), ("hay", "Hay", 2, 20));
    assert_eq!(hay.origin.comments, ["It can be pushed.", "as straw"]);
    let entry = |name| game.legend.iter().find(|it| it.name == name).map(|it| (it.meaning, &it.objects[..]));
    assert_eq!(entry("p"), Some((Meaning::Synonym, &[2][..])));
    assert_eq!(entry("@"), Some((Meaning::Aggregate, &[3, 4][..])));
    assert_eq!(entry("solid"), Some((Meaning::Property, &[1, 3][..])));
    let trigger =
        Trigger::Object { name: "hay".into(), objects: vec![3], verb: "move".into(), directions: vec![] };
    assert_eq!((&game.sounds[0].trigger, game.sounds[0].seed), (&trigger, 123));
    assert_eq!(game.layers[2].objects, [2, 1, 3]);
    assert_eq!(game.rules[0].text, RULE);
    let win = &game.win_conditions[0];
    assert_eq!((win.quantifier, &*win.subject, win.on.as_deref()), (Quantifier::All, "barn", Some("hay")));
    let map = game.maps().next().unwrap();
    assert_eq!(map.cells[1], [vec![0], vec![0, 4], vec![0, 3, 4]]);
    assert_eq!(&game.source.text[map.row_bytes[1].clone()], ".O@");
    assert_eq!(game.warnings, []);
}

#[test]
fn spelling_spacing_and_comments_change_nothing() {
    let expected = meaning(&read(GAME).unwrap());
    let line_ends = ["\r\n", "\r", "\r\r\n", " \t\n\t", "\n(a (nested\n\n) comment)\n", "\n\u{feff}"];
    let mut texts: Vec<_> = line_ends.iter().map(|end| GAME.replace('\n', end)).collect();
    texts.extend([
        GAME.to_uppercase(),
        GAME.replace(' ', "\t"),
        GAME.replace(" = ", "="),
        format!("{GAME}(open\n#"),
    ]);
    for (old, new) in [
        ("Hay\norange\n\n", "Hay (a\nb) orange\n"),
        ("Hay\norange", "--- ignored\nHay\norange\n)"),
        ("red #00f", "red#0000FF"),
        ("red #00f", "red #00f\n#111 #222"),
        ("* = Hay", ") * = Hay"),
        ("0...0", "0 .(a).. 0"),
        ("01110", "011109"),
        ("Player, Solid", ",P Fence,,Hay )"),
        ("Background\nBarn", "Background\nBarn Hay"),
        ("Hay move 123", "Hay move 123\nsfx0\n* move 1"),
        ("O = Barn", "O (a) = (b) Barn\n) = Fence"),
        (RULE, &format!("{RULE} (a) again\n) [ Hay ] -> [ ]")),
    ] {
        texts.push(changed(old, new));
    }
    for text in texts {
        let source = Source::new("game", text);
        assert!(recognises(&source), "{}", source.text);
        assert_eq!(meaning(&parse(&source).unwrap()), expected, "{}", source.text);
        let bare = without_comments(&source);
        assert_eq!(meaning(&read(&bare).unwrap()), expected, "{bare}");
        assert!(!bare.contains("nested") && bare.split('\n').count() == source.text.split('\n').count());
    }
}

#[test]
fn maps_and_messages_end_where_puzzlescript_ends_them() {
    for (text, expected) in [
        ("#P*\n.O", "#p*/.oo"),
        ("#P\n.O@", "#p/.o"),
        ("#P(a)*\n.O@", "#p/.o"),
        ("(a)#P* (b)\n===\n  .O@", "#p*/.o@"),
        ("#P*(a\n\nb).O@", "#p*/.o@"),
        ("#P*\n \t\n.O@", "#p*;.o@"),
        ("#P*\nMESSAGE  Hi (you \n.O@", "#p*;<Hi (you>;.o@"),
        ("message\nmessageHi :)\nP", "<>;<Hi :)>;p"),
    ] {
        let game = game(MAP, text);
        assert_eq!(levels(&game), expected, "{text}");
        for range in game.maps().flat_map(|map| map.row_bytes.clone()) {
            assert!(game.source.text[range].chars().all(|sign| "#P*.O@".contains(sign)), "{text}");
        }
    }
}

#[test]
fn only_a_message_keeps_its_parentheses() {
    for (rule, expected) in [
        ("[ Hay ] -> message Oh (no", "[ Hay ] -> message Oh (no"),
        ("[Hay]->[]MESSAGE undo :)", "[Hay]->[]MESSAGE undo :)"),
        ("[ Hay ] -> [ ] (message a)", "[ Hay ] -> [ ]"),
    ] {
        assert_eq!(game(RULE, rule).rules[0].text, expected);
    }
    for (line, expected) in [("title A (b) c", "A"), ("TITLE A) b", "A) b"), ("title A\ntitle B", "B")] {
        assert_eq!(game("title Hay Day", line).prelude.get("title").unwrap().value, expected);
    }
}

#[test]
fn settings_are_checked() {
    for (line, rgb) in [
        ("text_color RED", [0xbe, 0x26, 0x33]),
        ("text_color red\ncolor_palette EGA", [0xff, 0x55, 0x55]),
        ("color_palette 14\ntext_color darkgrey", [0x3c, 0x3b, 0x44]),
    ] {
        assert_eq!(game("title Hay Day", line).prelude.text_color.unwrap()[..3], rgb);
    }
    let size = |line| game("title Hay Day", line).prelude.get("zoomscreen").map(|it| it.value.clone());
    assert_eq!(size("zoomscreen 3 X 4").as_deref(), Some("3x4"));
    assert_eq!(size("zoomscreen 3"), None);
}

#[test]
fn a_missing_background_is_the_first_one_down_the_columns() {
    let text = changed("Background\nblack", "Mud M\nbrown\nSand S\nyellow");
    let text = text.replace(". = Background", "Background = Sand or Mud").replace(MAP, "PS\nM#\n\nP");
    let game = read(&text).unwrap();
    let backgrounds: Vec<_> = game.maps().map(|map| &*game.objects[map.cells[0][0][0]].name).collect();
    assert_eq!(backgrounds, ["mud", "sand"]);
}

#[test]
fn what_puzzlescript_rejects_is_an_error_at_its_line() {
    for (old, new, line, message) in [
        ("title", "titel", 1, "unknown setting `titel`"),
        ("title Hay Day", "author", 1, "needs a value"),
        ("title Hay Day", "color_palette 15", 1, "unknown palette"),
        ("Hay Day", "Hay (Day", 1, "never closed"),
        ("orange", "oragne", 20, "not `oragne`"),
        ("orange", "\norange", 19, "has no color"),
        ("orange", &"red ".repeat(11), 20, "at most 10"),
        ("01110", "01210", 11, "no color number 2"),
        ("01110", "01x10", 11, "`x` cannot be in the sprite"),
        ("Barn\ngreen", "HAY\ngreen", 22, "already defined on line 19"),
        ("* = Hay", "* = Straw", 28, "`Straw` is not defined"),
        ("* = Hay", "* = Hay or", 28, "incomplete"),
        ("* = Hay", "* Hay", 28, "`=`"),
        ("Fence or Hay", "Fence or Hay and Barn", 31, "`or` alone"),
        ("Fence or Hay", "Fence or @", 31, "cannot be joined"),
        ("Hay and Barn", "Hay and Fence", 30, "one layer"),
        ("SOUNDS\nHay move 123\n", "", 32, "expected the heading SOUNDS"),
        ("move 123", "move up", 33, "number"),
        ("move 123", "create up 1", 33, "cannot follow"),
        ("Hay move", "sfx11", 33, "not a sound event"),
        ("Background\nBarn", "Background", 22, "in no layer"),
        ("Background\nBarn", "Background Barn", 35, "alone"),
        ("Player, Solid", "Player, @", 37, "cannot share"),
        ("-> [ > Player | > Hay ]", "", 39, "no `->`"),
        ("Barn on Hay", "Barn Hay", 41, "not a win condition"),
        (".O@", ".Ox", 44, "`x` is not in the legend"),
        (MAP, "", 42, "no level"),
        (MAP, &"#".repeat(1025), 43, "at most 1024"),
    ] {
        let problem = refusal(&changed(old, new));
        assert!(problem.line() == Some(line) && problem.message().contains(message), "{new}: {problem}");
    }
}

#[test]
fn a_fork_is_refused_by_name() {
    for (old, new, feature, fork) in [
        ("title Hay Day", "sprite_size 8", "sprite_size", "Plus"),
        ("title Hay Day", "// a game", "//", "Next"),
        ("OBJECTS", "TAGS\nShade = a b\nOBJECTS", "TAGS", "Pattern:Script"),
        ("SOUNDS", "MAPPINGS\nSOUNDS", "MAPPINGS", "Pattern:Script"),
        ("Hay\n", "Hay copy:Fence\n", "copy", "Plus"),
        ("Hay\n", "Hay:directions\n", "tag", "Pattern:Script"),
        ("Hay\norange", "Hay; orange", ";", "Next"),
        ("Barn\nPlayer", "--\nBarn\nPlayer", "--", "Pattern:Script"),
        (RULE, "[ Hay ] -> goto End", "goto", "Plus"),
        (RULE, "once [ Hay ] -> [ ]", "once", "Next"),
        (MAP, "section One\nP", "section", "Plus"),
    ] {
        let problem = refusal(&changed(old, new));
        assert!(problem.message().contains(feature) && problem.message().contains(fork), "{problem}");
    }
}

#[test]
fn a_small_text_cannot_ask_for_a_huge_game() {
    let objects: String = (0..3000).map(|number| format!("o{number}\nred\n")).collect();
    assert!(refusal(&changed("LEGEND", &format!("{objects}LEGEND"))).message().contains("3000 objects"));
    let names: Vec<_> = (0..2000).map(|number| format!("o{number}")).collect();
    let text =
        changed("LEGEND", &format!("{}\nred\nLEGEND\nall = {}", names.join("\nred\n"), names.join(" or ")));
    let text = text.replace("SOUNDS\n", &format!("SOUNDS\n{}", "all move 1\n".repeat(1000)));
    assert!(refusal(&text).message().contains("2000000 objects"));
    assert!(refusal(&" ".repeat(5 << 20)).message().contains("4 MiB"));
}

#[test]
fn the_source_is_found_in_an_exported_page() {
    let page = |start: &str, text: &str| {
        let text = serde_json::to_string(text).unwrap();
        format!(
            "<!DOCTYPE html>\n<script>var sourceCode=\"\";</script>\n<script>{start}{text};compile()</script>"
        )
    };
    for start in ["const sourceCode=", "var sourceCode = "] {
        let source = Source::new("game.html", page(start, GAME));
        assert!(recognises(&source));
        assert_eq!(parse(&source).unwrap().source.text, GAME);
    }
    let problem = refusal(&page("sourceCode=", &changed("orange", "oragne")));
    assert_eq!((problem.line(), problem.excerpt()), (Some(20), Some("oragne")));
    assert!(problem.advice().unwrap().contains("sourceCode"));
}

#[test]
fn other_texts_are_not_recognised() {
    for text in ["", "Rules\n#@$.#\n\nLevels\n#@$.#\n\nLegend\n#@$.#", "<p>sourceCode=\"a\"", "WinConditions"]
    {
        assert!(!recognises(&Source::new("a.txt", text)), "{text}");
    }
}

#[test]
fn a_damaged_source_gives_a_sound_game_or_an_error_at_a_line() {
    let signs: Vec<_> = "(|)|\n|\r| |=|.|0|9|#|é|İ|😀|message |or |and |LEVELS\n|[|]|:".split('|').collect();
    let (mut state, mut accepted) = (1u64, 0);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for _ in 0..2000 {
        let mut text = GAME.to_owned();
        for _ in 0..=below(3) {
            let start = text.floor_char_boundary(below(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + below(3)), signs[below(signs.len())]);
        }
        let source = Source::new("game.txt", text);
        match parse(&source) {
            Err(problem) => assert!(problem.line().is_some(), "{problem}"),
            Ok(game) => {
                accepted += 1;
                let is_background =
                    |&id: &usize| game.objects[id].layer == game.objects[game.background].layer;
                let mut cells = game.maps().flat_map(|map| map.cells.iter().flatten());
                assert!(cells.all(|cell| cell.iter().any(is_background)), "{}", source.text);
                assert_eq!(meaning(&read(&without_comments(&source)).unwrap()), meaning(&game));
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}
