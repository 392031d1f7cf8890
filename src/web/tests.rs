use super::*;

fn player(level: &str) -> Player {
    game("test", level)
}

fn game(id: &str, level: &str) -> Player {
    let manifest = format!("id = '{id}'\n[[pack]]\nfile = 'a.toml'");
    let files = [("game/game.toml", manifest.as_str()), ("game/a.toml", level)];
    Player::open(&Archive(files.map(|(path, text)| (path.into(), text.into())).into()).to_bytes().unwrap())
        .unwrap()
}

fn call(player: &mut Player, call: Value) -> Value {
    player.call(call.to_string().as_bytes()).unwrap()
}

fn start(player: &mut Player, saved: &Value) -> Value {
    call(player, json!({ "Start": { "saved": saved, "languages": ["en"], "level": 1 } }))
}

fn key(player: &mut Player, label: &str) -> Value {
    let reply = call(player, json!({ "Tell": { "Key": { "label": label, "ctrl": false, "shift": false } } }));
    call(player, json!({ "Tell": "ReleaseKey" }));
    reply
}

fn last_event(player: &mut Player) -> Value {
    let frame = call(player, json!({ "Draw": { "width": 320, "height": 240, "scale": 1 } }));
    frame["events"].as_array().unwrap().last().unwrap().clone()
}

#[test]
fn a_search_and_its_answer_travel_as_text() {
    for (level, first) in [("map = '-@-$-.'", "Left"), ("rules = ['tilt']\nmap = '.-o-'", "Right")] {
        let (mut page, mut worker) = (player(level), player(level));
        let mut reply = start(&mut page, &Value::Null);
        let mut settle = |page: &mut Player, mut reply: Value| {
            while !reply["search"].is_null() {
                let outcome = call(&mut worker, json!({ "Search": reply["search"] }));
                assert!(outcome["Ok"].is_object(), "{outcome}");
                reply = call(page, json!({ "Tell": { "Answer": [reply["wanted"], outcome] } }));
            }
        };
        settle(&mut page, reply);
        assert_eq!(last_event(&mut page)["verdict"], "solved");
        reply = key(&mut page, first);
        settle(&mut page, reply);
        key(&mut page, "P");
        assert_eq!(last_event(&mut page)["moves"], 2, "{level}");
    }
}

/// Makes some moves, and gives the text that is then stored.
fn play(page: &mut Player, keys: &str) -> Value {
    let mut saved = Value::Null;
    for label in keys.split(' ') {
        let reply = key(page, label);
        if reply["saved"].is_string() {
            saved = reply["saved"].clone();
        }
    }
    Some(call(page, json!({ "Tell": "Hidden" }))["saved"].clone()).filter(Value::is_string).unwrap_or(saved)
}

fn moves_in(page: &mut Player, level: usize) -> Value {
    call(page, json!({ "Tell": { "Level": level } }));
    last_event(page)["moves"].clone()
}

fn won_puzzles(saved: &Value) -> usize {
    serde_json::from_str::<Value>(saved.as_str().unwrap()).unwrap()[1]["wins"].as_array().unwrap().len()
}

/// An exported pack whose id is made of its maps, opened for the first time.
fn pack(maps: &[&str], earlier: &[&Value]) -> Player {
    let levels: String = maps.iter().map(|map| format!("[[level]]\nmap = '{map}'\n")).collect();
    let mut page = game(&crate::app::carry_over::pack_id(&levels), &levels);
    call(&mut page, json!({ "Start": { "earlier": earlier, "languages": ["en"], "level": 1 } }));
    page
}

#[test]
fn progress_comes_back_a_damaged_text_is_reported_and_a_newer_one_is_not_replaced() {
    let mut page = player("map = '@$--.'");
    start(&mut page, &Value::Null);
    let saved = play(&mut page, "Right");
    for (saved, moves, is_damaged, is_saving) in [
        (saved, 1, false, true),
        (json!("[3, {}]"), 0, false, false),
        (json!("{"), 0, true, true),
        (json!("[1, {}]"), 0, true, true),
        (json!("[2, {}]"), 0, true, true),
    ] {
        let mut page = player("map = '@$--.'");
        assert_eq!(start(&mut page, &saved)["isDamaged"], is_damaged, "{saved}");
        assert_eq!(last_event(&mut page)["moves"], moves);
        assert_eq!(play(&mut page, "Right").is_string(), is_saving, "{saved}");
    }
}

#[test]
fn two_tabs_that_save_at_once_end_with_both_wins_and_both_plays() {
    let maps = ["@$.", "@-$.", "@---$.", "@----$."];
    let (mut first, mut second) = (pack(&maps, &[]), pack(&maps, &[]));
    let mut texts = Vec::new();
    for (page, won, begun) in [(&mut first, 1, 3), (&mut second, 2, 4)] {
        moves_in(page, won);
        play(page, "Right Right");
        moves_in(page, begun);
        texts.push(play(page, "Right"));
    }
    let merged = call(&mut first, json!({ "Tell": { "Saved": texts[1] } }))["saved"].clone();
    assert_eq!(won_puzzles(&merged), 2);
    assert_eq!(call(&mut second, json!({ "Tell": { "Saved": merged } }))["saved"], Value::Null);
    let mut later = pack(&maps, &[&play(&mut second, "Right")]);
    assert_eq!([moves_in(&mut later, 3), moves_in(&mut later, 4)], [1, 2]);
}

#[test]
fn an_edited_pack_continues_its_latest_version_and_another_pack_starts_afresh() {
    let first = play(&mut pack(&["@---$.", "@$."], &[]), "Right");
    let second = play(&mut pack(&["@---$.", "@-$."], &[&first]), "Right");
    for earlier in [[&first, &second], [&second, &first]] {
        assert_eq!(moves_in(&mut pack(&["@$-.", "@---$.", "@$."], &earlier), 2), 2);
        assert_eq!(moves_in(&mut pack(&["@----$.", "@$--."], &earlier), 1), 0);
    }
}

#[test]
fn a_file_adds_its_progress_unless_it_is_of_another_game() {
    let maps = ["@$.", "@-$.", "@---$."];
    let mut page = pack(&maps, &[]);
    play(&mut page, "Right");
    moves_in(&mut page, 3);
    let file = play(&mut page, "Right Right Left");
    let other = play(&mut pack(&["@----$."], &[]), "Right");
    for (file, wins, moves) in [(file, 2, 3), (other, 1, 0), (json!("rubbish"), 1, 0)] {
        let mut page = pack(&maps, &[]);
        moves_in(&mut page, 2);
        play(&mut page, "Right Right");
        let saved = call(&mut page, json!({ "Reopen": { "file": file } }))["saved"].clone();
        assert_eq!((won_puzzles(&saved), moves_in(&mut page, 3)), (wins, json!(moves)));
    }
}
