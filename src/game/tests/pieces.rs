use crate::game::testing::{game, play};
use crate::game::{Game, Movers, PlayedMove, Step};
use crate::level::moves::{self, Input};
use crate::level::{Level, OptionValue, Setting};
use crate::rules::ModFiles;
use crate::world::{Dir, Pos};

/// Three pieces, of which the second has a hole below it.
fn tilting(mode: &str, inputs: &str) -> Game {
    let mut level = Level::bare("ooo-/-O--/---.", &["tilt", "holes"]);
    let value = OptionValue::One(mode.into());
    level.puzzle.options.push(Setting { mod_name: "tilt".into(), key: "moves".into(), value, line: None });
    let mut game = Game::new(&level, &ModFiles::bundled_only()).unwrap();
    play(&mut game, inputs).unwrap();
    game
}

#[test]
fn keys_and_clicks_pick_pieces() {
    // What Tab, Shift+Tab, the key 2 and a click on the second piece's first cell mean.
    for (mode, inputs, expected) in [
        ("all", "", "<1,0>"),
        ("one", "", "[1][2][1][1]"),
        ("one", "[1]", "[2][0][1][1]"),
        ("one", "[2]", "[0][1][1][1]"),
        ("one", "[1]d[0]", "[2][2]<1,0>"),
        ("others", "", "[0][2][1][1]"),
        ("others", "[0]", "[1][-][1][1]"),
        ("others", "[1]", "[2][0][-][-]"),
        ("others", "[2]", "[-][1][1][1]"),
    ] {
        let game = tilting(mode, inputs);
        let picks = [
            game.pieces().pick_next(),
            game.pieces().pick_previous(),
            game.pieces().pick_labelled('2'),
            Some(game.pieces().click(Pos::new(1, 0))),
        ];
        let picks = moves::write(picks.into_iter().flatten().map(|input| (input, false)));
        assert_eq!(picks, expected, "{mode} after {inputs}");
    }
}

#[test]
fn the_last_moves_are_of_this_attempt_and_name_their_pieces() {
    let made = |dir, movers| PlayedMove { input: Input::Go(dir), movers };
    let only = |label: &str| Movers::Only(label.into());
    assert_eq!(
        tilting("one", "d!d[2]r").pieces().last_moves(9),
        [made(Dir::Down, only("1")), made(Dir::Right, only("3"))]
    );
    assert_eq!(
        tilting("others", "r[0]d").pieces().last_moves(1),
        [made(Dir::Down, Movers::AllBut("1".into()))]
    );
    assert_eq!(tilting("all", "[1]r").pieces().last_moves(9), [made(Dir::Right, Movers::All)]);
}

#[test]
fn a_game_knows_what_it_has_to_offer() {
    let offers = |game: Game| (game.pieces().has_pushes(), game.pieces().has_selection(), game.is_shuffled());
    assert_eq!(offers(game("@$-.", &["sokoban"])), (true, false, false));
    assert_eq!(offers(tilting("one", "")), (false, true, false));
    assert_eq!(offers(game("oo-..", &["tilt", "shuffle"])), (false, false, true));
}

#[test]
fn a_preview_points_out_what_moves_and_what_to_select() {
    let down = Input::Go(Dir::Down);
    // The columns of the marked cells, and of the piece to select.
    for (mode, input, selected, columns, pick) in [
        ("all", down, None, &[0, 1, 2][..], None),
        ("all", Input::Click { x: 3, y: 1 }, None, &[3], None),
        ("one", down, Some(0), &[0], None),
        ("one", down, Some(2), &[2], Some(2)),
        ("others", down, Some(1), &[0, 2], Some(1)),
    ] {
        let preview = tilting(mode, "").pieces().preview(Step { input, selected });
        let mut marked: Vec<_> = preview.cells.iter().map(|pos| pos.x).collect();
        marked.sort_unstable();
        assert_eq!((&marked[..], preview.pick.map(|pos| pos.x)), (columns, pick), "{mode} {selected:?}");
    }
}
