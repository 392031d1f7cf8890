//! The health board.

use super::*;
use crate::controls::Editing;
use crate::solve::Health::{self, *};

const PLAIN: &str = "-- No rule yet.\n";
const NO_PUSHING: &str = "mod('tweak', { needs = 'sokoban' })\nrule '[ > player | box ] -> cancel'\n";
const DETOUR: &str =
    "[[level]]\nrules = ['sokoban']\nmap = '''\n@-$.\n----\n'''\npar = 4\nsolution = 'druR'\n";

fn open(text: &str) -> Player {
    let platform = MemoryPlatform::default();
    save(&platform, "a.toml", text);
    save(&platform, "tweak.lua", PLAIN);
    let mut player = Player::new(launch(&platform, "a.toml"), &platform);
    player.size = (960, 600);
    player
}

fn level(rules: &str, map: &str, rest: &str) -> String {
    format!("[[level]]\nrules = [{rules}]\nmap = '{map}'\n{rest}\n")
}

fn healths(player: &Player) -> Vec<Option<Health>> {
    player.app.model().health.reports().iter().map(|report| report.health()).collect()
}

fn shows(player: &mut Player, text: &str) -> bool {
    player.wait(0);
    player.app.dispatcher.screens.drawn.texts.iter().any(|drawn| drawn.text.contains(text))
}

fn run_one_job(player: &mut Player) {
    assert!(player.platform.jobs.work());
    player.app.tick(player.now);
}

fn file(player: &Player) -> String {
    String::from_utf8(player.platform.files.read("a.toml".as_ref(), u64::MAX).unwrap()).unwrap()
}

#[test]
fn nothing_runs_until_the_board_opens_and_broken_solutions_are_searched_first() {
    let mut player = open(
        &[
            level("'sokoban'", "@$.", "par = 1\nsolution = 'R'\nintent = [{ thing = 'box' }]"),
            DETOUR.into(),
            level("'sokoban'", "@$-.", "par = 1\nsolution = 'R'"),
            level("'sokoban'", "@.$", "intent = [{ thing = 'box' }]"),
            level("'sokoban'", "@$.", "solution = 'R'\nintent = [{ thing = 'box', at_least = 2 }]"),
        ]
        .concat(),
    );
    assert!(!player.platform.jobs.work());
    player.keys("Ctrl+H");
    run_one_job(&mut player);
    assert!(shows(&mut player, "Solution fails") && healths(&player) == [None; 5]);
    run_one_job(&mut player);
    assert_eq!(healths(&player), [None, None, Some(Changed), None, None]);
    player.finish_work();
    assert_eq!(healths(&player), [Intact, Shortcut, Changed, Unsolvable, Intact].map(Some));
    for text in ["Par 4 → 2", "Par 1 → 2", "Intent holds", "Intent fails", "Broken: 4", "5 of 5"] {
        assert!(shows(&mut player, text), "{text}");
    }
    assert_eq!(player.app.deadline(player.now), None);
}

#[test]
fn a_save_checks_only_the_levels_that_it_touches() {
    let rest = "par = 1\nsolution = 'R'";
    let text = level("'sokoban'", "@$.", rest) + &level("'sokoban', 'tweak'", "@$.", rest);
    let mut player = open(&text);
    player.keys("Ctrl+H Escape");
    player.finish_work();
    assert!(player.app.watched_paths().iter().any(|path| path.ends_with("tweak.lua")));

    save(&player.platform, "tweak.lua", NO_PUSHING);
    assert!(player.app.is_stale());
    player.app.reload();
    assert_eq!(healths(&player), [Some(Intact), None]);
    player.finish_work();
    assert_eq!(healths(&player), [Some(Intact), Some(Unsolvable)]);

    player.keys("Ctrl+H");
    save(&player.platform, "a.toml", &format!("# A comment\n{text}"));
    player.app.reload();
    assert!(!player.platform.jobs.work() && player.app.screen() == ScreenName::Health);

    save(&player.platform, "tweak.lua", "oops(");
    player.app.reload();
    player.finish_work();
    assert!(shows(&mut player, "tweak.lua:1"));
    save(&player.platform, "tweak.lua", PLAIN);
    save(&player.platform, "a.toml", &text.replacen("@$.", "@-$.", 1));
    player.app.reload();
    player.finish_work();
    assert_eq!(healths(&player), [Some(Changed), Some(Intact)]);
}

#[test]
fn a_shortcut_is_played_beside_the_stored_solution_and_can_be_kept_and_undone() {
    let text = level("'sokoban'", "@$.", "par = 1\nsolution = 'R'") + DETOUR;
    let mut player = open(&text);
    player.keys("Ctrl+H");
    player.finish_work();
    player.click(Target::Item(0));
    assert!(shows(&mut player, "Stored solution. Moves: 4") && shows(&mut player, "found. Moves: 2"));
    let start = player.wait(0);
    player.wait(800);
    assert!(player.wait(500) != start);

    player.click(Target::Button(Action::Editing(Editing::KeepSolution)));
    player.finish_work();
    assert!(file(&player).contains("par = 2") && file(&player).contains("rR"), "{}", file(&player));
    assert_eq!(healths(&player), [Some(Intact); 2]);
    player.keys("Ctrl+Z");
    player.finish_work();
    assert_eq!((file(&player), healths(&player)[1]), (text, Some(Shortcut)));
    for size in [(1, 1), (90, 70), (360, 640)] {
        player.size = size;
        player.keys("Escape Down Enter");
    }
    player.keys("Escape Escape");
    assert_eq!(player.app.screen(), ScreenName::Level);
}

#[test]
fn exports_have_no_board() {
    let platform = MemoryPlatform::default();
    save(&platform, "a.toml", DETOUR);
    for edition in [Edition::Program, Edition::Page] {
        let mut player = Player::new(Launch { edition, ..launch(&platform, "a.toml") }, &platform);
        player.keys("Ctrl+H");
        assert_eq!(player.app.screen(), ScreenName::Level);
    }
}
