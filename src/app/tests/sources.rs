//! A level file that is a whole game.

use super::*;
use crate::level::Standing;

const SOURCE: &str = include_str!("night.txt");

fn open(platform: &MemoryPlatform) -> Player {
    Player::new(launch(platform, "/games/night.txt"), platform)
}

fn screen(player: &Player) -> (ScreenName, String) {
    let screens = &player.app.dispatcher.screens;
    (screens.top().name(), screens.drawn.outline.passages.join(" "))
}

fn platform() -> MemoryPlatform {
    let platform = MemoryPlatform::default();
    save(&platform, "/games/night.txt", SOURCE);
    platform
}

#[test]
fn its_author_has_every_level_and_hears_its_messages_in_order() {
    let mut player = open(&platform());
    let playlist = &player.app.model().playlist;
    assert_eq!((playlist.problem(), playlist.progress().standing(1)), (None, Standing::Open));
    assert!(player.app.model().offers(Action::Edit));
    assert!(matches!(screen(&player), (ScreenName::Story, text) if text.contains("Find the exit.")));
    player.keys("Enter Right Right");
    player.wait(2_000);
    player.keys("Right Right Right Right Right");
    player.wait(2_000);
    assert!(matches!(screen(&player), (ScreenName::Story, text) if text.contains("Well done.")));
}

#[test]
fn a_save_changes_the_manifest_and_progress_follows_its_level() {
    let platform = platform();
    let mut player = open(&platform);
    player.keys("Enter Right");
    let edited = SOURCE.replace("Night Shift", "Day Shift").replace("message Find", "E.P\n\nmessage Find");
    save(&platform, "/games/night.txt", &edited);
    player.app.reload();
    player.wait(1_000);
    assert_eq!(player.app.model().playlist.manifest().title, "Day Shift");
    assert_eq!((player.app.level_index(), player.moves()), (1, "r".into()));
    drop(player);

    save(&platform, "/games/night.txt", &edited.replace("Day", "Late").replace("E.P\n", "EP\n\nE.P\n"));
    let player = open(&platform);
    assert_eq!((player.app.level_index(), player.moves()), (2, "r".into()));
}

#[test]
fn it_is_a_pack_among_others_in_a_folder() {
    let platform = platform();
    save(&platform, "/games/a.sok", "#@$.#");
    let library = Library::open(platform.ports().files, Path::new("/games"), None).unwrap();
    assert_eq!((library.is_game(), library.levels().len()), (false, 3));
}
