//! Small random mods that between them use the whole API. A new call gets a phrase here.
//!
//! A phrase may hold `<sort>`, which stands for any phrase of that sort. None can fail or count for ever.

use std::collections::BTreeSet;

use crate::world::scramble;

/// What every mod begins with. `kept` and `bag` hold things from `start` on.
const PRELUDE: &str = r#"
local options = mod("generated", { needs = "sokoban", options = { way = { default = DOWN } } })
trait("lit")
kind("card", { fields = { n = 0 }, traits = { <loose> } })
kind("robot", { glyph = "o", traits = { "solid", "controlled", "pushes", <slippery> } })
kind("mat", { glyph = "m" })
glyph("c", "card")
glyph("P", { kind = "card", n = 1 }, "card", { kind = "card", n = 1 })
extend("box", { fields = { n = 0 }, traits = { <slippery> } })
local kept, bag = nil, {}
local function eldest(names)
  local set = {}
  for _, thing in ipairs(all(names)) do set[thing] = true end
  return (next(set))
end
local function here(thing) return thing and thing.cell and thing end
local function hero() return find("player").cell end
<shape>
"#;

/// What a mod tells the solver. A spoilt level stays so, and cannot be won.
const ADVICE: &str = r#"
local function pencil() vars.pencil = not vars.pencil or nil end
<note>
on("moved", <filter>, function(move) if move.dir == <dir> and <moving> then vars.spoilt = true end end)
objective("unspoilt", { test = function() return not vars.spoilt end })
hopeless(function() return vars.spoilt end)
"#;

const PHRASES: &[(&str, &[&str])] = &[
    ("loose", &["", "'pushable'", "'pushable', 'cargo'"]),
    ("slippery", &["", "", "", "'slides'"]),
    (
        "shape",
        &[
            "",
            "",
            "extend('box', { body = 'alike' })",
            "extend(<name>, { fields = { dir = <dir> } }) forbid({ cause = 'push', across = 'dir' })",
            "extend({ 'robot', 'card' }, { body = 'touching' })",
            "extend('player', { leads = 'tail' }) on('start', function() find('player').tail = all(<name>) end)",
            "heights('z') extend(<name>, { fields = { z = 0 } }) extend('player', { fields = { z = 1 } })
             on('try', <filter>, function(move) if <moving> then move.height = 1 - (move.height or 0) end end)",
        ],
    ),
    ("dir", &["UP", "RIGHT", "LEFT", "options.way", "DIRS[2].back", "UP.left", "DOWN.right"]),
    ("name", &["'box'", "'box'", "'card'", "'card'", "{ 'box', 'card' }", "'pushable'"]),
    ("place", &["'mat'", "'goal'", "'card'", "'floor'"]),
    (
        "cell",
        &[
            "hero()",
            "cell(1, 1)",
            "cells()[2]",
            "cell(board.width - 1, board.height - 1)",
            "hero():neighbor(<dir>)",
            "(hero():step(<dir>) or hero())",
            "(vars.mark or cell(0, 0))",
        ],
    ),
    (
        "thing",
        &[
            "kept",
            "(next(bag))",
            "eldest(<name>)",
            "find(<name>)",
            "find(<name>, { n = 1 })",
            "all(<name>, <dir>)[2]",
            "all_with(<name>, <place>)[1]",
            "<cell>:find(<name>)",
            "<cell>:all(<name>)[2]",
            "selected()",
            "vars.held",
            "(vars.list or {})[2]",
            "(<thing> or {}).friend",
            "parts(<thing> or find('player'))[2]",
        ],
    ),
    // A `step` hook cannot ask where a step leads.
    ("fact", &["count(<name>) == 2", "vars.n == 1", "turn.note", "(eldest(<name>) or {}).y == 0"]),
    (
        "test",
        &[
            "(<thing> or {}).n == 1",
            "(<thing> or {}).index == 0",
            "(<thing> or {}).x == 1",
            "(<thing> or {}).y == 2",
            "(<thing> or {}).kind == 'card'",
            "(here(<thing>) or { cell = hero() }).cell:has(<place>)",
            "(here(<thing>) or find('player')):is('lit')",
            "<cell>:has(<name>)",
            "<cell>:walled(<dir>)",
            "hero().x + <dir>.x == hero().y + <dir>.y",
            "<fact>",
            "<fact>",
            "vars.way == <dir>.name",
            "turn.note",
            "not turn.note",
            "has_objective('goals')",
            "joined(<thing> or find('player'), <thing> or find('player'))",
        ],
    ),
    (
        "change",
        &[
            "do local t = here(<thing>) if t then t:go(<dir>) end end",
            "do local t = here(<thing>) if t then t:slide(<dir>) end end",
            "do local t = here(<thing>) if t and t:can(<dir>) then t:teleport(<cell>) end end",
            "do local t = here(<thing>) if t then t:teleport(<cell>) end end",
            "do local a, b = here(<thing>), here(<thing>) if a and b then a:swap(b) end end",
            "<exchange>",
            "do local t = here(<thing>) if t then t:remove() end end",
            "do local t = <thing> if t then t.n = 1 - (t.n or 0) end end",
            "do local t = here(<thing>) if t then t.lit = not t.lit end end",
            "if count('card') < 3 then spawn('card', <cell>, { n = vars.n }) end",
            "vars.n = 1 - (vars.n or 0)",
            "do local a, b = <thing>, <thing> if a and b then join(a, b) end end",
            "do local t = <thing> if t then detach(t) end end",
            "do local t = here(<thing>) if t and not turn.jumped then turn.jumped = true jump(t, <cell>) end end",
            "do local t = here(<thing>) if t and not turn.jumped then turn.jumped = true swing(t, <cell>) end end",
            "do local t = here(<thing>) if t then t.friend = <thing> end end",
            "if count('card') < 3 then vars.held = spawn('card', <cell>) end",
            "vars.held = <thing>",
            "fall(<name>, <dir>)",
            "approach(<name>, 'player', <dir>)",
            "vars.list = all(<name>) end_beat()",
            "vars.mark = <cell>",
            "vars.way = <dir>.name",
            "turn.note = true",
            "pass() sound('step') print(hero()) warn('odd')",
            "message('hello') event('rang') checkpoint() if is_open('a') and not is_solved('a') then enter('a') end",
            "if <test> then <change> end",
        ],
    ),
    (
        "exchange",
        &[
            "do local a, b = table.unpack(all(<name>)) if b then a:swap(b) end end",
            "do local a, b = table.unpack(all('box')) if b then a:swap(b) end end",
            "do local t = find(<name>) if t then local at = t.cell t:remove() spawn(t.kind, at) end end",
        ],
    ),
    (
        "moving",
        &[
            "move.dir == <dir>",
            "move.start == <dir>",
            "move.cause == 'push'",
            "move.leader == <thing>",
            "move.thing == <thing>",
            "move.from:has(<place>)",
            "move.to == <cell>",
            "move.by == <thing>",
            "<test>",
        ],
    ),
    (
        "filter",
        &["{}", "{ thing = <name> }", "{ thing = 'player' }", "{ onto = <place> }", "{ off = <place> }"],
    ),
    (
        "recruiting",
        &[
            "move:veto()",
            "local t = here(<thing>) if t then move:need(t) end",
            "local t = here(<thing>) if t then move:want(t, <dir>) end",
        ],
    ),
    (
        "hook",
        &[
            "on('input', function(dir) if dir == <dir> then <change> end end)",
            "on('action', function() <change> <change> end)",
            "on('action', function() <exchange> end)",
            "on('action', function() <exchange> pass() end)",
            "on('action', { priority = 1 }, function() <change> end)",
            "on('action', function() if not vars.drawn then vars.drawn = math.random(2) <change> end end)",
            "on('click', { onto = 'mat' }, function() <change> end)",
            "on('click', { onto = 'card', free = true }, function() <change> end)",
            "on('right_click', { onto = <name> }, function() <change> end)",
            "on('drag', { off = 'mat', onto = 'floor' }, function(_, dir) if dir == <dir> then <change> end end)",
            "on('choose', { onto = 'mat', values = { 1, 'b' } }, function(_, v) if v == 1 then <change> else <change> end end)",
            "tick(1) on('tick', function() <change> end)",
            "tick(1) on('tick', function() if <test> then <change> end end)",
            "tick(1) on('after', function() <change> end)",
            "action('twist', { key = 'Q' }, function() <change> end)",
            "action('choose', { free = true }, function() <change> end)",
            "on('step', { onto = 'mat' }, function(_, dir) if <fact> then return cell(1, 0), dir end end)",
            "on('step', { onto = 'card' }, function() if <fact> then return false end end)",
            "on('try', <filter>, function(move) if <moving> then <recruiting> end end)",
            "on('moved', <filter>, function(move) if <moving> then <change> end end)",
            "on('moved', { thing = <name> }, function(move) vars.n = move.thing.n end)",
            "on('blocked', { by = <name> }, function(move) if <moving> and not turn.b then turn.b = 1 <change> end end)",
            "on('derive', function() local t = here(<thing>) if t and <test> then grant(t, 'lit') end end)",
            "on('derive', function() if <test> then grant('card', 'solid') grant(<cell>, 'lit') end end)",
            "on('derive', function() if here(kept) then grant(kept, 'lit') end end)",
            "on('derive', function() turn.note = <test> end)",
            "on('rest', function() if not turn.rested then turn.rested = true <change> end end)",
            "on('rest', function() local t = here(<thing>) if t then t:slide(DOWN) end end)",
            "on('after', function() <change> end)",
            "on('after', function() if <test> and <test> and not solved() then lose('lost') end end)",
            "on('after', function() if <test> and <test> and <test> then win() end end)",
            "on('lose', function() return <test> and <test> and 'lost' end)",
            "on('validate', function() if count('wall') > 9 then return 'walled in' end end)",
            "rim({ open = false })",
        ],
    ),
    (
        "start",
        &[
            "",
            "on('start', function() kept = all(<name>)[1] end)",
            "on('start', function() kept = all(<name>)[2] bag[find('box')] = true end)",
            "on('start', function() vars.held = find(<name>) end)",
            "on('start', function() for n, box in ipairs(all('box')) do box.n = n % 2 end end)",
        ],
    ),
    ("choice", &["", "", "selection('robot')", "selection('robot')", "selection('robot', { drives = 'others' })"]),
    (
        "aim",
        &[
            "",
            "objective('aim', { replaces = 'goals', test = function() return (<thing> or {}).cell == cell(2, 2) and <test> end })",
            "objective('aim', { replaces = 'goals', test = function() return (<thing> or {}).cell == cell(0, 1) end })",
            "objective('aim', { test = function() return <test> end })",
            "objective('aim', { replaces = 'goals', cover = 'mat', with = <name>, matching = 'z', waits_for = 'box' })",
            "objective('aim', { replaces = 'goals', clear = 'card' })",
        ],
    ),
    (
        "order",
        &[
            "",
            "",
            "turns({ must_move = true })",
            "turns({ rules_at_start = true, action_key = false })",
            "tick(1)",
            "turns({ order = 'puzzlescript', <style> }) collision_layer({ 'player', 'box', 'robot' }) <push>",
            "turns({ order = 'puzzlescript', <style> }) collision_layer({ 'mat' }) <push>",
        ],
    ),
    ("style", &["", "", "must_move = true", "action_key = false", "rules_at_start = true"]),
    ("push", &["rule('[ > player | box ] -> [ > player | > box ]')"]),
    ("noun", &["box", "box", "card", "cargo", "item"]),
    ("way", &["left", "right", "up", "down"]),
    (
        "rule",
        &[
            "rule('[ < player | box ] -> [ < player | < box ]')",
            "rule('[ > player | item ] -> [ item | player ]')",
            "rule('[ > player | ... | card ] -> [ > player | ... | > card ]')",
            "rule('rigid [ > player ] [ box ] -> [ > player ] [ > box ]')",
            "rule('[ moving player mat ] -> [ moving player moving mat ]')",
            "rule('<way> [ box | no solid ] -> [ | box ]')",
            "rule('<way> [ card | ] -> [ | <way> card ]')",
            "rule('[ stationary box mat ] -> [ <way> box mat ]')",
            "rule('[ action player | <noun> ] -> [ player | ]')",
            "rule('[ action player | box ] -> [ player | > box ]')",
            "rule('[ action player no card ] -> [ player card ]')",
            "rule('[ > player | card ] -> [ > player | box ]')",
            "rule('late [ box | box ] -> [ card | ]')",
            "rule('late [ player card ] -> [ player mat ]')",
            "rule('late [ player | card ] -> [ player | > card ]')",
            "rule('[ card | box ] -> [ | <way> box ] again')",
            "rule('random [ > player | no solid ] -> [ > player | card ]')",
            "rule('[ action player ] [ box ] -> [ player ] [ randomdir box ]')",
            "rule('late [ <noun> mat ] -> <command>')",
            "rule('[ > player | <noun> ] -> <command>')",
            "rule('late [ player mat ] -> checkpoint') rule('late [ player | card ] -> restart')",
            "rule('[ > player | box ] -> cancel', { when = function(_, box) return box.index == 1 end })",
            "rule('[ player card ] -> [ player ]', { when = function(_, card) return card.n == 1 end })",
            "rule('[ > player | card ]', function(_, card) card.n = 1 - card.n end)",
            "rule('late [ box mat ] -> [ box ]', function(box) if box == kept then win() end end)",
        ],
    ),
    (
        "note",
        &[
            "on('right_click', { onto = 'mat', note = true }, pencil)",
            "on('click', { onto = 'mat', note = true }, pencil)",
            "on('choose', { onto = 'mat', values = { 1 }, note = true }, pencil)",
            "action('pencil1', { note = true }, pencil)",
        ],
    ),
    ("alias", &["alias('item', { any = { 'box', 'card' } })"]),
    ("command", &["win", "cancel", "restart"]),
    (
        "overlap",
        &[
            "",
            "objective('aim', { replaces = 'goals', some = 'item', on = 'goal' })",
            "objective('aim', { replaces = 'goals', all = 'mat', on = <name> })",
            "objective('aim', { replaces = 'goals', no = 'card' })",
            "objective('aim', { replaces = 'goals', some = 'player', on = 'goal' }) objective('b', { no = 'box', on = 'mat' })",
        ],
    ),
];

/// The calls that bear on nothing but the picture and the sound, or that a search takes on trust.
const NOT_RULES: [&str; 14] = [
    "image",
    "sheet",
    "audio",
    "sound_on",
    "require",
    "decorate",
    "counter",
    "caption",
    "camera",
    "display",
    "key_repeat",
    "estimate",
    "hopeless",
    "interchangeable",
];

/// Seeded dice.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 += 1;
        (scramble(self.0) % limit as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A map of four cells by three, with rows parted by `/`.
    pub fn map(&mut self, glyphs: &str) -> String {
        let mut cells: Vec<_> = format!("{glyphs:-<12}").chars().collect();
        (1..cells.len()).for_each(|last| cells.swap(last, self.below(last + 1)));
        cells.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    pub fn lua(&mut self) -> String {
        let hooks = "<hook>\n".repeat(self.below(4));
        self.expand(&format!("{PRELUDE}<start>\n<choice>\n<aim>\n{hooks}"))
    }

    /// A mod with pattern rules, and now and then a selection and a hook.
    pub fn lua_with_patterns(&mut self) -> String {
        let (rules, more) = ("<rule>\n".repeat(self.below(4)), self.pick(&["", "", "<choice>\n<hook>"]));
        self.expand(&format!("{PRELUDE}<start>\n<alias>\n<order>\n<overlap>\n{rules}{more}"))
    }

    /// A mod with a note that changes nothing else, and a `hopeless` that is true.
    pub fn lua_with_advice(&mut self) -> String {
        loop {
            let lua = self.lua();
            // Under these, any free input can help to win, or a win needs no objective.
            if !["'rest'", "turn.note", "win()", "on('click'", "on('right_click'"]
                .iter()
                .any(|word| lua.contains(word))
            {
                return lua + &self.expand(ADVICE);
            }
        }
    }

    fn expand(&mut self, text: &str) -> String {
        let mut out = String::new();
        for (at, part) in text.split('<').enumerate() {
            let sort = part
                .split_once('>')
                .and_then(|(sort, rest)| Some((PHRASES.iter().find(|(name, _)| *name == sort)?.1, rest)));
            match sort {
                Some((phrases, rest)) => {
                    let phrase = self.pick(phrases);
                    out += &(self.expand(phrase) + rest);
                }
                None if at == 0 => out += part,
                None => out += &format!("<{part}"),
            }
        }
        out
    }
}

#[test]
fn the_phrases_use_every_call_and_hook_of_the_api() {
    let phrases = PHRASES.iter().flat_map(|(_, phrases)| *phrases).chain([&PRELUDE]);
    let words: BTreeSet<_> =
        phrases.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let declared = include_str!("../../../scripts/types/gridmoon.lua")
        .lines()
        .filter_map(|line| line.strip_prefix("function ")?.split('(').next()?.rsplit([':', '.']).next());
    let names: Vec<_> = declared.chain(crate::rules::HookKind::ALL.map(|(_, name, _)| name)).collect();
    let missing: Vec<_> =
        names.iter().filter(|name| !words.contains(*name) && !NOT_RULES.contains(name)).collect();
    assert!(names.len() > 50 && missing.is_empty(), "no phrase uses {missing:?}");
}
