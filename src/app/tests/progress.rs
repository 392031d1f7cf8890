//! Progress from one window to the next.

use super::*;
use crate::app::model::autosave::SAVE_DELAY;
use crate::app::ports::storage::Storage;
use crate::app::workspace::LevelEdit;
use crate::level::{OptionValue, Overrides, Setting};
use crate::world::Value;

/// A machine with levels and progress.
struct Machine(MemoryPlatform);

impl Machine {
    /// With `levels/a.toml`.
    fn new(levels: &str) -> Self {
        let machine = Self(MemoryPlatform::default());
        machine.write("levels/a.toml", levels);
        machine
    }

    /// Each level is `title:length`, for a hall, or `title:row`.
    fn write(&self, name: &str, levels: &str) {
        let level = |text: &str| {
            let (title, row) = text.split_once(':').unwrap();
            let row = row.parse().map_or(row.into(), |length| format!("#@{}$-.#", "-".repeat(length)));
            format!("[[level]]\ntitle = '{title}'\nmap = '{row}'\n")
        };
        save(&self.0, name, &levels.split(' ').map(level).collect::<String>());
    }

    fn open_with(&self, name: &str, overrides: Overrides) -> App {
        App::new(Launch { overrides, ..launch(&self.0, name) }, self.0.ports())
    }

    fn open(&self, name: &str) -> App {
        self.open_with(name, Overrides::default())
    }

    /// The level that opens, and the moves in each level.
    fn places(&self, name: &str) -> (usize, Vec<usize>) {
        let mut app = self.open(name);
        let (first, count) =
            (app.dispatcher.model.playlist.current(), app.dispatcher.model.playlist.levels().len());
        let mut visit = |index| {
            app.at(Instant::now()).dispatch(Command::TurnTo(index));
            moves(&app)
        };
        let all = (0..count).map(&mut visit).collect();
        visit(first);
        (first, all)
    }
}

fn press(app: &mut App, keys: &str) {
    super::press(app, keys, Instant::now());
}

fn moves(app: &App) -> usize {
    app.dispatcher.model.game().unwrap().moves()
}

/// Lets some saves fall due.
fn wait(app: &mut App, saves: u32) {
    let now = app.dispatcher.model.autosave.deadline().unwrap_or_else(Instant::now);
    (0..=saves).for_each(|save| _ = app.tick(now + save * SAVE_DELAY));
}

/// Checks that nothing is lost while writes fail, from `fault` until `cure`. Each storage opens the same records.
pub fn check_saving_later(storage: impl Fn() -> Box<dyn Storage>, fault: impl FnOnce(), cure: impl FnOnce()) {
    let machine = Machine::new("A:4 B:0 C:5");
    let open = || App::new(launch(&machine.0, "levels"), Ports { storage: storage(), ..machine.0.ports() });
    let mut app = open();
    fault();
    press(&mut app, "rrr>rr>r");
    app.dispatcher.model.change_settings(Settings { muted: true, ..app.dispatcher.model.profile.settings() });
    app.at(Instant::now()).dispatch(LevelSource::BuiltIn);
    app.open_path(Some(Path::new("levels")));
    assert_eq!(
        (app.dispatcher.model.playlist.current(), moves(&app), best_of(&mut app, 1).is_some()),
        (2, 1, true)
    );
    wait(&mut app, 5);
    assert!(app.dispatcher.model.play().notice().unwrap().contains("cannot be saved"));

    cure();
    wait(&mut app, 1);
    assert!(
        app.dispatcher.model.play().notice().unwrap().contains("saved again")
            && app.dispatcher.model.autosave.deadline().is_none()
    );
    let mut next = open();
    assert_eq!(
        (next.model().playlist.current(), moves(&next), next.model().profile.settings().muted),
        (2, 1, true)
    );
    assert_eq!(best_of(&mut next, 1).unwrap().solution, "RR");
    press(&mut next, "<<");
    assert_eq!(moves(&next), 3);
}

#[test]
fn an_id_carries_a_play_through_a_new_title_and_a_new_board() {
    let level =
        |id: &str, title: &str, map: &str| format!("[[level]]\n{id}\ntitle = '{title}'\nmap = {map:?}\n");
    for (id, expected) in [("id = 'hall'", [0, 3]), ("", [0, 0])] {
        let before = level(id, "A", "#@----$-.#");
        // The newcomer has the old title and the old board, so only the id can tell.
        let decoy = if id.is_empty() { level("", "C", ".$@") } else { level("", "A", "#@----$-.#") };
        let after = decoy + &level(id, "B", "@-----\n--$--.");
        for is_open in [false, true].into_iter().filter(|is_open| !is_open || !id.is_empty()) {
            let machine = Machine(MemoryPlatform::default());
            save(&machine.0, "a.toml", &before);
            let mut app = machine.open("a.toml");
            press(&mut app, "rrr");
            save(&machine.0, "a.toml", &after);
            if is_open {
                app.reload();
                assert_eq!((app.dispatcher.model.playlist.current(), moves(&app)), (1, 3));
            }
            drop(app);
            assert_eq!(machine.places("a.toml").1, expected, "{id} {is_open}");
        }
    }
}

#[test]
fn plays_follow_their_puzzles_and_while_the_file_is_open_their_levels() {
    for (case, before, after, if_closed, if_open) in [
        ("a namesake inserted", "X:4 X:5", "X:6 X:4 X:5", (2, vec![0, 3, 2]), None),
        ("deleted above namesakes", "X:4 X:5 X:6", "X:5 X:6", (0, vec![2, 0]), None),
        ("reordered", "X:4 X:5", "X:5 X:4", (0, vec![2, 3]), None),
        ("retitled", "A:4 B:5", "C:4 D:5", (1, vec![3, 2]), None),
        ("one puzzle thrice", ":4 :4 :4", ":6 :4 :4 :4", (2, vec![0, 3, 2, 0]), None),
        ("edited", "A:4 B:5", "A:6 B:7", (1, vec![0, 0]), Some((1, vec![3, 2]))),
        ("the first of two repeats edited", "A:4 B:4", "A:6 B:4", (1, vec![0, 3]), Some((1, vec![3, 2]))),
        ("puzzles swapped", "A:4 B:5", "A:5 B:4", (0, vec![2, 3]), Some((1, vec![3, 2]))),
    ] {
        for (is_open, expected) in [(true, if_open.as_ref().unwrap_or(&if_closed)), (false, &if_closed)] {
            let machine = Machine::new(before);
            press(&mut machine.open("levels"), "rrr>rr");
            let mut app = machine.open("levels");
            machine.write("levels/a.toml", after);
            if is_open {
                app.reload();
            }
            drop(app);
            for _ in 0..2 {
                assert_eq!(machine.places("levels"), *expected, "{case}, open: {is_open}");
            }
        }
    }
}

#[test]
fn a_stroke_takes_the_play_along_and_leaves_a_repeat_its_own() {
    let machine = Machine::new("A:4 B:4");
    press(&mut machine.open("levels"), "rrr>rr<");
    let mut app = machine.open("levels");
    let model = &mut app.dispatcher.model;
    let (id, mut edited) = (model.playlist.current_id(), model.playlist.level().clone());
    edited.puzzle.rows[0].glyphs = "#@------$-.#".into();
    model.playlist.workspace().edit(id, LevelEdit::Change(Box::new(edited))).unwrap();
    assert!(model.playlist.follow_levels(Some(id), &mut model.profile));
    model.playlist.load(&mut model.profile);
    drop(app);
    machine.write("levels/a.toml", "A:6 B:4");
    machine.0.files.rename("levels/a.toml", "levels/b.toml");
    assert_eq!(machine.places("levels"), (0, vec![3, 2]));
}

#[test]
fn a_level_with_a_mistake_keeps_its_play() {
    let machine = Machine::new("A:4 B:5");
    let mut app = machine.open("levels");
    press(&mut app, "rrr");
    save(&machine.0, "levels/a.toml", "[[level]]\ntitle = 'A'\n[[level]]\ntitle = 'B'\nmap = '@$.'");
    app.reload();
    drop(app);
    machine.write("levels/a.toml", "A:4 B:5");
    assert_eq!(machine.places("levels").1, [3, 0]);
}

#[test]
fn one_id_in_two_files_has_two_plays() {
    let machine = Machine(MemoryPlatform::default());
    save(&machine.0, "a.toml", "id = 'one'\nmap = '@---$.'");
    save(&machine.0, "b.toml", "id = 'one'\nmap = '@----$.'");
    press(&mut machine.open("a.toml"), "rr");
    assert_eq!([machine.places("b.toml").1, machine.places("a.toml").1], [[0], [2]]);
}

/// Checks where the play of release 1 is found. `storage` gives a new copy of it, and a guard for its folder.
pub fn check_release_1<Guard>(storage: impl Fn() -> (Box<dyn Storage>, Guard)) {
    for (level, expected) in [
        ("title = 'Renamed'\nmap = '#@ $ .#'", 1),
        ("id = 'new'\nmap = '#@ $ .#'", 1),
        ("title = 'Hall'\nmap = '#@  $ .#'", 0),
    ] {
        let (platform, (storage, _guard)) = (MemoryPlatform::default(), storage());
        save(&platform, "a.toml", level);
        let app = App::new(launch(&platform, "a.toml"), Ports { storage, ..platform.ports() });
        assert_eq!(moves(&app), expected, "{level}");
        drop(app);
    }
}

#[test]
fn a_deleted_level_keeps_its_play_from_a_later_namesake() {
    let machine = Machine::new("X:4 B:5");
    press(&mut machine.open("levels"), "rrr");
    for (levels, expected) in [("B:5", vec![0]), ("X:6 B:5", vec![0, 0]), ("X:6 B:5 X:4", vec![0, 0, 3])] {
        machine.write("levels/a.toml", levels);
        assert_eq!(machine.places("levels").1, expected);
    }
}

#[test]
fn places_follow_a_file_that_is_moved_or_copied() {
    let machine = Machine::new("A:4 B:5");
    machine.write("levels/b.toml", "C:6");
    press(&mut machine.open("levels"), "rrr>rr");
    let rename = |from, to| machine.0.files.rename(from, to);
    rename("levels", "pack");
    assert_eq!(machine.places("pack"), (1, vec![3, 2, 0]));
    for (from, to, expected) in [("pack/a.toml", "c.toml", 3), ("c.toml", "pack/a.toml", 4)] {
        rename(from, to);
        press(&mut machine.open(to), "r");
        assert_eq!(machine.places(to), (1, vec![3, expected]));
    }
    machine.write("copy.toml", "A:4 B:5");
    press(&mut machine.open("copy.toml"), "z");
    assert_eq!([machine.places("copy.toml").1, machine.places("pack/a.toml").1], [[3, 3], [3, 4]]);
    machine.write("other.toml", "A:4 D:7 E:8");
    assert_eq!(machine.places("other.toml").1, [0, 0, 0]);
}

#[test]
fn a_file_that_is_renamed_in_play_keeps_one_play_a_level() {
    let machine = Machine::new("A:4 B:5");
    press(&mut machine.open("levels"), "rrr>r");
    let mut app = machine.open("levels");
    machine.0.files.rename("levels/a.toml", "levels/b.toml");
    app.reload();
    press(&mut app, "r");
    drop(app);
    assert_eq!(machine.places("levels"), (1, vec![3, 2]));
    assert_eq!(machine.open("levels").model().game().unwrap().log().done.len(), 2);
}

#[test]
fn each_set_of_overrides_has_a_place_of_its_own() {
    let (machine, plain) = (Machine::new("A:9"), Overrides::default());
    let ice = Overrides { mods: vec!["ice".into()], ..plain.clone() };
    let value = OptionValue::One(Value::Text("false".into()));
    let options = vec![Setting { mod_name: "ice".into(), key: "everywhere".into(), value, line: None }];
    let all =
        [Overrides { seed: Some(7), ..plain.clone() }, Overrides { options, ..ice.clone() }, ice, plain];
    for visit in 0..2 {
        for (overrides, count) in all.iter().zip(1..) {
            let mut app = machine.open_with("levels", overrides.clone());
            assert_eq!(moves(&app), visit * count, "{overrides:?}");
            press(&mut app, &"r".repeat(count));
        }
    }
}

#[test]
fn two_windows_keep_both_their_attempts() {
    for begun in ["", "r"] {
        let machine = Machine::new("A:9");
        press(&mut machine.open("levels"), begun);
        let mut windows = [machine.open("levels"), machine.open("levels")];
        for (window, keys) in [(0, "rr"), (1, "r"), (0, "r"), (1, "l")] {
            press(&mut windows[window], keys);
            wait(&mut windows[window], 1);
        }
        drop(windows);
        let mut app = machine.open("levels");
        assert_eq!(app.dispatcher.model.game().unwrap().notation(), format!("{begun}rl"));
        press(&mut app, &"z".repeat(begun.len() + 3));
        assert_eq!(app.dispatcher.model.game().unwrap().notation(), format!("{begun}rrr"));
    }
}

#[test]
fn par_and_solutions_stay_with_their_own_shuffle() {
    let machine = Machine::new("A:4");
    save(&machine.0, "dice.lua", "on('start', function() vars.roll = math.random(6) end)");
    let write = |name: &str, rules| {
        let text = format!("rules = [{rules}]\nseed = 3\npar = 1\nsolution = 'R'\nmap = '-@$.'");
        save(&machine.0, name, &text);
    };
    write("dice.toml", "'sokoban', 'dice.lua'");
    write("plain.toml", "'sokoban'");
    let answers = |app: &App| {
        let level = app.dispatcher.model.play().puzzle().unwrap().level;
        (level.par, level.records.len())
    };
    for (name, seed, expected) in
        [("dice.toml", 3, (Some(1), 1)), ("dice.toml", 4, (None, 0)), ("plain.toml", 4, (Some(1), 1))]
    {
        assert_eq!(
            answers(&machine.open_with(name, Overrides { seed: Some(seed), ..Overrides::default() })),
            expected
        );
    }
    let mut app = machine.open("dice.toml");
    press(&mut app, "l");
    app.at(Instant::now()).perform(Action::Reshuffle);
    let seed = app.dispatcher.model.game().unwrap().seed();
    assert_eq!(answers(&app), (None, 0));
    drop(app);
    let app = machine.open("dice.toml");
    assert_eq!(
        (app.dispatcher.model.game().unwrap().seed(), moves(&app), answers(&app)),
        (seed, 0, (None, 0))
    );
}
