//! What is heard: seeded sounds, and the sounds that mods and manifests bind to events.

use super::*;
use crate::game::testing::modded;

/// A game of one level under `sokoban`, `ice` and a mod, with some lines for its manifest.
fn platform(map: &str, lua: &str, manifest: &str) -> MemoryPlatform {
    let platform = MemoryPlatform::default();
    save(&platform, "g/game.toml", &format!("id = 'test'\n{manifest}\n[[pack]]\nfile = 'p.toml'"));
    let map = map.replace('/', "\n");
    save(&platform, "g/p.toml", &format!("id = 'a'\nrules = ['sokoban', 'ice', 'm']\nmap = {map:?}"));
    save(&platform, "g/m.lua", lua);
    platform
}

fn playing(map: &str, lua: &str, manifest: &str) -> Player {
    let platform = platform(map, lua, manifest);
    Player::new(launch(&platform, "g"), &platform)
}

/// The sounds of each key, with ` / ` between keys.
fn heard(player: &mut Player, keys: &str) -> String {
    let of_key = |key| {
        player.keys(key);
        player.wait(0);
        let sounds: Vec<_> = player.app.take_sounds().iter().map(|(_, sound)| sound.to_string()).collect();
        sounds.join(", ")
    };
    keys.split(' ').map(of_key).collect::<Vec<_>>().join(" / ")
}

#[test]
fn a_bound_sound_plays_for_its_event_alone() {
    const SWAP: &str = "kind('coin') kind('dust') on('action', function() \
        local coin = find('coin') if coin then coin:remove() else spawn('coin', cell(0, 0)) end end)";
    for (map, lua, keys, expected) in [
        ("@-$-.", "sound_on('moved', { thing = 'box' }, 'blip', 1)", "Right Right", "step / push, blip 1"),
        ("@$--.", "sound_on('moved', { thing = 'solid' }, audio('blip', 1))", "Right", "push, blip 1"),
        ("@$--.", "sound_on('moved', 'warp') sound_on('moved', nil, 'warp')", "Right", "push, warp"),
        (
            "@-$./----",
            "sound_on('moved', { dir = UP }, 'jump', 1) sound_on('moved', { dir = { LEFT, RIGHT } }, 'blip', 2)",
            "Down Up Right",
            "step / step, jump 1 / step, blip 2",
        ),
        (
            "@$#.",
            "sound_on('blocked', { thing = 'box', dir = RIGHT }, 'hurt', 3)",
            "Right Up",
            "bump, hurt 3 / bump",
        ),
        ("@$~#.", "sound_on('blocked', { thing = 'box' }, 'hurt', 3)", "Right", "push, hurt 3"),
        ("@$~-.", "sound_on('moved', { thing = 'box' }, 'bird', 1)", "Right", "push, bird 1, slide, bird 1"),
        (
            "@$-.",
            &format!(
                "{SWAP} sound_on('spawned', {{ thing = 'coin' }}, 'powerup', 1) \
                 sound_on('removed', {{ thing = 'coin' }}, 'pickup', 2) sound_on('removed', {{ thing = 'dust' }}, 'eat')"
            ),
            "Space Space",
            "powerup 1 / pickup 2",
        ),
        (
            "@$-.",
            "on('moved', { thing = 'box' }, function() sound('blast', 7.0) end)",
            "Right",
            "push, blast 7",
        ),
        (
            "@$-.",
            "sound_on('undo', 'blip', 1) sound_on('restart', 'blip', 2)",
            "z Right z Right r",
            " / push / blip 1 / push / blip 2",
        ),
        (
            "@-$.",
            "sound_on('step', false) sound_on('bump', 'hurt', 1) sound_on('push', 'push', 2) sound_on('win', 'bird', 3)",
            "Left Right Right",
            "hurt 1 /  / push 2, bird 3",
        ),
        (
            "@-$.",
            "on('action', function() message('Hello') end) sound_on('message', 'blip', 1) sound_on('message_closed', 'blip', 2)",
            "Space Right Left",
            "blip 1 / blip 2, step / step",
        ),
    ] {
        assert_eq!(heard(&mut playing(map, lua, ""), keys), expected, "{lua}");
    }
}

#[test]
fn a_moves_sound_starts_with_it_and_sounds_leave_the_animation_as_it_is() {
    let frames = |lua| {
        let mut player = playing("@$~~~.", lua, "");
        player.keys("Right");
        let frames = [0, 120, 80, 200].map(|millis| player.wait(millis));
        (frames, player.app.take_sounds())
    };
    let (bound, sounds) = frames("sound_on('moved', 'step') sound_on('push', false) sound_on('win', false)");
    assert!(bound == frames("").0);
    assert_eq!((sounds[0].0.as_millis(), sounds[0].1.to_string()), (0, "step".into()));
}

#[test]
fn screens_have_sounds_unless_muted() {
    let lua = "for seed, event in ipairs({ 'title', 'title_closed', 'start', 'message', 'message_closed', 'ending', 'undo' }) do \
        sound_on(event, 'blip', seed) end";
    let platform = platform("@$.", lua, "level.a.before = ['One', 'Two']");
    let mut player = Player::new(Launch { shows_title: true, ..launch(&platform, "g") }, &platform);
    let expected = "blip 1, blip 2, blip 3, blip 4 / blip 5, blip 4 / blip 5 / push, win";
    assert_eq!(heard(&mut player, "Enter Enter Enter Right"), expected);
    player.set(Settings { muted: true, ..player.app.dispatcher.model.profile.settings() });
    assert_eq!(heard(&mut player, "z Right"), " / ");
    player.set(Settings { muted: false, ..player.app.dispatcher.model.profile.settings() });
    player.wait(5_000);
    assert_eq!(player.app.take_sounds()[0].1.to_string(), "blip 6");
}

#[test]
fn a_manifest_replaces_the_built_in_sounds_that_mods_leave() {
    let theme = "theme.sounds = { step = '', push = { style = 'push', seed = 4 }, bump = { style = 'hurt', seed = 1 } }";
    let mut player = playing("@-$-.", "sound_on('bump', 'blip', 9)", theme);
    assert_eq!(heard(&mut player, "Left Right Right"), "blip 9 /  / push 4");
}

#[test]
fn bound_sounds_keep_the_rules_plain() {
    let game = modded("@$-.", &["sokoban"], "sound_on('moved', { thing = 'box' }, 'push', 1)").unwrap();
    assert!(game.engine().book().is_declarative && crate::solve::is_classic(&game));
}

#[test]
fn a_mistake_in_a_sound_is_explained_at_its_line() {
    for (lua, expected) in [
        ("audio('pikup', 1)", "did you mean `pickup`?"),
        ("audio('pickup')", "put a seed after it"),
        ("audio('pickup', 1.5)", "from 0 to 4294967295, not 1.5"),
        ("audio('pickup', -1)", "not -1"),
        ("audio('pickup', 1 << 32)", "not 4294967296"),
        ("audio('pickup', 0 / 0)", "not NaN"),
        ("on('start', function() sound('pickup') end)", "put a seed after it"),
        ("on('start', function() sound('pickup', 'one') end)", "not a string"),
        ("sound_on('move', 'eat')", "did you mean `moved`?"),
        ("sound_on('moved', { thing = 'bax' }, 'eat')", "did you mean `box`?"),
        ("sound_on('moved', { dir = 'up' }, 'eat')", "a direction such as UP"),
        ("sound_on('moved', { dir = {} }, 'eat')", "a direction such as UP"),
        ("sound_on('removed', { dir = UP }, 'eat')", "has no key `dir`"),
        ("sound_on('moved', { thing = 'box' })", "but got nil"),
        ("sound_on('undo', false)", "no sound of its own"),
    ] {
        let problem = modded("@$-.", &["sokoban"], lua).unwrap_err().to_string();
        assert!(problem.contains(expected) && problem.contains("m.lua:1"), "{problem}");
    }
}
