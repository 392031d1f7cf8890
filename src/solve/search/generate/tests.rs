use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::files::MemoryFiles;
use crate::game::testing::with_mod;
use crate::game::{Game, verify};
use crate::rules::ModFiles;
use crate::solve::search::analysis::{Analyzer, Scope};
use crate::solve::{Metric, Unused, Verdict, find_needless_mods, find_unused, solve};

const ROOM: &str = "#######/#     #/# @$  #/#   . #/#     #/#######";
const LIMITS: Limits = Limits { time: Duration::from_secs(600), threads: 1, memory: 1 << 28 };

fn request(map: &str, rules: &[&str]) -> GenerateRequest {
    let start = Start::new(Level::bare(map, rules), &ModFiles::bundled_only());
    GenerateRequest {
        start,
        locked: BTreeSet::new(),
        moves: 1..=usize::MAX,
        count: 2,
        seed: 1,
        work: Some(600),
        crops: true,
    }
}

fn generate_on(request: &GenerateRequest, threads: usize) -> Vec<GeneratedLevel> {
    generate(request, &Limits { threads, ..LIMITS }, &Progress::default(), |_| {}).unwrap()
}

fn boards(levels: &[GeneratedLevel]) -> Vec<Vec<&str>> {
    levels.iter().map(|it| it.level.puzzle.rows.iter().map(|row| &*row.glyphs).collect()).collect()
}

#[track_caller]
fn assert_proved(request: &GenerateRequest) {
    let (levels, files) = (generate_on(request, 2), &request.start.files);
    assert_eq!(levels.len(), 2, "{:?}", request.start.level.puzzle.rules);
    for GeneratedLevel { level, .. } in levels {
        let (findings, start) = (verify(&level, files), Start::new(level.clone(), files));
        assert_eq!((findings.solutions, findings.faults), (1, vec![]));
        let Ok(Verdict::Solved(best)) = solve(&start, Some(Metric::Moves), &LIMITS, &Progress::default())
        else {
            panic!()
        };
        assert_eq!(level.par, Some(best.moves));
        assert!(find_needless_mods(&start, &best, &LIMITS, &Progress::default()).is_empty());
    }
}

#[test]
fn what_is_invented_is_solved_at_par_and_needs_its_mods() {
    for (map, rules) in [
        (ROOM, &["sokoban"][..]),
        (ROOM, &["sokoban", "ice"]),
        (ROOM, &["sokoban", "pull"]),
        (ROOM, &["sokoban", "portals"]),
        ("o---/----/---.", &["tilt", "goals"]),
        ("AA-/B--/-..", &["klotski"]),
    ] {
        assert_proved(&request(map, rules));
    }
}

#[test]
fn a_mod_that_keeps_things_from_its_start_gets_a_fresh_state_for_each_board() {
    let source = "local boxes = {}\n\
        on('start', function() for _, it in ipairs(all('box')) do boxes[#boxes + 1] = it end end)\n\
        on('after', function() if #boxes > 1 or boxes[1].cell == cell(3, 3) then lose('No.') end end)";
    let files = ModFiles::new(Arc::new(MemoryFiles::of([("keeper.lua", source)])));
    let mut request = request(ROOM, &["sokoban", "keeper"]);
    (request.start.files, request.crops, request.work) = (files, false, Some(2000));
    assert_proved(&request);
}

#[test]
fn a_level_states_its_seed_if_its_rules_draw_random_numbers() {
    let source =
        "on('moved', { thing = 'box' }, function() if math.random(4) == 1 then lose('Broken.') end end)";
    let files = ModFiles::new(Arc::new(MemoryFiles::of([("brittle.lua", source)])));
    for (rules, own, stated) in [
        (&["sokoban"][..], None, None),
        (&["sokoban", "brittle"], None, Some(0)),
        (&["sokoban", "brittle"], Some(5), Some(5)),
    ] {
        let mut level = Level::bare(ROOM, rules);
        level.puzzle.seed = own;
        let request = GenerateRequest { start: Start::new(level, &files), count: 1, ..request(ROOM, rules) };
        assert_eq!(generate_on(&request, 1)[0].level.puzzle.seed, stated, "{rules:?}");
    }
}

#[test]
fn no_turn_is_played_once_time_is_up() {
    let source = "on('after', function() error('A turn was played.') end)";
    let (level, files) = with_mod(Level::bare(ROOM, &["sokoban"]), [("m.lua", source)]);
    let scope = Scope { max_positions: 100, prunes: false, ends_at_first_win: false };
    let (level, progress) = (Arc::new(level), Progress::default());
    let analysis = |budget| Analyzer::new(&files).analyze(&level, scope, &budget);
    let budget = Budget::start(&LIMITS, &progress);
    assert!(analysis(budget).is_err());
    assert!(analysis(budget.reserving(LIMITS.time)).unwrap().solution.is_empty());
}

#[test]
fn a_seed_and_an_amount_of_work_give_the_same_levels_on_any_number_of_threads() {
    let request = GenerateRequest { work: Some(1500), ..request(ROOM, &["sokoban"]) };
    let (one, three, other) = (
        generate_on(&request, 1),
        generate_on(&request, 3),
        generate_on(&GenerateRequest { seed: 2, ..request.clone() }, 1),
    );
    assert_eq!(boards(&one), boards(&three));
    assert_ne!(boards(&one), boards(&other));
}

#[test]
fn locked_cells_and_the_range_of_moves_hold() {
    let locked = [(3, 2), (4, 3), (1, 1)].map(|(x, y)| Pos::new(x, y));
    let request =
        GenerateRequest { locked: locked.into(), moves: 9..=12, crops: false, ..request(ROOM, &["sokoban"]) };
    let levels = generate_on(&request, 1);
    assert_eq!(levels.len(), 2);
    for (generated, rows) in levels.iter().zip(boards(&levels)) {
        assert_eq!(locked.map(|pos| rows[pos.y as usize].as_bytes()[pos.x as usize]), *b"$. ");
        assert!(request.moves.contains(&generated.solution.moves));
        assert!(Game::new(&generated.level, &request.start.files).is_ok());
    }
}

#[test]
fn mirror_images_count_once() {
    // In a corridor there is only one puzzle of one move, and its mirror image.
    assert_eq!(generate_on(&request("#####/#@$.#/#####", &["sokoban"]), 1).len(), 1);
}

#[test]
fn unused_floor_and_things_are_those_of_no_shortest_solution() {
    let at = |cells: &[(i32, i32)]| cells.iter().map(|&(x, y)| Pos::new(x, y)).collect();
    for (map, expected) in [
        // Both ways round the pillar are as short.
        ("@--#/-#-#/---#/##$-/##.#", Some(Unused { floor: at(&[(3, 3)]), things: at(&[]) })),
        ("@$~.#/~####", Some(Unused { floor: at(&[]), things: at(&[(0, 1)]) })),
        // The first box never moves, but is in the way.
        ("@*-$-./-#-###/---###", Some(Unused { floor: at(&[]), things: at(&[]) })),
        ("@.$", None),
    ] {
        let start = request(map, &["sokoban", "ice"]).start;
        assert_eq!(find_unused(&start, &LIMITS, &Progress::default()), Ok(expected), "{map}");
    }
}
