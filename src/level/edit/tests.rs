use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::files::{Files, MemoryFiles};
use crate::game::Sketch;
use crate::level::drawing::{Drawing, Transform};
use crate::level::{OptionValue, Rule, Setting};
use crate::rules::ModFiles;
use crate::world::{Dir, Pos, ThinWall, Value};

fn open(name: &str, bytes: &[u8]) -> (MemoryFiles, LevelDocument) {
    let files = MemoryFiles::of([(name, bytes)]);
    let pack = Pack::read(&files, Path::new(name), Some(encoding_rs::WINDOWS_1252)).unwrap();
    let document = LevelDocument::open(&files, &pack).unwrap();
    (files, document)
}

fn bytes(files: &MemoryFiles, document: &LevelDocument) -> Vec<u8> {
    files.read(document.path(), u64::MAX).unwrap()
}

fn drawn(pack: &Pack, index: usize, draw: impl FnOnce(&mut Drawing)) -> Edit {
    let level = &pack.levels[index];
    let mut drawing = Drawing::new(level, Sketch::new(level, &ModFiles::bundled_only()).glyph_table);
    draw(&mut drawing);
    Edit::Change(index, Box::new(drawing.put_into(level)))
}

fn changed(pack: &Pack, index: usize, change: impl FnOnce(&mut Level)) -> Edit {
    let mut level = pack.levels[index].clone();
    change(&mut level);
    Edit::Change(index, Box::new(level))
}

/// Checks what an edit makes of some files, with either line end. In them, `/` ends a line.
#[track_caller]
fn check(edit: impl Fn(&Pack) -> Edit, cases: &[(&str, &str, Option<&str>)]) {
    for (&(name, before, after), line_end) in cases.iter().flat_map(|case| [(case, "\n"), (case, "\r\n")]) {
        let lines = |text: &str| format!("{text}/").replace('/', line_end);
        let (_, mut document) = open(name, lines(before).as_bytes());
        let outcome = document.edit(&edit(document.pack()));
        assert_eq!(
            (outcome.is_ok(), document.text()),
            (after.is_some(), &*lines(after.unwrap_or(before))),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_stroke_changes_one_character() {
    check(
        |pack| drawn(pack, 0, |it| it.set_glyph(Pos::new(2, 1), '#')),
        &[
            (
                "a.toml",
                "map = '''//\t##### /\t#@_$.#  /\t''' # end",
                Some("map = '''//\t##### /\t#@#$.#  /\t''' # end"),
            ),
            ("a.toml", r#"map = "@$.\n---""#, Some(r#"map = "@$.\n--#""#)),
            ("a.toml", "map = \"\"\"/@$./- -\"\"\"", Some("map = \"\"\"/@$./- #\"\"\"")),
            (
                "a.toml",
                "maze = '''/.-.-.-./|@|$ .|//|- - -|/.-.-.-.'''",
                Some("maze = '''/.-.-.-./|@|$ .|//|- - #|/.-.-.-.'''"),
            ),
            ("a.sok", "A/  ######/  #p b.#/  ######", Some("A/  ######/  #p#b.#/  ######")),
            ("a.sok", "> ######/> #@ $.#/> ######", Some("> ######/> #@#$.#/> ######")),
            ("a.sok", "7#/#@2-$.#/7#", Some("7#/#@#-$.#/7#")),
            ("a.sok", "6#|#@-$.#|6#", Some("6#|#@#$.#|6#")),
            ("a.sok", "WWWWWW/W@ $.W/WWWWWW", None),
        ],
    );
}

#[test]
fn the_legend_grows_where_the_level_keeps_it() {
    let icy = |it: &mut Drawing| {
        let pile = ["ice", "box"].map(|kind| it.glyph_table().thing(kind));
        it.set_pile(Pos::new(1, 0), &pile);
    };
    let cases = [
        ("map = '@$.'", "map = '@b.'/legend.b = [\"ice\", \"box\"]"),
        ("map = '@$.'/legend = {}", "map = '@b.'/legend = { b = [\"ice\", \"box\"] }"),
        ("map = '@$.'/legend = {b='box'}", "map = '@B.'/legend = {b='box', B = [\"ice\", \"box\"]}"),
        (
            "map = '@$.'/[legend] # mine/  x = 'box' # x//# end",
            "map = '@b.'/[legend] # mine/  x = 'box' # x/  b = [\"ice\", \"box\"]//# end",
        ),
        ("map = '@$.'/[legend]", "map = '@b.'/[legend]/b = [\"ice\", \"box\"]"),
        (
            "legend.s = ['box', 'ice']/[[level]]/map = '@$.'",
            "legend.s = ['box', 'ice']/[[level]]/map = '@s.'",
        ),
        ("level = [{ map = '@$.' }]", "level = [{ map = '@b.', legend.b = [\"ice\", \"box\"] }]"),
    ];
    for (before, after) in cases {
        let [before, after] = [before, after].map(|text| format!("rules = ['sokoban', 'ice']/{text}"));
        check(|pack| drawn(pack, 0, icy), &[("a.toml", &before, Some(&after))]);
    }
}

#[test]
fn a_thin_wall_makes_a_maze() {
    check(
        |pack| {
            drawn(pack, 0, |it| it.set_thin_wall(ThinWall { pos: Pos::new(0, 0), side: Dir::Right }, true))
        },
        &[
            ("a.toml", "map = '@.'", Some("maze = '''/+-+-+/|@|.|/+-+-+/'''")),
            ("a.toml", "map = '''/  @./  '''", Some("maze = '''/  +-+-+/  |@|.|/  +-+-+/  '''")),
            ("a.sok", "#####/#@$.#/#####", None),
        ],
    );
}

#[test]
fn texts_rules_and_options_are_set_in_place() {
    check(
        |pack| {
            changed(pack, 0, |it| {
                (it.description.title, it.description.notes) = ("It's".into(), "a\nb".into())
            })
        },
        &[
            ("a.toml", "title='A' # t/map='@'", Some("title=\"It's\" # t/map='@'/notes = \"\"\"/a/b\"\"\"")),
            ("a.sok", "; A/#@$.#/#####", Some("; It's/#@$.#/#####/Comment:/a/b/Comment-End:")),
            (
                "a.sok",
                "#@$.#/#####/Title: A/Comment:/x/Comment-End:",
                Some("#@$.#/#####/Title: It's/Comment:/a/b/Comment-End:"),
            ),
        ],
    );
    let icy = |level: &mut Level| {
        level.puzzle.rules.push(Rule { name: "ice".into(), line: None });
        let value = OptionValue::One(Value::Bool(true));
        level.puzzle.options.push(Setting {
            mod_name: "ice".into(),
            key: "everywhere".into(),
            value,
            line: None,
        });
    };
    let rules = "rules = [\"sokoban\", \"ice\"]";
    check(
        |pack| changed(pack, 0, icy),
        &[
            (
                "a.toml",
                "map='@'/[options.goals]/hidden=true",
                Some(&format!("map='@'/options.ice.everywhere = true/{rules}/[options.goals]/hidden=true")),
            ),
            (
                "a.toml",
                "map='@'/[options.ice]/everywhere=false",
                Some(&format!("map='@'/{rules}/[options.ice]/everywhere=true")),
            ),
            ("a.sok", "#@$.#/#####", None),
        ],
    );
}

#[test]
fn levels_come_go_and_change_places_with_their_comments() {
    let (a, b, end) = (
        "# A/[[level]]/id = 'a'/map = '@'/[level.legend]/x = 'box'",
        "[[level]]/map = '$'",
        "[legend]/y = 'box'",
    );
    let (one, two) = ("One/#@$.#/#####/Author: Ana//Solution/R", "Two/#.$@#/#####");
    let (toml, sok) = (format!("{a}//{b}//{end}"), format!("Collection: C//{one}//{two}"));
    let twin = a.replace("'a'", "\"a-2\"");
    for (edit, new_toml, new_sok) in [
        (Edit::Swap(0, 1), format!("{b}//{a}"), format!("{two}//{one}")),
        (Edit::Delete(0), format!("# A//{b}"), two.into()),
        (Edit::Delete(1), a.into(), one.into()),
        (Edit::Duplicate(0), format!("{a}//{twin}//{b}"), format!("{one}//{one}//{two}")),
    ] {
        let (new_toml, new_sok) = (format!("{new_toml}//{end}"), format!("Collection: C//{new_sok}"));
        check(|_| edit.clone(), &[("a.toml", &toml, Some(&new_toml)), ("a.sok", &sok, Some(&new_sok))]);
    }
    let single = "[[level]]/map = 'x'/[level.legend]/x = 'box'/[[level.test]]/status = 'won'";
    let before = format!("# Mine//{}", single.replace("[[level]]/", "").replace("level.", ""));
    check(|_| Edit::Duplicate(0), &[("a.toml", &before, Some(&format!("# Mine//{single}//{single}")))]);
    check(|_| Edit::Delete(0), &[("a.toml", "[[level]]/map = '@'", None)]);
}

#[test]
fn comments_between_levels_stay_in_place() {
    let toml = ("a.toml", ["# of a/[[level]]/map = '@'", "[[level]]/map = '$'"], "# Drafts/# [[level]]", "#");
    let sok = ("a.sok", ["; A/#@$.#/#####", "; B/#.$@#/#####"], "; Drafts/:: more//; and/; more", "::");
    for (name, [a, b], note, mark) in [toml, sok] {
        let file = |parts: &[&str]| format!("{mark} Mine//{}//{mark} End", parts.join("//"));
        for (edit, after) in [
            (Edit::Delete(0), file(&[note, b])),
            (Edit::Delete(1), file(&[a, note])),
            (Edit::Swap(0, 1), file(&[b, note, a])),
            (Edit::Duplicate(0), file(&[a, a, note, b])),
        ] {
            check(|_| edit.clone(), &[(name, &file(&[a, note, b]), Some(&after))]);
        }
    }
}

#[test]
fn a_deletion_leaves_the_opening_comment_and_those_below_the_level() {
    let (a, b) = ("[[level]]/map = '@'", "[[level]]/map = '$'");
    for (index, before, after) in [
        (0, format!("# Mine/{a}/{b}"), format!("# Mine//{b}")),
        (0, format!("{a} # a/# par = 3//{b}"), format!("# par = 3//{b}")),
        (1, format!("{a}/{b}/# End"), format!("{a}//# End")),
        (1, format!("{a}/{b}/{a}"), format!("{a}/{a}")),
    ] {
        check(|_| Edit::Delete(index), &[("a.toml", &before, Some(&after))]);
    }
}

#[test]
fn inline_levels_come_go_and_change_places() {
    let file = |levels: &str| {
        format!("level = [{}]", levels.replace('a', "{ map = '@' }").replace('b', "{map='$'}"))
    };
    for (edit, after) in [
        (Edit::Delete(0), "b"),
        (Edit::Delete(1), "a, "),
        (Edit::Swap(0, 1), "b, a"),
        (Edit::Duplicate(0), "a, a, b"),
    ] {
        check(|_| edit.clone(), &[("a.toml", &file("a, b"), Some(&file(after)))]);
    }
}

#[test]
fn edits_keep_the_encoding_and_the_line_ends() {
    let cases: [(_, &[u8], &[u8]); 3] = [
        ("a.toml", b"# \xf1\rmap = '@$.'", b"# \xf1\rmap = '@$.'\rtitle = \"\xe9\""),
        ("a.toml", b"\xef\xbb\xbfmap = '@'\r\n", b"\xef\xbb\xbfmap = '@'\r\ntitle = \"\xc3\xa9\"\r\n"),
        ("a.sok", b"#@$.#\n", b"#@$.#\nTitle: \xe9\n"),
    ];
    for (name, before, after) in cases {
        let (files, mut document) = open(name, before);
        document.edit(&changed(document.pack(), 0, |level| level.description.title = "é".into())).unwrap();
        document.save(&files).unwrap();
        assert_eq!(bytes(&files, &document), after);
    }
    let (_, mut document) = open("a.toml", b"map = '@$.'");
    let refusal = document.edit(&changed(document.pack(), 0, |level| level.description.title = "界".into()));
    assert!(refusal.unwrap_err().message().contains("lacks a character"));
}

#[test]
fn a_change_from_outside_is_never_overwritten() {
    let (files, mut document) = open("a.toml", b"par = 1\nmap = '@$.'");
    document.edit(&drawn(document.pack(), 0, |it| _ = it.grow(Dir::Left))).unwrap();
    files.write(document.path(), b"par = 2\nmap = '@$.'").unwrap();
    assert_eq!(document.save(&files), Err(DocumentError::ChangedOutside));
    assert_eq!(bytes(&files, &document), b"par = 2\nmap = '@$.'");
}

/// Files of three levels, each as what comes before the middle one, that level, and what comes after it.
const FILES: [(&str, [&str; 3]); 4] = [
    (
        "a.toml",
        [
            "rules = ['sokoban', 'lasers']\n[[level]]\nmap = '@$.'\n\n",
            "[[level]] # two\nmap = '''\n  #####\n  #@$L#  \n   .#\n  '''",
            "\n\n[[level]]\nmap = '@$.'\n",
        ],
    ),
    (
        "a.toml",
        [
            "# \u{e9}\r\n[[level]]\r\nmap = '@'\r\n",
            "[[level]]\r\nmap = \"@$.\\n-_-\"\r\n[level.legend]\r\nx = 'box'",
            "\r\n[[level]]\r\nmap = '@'",
        ],
    ),
    ("a.toml", ["level = [{ map = '@' }, ", "{ maze = \"+-+-+\\n|@|.|\\n+-+-+\" }", ", { map = '@' }]\n"]),
    (
        "a.sok",
        [
            "; Mine\n\nOne\n5#|#@$.#|5#\n\n",
            "Two\n#######\n#p b .#\n#     #\n#######",
            "\n\nThree\n#####\n#@$.#\n#####\n",
        ],
    ),
];

fn some_edit(pack: &Pack, (sort, x, y, pick): (u8, i32, i32, usize)) -> Edit {
    let (pos, side) = (Pos::new(x, y), Dir::ALL[pick % 4]);
    let stack = |it: &mut Drawing| {
        let thing = Arc::clone(it.glyph_table()).thing(["goal", "box"][pick % 2]);
        it.set_pile(pos, &[it.pile(pos), &[thing]].concat());
    };
    match sort {
        0 => drawn(pack, 1, |it| _ = it.grow(side)),
        1 => drawn(pack, 1, |it| _ = it.shrink(side)),
        2 => drawn(pack, 1, |it| {
            *it = it.transformed([Transform::Mirror, Transform::Flip, Transform::Rotate][pick % 3])
        }),
        3 => drawn(pack, 1, |it| it.set_thin_wall(ThinWall { pos, side }, pick > 3)),
        4 => drawn(pack, 1, stack),
        5 => changed(pack, 1, |it| it.description.title = ["A", "'", "\"#\\", "[[level]]"][pick % 4].into()),
        _ => drawn(pack, 1, |it| it.set_glyph(pos, "#@$. -'\"\\".chars().nth(pick % 9).unwrap())),
    }
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_run_of_edits_changes_only_its_level(
        file in 0..FILES.len(),
        edits in prop::collection::vec((0..10_u8, 0..6, 0..4, 0..36_usize), 1..12),
    ) {
        let (name, [above, level, below]) = FILES[file];
        let original = encoding_rs::WINDOWS_1252.encode(&[above, level, below].concat()).0.into_owned();
        let (files, mut document) = open(name, &original);
        for edit in edits {
            let (before, edit) = (document.text().to_owned(), some_edit(document.pack(), edit));
            let outcome = document.edit(&edit);
            prop_assert!(outcome.is_ok() || name == "a.sok", "TOML holds any edit: {before} {edit:?}");
            prop_assert!(document.text().starts_with(above) && document.text().ends_with(below), "{}", document.text());
            document.save(&files).unwrap();
        }
    }
}
