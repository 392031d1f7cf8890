//! No text of a rule makes the parser, the compiler or the matcher panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::PRELUDE;
use crate::game::testing::{modded, play, seeded};

const GOOD: [&str; 8] = [
    "[ > player | box ] -> [ > player | > box ]",
    "late [ loot | loot ] -> [ | ] sfx0",
    "rigid [ moving player ] [ rock ] -> [ moving player ] [ moving rock ]",
    "random vertical [ gem | no solid ] -> [ random loot | ]",
    "[ > player | ... | loot | ... | pair ] -> [ loot | ... | player | ... | ]",
    "[ action player | pushable ] -> [ pushable | randomdir player ] checkpoint",
    "[ perpendicular player | floor ] -> [ stationary player | floor gem ] message Hello there",
    "[ player no gem ] -> cancel",
];

const WORDS: &str = "[ ] | -> ... + > < ^ v no random randomdir moving stationary action parallel horizontal up late \
    rigid player box gem mat rock loot pair solid floor outside level controlled win cancel restart message sfx10 sfx11 \
    startloop endloop é İ ẞ 箱 🙂 >é \u{301} \u{a0} \u{2028} \u{202e}";

/// A good rule with some words replaced, added or dropped. Now and then the spaces are left out.
fn mutants() -> impl Strategy<Value = String> {
    let edit = (
        any::<Index>(),
        0..2usize,
        prop::option::weighted(0.8, select(WORDS.split(' ').collect::<Vec<_>>())),
    );
    (select(&GOOD[..]), prop::collection::vec(edit, 0..4), select(&[" ", " ", " ", " ", "\t\n", ""][..]))
        .prop_map(|(rule, edits, space)| {
            let mut words: Vec<_> = rule.split(' ').collect();
            for (at, dropped, added) in edits {
                let at = at.index(words.len());
                words.splice(at..at + dropped, added);
            }
            words.join(space)
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_rule_plays_or_is_refused_at_its_line(
        text in prop_oneof![8 => mutants(), 1 => "\\PC{0,30}", 1 => "[\\[\\]|>.+ véİ-]{0,30}"],
        layers in select(&["", "turns({ order = 'puzzlescript' }) collision_layer({ 'player', 'loot' })"][..]),
    ) {
        let escaped: String = text.bytes().map(|byte| format!("\\{byte:03}")).collect();
        match modded("@$-g/-rm-", &["sokoban"], &format!("{PRELUDE} {layers}\nrule('{escaped}')")) {
            Ok(mut game) => {
                let start = game.board();
                // In the other order, a rule that never settles would take a turn's whole budget.
                if !layers.is_empty() {
                    play(&mut game, "rxdzzz").unwrap();
                }
                prop_assert_eq!(game.board(), start);
            }
            Err(problem) => {
                prop_assert_eq!(problem.line(), Some(2));
                prop_assert!(problem.to_string().contains("m.lua:2"), "{problem}");
            }
        }
    }
}

#[test]
fn a_huge_rule_is_refused_at_once() {
    for (cell, count, words) in [("moving loot |", 40, "too many combinations"), ("gem |", 3000, "limit")] {
        let lua = format!("{PRELUDE} rule('[' .. string.rep('{cell}', {count}) .. '] -> win')");
        let Err(problem) = modded("@", &["sokoban"], &lua) else { panic!("{cell} is accepted") };
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn a_search_with_countless_matches_is_stopped() {
    let map = format!("@{}", vec!["-".repeat(1000); 4].join("/"));
    let lua = format!("{PRELUDE} rule('right [ | ... | | ... | ] -> sfx0')");
    let problem = play(&mut modded(&map, &["sokoban"], &lua).unwrap(), "r").unwrap_err();
    assert!(problem.message().contains("budget"), "{problem}");
}
