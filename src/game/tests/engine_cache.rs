//! A game under rules that were loaded for another level is the same as a new one.

use std::path::Path;
use std::sync::Arc;

use crate::game::testing::{play, summary, with_mod};
use crate::game::{Game, verify};
use crate::level::{Level, Pack, builtin};
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};

fn compare(levels: &[Level], files: &ModFiles) {
    let outcome = |game: &mut Game| -> Result<_, Problem> {
        let opening = game.scene()?;
        play(game, "rdlurrx")?;
        Ok((opening, summary(game), game.warnings(), game.engine().world().hash()))
    };
    let mut engines = EngineCache::new(files);
    for level in levels.iter().chain(levels.iter().rev()) {
        let cached = Game::with_cached(&mut engines, &Arc::new(level.clone()), outcome);
        assert!(
            cached == Game::new(level, files).and_then(|mut game| outcome(&mut game)),
            "{:?}",
            level.puzzle.rows
        );
    }
}

#[test]
fn bundled_mods_keep_nothing_of_a_level() {
    let demos = Path::new(env!("CARGO_MANIFEST_DIR")).join("demos");
    let entries = demos.with_file_name("scripts").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for script in entries.filter(|path| path.is_file()) {
        let text = std::fs::read_to_string(&script).unwrap();
        assert!(!text.contains("board.width") && !text.contains("board.height"), "{}", script.display());
        let demo = Pack::load(&demos.join(script.file_name().unwrap()).with_extension("toml")).unwrap();
        compare(demo.levels(), &ModFiles::bundled_only());
        demo.levels()
            .iter()
            .for_each(|level| assert_eq!(verify(level, &ModFiles::bundled_only()).faults, []));
    }
    builtin().iter().for_each(|pack| compare(&pack.levels, &ModFiles::bundled_only()));
}

#[test]
fn a_users_mod_may_go_by_the_level_in_any_way() {
    let text =
        "[[level]]\nmap = '@$-.'\n[[level]]\nmap = '@-$.'\n[[level]]\nmap = '@$--.'\n[[level]]\nmap = '@@$.'
        [[level]]\nmap = '@$$.'\n[[level]]\nmap = '@B-.'\nlegend.B = 'box'\n[[level]]\nmap = '@B-.'
        [[level]]\nmap = '@$-.'\noptions.sokoban.players = 0";
    for lua in [
        "local width = board.width on('start', function() vars.width = width end)",
        "local first on('start', function() first = first or find('box').x vars.x = first end)",
        "local seen = {} on('start', function() if find('box').x == 2 then seen[1] = 1 end vars.n = #seen end)",
        "local moves = 0 on('moved', function() moves = moves + 1 vars.moves = moves end)",
    ] {
        let pack = Pack::parse(Path::new("a.toml"), text.as_bytes()).unwrap();
        let (levels, files): (Vec<_>, Vec<_>) =
            pack.levels.into_iter().map(|level| with_mod(level, [("m.lua", lua)])).unzip();
        assert!(Game::new(&levels[0], &files[0]).is_ok(), "{lua}");
        compare(&levels, &files[0]);
    }
}
