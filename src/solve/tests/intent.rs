//! The proofs of claims, set against a plain search that counts what it sees in the trace.

use std::collections::{HashSet, VecDeque};

use super::generated::Dice;
use super::{AMPLE, puzzle};
use crate::game::Status;
use crate::game::testing::reference;
use crate::level::moves::Input;
use crate::level::{Claim, Counted, Pack, to_toml};
use crate::rules::trace::Happening;
use crate::solve::{Progress, Start, Verdict, solve_avoiding};
use crate::world::Dir;

/// Raises the event in moves, and in bumps, which are none.
const BELL: &str = "on('moved', { thing = 'player', off = 'ice' }, function() event('rang') end)
    on('blocked', { thing = 'player' }, function() event('rang') end)";

/// Whether some win has fewer than `limit` of the claim's happenings.
fn can_be_avoided(puzzle: &Start, claim: &Claim) -> bool {
    let mut game = reference(&puzzle.level, &puzzle.files);
    let (mut queue, mut seen) = (VecDeque::from([(Vec::new(), 0)]), HashSet::new());
    while let Some((path, count)) = queue.pop_front() {
        game.play(Input::Restart).and_then(|_| game.play_all(&path)).unwrap();
        for input in Dir::ALL.map(Input::Go) {
            if !game.play(input).unwrap() {
                continue;
            }
            let (world, trace) = (game.engine().world(), game.engine().recorder().trace());
            let is_counted = |note: &&crate::rules::trace::Note| match (&claim.counted, &note.what) {
                (Counted::Event(_), _) => note.text == "event: rang",
                (Counted::Moves([kinds, ..]), &Happening::Moved { thing, to, .. }) => {
                    let is_on_ice =
                        world.tags_at(world.grid.cell(to).unwrap()).has(world.vocabulary.tag("ice").unwrap());
                    is_on_ice && world.vocabulary.name(world[thing].kind) == kinds[0]
                }
                _ => false,
            };
            let count = count + trace.beats.iter().flatten().filter(is_counted).count() as u32;
            if count < claim.at_least && game.is_won() {
                return true;
            }
            if count < claim.at_least
                && *game.status() == Status::Playing
                && seen.insert((world.hash(), count))
            {
                queue.push_back(([&path[..], &[input]].concat(), count));
            }
            drop(world);
            game.play(Input::Undo).unwrap();
        }
    }
    false
}

#[test]
fn a_claim_is_proved_exactly_when_no_win_avoids_it() {
    let onto_ice = |kind: &str| Counted::Moves([vec![kind.into()], vec!["ice".into()], Vec::new()]);
    let (mut dice, mut proved, mut refuted) = (Dice(7), 0, 0);
    for _ in 0..150 {
        let map = dice.map("@$.~~~");
        let puzzle = puzzle(&map, "sokoban ice", BELL);
        let counted = [onto_ice("box"), onto_ice("player"), Counted::Event("rang".into())]
            [dice.pick(&[0, 1, 2])]
        .clone();
        let claim = Claim { counted, at_least: dice.pick(&[1, 1, 2, 3]), line: 1 };
        let verdict = solve_avoiding(&puzzle, &claim, &AMPLE, &Progress::default()).unwrap();
        let is_refuted = matches!(verdict, Verdict::Solved(_));
        assert!(
            verdict != Verdict::Unknown && is_refuted == can_be_avoided(&puzzle, &claim),
            "{map}: {claim}"
        );
        let never = Claim { counted: Counted::Event("never".into()), ..claim };
        let is_winnable =
            matches!(solve_avoiding(&puzzle, &never, &AMPLE, &Progress::default()), Ok(Verdict::Solved(_)));
        (proved, refuted) =
            (proved + usize::from(is_winnable && !is_refuted), refuted + usize::from(is_refuted));
    }
    assert!(proved >= 5 && refuted >= 5, "too few cases to prove much: {proved} and {refuted}");
}

#[test]
fn intent_is_written_as_it_was_read() {
    let intent = r#"intent = [{ thing = ["box", "player"], off = "ice", at_least = 2 }, { event = "rang" }]"#;
    let pack = Pack::parse("a.toml".as_ref(), format!("{intent}\nmap = '@$.'").as_bytes()).unwrap();
    assert!(to_toml(&pack).contains(intent), "{}", to_toml(&pack));
}
