//! Turning levels, reloads, texts and the clipboard, on a platform in memory.

use super::*;
use crate::app::dispatch::WIN_PAUSE;
use crate::app::outbox::EventKind;
use crate::app::ports::testing::MemoryPlatform;
use crate::app::tests::{launch, press, save};
use crate::app::{App, AppEvent, Launch, Library};
use crate::controls::Topic;
use crate::problem::Problem;
use crate::render::{Frame, Renderer};
use Step::*;

const HALL: &str = "#@-$---.#";
const LONGER_HALL: &str = "#@--$---.#";
const ONE_PUSH: &str = "#@$.#";
const BROKEN: &str = "#@-$-?-.#";

/// Something that the player, their editor or the clock does.
enum Step<'a> {
    /// `l r z y ! x` as in the move notation, and `<` and `>` to change level.
    Keys(&'a str),
    /// Writes `a.toml` as a pack of one-row levels, each with a title.
    Pack(&'a [(&'a str, &'a str)]),
    Save(&'a str, &'a str),
    Delete(&'a str),
    Rename(&'a str, &'a str),
    /// Lets the pause after a win run out.
    Wait,
}

fn pack(levels: &[(&str, &str)]) -> String {
    levels.iter().map(|(title, row)| format!("[[level]]\ntitle = '{title}'\nmap = '{row}'\n")).collect()
}

/// A folder with some files, open on its first level.
fn open(files: &[(&str, &str)]) -> (MemoryPlatform, App) {
    let platform = MemoryPlatform::default();
    for (name, text) in files {
        save(&platform, &path(name), text);
    }
    let app = App::new(Launch { index: Some(0), ..launch(&platform, "levels") }, platform.ports());
    (platform, app)
}

fn path(name: &str) -> String {
    format!("levels/{name}")
}

/// The last of the level's events since this was last asked.
fn last_event(app: &mut App) -> String {
    app.take_events().iter().rfind(|event| event.kind != EventKind::Screen).map(summary).unwrap_or_default()
}

/// Takes the steps, and compares the last event of each: its kind, level, title and moves/pushes.
#[track_caller]
fn check(files: &[(&str, &str)], steps: &[(Step, &str)]) {
    let (platform, mut app) = open(files);
    let now = Instant::now();
    app.take_events();
    for (number, (step, expected)) in steps.iter().enumerate() {
        match step {
            Keys(keys) => press(&mut app, keys, now),
            Pack(levels) => save(&platform, "levels/a.toml", &pack(levels)),
            Save(name, text) => save(&platform, &path(name), text),
            Delete(name) => platform.files.remove(&path(name)),
            Rename(from, to) => platform.files.rename(&path(from), &path(to)),
            Wait => _ = app.tick(now + WIN_PAUSE),
        }
        app.tick(now);
        app.reload();
        assert_eq!(last_event(&mut app), *expected, "step {number}");
    }
}

fn summary(event: &AppEvent) -> String {
    let json = serde_json::to_value(event).unwrap();
    let counts = event.report.as_ref().map(|_| format!(" {}/{}", json["moves"], json["pushes"]));
    format!("{:?} {} {}{}", event.kind, event.level, event.title, counts.unwrap_or_default())
}

#[test]
fn each_level_keeps_its_play() {
    check(
        &[("a.toml", &pack(&[("A", HALL)])), ("b.toml", &pack(&[("B", HALL)]))],
        &[
            (Keys("l<zy!x"), ""),
            (Keys("rr"), "Move 1 A 2/1"),
            (Keys(">"), "Start 2 B 0/0"),
            (Keys(">"), ""),
            (Pack(&[("New", ONE_PUSH), ("A", LONGER_HALL)]), "Reload 3 B 0/0"),
            (Keys("<"), "Start 2 A 2/0"),
            (Keys("z"), "Undo 2 A 1/0"),
        ],
    );
}

#[test]
fn levels_with_one_board_do_not_share_a_play() {
    check(
        &[("a.toml", &pack(&[("A", HALL), ("B", HALL)]))],
        &[(Keys("rr>"), "Start 2 B 0/0"), (Keys("<"), "Start 1 A 2/1")],
    );
}

#[test]
fn a_win_moves_on_after_a_pause_or_when_confirmed() {
    check(
        &[("a.toml", &pack(&[("A", ONE_PUSH), ("B", ONE_PUSH), ("C", ONE_PUSH)]))],
        &[
            (Keys("rz"), "Undo 1 A 0/0"),
            (Wait, ""),
            (Keys("rl"), "Move 1 A 1/1"),
            (Wait, "Start 2 B 0/0"),
            (Keys("rx"), "Start 3 C 0/0"),
            (Keys("rx"), "Move 3 C 1/1"),
            (Wait, ""),
            (Keys("<"), "Start 2 B 0/0"),
            (Keys("z"), "Undo 2 B 1/1"),
        ],
    );
}

#[test]
fn after_a_reload_a_win_stays() {
    check(
        &[("a.toml", &pack(&[("A", "#@$-.#"), ("B", HALL)]))],
        &[
            (Keys("r"), "Move 1 A 1/1"),
            (Pack(&[("A", ONE_PUSH), ("B", HALL)]), "Reload 1 A 1/1"),
            (Wait, ""),
            (Keys("zr"), "Move 1 A 1/1"),
            (Wait, ""),
            (Keys("x"), "Start 2 B 0/0"),
        ],
    );
}

#[test]
fn moves_that_no_longer_apply_become_redo() {
    check(
        &[("a.toml", &pack(&[("A", HALL)]))],
        &[
            (Keys("rrr"), "Move 1 A 3/2"),
            (Pack(&[("A", HALL)]), ""),
            (Pack(&[("A", "#@-#$--.#")]), "Reload 1 A 1/0"),
            (Pack(&[("A", HALL)]), "Reload 1 A 1/0"),
            (Keys("yy"), "Redo 1 A 3/2"),
        ],
    );
}

#[test]
fn the_last_good_version_outlives_any_broken_save() {
    for broken in [Save("a.toml", "map = "), Save("a.toml", ""), Pack(&[("A", BROKEN)]), Delete("a.toml")] {
        check(
            &[("a.toml", &pack(&[("A", HALL)])), ("b.toml", &pack(&[("B", HALL)]))],
            &[
                (Keys("r"), "Move 1 A 1/0"),
                (broken, "Error 1 A 1/0"),
                (Keys("r"), "Move 1 A 2/1"),
                (Pack(&[("A", LONGER_HALL)]), "Reload 1 A 2/0"),
            ],
        );
    }
}

#[test]
fn broken_levels_and_files_keep_their_numbers() {
    check(
        &[("a.toml", &pack(&[("A", HALL), ("B", BROKEN)])), ("b.toml", "map = ")],
        &[
            (Keys(">r"), "Error 2 B"),
            (Keys(">r"), "Error 3 b.toml"),
            (Save("b.toml", &pack(&[("C", HALL)])), "Reload 3 C 0/0"),
        ],
    );
}

#[test]
fn a_play_follows_its_level_through_cut_paste_and_rename() {
    check(
        &[("a.toml", &pack(&[("A", HALL), ("B", ONE_PUSH)]))],
        &[
            (Keys("rr"), "Move 1 A 2/1"),
            (Pack(&[("B", ONE_PUSH)]), "Start 1 B 0/0"),
            (Pack(&[("B", ONE_PUSH), ("A", HALL)]), "Reload 2 A 2/1"),
            (Rename("a.toml", "c.toml"), "Reload 2 A 2/1"),
        ],
    );
}

#[test]
fn a_mod_is_picked_up_when_it_is_created_or_mended() {
    let level = format!("rules = ['sokoban', 'mine.lua']\n{}", pack(&[("A", HALL)]));
    check(
        &[("a.toml", &pack(&[("A", HALL)]))],
        &[
            (Keys("r"), "Move 1 A 1/0"),
            (Save("a.toml", &level), "Error 1 A 1/0"),
            (Save("mine.lua", "local = 3"), "Error 1 A 1/0"),
            (Save("mine.lua", "on('moved', function() error('no') end)"), "Error 1 A 1/0"),
            (Save("mine.lua", "-- nothing"), "Reload 1 A 1/0"),
        ],
    );
}

#[test]
fn a_drawn_seed_lasts() {
    let (platform, mut app) = open(&[("a.toml", &pack(&[("A", HALL), ("B", HALL)]))]);
    let seed_after = |app: &mut App, key| {
        press(app, key, Instant::now());
        app.dispatcher.model.play().game().unwrap().seed()
    };
    let first = seed_after(&mut app, "l");
    assert_ne!(seed_after(&mut app, ">"), first);
    save(&platform, "levels/a.toml", &pack(&[("A", LONGER_HALL), ("B", HALL)]));
    app.reload();
    assert_eq!(seed_after(&mut app, "<"), first);
}

#[test]
fn an_error_stays_on_show_until_a_good_save() {
    let (platform, mut app) = open(&[("a.toml", &pack(&[("A", HALL)]))]);
    for (row, line) in [(BROKEN, Some(3)), (HALL, None)] {
        save(&platform, "levels/a.toml", &pack(&[("A", row)]));
        app.reload();
        press(&mut app, "r", Instant::now());
        assert_eq!(app.dispatcher.model.playlist.problem().and_then(Problem::line), line);
    }
}

#[test]
fn the_pages_of_long_notes_leave_nothing_out() {
    let notes: String = (0..1200).map(|number| format!("w{number} ")).collect();
    let (_platform, mut app) = open(&[("a.toml", &format!("notes = '{notes}'\nmap = '{HALL}'"))]);
    let (mut renderer, mut pixels, mut read) = (Renderer::default(), vec![0; 640 * 360 * 4], Vec::new());
    for _ in 0..100 {
        app.at(Instant::now()).perform(Action::Read(Topic::Notes));
        let mut frame = Frame { pixels: &mut pixels, width: 640, height: 360, scale: 1.0 };
        app.next_frame(&mut renderer, &mut frame, Instant::now());
        let Some(page) = app.dispatcher.screens.find::<LevelScreen>().unwrap().reading.page() else { break };
        read.push(page.text[..page.text.len() - app.dispatcher.screens.drawn.left_over].to_owned());
    }
    assert!(read.len() > 1);
    assert_eq!(read.concat(), notes.trim());
}

#[test]
fn a_warning_is_a_notice_until_the_first_input() {
    let level = format!("rules = ['sokoban', 'm.lua']\nmap = '{HALL}'");
    let lua = "on('validate', function() warn('odd') warn('odder') end)";
    let (_platform, mut app) = open(&[("a.toml", &level), ("m.lua", lua)]);
    assert_eq!(app.dispatcher.model.play().notice(), Some("Line 2: odd (and 1 more)"));
    app.at(Instant::now()).perform(Action::Reshuffle);
    assert_eq!(app.take_events().len(), 1, "there is nothing to reshuffle");
    press(&mut app, "r", Instant::now());
    assert_eq!(app.dispatcher.model.play().notice(), None);
}

#[test]
fn a_new_window_resumes_an_edited_level_by_its_id_and_knows_the_bests() {
    let (platform, now) = (MemoryPlatform::default(), Instant::now());
    let visit = |levels: &[(&str, &str)], keys: &str| {
        save(&platform, "levels/a.toml", &pack(levels).replace("title = 'Two'", "id = 'two'\ntitle = 'Two'"));
        let mut app = App::new(launch(&platform, "levels"), platform.ports());
        let best = app.dispatcher.model.profile.bests.as_ref().map(|bests| bests.by_moves.solution.clone());
        let opened = (app.title(), app.dispatcher.model.play().game().unwrap().moves(), best);
        press(&mut app, keys, now);
        opened
    };
    let (one, two, longer) = (("One", "@$."), ("Two", "@-$-."), ("Two", "@--$."));
    assert_eq!(visit(&[one, two], ">rr"), ("One".into(), 0, None));
    assert_eq!(visit(&[("New", "@$-."), one, longer], "zrr"), ("Two".into(), 2, None));
    assert_eq!(visit(&[one, longer], ""), ("Two".into(), 0, Some("rrR".into())));
}

#[test]
fn pasted_text_is_moves_or_a_level_or_says_why_not() {
    for (text, expected, notice) in [
        ("rR\r\n", "Move 1 A 3/2", ""),
        ("r 4R", "Move 1 A 5/4", ""),
        ("\r\n#####\r\n#@$.#\r\n#####\r\nTitle: Short\r\n", "Start 1 Short 0/0", ""),
        ("rules = ['sokoban', 'ice']\nmap = '@$~.'", "Start 1  0/0", ""),
        ("rrq", "", "`q` at position 3"),
        ("rz", "", "without undo"),
        ("100001r", "", "At most 100000"),
        ("Dear all,\nhello", "", "holds no level"),
        ("", "", "holds no level"),
    ] {
        let (platform, mut app) = open(&[("a.toml", &pack(&[("A", HALL)]))]);
        press(&mut app, "r", Instant::now());
        app.take_events();
        platform.clipboard.replace(text.into());
        app.at(Instant::now()).perform(Action::Paste);
        assert_eq!(last_event(&mut app), expected, "{text}");
        let told = app.dispatcher.model.play().notice().unwrap_or_default();
        assert!(told.contains(notice) && told.is_empty() == notice.is_empty(), "{text}: {told}");
    }
}

#[test]
fn every_built_in_level_but_the_hub_can_be_copied_and_pasted() {
    let built_in = || Library::builtin(MemoryPlatform::default().ports().files);
    for index in 0..built_in().levels().len() - 1 {
        let platform = MemoryPlatform::default();
        let mut app = App::new(Launch { index: Some(index), ..Launch::new(built_in()) }, platform.ports());
        app.at(Instant::now()).perform(Action::CopyLevel);
        let (text, level) =
            (platform.clipboard.borrow().clone(), app.dispatcher.model.playlist.translated_level());
        assert_eq!(
            text.contains("map =") || text.contains("maze ="),
            level.puzzle.rules.len() > 1 || level.puzzle.rules[0].name != "sokoban",
            "{text}"
        );
        app.at(Instant::now()).perform(Action::Paste);
        assert!(
            !app.dispatcher.model.playlist.library().is_built_in()
                && app.dispatcher.model.playlist.level().records.is_empty(),
            "{text}"
        );
        platform.clipboard.replace(level.records[0].moves.clone());
        app.at(Instant::now()).perform(Action::Paste);
        assert!(app.dispatcher.model.is_won(), "{text}");
    }
}
