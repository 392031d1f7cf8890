use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::game::Game;
use crate::game::testing::{game, modded, play, seeded, summary};

const WIDTH: usize = 6;

/// A map with a player, a box and a goal among random cells.
fn maps() -> impl Strategy<Value = String> {
    let cells =
        prop::collection::vec(select(&['-', '-', '-', '~', '~', '#', '$', '.', '*'][..]), 4 * WIDTH - 3);
    let cells = cells.prop_map(|cells| [cells, vec!['@', '$', '.']].concat()).prop_shuffle();
    cells.prop_map(|cells| cells.chunks(WIDTH).map(String::from_iter).collect::<Vec<_>>().join("/"))
}

fn rules() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(&["edible", "borderless"][..], 0..=2)
        .prop_map(|extra| [extra, vec!["sokoban", "ice"]].concat())
}

/// Changes fields, variables, the random state and the number of things on every move.
const RESTLESS: &str = r#"
on("moved", function(move)
  move.thing.steps = math.random(3)
  vars.last = move.from
  if math.random(4) == 1 then spawn("goal", move.from) end
end)
"#;

fn state(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    (summary(game), crate::game::Report::of(game).things, game.engine.world().hash())
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn undo_restores_the_state_and_its_hash(map in maps(), rules in rules(), inputs in "[udlr]{4}[udlr!]{30}") {
        let mut game = modded(&map, &rules, RESTLESS).unwrap();
        let mut states = vec![state(&game)];
        for input in crate::level::moves::parse(&inputs).unwrap() {
            if game.play(input).unwrap() {
                states.push(state(&game));
            }
        }
        for expected in states.iter().rev() {
            prop_assert_eq!(&state(&game), expected);
            play(&mut game, "z").unwrap();
        }
        for expected in &states {
            prop_assert_eq!(&state(&game), expected);
            play(&mut game, "y").unwrap();
        }
    }

    #[test]
    fn replay_equals_play(map in maps(), rules in rules(), before in "[udlrudlrzy!]{30}", after in "[zzzyr]{20}") {
        let (mut played, mut replayed) = (modded(&map, &rules, RESTLESS).unwrap(), modded(&map, &rules, RESTLESS).unwrap());
        play(&mut played, &before).unwrap();
        replayed.resume(&played.log()).unwrap();
        for input in after.chars().map(String::from) {
            prop_assert_eq!(state(&played), state(&replayed));
            play(&mut played, &input).unwrap();
            play(&mut replayed, &input).unwrap();
        }
    }

    #[test]
    fn the_order_of_mods_does_not_matter(
        map in maps(),
        (rules, shuffled) in rules().prop_flat_map(|rules| (Just(rules.clone()), Just(rules).prop_shuffle())),
        inputs in "[udlr]{30}",
    ) {
        let (mut one, mut other) = (game(&map, &rules), game(&map, &shuffled));
        play(&mut one, &inputs).unwrap();
        play(&mut other, &inputs).unwrap();
        prop_assert_eq!(state(&one), state(&other));
    }

    #[test]
    fn a_mirrored_level_plays_mirrored(map in maps(), rules in rules(), inputs in "[udlr]{30}") {
        let mirror = |rows: &str, separator| {
            rows.split(separator).map(|row| row.replace(' ', "-").chars().rev().collect()).collect::<Vec<String>>().join("/")
        };
        let swapped: String = inputs.chars().map(|c| match c { 'l' => 'r', 'r' => 'l', c => c }).collect();
        let (mut plain, mut mirrored) = (game(&map, &rules), game(&mirror(&map, '/'), &rules));
        play(&mut plain, &inputs).unwrap();
        play(&mut mirrored, &swapped).unwrap();
        prop_assert_eq!(mirror(plain.board().trim_end(), '\n'), mirrored.board().trim_end().replace(' ', "-").replace('\n', "/"));
        prop_assert_eq!((plain.moves(), plain.pushes()), (mirrored.moves(), mirrored.pushes()));
    }

    #[test]
    fn a_slide_in_one_hop_equals_one_beat_by_beat(map in maps(), rules in rules(), inputs in "[udlr]{12}") {
        let tilting = r#"extend("solid", { traits = "slides" }) extend("box", { traits = "controlled", without = "pushable" })"#;
        let watched = format!("{tilting} on('try', function() end)");
        let (mut quick, mut slow) = (modded(&map, &rules, tilting).unwrap(), modded(&map, &rules, &watched).unwrap());
        play(&mut quick, &inputs).unwrap();
        play(&mut slow, &inputs).unwrap();
        prop_assert_eq!(state(&quick), state(&slow));
    }
}
