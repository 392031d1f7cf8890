//! The solver, undo and the engine's short cuts, set against plain play under generated mods.

use std::collections::{HashMap, VecDeque};

use super::generated::Dice;
use super::{AMPLE, puzzle};
use crate::game::testing::reference;
use crate::game::{Game, Status};
use crate::level::moves::Input;
use crate::rules::HookKind;
use crate::solve::search::find_greedily;
use crate::solve::{Budget, Found, Limits, Metric, Progress, Start, Verdict, solve};
use crate::world::bodies::BODY;
use crate::world::{Cell, Dir, Fields, Tag, Tags, Thing, ThingId};

/// How many positions the plain search looks at before it gives up.
const MOST_POSITIONS: usize = 200;

/// Bundled mods, with the things to put on a map for them.
const SETTINGS: [(&str, &str); 6] = [
    ("", "@$$.mc"),
    ("", "@$$.mP"),
    ("", "@$.mccoo"),
    ("", "@$$..mP#"),
    ("ice", "@$$.mc~~"),
    ("pull wrap", "@$.mcc#"),
];

/// Each case with the text that shows it. `GRIDMOON_CASES` asks for more of them than is quick.
fn cases(quick: u64, write_mod: fn(&mut Dice) -> String) -> impl Iterator<Item = (Start, String, Dice)> {
    let count = std::env::var("GRIDMOON_CASES").map_or(quick, |count| count.parse().unwrap());
    (0..count).filter_map(move |seed| {
        let mut dice = Dice(seed << 32);
        let (rules, glyphs) = dice.pick(&SETTINGS);
        let (map, lua) = (dice.map(glyphs), write_mod(&mut dice));
        let puzzle = puzzle(&map, rules, &lua);
        let shown = format!("seed {seed}: {map} {rules}\n{lua}");
        match puzzle.game() {
            Ok(_) => Some((puzzle, shown, dice)),
            // About one in a thousand has a thing fall round a wrapped edge, and is rightly refused.
            Err(problem) if rules.contains("wrap") && problem.message().contains("never comes to rest") => {
                None
            }
            Err(problem) => panic!("{problem}\n{shown}"),
        }
    })
}

/// Every move that the notation has for a level, each with its selection.
fn moves(game: &Game) -> Vec<[Input; 2]> {
    let pieces = (0..game.engine().pieces().len() as u32).map(Input::Select);
    let book = game.engine().book();
    let mut inputs: Vec<_> =
        Dir::ALL.map(Input::Go).into_iter().chain([Input::Action, Input::Tick]).collect();
    inputs.extend(book.actions.iter().map(|action| Input::Named(action.name)));
    for (x, y) in (0..12).map(|at| (at % 4, at / 4)) {
        // One click that nothing hears stands for all such inputs.
        inputs.extend((book.hooks.has(HookKind::Click) || x + y == 0).then_some(Input::Click { x, y }));
        let choices = book.hooks.of(HookKind::Choose).iter().filter_map(|hook| hook.input.choice);
        inputs.extend(choices.map(|choice| Input::Choose { x, y, choice }));
        inputs.extend(book.hooks.has(HookKind::RightClick).then_some(Input::RightClick { x, y }));
        inputs.extend(
            Dir::ALL
                .map(|dir| Input::Drag { x, y, dir })
                .into_iter()
                .filter(|_| book.hooks.has(HookKind::Drag)),
        );
    }
    let selections = [Input::Deselect].into_iter().chain(pieces);
    selections.flat_map(|selection| inputs.iter().map(move |&input| [selection, input])).collect()
}

/// All there is to a position: each thing in order of age, with the removed ones of the level's start.
fn position(game: &Game, originals: usize) -> Vec<(Tag, Option<Cell>, Fields, Option<ThingId>)> {
    let world = game.engine().world();
    let things = (0..world.population() as u32).map(ThingId);
    let things: Vec<_> = things.filter(|&id| id.index() < originals || world[id].cell.is_some()).collect();
    // The numbers of spawned things depend on what has been undone, so things go by their place in the list.
    let place = |id| ThingId(things.binary_search(&id).map_or(u32::MAX, |place| place as u32));
    let describe = |&id: &ThingId| {
        let Thing { kind, cell, fields, body, .. } = &world[id];
        let fields = fields
            .iter()
            .filter(|(name, _)| *name != BODY)
            .map(|(name, value)| (name, value.with_things(&place)));
        (*kind, *cell, fields.collect(), body.map(place))
    };
    things.iter().map(describe).collect()
}

/// The kinds and traits in each cell, with those that are granted.
fn traits(game: &Game) -> Vec<Tags> {
    game.engine().derive().unwrap();
    let world = game.engine().world();
    world.grid.cells().map(|cell| world.tags_at(cell).to_set()).collect()
}

#[derive(Debug, PartialEq)]
enum Truth {
    Fewest(usize),
    Unsolvable,
    /// No win has fewer moves than this.
    AtLeast(usize),
}

/// Breadth-first search that knows nothing but how to replay inputs from the start, on the reference engine.
fn search_by_replay(puzzle: &Start) -> Truth {
    let start = reference(&puzzle.level, &puzzle.files);
    let (moves, originals) = (moves(&start), start.engine().world().population());
    if *start.status() != Status::Playing {
        return if start.is_won() { Truth::Fewest(0) } else { Truth::Unsolvable };
    }
    // Each path with its moves. A free input puts its path at the front, so they come by their moves.
    let mut queue = VecDeque::from([(Vec::new(), 0)]);
    let (mut fewest, mut best) = (HashMap::from([(position(&start, originals), 0)]), usize::MAX);
    let mut game = start;
    while let Some((path, length)) = queue.pop_front().filter(|&(_, length)| length < best) {
        if fewest.len() > MOST_POSITIONS {
            return Truth::AtLeast(length);
        }
        let mut is_there = false;
        for next in &moves {
            if !is_there {
                // A restart keeps what was spawned, off the board.
                if game.engine().world().population() > 2 * originals {
                    game = reference(&puzzle.level, &puzzle.files);
                }
                game.play(Input::Restart).and_then(|_| game.play_all(path.as_flattened())).unwrap();
            }
            game.play_all(next).unwrap();
            is_there = game.steps() == path.len();
            if game.is_won() {
                best = best.min(game.moves());
            } else if !is_there && *game.status() == Status::Playing {
                let known = fewest.entry(position(&game, originals)).or_insert(usize::MAX);
                if game.moves() < std::mem::replace(known, game.moves().min(*known)) {
                    let longer = ([&path[..], &[*next]].concat(), game.moves());
                    if game.moves() == length { queue.push_front(longer) } else { queue.push_back(longer) }
                }
            }
        }
    }
    if best == usize::MAX { Truth::Unsolvable } else { Truth::Fewest(best) }
}

/// Checks the solver's verdict against the true one, and returns that.
fn check(puzzle: &Start, shown: &str) -> Truth {
    let limits = Limits { memory: 60_000, ..AMPLE };
    let verdict = solve(puzzle, Some(Metric::Moves), &limits, &Progress::default());
    let (verdict, truth) =
        (verdict.unwrap_or_else(|problem| panic!("{problem}\n{shown}")), search_by_replay(puzzle));
    let agrees = match (&verdict, &truth) {
        (Verdict::Solved(solution), Truth::Fewest(moves)) => solution.moves == *moves,
        (Verdict::Solved(solution), Truth::AtLeast(moves)) => solution.moves >= *moves,
        (Verdict::Unsolvable { .. }, Truth::Unsolvable | Truth::AtLeast(_)) => true,
        (Verdict::Unknown, Truth::AtLeast(_)) => true,
        _ => false,
    };
    assert!(agrees, "{verdict:?}, but in truth {truth:?}\n{shown}");
    check_greedy(puzzle, &truth, &limits, shown);
    truth
}

/// Checks the greedy searches by themselves, since on such small boards the search for the shortest win answers first.
fn check_greedy(puzzle: &Start, truth: &Truth, limits: &Limits, shown: &str) {
    let (mut game, progress) = (puzzle.game().unwrap(), Progress::default());
    if *game.status() != Status::Playing {
        return;
    }
    let found = find_greedily(puzzle, &mut game, &Budget::start(limits, &progress));
    match (found.unwrap_or_else(|problem| panic!("{problem}\n{shown}")), truth) {
        (Some((Found::Path(inputs, _), _)), Truth::Fewest(_) | Truth::AtLeast(_)) => {
            game.play_all(&inputs).unwrap();
            assert!(game.is_won(), "{inputs:?} do not win\n{shown}");
        }
        (Some((Found::Impossible, _)), Truth::Unsolvable | Truth::AtLeast(_)) | (None, Truth::AtLeast(_)) => {
        }
        (found, _) => panic!("{found:?}, but in truth {truth:?}\n{shown}"),
    }
}

#[test]
fn rules_that_only_decorate_are_left_out_of_a_search() {
    let marks = "turns({ order = 'puzzlescript' }) kind('trail') collision_layer('trail') collision_layer('goal')
        collision_layer({ 'player', 'box', 'wall' }) objective('o', { replaces = 'goals', all = 'goal', on = 'box' })
        rule('[ > player | box ] -> [ > player | > box ]') rule('late [ player ] -> [ player trail ]')";
    let ash = "kind('ash') collision_layer('ash') rule('late [ trail ] -> [ trail ash ]')";
    for (more, decorative, truth) in [
        (String::new(), 1, Truth::Fewest(2)),
        (ash.to_owned(), 2, Truth::Fewest(2)),
        ("rule('[ > player | trail ] -> [ player | trail ]')".to_owned(), 0, Truth::Fewest(2)),
        (format!("{ash} rule('late [ ash | box ] -> cancel')"), 0, Truth::Unsolvable),
    ] {
        let lua = format!("{marks} {more}");
        let puzzle = puzzle(".$-@/##--/####", "sokoban", &lua);
        assert_eq!(puzzle.game().unwrap().engine().decorative_variants().len(), decorative, "{more}");
        assert_eq!(check(&puzzle, &lua), truth, "{more}");
    }
}

#[test]
fn the_solver_agrees_with_replaying_under_generated_mods() {
    check_generated(Dice::lua);
}

#[test]
fn the_solver_agrees_with_replaying_under_generated_patterns() {
    check_generated(Dice::lua_with_patterns);
}

#[test]
fn the_solver_agrees_with_replaying_under_notes_and_hopeless() {
    let truths: Vec<_> =
        cases(40, Dice::lua_with_advice).map(|(puzzle, shown, _)| check(&puzzle, &shown)).collect();
    assert!(
        truths.iter().any(|truth| matches!(truth, Truth::Fewest(1..))) && truths.contains(&Truth::Unsolvable)
    );
}

#[test]
fn the_solver_waits_in_puzzlescripts_order() {
    for lua in [
        "objective('o', { replaces = 'goals', some = 'player', on = 'goal' })",
        "on('after', function() if find('player').cell:has('goal') then win() end end)",
    ] {
        let lua = format!("turns({{ order = 'puzzlescript' }}) {lua}");
        assert_eq!(check(&puzzle("---$/-+--/----", "sokoban", &lua), &lua), Truth::Fewest(1), "{lua}");
    }
}

fn check_generated(write_mod: fn(&mut Dice) -> String) {
    let truths: Vec<_> = cases(150, write_mod).map(|(puzzle, shown, _)| check(&puzzle, &shown)).collect();
    let share = |is: fn(&Truth) -> bool| 100 * truths.iter().filter(|truth| is(truth)).count() / truths.len();
    let shares =
        [share(|truth| matches!(truth, Truth::Fewest(3..))), share(|truth| *truth == Truth::Unsolvable)];
    assert!(shares.iter().all(|&share| share >= 10), "too few cases are decided to prove much: {shares:?}");
}

#[test]
fn the_solver_agrees_with_replaying_under_bundled_mods() {
    let settings = [
        ("sokoban ice", "@$$..#~~"),
        ("sokoban ice edible borderless", "@$..#~"),
        ("sokoban gravity wrap", "@$$.###"),
        ("tilt", "oo..XXX"),
        ("klotski", "AAaBBCD"),
        ("sokoban sticky", "@SS.."),
        ("tilt holes", "ooo.XXO"),
    ];
    let mut dice = Dice(0);
    for (rules, glyphs) in settings.repeat(10) {
        let map = dice.map(glyphs);
        check(&puzzle(&map, rules, ""), &format!("{map} {rules}"));
    }
}

#[test]
fn the_solver_tells_exchanged_things_apart() {
    let swap = "on('action', function() local a, b = table.unpack(all('box')) a:swap(b) end)";
    let replace =
        "on('action', function() local t = find('box') local at = t.cell t:remove() spawn('box', at) end)";
    for (change, start, test) in [
        (swap, "vars.ball = find('box')", "vars.ball.x == 2"),
        (swap, "find('player').ball = find('box')", "find('player').ball.x == 2"),
        (swap, "ball = find('box')", "ball.x == 2"),
        (swap, "", "find('box').index == 1"),
        (replace, "vars.ball = find('box')", "not vars.ball"),
        (replace, "", "not find('box').index"),
    ] {
        let lua = format!(
            "local ball {change} on('start', function() {start} end)
            objective('o', {{ replaces = 'goals', test = function() return {test} end }})"
        );
        assert_eq!(check(&puzzle("$#$#@#.", "sokoban", &lua), &lua), Truth::Fewest(1), "{lua}");
    }
}

#[test]
fn the_engines_short_cuts_change_nothing() {
    let mut faults = Vec::new();
    for (puzzle, shown, mut dice) in cases(400, Dice::lua).chain(cases(150, Dice::lua_with_patterns)) {
        let mut games = [puzzle.game().unwrap(), reference(&puzzle.level, &puzzle.files)];
        let (moves, originals) = (moves(&games[0]), games[0].engine().world().population());
        let mut path = Vec::new();
        for _ in 0..20 {
            let [ours, theirs] = games.each_ref().map(|game| {
                (game.status().clone(), game.moves(), game.pushes(), position(game, originals), traits(game))
            });
            if ours != theirs {
                faults.push(format!("{shown}after {path:?}\n  engine    {ours:?}\n  reference {theirs:?}"));
                break;
            }
            let next = if dice.below(8) == 0 { [Input::Deselect, Input::Undo] } else { dice.pick(&moves) };
            path.extend(next);
            games.iter_mut().for_each(|game| game.play_all(&next).unwrap());
        }
    }
    assert!(faults.is_empty(), "{} cases differ\n{}", faults.len(), faults.join("\n\n"));
}

#[test]
fn undo_redo_and_restart_leave_the_rules_as_they_were() {
    for (puzzle, shown, mut dice) in cases(150, Dice::lua).chain(cases(150, Dice::lua_with_patterns)) {
        let (mut straight, mut winding) = (puzzle.game().unwrap(), puzzle.game().unwrap());
        let (moves, originals) = (moves(&straight), straight.engine().world().population());
        let mut path = Vec::new();
        // As in the window, where slides are played beat by beat.
        winding.start_tracing();
        for _ in 0..12 {
            let before = winding.steps();
            winding.play_all(&dice.pick(&moves)).unwrap();
            if winding.steps() > before {
                winding.play(Input::Undo).unwrap();
            }
            if dice.below(4) == 0 && winding.play(Input::Restart).unwrap() {
                winding.play_all(&path).unwrap();
            }
            winding.scene().unwrap();
            let next = dice.pick(&moves);
            path.extend(next);
            straight.play_all(&next).and_then(|()| winding.play_all(&next)).unwrap();
            let [ours, theirs] = [&winding, &straight].map(|game| (game.status(), position(game, originals)));
            assert_eq!(ours, theirs, "{path:?}\n{shown}");
        }
    }
}
