//! How the screens look: on a phone, on any background, and with the parts that a game chooses.

use super::*;
use crate::controls::{Device, Request};
use crate::render::{Area, HitMap, TOUCH_TARGET};

const PHONES: [(u32, u32); 2] = [(390, 844), (844, 390)];
const PACK: &str = "The long and winding caverns under the old mountain";
const NOTES: &str = "A box in a corner is there for good, and so is one against a wall that has no goal along it. \
                     {Press} {control:undo} to take a move back, as often as you like.";
const MOD: &str = "mod('own')\n\
                   action('turn', { label = 'Turn round' }, function() end)\non('action', function() end)";
const BARE: &str = "show = { counters = [], buttons = [], badges = [], texts = [] }";

/// At the title of an exported game, whose manifest has these lines.
fn exported(lines: &str, background: fn(usize) -> u8) -> Player {
    let platform = MemoryPlatform::default();
    let manifest = format!(
        "id = 'test'\ntitle = 'Caverns'\nabout = 'Push.'\ncredits = 'By me'\n{lines}\n\
         [[pack]]\nfile = 'a.toml'\nbefore = '{{Click}} a box.'\n[[pack]]\nfile = 'b.toml'"
    );
    let level = "title = 'Where the river goes underground'\npar = 2\nmap = '#######\\n#-@$-.#\\n#######'"
        .replace('\'', "\"");
    save(&platform, "g/game.toml", &manifest);
    save(&platform, "g/own.lua", MOD);
    save(&platform, "g/a.toml", &format!("title = '{PACK}'\n[[level]]\n{level}\nnotes = '{NOTES}'"));
    save(&platform, "g/b.toml", &format!("title = 'More'\n[[level]]\n{level}\nrules = ['sokoban', 'own']"));
    let mut picture = Vec::new();
    let pixels: Vec<_> = (0..31 * 31).map(background).collect();
    png::Encoder::new(&mut picture, 31, 31).write_header().unwrap().write_image_data(&pixels).unwrap();
    platform.files.write("g/sky.png".as_ref(), &picture).unwrap();
    Player::new(Launch { edition: Edition::Page, shows_title: true, ..launch(&platform, "g") }, &platform)
}

impl Player {
    fn drawn(&self) -> &HitMap {
        &self.app.dispatcher.screens.drawn
    }

    fn shown_text(&self) -> String {
        self.drawn().texts.iter().map(|line| &*line.text).collect::<Vec<_>>().join(" ")
    }

    fn perform(&mut self, actions: &[Action]) {
        for &action in actions {
            self.app.at(self.now).perform(action);
            self.wait(0);
        }
    }

    fn tap(&mut self, area: Area) {
        self.stroke(FINGER, area.middle(), area.middle());
        self.wait(500);
    }

    #[track_caller]
    fn tap_text(&mut self, text: &str) {
        self.tap(self.drawn().texts.iter().find(|line| line.text == text).expect(text).area);
    }
}

/// Visits every screen of that game by touch.
fn visit_screens(mut player: Player, size: (u32, u32), mut check: impl FnMut(&str, &Player)) {
    player.size = size;
    player.app.set_device(Device::Touch);
    let mut visit = |name: &str, actions: &[Action], screen: Option<ScreenId>| {
        player.perform(actions);
        if let Some(screen) = screen.clone() {
            player.app.dispatcher.dispatch(screen);
        }
        player.wait(400);
        // An outcome is shown only after its animation.
        while name == "won" && player.app.is_animating() {
            player.wait(100);
        }
        check(name, &player);
        if screen.is_some() {
            player.app.dispatcher.dispatch(Command::Back);
        }
    };
    let right = Action::Go(Dir::Right);
    visit("title", &[], None);
    visit("story", &[Action::Confirm], None);
    visit("level", &[Action::Confirm], None);
    for (name, menu) in [
        ("pause", MenuId::Pause),
        ("settings", MenuId::Settings),
        ("keys", MenuId::Keys),
        ("ending", MenuId::Ending),
    ] {
        visit(name, &[], Some(ScreenId::Menu(menu)));
    }
    visit("browser", &[], Some(ScreenId::Browser));
    visit("help", &[], Some(ScreenId::Help));
    visit("notes", &[Action::Read(crate::controls::Topic::Notes)], None);
    visit("won", &[Action::Menu, right, right], None);
    visit("replay", &[Action::Replay], None);
    visit("actions", &[Action::Replay, Action::NextLevel], None);
}

#[test]
fn on_a_phone_every_target_fits_a_finger_and_has_a_label_and_no_text_is_cut() {
    for size in PHONES {
        visit_screens(exported("", |_| 0), size, |name, player| {
            let drawn = player.drawn();
            assert!(!drawn.targets.is_empty(), "{name}");
            for (index, &(area, target)) in drawn.targets.iter().enumerate() {
                // The last row in view may be partly scrolled out of its list.
                let is_in_list = matches!(target, Target::Item(_) | Target::Listed(_));
                if is_in_list && drawn.targets[index + 1..].iter().all(|(other, _)| other.y <= area.y) {
                    continue;
                }
                let place = format!("{name} at {size:?}: {target:?} {area:?}");
                let finger = area.centered(TOUCH_TARGET, TOUCH_TARGET);
                assert_eq!(finger.overlap(area), finger, "{place}");
                let covers = |&(other, over): &(Area, Target)| {
                    over != target && other.overlap(finger).height * other.overlap(finger).width > 0
                };
                assert!(!drawn.targets[index + 1..].iter().any(covers), "{place} is covered");
                let labels = drawn.texts.iter().filter(|line| area.contains(line.area.middle()));
                let mut labels = labels.map(|line| &*line.text);
                let is_plain = |label: &str| label.chars().count() > 1 || "←↑↓→+−‹›▶‖✕".contains(label);
                assert!(target == Target::Scrubber || labels.any(is_plain), "{place} has no label");
            }
            let text = player.shown_text();
            assert!(name != "won" || text.contains("Solved"), "{text}");
            assert!(!text.contains(['…', '{']), "{name} at {size:?}: {text}");
            assert!(!matches!(name, "level" | "browser") || text.contains(PACK), "{name}: {text}");
            assert!(
                name != "level" || text.contains("Tap “Undo” to take a move back, as often as you like."),
                "{text}"
            );
        });
    }
}

#[test]
fn text_stands_out_from_any_background() {
    let white: fn(usize) -> u8 = |_| 255;
    let chequer: fn(usize) -> u8 = |index| [0, 255][index % 2];
    for (theme, picture) in [
        ("stars = false", white),
        ("background = 'ivory'", white),
        ("background = 'gray'", white),
        ("background = ['white', 'black']", white),
        ("background = 'white', text = 'white', accent = 'yellow'", white),
        ("background = 'sky.png'", white),
        ("background = ['white', 'sky.png']", chequer),
    ] {
        visit_screens(exported(&format!("theme = {{ {theme} }}"), picture), PHONES[0], |name, player| {
            assert!(!player.drawn().texts.is_empty(), "{name}");
            for line in &player.drawn().texts {
                assert!(line.contrast >= 4.5, "{name} with {theme}: {line:?}");
            }
        });
    }
}

#[test]
fn a_bare_game_has_undo_and_a_menu_from_which_a_finger_reaches_the_rest() {
    let mut player = exported(BARE, |_| 0);
    player.size = PHONES[0];
    player.perform(&[Action::Confirm, Action::Confirm, Action::NextLevel]);
    player.app.set_device(Device::Touch);
    player.perform(&[Action::Go(Dir::Right)]);
    player.wait(400);
    assert_eq!(player.shown_text(), "Turn round ⚡ Action ☰ Menu ↶ Undo");
    player.tap_text("Undo");
    for (item, moves) in [("Redo", "R"), ("Restart", "")] {
        player.tap_text("Menu");
        assert!(player.shown_text().contains(&Action::Ask(Request::Hint).label()));
        player.tap_text(item);
        assert_eq!((player.app.screen(), &*player.moves()), (ScreenName::Level, moves));
    }
}

#[test]
fn a_game_shows_the_counters_that_it_lists() {
    let mut player = exported("show.counters = ['pushes']", |_| 0);
    player.perform(&[Action::Confirm, Action::Confirm]);
    let text = player.shown_text();
    assert_eq!(
        ["MOVES", "PUSHES", "PAR", "Redo"].map(|word| text.contains(word)),
        [false, true, false, true]
    );
}

#[test]
fn notes_name_the_controls_of_the_last_device_used() {
    let mut player = exported("", |_| 0);
    player.size = (960, 720);
    player.keys("Enter Enter");
    assert!(player.shown_text().contains("Press Z to take"), "{}", player.shown_text());
    let at = player.cell((0, 0));
    for (by, words) in [(FINGER, "Tap “Undo” to take"), (Presser::Mouse, "Click “Undo” to take")] {
        player.stroke(by, at, at);
        player.perform(&[Action::Go(Dir::Left), Action::Undo]);
        assert!(player.shown_text().contains(words), "{}", player.shown_text());
    }
    player.app.press_button(14, player.now);
    player.wait(0);
    assert!(player.shown_text().contains("Press B to take"), "{}", player.shown_text());
}
