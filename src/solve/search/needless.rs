//! Finds the mods, and the parts of mods, that a level can be won without using.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::game::Game;
use crate::level::moves::Input;
use crate::level::{Level, ModPart};
use crate::problem::Problem;
use crate::rules::traits::{CONTROLLED, PUSHABLE};
use crate::solve::{Budget, Limits, Metric, Progress, Solution, Start, Verdict, solve};
use crate::world::{Cell, Tag, Tags, World};

/// The search for one part gets at least one in so many shares of the time that is left.
const MAX_SHARES: usize = 8;

/// Finds the listed mods that a win does without, each with that win. `known` solves the puzzle. It may miss some.
pub fn find_needless_mods(
    start: &Start,
    known: &Solution,
    limits: &Limits,
    progress: &Progress,
) -> Vec<(String, Solution)> {
    let shortest = |start: &Start| match solve(start, Some(Metric::Moves), limits, progress) {
        Ok(Verdict::Solved(solution)) => Some(solution),
        // Also where the mod cannot be switched off, or the others fail without it.
        _ => None,
    };
    let real = LazyCell::new(|| match known.optimal {
        Some(Metric::Moves) => Some(known.clone()),
        _ => shortest(start),
    });
    let proof = |name: &String| {
        let without = Start { level: without_mod(&start.level, name), inputs: Vec::new(), ..start.clone() };
        let holds = |solution: &Solution| wins_alike([start, &without], &solution.inputs).unwrap_or(false);
        let plain = shortest(&without)?;
        if holds(&plain) {
            return Some(plain);
        }
        // A mod that bars every shortest way is in use, even if the way round never touches it.
        real.clone().filter(|real| real.moves <= plain.moves && holds(real))
    };
    let mut names: Vec<_> = start.level.puzzle.rules.iter().map(|rule| &rule.name).collect();
    names.sort();
    names.dedup();
    names.into_iter().filter_map(|name| Some((name.clone(), proof(name)?))).collect()
}

/// A rule, hook or kind, and a win that does without it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct NeedlessPart {
    #[serde(flatten)]
    pub part: ModPart,
    pub solution: String,
    /// No win without the part is shorter. Otherwise the search gave up, and the part may bar a shortcut.
    pub proved: bool,
}

/// Finds the parts of the author's own mods that a win does without, all within the time of `limits`. `known` solves
/// the puzzle. Also returns how many other parts have no answer because the limits were reached.
pub fn find_needless_parts(
    start: &Start,
    known: &Solution,
    limits: &Limits,
    progress: &Progress,
) -> (Vec<NeedlessPart>, usize) {
    let budget = Budget::start(limits, progress);
    let parts = start.game().map(|game| game.engine().own_parts()).unwrap_or_default();
    let mut trials = Vec::new();
    for part in parts.iter().take_while(|_| !budget.is_spent()) {
        let mut level = Level::clone(&start.level);
        level.puzzle.omitted = Some(part.clone());
        let without = Start::new(level, &start.files);
        trials.push((part, wins_alike([start, &without], &known.inputs) == Ok(true), without));
    }
    // The parts that the known solution does without are the likeliest, so they are searched first.
    trials.sort_by_key(|(_, known_holds, _)| !known_holds);
    let (mut needless, mut undecided) = (Vec::new(), parts.len() - trials.len());
    for (done, (part, known_holds, without)) in trials.iter().enumerate() {
        // A search may take the time of a few, since most end early.
        let share = budget.time_left() / (trials.len() - done).min(MAX_SHARES) as u32;
        let verdict = match budget.is_spent() {
            true => Ok(Verdict::Unknown),
            false => solve(without, Some(Metric::Moves), &Limits { time: share, ..*limits }, progress),
        };
        let (solution, proved) = match &verdict {
            Ok(Verdict::Solved(plain)) if *known_holds && known.moves <= plain.moves => (known, true),
            Ok(Verdict::Solved(plain)) if wins_alike([start, without], &plain.inputs) == Ok(true) => {
                (plain, true)
            }
            Ok(Verdict::Unknown) if *known_holds => (known, false),
            Ok(Verdict::Unknown) => {
                undecided += 1;
                continue;
            }
            // Also where the other rules fail without the part.
            _ => continue,
        };
        needless.push(NeedlessPart { part: ModPart::clone(part), solution: solution.text.clone(), proved });
    }
    needless.sort_by_key(|found| parts.iter().position(|part| *part == found.part));
    (needless, undecided)
}

/// A level with one of its mods switched off.
pub fn without_mod(level: &Level, name: &str) -> Arc<Level> {
    let mut level = level.clone();
    level.puzzle.switched_off = Some(name.into());
    Arc::new(level)
}

/// Whether inputs win two puzzles with the same steps, and keep to cells that have been alike in both.
fn wins_alike([a, b]: [&Start; 2], inputs: &[Input]) -> Result<bool, Problem> {
    let (mut a, mut b) = (a.game()?, b.game()?);
    // To pass where a gate was shut or a beam shone is to use the mod, though the steps are the same.
    let mut marked = FxHashSet::default();
    let mut are_alike = |a: &Game, b: &Game| {
        let (ours, theirs) = (a.engine().world(), b.engine().world());
        let is_free = |&cell: &Cell| ours.find(cell, &actor_tags()).is_none();
        marked.extend(
            ours.grid
                .cells()
                .filter(|&cell| ours.tags_at(cell).to_set() != theirs.tags_at(cell).to_set())
                .filter(is_free),
        );
        (a.moves(), a.is_won(), actors(&ours)) == (b.moves(), b.is_won(), actors(&theirs))
            && marked.iter().all(is_free)
    };
    for &input in inputs {
        if !are_alike(&a, &b) {
            return Ok(false);
        }
        a.play(input)?;
        b.play(input)?;
    }
    Ok(are_alike(&a, &b) && a.is_won())
}

/// The traits of what the player moves or pushes.
fn actor_tags() -> Tags {
    Tags::NONE | CONTROLLED | PUSHABLE
}

/// The kind and place of each such thing, in order.
fn actors(world: &World) -> Vec<(Tag, Option<Cell>)> {
    let mut actors: Vec<_> = world.tagged(actor_tags()).map(|id| (world[id].kind, world[id].cell)).collect();
    actors.sort();
    actors
}
