use super::*;

fn player(level: &str) -> Player {
    let files = [("game/game.toml", "id = 'test'\n[[pack]]\nfile = 'a.toml'"), ("game/a.toml", level)];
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
    call(player, json!({ "Tell": "LetGo" }));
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

#[test]
fn progress_comes_back_and_what_cannot_be_read_is_not_overwritten() {
    let mut page = player("map = '@$--.'");
    start(&mut page, &Value::Null);
    key(&mut page, "Right");
    let saved = call(&mut page, json!({ "Tell": "Hidden" }))["saved"].clone();
    for (saved, moves, is_kept) in [(saved, 1, true), (json!("[2, {}]"), 0, false), (json!("{"), 0, false)] {
        let mut page = player("map = '@$--.'");
        start(&mut page, &saved);
        assert_eq!(last_event(&mut page)["moves"], moves);
        key(&mut page, "Right");
        assert_eq!(call(&mut page, json!({ "Tell": "Hidden" }))["saved"].is_string(), is_kept);
    }
}
