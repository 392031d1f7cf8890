use std::path::Path;

use crate::level::{Level, Pack};

/// Reads a text where `;` ends a line and `%` stands for a sound puzzle of three lines.
fn parse(text: &str) -> Result<Pack, crate::problem::Problem> {
    let text = text.replace('%', "dim 5 4;ficha 1 1;destino 4 0").replace(';', "\n");
    Pack::parse(Path::new("a.txt"), text.as_bytes())
}

/// Compares what `show` says of each level, or else the fault as `line: message advice`, with its expected start.
#[track_caller]
fn check(show: fn(&Level) -> String, cases: &[(&str, &str)]) {
    let fault = |problem: &crate::problem::Problem| {
        format!("{}: {} {}", problem.line().unwrap(), problem.message(), problem.advice().unwrap_or_default())
    };
    for (text, expected) in cases {
        let level = |level: &Level| level.origin.fault.as_ref().map_or_else(|| show(level), fault);
        let actual = match parse(text) {
            Ok(pack) => pack.levels.iter().map(level).collect::<Vec<_>>().join("|"),
            Err(problem) => fault(&problem),
        };
        assert!(format!("{actual}.").starts_with(expected), "{text:?}\n   got {actual}\nwanted {expected}");
    }
}

fn rules(level: &Level) -> String {
    level.puzzle.rules.iter().map(|rule| rule.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn faults() {
    let cases = [
        ("%;blokes 2 2", "4: unknown keyword `blokes` did you mean `bloques`?"),
        ("%;estudio si", "4: `estudio` takes no arguments"),
        ("%;bloques 2 2 3", "4: `bloques` takes a column and a row"),
        ("%;bloque +2 2", "4: `+2` is not a number"),
        ("dim 2 2000;%", "1: the board is larger than the limit of 1024"),
        ("dim 2 1;%", "1: the board needs at least 2"),
        ("bloque 5 0;%", "1: cell 5 0 is off the board"),
        ("agujero 1 1;%", "3: cell 1 1 already holds a hole, from line 1"),
        ("%;paredv 4 0", "4: there is no row 4"),
        ("%;paredesh 15", "4: there is no horizontal wall 15"),
        ("familia 1;%;fichasfamilia 2 2", "5: piece 1 is already in family 0"),
        ("%;notirarfamilia 1", "4: there is no family 1"),
        ("%;tirarfamilia 0", "4: `tirarfamilia` needs a hole"),
        ("%;color 1 12ab", "4: `12ab` is not a colour"),
        (";ficha 0 0", "2: the puzzle has no `dim`"),
        (";$ empty", "1: the puzzle has no `dim`"),
        ("dim 2 2;ficha 0 0", "1: the puzzle has nothing to aim for"),
        ("nodif;nombre a;%;nombre b;%", "1: `nodif` cannot come before the first `nombre`"),
        (
            "nombre a;%;nombre b;nombre c;%",
            "tilt|5: the puzzle has no `dim` to give its width and height |tilt.",
        ),
    ];
    check(rules, &cases);
}

#[test]
fn format_and_rules() {
    let cases = [
        ("sol y sombra;color 1 red;dim 5 3;;#####;#@$.#;#####", "sokoban."),
        ("$ #####;$ #@$.#;$ #####;%", "tilt."),
        ("nombre a;%;nombre b", "tilt."),
        ("%;AGUJERO 0 0 $ here;sinfronteras;aleat", "tilt holes borderless shuffle."),
        ("dim 2 2;ficha 0 0;destinoscomestibles;estudio", "tilt study."),
    ];
    check(rules, &cases);
}

#[test]
fn looks() {
    let things = |level: &Level| {
        let things = level.puzzle.placed.iter().map(|(_, thing)| {
            let fields = ["family", "color", "label"].into_iter().filter_map(|name| thing.fields.get(name));
            fields.map(ToString::to_string).collect::<Vec<_>>().join(" ")
        });
        things.collect::<Vec<_>>().join(", ")
    };
    let cases = [
        ("%;color 0 Teal;color 0 bad;destino 0 0", "0 teal, 0 teal, -1 black."),
        ("%;color 0 #0af;nodif;destino 0 0", "0 #0af, 0 #0af, 0 #0af."),
        ("%;color 0 tan;color 1 blue;ficha 0 0", "0 tan, 0 tan, 1 red."),
        ("%;color 0 tan;primetiq A;mostraretiq", "0 tan A, 0 tan A."),
    ];
    check(things, &cases);
}

#[test]
fn notes_are_plain_text() {
    let cases =
        [("%;instr <b>Up</b> &amp down<br>twice", "Up & down\ntwice."), ("%;instr a<b, <i>c</i>", "a<b, c.")];
    check(|level| level.description.notes.clone(), &cases);
}

#[test]
fn every_text_loses_its_markup_and_nothing_else() {
    let texts = |level: &Level| {
        [
            &*level.description.title,
            &level.description.author,
            &level.description.footnote,
            &level.description.spoiler,
        ]
        .join("|")
    };
    let cases = [
        (
            "%;nombre A<br><b>b</b>;autor <I>Al</I>;footnote <small>By <a href='http://a.org'>me</a></small>;sol <u>Up</u>",
            "A b|Al|By me (http://a.org)|Up.",
        ),
        (
            "%;nombre R&D  2;autor Al <al@a.org>;footnote 1 < 2 > 0;sol <Left>",
            "R&D 2|Al <al@a.org>|1 < 2 > 0|<Left>.",
        ),
    ];
    check(texts, &cases);
    assert_eq!(parse("footnote <b>Set</b>;nombre a;%;nombre b;%").unwrap().notes, "Set");
}
