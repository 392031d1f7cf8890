//! The optimizer, on wins that have been padded at random.

use std::time::Duration;

use crate::level::moves::{self, Input};
use crate::rules::ModFiles;
use crate::solve::{Limits, Metric, Progress, Start, optimize};
use crate::world::Dir;

const LIMITS: Limits = Limits { time: Duration::from_secs(60), threads: 1, memory: 8 << 20 };

#[test]
fn a_padded_win_comes_back_to_par_under_any_rules() {
    let levels = crate::level::builtin().into_iter().flat_map(|pack| pack.levels.into_iter().take(2));
    let mut padded_wins = 0;
    for level in levels.filter(|level| level.par <= Some(20)) {
        let (start, solution) = (
            Start::new(level.clone(), &ModFiles::bundled_only()),
            moves::parse(&level.records[0].moves).unwrap(),
        );
        // A step there and back, wherever that does no harm.
        let mut padded = solution.clone();
        for (at, dir) in (0..solution.len()).rev().zip(Dir::ALL.into_iter().cycle()) {
            let longer = [&padded[..at], &[Input::Go(dir), Input::Go(dir.back())], &padded[at..]].concat();
            if (Start { inputs: longer.clone(), ..start.clone() }).game().unwrap().is_won() {
                padded = longer;
            }
        }
        let found = optimize(&start, &padded, Metric::Moves, &LIMITS, &Progress::default()).unwrap();
        assert_eq!(Some(found.moves), level.par, "{}", level.description.title);
        padded_wins += usize::from(padded.len() > solution.len());
    }
    assert!(padded_wins >= 5, "only {padded_wins} wins had anything to shorten");
}

#[test]
fn it_gives_what_it_was_given_when_stopped_and_refuses_a_loss() {
    let (level, progress) = (crate::level::builtin().remove(0).levels.remove(0), Progress::default());
    let start = Start::new(level, &ModFiles::bundled_only());
    progress.cancel();
    let run = |text| {
        optimize(&start, &moves::parse(text).unwrap(), Metric::Pushes, &LIMITS, &progress)
            .map(|found| found.pushes)
    };
    assert_eq!((run("udRRurDDll"), run("RRR").is_err()), (Ok(4), true));
}

#[test]
fn things_that_a_hook_tells_apart_are_not_taken_for_each_other() {
    let slide =
        "on('after', function() if find('player').cell:has('mark') then SPECIAL:slide(RIGHT) end end)";
    for (start, special) in [
        ("on('start', function() vars.special = find('box') end)", "vars.special"),
        ("local special on('start', function() special = find('box') end)", "special"),
    ] {
        let lua = format!("kind('mark', {{ glyph = 'm' }}) {start} {}", slide.replace("SPECIAL", special));
        let start = super::puzzle("-@$$/--m-/-.m.", "sokoban pull", &lua);
        let given = moves::parse("dudududrrdlulurDrdLuurD").unwrap();
        let found = optimize(&start, &given, Metric::Moves, &LIMITS, &Progress::default()).unwrap();
        assert_eq!(found.moves, 17, "{special}");
    }
}
