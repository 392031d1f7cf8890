//! Sound files with random damage. For a longer run, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::game::testing::seeded;
use crate::game::{Game, verify};
use crate::level::{Level, Pack, moves, write};
use crate::problem::Problem;
use crate::rules::ModFiles;

const FILES: [(&str, &str); 6] = [
    (
        "a.sok",
        "; 1\nOne\n6#\n#@$ .#\n6#\nTitle: A\nComment:\nhi\nComment-End:\n\nSolution\n2R\n\n4#|#+*#|#$-#|4#\n",
    ),
    (
        "a.txt",
        "dim 4 3\nnombre A <b>b</b>\nmovuna\nfichas 0 0 1 1\ndestinos 3 0 3 2\nparedv 1 1\nparedh 2 1\n\
         agujero 0 2\nbloque 2 2\nprimetiq A\nmostraretiq\ndifcolores\ncolor 0 red\nsol Right\n",
    ),
    (
        "b.txt",
        "dim 3 3\naleat\ndestinos 0 1 1 0\nfichasfamilia 0 0 1 1\nagujeros 2 2\ntirarfamilia 0\nfichasexplosivas\nmovtodasmenosuna\n",
    ),
    (
        "a.slc",
        "<SokobanLevels><Title>T</Title><LevelCollection><Level Id='1'><L>#####</L><L>#@$.#</L></Level>\
         </LevelCollection></SokobanLevels>",
    ),
    (
        "a.toml",
        "rules = ['sokoban', 'ice']\n[legend]\nI = ['box', 'ice']\n[[level]]\nsolution = 'R'\nmap = '@I~.'\n",
    ),
    ("b.toml", "rules = ['tilt']\npar = 1\nseed = 3\noptions.tilt.moves = 'one'\nmap = \"o-\\n-.\"\n"),
];

/// What is put in, beside pieces of the files themselves.
const SPLINTERS: &str = "0|1|-1|9|30|1025|4294967296|99999999999999999999|\n|\r| |\t|\0|\u{feff}|\u{a0}|é|界|\u{1b}|\
                         (|)|[|]|<|>|&|'|\"|#|@|$|:|;|,|=|familia |paredesv |paredesh |tirarfamilia |color |dim |z|!";

/// Cuts out a few bytes, and puts in a splinter or a piece of any of the files.
fn damage() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let splinter = select(SPLINTERS.split('|').chain(["|", ""]).collect::<Vec<_>>()).prop_map(Vec::from);
    let piece = (select(&FILES[..]), any::<Index>(), 1..24_usize)
        .prop_map(|((_, text), at, length)| text.bytes().skip(at.index(text.len())).take(length).collect());
    prop::collection::vec((any::<Index>(), 0..3_usize, prop_oneof![3 => splinter, 1 => piece]), 1..4)
}

fn damaged(text: &str, damage: Vec<(Index, usize, Vec<u8>)>) -> Vec<u8> {
    let mut bytes = Vec::from(text);
    for (at, cut, splinter) in damage {
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + cut), splinter);
    }
    bytes
}

/// All that can be seen of a level along some walks, one move at a time.
fn plays(level: &Level) -> Result<Vec<String>, Problem> {
    let level = level.with_seed(level.puzzle.seed.unwrap_or(1));
    let mut game = Game::new(&level, &ModFiles::bundled_only())?;
    let mut seen = Vec::new();
    for input in moves::parse("!rrdlu!drul[1]rdlu![0]dr[1]ul<1,0>x!ldru").unwrap() {
        let outcome = game.play(input).map_err(|problem| problem.message().to_owned());
        let mut report = crate::game::Report::of(&game);
        report.things.sort_by_key(|thing| (thing.x, thing.y, thing.kind.clone()));
        seen.push(format!("{input:?} {outcome:?} {report:?}"));
    }
    Ok(seen)
}

/// A level that plays must convert to TOML, and in any format that takes it, play as it did.
fn converts_faithfully(level: &Level) -> Result<(), TestCaseError> {
    let Ok(original) = plays(level) else { return Ok(()) };
    let (pack, text) = (Pack { levels: vec![level.clone()], ..Pack::default() }, &level.origin.source.text);
    for name in ["out.toml", "out.sok"] {
        let (written, twin) = match write(&pack, Path::new(name)) {
            Ok((written, mut pack)) => (written, pack.levels.remove(0)),
            Err(problem) => {
                prop_assert!(name == "out.sok", "{problem}\nin {text:?}");
                continue;
            }
        };
        prop_assert!(!written.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{written:?}");
        // Sokoban text drops the seed, which its rules do not use.
        let twin = if name == "out.sok" { twin.with_seed(level.puzzle.seed.unwrap_or(1)) } else { twin };
        let copy = plays(&twin).map_err(|problem| TestCaseError::fail(format!("{problem}\nin {text:?}")))?;
        let difference = original.iter().zip(&copy).find(|(a, b)| a != b);
        prop_assert!(difference.is_none(), "{difference:#?}\nin {text:?}\nas {written}");
        let solutions = |level| verify(level, &ModFiles::bundled_only()).solutions;
        prop_assert!(
            level.records.is_empty() || solutions(level) == solutions(&twin),
            "{text:?} as {written}"
        );
    }
    Ok(())
}

#[test]
fn the_files_are_sound_before_the_damage() {
    for (name, text) in FILES {
        for level in Pack::parse(Path::new(name), text.as_bytes()).unwrap().levels {
            assert_eq!(verify(&level, &ModFiles::bundled_only()).faults, [], "{name}");
            assert!(plays(&level).is_ok(), "{name}");
            converts_faithfully(&level).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_file_plays_and_converts_or_names_its_place((name, text) in select(&FILES[..]), damage in damage()) {
        let (path, bytes) = (Path::new(name), damaged(text, damage));
        let problems = match Pack::parse(path, &bytes) {
            Ok(pack) => {
                pack.levels.iter().try_for_each(converts_faithfully)?;
                pack.levels.iter().flat_map(|level| verify(level, &ModFiles::bundled_only()).faults).collect()
            }
            Err(problem) => vec![problem],
        };
        let lines = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() + 1;
        for problem in problems {
            let is_placed = problem.file() == Some(path) && problem.line().is_none_or(|line| (1..=lines).contains(&line));
            prop_assert!(is_placed, "{problem}\nin {:?}", String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn damaged_moves_play_or_name_their_place(damage in damage()) {
        let text = String::from_utf8_lossy(&damaged("2(u3l)[1]R<1,0>[-]xzy!d", damage)).into_owned();
        match moves::parse(&text) {
            Ok(inputs) => {
                let level = &Pack::parse(Path::new("a.txt"), FILES[1].1.as_bytes()).unwrap().levels[0];
                let mut game = Game::new(level, &ModFiles::bundled_only()).unwrap();
                for problem in inputs.into_iter().take(1_000).filter_map(|input| game.play(input).err()) {
                    prop_assert!(problem.message().contains("selects a piece"), "{problem}");
                }
            }
            Err(problem) => prop_assert!(["position", "limit"].iter().any(|word| problem.message().contains(word))),
        }
    }
}
