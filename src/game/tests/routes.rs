use crate::game::testing::{game, modded, summary};
use crate::game::{Game, Routes, Status, route};
use crate::level::moves::{self, Input};
use crate::rules::ModFiles;
use crate::rules::traits::PUSHABLE;
use crate::world::Pos;

/// A whole search, stopped after every few turns.
fn routes(game: &mut Game, cargo: Option<Pos>) -> Option<Routes> {
    let (mut routes, mut asked) = (Routes::new(game, cargo)?, 0);
    while !routes.is_finished() {
        let goes_on = |_: &_| {
            asked += 1;
            asked % 8 != 0
        };
        routes.advance(game, goes_on).unwrap();
    }
    Some(routes)
}

#[test]
fn routes_follow_the_rules() {
    for (rules, map, cargo, to, expected) in [
        ("", "@$-./----", None, (2, 0), Some("drru")),
        ("", "@$-.", None, (2, 0), None),
        ("", "----/@$--/--.-", Some((1, 1)), (2, 2), Some("rurd")),
        ("", "@$$-..", Some((1, 0)), (2, 0), None),
        ("ice", "@~~-/$##.", None, (3, 1), Some("rd")),
        ("ice", "@~~-/$##.", None, (1, 0), None),
        ("ice", "@----/-$~-~/--.--", Some((1, 1)), (3, 1), Some("dr")),
        ("ice", "----/@$-~/--.-", Some((1, 1)), (2, 2), None),
        ("portals", "@1#1-/$###.", None, (4, 1), Some("rd")),
        ("holes", "@O-/$#.", None, (2, 0), None),
        ("keys", "@kD-/$##.", None, (3, 0), Some("rrr")),
        ("keys", "@kDD-/$###.", None, (4, 0), None),
    ] {
        let mut game =
            game(map, &["sokoban"].into_iter().chain(rules.split_whitespace()).collect::<Vec<_>>());
        let before = summary(&game);
        let routes = routes(&mut game, cargo.map(|(x, y)| Pos::new(x, y))).unwrap();
        let way = routes.way_to(Pos::new(to.0, to.1));
        let way = way.map(|inputs| moves::write(inputs.into_iter().map(|input| (input, false))));
        assert_eq!((way.as_deref(), summary(&game)), (expected, before), "{map}");
    }
}

#[test]
fn a_walk_turns_no_corner_where_walking_is_the_puzzle() {
    let exit = |aim: &str| format!("kind('exit', {{ glyph = 'E' }})\n{aim}");
    let reach = exit("objective('out', { cover = 'exit', with = 'player', replaces = 'goals' })");
    let also_reach = exit("objective('out', { cover = 'exit', with = 'player' })");
    let step_on = exit(
        "on('moved', { thing = 'player', onto = 'exit' }, function() vars.out = true end)
         objective('out', { test = function() return vars.out == true end, replaces = 'goals' })",
    );
    let win = exit("on('moved', { thing = 'player', onto = 'exit' }, function() win() end)");
    let study = exit("objective('never', { test = function() return false end })");
    for (lua, map, turns_corners) in [
        (&reach, "@--/##-/E--", false),
        (&reach, "@--/##-/E$-", false),
        (&step_on, "@--/##-/E--", false),
        (&step_on, "@--$/##-#/E--#", false),
        (&step_on, "@--/##-/E$-", true),
        (&win, "@--$./##-##/E--##", false),
        (&also_reach, "@--$./##-##/E--##", true),
        (&study, "@--/##-/E--", true),
    ] {
        let mut game = modded(map, &["sokoban"], lua).unwrap();
        let routes = routes(&mut game, None).unwrap();
        assert!(routes.reaches(Pos::new(2, 0)), "{map} {lua}");
        assert_eq!(routes.reaches(Pos::new(2, 2)), turns_corners, "{map} {lua}");
    }
}

#[test]
fn in_the_built_in_levels_every_dot_is_reached_and_only_plain_ones_are_won_by_a_drag() {
    let (mut won, mut dots) = (Vec::new(), 0);
    for level in crate::level::builtin().iter().flat_map(|pack| &pack.levels) {
        let mut game = Game::new(level, &ModFiles::bundled_only()).unwrap();
        let walker = route::walker(&game.engine.world()).filter(|_| !game.pieces().needs_directions());
        let Some(walker) = walker else { continue };
        let boxes: Vec<_> = game.engine.world().tagged(PUSHABLE).collect();
        for id in boxes.into_iter().chain([walker]) {
            let place = |game: &Game| {
                let world = game.engine.world();
                world[id].cell.map(|cell| world.grid.pos(cell))
            };
            let cargo = place(&game).filter(|_| id != walker);
            let routes = routes(&mut game, cargo).unwrap();
            for cell in routes.cells() {
                let way = routes.way_to(cell).unwrap();
                game.play_group(&way).unwrap();
                assert_eq!(
                    (place(&game), game.moves()),
                    (Some(cell), way.len()),
                    "{}",
                    level.description.title
                );
                assert!(!matches!(game.status(), Status::Lost(_)), "{}", level.description.title);
                won.extend(game.is_won().then(|| level.description.title.clone()));
                game.play(Input::Undo).unwrap();
                game.engine.derive().unwrap();
                dots += 1;
            }
        }
    }
    assert!(dots > 1_000, "{dots}");
    let openers = [
        "Next door",
        "The long way",
        "Say it again",
        "Leash",
        "No entry",
        "Round trip",
        "Chute",
        "Countdown",
    ];
    assert_eq!(won, [&["Round the corner", "No way back"][..], &openers].concat());
}
