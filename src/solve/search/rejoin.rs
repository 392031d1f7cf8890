//! Finds a win with the help of known ones: a greedy search for the positions that they pass through.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::inputs_of;
use crate::game::Step;
use crate::problem::Problem;
use crate::rules::Status;
use crate::solve::space::{Interrupt, Layout, Space, Table, Variants};
use crate::solve::{Budget, Limits, Progress, Solution, Start, confirm};
use crate::world::{Tags, World};

/// The most positions that are expanded in heading straight for the end of a known win.
const MAX_DIRECT_EXPANSIONS: usize = 1000;

/// Which positions of the known wins a search heads for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// The last of each. This keeps the right moves that were made in another order.
    End,
    Nearest,
}

/// Searches for a win from a position. `wins` are steps that win from the level's start.
pub fn rejoin(
    start: &Start,
    wins: &[Vec<Step>],
    limits: &Limits,
    progress: &Progress,
) -> Result<Option<Solution>, Problem> {
    let (whole, mut layout) = (Budget::start(limits, progress), Layout::default());
    for (target, budget) in [(Target::End, whole.reserving(limits.time / 2)), (Target::Nearest, whole)] {
        let inputs = layout.retry(|layout| {
            let ((mut engine, selected), variants) = (start.game()?.into_engine(), Variants::default());
            layout.include(&engine);
            let waypoints = Waypoints::new(start, wins, target, &layout.kinds, &budget)?;
            let mut space = Space::new(&mut engine, selected, layout, &variants, &budget)?;
            let result = search(&mut space, &waypoints, target);
            Ok(space.validate(result)?.map(|steps| inputs_of(&steps, selected)))
        })?;
        if let Some(inputs) = inputs.flatten() {
            return confirm(start.game()?, inputs, None).map(Some);
        }
    }
    Ok(None)
}

/// Expands the position that differs least from a waypoint, until a step wins.
fn search(space: &mut Space, waypoints: &Waypoints, target: Target) -> Result<Option<Vec<Step>>, Interrupt> {
    let mut table = Table::new(space.pack());
    let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
    for _ in 0..if target == Target::End { MAX_DIRECT_EXPANSIONS } else { usize::MAX } {
        let Some(Reverse((_, _, node))) = open.pop() else { break };
        let (before, mut has_won) = (table.len(), false);
        space.go_to(table.position(node));
        space.expand(|space, turn| {
            has_won |= matches!(turn.status, Status::Won(_));
            let new = table.len() as u32;
            if turn.status == Status::Playing && table.find_or_add(space.pack(), node) == new {
                let (difference, steps_left) = waypoints.nearest(&space.engine.world());
                // Steps left count double, so that following a known win always lowers the rank.
                open.push(Reverse((difference, 2 * steps_left + table.cost(new), new)));
            }
            Ok(())
        })?;
        if has_won {
            return space.trace(&table, &table.path(node), |_, changes_selection| changes_selection);
        }
        let bytes = table.bytes() + size_of_val(open.as_slice());
        if !space.budget.report(table.len() - before, bytes) || table.is_full() {
            return Err(Interrupt::OverBudget);
        }
    }
    Ok(None)
}

/// Positions on the way to a win, as sets of [`features`].
#[derive(Default)]
struct Waypoints {
    /// The kinds that are compared: those that change and that the known wins have. So a player's marks are left alone.
    kinds: Tags,
    /// For each waypoint, its number of features and the steps from it to the win.
    all: Vec<(u32, u32)>,
    /// The runs of waypoints that have each feature.
    runs: FxHashMap<u64, Vec<Range<usize>>>,
}

impl Waypoints {
    fn new(
        start: &Start,
        wins: &[Vec<Step>],
        target: Target,
        changing: &Tags,
        budget: &Budget,
    ) -> Result<Self, Interrupt> {
        let mut waypoints = Self::default();
        for win in wins {
            let mut game = Start { inputs: Vec::new(), ..start.clone() }.game()?;
            for played in 0..=win.len() {
                if budget.is_spent() {
                    return Err(Interrupt::OverBudget);
                }
                let world = game.engine().world();
                for id in world.tagged(changing.clone()) {
                    waypoints.kinds |= world[id].kind;
                }
                if target == Target::Nearest || played == win.len() {
                    waypoints.add(&world, win.len() - played);
                }
                drop(world);
                if let Some(step) = win.get(played) {
                    game.play_all(&step.inputs())?;
                }
            }
        }
        Ok(waypoints)
    }

    fn add(&mut self, world: &World, steps_left: usize) {
        let (index, features) = (self.all.len(), features(world, &self.kinds));
        self.all.push((features.len() as u32, steps_left as u32));
        for feature in features {
            let runs = self.runs.entry(feature).or_default();
            match runs.last_mut() {
                Some(run) if run.end == index => run.end += 1,
                _ => runs.push(index..index + 1),
            }
        }
    }

    /// In how many features a position differs from the waypoint most like it, and the steps left from there.
    fn nearest(&self, world: &World) -> (u32, u32) {
        let features = features(world, &self.kinds);
        // How many more features each waypoint shares with the position than the one before it does.
        let mut gains = vec![0; self.all.len() + 1];
        for run in features.iter().filter_map(|feature| self.runs.get(feature)).flatten() {
            gains[run.start] += 1;
            gains[run.end] -= 1;
        }
        let (mut shared, mut nearest) = (0_u32, None);
        for (&(count, steps_left), gain) in self.all.iter().zip(gains) {
            shared = shared.wrapping_add_signed(gain);
            let distance = (count + features.len() as u32 - 2 * shared, steps_left);
            nearest = Some(distance.min(nearest.unwrap_or(distance)));
        }
        nearest.unwrap_or_default()
    }
}

/// The hashes of what is true of the things of some kinds: where each is, and what each of its fields holds.
/// A reference is only a pair of cells, so that a chain is the same from whichever end it was made.
fn features(world: &World, kinds: &Tags) -> Vec<u64> {
    let mut features = Vec::new();
    for id in world.tagged(kinds.clone()) {
        let (place, kind) = (world[id].cell.map(|cell| cell.index()), world[id].kind.index());
        features.push(FxBuildHasher.hash_one((place, kind)));
        for (name, value) in world[id].fields.visible() {
            if value.things().next().is_none() {
                features.push(FxBuildHasher.hash_one((place, kind, name, value)));
            }
            for other in value.things().filter(|&other| world.is_present(other)) {
                let other = world[other].cell.map(|cell| cell.index());
                features.push(FxBuildHasher.hash_one((place.min(other), place.max(other))));
            }
        }
    }
    features.sort_unstable();
    features.dedup();
    features
}
