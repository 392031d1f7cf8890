//! Saves, in all the ways that editors and version control make them.

use std::io::Write;
use std::time::Duration;
use std::{fs, iter, thread};

use serde_json::json;

use super::harness::Desktop;
use super::{HALL, LIME, LONGER_HALL, PINK, level, on_both_back_ends, paint};

on_both_back_ends!(
    every_way_of_saving_keeps_the_play,
    the_empty_moment_of_a_save_is_never_read,
    a_broken_mod_shows_its_error_until_mended,
    a_mod_in_a_new_folder_is_found,
    a_folder_may_go_and_come_back,
    a_linked_file_is_followed,
);

fn every_way_of_saving_keeps_the_play(desktop: &Desktop) {
    let (file, draft) = (desktop.path("a.toml"), desktop.path("draft"));
    let in_place = |text: &str| fs::write(&file, text);
    let by_rename = |text: &str| fs::write(&draft, text).and_then(|()| fs::rename(&draft, &file));
    let by_recreating = |text: &str| fs::remove_file(&file).and_then(|()| in_place(text));
    let with_backup = |text: &str| fs::rename(&file, &draft).and_then(|()| in_place(text));

    desktop.save("a.toml", &level("A", HALL));
    let window = desktop.play(&["a.toml"]);
    window.press("Right Right", "move", json!({"moves": 2, "pushes": 1}));
    for save in [&in_place as &dyn Fn(&str) -> _, &by_rename, &by_recreating, &with_backup] {
        for (row, pushes) in [(LONGER_HALL, 0), (HALL, 1)] {
            save(&level("A", row)).unwrap();
            window.wait("reload", json!({"moves": 2, "pushes": pushes}));
        }
    }
    window.press("z", "undo", json!({"moves": 1}));
}

/// The window looks at the disk again soon after each load, so the saves sweep that time.
fn the_empty_moment_of_a_save_is_never_read(desktop: &Desktop) {
    desktop.save("a.toml", &level("A", HALL));
    let window = desktop.play(&["a.toml"]);
    for round in 0..100 {
        thread::sleep(Duration::from_micros(round * 120));
        let emptied = fs::File::create(desktop.path("a.toml")).unwrap();
        thread::sleep(Duration::from_millis(3));
        write!(&emptied, "{}", level(&round.to_string(), HALL)).unwrap();
        drop(emptied);
        let event = iter::repeat_with(|| window.next()).find(|event| event["event"] != "verdict").unwrap();
        assert_eq!((&event["event"], &event["title"]), (&json!("reload"), &json!(round.to_string())));
    }
}

fn a_broken_mod_shows_its_error_until_mended(desktop: &Desktop) {
    desktop.save("paint.lua", &paint(PINK));
    desktop.save("a.toml", &level("A", "#@-$-.%#"));
    let window = desktop.play(&["a.toml", "--mod", "paint.lua"]);
    let good = desktop.screen_when("the tile", |screen| screen.area(PINK) > 0);

    desktop.save("paint.lua", "\nlocal = 3");
    while !window.wait("error", json!({}))["message"].as_str().unwrap().contains("paint.lua:2") {}
    desktop.screen_when("the error", |screen| *screen != good);
    window.press("Right z", "undo", json!({"moves": 0}));

    desktop.save("paint.lua", &paint(LIME));
    desktop.screen_when("the new colour", |screen| screen.area(LIME) > 0 && screen.area(PINK) == 0);
    desktop.save("paint.lua", &paint(PINK));
    desktop.screen_when("the first picture again", |screen| *screen == good);
}

fn a_mod_in_a_new_folder_is_found(desktop: &Desktop) {
    desktop.save("levels/a.toml", &level("A", HALL));
    let window = desktop.play(&["levels"]);
    desktop.save("levels/a.toml", &format!("rules = ['sokoban', 'paint']\n{}", level("A", "#@$.%#")));
    window.wait("error", json!({}));
    for color in [PINK, LIME] {
        desktop.save("scripts/paint.lua", &paint(color));
        desktop.screen_when("the mod's colour", |screen| screen.area(color) > 0);
    }
}

fn a_folder_may_go_and_come_back(desktop: &Desktop) {
    desktop.save("game/levels/b.toml", &level("B", HALL));
    let window = desktop.play(&["game/levels"]);
    window.press("Right Right", "move", json!({"moves": 2, "pushes": 1}));
    fs::remove_dir_all(desktop.path("game")).unwrap();
    window.wait("error", json!({"moves": 2}));
    desktop.save("game/levels/b.toml", &level("B", LONGER_HALL));
    window.wait("reload", json!({"moves": 2, "pushes": 0}));
    desktop.save("game/levels/a.toml", &level("A", HALL));
    window.wait("reload", json!({"level": 2, "title": "B", "moves": 2}));
}

fn a_linked_file_is_followed(desktop: &Desktop) {
    desktop.save("far/away/a.toml", &level("A", HALL));
    #[cfg(unix)]
    std::os::unix::fs::symlink(desktop.path("far/away/a.toml"), desktop.path("link.toml")).unwrap();
    let window = desktop.play(&["link.toml"]);
    for title in ["B", "C"] {
        fs::remove_file(desktop.path("far/away/a.toml")).unwrap();
        window.wait("error", json!({}));
        desktop.save("far/away/a.toml", &level(title, HALL));
        window.wait("reload", json!({"title": title}));
    }
}
