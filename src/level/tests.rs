use std::fmt::Write;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::moves::{self, Input};
use super::*;
use crate::files::MemoryFiles;
use crate::world::Dir;

/// A small board, and its rows as [`summary`] writes them.
const BOARD: &str = "#####\n#@$.#\n#####\n";
const ROWS: &str = "#####/#@$.#/#####";

fn parse(name: &str, text: &str) -> Pack {
    Pack::parse(Path::new(name), text.as_bytes()).unwrap()
}

/// Each level as `"title" by author rows +record`, where `!` marks a record that must win; then warnings.
fn summary(name: &str, bytes: &[u8]) -> String {
    let pack = match Pack::parse(Path::new(name), bytes) {
        Ok(pack) => pack,
        Err(problem) => return format!("refused {}", problem.headline()),
    };
    let levels = pack.levels.iter().map(|level| {
        let mut text = String::new();
        if !level.description.title.is_empty() {
            write!(text, "\"{}\" ", level.description.title).unwrap();
        }
        if !level.description.author.is_empty() {
            write!(text, "by {} ", level.description.author).unwrap();
        }
        let rows: Vec<_> = level.puzzle.rows.iter().map(|row| row.glyphs.as_str()).collect();
        text += &level.origin.fault.as_ref().map_or(rows.join("/"), |fault| fault.headline());
        for record in &level.records {
            write!(text, " +{}{}", record.moves, if record.must_win { "!" } else { "" }).unwrap();
        }
        text
    });
    levels.chain(pack.warnings.iter().map(|warning| warning.headline())).collect::<Vec<_>>().join("; ")
}

/// Reads each text, where `%` stands for the small board, and compares its summary.
#[track_caller]
fn check(name: &str, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let actual = summary(name, text.replace('%', BOARD).as_bytes()).replace(ROWS, "%");
        (actual != *expected).then(|| format!("{text:?}\n     got {actual}\n  wanted {expected}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn sokoban_boards() {
    let too_large = "a.sok:1: the board is larger than the limit of 1024 cells a side";
    let cases = [
        ("#####\r\n#@$.#  \r\n#####", "%"),
        ("#####\r#@$.#\r#####\r", "%"),
        ("\u{feff}%\n\u{feff}%\x1a", "%; %"),
        ("\t#####\n\t#pb.#\n\t#####\n\t\n", "%"),
        ("  5#|#@$.#|\n  (2(2#)#)|", "%"),
        ("#####\n:: aside\n#@$.#\n#####", "%"),
        ("  ###\n #PB\u{a0}#\n-\n ####\n_\n-\n", "  ###/ #+* #/-/ ####"),
        ("---\n@$.\n", "---/@$."),
        ("*\n%", "*/%"),
        ("@$.\n# #\n###", "@$./# #/###"),
        ("#@$~~.#", "#@$~~.#"),
        ("#####\n#@$.?\n#####", "#####/#@$.?/#####"),
        ("#####\n#@$.# note\n#####", "#####/#@$.# note/#####"),
        ("3(3#|)", "###/###/###"),
        ("#####\n#@$3)#\n#####", "a.sok:2: `3` in this row begins a count with nothing to repeat"),
        (
            "\t###\n    #@#\n\t###",
            "a.sok:1: this row has a tab where others have none, so its width is unclear: write spaces instead",
        ),
        ("1025#|#@$.#|5#", too_large),
        ("1025(#|)", too_large),
        ("99999999999999999999999#|#@$.#\n\n%", &format!("{too_large}; %")),
        (&"#\n".repeat(5000), too_large),
        (
            &"1024(1024#|)\n\n".repeat(99),
            "refused a.sok:123: the file expands past the limit of 64 million cells",
        ),
        (":: ###\n:: #@$.#\n:: ###\n\n#####\n\n...\n", "refused a.sok: the file holds no level"),
    ];
    check("a.sok", &cases);
}

#[test]
fn sokoban_titles() {
    let cases = [
        ("One\n%Two\n%", r#""One" %; "Two" %"#),
        ("Prose\nmore prose\n%\nA note\nand more\n\n%", "%; %"),
        ("; 1\n\n%\n; 2\n'Name'\n\n%\n\"Three\"\n%", r#""1" %; "Name" %; "Three" %"#),
        ("300+\n%\n#50 (3)\n%\n7.\n%\n***\n\n%", r##""300+" %; "#50 (3)" %; "7." %; "***" %"##),
        ("Name\n-----\n%=====\n", r#""Name" %"#),
        ("Above\n%\nTITLE: Below\n\nauthor:Ann\n%", r#""Below" by Ann %; %"#),
        ("Author: All\n\n%\n%Author: Bo", "by All %; by Bo %"),
        ("Title: Only\n%", r#""Only" %"#),
        ("%Comment:\n%\nTitle: No\n\nrr\nComment-End:\n%", "%; %"),
        ("%Comment: open\n\n%Comment:\nshut\nComment-End:", "%; %"),
        ("%\nDull\n\n%\nlulu\n%", r#"%; "Dull" %; "lulu" %"#),
    ];
    check("a.sok", &cases);
}

#[test]
fn a_file_keeps_one_habit_for_its_titles() {
    let (two, by) = (r#""A" %; "B" %"#, r#""A" by X %; "B" by Y %"#);
    let cases = [
        ("; Set\n\n; About\n\n%; A\n\n%; B", two),
        ("; Set\n%; A\n; a hint\n\n%; B\n\nSolution\nR", r#""A" %; "B" % +R!"#),
        ("%; A\n%; B", two),
        ("%; A\n\n%\n%; C", r#""A" %; %; "C" %"#),
        ("; Set\n\n%; A", r#""A" %"#),
        ("; A\n%; easy", r#""A" %"#),
        ("; A\n\n%; easy\n\n; B\n\n%; hard", two),
        ("; A\n\n%; B\n\n%", two),
        ("; A\n%; B\n%; The end", two),
        ("Title: Set\n\nTitle: A\nAuthor: X\n%\nAuthor: Y\nTitle: B\nDate: 1999\n%", by),
        ("Title: A\nAuthor: X\n%Title: B\nAuthor: Y\n%", by),
        ("Title: A\n\n%Author: X\n\nTitle: B\n\n%Author: Y", by),
        ("Title: A\n%Author: X\nTitle: B\n%Author: Y", by),
        ("A\nAuthor: X\n%\nB\nAuthor: Y\n%", by),
        ("Title: A\n%\nSolution\nR\nTitle: B\n%", r#""A" % +R!; "B" %"#),
        ("Title: Set\n%Title: A\n%Title: B", two),
        ("Title: Set\n\n%Title: A\n\n%", r#""A" %; %"#),
        ("A\n%\nSolution\nR\nTitle: Best\nAuthor: Z\n\nC\n%", r#""A" % +R!; "C" %"#),
        ("About\nLevel 1\n'A'\n%\nLevel 2\n\"B\"\n\n%", two),
        (";Set\n;1999\n;LEVEL 1\n%;by Al\n;LEVEL 2\n;hard\n%", r#""LEVEL 1" %; "LEVEL 2" %"#),
        (";Set\n;\n;A\n;\n%;\n;B\n;\n%", two),
    ];
    check("a.sok", &cases);
    assert_eq!(parse("a.sok", &format!("Title: Set\n\n{BOARD}Title: A")).title, "Set");
}

#[test]
fn boards_that_are_not_of_squares_are_refused_by_name() {
    let refused =
        |line| format!("a.sok:{line}: this is a Trioban level, on triangles, which Gridmoon does not play");
    let cases = [
        ("%\nGame: Trioban", refused(1)),
        ("%; game = trioban\n\nTwo\n%", format!("{}; \"Two\" %", refused(1))),
        ("%\nGame: Trioban\n\n%", format!("{}; \"Game: Trioban\" %", refused(1))),
        ("%\nTwo\nGame: Trioban\n%", format!("%; {}", refused(7))),
        ("About\nGame=Trioban\n\n%\n%\n%Game: Sokoban", format!("{}; {}; %", refused(4), refused(8))),
        ("%Title: After a Trioban level\nGame: 12", r#""After a Trioban level" %"#.into()),
        (
            "%Game: Octoban",
            refused(1).replace("Trioban", "Octoban").replace("triangles", "octagons and squares"),
        ),
    ];
    check("a.sok", &cases.each_ref().map(|(text, expected)| (*text, expected.as_str())));
    check("a.TSB", &[("%", &refused(1).replace("sok", "TSB"))]);
    let xml =
        "<SokobanLevels><Description>Game: Trioban</Description><Level><L>#@$.#</L></Level></SokobanLevels>";
    check("a.slc", &[(xml, &refused(1).replace("sok", "slc"))]);
}

#[test]
fn a_caret_is_the_player_on_a_goal_only_in_sokosave_files() {
    check("a.sokomaze", &[("#####\n#^$ #\n#####", "#####/#+$ #/#####")]);
    check("a.sok", &[("#####\n#^$ #\n#####", "#####/#^$ #/#####")]);
}

#[test]
fn a_set_before_the_first_board_is_the_title_of_the_collection() {
    for (text, titles) in [
        ("Set: Docks\n\n%", ["Docks", ""]),
        ("; SET: 'Docks'\nOne\n%", ["Docks", "One"]),
        ("Set: Docks\nCollection: Port\n\n%Title: One", ["Port", "One"]),
        ("%Set: Docks\nTitle: One", ["", "One"]),
    ] {
        let pack = parse("a.sok", &text.replace('%', BOARD));
        assert_eq!([pack.title(), pack.levels[0].title()], titles, "{text}");
    }
}

#[test]
fn sokoban_dialects() {
    let hexoban =
        "a.sok:1: this board has a space between its cells, as in Hexoban, which Gridmoon does not play";
    let numbered = |line, first, last| {
        format!(
            "a.sok:{line}: the rows of this diagram are numbered from {first} to {last}: remove the numbers"
        )
    };
    let cases = [
        ("Name\nWWWWW\nWpb.W\nWWWWW\n\n5W|W@$.W|5W", r#""Name" WWWWW/W@$.W/WWWWW; WWWWW/W@$.W/WWWWW"#),
        ("WWW\n%", r#""WWW" %"#),
        ("> A\n>\n> #####\n> #@$.#\n> #####\n>\n> Solution\n> R", r#""A" % +R!"#),
        ("Al wrote:\n\n> > A\n> > #####\n> > #@$.#\n> > #####\n\nC\n%", r#""A" %; "C" %"#),
        (">>#####\n>>#@$.#\n>>#####\nThanks", "%"),
        ("> 5#|#@$.#|5#", "%"),
        (">@$.", ">@$."),
        ("####\n>@$#\n> .#\n####", "####/>@$#/> .#/####"),
        ("  # # # #\n # @ $ . #\n  # # # #", hexoban),
        ("--#-#-#-#\n-#-@-$-.-#\n--#-#-#-#", hexoban),
        (" # # #\n# @$. #\n # # #", " # # #/# @$. #/ # # #"),
        ("  +-----\n 8|#####\n 9|#@$.#\n10|#####", &format!("\"+-----\" {}", numbered(2, 8, 10))),
        ("3 #####\n2 #@$.#\n1 #####", &numbered(1, 3, 1)),
        ("0: #####\n1: #@$.#\n2: #####", &numbered(1, 0, 2)),
        ("4-3#\n3-#@$.#\n2-7#", "----###/---#@$.#/--#######"),
    ];
    check("a.sok", &cases);
    let has_legend = |text| !parse("a.sok", text).levels[0].puzzle.legend.is_empty();
    assert!(has_legend("W@$.W") && !has_legend("#@$.W"));
}

#[test]
fn an_archive_is_refused_even_if_a_board_shows_through() {
    let tar = [&[0; 257][..], b"ustar"].concat();
    for start in [&b"PK\x03\x04"[..], b"\x1f\x8b\x08", b"Rar!\x1a\x07", b"BZh91AY&SY", &tar] {
        let said = summary("a.sok", &[start, b"\n", BOARD.as_bytes()].concat());
        assert!(said.starts_with("refused a.sok: this is an archive: unpack it"), "{said}");
    }
}

#[test]
fn sokoban_records() {
    let cases = [
        ("%\nSolution 2/1\n1\n2r *\nL\n\nSaved\nr\n", "% +12rL! +r"),
        ("%Author: Al\nBest solution:\n2(r\nl)\nTime: 1\n\nNext\n%", r#"by Al % +2(rl)!; "Next" %"#),
        ("%Solution: rR\n\nPartial solution\nu", "% +rR! +u"),
        ("%\nrrR\n\n%rR\n3\n%", r#"% +rrR; % +rR; "3" %"#),
        ("%\nBack\n[rr]lL\nuu\n", "% +R"),
        ("%\nBack\n[rr]l\nuu\n", "%; a.sok:6: this record is unfinished reverse play, and is skipped"),
        ("%\nSolution\nrrqR\n\nSolution\nunknown", "% +rrqR!"),
        ("rrR\n\nName\n%", r#""Name" %"#),
    ];
    check("a.sok", &cases);
}

#[test]
fn sokoban_notes_go_to_their_owner() {
    let text =
        format!("Collection: Set\n; About\n\nOne\n{BOARD}Hint\nComment:\n a\nComment-End:\n\nR\nTime: 3");
    let pack = parse("a.txt", &text);
    assert_eq!(
        (&*pack.title, &*pack.notes, &*pack.levels[0].description.notes),
        ("Set", "About", "Hint\n a")
    );
    assert_eq!((pack.levels[0].origin.line, pack.levels[0].records[0].line), (5, 13));
}

#[test]
fn slc() {
    let wrap = |levels| {
        format!("<SokobanLevels><LevelCollection Copyright='Al'>\n{levels}</LevelCollection></SokobanLevels>")
    };
    let cases = [
        (
            &*wrap("<Level Id='A &amp; &#66;'><L> #</L><L/><L>#&#32;p<![CDATA[b]]></L></Level>"),
            r#""A & B" by Al  #//# @$"#,
        ),
        (
            &wrap("<Level Copyright='Bo'/><Level><L>#</L></Level>"),
            "by Bo a:2: the board has no rows; by Al #",
        ),
        (
            "<SokobanLevels>\n<Level><L>#",
            "refused a:2: this is not valid XML: it ends before its elements are closed",
        ),
        ("<SokobanLevels/>", "refused a: the file holds no level"),
    ];
    check("a", &cases);
}

#[test]
fn encodings() {
    let xml = |name| {
        format!(
            "<?xml version='1.0' encoding='{name}'?><SokobanLevels><Level Id='Añ'><L>#</L></Level></SokobanLevels>"
        )
    };
    let latin = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let wide = |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [latin(&xml("ISO-8859-1")), wide(xml("UTF-16")), xml("UTF-16").into_bytes()] {
        assert_eq!(summary("A.SLC", &bytes), "\"Añ\" #");
    }
    let expected = "\"A\u{fffd}\" @$.; a: the file is not UTF-8, so some characters were replaced: \
                    name its encoding with --encoding";
    assert_eq!(summary("a", &latin("Añ\n@$.")), expected);
}

#[test]
fn toml_levels() {
    let cases = [
        ("title = 'T'\nsolution = ['R', 'r']\nmap = '''\n\n  #@  \n\n   ①-\n  '''", r#""T" #@// ①- +R! +r!"#),
        ("map = '''\r\n#@\r\n$.\r\n'''\r\n", "#@/$."),
        ("author = 'Al'\nlevel = [{ map = '@' }, { map = '$', author = 'Bo' }]", "by Al @; by Bo $"),
        ("[[level]]\nmapp = '@'\ntitle = 'T'\n[[level]]\nmap = '$'", r#""T" a:2: unknown key `mapp`; $"#),
        ("[[level]]\n[[level]]\nmap = ''", "a:1: this level has no `map`; a:3: the board has no rows"),
        ("map = '@'\nseed = -1", "a:2: `seed` must be a whole number, 0 or more"),
        ("map = '@'\nrules = [\n1]", "a:3: `rules` must be text in quotes"),
        ("map = '@'\n[options]\nice = true", "a:3: `ice` must be a table"),
        ("map = '@'\nlegend = { _ = 'ice' }", "a:2: `_` is floor, and cannot stand for anything else"),
        ("[legend]\nmap = '@'", "refused a:2: a glyph is one character, but `map` has 3"),
        ("rulez = 'ice'\n[[level]]\nmap = '@'", "refused a:1: unknown key `rulez`"),
        ("map = '@'\n[[level]]", "refused a:1: in a file with levels, `map` belongs under a [[level]]"),
        ("map = '@'\nmap = '$'", "refused a:2: this is not valid TOML: duplicate key"),
    ];
    check("a", &cases);
    let fault = parse("a.toml", "titel = ''\nmap = '@'").levels.remove(0).origin.fault.unwrap();
    assert_eq!(fault.advice(), Some("did you mean `title`?"));
}

#[test]
fn an_id_is_text_that_no_other_level_of_the_file_has() {
    let twice =
        "[[level]]\nid = 'a'\nmap = '@'\n[[level]]\nmap = '$'\nid = ' a '\n[[level]]\nid = 'A'\nmap = '.'";
    let cases = [
        (twice, "@; a:6: the id `a` is already used on line 2; ."),
        ("map = '@'\nid = ' '", "a:2: `id` is empty"),
        ("map = '@'\nid = 7", "a:2: `id` must be text in quotes"),
        (
            "id = 'a'\n[[level]]\nmap = '@'",
            "refused a:1: in a file with levels, `id` belongs under a [[level]]",
        ),
    ];
    check("a", &cases);
    let pack = parse("a.toml", twice);
    assert_eq!(pack.levels.iter().map(Level::id).collect::<Vec<_>>(), [Some("a"), None, Some("A")]);
}

#[test]
fn an_id_is_written_as_a_key_or_else_as_a_note() {
    let pack = parse("a.toml", &format!("id = 'first'\nmap = '''\n{BOARD}'''"));
    let written = |name: &str| write(&pack, Path::new(name)).unwrap().1.levels.remove(0);
    assert_eq!(written("b.toml").id(), Some("first"));
    let level = written("b.sok");
    assert_eq!((level.id(), &*level.description.notes), (None, "Id: first"));
}

#[test]
fn toml_names_the_traces_of_pasting() {
    for (text, cause) in [("```toml", "```"), ("map =\u{a0}'@'", "no-break space"), ("map = “@”", "curly")]
    {
        let problem = Pack::parse(Path::new("a.toml"), text.as_bytes()).unwrap_err();
        assert!(problem.advice().is_some_and(|advice| advice.contains(cause)), "{problem}");
    }
}

#[test]
fn toml_rows_know_their_lines() {
    let cases: [(_, &[_]); 4] = [
        ("\nmap = '''\n\na\\n\nb'''", &[4, 5]),
        ("map = '''a\r\nb'''", &[1, 2]),
        ("map = \"a\\nb\"", &[1, 1]),
        ("map = \"\"\"\na\\\n  a\nb\\\\n\nc\"\"\"", &[2, 4, 5]),
    ];
    for (text, lines) in cases {
        let actual: Vec<_> = parse("a.toml", text).levels[0].puzzle.rows.iter().map(|row| row.line).collect();
        assert_eq!(actual, lines, "{text}");
    }
}

#[test]
fn toml_levels_replace_rules_and_merge_the_rest() {
    let text = "rules = ['sokoban', 'ice']
        legend = { A = 'box', B = 'box' }
        options.ice = { everywhere = true, kinds = ['box'] }
        [[level]]
        map = 'A'
        rules = ['tilt']
        legend = { B = ['ice', { kind = 'box', size = 2 }], C = [] }
        options.ice.everywhere = false
        [[level]]
        map = 'B'";
    let describe = |level: &Level| {
        let rules = level.puzzle.rules.iter().map(|rule| rule.name.clone());
        let things = level.puzzle.legend.iter().flat_map(|(glyph, things)| {
            things.iter().map(move |thing| format!("{glyph}={}{}", thing.kind, thing.fields.iter().len()))
        });
        let options =
            level.puzzle.options.iter().map(|option| format!("{}@{}", option.key, option.line.unwrap()));
        rules.chain(things).chain(options).collect::<Vec<_>>().join(" ")
    };
    let levels: Vec<_> = parse("a.toml", text).levels.iter().map(describe).collect();
    assert_eq!(levels[0], "tilt A=box0 B=ice0 B=box1 everywhere@3 kinds@3 everywhere@8");
    assert_eq!(levels[1], "sokoban ice A=box0 B=box0 everywhere@3 kinds@3");
}

#[test]
fn folders_give_level_files_in_natural_order() {
    let (folder, wanted) = (Path::new("levels"), ["a.toml", "a2.txt", "A10.XSB", "b.slc"]);
    let names = wanted.into_iter().chain([".c.sok", "c.sok~", "#c.sok#", "c.lua", "d.sok/e.sok"]);
    let files = MemoryFiles::of(names.map(|name| (folder.join(name), BOARD)));
    assert_eq!(files_in(&files, folder).unwrap(), wanted.map(|name| folder.join(name)));
}

#[test]
fn builtin_packs_are_sound() {
    let packs = builtin();
    assert!(!packs.is_empty());
    assert_eq!(packs.iter().flat_map(|pack| &pack.levels).find_map(|level| level.origin.fault.clone()), None);
}

#[test]
fn move_notation() {
    let nested = |depth| format!("{}r{}", "(".repeat(depth), ")".repeat(depth));
    let too_many = "the moves expand past the limit of 20 million inputs";
    let cases = [
        ("uD l\nR", "udlr"),
        ("uDLr\n", "udlr"),
        ("r*R *", "rr"),
        ("2(u2(lr))(d)", "ulrlrulrlrd"),
        ("1\n0r0l", "rrrrrrrrrr"),
        ("[12] [ - ]2<3, 4>xzy!", "[12][-]<3,4><3,4>xzy!"),
        ("0(99999999999(99999999999r))99999999999999999999999()u", "u"),
        (&nested(64), "r"),
        (&nested(65), "`(` at position 65 of the moves nests deeper than the limit of 64 groups"),
        ("20000001r", too_many),
        ("99999999999(99999999999(lr))", too_many),
        (
            "r\x1b",
            "`\\u{1b}` at position 2 of the moves is not a move: write u, d, l, r, x, ., z, y, !, [n], <x,y> or {name}",
        ),
        ("r(l", "`(` at position 2 of the moves is never closed"),
        ("r)", "`)` at position 2 of the moves closes no group"),
        ("r12", "`1` at position 2 of the moves begins a count with nothing to repeat"),
        ("[a]", "`[` at position 1 of the moves must begin a selection such as `[2]` or `[-]`"),
        ("<1>", "`<` at position 1 of the moves must begin a click on a cell, such as `<3,4>`"),
    ];
    for (text, expected) in cases {
        assert_eq!(moves::stream(text).map(Iterator::collect), moves::parse(text));
        let written =
            moves::parse(text).map(|inputs| moves::write(inputs.into_iter().map(|input| (input, false))));
        assert_eq!(written.unwrap_or_else(|problem| problem.headline()), expected);
    }
    assert_eq!(moves::write([(Input::Go(Dir::Left), true), (Input::Action, true)]), "Lx");
}

fn any_input() -> impl Strategy<Value = Input> {
    prop_oneof![
        prop::sample::select(&Dir::ALL).prop_map(Input::Go),
        prop::sample::select(&[
            Input::Action,
            Input::Tick,
            Input::Deselect,
            Input::Undo,
            Input::Redo,
            Input::Restart
        ]),
        any::<u32>().prop_map(Input::Select),
        any::<(u16, u16)>().prop_map(|(x, y)| Input::Click { x, y }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn written_moves_read_back(inputs in prop::collection::vec(any::<bool>().prop_flat_map(|pushed| (any_input(), Just(pushed))), 0..40)) {
        let expected: Vec<_> = inputs.iter().map(|&(input, _)| input).collect();
        prop_assert_eq!(moves::parse(&moves::write(inputs)), Ok(expected));
    }

    #[test]
    fn any_text_gives_boards_within_the_limits_or_a_cause(
        text in "(#|###|@\\$\\.|[-*|() \t\u{a0}é;'r2]|\n|\n|Title:|Comment:|Comment-End){0,60}"
    ) {
        for level in Pack::parse(Path::new("a.sok"), text.as_bytes()).map(|pack| pack.levels).unwrap_or_default() {
            prop_assert!(level.origin.fault.is_some() || (1..=MAX_SIDE).contains(&level.width()));
            prop_assert!(level.puzzle.rows.iter().all(|row| (1..=text.lines().count()).contains(&row.line)));
        }
    }
}
