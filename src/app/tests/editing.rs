//! The editor and the browser's commands, by what they leave in files.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::controls::{Editing, Tool};

const OWN: &str = "/user/levels/my-levels.toml";

/// An editor on the first level of a file.
fn editor(path: &str, text: &str) -> Player {
    let platform = MemoryPlatform::default();
    save(&platform, path, text);
    let mut player = Player::new(launch(&platform, path), &platform);
    player.size = (1120, 630);
    player.keys("Ctrl+e");
    player
}

fn toml(rules: &str, map: &str) -> String {
    format!(
        "rules = {:?}\nmap = '''\n{}\n'''\n",
        rules.split(' ').collect::<Vec<_>>(),
        map.replace('/', "\n")
    )
}

impl Player {
    /// Once all has been saved.
    fn file(&mut self, path: &str) -> String {
        self.finish_work();
        String::from_utf8(self.platform.files.read(path.as_ref(), u64::MAX).unwrap().to_vec()).unwrap()
    }

    fn press_button(&mut self, editing: Editing) {
        self.click(Target::Button(Action::Editing(editing)));
    }

    fn solve(&mut self) {
        while self.app.tick(self.now) | self.platform.jobs.run() {
            self.app.take_events();
        }
    }
}

#[test]
fn a_turned_board_takes_its_solution_along_in_one_undo_step() {
    let file = |map, moves| format!("solution = '{moves}'\n{}", toml("sokoban", map));
    let mut player = editor("a.toml", &file("@-$.", "rR"));
    player.keys("Ctrl+h Ctrl+r");
    assert_eq!(player.file("a.toml"), file("./$/-/@", "uU"));
    player.keys("Ctrl+z");
    assert_eq!(player.file("a.toml"), file(".$-@", "lL"));
}

#[test]
fn the_mouse_deletes_the_level_that_it_chose_whatever_it_passes_on_the_way() {
    let level = |number| format!("[[level]]\ntitle = '{number}'\nmap = '@$.'\n");
    let mut player = editor("a.toml", &(0..4).map(level).collect::<String>());
    player.keys("Escape l");
    player.click(Target::Choice(1));
    for passed in [2, 3] {
        let card = player.app.dispatcher.screens.drawn.area_of(Target::Item(passed)).unwrap();
        player.app.point(Some(card.middle()), player.now);
    }
    player.press_button(Editing::DeleteLevel);
    assert_eq!(player.file("a.toml"), [0, 2, 3].map(level).concat());
}

#[test]
fn keys_change_the_board() {
    for (before, keys, after) in [
        ("@$./---", "Down # Right *", "@$./#*-"),
        ("@$./---", "Down @", "-$./@--"),
        ("+$-/---", "Down Right Right @", ".$-/--@"),
        ("@$./---", "Right Delete Right Space", "@--/---"),
        ("@$./---", "Down ⇧Right #", "@$./##-"),
        ("@$./---", "Down Ctrl+3 Enter Right Right Enter", "@$./###"),
        ("@$./---", "Down Ctrl+3 Enter Right Right Escape", "@$./---"),
        ("@$./---", "Ctrl+h", ".$@/---"),
        ("@$./---", "Ctrl+r", "-@/-$/-."),
        ("@$./-#-/---", "⇧Right Ctrl+Down Ctrl+Down", "--./-#-/@$-"),
        ("@$./---", "Right ⇧Right Ctrl+c Escape Down Left Ctrl+v Ctrl+h", "@$./-.$"),
        ("@$./---", "Ctrl+Right Ctrl+⇧Down", "@$.-"),
        ("@$./---", "Down # Right # Ctrl+z Ctrl+z Ctrl+y Right #", "@$./#-#"),
        ("@$./---", "? Ctrl+v", "@$./---"),
    ] {
        let mut player = editor("a.toml", &toml("sokoban", before));
        player.keys(keys);
        assert_eq!(player.file("a.toml"), toml("sokoban", after), "{keys}");
    }
}

#[test]
fn strokes_of_the_mouse_and_a_finger_are_one_edit_each() {
    let before = toml("sokoban", "@$.-/----/----/----");
    for (tool, by, from, to, after) in [
        (Tool::Paint, Presser::Mouse, (0, 1), (3, 1), "@$.-/####/----/----"),
        (Tool::Paint, Presser::RightButton, (1, 0), (2, 0), "@---/----/----/----"),
        (Tool::Line, FINGER, (1, 1), (3, 3), "@$.-/-#--/--#-/---#"),
        (Tool::Rectangle, Presser::Mouse, (0, 1), (2, 3), "@$.-/###-/#-#-/###-"),
        (Tool::Fill, FINGER, (3, 3), (3, 3), "@$.#/####/####/####"),
    ] {
        let mut player = editor("a.toml", &before);
        player.press_button(Editing::Use(tool));
        player.stroke(by, player.cell(from), player.cell(to));
        assert_eq!(player.file("a.toml"), toml("sokoban", after), "{tool:?}");
        player.click(Target::Button(Action::Undo));
        assert_eq!(player.file("a.toml"), before);
    }
}

#[test]
fn a_box_joins_a_goal_and_a_new_stack_gets_a_glyph() {
    let mut player = editor("a.toml", &toml("sokoban ice", "@$.~"));
    player.keys("Right Ctrl+6 Enter Right Enter Right Enter");
    assert_eq!(player.file("a.toml"), toml("sokoban ice", "@$*b") + "legend.b = [\"ice\", \"box\"]\n");
}

#[test]
fn the_forms_set_fields_rules_options_and_texts() {
    let mut player = editor("a.toml", &toml("sokoban conveyors", "@$.>"));
    player.keys("Right Right Right Ctrl+d Right Ctrl+t H i t Left Backspace a Enter");
    assert_eq!(player.file("a.toml"), toml("sokoban conveyors", "@$.v") + "title = \"Hat\"\n");
    player.keys("Ctrl+l");
    player.finish_work();
    // The rows are conveyors, its option, goals, its option, sokoban, its option, and balls.
    player.keys("Down Down Down Down Down Right Down Enter");
    player.finish_work();
    let puzzle = &player.app.dispatcher.model.playlist.level().puzzle;
    assert_eq!(
        puzzle.rules.iter().map(|rule| &*rule.name).collect::<Vec<_>>(),
        ["sokoban", "conveyors", "balls"]
    );
    assert!(player.file("a.toml").contains("players = 2"));
}

#[test]
fn keys_of_typing_stay_in_the_text() {
    for (keys, title) in [
        ("a t Home H End s", "Hats"),
        ("a t Ctrl+a H i", "Hi"),
        ("a t Ctrl+a Left H", "Hat"),
        ("H a Ctrl+a Ctrl+x Ctrl+v Ctrl+v", "HaHa"),
        ("H a Ctrl+a Ctrl+c Right Ctrl+v", "HaHa"),
        ("H a Ctrl+x Ctrl+Left ⇧Left", "Ha"),
        ("H a t s ⇧Left ⇧Left m", "Ham"),
        ("H a t Home ⇧Right Ctrl+x End Ctrl+v", "atH"),
        ("a - b c Ctrl+Backspace Home Delete", "-"),
        ("a ⇧Enter b Backspace Backspace c", "ac"),
    ] {
        let mut player = editor("a.toml", &toml("sokoban", "@$."));
        player.keys(&format!("Ctrl+t {keys} Enter"));
        assert_eq!(player.file("a.toml"), toml("sokoban", "@$.") + &format!("title = {title:?}\n"), "{keys}");
    }
}

#[test]
fn composed_text_replaces_its_preview_and_the_mouse_selects() {
    let mut player = editor("a.toml", &toml("sokoban", "@$."));
    player.keys("Ctrl+t o l d");
    let field = player.app.dispatcher.screens.drawn.area_of(Target::TextField).unwrap();
    player.stroke(Presser::Mouse, field.middle(), (field.x, field.middle().1));
    for preedit in ["k", "ka", "か", ""] {
        player.app.set_preedit(preedit);
    }
    player.app.press_key(&Press { text: "火".into(), ..Press::default() }, player.now);
    player.app.press_key(&Press { label: "Enter".into(), ..Press::default() }, player.now);
    player.wait(0);
    assert_eq!(player.file("a.toml"), toml("sokoban", "@$.") + "title = \"火\"\n");
}

#[test]
fn a_mod_is_paintable_once_it_is_saved() {
    let platform = MemoryPlatform::default();
    save(&platform, "a.toml", &toml("sokoban mine", "@$.-"));
    save(&platform, "mine.lua", "");
    let mut player = Player::new(launch(&platform, "a.toml"), &platform);
    player.keys("Ctrl+e Right Right Right");
    save(&platform, "mine.lua", "kind('gem', { glyph = 'g' })");
    player.app.reload();
    player.keys("g");
    assert_eq!(player.file("a.toml"), toml("sokoban mine", "@$.g"));
}

#[test]
fn the_palette_holds_the_last_of_many_kinds() {
    let platform = MemoryPlatform::default();
    save(&platform, "a.toml", &toml("sokoban mine", "@$.-"));
    save(&platform, "mine.lua", "for i = 1001, 1600 do kind('k' .. i) end");
    let mut player = Player::new(launch(&platform, "a.toml"), &platform);
    player.keys("Ctrl+e Right Right Right ⇧Tab Enter");
    let file = player.file("a.toml");
    assert!(file.contains("@$.k") && file.contains("k1600"), "{file}");
}

#[test]
fn a_level_stays_editable_while_it_cannot_be_played() {
    let mut player = editor("a.toml", &toml("sokoban", "@$.-"));
    player.keys("Delete");
    assert_eq!(player.file("a.toml"), toml("sokoban", "-$.-"));
    assert!(
        player.app.screen() == ScreenName::Editor && player.app.dispatcher.model.playlist.problem().is_some()
    );
    player.keys("Right Right Right @");
    assert_eq!(player.file("a.toml"), toml("sokoban", "-$.@"));
    assert_eq!(player.app.dispatcher.model.playlist.problem(), None);
}

#[test]
fn a_solution_is_kept_with_its_par() {
    let mut player = editor("a.toml", &toml("sokoban", "@-$."));
    player.solve();
    player.keys("Ctrl+k");
    let file = player.file("a.toml");
    assert!(file.contains("par = 2") && file.contains("solution = \"rR\""), "{file}");
}

#[test]
fn a_built_in_level_is_edited_as_one_copy_and_a_new_level_joins_it() {
    let mut player = Player::built_in(&MemoryPlatform::default());
    let original = player.app.dispatcher.model.playlist.level().puzzle.rows.len();
    player.keys("Ctrl+e Ctrl+Down Ctrl+Down");
    player.finish_work();
    let heights = |player: &Player| {
        Vec::from_iter(player.app.dispatcher.model.playlist.levels().iter().map(|it| it.height()))
    };
    assert_eq!((heights(&player), player.app.screen()), (vec![original + 2], ScreenName::Editor));
    player.app.at(player.now).dispatch(Command::new_level(None));
    assert_eq!((heights(&player), player.app.screen()), (vec![original + 2, 7], ScreenName::Editor));
    assert!(player.file(OWN).contains("title = \"New level\""));
}

#[test]
fn what_a_sokoban_file_cannot_hold_goes_on_in_a_copy() {
    let text = "######\n#@$ .#\n######\n";
    let mut player = editor("a.sok", text);
    player.keys("Down Right Ctrl+8 ⇧Right");
    assert!(player.file("a.sok") == text && player.app.dispatcher.model.unsaved().is_some());
    player.keys("Ctrl+s");
    assert!(player.file(OWN).contains("@|$") && player.app.dispatcher.model.unsaved().is_none());
}

#[test]
fn a_stroke_and_an_outside_save_of_one_row_are_merged() {
    let mut player = editor("a.toml", &toml("sokoban", "@$./---"));
    save(&player.platform, "a.toml", &toml("sokoban", "@$./--#"));
    player.keys("Down #");
    player.finish_work();
    player.wait(100);
    assert_eq!(player.file("a.toml"), toml("sokoban", "@$./#-#"));
}

#[test]
fn an_outside_save_waits_for_the_stroke_under_way() {
    let mut player = editor("a.toml", &toml("sokoban", "@$./---/---"));
    player.keys("Down Ctrl+3 Enter Right");
    save(&player.platform, "a.toml", &toml("sokoban", "@$./---/--#"));
    player.app.reload();
    player.keys("Enter");
    player.app.reload();
    assert_eq!(player.file("a.toml"), toml("sokoban", "@$./##-/--#"));
}

#[test]
fn a_stale_buffer_is_announced_and_undone() {
    let before = toml("sokoban", "@$./---");
    let mut player = editor("a.toml", &before);
    player.keys("Down #");
    player.finish_work();
    save(&player.platform, "a.toml", &(before + "title = 'Theirs'\n"));
    player.app.reload();
    player.finish_work();
    assert!(player.app.dispatcher.model.play().notice().unwrap().contains("Ctrl+Z"));
    player.keys("Ctrl+z");
    assert_eq!(player.file("a.toml"), toml("sokoban", "@$./#--") + "title = 'Theirs'\n");
}

#[test]
fn a_text_or_a_stroke_under_way_survives_closing() {
    for (keys, map, rest) in
        [("Ctrl+t H i", "@$./---", "title = \"Hi\"\n"), ("Down Ctrl+3 Enter Right", "@$./##-", "")]
    {
        let mut player = editor("a.toml", &toml("sokoban", "@$./---"));
        player.keys(keys);
        let files = player.platform.files.clone();
        drop(player);
        assert_eq!(
            files.read("a.toml".as_ref(), u64::MAX).unwrap(),
            (toml("sokoban", map) + rest).as_bytes()
        );
    }
}

#[test]
fn a_copy_holds_every_level_with_unsaved_edits() {
    let mut player =
        editor("a.toml", "[[level]]\nmap = '@$.-'\n[[level]]\nmap = '@$-.'\n[[level]]\nmap = '@$.--'\n");
    player.keys("Right Right Right #");
    player.platform.files.remove("a.toml");
    player.app.reload();
    player.keys("PageDown PageDown # Ctrl+s");
    player.finish_work();
    let own = Pack::parse(OWN.as_ref(), player.file(OWN).as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(own.levels.iter().map(|it| &*it.puzzle.rows[0].glyphs)), ["@$.#", "@$.#-"]);
}

#[test]
fn the_file_is_backed_up_before_its_first_edit() {
    let before = toml("sokoban", "@$./---");
    let mut player = editor("a.toml", &before);
    player.keys("Down #");
    player.finish_work();
    player.keys("Right #");
    player.finish_work();
    let backups = player.platform.files.list("/user/backups".as_ref()).unwrap();
    let [backup] = &backups[..] else { panic!("{backups:?}") };
    assert_eq!(player.file(backup.to_str().unwrap()), before);
}

#[test]
fn the_browser_adds_duplicates_moves_and_deletes() {
    let text = "[[level]]\ntitle = 'A'\nmap = '@$.'\n\n# about B\n[[level]]\ntitle = 'B'\nmap = '@$-.'\n";
    let mut player = editor("a.toml", text);
    player.keys("Escape l");
    for (keys, titles) in [
        ("Ctrl+Right", "B A"),
        ("Ctrl+d Ctrl+Left Ctrl+Left", "A B A"),
        ("Insert", "A New level B A"),
        ("Right Delete", "A New level A"),
        ("Ctrl+z Ctrl+z Ctrl+z Ctrl+z Ctrl+z Ctrl+z", "A B"),
    ] {
        player.keys(keys);
        player.finish_work();
        let shown: Vec<_> =
            player.app.dispatcher.model.playlist.levels().iter().map(|level| level.title()).collect();
        assert_eq!((&*shown.join(" "), player.app.screen()), (titles, ScreenName::Browser), "{keys}");
    }
    assert_eq!(player.file("a.toml"), text);
}

#[test]
fn a_suggestion_keeps_to_the_selection_and_is_taken_with_a_click() {
    let mut player = editor("a.toml", &toml("sokoban", "#---/#---/#@$."));
    player.keys("Right ⇧Right ⇧Right ⇧Down ⇧Down Ctrl+g");
    player.finish_work();
    player.press_button(Editing::Adjust(3, 0));
    player.finish_work();
    player.solve();
    assert!(
        player
            .app
            .dispatcher
            .model
            .playlist
            .level()
            .puzzle
            .rows
            .iter()
            .all(|row| row.glyphs.starts_with('#'))
    );
    assert!(player.app.dispatcher.model.advisor.best().unwrap().0.moves > 3);
}

const SHARED: &str =
    "author = 'Me'\nrules = ['sokoban', 'ice']\noptions.sokoban.players = 1\n\n[[level]]\nmap = '@$~.'\n";

/// The browser of a game with two packs.
fn two_packs(first: &str, second: &str) -> Player {
    let platform = MemoryPlatform::default();
    save(
        &platform,
        "g/game.toml",
        "id = 'test'\noffer.editor = true\n[[pack]]\nfile = 'a.toml'\n[[pack]]\nfile = 'b.toml'\n",
    );
    save(&platform, "g/a.toml", first);
    save(&platform, "g/b.toml", second);
    let mut player = Player::new(launch(&platform, "g"), &platform);
    player.size = (1120, 630);
    player.keys("l");
    assert_eq!(player.app.screen(), ScreenName::Browser);
    player
}

#[test]
fn a_new_level_inherits_its_rules_and_can_be_played() {
    for first in [SHARED, "footnote = 'Free'\nrules = ['tilt']\n[[level]]\nmap = 'o-.'\n"] {
        let mut player = two_packs(first, SHARED);
        player.keys("Insert");
        let file = player.file("g/a.toml");
        let added = file.strip_prefix(first).unwrap();
        assert!(
            added.contains("New level") && !added.contains("rules") && !added.contains("options"),
            "{file}"
        );
        assert_eq!(player.app.dispatcher.model.playlist.problem(), None);
    }
}

#[test]
fn a_new_level_of_a_game_without_the_editor_goes_to_the_own_levels_with_its_rules() {
    let mut player = two_packs(SHARED, SHARED);
    save(&player.platform, "g/game.toml", "id = 'test'\n[[pack]]\nfile = 'a.toml'\n");
    player.app.reload();
    let id = player.app.dispatcher.model.playlist.current_id();
    player.app.at(player.now).dispatch(Command::new_level(Some(id)));
    assert!(player.file(OWN).contains("rules = [\"sokoban\", \"ice\"]"));
    assert_eq!(player.file("g/a.toml"), SHARED);
}

#[test]
fn a_level_states_only_the_options_that_differ_from_its_pack() {
    let mut player = editor("a.toml", SHARED);
    player.keys("Ctrl+l");
    player.finish_work();
    // The rows are goals, its option, ice, its two options, sokoban and its option.
    player.press_button(Editing::Adjust(6, 1));
    assert_eq!(player.file("a.toml"), format!("{SHARED}options.sokoban.players = 2\n"));
    player.press_button(Editing::Adjust(6, -1));
    assert_eq!(player.file("a.toml"), SHARED);
}

#[test]
fn an_id_is_set_and_cleared_but_not_taken_from_another_level() {
    let file = |id| format!("[[level]]\nmap = '@-$.'\n{id}[[level]]\nid = 'b'\nmap = '@$.'\n");
    let mut player = editor("a.toml", &file(""));
    player.keys("Escape Right Ctrl+e Ctrl+t Down Down a Enter");
    assert_eq!(player.file("a.toml"), file("id = \"a\"\n"));
    assert_eq!(player.app.dispatcher.model.game().unwrap().moves(), 1);
    player.keys("Ctrl+a b Enter");
    assert!(player.app.dispatcher.model.play().notice().unwrap().contains("Another level"));
    assert_eq!(player.file("a.toml"), file("id = \"a\"\n"));
    player.keys("Ctrl+a Backspace Enter");
    assert_eq!(player.file("a.toml"), file(""));
}

#[test]
fn claims_are_ticked_with_their_counts_and_outlast_strokes() {
    let file = |map, intent| format!("solution = 'R'\n{}{intent}", toml("sokoban ice", map));
    let mut player = editor("a.toml", &file("@$~~./-----", ""));
    player.keys("Ctrl+j");
    player.solve();
    // The first row says that the box moves.
    player.press_button(Editing::Adjust(2, 0));
    let intent = "intent = [{ thing = \"box\", onto = \"ice\", at_least = 2 }]\n";
    assert_eq!(player.file("a.toml"), file("@$~~./-----", intent));
    player.keys("Escape Down # Ctrl+j");
    assert_eq!(player.file("a.toml"), file("@$~~./#----", intent));
    player.solve();
    player.press_button(Editing::Adjust(2, 0));
    assert_eq!(player.file("a.toml"), file("@$~~./#----", ""));
}

#[test]
fn a_press_on_a_later_board_of_the_solution_paints_nothing() {
    let mut player = editor("a.toml", &toml("sokoban", "@-$./----"));
    player.solve();
    player.press_button(Editing::Seek(crate::controls::Seek::To(2)));
    for map in ["@-$./----", "@-$./#---"] {
        player.stroke(Presser::Mouse, player.cell((0, 1)), player.cell((0, 1)));
        assert_eq!(player.file("a.toml"), toml("sokoban", map));
    }
}

#[test]
fn a_level_moves_to_another_pack_whole_or_not_at_all() {
    let level =
        "[[level]]\nid = 'a' # mine\npar = 1\nsolution = 'R'\nintent = [{ onto = 'ice' }]\nmap = '@$~.'\n";
    let (head, rest) = ("rules = ['sokoban', 'ice']\n\n", "[[level]]\nmap = '@$.'\n");
    let first = format!("{head}{level}\n{rest}");
    let mut player = two_packs(&first, rest);
    player.keys("Ctrl+Down");
    assert_eq!(player.file("g/a.toml"), format!("{head}{rest}"));
    assert_eq!(player.file("g/b.toml"), format!("{rest}\n{level}rules = [\"sokoban\", \"ice\"]\n"));
    player.keys("Ctrl+z Ctrl+z");
    assert_eq!((player.file("g/a.toml"), player.file("g/b.toml")), (first.clone(), rest.into()));

    player.platform.files.remove("g/b.toml");
    let id = player.app.dispatcher.model.playlist.id_of(0);
    player.app.at(player.now).dispatch(Command::Edit(crate::app::command::EditCommand::MoveToPack(id, 1)));
    assert_eq!(player.file("g/a.toml"), first);
}

const HEAD: &str = "# mine\r\n[[level]]\r\nmap = '@$.'  # first\r\n\r\n[[level]]\r\nrules = ['sokoban', 'conveyors', 'lasers']\r\n";
const TAIL: &str = "\r\n\r\n# last\r\n[[level]]\r\nmap = \"@ $.\"\r\n";
const KEYS: &str = "Up Down Down Left Right Right ⇧Right ⇧Down # @ $ . > L Space Delete Enter Enter Tab Ctrl+1 Ctrl+3 Ctrl+4 \
                    Ctrl+5 Ctrl+6 Ctrl+7 Ctrl+8 Ctrl+Up Ctrl+Right Ctrl+⇧Left Ctrl+⇧Down Ctrl+c Ctrl+x Ctrl+v Ctrl+h \
                    Ctrl+f Ctrl+r Ctrl+z Ctrl+y";

proptest! {
    #![proptest_config(crate::game::testing::seeded(16))]

    #[test]
    fn any_run_of_edits_changes_only_its_level_and_undoes_to_the_same_bytes(
        keys in prop::collection::vec((select(Vec::from_iter(KEYS.split(' '))), any::<bool>()), 0..40),
    ) {
        let text = format!("{HEAD}map = '''\r\n#####\r\n#@$.#\r\n# > #\r\n#####\r\n'''{TAIL}");
        let mut player = editor("a.toml", &text);
        player.size = (200, 120);
        player.keys("PageDown");
        for &(key, waits) in &keys {
            player.keys(key);
            if waits {
                let now = player.file("a.toml");
                prop_assert!(now.starts_with(HEAD) && now.ends_with(TAIL), "{}", now);
                prop_assert_eq!(player.app.dispatcher.model.unsaved(), None);
            }
        }
        (0..=keys.len()).for_each(|_| player.keys("Ctrl+z"));
        prop_assert_eq!(player.file("a.toml"), text);
    }
}
