//! Random keys, strokes, resizes and saves, on every screen.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::game::Log;

const PACKS: [&str; 6] = [
    "[[level]]\ntitle = 'A'\nmap = '@-$-.'\n[[level]]\ntitle = 'B'\nrules = ['tilt', 'goals']\nmap = 'o--.-'",
    "[[level]]\ntitle = 'A'\nrules = ['sokoban', 'ice', 'borderless', 'mine']\nmap = \"---\\n@~$~.\\n--\"",
    "[[level]]\ntitle = 'C'\nmap = '@$.'\n[[level]]\nmap = '?'\n[[level]]\ntitle = 'A'\nmap = '@--$-.'",
    "rules = ['lights']\nmap = 'iIi'",
    "map = ",
    "",
];
const MODS: [&str; 3] = ["", "on('moved', { thing = 'box' }, error)", "on("];

#[derive(Clone, Debug)]
enum SoakEvent {
    Act(Action),
    /// Between two points, in thousandths of the window.
    Stroke(Presser, Point, Point),
    Scroll(i32),
    Resize((u32, u32)),
    Save(&'static str, &'static str),
    DeleteFolder,
    Wait(u64),
}

fn event() -> impl Strategy<Value = SoakEvent> {
    // A paste could turn to other levels.
    let presser = select(vec![Presser::Mouse, Presser::Mouse, FINGER, Presser::RightButton]);
    let point = (-50..1050, -50..1050);
    prop_oneof![
        8 => select(Action::all().filter(|&action| action != Action::Paste).collect::<Vec<_>>()).prop_map(SoakEvent::Act),
        8 => select(Dir::ALL.to_vec()).prop_map(|dir| SoakEvent::Act(Action::Go(dir))),
        2 => select(vec![Action::Confirm, Action::Menu]).prop_map(SoakEvent::Act),
        4 => (presser.clone(), point.clone()).prop_map(|(by, at)| SoakEvent::Stroke(by, at, at)),
        2 => (presser, point.clone(), point).prop_map(|(by, from, to)| SoakEvent::Stroke(by, from, to)),
        1 => (-40..40).prop_map(SoakEvent::Scroll),
        1 => select(vec![(1, 1), (2, 300), (300, 3), (160, 120), (240, 400), (480, 270)]).prop_map(SoakEvent::Resize),
        2 => (select(&PACKS[..]), select(&MODS[..])).prop_map(|(pack, lua)| SoakEvent::Save(pack, lua)),
        1 => Just(SoakEvent::DeleteFolder),
        2 => (0..2_000_u64).prop_map(SoakEvent::Wait),
    ]
}

fn save_both(home: &MemoryPlatform, pack: &str, lua: &str) {
    save(home, "levels/a.toml", pack);
    save(home, "levels/mine.lua", lua);
}

fn history(player: &Player) -> Option<Log> {
    player.app.dispatcher.model.play().game().map(|game| game.log())
}

/// A win and a play in a file that the events never play, and a setting that they cannot reach.
fn earlier_progress(home: &MemoryPlatform, keys: &str) -> (Option<usize>, Option<Log>, Option<String>) {
    save(home, "earlier.toml", "[[level]]\ntitle = 'A'\nmap = '@--$.-'");
    let mut player = Player::new(launch(home, "earlier.toml"), home);
    if !keys.is_empty() {
        player.keys(keys);
        player.app.dispatcher.model.profile.store.set_setting("earlier", keys);
    }
    let best = player.best_of(0).map(|best| best.moves);
    (best, history(&player), player.app.dispatcher.model.profile.store.setting("earlier"))
}

proptest! {
    #![proptest_config(crate::game::testing::seeded(12))]

    #[test]
    fn nothing_panics_and_no_progress_is_lost(events in prop::collection::vec(event(), 0..600)) {
        let home = MemoryPlatform::default();
        let open = || Player::new(launch(&home, "levels"), &home);
        let earlier = earlier_progress(&home, "Right Right Right r Right Right z");
        prop_assert_eq!(earlier.0, Some(3));
        save_both(&home, PACKS[0], MODS[0]);
        let mut player = open();
        for event in events {
            let pixel = |(x, y): Point| (x * player.size.0 as i32 / 1000, y * player.size.1 as i32 / 1000);
            match event {
                SoakEvent::Act(action) => player.app.at(player.now).perform(action),
                // The help and the menu for sharing have an item that pastes.
                SoakEvent::Stroke(..) if player.app.screen() == ScreenName::Help => {}
                SoakEvent::Stroke(by, from, to) => player.stroke(by, pixel(from), pixel(to)),
                SoakEvent::Scroll(notches) => player.app.scroll(notches, player.now),
                SoakEvent::Resize(size) => player.size = size,
                SoakEvent::Save(pack, lua) => save_both(&home, pack, lua),
                SoakEvent::DeleteFolder => home.files.remove("levels"),
                SoakEvent::Wait(millis) => _ = player.wait(millis),
            }
            if player.app.screen() == ScreenName::Share {
                player.app.at(player.now).perform(Action::Menu);
            }
            // The library leads there.
            if player.app.watched_paths().iter().any(|path| path.ends_with("earlier.toml")) {
                save_both(&home, PACKS[0], MODS[0]);
                player.app.open_path(Some("levels".as_ref()));
            }
            player.app.reload();
            player.wait(0);
        }
        // The events may have edited the file, or gone on to a new level.
        player.app.dispatcher.dispatch(Command::Resume);
        // An edit that was held back by a conflict is written once the file allows it, so the file is restored twice.
        for _ in 0..2 {
            player.wait(3_000);
            player.finish_work();
            save_both(&home, PACKS[0], MODS[0]);
        }
        if !player.app.watched_paths().contains(&"levels".into()) {
            player.app.open_path(Some("levels".as_ref()));
        }
        player.app.reload();
        let visit = |player: &mut Player, index| {
            player.app.at(player.now).dispatch(Command::Enter(index));
            (history(player).map(|log| (log.done, log.undone)), player.best_of(index))
        };
        let other = visit(&mut player, 1);
        visit(&mut player, 0);
        player.keys("r Right Right");
        let last = visit(&mut player, 0);
        drop(player);
        let mut player = open();
        prop_assert_eq!(player.moves(), "rR");
        prop_assert_eq!([visit(&mut player, 0), visit(&mut player, 1)], [last, other]);
        prop_assert_eq!(earlier_progress(&home, ""), earlier);
    }
}
