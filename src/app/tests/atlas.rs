//! The built-in game's map.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::*;
use crate::game::{FieldValue, Game, Routes};
use crate::level::moves::Input;
use crate::level::{Level, Standing};

/// The map, when one level is open and all others are locked.
fn map_with(library: &Library, levels: &[Rc<Level>], open: &str) -> Game {
    let standing = |id: String| (id.clone(), if id == open { Standing::Open } else { Standing::Locked });
    let mut map = Level::clone(levels.last().unwrap());
    map.puzzle.standings =
        Some(Arc::new(levels.iter().filter_map(|it| it.id.clone()).map(standing).collect()));
    let mut game = Game::new(&map, &library.mod_files()).unwrap();
    game.start_tracing();
    game
}

/// The name, the number of levels and the cell of each world.
fn worlds(game: &Game) -> Vec<(String, i64, Pos)> {
    let things = game.things().into_iter().filter(|thing| thing.kind() == "world");
    let world = |thing: crate::game::ThingInfo| match (thing.field("name"), thing.field("levels")) {
        (Some(FieldValue::Text(name)), Some(FieldValue::Int(levels))) => {
            (name.to_string(), levels, Pos::new(thing.position().0, thing.position().1))
        }
        fields => panic!("a world has {fields:?}"),
    };
    things.map(world).collect()
}

#[test]
fn each_level_is_in_a_world_that_can_be_walked_to_once_it_is_open_whatever_else_is_locked() {
    let library = Library::builtin(MemoryPlatform::default().ports().files);
    let (levels, mut on_map) = (library.levels(), BTreeSet::from(["map".to_owned()]));
    let worlds = worlds(&map_with(&library, &levels, ""));
    for (name, count, entrance) in &worlds {
        on_map.extend((1..=*count).map(|number| format!("{name}-{number}")));
        let last = format!("{name}-{count}");
        let mut game = map_with(&library, &levels, &last);
        let mut routes = Routes::new(&game, None).unwrap();
        routes.advance(&mut game, |_| true).unwrap();
        let way = routes.way_to(*entrance).unwrap_or_else(|| panic!("no way leads to {name}"));
        for &input in &way[..way.len() - 1] {
            game.play(input).unwrap();
            let here = game.pieces().walker().unwrap();
            assert!(worlds.iter().all(|world| world.2 != here), "the way to {name} crosses an entrance");
        }
        let (_, timeline) = game.with_timeline(|game| game.play(way[way.len() - 1]));
        assert_eq!(timeline.entered.as_deref(), Some(&*last));
        game.scene().unwrap();
    }
    assert_eq!(on_map, levels.iter().filter_map(|level| level.id.clone()).collect());
}

#[test]
fn a_missing_bridge_stops_the_player_and_says_what_builds_it() {
    let library = Library::builtin(MemoryPlatform::default().ports().files);
    let mut game = map_with(&library, &library.levels(), "ice-1");
    game.play_group(&[Input::Go(Dir::Left); 7]).unwrap();
    let (moved, timeline) = game.with_timeline(|game| game.play(Input::Go(Dir::Left)));
    assert_eq!(moved, Ok(false));
    assert_eq!(&*timeline.messages[0], "To cross, win three of the first five levels of world 2.");
}

#[test]
fn a_walk_that_was_saved_on_another_map_ends_on_a_path_from_which_the_game_goes_on() {
    let library = Library::builtin(MemoryPlatform::default().ports().files);
    let levels = library.levels();
    for old_walk in ["ullll", "lllll", "rrrru", "dd", "llluuuurrr"] {
        let mut old = Game::new(&open_room(), &library.mod_files()).unwrap();
        old.play_group(&crate::parse_moves(old_walk).unwrap()).unwrap();
        let mut game = map_with(&library, &levels, "pushing-1");
        game.resume(&old.log()).unwrap();
        let first = worlds(&game).into_iter().find(|world| world.0 == "pushing").unwrap();
        let mut routes = Routes::new(&game, None).unwrap();
        routes.advance(&mut game, |_| true).unwrap();
        assert!(routes.reaches(first.2), "{old_walk}");
    }
}

fn open_room() -> Level {
    let rows = ["-----------\n".repeat(4), "-----@-----\n".into(), "-----------\n".repeat(2)].concat();
    let text = format!("rules = ['hub']\nmap = {rows:?}");
    Level::clone(&Pack::parse(Path::new("old.toml"), text.as_bytes()).unwrap().levels[0])
}

#[test]
fn a_hidden_floor_is_not_drawn() {
    let middle_of_cell = |lua: &str| {
        let platform = MemoryPlatform::default();
        save(&platform, "sky.lua", lua);
        save(&platform, "a.toml", "rules = ['hub', 'sky']\nmap = '@--'");
        let mut player = Player::new(launch(&platform, "a.toml"), &platform);
        let (pixels, (x, y)) = (player.wait(0), player.cell((2, 0)));
        pixels[4 * (y * player.size.0 as i32 + x) as usize..][..3].to_vec()
    };
    let floor = crate::render::Palette::default().floor[0];
    assert_eq!(middle_of_cell(""), floor[..3]);
    assert_ne!(middle_of_cell("extend('floor', { traits = 'hidden' })"), floor[..3]);
}
