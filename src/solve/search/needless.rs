//! Finds the mods that a level can be won without using.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::game::Game;
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::traits::{CONTROLLED, PUSHABLE};
use crate::solve::{Limits, Metric, Progress, Solution, Start, Verdict, solve};
use crate::world::{Cell, Tag, Tags, World};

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
