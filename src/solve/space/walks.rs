//! Expands a position by all that can be done after walking anywhere, so that a search stores no walking.
//!
//! A walk is a turn that changes nothing but the one controlled thing's cell, and perhaps its facing. Which inputs are walks, or do
//! nothing, is learnt from real turns, by what is in the cells around. Those are then not played again, except on the way to
//! another. Every successor is really played, but one can be missed, so such a search proves nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::Table;
use super::{Interrupt, Space, Turn};
use crate::game::Step;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::Status;
use crate::rules::traits::CONTROLLED;
use crate::world::{Cell, Dir, ThingId, World, scramble};

/// The most inputs for which walks are looked for. The first four are the directions.
const MAX_INPUTS: usize = 8;
/// The most cells that one expansion walks to.
const MAX_CELLS: usize = 1024;
/// How often an outcome must be seen before it is trusted, and one in how many trusted ones is played all the same.
const TRUSTED_AFTER: u8 = 2;
const RECHECKED: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Walk,
    Nothing,
    Other,
}

/// What the threads of a search have learnt. It changes only between batches, so that their number makes no difference.
#[derive(Debug, Default)]
pub struct Knowledge {
    /// By a hash of an input and the cells around: what came of it, and how many times.
    outcomes: FxHashMap<u64, (Outcome, u8)>,
    /// A hash of each expanded position, with the cells that could be walked to in the place of the walker.
    areas: FxHashSet<u64>,
}

/// What some expansions have shown.
#[derive(Debug, Default)]
pub struct Lessons {
    outcomes: Vec<(u64, Outcome)>,
    areas: Vec<u64>,
}

impl Knowledge {
    pub fn learn(&mut self, lessons: Lessons) {
        self.areas.extend(lessons.areas);
        for (context, outcome) in lessons.outcomes {
            let known = self.outcomes.entry(context).or_insert((outcome, 0));
            *known = if known.0 == outcome {
                (outcome, known.1.saturating_add(1))
            } else {
                (Outcome::Other, u8::MAX)
            };
        }
    }

    pub fn bytes(&self) -> usize {
        17 * self.outcomes.capacity() + 9 * self.areas.capacity()
    }

    fn predict(&self, context: u64) -> Option<Outcome> {
        self.outcomes.get(&context).filter(|(_, times)| *times >= TRUSTED_AFTER).map(|&(outcome, _)| outcome)
    }
}

/// A cell that is expected to be reached by walking.
#[derive(Clone, Copy, Debug)]
struct Stop {
    cell: Cell,
    /// The stop before it, and the input that leads from there.
    parent: (usize, usize),
    /// By input: its context.
    contexts: [u64; MAX_INPUTS],
    /// By direction: the stop that it leads to, if anything is to be played there or beyond.
    children: [Option<u16>; 4],
    /// One bit for each input to play here for its successor.
    tries: u8,
}

/// One thread's buffers.
#[derive(Debug, Default)]
pub struct Walks {
    stops: Vec<Stop>,
    steps: Vec<Step>,
    /// By cell: the expansion in which it last became a stop.
    reached: Vec<u32>,
    /// By cell: a hash of what is there, with the expansion that it is of.
    contents: Vec<(u32, u64)>,
    expansions: u32,
}

/// What an expansion passes down.
struct Tour<'a, V> {
    knowledge: &'a Knowledge,
    lessons: &'a mut Lessons,
    visit: V,
}

impl Walks {
    /// Calls `visit` in each successor that is not expected to be a walk, and returns to the current position.
    pub fn expand(
        &mut self,
        space: &mut Space,
        knowledge: &Knowledge,
        lessons: &mut Lessons,
        visit: impl FnMut(&mut Space, &Turn) -> Result<(), Problem>,
    ) -> Result<(), Interrupt> {
        let walker = space.engine.world().only(CONTROLLED);
        let is_simple = space.list_steps() <= MAX_INPUTS
            && space.engine.book().selection.is_none()
            && space.steps.iter().zip(Dir::ALL).all(|(step, dir)| step.input == Input::Go(dir));
        let Some(walker) = walker.filter(|_| is_simple) else { return space.expand(visit) };
        self.steps.clone_from(&space.steps);
        space.engine.derive()?;
        let area = self.plan(&space.engine.world(), walker, knowledge);
        if knowledge.areas.contains(&area) {
            return Ok(());
        }
        lessons.areas.push(area);
        self.play_from(0, space, &mut Tour { knowledge, lessons, visit })
    }

    /// Fills `stops`, and returns the hash of the area.
    fn plan(&mut self, world: &World, walker: ThingId, knowledge: &Knowledge) -> u64 {
        self.expansions += 1;
        self.reached.resize(world.grid.size(), 0);
        self.contents.resize(world.grid.size(), (0, 0));
        self.stops.clear();
        let start = world[walker].cell.expect("the only controlled thing is on the board");
        self.add_stop(start, (0, 0));
        let mut at = 0;
        while let Some(&Stop { cell, .. }) = self.stops.get(at) {
            let around = Dir::ALL.map(|dir| world.grid.step(cell, dir));
            let mut near = self.contents(Some(cell), world, walker);
            for cell in around {
                near = near.rotate_left(13) ^ self.contents(cell, world, walker);
            }
            for input in 0..self.steps.len() {
                let ahead = around.get(input).copied().flatten();
                let beyond = ahead.and_then(|cell| world.grid.step(cell, Dir::ALL[input]));
                let context =
                    scramble(near.rotate_left(13) ^ self.contents(beyond, world, walker) ^ input as u64);
                let is_tried = match (knowledge.predict(context), ahead) {
                    (Some(Outcome::Walk), Some(to)) if self.reached[to.index()] != self.expansions => {
                        let is_full = self.stops.len() == MAX_CELLS;
                        if !is_full {
                            self.add_stop(to, (at, input));
                        }
                        is_full
                    }
                    (Some(Outcome::Walk | Outcome::Nothing), _) => {
                        (context ^ world.hash()).is_multiple_of(RECHECKED)
                    }
                    _ => true,
                };
                self.stops[at].contexts[input] = context;
                self.stops[at].tries |= u8::from(is_tried) << input;
            }
            at += 1;
        }
        for at in (1..self.stops.len()).rev() {
            let Stop { parent: (parent, input), children, tries, .. } = self.stops[at];
            if tries != 0 || children != [None; 4] {
                self.stops[parent].children[input] = Some(at as u16);
            }
        }
        // Where facing can matter, the walker counts but for its cell.
        let facing = if self.steps.len() > 4 { world[walker].digest() } else { 0 };
        let cells =
            self.stops.iter().fold(facing, |sum, stop| sum.wrapping_add(scramble(stop.cell.0.into())));
        world.hash_without(walker) ^ scramble(cells)
    }

    fn add_stop(&mut self, cell: Cell, parent: (usize, usize)) {
        self.stops.push(Stop { cell, parent, contexts: [0; _], children: [None; _], tries: 0 });
        self.reached[cell.index()] = self.expansions;
    }

    /// A hash of what is in a cell, the walker aside.
    #[inline]
    fn contents(&mut self, cell: Option<Cell>, world: &World, walker: ThingId) -> u64 {
        let Some(cell) = cell else { return 0 };
        let (expansion, hash) = &mut self.contents[cell.index()];
        if *expansion != self.expansions {
            let others = world.things_at(cell).filter(|&id| id != walker);
            let ground = scramble(world.ground(cell).mask().bits());
            *hash = others
                .fold(ground, |hash, id| scramble(hash ^ world[id].digest() ^ world[id].tags.mask().bits()));
            *expansion = self.expansions;
        }
        *hash
    }

    fn play_from<V>(&self, at: usize, space: &mut Space, tour: &mut Tour<V>) -> Result<(), Interrupt>
    where
        V: FnMut(&mut Space, &Turn) -> Result<(), Problem>,
    {
        let stop = &self.stops[at];
        for (input, &step) in self.steps.iter().enumerate() {
            let child = stop.children.get(input).copied().flatten();
            if child.is_none() && stop.tries >> input & 1 == 0 {
                continue;
            }
            let before = Walker::of(&space.engine.world());
            let turn = space.try_step(step)?;
            let outcome = match &turn {
                Some(turn) => before.outcome(&space.engine.world(), turn, self.steps.len() > 4),
                None => Outcome::Nothing,
            };
            if tour
                .knowledge
                .predict(stop.contexts[input])
                .is_none_or(|it| it != outcome && it != Outcome::Other)
            {
                tour.lessons.outcomes.push((stop.contexts[input], outcome));
            }
            let Some(turn) = turn else { continue };
            match child {
                Some(child) if outcome == Outcome::Walk => self.play_from(child.into(), space, tour)?,
                _ => (tour.visit)(space, &turn)?,
            }
            space.engine.rewind(turn.mark);
        }
        Ok(())
    }
}

/// The one controlled thing before a turn.
struct Walker {
    /// Its cell and digest, and the hash of all else.
    state: Option<(Cell, u64, u64)>,
}

impl Walker {
    fn of(world: &World) -> Self {
        let state = |id: ThingId| Some((world[id].cell?, world[id].digest(), world.hash_without(id)));
        Self { state: world.only(CONTROLLED).and_then(state) }
    }

    /// What a turn has amounted to. Where there are only directions, a walker's kind and fields are taken to be its facing.
    fn outcome(&self, world: &World, turn: &Turn, facing_matters: bool) -> Outcome {
        let (Some((from, digest, others)), Some((to, new_digest, new_others))) =
            (self.state, Self::of(world).state)
        else {
            return Outcome::Other;
        };
        match turn.step.input {
            _ if turn.status != Status::Playing || others != new_others => Outcome::Other,
            _ if facing_matters && digest != new_digest => Outcome::Other,
            _ if from == to => Outcome::Nothing,
            Input::Go(dir) if world.grid.step(from, dir) == Some(to) => Outcome::Walk,
            _ => Outcome::Other,
        }
    }
}

/// A path of such expansions with the positions of its walks put back in, as the nodes of a new table.
/// Its last position is one step from a win. `None` if play does not follow the path.
pub fn fill_in_walks(
    space: &mut Space,
    table: &Table,
    path: &[u32],
) -> Result<Option<(Table, Vec<u32>)>, Interrupt> {
    let (mut whole, mut nodes) = (Table::new(table.position(0)), Vec::new());
    for (at, &node) in path.iter().enumerate() {
        let next = path.get(at + 1).map(|&next| table.position(next));
        let (mut area, mut last, mut has_arrived) = (Table::new(table.position(node)), 0, false);
        loop {
            space.go_to(area.position(last));
            let before = Walker::of(&space.engine.world());
            space.expand(|space, turn| {
                has_arrived |= match next {
                    Some(next) => turn.status == Status::Playing && space.pack() == next,
                    None => matches!(turn.status, Status::Won(_)),
                };
                if before.outcome(&space.engine.world(), turn, false) != Outcome::Other {
                    area.find_or_add(space.pack(), last);
                }
                Ok(())
            })?;
            if has_arrived {
                break;
            }
            last += 1;
            if last as usize == area.len() {
                return Ok(None);
            }
        }
        nodes.extend(area.path(last).into_iter().map(|node| whole.find_or_add(area.position(node), 0)));
    }
    Ok(Some((whole, nodes)))
}
