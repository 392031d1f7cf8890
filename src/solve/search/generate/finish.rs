//! Trims a candidate, and proves it with the same searches as `solve` and `check`.

use std::sync::Arc;
use std::time::Instant;

use super::quality::Quality;
use super::run::{Candidate, ModAnalyzer};
use super::{GenerateRequest, GeneratedLevel};
use crate::level::drawing::{Drawing, Region, Transform};
use crate::level::{Level, Record};
use crate::solve::search::unused::{spare_things, with_wall, without};
use crate::solve::{
    Budget, Limits, Metric, Progress, Solution, Start, Verdict, find_needless_mods, solve, solve_avoiding,
};
use crate::world::Pos;

/// The time that trimming leaves for the proof, in analyses of the candidate.
const PROOF_ANALYSES: u32 = 6;

/// Trims and proves a candidate. `None` if the proof fails, or there is no time left for it.
pub fn finish(
    Candidate { mut drawing, scope, .. }: Candidate,
    request: &GenerateRequest,
    budget: &Budget,
) -> Option<GeneratedLevel> {
    if budget.is_spent() {
        return None;
    }
    let (base, mut mods, started) = (&*request.start.level, ModAnalyzer::new(request), Instant::now());
    let analysis = &mods.analyzer.analyze(&Arc::new(drawing.put_into(base)), scope, budget).ok()?;
    let trimming = &budget.reserving(started.elapsed() * PROOF_ANALYSES);
    let mut is_as_good = |drawing: &Drawing| {
        let level = Arc::new(drawing.put_into(base));
        !trimming.is_spent()
            && mods.analyzer.has_same_solution(&level, analysis, scope, trimming)
            && mods.count_flaws(&level, analysis, scope, trimming) == 0
            && !trimming.is_spent()
    };
    let (outside, has_walls) =
        (drawing.outside(), drawing.thin_walls().next().is_none() && drawing.glyph_table().wall().is_some());
    let was_blank = Drawing::new(base, drawing.glyph_table().clone()).outside();
    let cells: Vec<_> = drawing
        .bounds()
        .cells()
        .filter(|pos| !request.locked.contains(pos) && !was_blank.contains(pos))
        .collect();
    for &pos in &cells {
        let lighter =
            spare_things(&drawing, pos).map(|thing| without(&drawing, pos, thing)).find(&mut is_as_good);
        drawing = lighter.unwrap_or(drawing);
    }
    for &pos in &cells {
        if has_walls && drawing.pile(pos).is_empty() {
            let tighter = with_wall(&drawing, pos);
            if outside.contains(&pos) || is_as_good(&tighter) {
                drawing = tighter;
            }
        }
    }
    let last = mods.analyzer.analyze(&Arc::new(drawing.put_into(base)), scope, budget).ok()?;
    if last.solution.is_empty() {
        return None;
    }
    let quality = Quality::of(&last, &drawing);
    // Some rules go by the board's size, or by walls that nothing can reach.
    let smaller = cropped(&drawing);
    let proof = if request.crops { prove(&smaller, request, budget) } else { None };
    let (solution, drawing) = match proof {
        Some(solution) if solution.moves == quality.moves => (solution, smaller),
        _ => (prove(&drawing, request, budget)?, drawing),
    };
    if solution.moves > quality.moves || !request.moves.contains(&solution.moves) {
        return None;
    }
    let record =
        Record { label: String::new(), moves: solution.text.clone(), must_win: true, line: base.origin.line };
    let mut level = Level {
        par: Some(solution.moves),
        records: vec![record],
        tests: Vec::new(),
        ..drawing.put_into(base)
    };
    if last.is_random {
        // Without one it was proved for seed 0, but the window would draw its own.
        level.puzzle.seed.get_or_insert(0);
    }
    Some(GeneratedLevel {
        level,
        quality: Quality { moves: solution.moves, ..quality },
        solution,
        shape: shape(&drawing),
    })
}

/// Finds a board's solution in the fewest moves. `None` if there is none in time, a mod is not needed,
/// or a claim is not proved.
fn prove(drawing: &Drawing, request: &GenerateRequest, budget: &Budget) -> Option<Solution> {
    if budget.is_spent() {
        return None;
    }
    let start = Start::new(drawing.put_into(&request.start.level), &request.start.files);
    let (limits, progress) =
        (Limits { time: budget.time_left(), threads: 1, ..*budget.limits }, Progress::default());
    let Ok(Verdict::Solved(solution)) = solve(&start, Some(Metric::Moves), &limits, &progress) else {
        return None;
    };
    for claim in &start.level.intent {
        let limits = Limits { time: budget.time_left(), ..limits };
        if !matches!(solve_avoiding(&start, claim, &limits, &progress), Ok(Verdict::Unsolvable { .. })) {
            return None;
        }
    }
    let limits = Limits { time: budget.time_left(), ..limits };
    (find_needless_mods(&start, &solution, &limits, &progress).is_empty() && !budget.is_spent())
        .then_some(solution)
}

/// A board without the walls that touch nothing else.
fn cropped(drawing: &Drawing) -> Drawing {
    let outside = drawing.outside();
    let is_inside =
        |pos: Pos| drawing.bounds().contains(pos) && !drawing.is_wall(pos) && !outside.contains(&pos);
    let is_kept = |pos: &Pos| Region::around(*pos).cells().any(is_inside);
    let (kept, spare): (Vec<_>, Vec<_>) = drawing.bounds().cells().partition(is_kept);
    let mut cropped = drawing.clone();
    // A board with a background stays a full rectangle.
    let is_ragged = drawing.glyph_table().background.is_none();
    for pos in spare.into_iter().filter(|&pos| is_ragged && drawing.is_wall(pos)) {
        cropped.set_glyph(pos, ' ');
    }
    let corner = |pick: fn(i32, i32) -> i32| {
        kept.iter().copied().reduce(|a, b| Pos::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
    };
    let cropped = cropped.copy(Region::between(corner(i32::min), corner(i32::max)));
    if is_ragged { cropped.without_margin() } else { cropped }
}

/// The first in order of a board's eight turns and mirror images, as text.
fn shape(drawing: &Drawing) -> String {
    let turns = |drawing: Drawing| {
        std::iter::successors(Some(drawing), |it| Some(it.transformed(Transform::Rotate))).take(4)
    };
    let text = |drawing: Drawing| {
        let thing = |thing: &crate::level::ThingSpec| format!("{}{:?}", thing.kind, thing.fields);
        let cells =
            drawing.bounds().cells().map(|pos| drawing.pile(pos).iter().map(thing).collect::<String>());
        format!(
            "{:?}{:?}{:?}",
            drawing.bounds(),
            cells.collect::<Vec<_>>(),
            drawing.thin_walls().collect::<Vec<_>>()
        )
    };
    let drawing = cropped(drawing);
    turns(drawing.transformed(Transform::Mirror)).chain(turns(drawing)).map(text).min().unwrap_or_default()
}
