use super::*;
use crate::level::Standing;

fn read(text: &str) -> Result<Manifest, Problem> {
    Manifest::read(&Source::new("game.toml", text.replace('/', "\n")))
}

/// Two packs of three levels, `a` to `f`.
fn stops() -> Vec<Stop<'static>> {
    ["a", "b", "c", "d", "e", "f"]
        .into_iter()
        .zip(0..)
        .map(|(id, at)| Stop { pack: at / 3, id: Some(id) })
        .collect()
}

fn game(top: &str, second: &str) -> Manifest {
    read(&format!("id = 'xy'/{top}/[[pack]]/file = '1'/[[pack]]/file = '2'/{second}")).unwrap()
}

#[test]
fn levels_open_by_order_skips_and_needs() {
    for (top, second, solved, open) in [
        ("", "", "", "abcdef"),
        ("unlock = 'in order'", "", "", "a"),
        ("unlock = 'in order'", "", "abc", "d"),
        ("unlock = 'in order'/skips = 1", "", "b", "ac"),
        ("unlock = 'in order'", "unlock = 'open'", "", "adef"),
        ("unlock = 'in order'", "needs = 'a'", "a", "bd"),
        ("unlock = 'in order'/hub = 'a'", "", "", "ab"),
        ("", "needs = ['a', 'b', 'c']/needed = 2", "ac", "bdef"),
        ("", "needs = ['a', 'b']/[level.b]/needs = 'c'", "a", "c"),
    ] {
        let solved: Vec<_> = stops().iter().map(|stop| solved.contains(stop.id.unwrap())).collect();
        let standings = game(top, second).standings(&stops(), &solved);
        let ids =
            stops().into_iter().zip(standings).filter(|it| it.1 == Standing::Open).map(|it| it.0.id.unwrap());
        assert_eq!(ids.collect::<String>(), open, "{top} {second}");
    }
}

#[test]
fn a_circle_of_needs_or_a_need_of_the_hub_cannot_be_reached() {
    assert_eq!(game("", "[level.a]/needs = 'b'/[level.b]/needs = 'a'").unreachable(&stops()), [0, 1]);
    assert_eq!(game("hub = 'a'", "needs = 'a'").unreachable(&stops()), [3, 4, 5]);
    assert_eq!(game("unlock = 'in order'", "[level.e]/needs = 'f'").unreachable(&stops()), [4, 5]);
    assert!(game("unlock = 'in order'/skips = 1", "[level.e]/needs = 'f'").unreachable(&stops()).is_empty());
}

#[test]
fn a_story_between_packs_is_told_before_the_next_or_with_the_ending() {
    let game = read("id = 'xy'/ending = 'D'/[[pack]]/story = 'A'/[[pack]]/file = '1'/before = ['B']/[[pack]]/story = { text = 'C' }").unwrap();
    let told = |story: &Story| story.iter().map(|page| &*page.text).collect::<String>();
    assert_eq!((&*told(&game.packs[0].terms.before), &*told(&game.ending)), ("AB", "CD"));
}

#[test]
fn mistakes_are_named_with_their_lines() {
    for (text, line, words) in [
        ("title = 'A'", 1, "needs an `id`"),
        ("id = 'a b'", 1, "letters, digits"),
        ("id = 'xy'", 1, "at least one pack"),
        ("id = 'xy'/[[pack]]/fiel = 'a'", 3, "did you mean `file`"),
        ("id = 'xy'/[[pack]]/file = 'a'/title = 'A'", 4, "above the first"),
        ("id = 'xy'/[[pack]]/file = 'a'/[[pack]]/file = 'a'", 5, "already"),
        ("id = 'xy'/skips = 2", 2, "needs unlock"),
        ("id = 'xy'/[theme]/wall = 'wall.jpg'", 3, ".png"),
        ("id = 'xy'/[theme.sounds]/win = 3", 3, "or { style = "),
        ("id = 'xy'/[theme.sounds]/win = { style = 'bird' }", 3, "seed = 1 }"),
        ("id = 'xy'/[theme.sounds]/win = { style = 'bird', sed = 1 }", 3, "did you mean `seed`"),
        ("id = 'xy'/[theme.sounds.win]/style = 'bird'/seed = -1", 4, "from 0 to 4294967295"),
        ("id = 'xy'/translations.french = 'a.toml'", 2, "not a language tag"),
        ("id = 'xy'/language = 'pt_BR'", 2, "did you mean `pt-BR`"),
        ("id = 'xy'/[translations]/fr = 'a'/FR = 'b'", 4, "already"),
        ("id = 'xy'/translations.fr = 'a.ftl'", 2, "interface = "),
        ("id = 'xy'/[translations.fr]/text = 'a'", 3, "did you mean `texts`"),
        ("id = 'xy'/[show]/counters = [/'moves',/'redo']", 5, "choose from moves, pushes"),
        ("id = 'xy'/[show]/buttons = false", 3, "a list such as"),
        ("id = 'xy'/[show]/badge = []", 3, "did you mean `badges`"),
        ("id = 'xy'/ending = 3", 2, "text in quotes"),
    ] {
        let problem = read(text).unwrap_err();
        assert!(problem.line() == Some(line) && problem.to_string().contains(words), "{text}: {problem}");
    }
}

#[test]
fn the_schema_has_every_key() {
    let schema: serde_json::Value =
        serde_json::from_str(include_str!("../../../template/game.schema.json")).unwrap();
    for (key, parts) in show::LISTS {
        let names: Vec<_> = parts.iter().map(|&(name, _)| name).collect();
        assert_eq!(
            schema["properties"]["show"]["properties"][key]["items"]["enum"],
            serde_json::json!(names)
        );
    }
    for (table, keys) in [
        ("", read::GAME_KEYS),
        ("/definitions/pack", read::PACK_KEYS),
        ("/definitions/level", read::LEVEL_KEYS),
        ("/definitions/theme", read::THEME_KEYS),
        ("/definitions/translation", read::TRANSLATION_KEYS),
        ("/properties/offer", read::OFFER_KEYS),
    ] {
        let mut keys: Vec<_> = keys.split(' ').collect();
        keys.sort_unstable();
        assert_eq!(
            Vec::from_iter(schema.pointer(table).unwrap()["properties"].as_object().unwrap().keys()),
            keys
        );
    }
}
