//! Ways for the player to walk to a cell or push a box to one, found by playing the real rules.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Game, Status, Step};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::traits::{CONTROLLED, PUSHABLE, SLIDES};
use crate::rules::{Condition, Engine, Outcome, Overlap, Recorder};
use crate::world::{Cell, Cover, Dir, Fields, Pos, Savepoint, Tag, ThingId, World};

/// How many positions are looked at, which bounds the memory. It covers a box in an open room of 21 by 21.
const MAX_POSITIONS: usize = 200_000;
/// How many steps of a solution are previewed. They are played between two frames.
const LONGEST_NEXT_ACTION: usize = 300;

/// A breadth-first search for where the player, or one box, can get to without pushing anything else.
///
/// It goes on only in [`Routes::advance`], and holds only for the position that it began in.
#[derive(Debug)]
pub struct Routes {
    walker: ThingId,
    /// What is to arrive, which is the walker again for a walk.
    traveller: ThingId,
    /// Whether the rules do no more than push. If they do more, steering a box is the puzzle.
    is_plain: bool,
    walking: Walking,
    /// By position: the one before it, and the step between them. The first is the start.
    steps: Vec<(usize, Dir)>,
    /// The steps that are yet to be tried.
    queue: VecDeque<Frontier>,
    /// The cells of the walker and the traveller, and any heading. Only the first way to each is followed.
    seen: FxHashSet<(Cell, Cell, Option<Dir>)>,
    /// By cell: the first position in which the traveller is there.
    arrivals: FxHashMap<Pos, usize>,
}

/// How much walking matters in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Walking {
    /// Walking only brings the player to the boxes, so a route may turn corners.
    Free,
    /// The objectives do not say. No walk is offered until the search has ended without finding one that wins.
    Undecided,
    /// Finding the way is the puzzle, so a route keeps to one direction.
    Puzzle,
}

impl Walking {
    /// Judges by the level's objectives, and by whether it has boxes.
    fn of(engine: &Engine, walker: ThingId) -> Self {
        if engine.is_never_won() {
            return Self::Free;
        }
        let (world, objectives) = (engine.world(), &engine.book().objectives);
        let is_walkers =
            |cover: &Cover| [&cover.with, &cover.target].iter().any(|&tags| world[walker].tags.meets(tags));
        let is_exit = |condition: &Condition| match condition {
            Condition::Cover { cover, .. } => is_walkers(cover),
            Condition::Clear(tags) => world[walker].tags.meets(tags),
            Condition::Overlap(Overlap { subject, on, .. }) => {
                on.iter().chain([subject]).any(|contents| world[walker].tags.meets(&contents.tags))
            }
            Condition::Test(_) => false,
        };
        let exits = objectives.iter().filter(|objective| is_exit(&objective.condition)).count();
        let box_covers =
            engine.covers().into_iter().filter(|&(cover, needed)| needed > 0 && !is_walkers(cover)).count();
        if world.tagged(PUSHABLE).all(|id| id == walker) || exits > 0 && exits == objectives.len() {
            Self::Puzzle
        } else if box_covers > 0 && box_covers == objectives.len() {
            Self::Free
        } else {
            Self::Undecided
        }
    }
}

/// A position that play goes on from.
#[derive(Debug)]
struct Frontier {
    /// Its index in `steps`.
    number: usize,
    changes: Changes,
    /// The only way on, once a box or a player that cannot be steered has set off.
    heading: Option<Dir>,
    /// How many of the directions have been tried.
    tried: usize,
}

impl Routes {
    /// The routes of the player, or of the pushable thing in a cell. `None` if there is no such thing.
    pub fn new(game: &Game, cargo: Option<Pos>) -> Option<Self> {
        if *game.status() != Status::Playing {
            return None;
        }
        let walker = walker(&game.engine.world())?;
        let walking = Walking::of(&game.engine, walker);
        let world = game.engine.world();
        let traveller = match cargo {
            Some(pos) => world.find(world.grid.cell(pos)?, &PUSHABLE.into())?,
            None => walker,
        };
        Self::at_start(&game.engine, walker, traveller, walking)
    }

    fn at_start(engine: &Engine, walker: ThingId, traveller: ThingId, walking: Walking) -> Option<Self> {
        let world = engine.world();
        let (walker_cell, start) = world[walker].cell.zip(world[traveller].cell)?;
        Some(Self {
            walker,
            traveller,
            is_plain: engine.book().is_plain() && engine.is_flat() && world.count(SLIDES) == 0,
            walking,
            steps: vec![(0, Dir::Up)],
            queue: [Frontier { number: 0, changes: Changes::default(), heading: None, tried: 0 }].into(),
            seen: FxHashSet::from_iter([(walker_cell, start, None)]),
            arrivals: FxHashMap::from_iter([(world.grid.pos(start), 0)]),
        })
    }

    /// Whether no hook runs in a turn, so that each takes very little time.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Whether the routes are for a box that is sent in straight lines only.
    pub fn are_straight(&self) -> bool {
        !self.is_plain && self.traveller != self.walker
    }

    /// Whether finding the way is the level's puzzle, so that the player is sent in straight lines only.
    pub fn is_maze(&self) -> bool {
        self.walking == Walking::Puzzle
    }

    pub fn is_finished(&self) -> bool {
        self.queue.is_empty()
    }

    /// The cells that have been reached so far, but for the start.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.arrivals.iter().filter(|&(_, &number)| number != 0 && self.is_decided()).map(|(&pos, _)| pos)
    }

    pub fn reaches(&self, pos: Pos) -> bool {
        self.is_decided() && self.arrivals.contains_key(&pos)
    }

    /// Whether the routes that have been found may be offered.
    fn is_decided(&self) -> bool {
        self.walking != Walking::Undecided || self.traveller != self.walker || self.is_finished()
    }

    /// The moves that bring the traveller to a cell, if it has been reached.
    pub fn way_to(&self, pos: Pos) -> Option<Vec<Input>> {
        if !self.is_decided() {
            return None;
        }
        let last = *self.arrivals.get(&pos)?;
        let trail = std::iter::successors(Some(last), |&at| Some(self.steps[at].0));
        let mut inputs: Vec<_> =
            trail.take_while(|&at| at != 0).map(|at| Input::Go(self.steps[at].1)).collect();
        inputs.reverse();
        Some(inputs)
    }

    /// The fewest moves that bring the traveller beside a cell, and then the step towards it.
    pub(crate) fn way_against(&self, pos: Pos) -> Option<Vec<Input>> {
        let from_side = |dir: Dir| {
            let side = Pos::new(pos.x - dir.delta().0, pos.y - dir.delta().1);
            Some([self.way_to(side)?, vec![Input::Go(dir)]].concat())
        };
        Dir::ALL.into_iter().filter_map(from_side).min_by_key(Vec::len)
    }

    /// Tries one turn after another while `goes_on` says so. They leave no mark on the game or its trace.
    pub fn advance(
        &mut self,
        game: &mut Game,
        mut goes_on: impl FnMut(&Self) -> bool,
    ) -> Result<(), Problem> {
        let engine = &mut game.engine;
        // The search is no part of the player's trace.
        let (recording, mut outcome) = (Recorder::default(), Ok(()));
        engine.recorder().swap(&recording);
        while outcome.is_ok()
            && goes_on(self)
            && let Some(mut from) = self.queue.pop_front()
        {
            let (start, was_maze) = (engine.world_mut().mark(), self.is_maze());
            outcome = self.try_step(engine, start, &from, from.heading.unwrap_or(Dir::ALL[from.tried]));
            engine.rewind(start);
            from.tried += 1;
            if self.is_maze()
                && !was_maze
                && let Some(straight) = Self::at_start(engine, self.walker, self.traveller, Walking::Puzzle)
            {
                *self = straight;
            } else if from.heading.is_none() && from.tried < Dir::ALL.len() {
                self.queue.push_front(from);
            }
        }
        // A rewind leaves the granted traits of the last position.
        let derived = engine.derive();
        engine.recorder().swap(&recording);
        outcome.and(derived)
    }

    /// Records where a step leads, unless it loses or disturbs another box. A walk that wins shows the level to be a maze.
    fn try_step(
        &mut self,
        engine: &mut Engine,
        start: Savepoint,
        from: &Frontier,
        dir: Dir,
    ) -> Result<(), Problem> {
        let population = engine.world().population();
        from.changes.apply(&mut engine.world_mut());
        let before = engine.world()[self.traveller].cell;
        let Outcome::Moved { mark, status: status @ (Status::Playing | Status::Won(_)), .. } =
            engine.turn(Input::Go(dir))?
        else {
            return Ok(());
        };
        let world = engine.world();
        let is_box = |id| id != self.walker && world[id].tags.has(PUSHABLE);
        if status != Status::Playing && !world.changed_since(start).any(is_box) {
            self.walking = Walking::Puzzle;
        }
        let Some((walker, traveller)) = world[self.walker].cell.zip(world[self.traveller].cell) else {
            return Ok(());
        };
        let is_other_box = |id| id != self.traveller && is_box(id);
        let heading = (self.is_maze() || self.are_straight() && before != Some(traveller)).then_some(dir);
        if world.changed_since(mark).any(is_other_box)
            || from.heading.is_some() && heading.is_none()
            || !self.seen.insert((walker, traveller, heading))
        {
            return Ok(());
        }
        let number = self.steps.len();
        self.steps.push((from.number, dir));
        self.arrivals.entry(world.grid.pos(traveller)).or_insert(number);
        if status == Status::Playing && number < MAX_POSITIONS {
            let changes = Changes::since(&world, start, population);
            self.queue.push_back(Frontier { number, changes, heading, tried: 0 });
        }
        Ok(())
    }
}

/// The next thing that a solution does, other than walk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NextAction {
    /// The cells that the player crosses first, and then those that the thing does, from its own.
    pub walk: Vec<Pos>,
    pub route: Vec<Pos>,
    /// How many steps all that takes.
    pub steps: usize,
}

impl NextAction {
    /// Finds the next action in `steps`, leaving the game unchanged. `None` unless they are directions for one walker.
    pub fn of(game: &mut Game, steps: &[Step]) -> Option<Self> {
        let (engine, recording) = (&mut game.engine, Recorder::default());
        if engine.book().selection.is_some() {
            return None;
        }
        let walker = walker(&engine.world())?;
        let start = engine.world_mut().mark();
        engine.recorder().swap(&recording);
        let (mut next_action, mut cargo) = (Self::default(), None);
        for (done, step) in (1..)
            .zip(steps.iter().take(LONGEST_NEXT_ACTION).take_while(|step| matches!(step.input, Input::Go(_))))
        {
            let places: Vec<_> = {
                let world = engine.world();
                world.tagged(PUSHABLE).map(|id| (id, world[id].cell)).collect()
            };
            let Ok(Outcome::Moved { mark, .. }) = engine.turn(step.input) else { break };
            let world = engine.world();
            let place = |id: ThingId| world[id].cell.map(|cell| world.grid.pos(cell));
            let is_walk = world.changed_since(mark).all(|id| id == walker);
            let moved = places.into_iter().find(|&(id, cell)| world[id].cell != cell);
            match (cargo, moved) {
                (None, None) => next_action.walk.extend(place(walker)),
                (None, Some((id, from))) => {
                    cargo = Some(id);
                    next_action
                        .route
                        .extend(from.map(|cell| world.grid.pos(cell)).into_iter().chain(place(id)));
                }
                (Some(cargo), Some((id, _))) if id == cargo => next_action.route.extend(place(id)),
                (Some(_), None) if is_walk => continue,
                (Some(_), _) => break,
            }
            next_action.steps = done;
            if cargo.is_none() && !is_walk {
                break;
            }
        }
        engine.rewind(start);
        let derived = engine.derive();
        engine.recorder().swap(&recording);
        Some(next_action)
            .filter(|next_action| derived.is_ok() && (next_action.steps > 1 || !next_action.route.is_empty()))
    }
}

/// The one thing that obeys the keys, if there is just one.
pub(super) fn walker(world: &World) -> Option<ThingId> {
    world.only(CONTROLLED)
}

/// All that sets a position apart from the start, be it a chaser's place or a variable.
#[derive(Debug, Default)]
struct Changes {
    altered: Vec<(ThingId, Option<Cell>, Fields)>,
    /// Oldest first.
    spawned: Vec<(Tag, Cell, Fields)>,
}

impl Changes {
    /// Collects the changes since the savepoint `start`, when the world had `population` things.
    fn since(world: &World, start: Savepoint, population: usize) -> Self {
        let mut altered: Vec<_> = world.changed_since(start).filter(|id| id.index() < population).collect();
        altered.sort_unstable();
        altered.dedup();
        let altered = altered.into_iter().map(|id| (id, world[id].cell, world[id].fields.clone())).collect();
        if world.population() == population {
            return Self { altered, spawned: Vec::new() };
        }
        let spawned = world.things().filter(|id| id.index() >= population).map(|id| &world[id]);
        let spawned = spawned.filter_map(|thing| Some((thing.kind, thing.cell?, thing.fields.clone())));
        Self { altered, spawned: spawned.collect() }
    }

    fn apply(&self, world: &mut World) {
        for (id, cell, fields) in &self.altered {
            world.place(*id, *cell);
            world.set_fields(*id, fields.clone());
        }
        for (kind, cell, fields) in &self.spawned {
            world.spawn(*kind, *cell, fields.clone());
        }
    }
}
