//! How pattern rules show in the window.

use super::*;
use crate::game::inspection::Line;

/// A box that rolls one cell to the right in each round, and says so at the wall.
const ROLL: &str = "rule('right [ stationary box | no wall ] -> [ > box | ] again')
    rule('late right [ box | wall ] -> message Thud')";

fn open(map: &str, lua: &str) -> Player {
    let platform = MemoryPlatform::default();
    save(&platform, "m.lua", lua);
    save(
        &platform,
        "a.toml",
        &format!("[[level]]\nrules = ['sokoban', 'm.lua']\nmap = '{map}'\n[[level]]\nmap = '@$.'"),
    );
    let player = Player::new(launch(&platform, "a.toml"), &platform);
    assert_eq!(player.app.model().play().problem(), None);
    player
}

/// The columns of the things of a kind in the scene on show.
fn columns(player: &Player, kind: &str) -> Vec<i32> {
    let play = player.app.model().play();
    let world = play.game().unwrap().engine().world();
    let sprites = play.scene().unwrap().sprites.iter();
    let own = sprites.filter(|it| it.thing.is_some_and(|id| world.vocabulary.name(world[id].kind) == kind));
    let mut columns: Vec<_> = own.map(|sprite| sprite.pos.x).collect();
    columns.dedup();
    columns
}

fn notice(player: &Player) -> Option<&str> {
    player.app.model().play().notice()
}

#[test]
fn each_round_shows_the_things_that_were_there_then() {
    let lua = "kind('spark', { glyph = 's' }) turns({ again_seconds = 1 })
        rule('right [ spark | wall ] -> [ | wall ]')
        rule('right [ stationary spark | no wall ] -> [ > spark | ] again')
        rule('right [ action player | ] -> [ player | spark ] again')";
    let mut player = open("#.$@---#", lua);
    player.keys("Enter");
    for (wait, expected) in [(500, &[4][..]), (1_000, &[5]), (1_000, &[6]), (1_000, &[])] {
        player.wait(wait);
        assert_eq!(columns(&player, "spark"), expected);
    }
    player.wait(1_000);
    assert!(!player.app.is_animating());
}

#[test]
fn a_message_waits_for_the_rounds_and_is_not_lost_when_an_input_cuts_them_short() {
    let mut player = open("#.-@$----#", &format!("{ROLL} turns({{ again_seconds = 1 }})"));
    player.keys("Left");
    player.wait(2_500);
    assert_eq!((columns(&player, "box"), notice(&player)), (vec![7], None));
    player.keys("z");
    assert_eq!((columns(&player, "box"), notice(&player)), (vec![4], None));
    player.keys("Left");
    player.wait(4_100);
    assert_eq!((columns(&player, "box"), notice(&player)), (vec![8], Some("Thud")));
    player.keys("z Left Right");
    assert_eq!((columns(&player, "box"), notice(&player)), (vec![8], Some("Thud")));
}

#[test]
fn the_next_level_and_the_clock_wait_for_the_rounds() {
    let mut player = open("#-@$----.#", &format!("{ROLL} turns({{ again_seconds = 1 }})"));
    player.keys("Left");
    player.wait(6_000);
    assert_eq!(player.app.level_index(), 0);
    player.wait(1_000);
    assert_eq!(player.app.level_index(), 1);

    let lua =
        "tick(0.1) on('tick', function() vars.ticks = (vars.ticks or 0) + 1 end) turns({ again_seconds = 1 })
        rule('right [ stationary box | no wall ] -> [ > box | ] again')";
    let mut player = open("#.@$---#", lua);
    let mut ticks_after = |frames| {
        (0..frames).for_each(|_| _ = player.wait(500));
        player.moves().len()
    };
    assert_eq!(ticks_after(5), 1);
    assert!(ticks_after(4) > 5);
}

#[test]
fn the_rules_at_the_start_show_their_rounds_and_then_their_message() {
    let mut player =
        open("#.@$---#", &format!("{ROLL} turns({{ again_seconds = 1, rules_at_start = true }})"));
    assert_eq!((columns(&player, "box"), notice(&player)), (vec![4], None));
    player.wait(3_100);
    assert_eq!((columns(&player, "box"), notice(&player)), (vec![6], Some("Thud")));
}

#[test]
fn a_restart_by_a_rule_moves_nothing() {
    let mut player = open("#@--$.#", "rule('late [ player | box ] -> restart')");
    player.keys("Right Right");
    assert_eq!(columns(&player, "player"), [1]);
    assert!(!player.app.is_animating());
}

#[test]
fn a_rule_has_one_row_in_a_beat_and_its_cells_are_outlined() {
    let map = format!("#@-.{}$#", "a".repeat(100));
    let mut player =
        open(&map, "kind('ash', { glyph = 'a' }) kind('dust', { glyph = 'd' })\nrule('[ ash ] -> [ dust ]')");
    player.keys("F1 Right");
    let inspection = player.app.model().play().inspection(None);
    let notes = inspection.account.unwrap().lines().filter_map(|(_, line)| match line {
        Line::Note(note) if note.text.contains("->") => Some(note.to_string()),
        _ => None,
    });
    assert_eq!(
        notes.collect::<Vec<_>>(),
        ["100× [ ash ] -> [ dust ] at (4,0) (5,0) (6,0) (7,0) (8,0) (9,0) and 94 more  [m.lua:2]"]
    );
    assert_eq!(inspection.fired, (4..104).map(|x| Pos::new(x, 0)).collect::<Vec<_>>());
    player.keys(", , ,");
    assert_eq!(player.app.model().play().inspection(None).fired, []);
}

#[test]
fn a_changed_rule_replays_the_moves_and_a_broken_one_leaves_the_last_good_version() {
    let action = Target::Button(Action::Confirm);
    let mut player = open("#.--@$-#", "");
    player.keys("Left");
    assert_eq!(player.app.dispatcher.screens.drawn.area_of(action), None);
    let pull = "rule('[ < player | box ] -> [ < player | < box ]') rule('[ action player | box ] -> [ player | > box ]')";
    save(&player.platform, "m.lua", pull);
    player.app.reload();
    player.wait(0);
    assert_eq!(columns(&player, "box"), [4]);
    assert!(player.app.dispatcher.screens.drawn.area_of(action).is_some());

    save(&player.platform, "m.lua", "rule('[ bxo ] -> [ ]')");
    player.app.reload();
    player.keys("Left");
    assert_eq!(player.app.model().play().problem().unwrap().marked(), Some(8..11));
    assert_eq!(columns(&player, "box"), [3]);
}
