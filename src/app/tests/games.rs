//! Whole games: locks, stories, hubs, offers, and progress that outlasts versions.

use super::*;
use crate::controls::Request;
use crate::language::Language;
use crate::level::Standing;
use crate::level::archive::Archive;

const HUB: &str = "id = 'map'\nrules = ['hub']\nmap = '?@a-B-c'\n[legend]\n\
    a = { kind = 'entrance', level = 'a' }\nc = { kind = 'entrance', level = 'c' }\n\
    B = { kind = 'barrier', level = 'c', text = 'Shut' }\n'?' = { kind = 'sign', text = 'Hello' }";

/// Levels with these ids, of which the first is won by `r`, the second by `rr`, and so on.
fn pack(ids: &str) -> String {
    let level =
        |(at, id)| format!("[[level]]\nid = '{id}'\ntitle = 'Title {id}'\nmap = '@${}.'\n", "-".repeat(at));
    ids.split(' ').enumerate().map(level).collect()
}

fn platform(manifest: &str) -> MemoryPlatform {
    let platform = MemoryPlatform::default();
    save(&platform, "g/game.toml", &format!("id = 'test'\n{manifest}"));
    save(&platform, "g/p.toml", &pack("a b c"));
    save(&platform, "g/map.toml", HUB);
    platform
}

fn playing(manifest: &str) -> Player {
    let platform = platform(manifest);
    Player::new(launch(&platform, "g"), &platform)
}

impl Player {
    fn place(&self) -> (&'static str, &str) {
        (
            &*json_name(self.app.screen()).leak(),
            self.app.dispatcher.model.playlist.level().id.as_deref().unwrap(),
        )
    }

    fn standings(&self) -> Vec<Standing> {
        let playlist = &self.app.dispatcher.model.playlist;
        (0..playlist.levels().len()).map(|index| playlist.progress().standing(index)).collect()
    }

    fn notice(&self) -> Option<&str> {
        self.app.dispatcher.model.play().notice()
    }

    fn rewrite(&mut self, path: &str, text: &str) {
        save(&self.platform, path, text);
        assert!(self.app.is_stale());
        self.app.reload();
        self.wait(0);
    }
}

#[test]
fn a_locked_level_says_what_opens_it() {
    for (terms, locked, expected) in [
        ("unlock = 'in order'", 2, "Solve p 1–2."),
        ("unlock = 'in order'\nskips = 1", 2, "Solve 1 of these: p 1–2."),
        ("[level]\nb.needs = ['c', 'a']", 1, "Solve p 1, 3."),
        ("unlock = 'in order'\nskips = 1\n[level]\nc.needs = 'b'", 2, "Solve p 2. Solve 1 of these: p 1–2."),
    ] {
        let mut player = playing(&format!("[[pack]]\nfile = 'p.toml'\n{terms}"));
        player.app.enter_level(locked + 1, player.now);
        assert_eq!(player.notice(), Some(&*format!("That level is locked. {expected}")), "{terms}");
    }
}

#[test]
fn a_barrier_without_a_text_says_what_opens_it() {
    let platform = platform("[[pack]]\nfile = 'map.toml'\n[[pack]]\nfile = 'p.toml'\n[level]\nc.needs = 'b'");
    save(&platform, "g/map.toml", &HUB.replace("?@a-B", "?a-@B").replace(", text = 'Shut'", ""));
    let mut player = Player::new(launch(&platform, "g"), &platform);
    player.keys("Right");
    player.wait(1000);
    assert_eq!(player.notice(), Some("That level is locked. Solve p 2."));
}

#[test]
fn a_locked_level_cannot_be_reached_and_shows_nothing() {
    let manifest = "unlock = 'in order'\n[[pack]]\nfile = 'p.toml'";
    let mut player = playing(manifest);
    player.keys("PageDown");
    assert_eq!((player.place(), player.notice()), (("level", "a"), Some("That level is locked. Solve p 1.")));
    let browse = |player: &mut Player| {
        player.app.at(player.now).perform(Action::Levels);
        player.keys("Right Enter");
        player.wait(100)
    };
    let picture = browse(&mut player);
    assert_eq!(player.place(), ("levels", "a"));

    let platform = platform(manifest);
    save(
        &platform,
        "g/p.toml",
        &(pack("a") + "[[level]]\ntitle = 'Other'\npar = 9\nmap = '.-$@'\n" + &pack("z")),
    );
    assert!(browse(&mut Player::new(launch(&platform, "g"), &platform)) == picture);

    player.keys("Escape Right Enter");
    assert_eq!(
        (player.place(), player.standings()),
        (("level", "b"), vec![Standing::Solved, Standing::Open, Standing::Locked])
    );
}

#[test]
fn only_an_author_opens_a_locked_level_from_outside() {
    for (edition, place) in [
        (Edition::Studio, ("level", "c")),
        (Edition::Program, ("title", "a")),
        (Edition::Page, ("title", "a")),
    ] {
        let platform = platform("unlock = 'in order'\n[[pack]]\nfile = 'p.toml'");
        assert_eq!(
            Player::new(Launch { edition, index: Some(2), ..launch(&platform, "g") }, &platform).place(),
            place
        );
    }
}

#[test]
fn a_story_is_told_once_and_the_ending_every_time() {
    let manifest = "ending = 'End'\n[[pack]]\nstory = ['One', 'Two']\n[[pack]]\nfile = 'p.toml'\n[level.a]\nafter = 'Three'\n[level.b]\nbefore = 'Four'";
    let mut player = playing(manifest);
    assert_eq!(player.place(), ("story", "a"));
    for (keys, place) in [
        ("Right Right Left Enter", ("story", "a")),
        ("Enter", ("level", "a")),
        ("Right Enter", ("story", "a")),
        ("Enter", ("story", "b")),
        ("Escape PageUp", ("level", "a")),
        ("Right Enter", ("level", "b")),
        ("PageDown Right Right Right Enter", ("story", "c")),
        ("Enter", ("ending", "c")),
        ("Escape Enter", ("story", "c")),
    ] {
        player.keys(keys);
        assert_eq!(player.place(), place, "{keys}");
    }
    let platform = player.platform.clone();
    drop(player);
    let mut player = Player::new(Launch { index: Some(1), ..launch(&platform, "g") }, &platform);
    assert_eq!(player.place(), ("level", "b"));
    player.rewrite("g/game.toml", &format!("id = 'test'\n{}", manifest.replace("Four", "Five")));
    assert_eq!(player.place(), ("story", "b"));
}

#[test]
fn a_long_story_is_read_to_its_end_in_a_small_window() {
    let mut player =
        playing(&format!("[[pack]]\nfile = 'p.toml'\nbefore = '{}'", "Ünd so weiter. ".repeat(200)));
    let turns = (1..99).find(|_| {
        player.keys("Enter");
        player.place().0 == "level"
    });
    assert!(turns.is_some_and(|turns| turns >= 5), "{turns:?}");
}

#[test]
fn a_hub_leads_to_levels_and_the_player_comes_back_where_they_stood() {
    let mut player = playing(
        "hub = 'map'\n[[pack]]\nfile = 'map.toml'\n[[pack]]\nfile = 'p.toml'\n[level.c]\nneeds = 'a'",
    );
    player.keys("Left");
    assert_eq!((player.notice(), &*player.moves()), (Some("Hello"), ""));
    player.keys("Right Right Right");
    player.wait(1000);
    assert_eq!((player.place(), player.notice()), (("level", "map"), Some("Shut")));
    player.keys("Z Z Y");
    player.wait(1000);
    assert_eq!(player.place(), ("level", "map"), "redo enters nothing");
    player.keys("Enter");
    player.wait(1000);
    assert_eq!(player.place(), ("level", "a"));
    player.keys("Right");
    player.wait(3000);
    assert_eq!((player.place(), &*player.moves()), (("level", "map"), "r"));
    player.keys("Right Right Right");
    player.hold("Right");
    player.wait(1000);
    assert_eq!((player.place(), &*player.moves()), (("level", "c"), ""));
}

#[test]
fn a_restart_goes_to_the_last_checkpoint_and_then_further_back() {
    let mut player = playing("[[pack]]\nfile = 'p.toml'");
    save(
        &player.platform,
        "g/flag.lua",
        "kind('flag', { glyph = 'F' })\non('moved', { onto = 'flag' }, function() checkpoint() message('Safe') end)",
    );
    player.rewrite("g/p.toml", "id = 'a'\nrules = ['sokoban', 'flag']\nmap = '@-F--$-.'");
    player.keys("Right Right");
    assert_eq!(player.notice(), Some("Safe"));
    for (keys, steps) in [("Right Right R", 2), ("Z", 4), ("Y", 2), ("R", 0), ("Z", 2)] {
        player.keys(keys);
        assert_eq!(player.app.dispatcher.model.game().unwrap().moves(), steps, "{keys}");
    }
}

#[test]
fn a_solved_level_reopens_before_its_checkpoints() {
    let mut player = playing("[[pack]]\nfile = 'p.toml'");
    save(
        &player.platform,
        "g/flag.lua",
        "kind('flag', { glyph = 'F' })\non('moved', { onto = 'flag' }, checkpoint)",
    );
    let levels = format!("[[level]]\nid = 'a'\nrules = ['sokoban', 'flag']\nmap = '@F-$.'\n{}", pack("b"));
    player.rewrite("g/p.toml", &levels);
    player.keys("Right Right Right PageDown PageUp");
    assert_eq!((player.place(), &*player.moves()), (("level", "a"), ""));
    player.keys("Z");
    assert!(player.app.model().is_won());
}

#[test]
fn a_tap_on_a_hub_enters_that_entrance_alone_or_says_why_not() {
    let mut player = playing(
        "hub = 'map'\n[[pack]]\nfile = 'map.toml'\n[[pack]]\nfile = 'p.toml'\n[level.c]\nneeds = 'a'",
    );
    let hub = HUB.replace("?@a-B-c", "?-@b-a-B-c") + "\nb = { kind = 'entrance', level = 'b' }";
    player.size = (900, 600);
    player.rewrite("g/map.toml", &hub);
    let tap = |player: &mut Player, x| {
        player.stroke(FINGER, player.cell((x, 0)), player.cell((x, 0)));
        player.wait(3000);
    };
    tap(&mut player, 9);
    let locked = player.notice().map(str::to_owned);
    assert_eq!((player.place().1, &*player.moves()), ("map", ""));
    player.app.dispatcher.dispatch(Command::Enter(3));
    assert!(locked.is_some() && player.notice() == locked.as_deref(), "{locked:?}");
    for (x, notice, moves) in [(0, "Hello", "l"), (7, "Shut", "lrrrrr")] {
        tap(&mut player, x);
        assert_eq!((player.place().1, player.notice(), &*player.moves()), ("map", Some(notice), moves));
    }
    // The entrance is unsolved, then solved and underfoot, and then solved and far away.
    for cells in [&[5][..], &[5], &[1, 5]] {
        cells.iter().for_each(|&x| tap(&mut player, x));
        assert_eq!(player.place().1, "a", "{cells:?}");
        player.keys("Right Enter");
        assert_eq!(player.place().1, "map");
    }
}

#[test]
fn a_swipe_turns_the_pages_of_a_story_and_only_a_tap_ends_it() {
    let mut player = playing("[[pack]]\nfile = 'p.toml'\nbefore = ['One', 'Two']");
    player.app.set_device(crate::controls::Device::Touch);
    let first = player.wait(0);
    for _ in 0..3 {
        player.stroke(FINGER, (100, 300), (100, 100));
    }
    assert!(player.wait(0) != first && player.place().0 == "story");
    player.stroke(FINGER, (100, 100), (100, 300));
    assert!(player.wait(0) == first);
    player.stroke(FINGER, (100, 100), (100, 100));
    player.stroke(FINGER, (100, 100), (100, 100));
    assert_eq!((player.place().0, &*player.moves()), ("level", ""));
}

#[test]
fn progress_follows_the_id_through_a_new_version_in_another_place() {
    let manifest = "id = 'test'\nunlock = 'in order'\n[[pack]]\nfile = 'p.toml'";
    let mut player = playing(&manifest[12..]);
    player.keys("Right Enter Right");
    let platform = player.platform.clone();
    drop(player);
    let edited = pack("a b c").replacen("@$.", ".$-@", 1).replace("Title a", "New");
    for (id, standing, place, moves) in
        [("test", Standing::Solved, "b", "R"), ("other", Standing::Open, "a", "")]
    {
        let files = [("game/game.toml", manifest.replace("test", id)), ("game/p.toml", edited.clone())];
        let archive = Archive(files.map(|(path, text)| (path.into(), text.into())).into());
        let player =
            Player::new(Launch::new(Library::packed(platform.ports().files, archive).unwrap()), &platform);
        assert_eq!((player.standings()[0], player.place().1, &*player.moves()), (standing, place, moves));
    }
}

#[test]
fn what_is_not_offered_does_nothing() {
    let mut player =
        playing("offer = { hints = false, warnings = false, verdicts = true }\n[[pack]]\nfile = 'p.toml'");
    while player.platform.jobs.run() | player.app.tick(player.now) {
        player.app.take_events();
    }
    assert!(player.app.dispatcher.model.advisor.best().is_some());
    let before = player.wait(0);
    for action in
        [Action::Ask(Request::Hint), Action::Ask(Request::Play), Action::Edit, Action::ToggleWarnings]
    {
        assert_eq!(player.app.dispatcher.screens.drawn.area_of(Target::Button(action)), None);
        player.app.at(player.now).perform(action);
        assert!(player.wait(1000) == before, "{action:?}");
    }
    player.keys("F5 F5");
    player.wait(3000);
    assert!(!player.app.dispatcher.model.play().hinted);
}

#[test]
fn a_manifest_reloads_and_a_broken_one_leaves_the_last_good_one_running() {
    let mut player = playing("title = 'Old'\n[[pack]]\nfile = 'p.toml'");
    player.keys("PageDown Right");
    player.rewrite("g/game.toml", "id = 'test'\ntitel = 'New'");
    let problem = player.app.dispatcher.model.playlist.problem().map(Problem::headline);
    assert_eq!(
        (problem.as_deref(), player.app.game_title().as_deref()),
        (Some("g/game.toml:2: unknown key `titel`"), Some("Old"))
    );

    save(&player.platform, "g/es.toml", "New = 'Nuevo'\n'Title b' = 'Be'");
    let text = "id = 'test'\ntitle = 'New'\ntranslations.es = 'es.toml'\n[[pack]]\nfile = 'map.toml'\n[[pack]]\nfile = 'p.toml'\ntheme.background = 'red'";
    player.rewrite("g/game.toml", text);
    assert_eq!(
        (player.app.dispatcher.model.playlist.problem(), &*player.moves(), player.app.level_index()),
        (None, "R", 2)
    );
    assert!(matches!(player.wait(0)[..3], [240..=255, 0..16, 0..16]));
    player.set(Settings { language: Language::parse("es"), ..Settings::default() });
    assert_eq!((player.app.game_title().unwrap(), player.app.title()), ("Nuevo".into(), "Be".into()));
}

#[test]
fn a_games_faults_have_their_file_and_line() {
    let cases = [
        ("logo = 'a.png'", "g/game.toml:2: there is no file `a.png` in the game's folder"),
        ("logo = '../a.png'", "g/game.toml:2: `../a.png` is not a path down from the game's folder"),
        (
            "theme.font = 'p.toml'",
            "g/game.toml:2: cannot use `p.toml` as a font: it is no TrueType or OpenType file",
        ),
        (
            "theme.music = 'p.toml'",
            "g/game.toml:2: cannot use `p.toml` as music: it is neither a WAV nor an Ogg file",
        ),
        ("theme.sounds.wim = 'a.wav'", "g/game.toml:2: there is no sound `wim` to replace"),
        ("theme.sounds.win = { style = 'brd', seed = 1 }", "g/game.toml:2: unknown sound style `brd`"),
        ("finale = 'z'", "g/game.toml:2: the game has no level with the id `z`"),
        ("[[pack]]\nfile = 'none.toml'", "g/game.toml:3: there is no file `none.toml` in the game's folder"),
        ("[[pack]]\nfile = 'twin.toml'", "g/p.toml:4: the id `a` is taken by the level at twin.toml:4"),
        ("[[pack]]\nfile = 'stray.toml'", "g/stray.toml:6: the game has no level with the id `d`"),
        ("[[pack]]\nfile = 'own.toml'", "g/own.lua:2: the game has no level with the id `e`"),
        ("level.b.needs = 'c'\nlevel.c.needs = 'b'", "g/p.toml:8: this level can never be reached"),
    ];
    for (lines, expected) in cases {
        let platform = platform(&format!("{lines}\n[[pack]]\nfile = 'p.toml'"));
        save(&platform, "g/twin.toml", &pack("a"));
        save(&platform, "g/stray.toml", &HUB.replacen("'c'", "'d'", 1));
        save(&platform, "g/own.toml", "rules = ['sokoban', 'own']\nmap = '@$.'");
        save(&platform, "g/own.lua", "-- enter('no')\non('action', function() enter('a') enter('e') end)");
        let library = launch(&platform, "g").library;
        let mods = library.mod_files();
        library.levels().iter().for_each(|level| drop(crate::game::Game::new(level, &mods)));
        assert_eq!(library.audit(&mods).first().map(Problem::headline).as_deref(), Some(expected));
    }
}

#[test]
fn the_built_in_game_is_sound_and_wholly_translated() {
    let library = Library::builtin(MemoryPlatform::default().ports().files);
    assert_eq!(library.audit(&library.mod_files()), []);
    let (campaign, levels) = (library.campaign(), library.levels());
    let pages = campaign
        .manifest
        .all_terms()
        .flat_map(|terms| [&terms.before, &terms.after])
        .chain([&campaign.manifest.ending])
        .flatten();
    let of_levels = levels.iter().flat_map(|level| [&level.description.title, &level.description.notes]);
    let mut texts: Vec<_> = of_levels
        .chain(pages.map(|page| &page.text))
        .chain([&campaign.manifest.about, &campaign.manifest.credits])
        .cloned()
        .collect();
    texts.extend(library.packs().map(|(title, _)| title));
    for translation in &campaign.translations.all {
        let missing = texts.iter().filter(|text| !text.is_empty() && !translation.texts.contains_key(*text));
        assert_eq!(missing.collect::<Vec<_>>(), [""; 0], "{:?}", translation.language);
    }
}

#[test]
fn a_level_that_was_begun_stays_open_in_a_version_that_would_lock_it() {
    let mut player = playing("[[pack]]\nfile = 'p.toml'");
    player.keys("PageDown PageDown Right");
    let platform = player.platform.clone();
    drop(player);
    save(&platform, "g/game.toml", "id = 'test'\nunlock = 'in order'\n[[pack]]\nfile = 'p.toml'");
    let player = Player::new(launch(&platform, "g"), &platform);
    assert_eq!(
        (player.standings(), &*player.moves()),
        (vec![Standing::Open, Standing::Locked, Standing::Open], "R")
    );
}

#[test]
fn each_built_in_level_states_its_idea_and_each_rule_is_first_met_in_a_short_one() {
    let mut met = vec!["sokoban".to_owned()];
    for pack in crate::level::builtin() {
        let is_extra = pack.levels[0].origin.source.path.ends_with("6-tour.toml");
        assert!(is_extra || pack.levels[0].par <= Some(10), "{}", pack.title);
        for level in &pack.levels {
            let (id, text) = (level.id.as_ref().unwrap(), &level.origin.source.text);
            let above = text.split(&format!("\n[[level]]\nid = \"{id}\"")).next().unwrap();
            assert!(above.lines().last().unwrap().starts_with("# "), "{id} states no idea");
            for rule in level
                .puzzle
                .rules
                .iter()
                .filter(|rule| !met.contains(&rule.name))
                .cloned()
                .collect::<Vec<_>>()
            {
                assert!(!is_extra && level.par <= Some(10), "{} is first met in {id}", rule.name);
                met.push(rule.name);
            }
        }
    }
}

#[test]
fn the_help_has_every_rule_in_every_language() {
    let library = Library::builtin(MemoryPlatform::default().ports().files);
    crate::language::use_translations(library.campaign().translations.clone());
    let mods = library.mod_files();
    let own = library.levels().into_iter().flat_map(|level| level.puzzle.rules.clone()).map(|rule| rule.name);
    let file = &library.campaign().manifest.source.path;
    for name in own
        .chain(crate::rules::ModFiles::bundled_only().names(file))
        .collect::<std::collections::BTreeSet<_>>()
    {
        let rule = crate::rules::Listing::rule_of(&name, &mods, file).unwrap();
        for language in ["es", "de"] {
            crate::language::prefer(Vec::from_iter(Language::parse(language)));
            assert_ne!(crate::language::translated(&rule), rule, "{language:?}");
        }
    }
}

#[test]
fn a_key_is_changed_in_the_game_and_the_rest_of_the_file_is_kept() {
    let mut player = playing("[[pack]]\nfile = 'p.toml'");
    save(&player.platform, "keys.toml", "# Mine\nundo = ['U', 'J']\n");
    player.app.at(player.now).dispatch(MenuId::Keys);
    player.keys("Up Up Down Down Down Down Down Down Enter Shift J Escape PageDown J");
    let text = String::from_utf8(player.platform.files.read("keys.toml".as_ref(), 99).unwrap()).unwrap();
    assert_eq!((&*text, &*player.moves()), ("# Mine\nundo = [\"U\"]\nright = \"J\"\n", "R"));
}

#[test]
fn the_hero_shows_how_the_game_stands_and_undo_takes_that_back() {
    let mut player = Player::of(&[("sokoban lasers", "L---/-@$.")]);
    let mut faces = Vec::new();
    for keys in ["", "Left", "Right", "Right", "Z Z Z Up", "Z"] {
        player.keys(keys);
        let sprites = &player.app.dispatcher.model.play().scene().unwrap().sprites;
        faces.push(
            sprites
                .iter()
                .find(|sprite| sprite.look.has(crate::rules::look::Features::MOOD))
                .unwrap()
                .look
                .clone(),
        );
    }
    assert_eq!(faces[..5].iter().collect::<std::collections::HashSet<_>>().len(), 5);
    assert_eq!(faces[0], faces[5]);
}

#[test]
fn a_manifest_or_its_texts_that_are_not_utf8_are_an_error_at_the_line() {
    let platform = platform("translations.es = 'es.toml'\n[[pack]]\nfile = 'p.toml'");
    let files = platform.ports().files;
    let open = || Library::open(files.clone(), "g".as_ref(), None);
    files.write("g/es.toml".as_ref(), b"a = 'b'\nSir = 'Se\xf1or'").unwrap();
    assert!(open().unwrap().faults()[0].headline().ends_with("es.toml:2: the file is not UTF-8"));
    files.write("g/game.toml".as_ref(), b"id = 'test'\n\ntitle = 'Se\xf1or'").unwrap();
    assert!(open().err().unwrap().headline().ends_with("game.toml:3: the file is not UTF-8"));
}
