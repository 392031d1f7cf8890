//! The app as a player meets it, on a platform in memory.

mod aiming;
mod atlas;
mod cameras;
mod clock;
mod editing;
mod extras;
mod fuzz;
mod games;
#[cfg(feature = "desktop")]
mod health;
mod idling;
mod inputs;
mod keys;
mod patterns;
mod player;
mod pointers;
mod presentation;
pub mod progress;
mod reading;
mod soak;
mod sounds;
mod sources;
pub mod stored;

use super::command::{MenuId, ScreenId};
use super::ports::records::Best;
use super::ports::testing::MemoryPlatform;
use super::profile::Settings;
use super::*;
use crate::controls::{Action, Press};
use crate::files::Files;
use crate::level::Pack;
use crate::render::{Menu, Point, Target, Viewport};
use crate::world::{Dir, Pos};
use player::Player;

const ROOM: &str = "-----/@$---/----.";
const FINGER: Presser = Presser::Finger(1);

pub(super) fn save(platform: &MemoryPlatform, path: &str, text: &str) {
    platform.files.write(path.as_ref(), text.as_bytes()).unwrap();
}

/// A file or a folder, where the player left off.
pub(super) fn launch(platform: &MemoryPlatform, path: &str) -> Launch {
    Launch::new(Library::open(platform.ports().files, path.as_ref(), None).unwrap())
}

/// `l r z y ! x` as in the move notation, and `<` and `>` to change level.
pub(super) fn press(app: &mut App, keys: &str, now: Instant) {
    for key in keys.chars() {
        app.at(now).perform(action(key));
    }
}

fn action(key: char) -> Action {
    match key {
        'l' => Action::Go(Dir::Left),
        'r' => Action::Go(Dir::Right),
        'z' => Action::Undo,
        'y' => Action::Redo,
        '!' => Action::Restart,
        'x' => Action::Confirm,
        '<' => Action::PreviousLevel,
        '>' => Action::NextLevel,
        _ => panic!("no action for {key}"),
    }
}

fn json_name(screen: ScreenName) -> String {
    serde_json::to_value(screen).unwrap().as_str().unwrap().into()
}

fn best_of(app: &mut App, index: usize) -> Option<Best> {
    app.dispatcher.model.playlist.best_of(index, &app.dispatcher.model.profile)
}

#[test]
fn clicks_drags_taps_and_swipes_become_moves() {
    let mouse = Presser::Mouse;
    let cases: [(_, _, _, &[_], _); 14] = [
        ("sokoban", ROOM, mouse, &[((3, 0), (3, 0))], "urrr"),
        ("sokoban", ROOM, mouse, &[((1, 1), (1, 1))], ""),
        ("sokoban", ROOM, mouse, &[((1, 1), (1, 1)), ((3, 1), (3, 1))], "RR"),
        ("sokoban", ROOM, mouse, &[((1, 1), (1, 1)), ((1, 1), (1, 1)), ((0, 0), (0, 0))], "u"),
        ("sokoban", ROOM, mouse, &[((1, 1), (2, 2))], "RurD"),
        ("sokoban", "@$-#-/----.", mouse, &[((1, 0), (4, 0))], ""),
        ("sokoban", ROOM, FINGER, &[((1, 1), (1, 1))], "R"),
        ("sokoban", ROOM, FINGER, &[((3, 0), (3, 2)), ((2, 0), (4, 0))], "dr"),
        ("sokoban ice", "@~~-/$##.", mouse, &[((3, 1), (3, 1))], "rd"),
        ("sokoban ice", "@~~-/$##.", mouse, &[((1, 0), (1, 0))], "r"),
        ("sokoban portals", "@1#1-/$###.", mouse, &[((4, 1), (4, 1))], "rd"),
        ("sokoban multipush", "@$$-..", mouse, &[((1, 0), (1, 0))], "R"),
        ("tilt goals", "o--/--.", mouse, &[((2, 1), (2, 1))], ""),
        ("tilt goals", "o--/--.", mouse, &[((0, 1), (2, 1))], "r"),
    ];
    for (rules, map, by, strokes, expected) in cases {
        let mut player = Player::of(&[(rules, map)]);
        for &(from, to) in strokes {
            player.stroke(by, player.cell(from), player.cell(to));
        }
        assert_eq!(player.moves(), expected, "{rules} {strokes:?}");
    }
}

#[test]
fn a_click_is_one_undo_step_and_the_keyboard_can_click_too() {
    let mut player = Player::of(&[("sokoban", ROOM)]);
    let plain = player.wait(0);
    player.keys("c Right Enter");
    assert!(player.wait(0) != plain, "the reachable cells show");
    player.keys("Right Down Enter Escape Escape");
    assert_eq!((player.moves().as_str(), player.app.screen()), ("RurD", ScreenName::Pause));
    player.keys("Escape");
    for (button, expected) in [(Action::Undo, ""), (Action::Redo, "RurD"), (Action::Restart, "")] {
        player.click(Target::Button(button));
        assert_eq!(player.moves(), expected);
    }
}

#[test]
fn direction_buttons_show_for_tilt_and_for_touch() {
    let down = Target::Button(Action::Go(Dir::Down));
    let mut player = Player::of(&[("sokoban", ROOM), ("tilt goals", "o--/--.")]);
    assert_eq!(player.app.dispatcher.screens.drawn.area_of(down), None);
    player.keys("PageDown");
    player.click(down);
    assert_eq!(player.moves(), "d");
    player.keys("PageUp");
    player.stroke(FINGER, (639, 100), (639, 100));
    player.click(down);
    assert_eq!(player.moves(), "d");
}

#[test]
fn a_key_held_through_a_win_does_nothing_in_the_next_level() {
    let mut player = Player::of(&[("sokoban", "@$--."), ("sokoban", "@--$.")]);
    player.hold("Right");
    player.wait(9_000);
    assert_eq!((player.app.dispatcher.model.playlist.current(), player.moves().as_str()), (1, ""));
}

#[test]
fn movement_takes_time_unless_it_is_cut_short_or_reduced() {
    let mut player = Player::of(&[("sokoban ice", "@$~~~~-.")]);
    let start = player.wait(0);
    player.keys("Right");
    let (midway, end) = (player.wait(150), player.wait(2_000));
    assert!(midway != end && player.app.deadline(player.now).is_none());
    assert_eq!(player.app.take_sounds().len(), 2);
    player.keys("z Right z");
    assert!(player.wait(0) == start);
    player.app.take_sounds();

    player.set(Settings {
        reduced_motion: true,
        muted: true,
        ..player.app.dispatcher.model.profile.settings()
    });
    player.keys("Right");
    assert!(player.wait(0) == end && player.app.take_sounds().is_empty());
}

#[test]
fn the_camera_follows_zooms_and_pans_on_a_vast_board() {
    let map = format!("@{}/$.{}", "-".repeat(199), "/-".repeat(198));
    let mut player = Player::of(&[("sokoban", &map)]);
    let tile = player.grid().tile;
    player.hold("Right");
    (0..60).for_each(|_| _ = player.wait(100));
    player.app.release_key();
    player.wait(1_000);
    let walker = player.app.dispatcher.model.play().game().unwrap().pieces().walker().unwrap();
    let is_in_sight = |player: &Player| {
        player.app.dispatcher.screens.drawn.cell_at(player.cell((walker.x, 0))) == Some(walker)
    };
    assert!(tile >= 24 && walker.x > 50 && is_in_sight(&player));

    player.stroke(Presser::OtherButton, (600, 100), (100, 100));
    assert!(!is_in_sight(&player));
    player.keys("Home");
    assert!(!player.grid().overflows());
    player.keys("Home +");
    assert!(player.grid().tile > tile && is_in_sight(&player));

    let at = player.cell((walker.x + 3, 0));
    player.app.point(Some(at), player.now);
    player.app.scroll(-2, player.now);
    player.wait(0);
    assert_eq!(player.grid().place_at(at).0 as i32, walker.x + 3, "the wheel zooms about the pointer");
}

#[test]
fn a_replay_can_be_scrubbed_and_leaves_the_play_alone() {
    let mut player = Player::of(&[("sokoban", "@---$."), ("sokoban", ROOM)]);
    player.keys("F5");
    assert_eq!(player.app.dispatcher.model.play().notice(), Some("No solution is known yet"));
    player.keys("Right Right Right Right r Right F5 Enter");
    let start = player.wait(7_000);
    player.keys("Right Right");
    let half = player.wait(7_000);
    player.keys("r Enter");
    let end = player.wait(7_000);
    player.click(Target::Scrubber);
    assert!(start != half && half != end && player.wait(7_000) == half);
    player.keys("Escape");
    assert_eq!((player.moves().as_str(), player.app.screen()), ("r", ScreenName::Level));
}

#[test]
fn the_ending_sums_up_the_bests_and_leads_back() {
    let mut player = Player::of(&[("sokoban", "@$."), ("sokoban", "@-$.")]);
    player.keys("PageDown Right Left Right Right");
    player.wait(5_000);
    assert!(player.words().starts_with("Levels solved: 1 of 2, in 4 moves."), "{}", player.words());
    player.keys("Down Enter Right Enter Right Right Enter");
    assert_eq!(player.words(), "Levels solved: 2 of 2, in 3 moves. Can you do it in fewer?");
    player.keys("z");
    assert_eq!((player.moves().as_str(), player.app.screen()), ("r", ScreenName::Level));
}

#[test]
fn keys_and_mouse_each_reach_every_screen() {
    let mut player = Player::at_title();
    let screens = |player: &mut Player| -> Vec<_> {
        let name = |event: AppEvent| {
            event.screen.map_or_else(|| format!("{:?}{}", event.kind, event.level), json_name)
        };
        player.app.take_events().into_iter().map(name).collect()
    };
    let tour = "title levels level Start2 menu settings menu help menu share menu title level Start2";
    player.keys("Down Enter Right Enter Escape Down Down Down Down Down Down Enter Escape Down Enter Escape");
    player.keys("Up Up Enter Escape Down Down Down Enter Enter");
    assert_eq!(screens(&mut player).join(" "), tour);

    let mut player = Player::at_title();
    let (item, menu) = (Target::Item, Target::Button(Action::Menu));
    for target in
        [item(1), item(1), menu, item(6), item(9), item(7), menu, item(5), item(5), item(8), item(0)]
    {
        player.click(target);
    }
    assert_eq!(screens(&mut player).join(" "), tour);
}

#[test]
fn the_browser_reaches_every_level_and_loads_only_its_page() {
    let mut player = Player::at_title();
    let packs: Vec<_> =
        player.app.dispatcher.model.playlist.library().packs().map(|(_, levels)| levels).collect();
    player.keys("l");
    let bare = player.wait(0);
    assert!(player.wait(1) != bare && player.app.deadline(player.now).is_none());
    for (index, levels) in packs.iter().enumerate() {
        // The wheel turns the list that the mouse is on.
        let tab = player.app.dispatcher.screens.drawn.area_of(Target::Pack(index.saturating_sub(1)));
        player.app.point(tab.map(|tab| tab.middle()), player.now);
        player.click(Target::Pack(index));
        player.app.point(None, player.now);
        for level in levels.clone() {
            player.scroll_to(Target::Item(level));
            assert!(
                player.app.dispatcher.screens.drawn.area_of(Target::Item(level)).is_some(),
                "level {level}"
            );
        }
    }
    player.keys("Tab Right Enter");
    assert_eq!(player.app.dispatcher.model.playlist.current(), 1);
}

#[test]
fn a_list_scrolls_under_a_finger_and_acts_on_release() {
    let mut player = Player::of(&[("sokoban", ROOM); 30]);
    let card = |player: &Player, index| player.app.dispatcher.screens.drawn.area_of(Target::Item(index));
    player.keys("l");
    let (x, y) = card(&player, 0).unwrap().middle();
    player.stroke(FINGER, (x, y), (x, y - 600));
    assert_eq!((player.app.screen(), card(&player, 0)), (ScreenName::Browser, None));
    player.keys("Right");
    let at = card(&player, 1).expect("a key brings the focus back into view").middle();
    player.app.press_at(FINGER, at, player.now);
    assert_eq!(player.app.screen(), ScreenName::Browser);
    player.app.release_at(FINGER, player.now);
    assert_eq!((player.app.screen(), player.app.level_index()), (ScreenName::Level, 1));
}

#[test]
fn page_keys_reach_both_ends_of_the_help() {
    let mut player = Player::of(&[("sokoban", ROOM)]);
    player.keys("?");
    let top = player.wait(0);
    player.keys(&"PageDown ".repeat(12));
    assert!(
        player
            .app
            .dispatcher
            .screens
            .drawn
            .area_of(Target::Listed(Action::Extra(crate::controls::Extra::Mirror)))
            .is_some()
    );
    player.keys(&"PageUp ".repeat(12));
    assert!(player.wait(0) == top);
}

#[test]
fn a_click_in_the_help_does_the_action() {
    let mut player = Player::of(&[("sokoban", ROOM)]);
    player.size = (960, 720);
    player.keys("Right Right ?");
    player.click(Target::Listed(Action::Undo));
    assert_eq!((player.moves().as_str(), player.app.screen()), ("R", ScreenName::Level));
}

#[test]
fn settings_and_keys_take_effect_at_once() {
    let mut player = Player::of(&[("sokoban", ROOM)]);
    player.keys("Escape Down Down Down Down Enter Enter");
    assert_eq!(player.menu().heading, "Ajustes");
    player.keys("Right Down Enter");
    assert_eq!(player.menu().heading, "Einstellungen");
    assert!(player.app.dispatcher.model.profile.settings().muted);

    player.keys("Escape Escape F2");
    let usual = player.wait(0);
    save(&player.platform, "keys.toml", "right = 'K'");
    player.app.load_keys();
    assert!(player.wait(0) != usual, "the help shows the new key");
    save(&player.platform, "keys.toml", "rihgt = 'J'");
    player.app.load_keys();
    assert!(player.app.dispatcher.model.play().notice().unwrap().contains("keys.toml:1"));
    player.keys("Right j k");
    assert_eq!(player.moves(), "R");
}

#[test]
fn a_dropped_file_opens_or_says_why_not() {
    let (mut player, file) = (Player::at_title(), PathBuf::from("a.xsb"));
    player.app.open_path(Some(&file));
    assert!(player.menu().notice.unwrap().contains("no such file"));
    save(&player.platform, "a.xsb", "######\n#@$ .#\n######\n");
    player.app.open_path(Some(&file));
    player.keys("Right");
    assert_eq!((player.moves().as_str(), player.app.watched_paths().contains(&file)), ("R", true));
}

#[test]
fn every_screen_fills_any_window() {
    let mut player = Player::at_title();
    let menus = [MenuId::Title, MenuId::Pause, MenuId::Share, MenuId::Settings, MenuId::Ending];
    for screen in
        menus.map(ScreenId::Menu).into_iter().chain([ScreenId::Browser, ScreenId::Help, ScreenId::Editor])
    {
        player.app.dispatcher.dispatch(screen);
        let name = player.app.screen();
        for size in [(1, 1), (3, 500), (500, 2), (90, 70), (360, 640), (1280, 720)] {
            player.size = size;
            player.keys("Down PageDown Up");
            assert!(player.wait(1).chunks(4).all(|pixel| pixel[3] == u8::MAX), "{name:?} {size:?}");
        }
    }
}

#[test]
fn the_menu_leads_back_from_other_levels() {
    let mut player = Player::built_in(&MemoryPlatform::default());
    player.keys("PageDown Right");
    for name in ["levels/a.xsb", "levels/b.xsb"] {
        save(&player.platform, name, "#####\n#@$.#\n#####\n");
    }
    player.app.open_path(Some(Path::new("levels")));
    assert_eq!(
        player
            .app
            .dispatcher
            .model
            .playlist
            .library()
            .packs()
            .map(|(_, levels)| levels.len())
            .collect::<Vec<_>>(),
        [2]
    );
    player.keys("Escape Down Enter");
    assert!(player.app.dispatcher.model.playlist.library().is_built_in());
    assert_eq!((player.app.dispatcher.model.playlist.current(), player.moves().len()), (1, 1));
}

#[test]
fn an_undo_into_an_old_win_stays_there() {
    let mut player = Player::of(&[("sokoban", "@$."), ("sokoban", ROOM)]);
    player.keys("Right Enter PageUp z");
    player.wait(9_000);
    assert_eq!((player.app.dispatcher.model.playlist.current(), player.moves().as_str()), (0, "R"));
}

#[test]
fn a_win_with_help_stays_one_however_it_is_made_again() {
    for (keys, reopenings) in [("zzy", 1), ("zzr", 2), ("rr", 1), ("><zzy", 0), ("!rr", 0)] {
        let (platform, now) = (MemoryPlatform::default(), Instant::now());
        save(&platform, "a.toml", "[[level]]\nmap = '@$-.'\n[[level]]\nmap = '@$.'");
        let open = || App::new(launch(&platform, "a.toml"), platform.ports());
        let mut app = open();
        app.dispatcher.model.playlist.play.hinted = true;
        press(&mut app, "rr", now);
        for _ in 0..reopenings {
            drop(app);
            app = open();
        }
        press(&mut app, keys, now);
        assert!(app.dispatcher.model.is_won() && app.dispatcher.model.play().hinted, "{keys}");
        assert!(best_of(&mut app, 0).unwrap().hinted, "{keys}");
    }
}

#[test]
fn the_solvers_replay_comes_only_when_asked_twice_and_is_remembered_as_help() {
    let platform = MemoryPlatform::default();
    let open = || Player::built_in(&platform);
    let mut player = open();
    player.app.tick(player.now);
    assert!(platform.jobs.run());
    player.app.tick(player.now);
    for is_shown in [false, true] {
        player.keys("F5");
        assert_eq!(player.app.dispatcher.screens.drawn.area_of(Target::Scrubber).is_some(), is_shown);
        assert_eq!(player.app.dispatcher.model.play().hinted, is_shown);
    }
    drop(player);
    assert!(open().app.dispatcher.model.play().hinted);
}
