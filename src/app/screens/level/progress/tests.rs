//! Progress from one window to the next.

use std::fs;

use rusqlite::Connection;
use tempfile::TempDir;

use super::super::*;
use super::SAVE_DELAY;
use crate::level::{OptionValue, Setting};
use crate::world::{Dir, Value};

/// A folder for levels and progress.
struct Home(TempDir);

impl Home {
    /// With `levels/a.toml`.
    fn new(levels: &str) -> Self {
        let home = Self(TempDir::new().unwrap());
        fs::create_dir(home.path("levels")).unwrap();
        home.write("levels/a.toml", levels);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Each level is `title:length`, for a hall, or `title:row`.
    fn write(&self, name: &str, levels: &str) {
        let level = |text: &str| {
            let (title, row) = text.split_once(':').unwrap();
            let row = row.parse().map_or(row.into(), |length| format!("#@{}$-.#", "-".repeat(length)));
            format!("[[level]]\ntitle = '{title}'\nmap = '{row}'\n")
        };
        fs::write(self.path(name), levels.split(' ').map(level).collect::<String>()).unwrap();
    }

    fn open_with(&self, name: &str, overrides: Overrides) -> LevelScreen {
        let library = Library::open(&self.path(name)).unwrap();
        LevelScreen::new(library, overrides, None, Store::open(self.0.path())).unwrap()
    }

    fn open(&self, name: &str) -> LevelScreen {
        self.open_with(name, Overrides::default())
    }

    /// The level that opens, and the moves in each level.
    fn places(&self, name: &str) -> (usize, Vec<usize>) {
        let mut screen = self.open(name);
        let first = screen.current;
        let all = (0..screen.levels.len()).map(|index| (screen.open(index), moves(&screen)).1).collect();
        screen.open(first);
        (first, all)
    }

    fn database(&self) -> Connection {
        Connection::open(self.path("progress.sqlite")).unwrap()
    }
}

fn press(screen: &mut LevelScreen, keys: &str) {
    for key in keys.chars() {
        let action = match key {
            'l' => Action::Go(Dir::Left),
            'r' => Action::Go(Dir::Right),
            'z' => Action::Undo,
            '>' => Action::NextLevel,
            '<' => Action::PreviousLevel,
            _ => panic!("no action for {key}"),
        };
        screen.act(action, Instant::now());
    }
}

fn moves(screen: &LevelScreen) -> usize {
    screen.play.game().unwrap().moves()
}

/// Lets some saves fall due.
fn wait(screen: &mut LevelScreen, saves: u32) {
    let now = screen.progress.save_at.unwrap_or_else(Instant::now);
    (0..=saves).for_each(|save| _ = screen.tend_progress(now + save * SAVE_DELAY));
}

#[test]
fn plays_follow_their_levels_through_edits_made_while_closed() {
    for (case, before, after, expected) in [
        ("a namesake inserted", "X:4 X:5", "X:6 X:4 X:5", (2, vec![0, 3, 2])),
        ("an untitled one inserted", ":4 :5", ":6 :4 :5", (2, vec![0, 3, 2])),
        ("deleted above namesakes", "X:4 X:5 X:6", "X:5 X:6", (0, vec![2, 0])),
        ("reordered", "X:4 X:5", "X:5 X:4", (0, vec![2, 3])),
        ("renumbered", "1:4 2:5", "1:6 2:4 3:5", (2, vec![0, 3, 2])),
        ("retitled", "A:4 B:5", "C:4 D:5", (1, vec![3, 2])),
        ("edited", "A:4 B:5", "B:7 A:6", (0, vec![2, 3])),
        ("edited below a new namesake", "X:4 X:5", "X:#.$---@# X:4 X:6", (2, vec![0, 3, 2])),
        ("replaced", "A:4 B:5", "C:#@---#$.-----# B:5", (1, vec![0, 2])),
        ("twins", ":4 :4 :4", ":6 :4 :4 :4", (2, vec![0, 3, 2, 0])),
    ] {
        let home = Home::new(before);
        press(&mut home.open("levels"), "rrr>rr");
        home.write("levels/a.toml", after);
        for _ in 0..2 {
            assert_eq!(home.places("levels"), expected, "{case}");
        }
    }
}

#[test]
fn a_deleted_level_keeps_its_play_from_a_later_namesake() {
    let home = Home::new("X:4 B:5");
    press(&mut home.open("levels"), "rrr");
    for (levels, expected) in [("B:5", vec![0]), ("X:6 B:5", vec![0, 0]), ("X:6 B:5 X:4", vec![0, 0, 3])] {
        home.write("levels/a.toml", levels);
        assert_eq!(home.places("levels").1, expected);
    }
}

#[test]
fn places_follow_a_file_that_is_moved_or_copied() {
    let home = Home::new("A:4 B:5");
    home.write("levels/b.toml", "C:6");
    press(&mut home.open("levels"), "rrr>rr");
    let rename = |from, to| fs::rename(home.path(from), home.path(to)).unwrap();
    rename("levels", "pack");
    assert_eq!(home.places("pack"), (1, vec![3, 2, 0]));
    for (from, to, expected) in [("pack/a.toml", "c.toml", 3), ("c.toml", "pack/a.toml", 4)] {
        rename(from, to);
        press(&mut home.open(to), "r");
        assert_eq!(home.places(to), (1, vec![3, expected]));
    }
    fs::copy(home.path("pack/a.toml"), home.path("copy.toml")).unwrap();
    press(&mut home.open("copy.toml"), "z");
    assert_eq!([home.places("copy.toml").1, home.places("pack/a.toml").1], [[3, 3], [3, 4]]);
    home.write("other.toml", "A:4 D:7 E:8");
    assert_eq!(home.places("other.toml").1, [0, 0, 0]);
}

#[test]
fn a_file_that_is_renamed_in_play_keeps_one_play_a_level() {
    let home = Home::new("A:4 B:5");
    press(&mut home.open("levels"), "rrr>r");
    let mut screen = home.open("levels");
    fs::rename(home.path("levels/a.toml"), home.path("levels/b.toml")).unwrap();
    screen.reload();
    press(&mut screen, "r");
    drop(screen);
    assert_eq!(home.places("levels"), (1, vec![3, 2]));
    assert_eq!(home.open("levels").play.game().unwrap().log().done.len(), 2);
}

#[test]
fn each_set_of_overrides_has_a_place_of_its_own() {
    let (home, plain) = (Home::new("A:9"), Overrides::default());
    let ice = Overrides { mods: vec!["ice".into()], ..plain.clone() };
    let value = OptionValue::One(Value::Text("false".into()));
    let options = vec![Setting { mod_name: "ice".into(), key: "everywhere".into(), value, line: None }];
    let all =
        [Overrides { seed: Some(7), ..plain.clone() }, Overrides { options, ..ice.clone() }, ice, plain];
    for visit in 0..2 {
        for (overrides, count) in all.iter().zip(1..) {
            let mut screen = home.open_with("levels", overrides.clone());
            assert_eq!(moves(&screen), visit * count, "{overrides:?}");
            press(&mut screen, &"r".repeat(count));
        }
    }
}

#[test]
fn two_windows_keep_both_their_attempts() {
    for begun in ["", "r"] {
        let home = Home::new("A:9");
        press(&mut home.open("levels"), begun);
        let mut windows = [home.open("levels"), home.open("levels")];
        for (window, keys) in [(0, "rr"), (1, "r"), (0, "r"), (1, "l")] {
            press(&mut windows[window], keys);
            wait(&mut windows[window], 1);
        }
        drop(windows);
        let mut screen = home.open("levels");
        assert_eq!(screen.play.game().unwrap().notation(), format!("{begun}rl"));
        press(&mut screen, &"z".repeat(begun.len() + 3));
        assert_eq!(screen.play.game().unwrap().notation(), format!("{begun}rrr"));
    }
}

#[test]
fn whatever_fails_to_save_is_saved_later() {
    let refuse = "CREATE TRIGGER full BEFORE INSERT ON edits BEGIN SELECT raise(ABORT, 'full'); END";
    for (fault, cure) in [("BEGIN IMMEDIATE", "ROLLBACK"), (refuse, "DROP TRIGGER full")] {
        let home = Home::new("A:4 B:0 C:5");
        let (mut screen, database) = (home.open("levels"), home.database());
        screen.change_settings(Settings { language: Some(Language::English), ..screen.settings });
        database.execute_batch(fault).unwrap();
        press(&mut screen, "rrr>rr>r");
        screen.change_settings(Settings { muted: true, ..screen.settings });
        screen.switch(Library::builtin());
        screen.switch(Library::open(&home.path("levels")).unwrap());
        assert_eq!((screen.current, moves(&screen), screen.best_of(1).is_some()), (2, 1, true));
        wait(&mut screen, 5);
        assert!(screen.play.notice().unwrap().contains("cannot be saved"));

        database.execute_batch(cure).unwrap();
        wait(&mut screen, 1);
        assert!(screen.play.notice().unwrap().contains("saved again") && screen.progress.save_at.is_none());
        let mut next = home.open("levels");
        assert_eq!((next.current, moves(&next), next.settings.muted), (2, 1, true));
        assert_eq!(next.best_of(1).unwrap().solution, "RR");
        press(&mut next, "<<");
        assert_eq!(moves(&next), 3);
    }
}

#[test]
fn par_and_solutions_stay_with_their_own_shuffle() {
    let home = Home::new("A:4");
    fs::write(home.path("dice.lua"), "on('start', function() vars.roll = math.random(6) end)").unwrap();
    let write = |name: &str, rules| {
        let text = format!("rules = [{rules}]\nseed = 3\npar = 1\nsolution = 'R'\nmap = '-@$.'");
        fs::write(home.path(name), text).unwrap();
    };
    write("dice.toml", "'sokoban', 'dice.lua'");
    write("plain.toml", "'sokoban'");
    let answers = |screen: &LevelScreen| {
        let level = screen.play.puzzle().unwrap().level;
        (level.par, level.records.len())
    };
    for (name, seed, expected) in
        [("dice.toml", 3, (Some(1), 1)), ("dice.toml", 4, (None, 0)), ("plain.toml", 4, (Some(1), 1))]
    {
        assert_eq!(
            answers(&home.open_with(name, Overrides { seed: Some(seed), ..Overrides::default() })),
            expected
        );
    }
    let mut screen = home.open("dice.toml");
    press(&mut screen, "l");
    screen.reshuffle();
    let seed = screen.play.game().unwrap().seed();
    assert_eq!(answers(&screen), (None, 0));
    drop(screen);
    let screen = home.open("dice.toml");
    assert_eq!((screen.play.game().unwrap().seed(), moves(&screen), answers(&screen)), (seed, 0, (None, 0)));
}
