mod assets;

use crate::game::testing::{modded, play};
use crate::game::{Game, Scene};
use crate::rules::look::Figure;

fn story(game: &Game) -> String {
    let beat = |notes: &Vec<_>| notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    game.trace().beats.iter().map(beat).collect::<Vec<_>>().join("\n")
}

fn columns(scene: &Scene) -> Vec<i32> {
    scene.sprites.iter().filter(|sprite| sprite.layer == 10).map(|sprite| sprite.pos.x).collect()
}

#[test]
fn a_trace_says_who_did_what() {
    let lua = "on('input', function(dir) print('key', dir) end)\non('try', { onto = 'goal' }, function(m) m:veto() end)";
    let mut game = modded("@$~~.", &["sokoban", "ice"], lua).unwrap();
    game.start_tracing();
    play(&mut game, "r").unwrap();
    let lines: Vec<_> = story(&game).lines().map(str::to_owned).collect();
    assert_eq!(lines[0], "print: key right  [m.lua:1]");
    assert!(lines[1].starts_with("player (0,0) goes right to (1,0); box (1,0) is pushed right to (2,0); box (2,0) is to slide right  [ice.lua:"));
    assert_eq!(
        lines[3],
        "box (3,0) may not go right  [m.lua:2]; box (3,0) cannot go right: a `try` hook vetoed it"
    );
    assert_eq!(game.take_printed(), ["m.lua:1: key right"]);

    let positions: Vec<_> = (0..4).map(|beat| columns(&game.scene_at(beat).unwrap())).collect();
    assert_eq!(positions, [[0, 1], [1, 2], [1, 3], [1, 3]]);
    let before = story(&game);
    play(&mut game, "lz").unwrap();
    assert_eq!(story(&game), "");
    game.retrace().unwrap();
    assert_eq!((story(&game), game.moves()), (before, 1));
}

#[test]
fn mods_fill_the_panel_and_draw_sprites() {
    let lua = r##"
        counter("Column", function() return all("player")[1].x end)
        caption(function() return all("player")[1].x > 0 and "Moved" end)
        extend("player", { look = { sprite = "#a .#", color = "blue", palette = { a = "red" } } })
    "##;
    let mut game = modded("@$-.", &["sokoban"], lua).unwrap();
    assert_eq!(game.scene().unwrap().readouts, [(Some("Column".into()), "0".into())]);
    play(&mut game, "r").unwrap();
    let scene = game.scene().unwrap();
    assert_eq!(scene.readouts, [(Some("Column".into()), "1".into()), (None, "Moved".into())]);
    let player = scene.sprites.iter().find(|sprite| sprite.pos.x == 1).unwrap();
    let Figure::Bitmap(bitmap) = &player.look.marks()[0].figure else { panic!("{player:?}") };
    assert_eq!(bitmap.pixels, [[0, 0, 255, 255], [255, 0, 0, 255], [0; 4], [0, 0, 255, 255]]);
}

#[test]
fn png_files_of_any_color_type_become_bitmaps() {
    for (color, samples, expected) in [
        (png::ColorType::Grayscale, &[7][..], [7, 7, 7, 255]),
        (png::ColorType::GrayscaleAlpha, &[7, 9], [7, 7, 7, 9]),
        (png::ColorType::Rgb, &[1, 2, 3], [1, 2, 3, 255]),
        (png::ColorType::Rgba, &[1, 2, 3, 4], [1, 2, 3, 4]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut encoder =
            png::Encoder::new(std::fs::File::create(folder.path().join("a.png")).unwrap(), 1, 1);
        encoder.set_color(color);
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        let lua = "kind('dot', { glyph = 'd', look = { image = image('a.png') } })";
        let scene = crate::game::testing::modded_in(folder.path(), "d", &[], lua).unwrap().scene().unwrap();
        let Figure::Bitmap(bitmap) = &scene.sprites.row(0)[0].look.marks()[0].figure else {
            panic!("{scene:?}")
        };
        assert_eq!(bitmap.pixels, [expected]);
    }
}

/// Each label must change with the move, though nothing changes in the cell that shows it.
#[test]
fn a_look_follows_all_that_it_reads() {
    for label in [
        "player.x",
        "tostring(player)",
        "player:is('stirred')",
        "player.stirred",
        "start:has('player')",
        "#start:all()",
        "start:find('player') == player",
        "goal.cell:neighbor(LEFT, 4):has('player')",
        "cell(0, 0):has('player')",
        "count('stirred')",
        "#all('stirred')",
        "find('player').x",
        "vars.n",
        "player:can(LEFT)",
        "turn.x",
    ] {
        let lua = format!(
            "local player, start trait('stirred')
            on('start', function() player = find('player') start = player.cell end)
            on('moved', function() player.stirred, vars.n = true, 1 end)
            decorate('box', function() if {} then turn.x = player.x end end)
            decorate('goal', function(goal) return {{ text = tostring({label}) }} end)",
            label == "turn.x"
        );
        let mut game = modded("@-$-.", &["sokoban"], &lua).unwrap();
        let on_goal = |game: &Game| game.scene().unwrap().sprites.span(4..5, 0).to_vec();
        let before = on_goal(&game);
        play(&mut game, "r").unwrap();
        assert_ne!(on_goal(&game), before, "{label}");
        play(&mut game, "z").unwrap();
        assert_eq!(on_goal(&game), before, "{label}");
    }
}

#[test]
fn a_look_that_keeps_to_its_cell_is_asked_for_only_when_that_changes() {
    let lua = "decorate('box', function(box) print(box.x, box.cell:has('goal')) end)";
    let mut game = modded("@$--$..", &["sokoban"], lua).unwrap();
    for (moves, asked) in [("", &["1 false", "4 false"][..]), ("r", &["2 false"]), ("l", &[])] {
        play(&mut game, moves).unwrap();
        game.scene().unwrap();
        let asked: Vec<_> = asked.iter().map(|words| format!("m.lua:1: {words}")).collect();
        assert_eq!(game.take_printed(), asked, "{moves}");
    }
}
