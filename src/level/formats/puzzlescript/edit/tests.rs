use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::game::Sketch;
use crate::level::drawing::{Drawing, Transform};
use crate::level::edit::{Edit, Update};
use crate::level::{Level, Pack};
use crate::rules::ModFiles;
use crate::world::{Dir, Pos, ThinWall};

const OBJECTS: &str = "title T/OBJECTS//Grass/green//Water/blue//Wall/gray//Player/red//Crate/brown//Target/white//\
    LEGEND/ . = Grass/ - = Water/ W = Wall/ P = Player/ C = Crate/ T = Target (a/goal)";
const RULES: &str = "/ Background = Grass or Water//SOUNDS//COLLISIONLAYERS/Background/Target/Player, Wall, Crate//\
    RULES/[ > Player | Crate ] -> [ > Player | > Crate ]//WINCONDITIONS/all Target on Crate//LEVELS//";

/// A game's text, with lines added to its legend. `/` ends a line.
fn source(legend: &str, levels: &str, line_end: &str) -> String {
    [OBJECTS, legend, RULES, levels].concat().replace('/', line_end)
}

fn read(text: &str) -> Pack {
    Pack::parse(Path::new("game.txt"), text.as_bytes()).unwrap()
}

fn drawing(level: &Level) -> Drawing {
    Drawing::new(level, Sketch::new(level, &ModFiles::bundled_only()).glyph_table)
}

fn drawn(pack: &Pack, index: usize, draw: impl FnOnce(&mut Drawing)) -> Edit {
    let mut drawing = drawing(&pack.levels[index]);
    draw(&mut drawing);
    Edit::Change(index, Box::new(drawing.put_into(&pack.levels[index])))
}

fn lay(drawing: &mut Drawing, pos: Pos, kind: &str) {
    drawing.lay(pos, &drawing.glyph_table().thing(kind));
}

/// Checks the levels and the new legend lines after an edit, with either line end.
#[track_caller]
fn check(before: &str, edit: impl Fn(&Pack) -> Edit, after: &str, legend: &str) {
    for line_end in ["\n", "\r\n"] {
        let pack = read(&source("", before, line_end));
        assert_eq!(pack.edited(&edit(&pack)).unwrap().text(), source(legend, after, line_end));
    }
}

#[test]
fn painting_respects_layers_and_backgrounds() {
    for (before, x, kind, after, legend) in [
        ("w.pT (note)/", 1, "crate", "wCpT (note)/", ""),
        ("  .c.C/  c...", 0, "crate", "  cc.C/  c...", ""),
        (".pc", 1, "wall", ".Wc", ""),
        (".pt", 2, "wall", ".pW", ""),
        (".pw", 2, "target", ".pT", ""),
        (".p.", 2, "water", ".p-", ""),
        (".p-", 2, "grass", ".p.", ""),
        (".pt", 2, "crate", ".pa", "/ a = Crate and Target"),
        (".p-", 2, "wall", ".pa", "/ a = Water and Wall"),
        ("-p.", 2, "crate", "-pg", "/ g = Grass and Crate"),
        // The first background of a map is the one under its other glyphs.
        (".p.", 0, "water", "-g.", "/ g = Grass and Player"),
        ("p..", 1, "water", "g-.", "/ g = Grass and Player"),
    ] {
        check(before, |pack| drawn(pack, 0, |it| lay(it, Pos::new(x, 0), kind)), after, legend);
    }
    check("--pc", |pack| drawn(pack, 0, |it| it.set_pile(Pos::new(3, 0), &[])), "--p-", "");
}

#[test]
fn resizing_keeps_comments_indentation_and_letter_case() {
    let before = "\t.pC (one)/\tct. (two/lines)/message Hi";
    for (side, grows, after) in [
        (Dir::Up, true, "\t.../\t.pC (one)/\tct. (two/lines)/message Hi"),
        (Dir::Down, true, "\t.pC (one)/\tct. (two/lines)/\t.../message Hi"),
        (Dir::Left, true, "\t..pC (one)/\t.ct. (two/lines)/message Hi"),
        (Dir::Right, false, "\t.p (one)/\tct (two/lines)/message Hi"),
        (Dir::Up, false, "\t (one)/\tct. (two/lines)/message Hi"),
    ] {
        let resize = |it: &mut Drawing| _ = if grows { it.grow(side) } else { it.shrink(side) };
        check(before, |pack| drawn(pack, 0, resize), after, "");
    }
    check("www/wpw/w.w/www", |pack| drawn(pack, 0, |it| _ = it.shrink(Dir::Down)), "www/wpw/www", "");
}

#[test]
fn rearranging_levels_leaves_messages_in_place() {
    let before = "message A/(easy)/p. (x)/message B// pc/ ..//pt/";
    for (edit, after) in [
        (Edit::Duplicate(0), "message A/(easy)/p. (x)//p. (x)/message B// pc/ ..//pt/"),
        (Edit::Delete(0), "message A/(easy)/message B// pc/ ..//pt/"),
        (Edit::Delete(1), "message A/(easy)/p. (x)/message B//pt/"),
        (Edit::Delete(2), "message A/(easy)/p. (x)/message B// pc/ ../"),
        (Edit::Swap(0, 1), "message A/ pc/ ../message B//(easy)/p. (x)//pt/"),
    ] {
        check(before, |_| edit.clone(), after, "");
    }
    let add = |pack: &Pack| Edit::Add(1, Box::new(pack.levels[2].clone()));
    check(before, add, "message A/(easy)/p. (x)/message B// pc/ ..// pt//pt/", "");
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    let pack = read(&source("", "p.c", "\n"));
    let changed = |change: fn(&mut Level)| {
        let mut level = pack.levels[0].clone();
        change(&mut level);
        Edit::Change(0, Box::new(level))
    };
    let with_field = |it: &mut Drawing| {
        let mut thing = it.glyph_table().thing("crate");
        thing.fields.set("colour", Some("red".into()));
        it.lay(Pos::new(1, 0), &thing);
    };
    let solution =
        Update { index: 0, solution: Some("r".into()), dropped: Vec::new(), par: None, seed: None };
    for edit in [
        changed(|level| level.description.title = "Title".into()),
        changed(|level| level.par = Some(3)),
        changed(|level| level.puzzle.rules.clear()),
        drawn(&pack, 0, with_field),
        drawn(&pack, 0, |it| it.set_thin_wall(ThinWall { pos: Pos::default(), side: Dir::Right }, true)),
        Edit::Store(vec![solution]),
        Edit::Delete(0),
    ] {
        assert!(pack.edited(&edit).is_err(), "{edit:?}");
    }
}

/// The kinds in each cell of each level.
fn boards(levels: &[Level]) -> Vec<Vec<Vec<Vec<String>>>> {
    let cell = |level: &Level, glyph| {
        let mut kinds = Vec::from_iter(level.puzzle.legend[&glyph].iter().map(|thing| thing.kind.clone()));
        kinds.sort();
        kinds
    };
    let board = |level: &Level| {
        level.glyph_rows().iter().map(|row| row.chars().map(|glyph| cell(level, glyph)).collect()).collect()
    };
    levels.iter().map(board).collect()
}

/// The lines that are neither rows, glyphs' declarations nor blank, in sorted order.
fn other_lines(pack: &Pack) -> Vec<&str> {
    let rows = Vec::from_iter(pack.levels.iter().flat_map(|level| &level.puzzle.rows).map(|row| row.line));
    let is_other = |&(text, line): &(&str, usize)| {
        !rows.contains(&line) && !text.trim().is_empty() && text.split_whitespace().nth(1) != Some("=")
    };
    let mut lines = Vec::from_iter(pack.text().lines().zip(1..).filter(is_other).map(|(text, _)| text));
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edit_reads_back_as_made_and_leaves_other_lines_alone(
        steps in prop::collection::vec((0..12_usize, 0..6_usize, 0..4, 0..3), 1..10),
    ) {
        let levels = "message A/(one)/wwww/wPcw/wt-w/message B// -p./ .C-//(two)//ptc//message C/";
        let mut pack = read(&source("", levels, "\r\n"));
        for (action, number, x, y) in steps {
            let (count, side) = (pack.levels.len(), Dir::ALL[x as usize]);
            let (index, next) = (number % count, (number + 1) % count);
            let kinds = ["grass", "water", "wall", "player", "crate", "target"];
            let edit = match action {
                0..6 => drawn(&pack, index, |it| lay(it, Pos::new(x, y), kinds[action])),
                6 => drawn(&pack, index, |it| _ = it.grow(side)),
                7 => drawn(&pack, index, |it| _ = it.shrink(side)),
                8 => drawn(&pack, index, |it| *it = it.transformed(Transform::Rotate)),
                9 if count > 1 => Edit::Swap(index, next),
                10 if count > 1 => Edit::Delete(index),
                _ => Edit::Add(index, Box::new(pack.levels[next].clone())),
            };
            let mut wanted = pack.levels.clone();
            match edit.clone() {
                Edit::Change(_, level) => wanted[index] = *level,
                Edit::Add(_, level) => wanted.insert(index + 1, *level),
                Edit::Swap(..) => wanted.swap(index, next),
                _ => _ = wanted.remove(index),
            }
            let edited = pack.edited(&edit).unwrap();
            prop_assert_eq!(boards(&edited.levels), boards(&wanted));
            prop_assert_eq!(other_lines(&edited), other_lines(&pack));
            prop_assert!(edited.text().starts_with(&OBJECTS.replace('/', "\r\n")));
            prop_assert!(!edited.text().replace("\r\n", "").contains(['\r', '\n']));
            pack = edited;
        }
    }
}
